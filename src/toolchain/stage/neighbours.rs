//! The files that a program may take: a student's own, or the code that lies beside a source.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet, VecDeque};
use std::fs::{self, DirEntry};
use std::path::{Component, Path, PathBuf};

use super::draft::{Draft, File, Role};
use super::{places, reading};
use crate::base::error::Result;
use crate::base::{files, paths, text};
use crate::os::RealPath;
use crate::source::{Helpers, Source, SourceFile, Variant, is_build_file};
use crate::syntax::{self, Entry, Parsed};
use crate::toolchain::Language;

/// Folders put around the author's own, so that `../x.h` has a place although they were not handed in.
const AROUND: &str = "_/_/_/";

/// A file that may be taken, under its name in a [`Draft`].
#[derive(Clone)]
pub struct Neighbour {
    pub name: String,
    pub file: SourceFile,
}

pub struct Neighbours<'a> {
    pub source: &'a Source,
    pub language: &'a Language,
    /// The main file's true name in a [`Draft`].
    pub main: String,
    list: OnceCell<Vec<Neighbour>>,
    read: RefCell<HashMap<PathBuf, File>>,
}

impl<'a> Neighbours<'a> {
    pub fn new(source: &'a Source, language: &'a Language) -> Self {
        let place = source.place.as_deref().and_then(places::normalise).unwrap_or_else(|| source.name());
        // Beside a source, the folders around it are the real ones.
        let real = (source.helpers == Helpers::Beside).then(|| source.folder().real_path().ok()).flatten();
        let root = real.map_or_else(
            || AROUND.to_owned(),
            |folder| {
                let names = folder.components().filter(|part| matches!(part, Component::Normal(_)));
                names.map(|name| paths::as_text(name) + "/").collect()
            },
        );
        Self {
            source,
            language,
            main: format!("{root}{place}"),
            list: OnceCell::new(),
            read: RefCell::default(),
        }
    }

    /// Whether all of them are by the program's author. Beside a source may lie an answer, or anyone's program.
    pub fn are_own(&self) -> bool {
        matches!(self.source.helpers, Helpers::Among(_))
    }

    /// Whether one of them would be another author's answer if it had what a caller asks for, since the main file has none of that.
    pub fn may_hold_rivals(&self, draft: &Draft) -> bool {
        let Some(call) = draft.call.as_ref().filter(|_| !self.are_own()) else { return false };
        let main = parse(draft.main(), &draft.files[draft.main()]);
        !main.is_some_and(|main| main.definitions().iter().any(|own| call.uses.contains(&own.name)))
    }

    /// The nearest first.
    pub fn all(&self) -> &[Neighbour] {
        self.list.get_or_init(|| match &self.source.helpers {
            Helpers::Among(files) => self.offer(AROUND, files.clone()),
            Helpers::Beside => self.below(0),
        })
    }

    /// The code that lies in the folder so many levels above the main file's, or below that.
    pub fn below(&self, levels: usize) -> Vec<Neighbour> {
        let folder = self.source.folder().join("../".repeat(levels));
        let is_settings = |name: &str| name.ends_with(".json") || name == "go.mod";
        let found = files_below(&folder, |name| self.is_code(name) || is_settings(name));
        self.offer(places::upwards(places::folder(&self.main)).nth(levels).unwrap_or_default(), found)
    }

    /// Those in the program's own language.
    pub fn sources(&self) -> impl Iterator<Item = &Neighbour> {
        self.all().iter().filter(|other| self.language.is_source(&other.name))
    }

    pub fn find(&self, name: &str) -> Option<&Neighbour> {
        self.all().iter().find(|other| other.name == name)
    }

    /// A header above a source's folder, or in an `include` folder there. Other folders are other people's.
    pub fn header_above(&self, name: &str) -> Option<Neighbour> {
        let way = places::relative(&self.main, name);
        let down = way.trim_start_matches("../");
        let is_shared = !down.contains('/') || down.starts_with("include/") || down.starts_with("inc/");
        if self.are_own()
            || down == way
            || !is_shared
            || !syntax::is_header(name)
            || places::stem(name) == "reference"
        {
            return None;
        }
        let path = files::find(&self.source.folder().join(places::folder(&way)), places::file_name(&way))?;
        let has_link = path.ancestors().take(down.split('/').count()).any(Path::is_symlink);
        let [name, way] = [name, &way].map(|written| places::beside(written, &paths::name(&path)));
        (path.is_file() && !has_link).then_some(Neighbour { name, file: SourceFile { name: way, path } })
    }

    /// Adds a file under its own name.
    pub fn take(&self, draft: &mut Draft, other: &Neighbour) -> Result<bool> {
        Ok(!draft.contains(&other.name) && draft.add(&other.name, self.read(&other.file)?)?)
    }

    /// For a program that works out what to import as it goes: takes every source that it could mean.
    /// Beside a source, a whole program is taken only if it is named.
    pub fn take_all(&self, draft: &mut Draft, user: &str) -> Result<()> {
        let words: HashSet<&str> = text::words(user).collect();
        for other in self.sources() {
            let Some(file) = self.peek(other) else { continue };
            if self.are_own()
                || words.contains(places::stem(&other.name))
                || entry(&other.name, &file) == Entry::Absent
            {
                draft.add(&other.name, file)?;
            }
        }
        if self.are_own() {
            draft.keep_folder(AROUND);
        }
        Ok(())
    }

