//! The reference and the solutions: each must get the verdict that is expected of it.

use super::reference::Reference;
use crate::engine::{Engine, Job, Skipping};
use crate::message::{Message, msg};
use crate::problem::{Expectation, Problem};
use crate::results::{Code, Finding, Judgement, Status, Verdict};
use crate::source::Source;

pub struct Solver<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
    /// `None` for the reference, unless it is also filed as a solution.
    pub expectation: Option<&'a Expectation>,
}

impl<'a> Solver<'a> {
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
pub fn solvers<'a>(engine: &Engine, problem: &'a Problem) -> Vec<Solver<'a>> {
    let is_filed = |source: &&Source| {
        problem.authoring.solutions.iter().any(|solution| solution.source.main == source.main)
    };
    let reference = problem.authoring.reference.iter().filter(|source| !is_filed(source));
    let runnable = problem
        .authoring
        .solutions
        .iter()
        .filter(|solution| engine.missing_language(&solution.source).is_none());
    let all =
        reference.map(|source| (source, None)).chain(runnable.map(|s| (&s.source, Some(&s.expectation))));
    all.filter(|_| !problem.tests.is_empty())
        .map(|(source, expectation)| Solver { problem, source, expectation })
        .collect()
}

pub fn verdicts(problem: &Problem, solvers: &[Solver], results: &[Judgement]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let right_ones: Vec<&Judgement> = solvers
        .iter()
        .zip(results)
        .filter(|(solver, _)| solver.expectation.is_some_and(Expectation::is_accepted))
        .map(|(_, result)| result)
        .collect();
    for (solver, result) in solvers.iter().zip(results) {
        let own = |finding: Finding| finding.problem(&problem.slug).path(&solver.source.main);
        match solver.expectation {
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
                Reference { problem, source: solver.source, result, right_ones: &right_ones }.faults(),
            ),
            Some(expectation) => findings.extend(expectation.unmet_by(result).map(|shortfall| {
                let message = with_evidence(shortfall, result);
                let advice = if result.is_accepted() {
                    Some(msg!(verify_add_failing_test))
                } else if result.verdict == Some(Verdict::Ce) && problem.origin.foreign.is_some() {
                    Some(msg!(verify_other_compiler))
                } else {
                    None
                };
                own(Finding::error(
                    Code::WrongVerdict,
                    advice.into_iter().fold(message, Message::with_advice),
                ))
            })),
        }
    }
    let filed = problem.authoring.solutions.iter().filter(|solution| solution.expectation.is_accepted());
    let mut accepted: Vec<_> = filed
        .map(|solution| &solution.source)
        .chain(&problem.authoring.reference)
        .map(|source| &source.main)
        .collect();
    accepted.sort();
    accepted.dedup();
    let message = match accepted.len() {
        0 => msg!(verify_no_solution),
        1 => msg!(verify_one_solution),
        _ => return findings,
    };
    findings.push(
        Finding::warning(Code::NoSecondSolution, message).problem(&problem.slug).path(&problem.origin.dir),
    );
    findings
}

/// Adds the test that decided the result, and what the checker or the compiler said.
pub fn with_evidence(fault: Message, result: &Judgement) -> Message {
    match (result.deciding_test(), &result.message) {
        (Some(test), Some(why)) => msg!(verify_fault_on_test_because, fault, test = test.name, why),
        (Some(test), None) => msg!(verify_fault_on_test, fault, test = test.name),
        (None, Some(why)) => msg!(verify_fault_because, fault, why),
        (None, None) => fault,
    }
}
