//! Verdicts exactly at the limits: 1 s, 256 MiB, and 8 bytes of output.

use std::sync::Mutex;
use std::time::Duration;

use super::ScriptedSet;
use crate::base::units::MIB;
use crate::results::{TestResult, Verdict};
use crate::sandbox::scripted::Reply;
use crate::sandbox::{Crash, Ending, Stop};

/// The result of one test whose runs go as the replies say. Every reply must be used.
fn result_of(replies: impl IntoIterator<Item = Reply>) -> TestResult {
    let replies: Vec<Reply> = replies.into_iter().collect();
    let expected_runs = replies.len();
    let replies = Mutex::new(replies.into_iter());
    let set = ScriptedSet::new(move |_| replies.lock().unwrap().next().expect("one run too many"));
    let mut problem = set.problem(1);
    problem.running.limits.output = 8;

    let result = set.judge(&problem, "", 1).tests.remove(0);
    assert_eq!(set.inputs_run().split(' ').count(), expected_runs);
    result
}

fn right() -> Reply {
    Reply::prints("0")
}

fn after_micros(micros: u64) -> Reply {
    right().after(Duration::from_micros(micros))
}

#[test]
fn the_time_limit_itself_passes_and_is_marked_as_borderline() {
    let result = result_of([after_micros(1_000_000)]);
    assert_eq!((result.verdict, result.borderline), (Verdict::Ac, true));
    assert!(!result_of([after_micros(890_000)]).borderline);
}

#[test]
fn a_run_just_over_the_time_limit_is_repeated_and_the_second_counts() {
    assert_eq!(result_of([after_micros(1_000_001), after_micros(1_000_001)]).verdict, Verdict::Tle);

    // The spread between the two shows how noisy the machine is.
    let result = result_of([after_micros(1_400_000), after_micros(700_000)]);
    assert_eq!((result.verdict, result.cpu_ms, result.borderline), (Verdict::Ac, Some(700.0), true));
}

#[test]
fn a_run_that_was_stopped_for_its_time_is_not_repeated() {
    assert_eq!(result_of([after_micros(1_500_000).stopped(Stop::Cpu)]).verdict, Verdict::Tle);
    assert_eq!(result_of([after_micros(10).stopped(Stop::Wall)]).verdict, Verdict::Tle);
}

#[test]
fn reaching_the_memory_limit_breaks_it() {
    assert_eq!(result_of([right().using(256 * MIB - 1)]).verdict, Verdict::Ac);
    assert_eq!(result_of([right().using(256 * MIB)]).verdict, Verdict::Mle);
}

#[test]
fn the_output_limit_itself_passes() {
    assert_eq!(result_of([Reply::prints("0       ")]).verdict, Verdict::Ac);
    assert_eq!(result_of([Reply::prints("0        ")]).verdict, Verdict::Ole);
}

#[test]
fn memory_goes_before_output_output_before_time_and_time_before_a_crash() {
    let slow = after_micros(1_500_000).stopped(Stop::Cpu);
    let slow_and_long = Reply { output: " ".repeat(9), ..slow.clone() };
    assert_eq!(result_of([slow_and_long.clone().using(256 * MIB)]).verdict, Verdict::Mle);
    assert_eq!(result_of([slow_and_long]).verdict, Verdict::Ole);

    let late_crash = after_micros(1_200_000).ending(Ending::Crashed(Crash::Abort));
    assert_eq!(result_of([late_crash.clone(), late_crash]).verdict, Verdict::Tle);
}

#[test]
fn a_runtime_that_is_refused_memory_is_over_the_limit_only_if_it_fails() {
    let mut complains = right();
    complains.outcome.stderr = b"no memory".to_vec();
    assert_eq!(result_of([complains.clone()]).verdict, Verdict::Ac);
    assert_eq!(result_of([complains.ending(Ending::Exited(1))]).verdict, Verdict::Mle);
}

#[test]
fn right_output_is_noted_beside_a_bad_exit_code_and_not_beside_a_crash() {
    let exited = result_of([right().ending(Ending::Exited(1))]);
    assert_eq!((exited.verdict, exited.right_output), (Verdict::Re, true));
    let crashed = result_of([right().ending(Ending::Crashed(Crash::BadAccess))]);
    assert_eq!((crashed.verdict, crashed.right_output), (Verdict::Re, false));
}

#[test]
fn the_machines_trouble_is_tried_again_and_never_blamed_on_the_program() {
    for trouble in [right().stopped(Stop::Starved), right().ending(Ending::Crashed(Crash::Killed))] {
        assert_eq!(result_of([trouble.clone(), right()]).verdict, Verdict::Ac);
        assert_eq!(result_of([trouble.clone(), trouble]).verdict, Verdict::Je);
    }
}
