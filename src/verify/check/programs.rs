//! The reference and the solutions: each must get the verdict that is expected of it.

use crate::base::source::Source;
use crate::engine::{Engine, Job, Skipping};
use crate::problem::{Expectation, Problem, Test};
use crate::results::{Finding, Judgement, Status, TestResult, Verdict};
use crate::verify::inputs::at_input;

/// Beyond this many, the reference's failures are one fault of its own rather than the tests'.
const MOST_BLAMED_TESTS: usize = 10;

pub struct Entrant<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
    /// `None` for the reference, unless it is also filed as a solution.
    pub expectation: Option<&'a Expectation>,
}

impl<'a> Entrant<'a> {
    pub fn must_pass(&self) -> bool {
        self.expectation.is_none_or(Expectation::is_accepted)
    }

    pub fn job(&self) -> Job<'a> {
        let skipping = match self.expectation {
            Some(expectation) if expectation.needs_every_test() => Skipping::Never,
            Some(expectation) if !expectation.settled_by_first_failure() => Skipping::ByGroups,
            Some(_) => Skipping::FailFast,
            None => Skipping::Never,
        };
        Job { skipping, ..Job::new(self.problem, self.source.clone()) }
    }
}

/// The reference first.
pub fn entrants<'a>(engine: &Engine, problem: &'a Problem) -> Vec<Entrant<'a>> {
    let is_filed =
        |source: &&Source| problem.solutions.iter().any(|solution| solution.source.main == source.main);
    let reference = problem.reference.iter().filter(|source| !is_filed(source));
    let runnable =
        problem.solutions.iter().filter(|solution| engine.missing_language(&solution.source).is_none());
    let all =
        reference.map(|source| (source, None)).chain(runnable.map(|s| (&s.source, Some(&s.expectation))));
    all.filter(|_| !problem.tests.is_empty())
        .map(|(source, expectation)| Entrant { problem, source, expectation })
        .collect()
}

pub fn verdicts(problem: &Problem, entrants: &[Entrant], results: &[Judgement]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (entrant, result) in entrants.iter().zip(results) {
        let own = |finding: Finding| finding.problem(&problem.slug).path(&entrant.source.main);
        match entrant.expectation {
            _ if result.status != Status::Judged => {
                // Worded without the program, so that one broken checker is one finding.
                let finding =
                    Finding::error(Finding::JUDGE_ERROR, result.message.clone().unwrap_or_default());
                findings.push(if result.tests.is_empty() {
                    own(finding)
                } else {
                    finding.problem(&problem.slug)
                });
            }
            None => findings.extend(reference_failures(problem, entrant.source, result)),
            Some(expectation) => findings.extend(expectation.unmet_by(result).map(|shortfall| {
                let advice = if result.is_accepted() {
                    "; add a test that it fails (`judge stress` finds one)"
                } else {
                    ""
                };
                own(Finding::error("wrong-verdict", format!("{shortfall}{}{advice}", evidence(result))))
            })),
        }
    }
    let filed = problem.solutions.iter().filter(|solution| solution.expectation.is_accepted());
    let mut accepted: Vec<_> =
        filed.map(|solution| &solution.source).chain(&problem.reference).map(|source| &source.main).collect();
    accepted.sort();
    accepted.dedup();
    let message = match accepted.len() {
        0 => "no solution confirms the answers; add a reference, and a second program in solutions/ac",
        1 => "only one solution confirms the answers; add an independent one in solutions/ac",
        _ => return findings,
    };
    findings.push(Finding::warning("no-second-solution", message).problem(&problem.slug).path(&problem.dir));
    findings
}

/// " on test `7`: line 1: ...", or what the compiler said.
fn evidence(result: &Judgement) -> String {
    let test = result.deciding_test().map(|test| format!(" on test `{}`", test.name));
    test.unwrap_or_default()
        + &result.message.as_ref().map(|message| format!(": {message}")).unwrap_or_default()
}

fn reference_failures(problem: &Problem, reference: &Source, result: &Judgement) -> Vec<Finding> {
    let own =
        |code, message: String| Finding::error(code, message).problem(&problem.slug).path(&reference.main);
    if result.verdict == Some(Verdict::Ce) {
        return vec![own("reference-fails", format!("it does not compile{}; correct it", evidence(result)))];
    }
    let failed: Vec<_> = problem
        .tests
        .iter()
        .zip(&result.tests)
        .filter(|(_, run)| run.verdict.is_failure() && !run.accepted_in_part)
        .collect();
    let describe = |&(test, run): &(&Test, &TestResult)| {
        let why = run.message.as_deref().unwrap_or(run.verdict.in_words());
        match (run.verdict, &test.answer) {
            (Verdict::Wa, Some(answer)) if problem.checking_of(test).needs_answer() => {
                let is_rewritable = test.recipe.is_none() && problem.foreign.is_none();
                let advice = if is_rewritable {
                    "; if the reference is right, delete the answer and run `judge gen`"
                } else {
                    ""
                };
                let finding = Finding::error(
                    "answer-mismatch",
                    format!("the reference contradicts this answer: {why}{advice}"),
                );
                let line = run
                    .evidence
                    .as_ref()
                    .and_then(|evidence| Some(evidence.difference.as_ref()?.expected_line as usize));
                if test.recipe.is_some() {
                    at_input(problem, test, finding)
                } else {
                    Finding { line, ..finding }.problem(&problem.slug).path(answer)
                }
            }
            (Verdict::Wa, _) => own(
                "checker-rejects-reference",
                format!("the checker rejects its output for test `{}`: {why}", test.name),
            ),
            (verdict, _) => {
                own("reference-fails", format!("the reference gets {verdict} on test `{}`: {why}", test.name))
            }
        }
    };
    let mut findings: Vec<Finding> = failed.iter().map(describe).collect();
    // An allowed test must not use up the room of one that is not.
    let is_allowed = |finding: &Finding| {
        problem.authoring.allow.iter().any(|entry| crate::problem::allows(entry, finding))
    };
    findings.sort_by_key(is_allowed);
    if let Some(next) = findings.get(MOST_BLAMED_TESTS).filter(|next| !is_allowed(next)).cloned() {
        let message = format!(
            "the reference fails {} more of the {} tests",
            failed.len() - MOST_BLAMED_TESTS,
            problem.tests.len()
        );
        findings.truncate(MOST_BLAMED_TESTS);
        findings.push(own(&next.code, message));
    }
    findings
}