    /// Whether a text has the name of one of them, or of a folder on the way to it, as a word.
    pub fn are_named_in(&self, user: &str) -> bool {
        let words: HashSet<&str> = text::words(user).collect();
        let is_named = |part: &str| text::words(places::stem(part)).all(|word| words.contains(word));
        let is_found = |other: &Neighbour| {
            places::relative(&self.main, &other.name).trim_start_matches("../").split('/').any(is_named)
        };
        self.all().iter().any(is_found)
    }

    /// A file that may not be needed, and so does no harm if it cannot be read.
    pub fn peek(&self, other: &Neighbour) -> Option<File> {
        self.read(&other.file).ok()
    }

    pub fn read(&self, file: &SourceFile) -> Result<File> {
        let is_given = self.source.harness.files().any(|given| given.path == file.path);
        let role = if is_given { Role::Provided } else { Role::Own };
        if self.is_code(&file.name) && !is_given {
            return self.read_code(file);
        }

        // The teacher's code is decoded only where the tools cannot read it, since Cargo knows its checksums.
        let saved = || files::read(&file.path, text::MAX_TEXT_BYTES);
        let is_code = self.is_code(&file.name);
        if is_code && !str::from_utf8(&saved()?).is_ok_and(|text| !text.starts_with('\u{feff}')) {
            return Ok(File { role, ..self.read_code(file)? });
        }
        let content = if is_given { self.source.harness.as_provided(file)? } else { saved()?.into() };
        Ok(File { content, origin: Some(file.clone()), role, is_code, ..File::default() })
    }

    pub fn read_code(&self, file: &SourceFile) -> Result<File> {
        let known = self.read.borrow().get(&file.path).cloned();
        let read = || {
            super::draft::check_size(self.read.borrow().values())?;
            files::read(&file.path, text::MAX_TEXT_BYTES)
                .map(|bytes| reading::read(&bytes, self.source, self.language))
        };
        let content = known.map_or_else(read, Ok)?;
        self.read.borrow_mut().insert(file.path.clone(), content.clone());
        Ok(File { origin: Some(file.clone()), ..content })
    }

    pub fn is_code(&self, name: &str) -> bool {
        let is_c_in_cpp = paths::extension(name.as_ref()) == "c" && self.language.is_source("a.cpp");
        self.language.is_source(name) || syntax::is_header(name) || is_c_in_cpp
    }

    /// A file as the program gets it: the provided one of that name, and nothing for a driver or a suite.
    fn replaced(&self, file: SourceFile) -> Option<SourceFile> {
        let harness = &self.source.harness;
        match harness.provided.iter().find(|provided| provided.is_named_by(&file.name)) {
            Some(provided) if syntax::is_header(&file.name) => {
                Some(SourceFile { path: provided.path.clone(), ..file })
            }
            // A project may have a build file in each folder. The one at its top is replaced as it is gathered.
            _ if harness.project.is_some() && is_build_file(&file.name) => Some(file),
            _ => (!harness.replaces(&file.name)).then_some(file),
        }
    }

    /// Names the files from `root`. Of two with one name, the first is kept.
    fn offer(&self, root: &str, files: Vec<SourceFile>) -> Vec<Neighbour> {
        let mut names = HashSet::from([self.main.clone()]);
        let is_left_out = |file: &SourceFile| {
            file.path == self.source.main
                || matches!(&self.source.variant, Variant::Without(path) if *path == file.path)
        };
        let mut offered: Vec<Neighbour> = files
            .into_iter()
            .filter(|file| !is_left_out(file))
            .filter_map(|file| self.replaced(file))
            .filter_map(|file| {
                Some(Neighbour { name: places::normalise(&format!("{root}{}", file.name))?, file })
            })
            .filter(|other| names.insert(other.name.clone()))
            .collect();
        offered.sort_by_key(|other| places::distance(&self.main, &other.name));
        offered
    }
}

/// A file that cannot be parsed is taken to start nothing.
pub fn entry(name: &str, file: &File) -> Entry {
    parse(name, file).map_or(Entry::Absent, |source| source.entry())
}

pub fn parse<'a>(name: &str, file: &'a File) -> Option<Parsed<'a>> {
    Parsed::of_file(name, file.text())
}

/// The wanted regular files in and below a folder. Links and a problem's own solutions are left out.
/// The search goes level by level, so that a large folder hides none that lie beside it.
fn files_below(top: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<SourceFile> {
    const MOST_LEVELS: usize = 5;
    const MOST_FOLDERS: usize = 300;
    const SKIPPED: [&str; 6] = ["solutions", "submissions", "problems", "tests", "target", "node_modules"];
    let mut found = Vec::new();
    let mut folders = VecDeque::from([(top.to_owned(), String::new())]);
    for _ in 0..MOST_FOLDERS {
        let Some((folder, prefix)) = folders.pop_front() else { break };
        let mut entries: Vec<DirEntry> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        entries.sort_by_cached_key(DirEntry::file_name);
        for entry in entries {
            let (name, kind) = (paths::as_text(entry.file_name()), entry.file_type());
            let Some(kind) =
                kind.ok().filter(|_| !files::is_litter(&name) && places::stem(&name) != "reference")
            else {
                continue;
            };
            if kind.is_dir() && !SKIPPED.contains(&name.as_str()) && prefix.matches('/').count() < MOST_LEVELS
            {
                folders.push_back((entry.path(), format!("{prefix}{name}/")));
            } else if kind.is_file() && is_wanted(&name) {
                found.push(SourceFile { name: format!("{prefix}{name}"), path: entry.path() });
            }
        }
    }
    found
}
