//! Gathering the files of a build. The compiler sees these copies and nothing else of the user's,
//! so they are all that the cache key has to cover, and all that `#include` can reach.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::Language;
use super::java::Outline;
use crate::base::code::is_header;
use crate::base::error::{Error, IoContext, Result};
use crate::base::language::Layout;
use crate::base::source::{Helpers, Source, SourceFile};
use crate::base::units::MIB;
use crate::base::{code, files, text};
use crate::cache::Key;

const PLAIN_STEM: &str = super::Plan::PLAIN_STEM;
const MAX_EXECUTABLE_BYTES: u64 = 256 * MIB;
const MAX_FILES: usize = 1000;

pub struct Staged {
    pub main: String,
    /// What the compiler is given, the main file first.
    pub sources: Vec<String>,
    /// The Java class to start.
    pub class: String,
    files: BTreeMap<String, Vec<u8>>,
}

impl super::Plan {
    /// The files that are built with the main one, under the names by which it knows them.
    pub fn helpers(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let Staged { files, main, .. } = &self.staged;
        files
            .iter()
            .filter(move |(name, _)| *name != main)
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }
}

impl Staged {
    pub fn read(source: &Source, language: &Language) -> Result<Self> {
        if language.is_executable() {
            return Ok(Self::single(PLAIN_STEM.to_owned(), files::read(&source.main, MAX_EXECUTABLE_BYTES)?));
        }
        let replacement = source.parts.iter().find(|part| part.name == source.name());
        let main_text = text::read(replacement.map_or(&source.main, |part| &part.path))?;
        // The parts of a program may refer to its main file by name.
        let own_name = (!source.parts.is_empty()).then(|| source.name());
        let mut staged = Self::of_text(&main_text, own_name, &files::extension(&source.main), language);
        if let Some(entry) = &source.entry {
            staged.class.clone_from(entry);
        }
        for part in source.parts.iter().filter(|part| part.name != source.name()) {
            let added = staged.add(part, language)?;
            staged.sources.extend(added.filter(|name| is_source(name, language)));
        }
        staged.add_helpers(source, language)?;
        Ok(staged)
    }

    pub fn of_text(text: &str, own_name: Option<String>, extension: &str, language: &Language) -> Self {
        let usual = language
            .extensions
            .first()
            .map_or(if language.layout() == Layout::Python { "py" } else { extension }, String::as_str);
        let is_module = || {
            extension == "mjs"
                || text.lines().any(|line| line.starts_with("import ") || line.starts_with("import{"))
        };
        let name = match language.layout() {
            Layout::Java => {
                let outline = Outline::of(text);
                return Self {
                    class: outline.main_class(),
                    ..Self::single(outline.file_name("Main"), text.into())
                };
            }
            Layout::Node if is_module() => format!("{PLAIN_STEM}.mjs"),
            _ => own_name.unwrap_or_else(|| format!("{PLAIN_STEM}.{usual}")),
        };
        Self::single(name, as_utf8_source(text, language))
    }

    fn single(name: String, content: Vec<u8>) -> Self {
        Self {
            main: name.clone(),
            sources: vec![name.clone()],
            class: String::new(),
            files: [(name, content)].into(),
        }
    }

    pub fn main_text(&self) -> &str {
        self.text_of(&self.main)
    }

