//! Telling the teacher that a problem's comparison ignores the layout of its answers.

use super::data::DataFile;
use super::job::Job;
use crate::compare::{self, Mode};
use crate::message::{Message, msg};
use crate::problem::{CheckMethod, Problem, Test, allows};
use crate::results::{Code, Finding, Judgement, Severity};

const CODE: Code = Code::LayoutIgnored;

/// A note if one of the answers that are compared by tokens has a layout.
pub fn note(problem: &Problem) -> Option<Finding> {
    let has_layout = |test: &&Test| {
        let answer = || DataFile::of(problem, test.answer.as_ref()?).ok()?.open().ok();
        matches!(problem.check_method_of(test), CheckMethod::Compare(Mode::Tokens))
            && answer().is_some_and(|answer| compare::has_layout(&answer).unwrap_or(false))
    };
    let test = problem.tests.iter().find(has_layout)?;
    finding(Severity::Note, problem, msg!(layout_in_answer, test = test.name))
}

/// A warning for each problem on which submissions passed tests without the answers' layout.
pub fn warnings(jobs: &[Job], results: &[Judgement]) -> Vec<Finding> {
    let mut counts: Vec<(&Problem, usize)> = Vec::new();
    let owes_a_pass = |result: &Judgement| result.tests.iter().any(|test| test.layout_differs);
    for (job, _) in jobs.iter().zip(results).filter(|(_, result)| owes_a_pass(result)) {
        match counts.iter_mut().find(|(problem, _)| problem.slug == job.problem.slug) {
            Some((_, count)) => *count += 1,
            None => counts.push((job.problem, 1)),
        }
    }

    let warn = |(problem, count): (&Problem, usize)| {
        finding(Severity::Warning, problem, msg!(layout_let_students_pass, count))
    };
    counts.into_iter().filter_map(warn).collect()
}

fn finding(severity: Severity, problem: &Problem, cause: Message) -> Option<Finding> {
    let message = cause.with_advice(msg!(layout_advice, code = CODE.to_string()));
    let finding = Finding::new(severity, CODE, message).problem(&problem.slug);
    let is_allowed = problem.authoring.allow.iter().any(|entry| allows(entry, &finding));
    // A foreign package is judged as its own judge would, and has no such keys.
    (!is_allowed && problem.origin.foreign.is_none()).then_some(finding)
}
