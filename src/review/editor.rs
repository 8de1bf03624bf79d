//! The forms for one student's work, and for a group that failed alike.

use std::collections::HashMap;

use serde::Serialize;

use super::view::{self, Person, View, edit};
use crate::base::error::Result;
use crate::base::units;
use crate::class::{Comments, Edit, Record, SheetKind};
use crate::report::pages::failure_key;

/// A teacher looks through no more reusable comments than this.
const MOST_REUSABLE: usize = 100;

#[derive(Serialize)]
struct Editor {
    manual: Vec<ManualField>,
    adjustments: Vec<SavedRow>,
    new_adjustment: String,
    slug: String,
    lateness: Option<Lateness>,
    comments: Vec<SavedRow>,
    composer: Composer,
    has_source: bool,
}

#[derive(Serialize)]
struct GroupEditor {
    slug: String,
    members: Vec<Person>,
    composer: Composer,
}

#[derive(Serialize)]
struct ManualField {
    name: String,
    most: String,
    record: Record,
    change: String,
}

/// A row of a sheet, with its edits.
#[derive(Serialize)]
struct SavedRow {
    record: Record,
    change: String,
    remove: String,
    is_for_total: bool,
    is_outdated: bool,
}

#[derive(Serialize)]
struct Lateness {
    is_lifted: bool,
    toggle: String,
}

#[derive(Serialize)]
struct Composer {
    add: String,
    reusable: Vec<Reusable>,
}

#[derive(Serialize)]
struct Reusable {
    record: Record,
    /// In the whole class.
    uses: usize,
    /// How many of those who are commented on have it, on their whole work.
    holders: usize,
    /// Takes it from them, if they all have it.
    remove: Option<String>,
    change_everywhere: String,
}

pub fn for_work(view: &View, row: usize, problem: usize) -> Result<String> {
    let Some(result) = view.result(row, problem) else { return Ok(String::new()) };
    let own_rows = || view.decisions.adjustment_rows.iter().filter(|own| own.student == row);
    let adjustments = own_rows()
        .filter(|own| own.part.is_none() && own.problem.is_none_or(|own| own == problem))
        .map(|own| SavedRow {
            is_for_total: own.problem.is_none(),
            ..saved_row(SheetKind::Adjustments, &own.record, Vec::new())
        });
    let comments = view.decisions.comments.records_on(row, problem).zip(result.comments());

    // A team hands in one work, and all its members read the comments on it.
    let team = result.grading.iter().flat_map(|grading| &grading.group).filter_map(|id| view.row_of(id));
    let readers: Vec<usize> = [row].into_iter().chain(team.filter(|&member| member != row)).collect();
    let editor = Editor {
        manual: manual_fields(view, row, problem),
        adjustments: adjustments.collect(),
        new_adjustment: edit(SheetKind::Adjustments, Vec::new(), vec![view.record(row, problem)]),
        slug: result.problem.clone(),
        lateness: result.submission.as_deref().and_then(|file| lateness(view, file, result.late().is_some())),
        comments: comments
            .map(|(record, comment)| SavedRow {
                is_outdated: comment.outdated,
                ..saved_row(SheetKind::Comments, record, copies(view, record, &readers[1..], problem))
            })
            .collect(),
        composer: composer(view, &readers, problem, false),
        has_source: result.grading.as_ref().is_some_and(|grading| !grading.sources.is_empty()),
    };
    view.render("editor.part", editor)
}

pub fn for_group(view: &View, rows: &[usize], problem: usize) -> Result<String> {
    let editor = GroupEditor {
        slug: view.class.problems[problem].slug.clone(),
        members: rows.iter().map(|&row| view.person(row, Some(problem))).collect(),
        composer: composer(view, rows, problem, true),
    };
    view.render("group.part", editor)
}

/// The rows that give the same comment to these students.
fn copies(view: &View, comment: &Record, rows: &[usize], problem: usize) -> Vec<Record> {
    let content = |record: &Record| record.clone().with("student", "").with("problem", "");
    let copy = |&row: &usize| {
        view.decisions.comments.records_on(row, problem).find(|own| content(own) == content(comment))
    };
    rows.iter().filter_map(copy).cloned().collect()
}

/// Its `copies` are changed and removed with it.
fn saved_row(sheet: SheetKind, record: &Record, copies: Vec<Record>) -> SavedRow {
    let rows = [vec![record.clone()], copies].concat();
    SavedRow {
        record: record.clone(),
        change: edit(sheet, rows.clone(), rows.clone()),
        remove: edit(sheet, rows, Vec::new()),
        is_for_total: false,
        is_outdated: false,
    }
}

fn manual_fields(view: &View, row: usize, problem: usize) -> Vec<ManualField> {
    let about = &view.class.problems[problem];
    let field = |(at, part)| {
        let mut rows = view.decisions.adjustment_rows.iter();
        let saved = rows.find(|own| (own.student, own.problem, own.part) == (row, Some(problem), Some(at)));
        let was: Vec<Record> = saved.map(|own| own.record.clone()).into_iter().collect();
        let record = was
            .first()
            .cloned()
            .unwrap_or_else(|| view.record(row, problem).with("problem", &about.name_of(part)));
        ManualField {
            name: part.name.clone(),
            most: units::points(part.max_score),
            change: edit(SheetKind::Adjustments, was, vec![record.clone()]),
            record,
        }
    };
    about.manual.iter().enumerate().map(field).collect()
}

fn lateness(view: &View, file: &str, is_late: bool) -> Option<Lateness> {
    let is_lifted = !is_late && !view.decisions.correction(file).get("late").is_empty();
    let toggle = view.correcting(&[file], "late", if is_lifted { "" } else { "no" });
    (is_late || is_lifted).then_some(Lateness { is_lifted, toggle })
}

fn composer(view: &View, rows: &[usize], problem: usize, is_group: bool) -> Composer {
    let new_row = |&row: &usize| {
        let result = view.result(row, problem)?;
        let version = result.grading.as_deref().map(Comments::version_of).unwrap_or_default();
        let group = is_group.then(|| failure_key(result)).flatten().unwrap_or_default();
        Some(view.record(row, problem).with("version", &version).with("group", &group))
    };
    let mut held: HashMap<Record, Vec<Record>> = HashMap::new();
    for record in rows.iter().flat_map(|&row| view.decisions.comments.records_on(row, problem)) {
        if record.get("line").is_empty() {
            held.entry(Comments::wording(record)).or_default().push(record.clone());
        }
    }

    let reusable = |(record, uses): (Record, usize)| {
        let held = held.remove(&record).unwrap_or_default();
        let everywhere = Edit::new(SheetKind::Comments, vec![record.clone()], vec![record.clone()]);
        Reusable {
            record,
            uses,
            holders: held.len(),
            remove: (held.len() >= rows.len()).then(|| edit(SheetKind::Comments, held, Vec::new())),
            change_everywhere: view::as_json(&Edit { everywhere: true, ..everywhere }),
        }
    };
    Composer {
        add: edit(SheetKind::Comments, Vec::new(), rows.iter().filter_map(new_row).collect()),
        reusable: view
            .decisions
            .comments
            .reusable(problem)
            .into_iter()
            .take(MOST_REUSABLE)
            .map(reusable)
            .collect(),
    }
}
