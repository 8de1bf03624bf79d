//! `comments.csv`: a row for each comment that a student gets, on their work or on one line of it.
//!
//! Rows with the same text and points are one reusable comment. A row may say which work it was written
//! about, and for a group's comment how that failed. If either has changed, the comment stays, with its points, and is marked.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::intake::ProblemNames;
use super::roster::Roster;
use super::sheet::{self, Amount, EncodingClues, Record, Records, Sheet};
use super::words;
use crate::base::error::{Error, Result, suggest};
use crate::message::msg;
use crate::report::csv;
use crate::report::pages::failure_key;
use crate::results::{Class, Code, Comment, CommentPlace, Finding, Grading, Judgement, Severity};

/// Each column's headings, with its name in a [`Record`] first.
const COLUMNS: [&[&str]; 9] = [
    &["student", "id", "studentid", "学号", "学生", "學號", "學生"],
    &["problem", "task", "question", "题目", "题号", "題目", "題號"],
    &["comment", "评语", "評語"],
    &["points", "change", "加减分", "加減分"],
    &["file", "文件"],
    &["line", "行号", "行號"],
    &["code", "代码", "代碼"],
    &["version", "版本"],
    &["group"],
];
/// So many of them, from the first, must be there.
const NEEDED: usize = 3;

/// By the places of the student and the problem in the class.
#[derive(Clone, Debug, Default)]
pub struct Comments(BTreeMap<(usize, usize), Vec<Written>>);

#[derive(Clone, Debug)]
struct Written {
    /// As the row has it, so a line's file may be unnamed.
    comment: Comment,
    record: Record,
    row: usize,
}

struct CommentReader<'a> {
    class: &'a Class,
    students: Roster,
    names: &'a ProblemNames,
}

impl Comments {
    pub const FILE_NAME: &str = "comments.csv";

    pub(super) fn template() -> Vec<u8> {
        csv::write([COLUMNS.map(|headings| headings[0].to_owned()).to_vec()])
    }

    pub(super) fn headings() -> Vec<&'static str> {
        COLUMNS.concat()
    }

    pub(super) fn open(path: &Path, class: &Class, mut clues: EncodingClues) -> Result<Sheet> {
        clues.expect(Self::headings());
        clues.expect_class(class);
        Sheet::open(path, &clues)
    }

    /// No option names a workbook of comments, so the remedy is not that of the other sheets.
    pub(super) fn unread_twin(path: &Path) -> Option<Finding> {
        let finding = sheet::shared::unread_twin(path)?;
        Some(Finding { message: finding.message.with_advice(msg!(comments_save_as_csv)), ..finding })
    }

    /// Also gives a finding for each row that reaches nobody.
    pub(super) fn of(sheet: &Sheet, class: &Class, names: &ProblemNames) -> Result<(Self, Vec<Finding>)> {
        let (mut comments, mut findings) = (Self::default(), Vec::from_iter(sheet.note_on_encoding()));
        let Some(records) = Self::records(sheet)? else { return Ok((comments, findings)) };
        let reader = CommentReader { class, students: Roster::of(&class.students), names };

        for row in records.rows() {
            let placed = |error| sheet.at(records.table, row, error);
            sheet.check_width(records.table, records.top, row)?;
            let record = records.get(row);
            let points = records.value(row, "points").map_err(placed)?;
            match reader.read(&record, points).map_err(placed)? {
                Ok((place, comment)) => {
                    comments.0.entry(place).or_default().push(Written { comment, record, row })
                }
                Err((severity, idle)) => {
                    findings
                        .push(Finding { severity, ..Finding::from_error(Code::IdleComment, &placed(idle)) });
                }
            }
        }
        Ok((comments, findings))
    }

    /// `None` for a sheet with nothing in it.
    pub(super) fn records(sheet: &Sheet) -> Result<Option<Records<'_>>> {
        let found = sheet.tables.iter().find_map(|table| Records::find(table, &COLUMNS, NEEDED));
        if found.is_none() && sheet.tables.iter().any(|table| table.first_rows().next().is_some()) {
            return Err(sheet.within(Error::new(msg!(comments_columns_missing))));
        }
        Ok(found)
    }

    /// Those on one student's work, each marked if that work is no longer what it was written about.
    pub fn on(&self, student: usize, problem: usize, result: &Judgement, work: &Grading) -> Vec<Comment> {
        self.0
            .get(&(student, problem))
            .into_iter()
            .flatten()
            .map(|written| written.on(result, work))
            .collect()
    }

    /// Their rows, in the same order.
    pub fn records_on(&self, student: usize, problem: usize) -> impl Iterator<Item = &Record> {
        self.0.get(&(student, problem)).into_iter().flatten().map(|written| &written.record)
    }

    /// Each [wording](Self::wording) with the number of its rows. Those that were used on this problem
    /// come first, and then the oldest, so that a comment keeps its key.
    pub fn reusable(&self, problem: usize) -> Vec<(Record, usize)> {
        let mut found: HashMap<Record, ((bool, usize), usize)> = HashMap::new();
        for (&(_, own), written) in
            self.0.iter().flat_map(|(place, all)| all.iter().map(move |own| (place, own)))
        {
            let rank = (own != problem, written.row);
            let (best, uses) = found.entry(Self::wording(&written.record)).or_insert((rank, 0));
            (*best, *uses) = (rank.min(*best), *uses + 1);
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_by_key(|(_, (rank, _))| *rank);
        found.into_iter().map(|(wording, (_, uses))| (wording, uses)).collect()
    }

    /// What the rows of one reusable comment have in common.
    pub fn wording(row: &Record) -> Record {
        Record::default().with("comment", row.get("comment")).with("points", row.get("points"))
    }

    /// What the column `version` holds for this work. The letter keeps a spreadsheet from seeing a number.
    pub fn version_of(work: &Grading) -> String {
        format!("v{}", work.digest.as_deref().unwrap_or("-none"))
    }
}

