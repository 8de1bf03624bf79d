//! Whose marks moved since an earlier report, and why.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::units;
use crate::message::{Joint, Message, msg};
use crate::report::gradebook;
use crate::results::{Adjustment, Change, Class, ClassProblem, Judgement, Mark, Report, Row, Status};

const MOST_TESTS: usize = 3;

/// A student's work on one problem, as one of the two reports has it.
#[derive(Clone, Copy)]
struct Graded<'a> {
    problem: &'a ClassProblem,
    result: &'a Judgement,
}

/// Reads the `report.json` of an earlier `grade`.
pub fn read_report(path: &Path) -> Result<Report> {
    let report = Report::read(path)?;
    if report.class.is_none() || report.results.is_empty() || report.shard.is_some() {
        return Err(Error::new(msg!(change_not_a_class)).path(path));
    }
    Ok(report)
}

pub fn compare(old: &Report, new: &Report) -> Vec<Change> {
    let (Some(old_class), Some(new_class)) = (&old.class, &new.class) else { return Vec::new() };
    let (old_rows, new_rows) = (old_class.rows(&old.results), new_class.rows(&new.results));
    let earlier: HashMap<&str, &Row> = old_rows.iter().map(|row| (row.student.id.as_str(), row)).collect();

    let mut changes = Vec::new();
    for row in &new_rows {
        let Some(was) = earlier.get(row.student.id.as_str()) else {
            changes.push(change(row, None, [None, Some(row.total())], msg!(change_new_student)));
            continue;
        };
        let moved = of_problems(&graded(old_class, was), &graded(new_class, row), row);
        let total = of_total(was, row, !moved.is_empty());
        changes.extend(moved.into_iter().chain(total));
    }

    let present: HashSet<&str> = new_class.students.iter().map(|student| student.id.as_str()).collect();
    for row in old_rows.iter().filter(|row| !present.contains(row.student.id.as_str())) {
        changes.push(change(row, None, [Some(row.total()), None], msg!(change_student_gone)));
    }
    changes
}

fn change(row: &Row, problem: Option<&str>, marks: [Option<Mark>; 2], reason: Message) -> Change {
    let [before, after] = marks.map(|mark| mark.map_or_else(|| msg!(change_not_listed), Mark::in_words));
    Change { student: row.student.id.clone(), problem: problem.map(str::to_owned), before, after, reason }
}

fn graded<'a>(class: &'a Class, row: &Row<'a>) -> Vec<Graded<'a>> {
    let pairs = class.problems.iter().zip(&row.results);
    pairs.filter_map(|(problem, result)| Some(Graded { problem, result: (*result)? })).collect()
}

fn of_problems(old: &[Graded], new: &[Graded], row: &Row) -> Vec<Change> {
    let moved = |&new: &Graded| {
        let old = *old.iter().find(|old| old.problem.slug == new.problem.slug)?;
        let (before, after) = (old.result.mark(), new.result.mark());
        (before != after)
            .then(|| change(row, Some(&new.problem.slug), [Some(before), Some(after)], reason(old, new)))
    };
    new.iter().filter_map(moved).collect()
}

/// Only where the problems' own changes do not explain it.
fn of_total(was: &Row, row: &Row, has_other_changes: bool) -> Option<Change> {
    let reason = if was.student.adjustments != row.student.adjustments {
        adjusted(row.student.adjustments.last())
    } else if !has_other_changes {
        msg!(change_other_problems)
    } else {
        return None;
    };
    (was.total() != row.total()).then(|| change(row, None, [Some(was.total()), Some(row.total())], reason))
}

fn adjusted(added: Option<&Adjustment>) -> Message {
    added.map_or_else(|| msg!(change_adjustment_gone), |added| msg!(change_adjusted, reason = added.reason))
}

