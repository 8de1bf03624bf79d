//! What sanitizers and overflow checks say, or else the language's own runtime.

use super::experiment::{Experiment, FailedTest};
use crate::base::units::MIB;
use crate::engine::hints::{Cause, Failure, Fault, crash};
use crate::problem::{Limits, Test};
use crate::results::Verdict;
use crate::toolchain::{Profile, Program};

pub fn cause(experiment: &Experiment, failed: &[FailedTest]) -> Option<Cause> {
    let first = failed.first()?;
    let has_checks = experiment.failure.is_in(&["c", "cpp", "rust"]);
    let checked = has_checks.then(|| experiment.build(Profile::Debug, None)).flatten();
    let by_checks = checked.and_then(|checked| {
        let cause = crash_on(experiment, &checked, first.test, first.verdict)?;
        let has_crashed = matches!(first.verdict, Verdict::Re | Verdict::Mle);
        (has_crashed || is_behind_failures(experiment, &checked, &cause, failed)).then_some(cause)
    });
    let by_runtime = || {
        (first.verdict == Verdict::Re)
            .then(|| crash_on(experiment, &experiment.program, first.test, first.verdict))?
    };
    let cause = by_checks.or_else(by_runtime)?;
    Some(if first.is_public { cause } else { cause.without_details() })
}

/// Undefined behaviour often does no harm. So where the program ran on, it counts only if it sets the
/// failed tests apart from the passed ones. An overflow spoils a value, so one failed test will do for it.
fn is_behind_failures(
    experiment: &Experiment,
    checked: &Program,
    cause: &Cause,
    failed: &[FailedTest],
) -> bool {
    let recurs = |test, verdict| {
        crash_on(experiment, checked, test, verdict).is_some_and(|own| own.tells_more_than(cause))
    };
    let is_overflow = matches!(cause.fault, Fault::SignedOverflow | Fault::Overflow | Fault::BelowZero);
    let is_possible = match failed[0].verdict {
        // Checks make frames larger: a program that ran to its end had stack enough.
        Verdict::Wa => cause.fault != Fault::Stack,
        // Sooner or later, any counter of an endless loop overflows.
        _ => !is_overflow,
    };
    is_possible
        && (is_overflow || failed[1..].iter().all(|other| recurs(other.test, other.verdict)))
        && !experiment.passed_tests().any(|test| recurs(test, Verdict::Ac))
}

/// Runs a build under limits wide enough for its checks.
fn crash_on(experiment: &Experiment, program: &Program, test: &Test, verdict: Verdict) -> Option<Cause> {
    let failure @ Failure { engine, problem, .. } = experiment.failure;
    let limits = problem.limits_of(test);
    // A slow program would use up any time; a fault that makes it loop shows early.
    let time = if verdict == Verdict::Tle { limits.time / 2 } else { limits.time * 5 };
    let limits = Limits { time, memory: limits.memory * 2 + 128 * MIB, ..limits };
    let test = Test { limits: Some(limits), ..test.clone() };
    let Some(run) = experiment.run(program, &test) else {
        return crash::in_report(failure, &engine.judge_test(program, problem, &test).evidence?.stderr?);
    };
    let by_stack = || crash::has_filled_stack(&run).then(|| Fault::Stack.into());
    (!run.outcome.succeeded()).then(|| crash::in_report(failure, &run.stderr).or_else(by_stack))?
}
