//! `results.json` of a Gradescope autograder. Each problem is one of its tests, and students see those.

use serde_json::{Value, json};

use super::plain;
use crate::message::{Joint, Message, msg};
use crate::results::{Class, ClassProblem, Judgement, Mark, Row};

/// The class is the authors of one submission. They get one score, so one member's extension serves all.
pub fn results(class: &Class, results: &[Judgement]) -> String {
    let settled =
        |row: &Row| Mark::of_points(row.marks().filter_map(Mark::points).sum()).points().unwrap_or_default();
    let rows = class.rows(results);
    let row = rows.iter().max_by(|a, b| settled(a).total_cmp(&settled(b)));
    let judged: Vec<(&ClassProblem, &Judgement)> = class
        .problems
        .iter()
        .zip(row.into_iter().flat_map(|row| row.results.iter().flatten().copied()))
        .collect();

    // Gradescope has no state for a mark that is open, so the words must say it.
    let in_doubt = || judged.iter().filter(|(_, result)| result.mark() == Mark::Review);
    let open: Vec<&String> = in_doubt().map(|(problem, _)| &problem.slug).collect();
    let questions = in_doubt().map(|(problem, result)| question(problem, result));
    let tests = judged.iter().map(|(problem, result)| test(problem, result));
    let warning = msg!(gradescope_not_final, problems = Message::list(Joint::Comma, &open));
    let whole = json!({
        "score": row.map(settled).unwrap_or_default(),
        "output": if open.is_empty() { String::new() } else { warning.worded_for_student() },
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": { "awaiting_review": open },
        "tests": questions.chain(tests).collect::<Vec<_>>(),
    });
    format!("{whole:#}\n")
}

/// Only teachers see a hidden test. While there is one, Gradescope shows the student no total.
fn question(problem: &ClassProblem, result: &Judgement) -> Value {
    let cause = result.message.iter().map(Message::worded);
    let lines: Vec<String> = cause.chain([msg!(gradescope_settle_it).worded()]).collect();
    json!({
        "name": msg!(gradescope_awaits_review, problem = problem.slug).worded(),
        "status": "failed",
        "output": lines.join("\n"),
        "output_format": "text",
        "tags": ["awaits-review"],
        "visibility": "hidden",
    })
}

fn test(problem: &ClassProblem, result: &Judgement) -> Value {
    let (name, slug) = (problem.title.as_ref().unwrap_or(&problem.slug), &problem.slug);
    let mut output = plain::of_problem(problem, result);
    if result.submission.is_none() {
        output += &msg!(gradescope_name_it, slug).worded_for_student();
    }
    let has_passed = result.is_accepted()
        && result.score.is_some()
        && result.deductions.iter().all(|own| own.points == 0.0);
    let mut test = json!({
        "name": name,
        "max_score": problem.max_score,
        "status": if has_passed { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    });
    if result.mark() != Mark::Review {
        test["score"] = result.mark().points().unwrap_or_default().into();
    }
    test
}
