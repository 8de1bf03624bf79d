//! `matches.csv`: the matching as a sheet that the teacher may correct.
//!
//! Its `found` column keeps what the judge itself made of each file, so only a cell that differs
//! from it is a correction. Everything else is matched afresh on each run, and a later attempt or
//! a mended roster is not shut out by an old row.

use std::collections::BTreeMap;
use std::path::Path;

use super::ProblemNames;
use crate::base::error::{Error, Result, suggest};
use crate::base::language::Layout;
use crate::class::sheet::{Sheet, Table, heading_key, typed_id};
use crate::class::words;
use crate::report::csv;
use crate::results::{Late, Match};

const HEADINGS: [&str; 7] = ["file", "student", "problem", "late", "language", "status", "found"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Problem(usize),
    Ignore,
}

/// What the teacher changed in one row.
#[derive(Clone, Default)]
pub struct Correction {
    pub line: usize,
    pub students: Option<Vec<String>>,
    pub problem: Option<Decision>,
    pub late: Option<Option<Late>>,
    pub language: Option<(String, Layout)>,
    /// The student, problem and late cells that were changed: as typed, and as they had been found.
    typed: [Option<(String, String)>; 3],
    /// The cells of the teacher's own columns.
    extra: Vec<String>,
}

#[derive(Default)]
pub struct Matches {
    pub corrections: BTreeMap<String, Correction>,
    extra_headings: Vec<String>,
}

/// Gives the language of this name, and its layout.
pub type FindLanguage<'a> = &'a dyn Fn(&str) -> Result<(String, Layout)>;

impl Matches {
    pub const FILE_NAME: &str = "matches.csv";

    pub fn read(path: &Path, names: &ProblemNames, language: FindLanguage) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let has_headings = |table: &Table, row: usize| {
            ["file", "student", "problem"]
                .iter()
                .all(|heading| table.headings(row).iter().any(|own| own == heading))
        };
        let found = sheet
            .tables
            .iter()
            .find_map(|table| Some((table, table.first_rows().find(|&row| has_headings(table, row))?)));
        let (table, top) = found.ok_or_else(|| {
            Error::new("the columns `file`, `student` and `problem` are not all there")
                .path(path)
                .advice("put the headings back, or delete the file to start afresh")
        })?;
        let headings = table.headings(top);
        let is_extra = |at: &usize| !HEADINGS.contains(&heading_key(table.cell(top, *at)).as_str());
        let extra: Vec<usize> = (0..table.width()).filter(is_extra).collect();
        let mut matches = Self {
            extra_headings: extra.iter().map(|&at| table.cell(top, at).to_owned()).collect(),
            ..Self::default()
        };
        for row in (top + 1..table.rows.len()).filter(|&row| !table.is_blank(row)) {
            let cell = |heading: &str| {
                headings.iter().position(|own| own == heading).map_or("", |at| table.cell(row, at))
            };
            sheet.check_width(table, top, row)?;
            let correction =
                Correction::parse(&cell, names, language).map_err(|error| sheet.at(table, row, error))?;
            let extra = extra.iter().map(|&at| table.cell(row, at).to_owned()).collect();
            let correction = Correction { line: table.line(row), extra, ..correction };
            let file = cell("file").replace('\\', "/");
            if (correction.changes_anything() || correction.extra.iter().any(|cell| !cell.is_empty()))
                && let Some(earlier) = matches.corrections.insert(file.clone(), correction)
            {
                let cause = format!("`{file}` is corrected here and on line {}", earlier.line);
                return Err(sheet.at(table, row, Error::new(cause).advice("keep one row for each file")));
            }
        }
        Ok(matches)
    }

    /// The sheet for this run. Every correction stays in it, even one whose file is gone.
    pub fn write(&self, rows: &[Match]) -> Vec<u8> {
        let present: std::collections::HashSet<&str> = rows.iter().map(|row| row.file.trim()).collect();
        let gone = self.corrections.keys().filter(|file| !present.contains(file.as_str()));
        let gone = gone.map(|file| (file, Default::default(), "no such file".to_owned()));
        let found = rows.iter().map(|row| {
            let late = row.late.map(|late| late.days.map_or("yes".to_owned(), |days| days.to_string()));
            let now =
                [row.students.join("; "), row.problem.clone().unwrap_or_default(), late.unwrap_or_default()];
            let doubt = row.message.as_ref().map(|doubt| format!("REVIEW: {doubt}"));
            (&row.file, now, doubt.unwrap_or_else(|| row.status.to_string()))
        });
        let line = |(file, now, status): (&String, [String; 3], String)| {
            let correction = self.corrections.get(file.trim()).cloned().unwrap_or_default();
            let (cells, found): (Vec<String>, Vec<String>) = now
                .into_iter()
                .zip(correction.typed)
                .map(|(now, typed)| typed.unwrap_or((now.clone(), now)))
                .unzip();
            let language = correction.language.map(|(name, _)| name).unwrap_or_default();
            let own = [file.clone()].into_iter().chain(cells).chain([language, status, found.join("|")]);
            let mut cells: Vec<String> = own.chain(correction.extra).map(|cell| csv::text(&cell)).collect();
            if excel_would_change(&cells[1]) {
                cells[1].insert(0, '\'');
            }
            cells
        };
        let headings = HEADINGS.iter().copied().chain(self.extra_headings.iter().map(String::as_str));
        csv::write([headings.map(csv::text).collect()].into_iter().chain(found.chain(gone).map(line)))
    }
}

