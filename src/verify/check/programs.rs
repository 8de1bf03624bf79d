//! The reference and the solutions: each must get the verdict that is expected of it.

use super::reference::Reference;
use crate::base::source::Source;
use crate::engine::{Engine, Job, Skipping};
use crate::problem::{Expectation, Problem};
use crate::results::{Code, Finding, Judgement, Status, Verdict};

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

    /// Unless `whole_score` is wanted, it runs only until its verdict is known.
    pub fn job(&self, whole_score: bool) -> Job<'a> {
        let skipping = match self.expectation {
            Some(expectation) if expectation.needs_every_test() => Skipping::Never,
            Some(expectation) if whole_score || !expectation.settled_by_first_failure() => Skipping::ByGroups,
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
    let right_ones: Vec<&Judgement> = entrants
        .iter()
        .zip(results)
        .filter(|(entrant, _)| entrant.expectation.is_some_and(Expectation::is_accepted))
        .map(|(_, result)| result)
        .collect();
    for (entrant, result) in entrants.iter().zip(results) {
        let own = |finding: Finding| finding.problem(&problem.slug).path(&entrant.source.main);
        match entrant.expectation {
            _ if result.status != Status::Judged => {
                // Worded without the program, so that one broken checker is one finding.
                let finding = Finding::error(Code::JudgeError, result.message.clone().unwrap_or_default());
                findings.push(if result.tests.is_empty() {
                    own(finding)
                } else {
                    finding.problem(&problem.slug)
                });
            }
            None => findings.extend(
                Reference { problem, source: entrant.source, result, right_ones: &right_ones }.faults(),
            ),
            Some(expectation) => findings.extend(expectation.unmet_by(result).map(|shortfall| {
                let advice = if result.is_accepted() {
                    "; add a test that it fails (`judge stress` finds one)"
                } else if result.verdict == Some(Verdict::Ce) && problem.foreign.is_some() {
                    "; it may need another version of the compiler than this machine has"
                } else {
                    ""
                };
                own(Finding::error(Code::WrongVerdict, format!("{shortfall}{}{advice}", evidence(result))))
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
    findings
        .push(Finding::warning(Code::NoSecondSolution, message).problem(&problem.slug).path(&problem.dir));
    findings
}

/// " on test `7`: line 1: ...", or what the compiler said.
pub fn evidence(result: &Judgement) -> String {
    let test = result.deciding_test().map(|test| format!(" on test `{}`", test.name));
    test.unwrap_or_default()
        + &result.message.as_ref().map(|message| format!(": {message}")).unwrap_or_default()
}
