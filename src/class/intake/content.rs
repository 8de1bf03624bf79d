//! What a file's content says about it.

use std::io::Read;
use std::path::Path;

use super::item::Item;
use crate::base::units::KIB;
use crate::base::{files, paths, text};
use crate::cache::{Derived, KeyBuilder};
use crate::source::{Helpers, Source, SourceFile};
use crate::syntax::{self, Entry, Grammar, Parsed};
use crate::toolchain::{self, Languages};

/// Reports, pages and settings quote code without being it.
const QUOTING: [&str; 12] =
    ["md", "html", "htm", "tex", "rst", "rtf", "toml", "json", "xml", "yml", "yaml", "log"];
const LOOKED_AT: u64 = 256 * KIB;

/// Whether a source starts a program; `None` where that cannot be told.
pub fn entry(path: &Path, grammar: Option<&'static Grammar>, derived: &Derived) -> Option<Entry> {
    let (grammar, text) = (grammar?, files::read_text(path).ok()?);
    let parse = || {
        let source = Parsed::new(grammar, &text)?;
        // A slip may have cost a program its start.
        let may_be_broken = || source.has_errors() && syntax::resembles_code(&text);
        Some(source.entry()).filter(|&entry| entry != Entry::Absent || !may_be_broken())
    };
    let inputs = |key: KeyBuilder| key.bytes(grammar.name()).bytes(&text);
    derived.get_or_try("entry", inputs, || parse().ok_or(())).ok()
}

/// In each language that has a grammar, a program or a function has brackets, and a slip leaves its calls.
pub fn holds_no_code(path: &Path, grammar: Option<&'static Grammar>, derived: &Derived) -> bool {
    let Some(text) = grammar.and_then(|_| files::read_text(path).ok()) else { return false };
    let is_prose = || !text.contains(['{', '=']) && entry(path, grammar, derived).is_none();
    !syntax::resembles_code(&text) && (!text.contains('(') || is_prose())
}

/// The text of a file that is not named like a source, if it may hold a program all the same.
pub fn code_in(path: &Path, name: &str) -> Option<String> {
    if QUOTING.contains(&paths::extension(name.as_ref()).as_str()) {
        return None;
    }
    let mut start = Vec::new();
    files::open(path).ok()?.take(LOOKED_AT).read_to_end(&mut start).ok()?;
    let text = text::decode(&start);
    // A header is a whole program only with a `main`.
    let has_main = || Parsed::of_file(name, &text).filter(|header| header.entry() == Entry::Main);
    (syntax::resembles_code(&text) && (!syntax::is_header(name) || has_main().is_some())).then_some(text)
}

/// Whether most of these sources are built with one of them, and so are not several students' work.
pub fn is_one_program(sources: &[&Item], languages: &Languages) -> bool {
    let named =
        |item: &&Item| SourceFile { name: item.parts[item.parts.len() - 1].clone(), path: item.path.clone() };
    sources.iter().any(|main| {
        let others = sources.iter().filter(|other| other.path != main.path).map(named).collect();
        let source = Source { helpers: Helpers::Among(others), ..Source::new(&main.path) };
        let used =
            languages.of(&source).map_or(0, |language| toolchain::used_files(&source, &language).len());
        used > 0 && (used + 1) * 2 > sources.len()
    })
}
