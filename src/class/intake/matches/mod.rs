//! `matches.csv`: the matching as a sheet that the teacher may correct.
//!
//! Its `found` column keeps what the judge itself made of each file, so only a cell that differs
//! from it is a correction. Everything else is matched afresh on each run, and a later attempt or
//! a mended roster is not shut out by an old row.
//!
//! `status` and `reason` are for reading, and in the language of the run that wrote them. `found` knows
//! them again by their checksums, so a run in another language takes neither for the teacher's.

mod correction;
mod found;
mod grid;
mod rewrite;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use correction::{Correction, Decision};
use grid::{Column, Grid};

use super::problem_names::ProblemNames;
use crate::base::encoding::Encoding;
use crate::base::error::{Error, Result};
use crate::class::sheet::Sheet;
use crate::message::{Locale, msg};
use crate::results::MatchStatus;
use crate::source::language::Layout;

#[derive(Clone, Default)]
pub struct Matches {
    pub path: PathBuf,
    /// The one that was guessed.
    pub encoding: Option<Encoding>,
    /// By file.
    pub corrections: BTreeMap<String, Correction>,
}

/// Gives the language of this name, and its layout.
pub type FindLanguage<'a> = &'a dyn Fn(&str) -> Result<(String, Layout)>;

impl Matches {
    pub const FILE_NAME: &str = "matches.csv";

    /// Words that nearly every sheet in Chinese has. They confirm the encoding of one that was saved in GBK.
    pub fn telling_words() -> [String; 2] {
        [MatchStatus::Counts, MatchStatus::NotAProgram]
            .map(|status| status.in_words().worded_in(Locale::Chinese))
    }

    pub fn of(sheet: &Sheet, names: &ProblemNames, language: FindLanguage) -> Result<Self> {
        let grid = Grid::of(sheet)?;
        let encoding = sheet.guess.map(|guess| guess.encoding);
        let mut matches = Self { path: sheet.path.clone(), encoding, ..Self::default() };
        for row in grid.rows() {
            let placed = |error| sheet.at(grid.table, row.index, error);
            let read = sheet
                .check_width(grid.table, grid.top, row.index)
                .and_then(|()| Correction::of(&row, names, language).map_err(placed));
            if read.is_err() && row.may_be_a_note() {
                continue;
            }
            let (file, correction) = (row.file(), read?);
            if correction.changes_anything()
                && !(row.may_be_a_note() && row.text(Column::File).is_empty())
                && let Some(earlier) = matches.corrections.insert(file.clone(), correction)
            {
                return Err(placed(Error::new(msg!(matches_corrected_twice, file, line = earlier.line))));
            }
        }
        Ok(matches)
    }

    /// Whether both make the same corrections, on whichever lines.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let same = |(a, b): (&Correction, &Correction)| a.decisions() == b.decisions();
        self.corrections.keys().eq(other.corrections.keys())
            && self.corrections.values().zip(other.corrections.values()).all(same)
    }
}
