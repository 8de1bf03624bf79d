//! From a score to a mark: the points that a person gives, then the late penalty, then the adjustments
//! and the points of comments.

use crate::base::units;
use crate::message::{Joint, Message, msg};
use crate::problem::deadline::Penalty;
use crate::results::{Adjustment, Class, Code, Finding, Grading, Judgement, Late, Mark};

/// An error about a whole class names this many students.
const MOST_NAMED: usize = 5;

/// The percentage that late work loses. Where its days are unknown, it is charged for one.
pub fn late_percent(late: Late, penalty: Option<Penalty>) -> f64 {
    penalty.map_or(0.0, |penalty| penalty.on(100.0, late.days.unwrap_or(1)))
}

/// The same for late work in a saved report. Version 1 holds only the points that lateness cost, and
/// none under a mark by hand.
pub fn charged_percent(result: &Judgement, saved: &Grading) -> Option<f64> {
    let late = saved.late.filter(|_| !saved.is_set_by_hand());
    let score = result.tested_mark().points().filter(|&score| score > 0.0);
    saved.late_percent.or(late.map(|late| score.map_or(0.0, |score| late.penalty / score * 100.0)))
}

/// Gives a result its grading, with the penalty and the mark worked out, and says what is amiss with them.
pub fn apply(result: &mut Judgement, mut grading: Grading) -> Vec<Finding> {
    let mut mark = result.tested_mark().with_manual(&grading.manual);
    let is_set = grading.is_set_by_hand();

    if let Some(late) = &mut grading.late {
        late.penalty = 0.0;
        if let (Mark::Points(earned), Some(percent), false) = (mark, grading.late_percent, is_set) {
            late.penalty = Mark::of_points(earned * percent / 100.0).points().unwrap_or_default();
            mark = Mark::of_points(earned - late.penalty);
        }
    }
    // In one sum, so that no mark is raised to 0 halfway.
    let commented = grading.comment_points().map(|points| Adjustment {
        mark: None,
        change: Some(points),
        reason: String::new(),
    });
    grading.mark = mark.adjusted(&[&grading.adjustments, commented.as_slice()].concat()).points();

    // A change to work that only awaits a person's points will count once those are given.
    let is_open = grading.mark.is_none() && result.score.is_none();
    let outdated = grading.comments.iter().filter(|comment| comment.outdated).count();
    let has_idle_points = is_set && grading.manual.iter().any(|part| part.points.is_some());
    let doubts = [
        (is_open && !grading.adjustments.is_empty())
            .then(|| (Code::IdleAdjustment, msg!(adjustments_nothing_to_change))),
        has_idle_points.then(|| (Code::IdleAdjustment, msg!(manual_overruled))),
        (is_open && commented.is_some()).then(|| (Code::IdleComment, msg!(comments_nothing_to_change))),
        (outdated > 0).then(|| (Code::OutdatedComment, msg!(comments_outdated, count = outdated))),
    ];
    result.grading = Some(Box::new(grading));
    doubts.into_iter().flatten().map(|(code, doubt)| about(result, Finding::warning(code, doubt))).collect()
}

/// The warning for work that is charged by the day, and whose days nobody knows.
pub fn unknown_days(result: &Judgement, penalty: Option<Penalty>) -> Option<Finding> {
    let grading = result.grading.as_ref()?;
    let is_guessed = penalty?.daily && grading.late?.days.is_none();
    let is_charged = result.score.is_some() && !grading.is_set_by_hand();
    (is_guessed && is_charged)
        .then(|| about(result, Finding::warning(Code::LateDaysUnknown, msg!(marks_late_days_unknown))))
}

pub fn about(result: &Judgement, finding: Finding) -> Finding {
    Finding {
        student: result.student.clone(),
        path: result.submission.clone(),
        ..finding.problem(&result.problem)
    }
}

/// An error for each part of a problem whose points some student's total still waits for.
pub fn missing_points(class: &Class, results: &[Judgement]) -> Vec<Finding> {
    let mut rows = class.rows(results);
    rows.retain(|row| row.total().points().is_none());

    let mut findings = Vec::new();
    for (at, problem) in class.problems.iter().enumerate() {
        for part in &problem.manual {
            let waits = |result: &Judgement| {
                let is_open =
                    result.manual_points().iter().any(|own| own.name == part.name && own.points.is_none());
                is_open && result.mark() == Mark::Review
            };
            let waiting: Vec<&String> = rows
                .iter()
                .filter(|row| row.results[at].is_some_and(waits))
                .map(|row| &row.student.id)
                .collect();
            if waiting.is_empty() {
                continue;
            }

            let ids = Message::list(Joint::Comma, waiting.iter().take(MOST_NAMED));
            let (name, most) = (problem.name_of(part), units::points(part.max_score));
            let message = msg!(
                manual_missing,
                count = waiting.len(),
                name,
                most,
                ids,
                more = waiting.len().saturating_sub(MOST_NAMED)
            );
            findings.push(Finding::error(Code::PointsNotGiven, message).problem(&problem.slug));
        }
    }
    findings
}

#[cfg(test)]
mod tests;