impl Correction {
    fn parse<'a>(
        cell: &dyn Fn(&str) -> &'a str,
        names: &ProblemNames,
        language: FindLanguage,
    ) -> Result<Self> {
        let mut found = cell("found").rsplitn(3, '|');
        let [late, problem, student] = [(); 3].map(|()| found.next().unwrap_or_default());
        // Saving in Excel drops an id's leading zeros, which is no correction.
        let typed = [("student", student), ("problem", problem), ("late", late)].map(|(heading, found)| {
            (words::id_key(cell(heading)) != words::id_key(found))
                .then(|| (cell(heading).to_owned(), found.to_owned()))
        });
        let [students, problem, late] =
            typed.each_ref().map(|typed| typed.as_ref().map(|(typed, _)| typed.as_str()));
        let ids = |text: &str| {
            text.split([';', '；']).map(str::trim).filter(|id| !id.is_empty()).map(str::to_owned).collect()
        };
        Ok(Self {
            students: students.map(typed_id).transpose()?.map(ids),
            problem: problem.map(|text| decision(text, names)).transpose()?,
            late: late.map(lateness).transpose()?,
            language: Some(cell("language")).filter(|name| !name.is_empty()).map(language).transpose()?,
            typed,
            ..Self::default()
        })
    }

    pub fn changes_anything(&self) -> bool {
        self.typed.iter().any(Option::is_some) || self.language.is_some()
    }
}

/// Excel rounds a long number and takes `2-13` for a date, and either would read as a correction.
fn excel_would_change(id: &str) -> bool {
    const ROUNDED_FROM: usize = 12;
    id.starts_with(|c: char| c.is_ascii_digit())
        && !id.contains(|c: char| c == ';' || c.is_alphabetic())
        && (id.len() >= ROUNDED_FROM || !words::is_number(id))
}

fn decision(text: &str, names: &ProblemNames) -> Result<Decision> {
    match names.exactly(text).as_ref().map(|mention| mention.problems.as_slice()) {
        Some(&[problem]) => Ok(Decision::Problem(problem)),
        _ if ["", "-", "ignore", "忽略"].contains(&text.to_lowercase().as_str()) => Ok(Decision::Ignore),
        _ => Err(Error::new(format!("unknown problem `{text}`"))
            .advice(suggest(text, names.slugs.iter().map(String::as_str).chain(["ignore"])))),
    }
}

fn lateness(text: &str) -> Result<Option<Late>> {
    match text.to_lowercase().as_str() {
        "" | "no" | "n" | "false" | "否" => Ok(None),
        "yes" | "y" | "true" | "late" | "是" => Ok(Some(Late::default())),
        days => days.parse().map(Late::by).map_err(|_| {
            Error::new(format!("`{text}` does not say how late")).advice("write yes, no or a number of days")
        }),
    }
}
