//! Telling the teacher that a problem's comparison ignores the layout of its answers.

use super::data::DataFile;
use super::job::Job;
use crate::base::text;
use crate::compare::{self, Mode};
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
    let cause = format!("the answer of test `{}` has a layout, but an output passes without it", test.name);
    finding(Severity::Note, problem, &cause)
}

/// A warning for each problem on which submissions passed tests without the answers' layout.
pub fn warnings(jobs: &[Job], results: &[Judgement]) -> Vec<Finding> {
    let mut counts: Vec<(&Problem, usize)> = Vec::new();
    for (job, _) in
        jobs.iter().zip(results).filter(|(_, result)| result.tests.iter().any(|test| test.layout_differs))
    {
        match counts.iter_mut().find(|(problem, _)| problem.slug == job.problem.slug) {
            Some((_, count)) => *count += 1,
            None => counts.push((job.problem, 1)),
        }
    }
    let warn = |(problem, count)| {
        let students = text::count(count, "student");
        let cause =
            format!("the answers have a layout, and {students} passed tests only because it is ignored");
        finding(Severity::Warning, problem, &cause)
    };
    counts.into_iter().filter_map(warn).collect()
}

fn finding(severity: Severity, problem: &Problem, cause: &str) -> Option<Finding> {
    let message = format!(
        "{cause}; if it counts, put compare = \"lines\" into problem.toml, and if not, allow = [\"{CODE}\"]"
    );
    let finding = Finding::new(severity, CODE, message).problem(&problem.slug);
    let is_allowed = problem.authoring.allow.iter().any(|entry| allows(entry, &finding));
    // A foreign package is judged as its own judge would, and has no such keys.
    (!is_allowed && problem.origin.foreign.is_none()).then_some(finding)
}