impl Written {
    fn on(&self, result: &Judgement, work: &Grading) -> Comment {
        let (version, group) = (self.record.get("version"), self.record.get("group"));
        let mut comment = self.comment.clone();
        comment.outdated = !version.is_empty() && version != Comments::version_of(work)
            || !group.is_empty() && failure_key(result).as_deref() != Some(group);
        let Some(place) = &mut comment.place else { return comment };

        let source = work.sources.iter().find(|source| place.file.is_empty() || source.name == place.file);
        let code = source.and_then(|source| source.text.lines().nth(place.line - 1)).map(str::trim);
        match source.zip(code) {
            // A spreadsheet program may have retyped the code, so the version has the last word.
            Some((source, code))
                if !comment.outdated && (!version.is_empty() || ["", code].contains(&&*place.code)) =>
            {
                (place.file, place.code) = (source.name.clone(), code.to_owned());
            }
            _ => comment.outdated = true,
        }
        comment
    }
}

/// A row's student, problem and comment, or why it reaches nobody.
type Reading = Result<((usize, usize), Comment), (Severity, Error)>;

impl CommentReader<'_> {
    fn read(&self, record: &Record, points: &str) -> Result<Reading> {
        let problem = self.problem(record.get("problem"))?;
        let Some(about) = self.class.problems.get(problem) else {
            let idle = Error::new(msg!(adjustments_not_graded, slug = self.names.slugs[problem]));
            return Ok(Err((Severity::Warning, idle)));
        };
        let points = (!points.is_empty()).then(|| Amount::read(points)).transpose()?;
        let comment = Comment {
            text: record.get("comment").to_owned(),
            points: points.map(|amount| amount.points(about.max_score)).filter(|points| *points != 0.0),
            place: place(record)?,
            outdated: false,
        };
        if comment.text.is_empty() {
            return Err(Error::new(msg!(comments_no_text)));
        }

        let id = sheet::typed_id(record.get("student"))?;
        let Some(student) = self.students.exactly(id) else {
            let ids = self.class.students.iter().map(|student| student.id.as_str());
            let idle =
                Error::new(msg!(adjustments_not_one_of_class, id)).advice(words::advice_on_id(id, ids));
            // Its points may be missing from somebody's mark.
            return Ok(Err((comment.points.map_or(Severity::Warning, |_| Severity::Error), idle)));
        };
        Ok(Ok(((student, problem), comment)))
    }

    fn problem(&self, name: &str) -> Result<usize> {
        match self.names.exactly(name).map(|mention| mention.problems).as_deref() {
            Some(&[problem]) => Ok(problem),
            _ if name.is_empty() => Err(Error::new(msg!(comments_no_problem))),
            _ => Err(Error::new(msg!(sheet_unknown_problem, name))
                .advice(suggest(name, self.names.slugs.iter().map(String::as_str)))),
        }
    }
}

fn place(record: &Record) -> Result<Option<CommentPlace>> {
    let text = record.get("line");
    if text.is_empty() {
        return Ok(None);
    }
    let line = sheet::number(text).filter(|line| *line >= 1.0 && line.fract() == 0.0);
    let line = line.ok_or_else(|| Error::new(msg!(comments_bad_line, text)))? as usize;
    Ok(Some(CommentPlace { file: record.get("file").to_owned(), line, code: record.get("code").to_owned() }))
}
