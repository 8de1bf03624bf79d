//! Gathering the files of a build. The compiler sees these copies and nothing else of the user's,
//! so they are all that the cache key has to cover, and all that `#include` can reach.
//!
//! The main file keeps its name, and its place among the files that it uses. Each language's file
//! here takes those as its own tools would. A source is parsed only where another file could matter.

mod attempts;
mod c;
mod data;
mod draft;
mod go;
mod java;
mod link;
mod named;
mod neighbours;
mod node;
mod places;
mod python;
mod reading;
mod rust;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::Language;
use crate::base::encoding::Encoding;
use crate::base::error::{IoContext, Result};
use crate::base::units::MIB;
use crate::base::{files, paths, text};
use crate::cache::Key;
use crate::os;
use crate::source::language::Layout;
use crate::source::{Helpers, Source, SourceFile, Variant};
use crate::syntax::{self, Grammar, Import};
use draft::{Draft, File};
use neighbours::Neighbours;

const EXECUTABLE_NAME: &str = "judge_executable";
const MAX_EXECUTABLE_BYTES: u64 = 256 * MIB;
/// Words through which a program can learn the name of its own file.
const OWN_NAME_SIGNS: [&str; 9] =
    ["__FILE", "_FILE_", "builtin_FILE", "source_location", "file!", "Location", "Caller", "{$I %", "{$i %"];

#[derive(Clone)]
pub struct Staged {
    pub main: String,
    /// What the compiler is given, the main file first.
    pub sources: Vec<String>,
    /// The Java class to start.
    pub class: String,
    /// The lists of sources to try in turn, where `sources` may hold too few or too many.
    attempts: Vec<Vec<String>>,
    /// The sources beside the main one that no attempt may go without.
    required: Vec<String>,
    /// Linked files in whose place another could stand.
    contested: Vec<PathBuf>,
    files: BTreeMap<String, File>,
}

impl super::Plan {
    /// The files that the compiler is given, the main one first.
    pub fn sources(&self) -> &[String] {
        &self.staged.sources
    }

    /// The files that are built with the main one, under the names by which it knows them.
    pub fn helpers(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.staged.helpers().map(|(name, file)| (name.as_str(), &*file.content))
    }

    /// Whether the program would break if its main file had another name, or lay at the top.
    pub fn depends_on_its_place(&self) -> bool {
        let main = self.main_name();
        let is_main = |import: &Import| match import {
            Import::Module(module) => module == places::stem(main),
            Import::File(path) => places::stem(path) == places::stem(main),
            Import::Computed => false,
        };
        let imports_main = |(name, file): (&String, &File)| {
            neighbours::parse(name, file).is_some_and(|helper| helper.imports().iter().any(is_main))
        };
        match self.language.layout() {
            Layout::Java => false,
            _ if main.contains('/') => true,
            Layout::Python | Layout::Node => {
                !main.ends_with(".PY") && self.staged.helpers().any(imports_main)
            }
            _ => false,
        }
    }

    /// The name of each file that was read in an encoding that is only a guess, and not UTF-8.
    pub fn guesses(&self) -> impl Iterator<Item = (String, Encoding)> {
        let used = self.staged.files.values().filter(|file| !file.is_spare);
        used.filter_map(|file| Some((file.origin.as_ref()?.name.clone(), file.guess?)))
    }

    /// The other programs that the author may have meant by these files.
    pub fn variants(&self, source: &Source) -> Vec<Variant> {
        let mut variants = Vec::new();
        for origin in self.staged.beyond_ascii().filter_map(|file| file.origin.as_ref()) {
            let Ok(bytes) = files::read(&origin.path, text::MAX_TEXT_BYTES) else { continue };
            for variant in reading::others(&bytes, source, &self.language) {
                if !variants.contains(&variant) {
                    variants.push(variant);
                }
            }
        }
        variants.extend(self.staged.contested.iter().cloned().map(Variant::Without));
        if !data::named(self.staged.files.values(), &Neighbours::new(source, &self.language)).is_empty() {
            variants.push(Variant::WithData);
        }
        variants
    }

    /// How many of these letters stand in the code, outside its comments.
    pub fn count_letters(&self, letters: &HashSet<char>) -> usize {
        let mut found = HashSet::new();
        for file in self.staged.beyond_ascii().filter(|_| !letters.is_empty()) {
            let code = reading::without_comments(file.text().as_bytes(), &self.language);
            found.extend(String::from_utf8_lossy(&code).chars().filter(|c| letters.contains(c)));
        }
        found.len()
    }
}

/// The author's other files that are built with a main file, under the names that `source` gives them.
pub fn used_files(source: &Source, language: &Language) -> Vec<SourceFile> {
    if source.helpers == Helpers::Among(Vec::new()) {
        return Vec::new();
    }
    // What cannot be read is reported when it is judged.
    let Ok(staged) = Staged::read(source, language) else { return Vec::new() };
    staged.helpers().filter_map(|(_, file)| file.origin.clone()).collect()
}

impl Staged {
    pub fn read(source: &Source, language: &Language) -> Result<Self> {
        if language.is_executable() {
            let program = File::made(files::read(&source.main, MAX_EXECUTABLE_BYTES)?);
            return Ok(Draft::new(EXECUTABLE_NAME.to_owned(), program).finish());
        }
        let neighbours = Neighbours::new(source, language);
        let own_name = source.name();
        let replacement = source.parts.iter().find(|part| part.name == own_name);
        let path = replacement.map_or(&source.main, |part| &part.path).clone();
        let main = neighbours.read_code(&SourceFile { name: own_name.clone(), path })?;
        let mut draft = Draft::new(places::beside(&neighbours.main, &main_name(&own_name, language)), main);
        for part in source.parts.iter().filter(|part| part.name != own_name) {
            let Some(name) = places::normalise(&part.name) else { continue };
            let name = places::beside(&neighbours.main, &name);
            if draft.add(&name, neighbours.read(part)?)? && is_source(&name, language) {
                draft.sources.push(name.clone());
                draft.required.push(name);
            }
        }
        gather(&mut draft, &neighbours)?;
        if source.variant == Variant::WithData {
            data::gather(&mut draft, &neighbours)?;
        }
        let mut staged = draft.finish();
        if let Some(entry) = &source.entry {
            staged.class.clone_from(entry);
        }
        if source.variant == Variant::Bytes {
            staged.files.values_mut().try_for_each(reading::restore_bytes)?;
        }
        Ok(staged)
    }

