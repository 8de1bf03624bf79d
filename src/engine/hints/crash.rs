//! Why a program crashed, from what it said as it died or from how it ended.

use super::{Cause, Failure, Fault, crash_report};
use crate::base::scratch;
use crate::engine::Run;
use crate::problem::Given;
use crate::problem::Test;
use crate::results::{Clue, TestResult, Verdict};

/// The causes of the crashes, each once.
pub(super) fn causes(failure: &Failure) -> Vec<Cause> {
    let mut causes: Vec<Cause> = Vec::new();
    for test in failure.result.tests.iter().filter(|test| matches!(test.verdict, Verdict::Re | Verdict::Mle))
    {
        let from_report =
            reported(failure, test).map(|cause| if test.sample { cause } else { cause.without_details() });
        let from_ending = match test.clue {
            Some(Clue::FullStack) => Some(Fault::Stack),
            Some(Clue::BadAccess) => Some(Fault::BadAccess),
            Some(Clue::BadDivision) => Some(Fault::Division),
            Some(Clue::ExitCode) if !test.right_output => Some(Fault::ExitCode),
            _ => None,
        };

        let is_new =
            |cause: &Cause| !causes.iter().any(|known| known.without_details() == cause.without_details());
        let cause = from_report.or(from_ending.map(Cause::from)).filter(is_new);
        causes.extend(cause);
    }

    if let Some(unnamed) = causes.iter_mut().find(|cause| cause.fault == Fault::NotInstalled(None))
        && let Some(named) = missing_without_input(failure)
    {
        *unnamed = named;
    }
    causes
}

pub(super) fn reported(failure: &Failure, test: &TestResult) -> Option<Cause> {
    in_report(failure, test.evidence.as_ref()?.stderr.as_ref()?)
}

/// What standard error says of a crash, with every detail.
pub fn in_report(failure: &Failure, stderr: &str) -> Option<Cause> {
    let language = failure.source.as_ref().map_or("", |source| source.grammar.name());
    let cause = crash_report::read(language, stderr, failure.plan.main_name())?;
    Some(Cause {
        line: cause.line.filter(|line| (1..=failure.plan.text().lines().count()).contains(line)),
        ..cause
    })
}

pub fn has_filled_stack(run: &Run) -> bool {
    run.outcome.stack > run.limits.memory / 2
}

/// The missing package, if the program misses it without any input too: then its name tells of no test.
fn missing_without_input(failure: &Failure) -> Option<Cause> {
    let Failure { engine, problem, plan, .. } = *failure;
    let folder = scratch::dir("input").ok()?;
    let input = folder.path().join("input");
    std::fs::write(&input, "").ok()?;
    let blank = Test { input, given: Given::default(), ..problem.tests.first()?.clone() };
    let run = engine.run(&engine.toolchain.build(plan).ok()?, problem, &blank).ok()?;
    in_report(failure, &run.stderr).filter(|cause| matches!(cause.fault, Fault::NotInstalled(_)))
}
