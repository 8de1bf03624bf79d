//! What can be told of a program from its files, without building it.

use std::collections::HashSet;

use super::draft::File;
use super::neighbours::{self, Neighbours};
use super::{Staged, data, link, places, reading};
use crate::base::encoding::Encoding;
use crate::base::{files, text};
use crate::cache::Key;
use crate::source::language::Layout;
use crate::source::{Source, Variant};
use crate::syntax::{self, Import};
use crate::toolchain::Language;

/// Words through which a program can learn the name of its own file.
const OWN_NAME_SIGNS: [&str; 9] =
    ["__FILE", "_FILE_", "builtin_FILE", "source_location", "file!", "Location", "Caller", "{$I %", "{$i %"];

impl Staged {
    pub fn depends_on_its_place(&self, language: &Language) -> bool {
        let main = &self.main;
        let is_main = |import: &Import| match import {
            Import::Module(module) => module == places::stem(main),
            Import::File(path) => places::stem(path) == places::stem(main),
            Import::Computed => false,
        };
        let imports_main = |(name, file): (&String, &File)| {
            neighbours::parse(name, file).is_some_and(|helper| helper.imports().iter().any(is_main))
        };
        match language.layout() {
            Layout::Java => false,
            _ if main.contains('/') => true,
            Layout::Python | Layout::Node => !main.ends_with(".PY") && self.helpers().any(imports_main),
            _ => false,
        }
    }

    pub fn guesses(&self) -> impl Iterator<Item = (String, Encoding)> {
        let used = self.files.values().filter(|file| !file.is_spare);
        used.filter_map(|file| Some((file.origin.as_ref()?.name.clone(), file.guess?)))
    }

    pub fn variants(&self, source: &Source, language: &Language) -> Vec<Variant> {
        let mut variants = Vec::new();
        for origin in self.beyond_ascii().filter_map(|file| file.origin.as_ref()) {
            let Ok(bytes) = files::read(&origin.path, text::MAX_TEXT_BYTES) else { continue };
            for variant in reading::others(&bytes, source, language) {
                if !variants.contains(&variant) {
                    variants.push(variant);
                }
            }
        }
        variants.extend(self.contested.iter().cloned().map(Variant::Without));
        if !data::named(self.files.values(), &Neighbours::new(source, language)).is_empty() {
            variants.push(Variant::WithData);
        }
        variants
    }

    pub fn count_letters(&self, letters: &HashSet<char>, language: &Language) -> usize {
        let mut found = HashSet::new();
        for file in self.beyond_ascii().filter(|_| !letters.is_empty()) {
            let code = reading::without_comments(file.text().as_bytes(), language);
            found.extend(String::from_utf8_lossy(&code).chars().filter(|c| letters.contains(c)));
        }
        found.len()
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

    /// The author's code whose encoding may matter.
    fn beyond_ascii(&self) -> impl Iterator<Item = &File> {
        let own =
            self.files.iter().filter(|(name, file)| !(syntax::is_header(name) && link::is_library(file)));
        own.map(|(_, file)| file).filter(|file| file.is_code && !file.is_spare && !file.content.is_ascii())
    }
}
