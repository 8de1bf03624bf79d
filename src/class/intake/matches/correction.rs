//! What the cells that a teacher changed in one row ask for.

use super::FindLanguage;
use super::grid::{Column, Row};
use crate::base::error::{Error, Result, suggest};
use crate::class::intake::problem_names::ProblemNames;
use crate::class::sheet;
use crate::message::msg;
use crate::results::Late;
use crate::source::language::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Problem(usize),
    Ignore,
}

#[derive(Clone, Default)]
pub struct Correction {
    pub line: usize,
    pub students: Option<Vec<String>>,
    pub problem: Option<Decision>,
    pub late: Option<Option<Late>>,
    pub language: Option<(String, Layout)>,
}

type Decisions<'a> = (Option<&'a [String]>, Option<Decision>, Option<Option<Late>>, Option<&'a str>);

impl Correction {
    pub(super) fn of(row: &Row, names: &ProblemNames, language: FindLanguage) -> Result<Self> {
        let typed = |column| row.is_corrected(column).then(|| row.value(column)).transpose();
        Ok(Self {
            line: row.line(),
            students: typed(Column::Student)?.map(|text| students(&text)).transpose()?,
            problem: typed(Column::Problem)?.map(|text| decision(&text, names)).transpose()?,
            late: typed(Column::Late)?.map(|text| lateness(&text)).transpose()?,
            language: typed(Column::Language)?.map(|name| language(&name)).transpose()?,
        })
    }

    pub fn changes_anything(&self) -> bool {
        self.decisions() != Decisions::default()
    }

    pub(super) fn decisions(&self) -> Decisions<'_> {
        (
            self.students.as_deref(),
            self.problem,
            self.late,
            self.language.as_ref().map(|(name, _)| name.as_str()),
        )
    }
}

/// A comma may be part of a name, so only the intake, which knows the names, splits at it.
fn students(text: &str) -> Result<Vec<String>> {
    let ids = text.split([';', '；', '\n']).map(str::trim).filter(|id| !id.is_empty());
    ids.map(|id| sheet::typed_id(id).map(str::to_owned)).collect()
}

fn decision(text: &str, names: &ProblemNames) -> Result<Decision> {
    match names.exactly(text).as_ref().map(|mention| mention.problems.as_slice()) {
        Some(&[problem]) => Ok(Decision::Problem(problem)),
        _ if ["", "-", "ignore", "忽略"].contains(&text.to_lowercase().as_str()) => Ok(Decision::Ignore),
        _ => Err(Error::new(msg!(sheet_unknown_problem, name = text))
            .advice(suggest(text, names.slugs.iter().map(String::as_str).chain(["ignore"])))),
    }
}

fn lateness(text: &str) -> Result<Option<Late>> {
    match text.to_lowercase().as_str() {
        "" | "no" | "n" | "false" | "否" => Ok(None),
        "yes" | "y" | "true" | "late" | "是" => Ok(Some(Late::default())),
        days => {
            let days = ["days", "day", "天"].iter().find_map(|unit| days.strip_suffix(unit)).unwrap_or(days);
            let days = sheet::number(days).filter(|days| *days >= 0.0 && days.fract() == 0.0);
            days.map(|days| Late::by(days as u32)).ok_or_else(|| Error::new(msg!(matches_bad_lateness, text)))
        }
    }
}
