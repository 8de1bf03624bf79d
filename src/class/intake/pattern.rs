//! `--pattern`: the teacher's own description of a layout.

use std::collections::HashSet;
use std::str::FromStr;

use super::facts::{Facts, Order, Series, Who};
use super::item::{self, Item};
use super::problem_names::ProblemNames;
use crate::base::error::{Error, Result, suggest};
use crate::class::words::is_number;
use crate::message::msg;

#[derive(Clone, Debug)]
pub struct Pattern(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(char),
    Student,
    Name,
    Problem,
    Attempt,
    /// `*`
    AnyName,
    /// `**`
    AnyPath,
}

const FIELDS: [(&str, Piece); 5] = [
    ("student", Piece::Student),
    ("id", Piece::Student),
    ("name", Piece::Name),
    ("problem", Piece::Problem),
    ("attempt", Piece::Attempt),
];

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let (piece, length) = match first {
                '{' => field_at_start(rest)?,
                '*' if rest.starts_with("**") => {
                    (Piece::AnyPath, if rest.starts_with("**/") { 3 } else { 2 })
                }
                '*' => (Piece::AnyName, 1),
                '\\' => (Piece::Text('/'), 1),
                _ => (Piece::Text(first), first.len_utf8()),
            };
            pieces.push(piece);
            rest = &rest[length..];
        }
        if !pieces.contains(&Piece::Student) && !pieces.contains(&Piece::Name) {
            return Err(Error::new(msg!(intake_pattern_lacks_student)));
        }
        Ok(Self(pieces))
    }
}

/// The field whose `{` opens the text, and its length.
fn field_at_start(text: &str) -> Result<(Piece, usize)> {
    let (name, _) = text[1..].split_once('}').ok_or_else(|| Error::new(msg!(intake_pattern_unclosed)))?;
    let Some((_, piece)) = FIELDS.into_iter().find(|(known, _)| *known == name) else {
        let choices = suggest(name, FIELDS.map(|(known, _)| known));
        return Err(Error::new(msg!(intake_pattern_unknown_field, name)).advice(choices));
    };
    Ok((piece, name.len() + 2))
}

impl Pattern {
    /// The pattern describes a file's path, or a folder above it, after at most `wrappers` folders.
    pub(super) fn facts(&self, item: &Item, wrappers: usize, names: &ProblemNames) -> Option<Facts> {
        let count = item.parts.len();
        // A misnamed problem still tells whose file it is, so the second round takes any name.
        let rounds =
            [true, false].into_iter().flat_map(|strict| (0..=wrappers).rev().map(move |from| (strict, from)));
        let mut attempts =
            rounds.flat_map(|(strict, from)| (from + 1..=count).map(move |to| (strict, from, to)));
        attempts.find_map(|(strict, from, to)| {
            let folders: String =
                item.parts[from..to - 1].iter().map(|part| format!("{}/", item::folder_name(part))).collect();
            let last = &item.parts[to - 1];
            let short = if item.is_folder_at(to - 1) { item::folder_name(last) } else { item::stem(last) };
            [folders.clone() + short, folders + last, item.parts[from..to].join("/")].iter().find_map(
                |path| {
                    let mut matcher = PathMatcher {
                        pieces: &self.0,
                        names,
                        strict,
                        taken: Vec::new(),
                        failed: HashSet::new(),
                    };
                    matcher.fits(0, path).then(|| matcher.facts(item.parts[to.min(count - 1)..].to_vec()))
                },
            )
        })
    }
}

struct PathMatcher<'a> {
    pieces: &'a [Piece],
    names: &'a ProblemNames,
    strict: bool,
    taken: Vec<(&'a Piece, &'a str)>,
    /// The states that led nowhere, so that no pattern takes long.
    failed: HashSet<(usize, usize)>,
}

impl<'a> PathMatcher<'a> {
    fn fits(&mut self, index: usize, text: &'a str) -> bool {
        let Some(piece) = self.pieces.get(index) else { return text.is_empty() };
        if !self.failed.insert((index, text.len())) {
            return false;
        }
        let room = if *piece == Piece::AnyPath { text.len() } else { text.find('/').unwrap_or(text.len()) };
        for end in (0..=room.max(1)).filter(|&end| text.is_char_boundary(end)) {
            let (part, rest) = text.split_at(end);
            let takes = match piece {
                Piece::Text(wanted) => part.to_lowercase().chars().eq(wanted.to_lowercase()),
                _ if end > room => false,
                Piece::AnyName => true,
                Piece::AnyPath => part.is_empty() || part.ends_with('/') || rest.is_empty(),
                Piece::Attempt => is_number(part),
                Piece::Problem if self.strict => self.names.exactly(part).is_some(),
                Piece::Problem | Piece::Student | Piece::Name => !part.is_empty(),
            };
            if takes && self.fits(index + 1, rest) {
                self.taken.push((piece, part));
                return true;
            }
        }
        false
    }

    fn facts(&self, within: Vec<String>) -> Facts {
        let field =
            |wanted: Piece| self.taken.iter().find(|(piece, _)| **piece == wanted).map(|(_, text)| *text);
        let (id, name) = (field(Piece::Student), field(Piece::Name));
        Facts {
            who: vec![Who {
                ids: id.into_iter().map(str::to_owned).collect(),
                ..Who::typed(name.unwrap_or_default())
            }],
            within,
            problem: field(Piece::Problem).and_then(|text| self.names.exactly(text)),
            problem_is_certain: field(Piece::Problem).is_some(),
            order: field(Piece::Attempt)
                .and_then(|number| number.parse().ok())
                .map(|number| Order::numbered(Series::Recorded, number)),
            ..Facts::default()
        }
    }
}
