//! Whether the reference and the other accepted solutions agree with the answers of new tests.

use crate::base::files;
use crate::base::source::Source;
use crate::engine::{Engine, Job, Skipping};
use crate::problem::Problem;
use crate::results::{Finding, Judgement, Status, Verdict};

/// A failure of a program that must pass, by the position of the test.
pub type Dissent = (usize, Finding);

/// The reference, if there is one, and every accepted solution that this machine can run.
pub fn accepted<'a>(engine: &Engine, problem: &'a Problem) -> Vec<&'a Source> {
    let others = problem.solutions.iter().filter(|solution| solution.expectation.is_accepted());
    let others =
        others.map(|solution| &solution.source).filter(|source| engine.missing_language(source).is_none());
    problem.reference.iter().chain(others).collect()
}

/// Judges `sources` on every test of `problem`.
pub fn judge_all(engine: &Engine, problem: &Problem, sources: &[&Source]) -> Vec<Judgement> {
    let job = |source: &&Source| Job { skipping: Skipping::Never, ..Job::new(problem, (*source).clone()) };
    engine.judge(&sources.iter().map(job).collect::<Vec<_>>(), &|_| {})
}

/// The findings have no place yet. A program that cannot be judged at all dissents on every test.
pub fn dissent(engine: &Engine, problem: &Problem) -> Vec<Dissent> {
    let sources = accepted(engine, problem);
    let mut found = Vec::new();
    for (source, result) in sources.iter().zip(judge_all(engine, problem, &sources)) {
        let name = files::as_text(source.main.strip_prefix(&problem.dir).unwrap_or(&source.main));
        for index in 0..problem.tests.len() {
            let (verdict, message) = match result.tests.get(index) {
                Some(test) if test.verdict == Verdict::Ac || test.accepted_in_part => continue,
                Some(test) => (test.verdict, &test.message),
                None if result.status == Status::Judged => (Verdict::Ce, &result.message),
                None => (Verdict::Je, &result.message),
            };
            let code = match verdict {
                Verdict::Je => "judge-error",
                Verdict::Wa if Some(*source) == problem.reference.as_ref() => "answer-mismatch",
                _ if Some(*source) == problem.reference.as_ref() => "reference-fails",
                _ => "solutions-disagree",
            };
            let why = message.as_deref().unwrap_or(verdict.in_words());
            found.push((
                index,
                Finding::error(code, format!("{name} gets {verdict}: {why}")).problem(&problem.slug),
            ));
        }
    }
    found
}
