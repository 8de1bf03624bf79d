//! `--compare`: whose marks moved since an earlier report, and why.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::{text, units};
use crate::message::Message;
use crate::results::{Change, Class, ClassProblem, Judgement, Mark, Report, Status, Student};

const ABSENT: &str = "not listed";
const MOST_TESTS: usize = 3;

/// Reads the `report.json` of an earlier `grade`.
pub fn read_report(path: &Path) -> Result<Report> {
    let report = Report::read(path)?;
    if report.class.is_none() || report.results.is_empty() || report.shard.is_some() {
        return Err(Error::new("this report does not hold the marks of a whole class")
            .path(path)
            .advice("name the report.json of an earlier `judge grade` or `judge merge`"));
    }
    Ok(report)
}

pub fn compare(old: &Report, new: &Report) -> Vec<Change> {
    let (Some(old_class), Some(new_class)) = (&old.class, &new.class) else { return Vec::new() };
    let (old_rows, new_rows) = (old_class.rows(&old.results), new_class.rows(&new.results));
    let earlier: HashMap<&str, _> = old_rows.iter().map(|row| (row.student.id.as_str(), row)).collect();
    let mut changes = Vec::new();
    let mut add = |student: &Student, problem: Option<&str>, marks: [Option<Mark>; 2], reason: String| {
        let [before, after] = marks.map(|mark| mark.map_or(ABSENT.to_owned(), |mark| mark.to_string()));
        changes.push(Change {
            student: student.id.clone(),
            problem: problem.map(str::to_owned),
            before,
            after,
            reason,
        });
    };
    for row in &new_rows {
        let Some(was) = earlier.get(row.student.id.as_str()) else {
            add(row.student, None, [None, Some(row.total())], "new in the class".to_owned());
            continue;
        };
        let mut moved = false;
        for (problem, result) in new_class.problems.iter().zip(&row.results) {
            let before = place_of(old_class, &problem.slug)
                .and_then(|at| Some((&old_class.problems[at], was.results[at]?)));
            if let (Some((old_problem, before)), Some(after)) = (before, result)
                && before.mark() != after.mark()
            {
                moved = true;
                let marks = [Some(before.mark()), Some(after.mark())];
                add(row.student, Some(&problem.slug), marks, reason(old_problem, before, problem, after));
            }
        }
        let adjusted = was.student.adjustments != row.student.adjustments;
        if was.total() != row.total() && (adjusted || !moved) {
            let reason = match row.student.adjustments.last() {
                _ if !adjusted => "other problems are graded now".to_owned(),
                Some(adjustment) => format!("adjusted: {}", adjustment.reason),
                None => "an adjustment was taken back".to_owned(),
            };
            add(row.student, None, [Some(was.total()), Some(row.total())], reason);
        }
    }
    let present: HashSet<&str> = new_class.students.iter().map(|student| student.id.as_str()).collect();
    for row in old_rows.iter().filter(|row| !present.contains(row.student.id.as_str())) {
        add(row.student, None, [Some(row.total()), None], "no longer in the class".to_owned());
    }
    changes
}

fn place_of(class: &Class, slug: &str) -> Option<usize> {
    class.problems.iter().position(|problem| problem.slug == slug)
}

fn reason(old_problem: &ClassProblem, old: &Judgement, problem: &ClassProblem, new: &Judgement) -> String {
    let digest = |result: &Judgement| result.grading.as_ref().and_then(|grading| grading.digest.clone());
    let mut reasons = Vec::new();
    match (old.status, new.status) {
        (before, after) if before == after && before != Status::Judged => {}
        (Status::Review, Status::Missing) => {
            reasons.push("the file in doubt does not count for it".to_owned())
        }
        (_, Status::Missing) => reasons.push("the file is gone".to_owned()),
        (_, Status::Review | Status::Error) => reasons.extend(new.message.as_ref().map(Message::worded)),
        (Status::Missing, _) => reasons.push("handed in since".to_owned()),
        (Status::Review, _) => reasons.push("the file is matched now".to_owned()),
        _ if digest(old) != digest(new) && old.submission != new.submission => {
            reasons.push("another file counts now".to_owned())
        }
        _ if digest(old) != digest(new) => reasons.push("the file changed".to_owned()),
        (Status::Error, _) => reasons.push("it can be judged now".to_owned()),
        _ if let Some(language) = new.language.as_ref().filter(|_| old.language != new.language) => {
            reasons.push(format!("it is judged as {language} now"))
        }
        _ if old.score != new.score => reasons.extend(rejudged(old_problem, old, problem, new)),
        _ => {}
    }
    let lateness = |result: &Judgement| result.late().map(|late| (late.days, late.penalty > 0.0));
    let penalty = |result: &Judgement| result.late().map_or(0.0, |late| late.penalty);
    if penalty(old) != penalty(new) && (old.score == new.score || lateness(old) != lateness(new)) {
        reasons.push(format!(
            "the late penalty went from {} to {}",
            units::points(penalty(old)),
            units::points(penalty(new))
        ));
    }
    if old.adjustments() != new.adjustments() {
        let added = new.adjustments().iter().rfind(|adjustment| !old.adjustments().contains(adjustment));
        reasons
            .push(added.map_or("an adjustment was taken back".to_owned(), |new| {
                format!("adjusted: {}", new.reason)
            }));
    }
    reasons.join("; ")
}

/// Why the same program scores differently.
fn rejudged(
    old_problem: &ClassProblem,
    old: &Judgement,
    problem: &ClassProblem,
    new: &Judgement,
) -> Vec<String> {
    let digests = |problem: &ClassProblem| -> HashMap<String, String> {
        problem.tests.iter().map(|test| (test.name.clone(), test.digest.clone())).collect()
    };
    let (was, is) = (digests(old_problem), digests(problem));
    let before: HashMap<&str, _> = old.tests.iter().map(|test| (test.name.as_str(), test)).collect();
    let mut reasons = Vec::new();
    for test in &new.tests {
        let name = &test.name;
        reasons.extend(match before.get(name.as_str()) {
            _ if !was.contains_key(name) => Some(format!("test {name} is new ({})", test.verdict)),
            Some(earlier) if (earlier.verdict, earlier.score) != (test.verdict, test.score) => {
                let cause = if was.get(name) != is.get(name) { " was changed and" } else { "" };
                Some(format!("test {name}{cause} went from {} to {}", earlier.verdict, test.verdict))
            }
            _ => None,
        });
    }
    let removed = old_problem.tests.iter().filter(|test| !is.contains_key(&test.name));
    reasons.extend(removed.map(|test| format!("test {} was removed", test.name)));
    if reasons.len() > MOST_TESTS {
        let more = reasons.drain(MOST_TESTS..).count();
        reasons.push(format!("{} differ", text::count(more, "more test")));
    }
    let cause = if old.limits != new.limits {
        Some("the limits changed")
    } else if old.tests.is_empty() != new.tests.is_empty() {
        Some("the compiler or its flags changed")
    } else if old.max_score != new.max_score || reasons.is_empty() {
        Some("the problem's points or groups changed")
    } else {
        (was == is).then_some("same file and tests, so the checker, a setting or the timing differs")
    };
    cause.map(str::to_owned).into_iter().chain(reasons).collect()
}
