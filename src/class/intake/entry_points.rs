//! Telling a whole program from a file that only serves one.

use std::collections::HashSet;
use std::path::Path;

use super::collect::Kind;
use crate::base::language::Layout;
use crate::base::units::MIB;
use crate::base::{code, files, text};

#[derive(Default)]
pub struct Code {
    /// `None` in a script, which runs from its first line.
    pub has_main: Option<bool>,
    /// The modules, classes and files that it may refer to, in lower case.
    mentions: HashSet<String>,
    /// In C and C++: the functions that it defines.
    defines: HashSet<String>,
    /// In C and C++: it includes a file from a folder above its own.
    pub reaches_up: bool,
}

impl Code {
    pub fn read(path: &Path, kind: &Kind) -> Self {
        let layout = match kind {
            Kind::Source(layout) => *layout,
            _ if code::is_header(&files::name(path)) => Layout::C,
            _ => return Self::default(),
        };
        let source = text::decode(&files::read(path, MIB).unwrap_or_default());
        let lower = |words: &str| text::words(words).map(str::to_lowercase).collect::<Vec<_>>();
        if matches!(layout, Layout::Python | Layout::Node) {
            let imports = source.lines().filter(|line| line.contains("import ") || line.contains("require("));
            return Self { mentions: imports.flat_map(imported).collect(), ..Self::default() };
        }
        let is_rust = files::extension(path) == "rs";
        // An apostrophe in Rust is mostly a lifetime, and opens nothing.
        let bare = code::without_comments_and_strings(&if is_rust {
            source.replace('\'', " ")
        } else {
            source.clone()
        });
        let includes: Vec<&str> =
            source.lines().filter(|line| line.contains("include") && line.contains('"')).collect();
        let known = is_rust || layout != Layout::Plain;
        Self {
            has_main: (known && !source.is_empty()).then(|| code::has_sequence(&bare, &["main", "("])),
            mentions: includes.iter().copied().chain([bare.as_str()]).flat_map(lower).collect(),
            defines: if layout == Layout::C { functions(&bare) } else { HashSet::new() },
            reaches_up: layout == Layout::C
                && includes.iter().any(|line| line.trim_start().starts_with('#') && line.contains("\"..")),
        }
    }

    pub fn mentions(&self, stem: &str) -> bool {
        text::words(stem).next().is_some()
            && text::words(stem).all(|word| self.mentions.contains(&word.to_lowercase()))
    }

    /// Whether it refers to the file at this place, directly or as a member of its folder.
    pub fn refers_to(&self, place: &[&str], stem: &str) -> bool {
        let folder = place.len().checked_sub(2).map(|at| place[at]);
        self.mentions(stem)
            || folder.is_some_and(|folder| self.mentions.contains(&format!("{folder}/{stem}").to_lowercase()))
    }

    /// Whether it calls a function of `other`, and the two could be linked.
    pub fn calls_into(&self, other: &Self) -> bool {
        self.defines.is_disjoint(&other.defines) && other.defines.iter().any(|name| self.mentions(name))
    }
}

/// The modules that a script's line names. In `from math import gcd`, `gcd` is at most `math/gcd`.
fn imported(line: &str) -> Vec<String> {
    let line = line.split('#').next().unwrap_or_default().to_lowercase();
    let words = |text| text::words(text).map(str::to_owned);
    if line.contains(['"', '\'']) {
        return line.split(['"', '\'']).skip(1).step_by(2).flat_map(words).collect();
    }
    let parts = line.trim_start().strip_prefix("from ").and_then(|rest| rest.split_once(" import "));
    match parts.and_then(|(module, names)| Some((module, words(module).last()?, names))) {
        Some((module, last, names)) => {
            words(module).chain(words(names).map(|name| format!("{last}/{name}"))).collect()
        }
        None => words(&line).collect(),
    }
}

/// The name before the first `(` of whatever opens a block at the top level.
fn functions(bare: &str) -> HashSet<String> {
    let mut defined = HashSet::new();
    let (mut depth, mut previous, mut name) = (0usize, "", None);
    for token in bare.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(code::tokens) {
        match token {
            "(" if depth == 0 => name = name.or(Some(previous)),
            ";" => name = None,
            "{" => {
                defined.extend(name.take().map(str::to_owned));
                depth += 1;
            }
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = token;
    }
    defined
}
