//! Which of the files that lie together some code needs, as far as its text shows.

use std::path::Path;

use crate::base::{files, paths, text};
use crate::source::SourceFile;
use crate::syntax::suite::switched_on;
use crate::syntax::{self, Grammar};

/// A file's text without its comments, which may speak of anything. Empty for one that is no code or script.
pub fn code_of(file: &SourceFile) -> String {
    let text = files::is_text(&file.path).then(|| files::read_text(&file.path).ok()).flatten();
    text.map(|text| switched_on(&file.name, &text).0).unwrap_or_default()
}

/// `needed`, with those of `others` that they name, directly or through others.
pub fn with_those_named<'a>(
    mut needed: Vec<&'a SourceFile>,
    mut others: Vec<&'a SourceFile>,
    text_of: &dyn Fn(&SourceFile) -> String,
) -> Vec<&'a SourceFile> {
    let mut read = 0;
    while read < needed.len() && !others.is_empty() {
        let text = text_of(needed[read]);
        needed.extend(others.extract_if(.., |other| names(&text, &other.name)));
        read += 1;
    }
    needed
}

fn names(code: &str, file: &str) -> bool {
    let path = Path::new(file);
    let (name, stem) = (paths::name(path), paths::stem(path));
    let is_in_a_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    let is_spelt_out = |name: &str| {
        code.match_indices(name).any(|(at, _)| {
            !code[..at].ends_with(is_in_a_name) && !code[at + name.len()..].starts_with(is_in_a_name)
        })
    };
    let has_stem = |code: &str| text::has_word(code, &stem);
    let imports = |line: &&str| text::words(line).any(|word| ["import", "require"].contains(&word));

    is_spelt_out(&name)
        || match Grammar::of_file(file).filter(|_| !syntax::is_header(file)).map(Grammar::name) {
            Some("python" | "javascript") => code.lines().filter(imports).any(has_stem),
            Some("c" | "cpp") => is_spelt_out(&format!("*.{}", paths::extension(path))),
            Some(_) => has_stem(code),
            None => false,
        }
}