fn reason(old: Graded, new: Graded) -> Message {
    let mut reasons = why_score_moved(old, new);
    let (old, new) = (old.result, new.result);

    let lateness = |result: &Judgement| result.late().map(|late| (late.days, late.penalty > 0.0));
    let penalty = |result: &Judgement| result.late().map_or(0.0, |late| late.penalty);
    if penalty(old) != penalty(new) && (old.score == new.score || lateness(old) != lateness(new)) {
        let [before, after] = [old, new].map(penalty).map(units::points);
        reasons.push(msg!(change_penalty, before, after));
    }
    let given_since = new.manual_points().iter().filter(|part| !old.manual_points().contains(part));
    reasons.extend(given_since.map(gradebook::manual_points));
    if old.adjustments() != new.adjustments() {
        reasons.push(adjusted(new.adjustments().iter().rfind(|own| !old.adjustments().contains(own))));
    }
    let commented = |result: &Judgement| result.grading.as_ref()?.comment_points();
    if commented(old) != commented(new) {
        let [before, after] = [old, new].map(|result| units::points(commented(result).unwrap_or_default()));
        reasons.push(msg!(comments_changed, before, after));
    }
    Message::list(Joint::Semicolon, reasons)
}

fn why_score_moved(old_work: Graded, new_work: Graded) -> Vec<Message> {
    let (old, new) = (old_work.result, new_work.result);
    let digest = |result: &Judgement| result.grading.as_ref().and_then(|grading| grading.digest.clone());
    let has_other_text = digest(old) != digest(new);
    let reason = match (old.status, new.status) {
        (before, after) if before == after && before != Status::Judged => return Vec::new(),
        (Status::Review, Status::Missing) => msg!(change_doubt_ruled_out),
        (_, Status::Missing) => msg!(change_file_gone),
        (_, Status::Review | Status::Error) => return Vec::from_iter(new.message.clone()),
        (Status::Missing, _) => msg!(change_handed_in),
        (Status::Review, _) if !old.doubts.is_empty() && !has_other_text => msg!(change_doubt_gone),
        (Status::Review, _) => msg!(change_matched),
        _ if has_other_text && old.submission != new.submission => msg!(change_other_file),
        _ if has_other_text => msg!(change_file_changed),
        (Status::Error, _) => msg!(change_can_be_judged),
        _ if let Some(language) = new.language.as_ref().filter(|_| old.language != new.language) => {
            msg!(change_language, language)
        }
        _ if old.score != new.score => return why_same_program_differs(old_work, new_work),
        _ => return Vec::new(),
    };
    vec![reason]
}

fn why_same_program_differs(old: Graded, new: Graded) -> Vec<Message> {
    let mut tests = tests_that_differ(old, new);
    if tests.len() > MOST_TESTS {
        let count = tests.drain(MOST_TESTS..).count();
        tests.push(msg!(change_more_tests, count));
    }

    let deducted = [old, new].map(|work| work.result.deducted());
    if deducted[0] != deducted[1] && tests.is_empty() && old.result.max_score == new.result.max_score {
        let [before, after] = deducted.map(units::points);
        return vec![msg!(change_deductions, before, after)];
    }
    let cause = if old.result.limits != new.result.limits {
        Some(msg!(change_limits))
    } else if old.result.tests.is_empty() != new.result.tests.is_empty() {
        Some(msg!(change_compiler))
    } else if old.result.max_score != new.result.max_score || tests.is_empty() {
        Some(msg!(change_points))
    } else {
        (digests(old.problem) == digests(new.problem)).then(|| msg!(change_unknown))
    };
    cause.into_iter().chain(tests).collect()
}

fn tests_that_differ(old: Graded, new: Graded) -> Vec<Message> {
    let (was, is) = (digests(old.problem), digests(new.problem));
    let earlier: HashMap<&str, _> = old.result.tests.iter().map(|test| (test.name.as_str(), test)).collect();

    let mut reasons = Vec::new();
    for now in &new.result.tests {
        let (test, after) = (now.name.as_str(), now.verdict.code());
        if !was.contains_key(test) {
            reasons.push(msg!(change_test_new, test, verdict = after));
        } else if let Some(then) = earlier.get(test)
            && (then.verdict, then.score) != (now.verdict, now.score)
        {
            let is_changed = was.get(test) != is.get(test);
            reasons.push(msg!(change_test_moved, test, is_changed, before = then.verdict.code(), after));
        }
    }
    let removed = old.problem.tests.iter().filter(|test| !is.contains_key(test.name.as_str()));
    reasons.extend(removed.map(|test| msg!(change_test_removed, test = test.name)));
    reasons
}

fn digests(problem: &ClassProblem) -> HashMap<&str, &str> {
    problem.tests.iter().map(|test| (test.name.as_str(), test.digest.as_str())).collect()
}