    /// A program of one file that lies nowhere, such as a language's example.
    pub fn of_example(text: &str, language: &Language) -> Self {
        let name = main_name("main", language);
        let mut draft = Draft::new(name, File::made(text));
        match language.layout() {
            Layout::Java => drop(java::name_files(&mut draft)),
            Layout::Node => node::mark_modules(&mut draft),
            _ => {}
        }
        draft.finish()
    }

    /// The same program with another text in its main file.
    pub fn with_main_text(&self, text: &str) -> Self {
        let mut staged = self.clone();
        staged.files.insert(self.main.clone(), File::made(text));
        staged
    }

    pub fn main_text(&self) -> &str {
        self.files[&self.main].text()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub fn key(&self) -> Key {
        let names = Key::of("files").value(&(&self.sources, &self.attempts, &self.required, &self.class));
        self.files.iter().fold(names, |key, (name, file)| key.bytes(name).bytes(&file.content)).finish()
    }

    /// A key without the main file's name, for a native program that cannot tell what it is called.
    /// A script always can, and Go starts its files in the order of their names, and a compiler of the user's may mind a name.
    pub fn nameless_key(&self, language: &Language) -> Option<Key> {
        let can_tell = |file: &File| {
            let text = file.text();
            let mut signs = OWN_NAME_SIGNS.into_iter().chain([places::file_name(&self.main)]);
            text.is_empty() || signs.any(|sign| text.contains(sign))
        };
        let may_share = language.has_built_in_compile()
            && language.table.run.is_none()
            && (self.files.len() == 1 || language.layout() == Layout::C);
        if !may_share || self.files.values().any(can_tell) {
            return None;
        }
        let lists = self.attempts.iter().chain([&self.sources]);
        let linked: Vec<&[String]> = lists.map(|sources| &sources[1..]).collect();
        let main = Key::of("nameless")
            .value(&(places::folder(&self.main), linked, &self.required))
            .bytes(self.main_text());
        let others = self.files.iter().filter(|(name, _)| **name != self.main);
        Some(others.fold(main, |key, (name, file)| key.bytes(name).bytes(&file.content)).finish())
    }

    /// Every file may be executed: one can be a script, or the program itself.
    pub fn write_to(&self, dir: &Path) -> Result<()> {
        for (name, file) in &self.files {
            let path = dir.join(name);
            fs::create_dir_all(path.parent().unwrap_or(dir))
                .and_then(|()| fs::write(&path, &file.content))
                .and_then(|()| os::files::give_all_rights(&path))
                .cannot("write it", &path)?;
        }
        Ok(())
    }

    /// The author's code whose encoding may matter.
    fn beyond_ascii(&self) -> impl Iterator<Item = &File> {
        let own =
            self.files.iter().filter(|(name, file)| !(syntax::is_header(name) && link::is_library(file)));
        own.map(|(_, file)| file).filter(|file| file.is_code && !file.is_spare && !file.content.is_ascii())
    }

    fn helpers(&self) -> impl Iterator<Item = (&String, &File)> {
        self.files.iter().filter(|(name, file)| **name != self.main && !file.is_spare)
    }
}

fn gather(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    let language = neighbours.language;
    match (language.layout(), grammar_of(language).map(Grammar::name)) {
        (Layout::C, _) => c::gather(draft, neighbours),
        (Layout::Java, _) => java::gather(draft, neighbours),
        (Layout::Python, _) => python::gather(draft, neighbours),
        (Layout::Node, _) => node::gather(draft, neighbours),
        (_, Some("rust")) => rust::gather(draft, neighbours),
        (Layout::Go, _) => go::gather(draft, neighbours),
        (Layout::Pascal, _) => named::gather_pascal(draft, neighbours),
        _ => named::gather(draft, neighbours),
    }
}

/// A language of the user's own has the grammar of its extension.
fn grammar_of(language: &Language) -> Option<&'static Grammar> {
    Grammar::named(&language.name).or_else(|| Grammar::of_file(format!("a.{}", usual_extension(language)?)))
}

fn usual_extension(language: &Language) -> Option<&str> {
    let of_layout = match language.layout() {
        Layout::Python => Some("py"),
        Layout::Java => Some("java"),
        Layout::Node => Some("js"),
        _ => None,
    };
    language.extensions.first().map(String::as_str).or(of_layout)
}

fn is_source(name: &str, language: &Language) -> bool {
    let extension = paths::extension(Path::new(name));
    language.extensions.contains(&extension) || usual_extension(language) == Some(&extension)
}

/// The author's name for the main file, as far as commands can take it, with an extension that the tools know.
fn main_name(own_name: &str, language: &Language) -> String {
    let own = paths::extension(own_name.as_ref());
    let is_known = !syntax::is_header(own_name)
        && Grammar::of_file(own_name)
            .is_some_and(|grammar| grammar_of(language).map(Grammar::name) == Some(grammar.name()));
    let extension = usual_extension(language).filter(|_| !is_known).unwrap_or(&own);
    places::plain_name(&paths::stem(own_name.as_ref()), extension)
}