    fn text_of(&self, name: &str) -> &str {
        self.files.get(name).and_then(|content| str::from_utf8(content).ok()).unwrap_or_default()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub fn key(&self) -> Key {
        let names = Key::of("files").value(&(&self.sources, &self.class));
        self.files.iter().fold(names, |key, (name, content)| key.bytes(name).bytes(content)).finish()
    }

    /// Every file may be executed: one can be a script, or the program itself.
    pub fn write_to(&self, dir: &Path) -> Result<()> {
        for (name, content) in &self.files {
            let path = dir.join(name);
            fs::create_dir_all(path.parent().unwrap_or(dir))
                .and_then(|()| fs::write(&path, content))
                .and_then(|()| fs::set_permissions(&path, fs::Permissions::from_mode(0o700)))
                .cannot("write it", &path)?;
        }
        Ok(())
    }

    /// Adds a file and returns its name here, unless that name is taken or leads outside.
    fn add(&mut self, file: &SourceFile, language: &Language) -> Result<Option<String>> {
        if self.files.len() >= MAX_FILES {
            return Err(Error::new(format!("the program has more than {MAX_FILES} files"))
                .path(&file.path)
                .advice("hand in fewer"));
        }
        let Some(mut name) = normalise(Path::new(&file.name)) else { return Ok(None) };
        let mut content = files::read(&file.path, text::MAX_TEXT_BYTES)?;
        if is_source(&name, language) || is_header(&name) {
            let text = text::decode(&content);
            if language.layout() == Layout::Java {
                name = Outline::of(&text).file_name(&files::stem(&file.path));
            }
            content = as_utf8_source(&text, language);
        }
        if self.contains(&name) {
            return Ok(None);
        }
        self.files.insert(name.clone(), content);
        Ok(Some(name))
    }

    /// Adds the files that the program names, and those that they name.
    fn add_helpers(&mut self, source: &Source, language: &Language) -> Result<()> {
        let mut pending: Vec<String> = self.files.keys().cloned().collect();
        let mut candidates: Option<Vec<SourceFile>> = None;
        while let Some(name) = pending.pop() {
            let text = self.text_of(&name).to_owned();
            if language.layout() == Layout::C
                && !includes(&text).any(|(_, quoted)| quoted)
                && source.include.is_empty()
            {
                continue;
            }
            let candidates = candidates.get_or_insert_with(|| candidates_of(source, language));
            if language.layout() == Layout::C {
                for (included, quoted) in includes(&text) {
                    pending.extend(self.add_include(
                        &name,
                        included,
                        if quoted { candidates } else { &[] },
                        source,
                        language,
                    )?);
                }
            } else {
                let words: HashSet<&str> = text::words(&text).collect();
                let is_named = |file: &mut SourceFile| {
                    module_names(file, language)
                        .iter()
                        .any(|module| text::words(module).all(|word| words.contains(word)))
                };
                for file in candidates.extract_if(.., is_named) {
                    pending.extend(self.add(&file, language)?);
                }
            }
        }
        Ok(())
    }

    /// Adds an included file and, for a header, the source of the same name that implements it.
    fn add_include(
        &mut self,
        from: &str,
        included: &str,
        candidates: &[SourceFile],
        source: &Source,
        language: &Language,
    ) -> Result<Vec<String>> {
        let included = included.replace('\\', "/");
        let beside = normalise(&Path::new(from).with_file_name(&included)).unwrap_or_default();
        // Windows finds `Util.h` under any letter case.
        let find = |name: &str| {
            candidates
                .iter()
                .find(|file| file.name == name)
                .or_else(|| candidates.iter().find(|file| file.name.eq_ignore_ascii_case(name)))
        };
        let is_program = |file: &SourceFile| {
            text::read(&file.path).is_ok_and(|text| {
                code::has_sequence(&code::without_comments_and_strings(&text), &["main", "("])
            })
        };
        let mut added = Vec::new();
        // Another whole program is someone else's work, never a part of this one.
        if let Some(file) = find(&beside).filter(|file| is_header(&file.name) || !is_program(file)) {
            added.extend(self.add(&SourceFile { name: beside.clone(), path: file.path.clone() }, language)?);
            // A source that is included must not be compiled a second time.
            self.sources.retain(|name| *name != beside || *name == self.main);
            let twins = language.extensions.iter().filter(|_| is_header(&beside)).filter_map(|extension| {
                // `include/util.h` may be implemented in `src/util.c`.
                let twin = Path::new(&beside).with_extension(extension);
                find(&files::as_text(&twin)).or_else(|| find(&files::name(&twin)))
            });
            if let Some(twin) = twins.into_iter().find(|twin| !is_program(twin))
                && let Some(name) = self.add(twin, language)?
            {
                self.sources.push(name.clone());
                added.push(name);
            }
        } else if !self.contains(&beside)
            && let Some(name) = normalise(Path::new(&included))
                .filter(|name| is_header(name) || Path::new(name).extension().is_none())
            && let Some(path) = source.include.iter().map(|dir| dir.join(&name)).find(|path| path.is_file())
        {
            added.extend(self.add(&SourceFile { name, path }, language)?);
        }
        Ok(added)
    }
}

fn is_source(name: &str, language: &Language) -> bool {
    let extension = files::extension(Path::new(name));
    language.extensions.contains(&extension) || (language.layout() == Layout::Python && extension == "py")
}

/// The text is UTF-8 by now, so a Python line that declares another encoding must not count.
fn as_utf8_source(text: &str, language: &Language) -> Vec<u8> {
    let declares = |number: usize, line: &str| {
        number < 2
            && line.trim_start().starts_with('#')
            && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(
            |(number, line)| {
                if language.layout() == Layout::Python && declares(number, line) { "#\n" } else { line }
            },
        )
        .collect::<String>()
        .into_bytes()
}

/// A relative path without `.` and `..`, or `None` if it leads out of its folder.
fn normalise(path: &Path) -> Option<String> {
    let mut inside = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => inside.push(name),
            Component::ParentDir if inside.pop() => {}
            Component::CurDir => {}
            _ => return None,
        }
    }
    Some(files::as_text(inside))
}

/// Each `#include`, and whether it is in quotes.
fn includes(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        let quoted = rest.starts_with('"');
        Some((rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?, quoted))
    })
}

/// The names by which a program may refer to a file: a class by its own, a module by its top folder's.
fn module_names(file: &SourceFile, language: &Language) -> Vec<String> {
    let top = Path::new(file.name.split('/').next().unwrap_or_default());
    let own = (language.layout() == Layout::Java).then(|| files::stem(&file.path));
    own.into_iter().chain([files::stem(top)]).collect()
}

fn candidates_of(source: &Source, language: &Language) -> Vec<SourceFile> {
    let mut candidates = match &source.helpers {
        Helpers::Among(files) => files.clone(),
        Helpers::Beside => files_beside(source.folder()),
    };
    // A student may include any file of their own; beside a source may lie an answer.
    let is_included = |name: &str| is_header(name) || matches!(source.helpers, Helpers::Among(_));
    let is_code =
        |name: &str| is_source(name, language) || (language.layout() == Layout::C && is_included(name));
    candidates.retain(|file| is_code(&file.name) && file.name != source.name());
    candidates
}

/// Regular files near a source. Links and a problem's own solutions are left out.
fn files_beside(folder: &Path) -> Vec<SourceFile> {
    const DEPTH: usize = 3;
    const MOST_ENTRIES: usize = 5000;
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = files::name(entry.path());
        let is_skipped_folder = entry.file_type().is_dir()
            && ["solutions", "submissions", "problems", "tests", "target", "node_modules"]
                .contains(&name.as_str());
        !files::is_litter(&name) && !is_skipped_folder && files::stem(entry.path()) != "reference"
    };
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(DEPTH)
        .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()));
    let regular = entries
        .into_iter()
        .filter_entry(is_wanted)
        .take(MOST_ENTRIES)
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    regular
        .map(|entry| SourceFile {
            name: files::as_text(entry.path().strip_prefix(folder).unwrap_or(entry.path())),
            path: entry.into_path(),
        })
        .collect()
}
