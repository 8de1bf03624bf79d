//! Which tests run, which are skipped or stopped, and what is cached.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, OnceLock};

use super::{ScriptedSet, by_letters, verdicts};
use crate::engine::{Cancel, Event, Job, Skipping};
use crate::message::{Locale, msg};
use crate::problem::{CheckMethod, Group, Problem, Protocol, Rule, Scale, Tool};
use crate::results::{Judgement, Status};
use crate::sandbox::Ending;
use crate::sandbox::scripted::Reply;

/// Tests 0 and 1 are worth 40; tests 2 and 3 are worth 50, and need those; test 4 is worth 10.
fn with_subtasks(set: &ScriptedSet) -> Problem {
    let mut problem = set.problem(5);
    problem.scoring.groups = vec![
        Group::new("small", [0, 1], 40.0, Rule::All),
        Group { needs: vec![0], ..Group::new("large", [2, 3], 50.0, Rule::All) },
        Group::new("extra", [4], 10.0, Rule::All),
    ];
    problem
}

#[test]
fn a_test_that_can_earn_nothing_is_not_run() {
    for (skipping, run, expected) in [
        (Skipping::ByGroups, "0 4", "WA SKIP SKIP SKIP AC"),
        (Skipping::FailFast, "0", "WA SKIP SKIP SKIP SKIP"),
        (Skipping::Never, "0 1 2 3 4", "WA AC AC AC AC"),
    ] {
        let set = ScriptedSet::new(by_letters);
        let problem = with_subtasks(&set);
        let job = Job { skipping, ..Job::new(&problem, set.program("main", "WAAAA")) };
        let results = set.engine(1).judge(&[job], &|_| {});
        assert_eq!((&*set.inputs_run(), &*verdicts(&results[0].tests)), (run, expected), "{skipping:?}");
    }
}

#[test]
fn the_number_of_workers_changes_no_result() {
    let judge_all = |workers| {
        let set = ScriptedSet::new(by_letters);
        let problem = with_subtasks(&set);
        let letters =
            |bits: u32| (0..5).map(|test| if bits >> test & 1 == 1 { 'W' } else { 'A' }).collect::<String>();
        let job = |bits: u32| Job::new(&problem, set.program(&bits.to_string(), &letters(bits)));
        let results = set.engine(workers).judge(&(0..32).map(job).collect::<Vec<_>>(), &|_| {});
        results.iter().map(|result| (result.score, verdicts(&result.tests))).collect::<Vec<_>>()
    };
    let alone = judge_all(1);
    assert_eq!(alone[0b00100], (Some(50.0), "AC AC WA SKIP AC".to_owned()));
    assert_eq!(judge_all(8), alone);
}

#[test]
fn a_run_that_has_become_needless_is_stopped_and_not_cached() {
    let both_run = Barrier::new(2);
    let first_is_over = Arc::new(OnceLock::<()>::new());
    let phase = Arc::clone(&first_is_over);
    let set = ScriptedSet::new(move |call| match phase.get() {
        Some(()) => Reply::prints(&call.input),
        None => {
            both_run.wait();
            by_letters(call)
        }
    });
    let mut problem = set.problem(2);
    problem.scoring.groups[0].rule = Rule::All;
    assert_eq!(verdicts(&set.judge(&problem, "WH", 2).tests), "WA SKIP");

    first_is_over.set(()).unwrap();
    set.inputs_run();
    problem.scoring.groups[0].rule = Rule::Sum;
    assert_eq!(verdicts(&set.judge(&problem, "WH", 2).tests), "WA AC");
    assert_eq!(set.inputs_run(), "1");
}

#[test]
fn cancelling_stops_the_run_starts_no_other_and_gives_no_mark() {
    let token = Arc::new(OnceLock::<Cancel>::new());
    let held = Arc::clone(&token);
    let set = ScriptedSet::new(move |call| match held.get() {
        Some(token) if call.input == "1" && !token.is_cancelled() => {
            token.cancel();
            Reply::hangs()
        }
        _ => by_letters(call),
    });
    let (problem, engine) = (set.problem(3), set.engine(1));
    token.get_or_init(|| engine.cancel_token());

    let jobs = [Job::new(&problem, set.program("main", "AAA"))];
    let result = engine.judge(&jobs, &|_| {}).remove(0);
    assert_eq!(
        (result.status, result.score, result.message),
        (Status::Error, None, Some(msg!(sandbox_cancelled)))
    );
    assert_eq!(set.inputs_run(), "0 1");
    assert!(engine.ensure_not_cancelled().is_err());

    // What was finished is kept, and the rest is not.
    assert_eq!(set.judge(&problem, "AAA", 1).score, Some(100.0));
    assert_eq!(set.inputs_run(), "1 2");
}

#[test]
fn a_job_that_is_given_twice_is_judged_once() {
    let set = ScriptedSet::new(by_letters);
    let problem = set.problem(2);
    let job = Job::new(&problem, set.program("main", "AW"));
    let results = set.engine(4).judge(&[job.clone(), job], &|_| {});
    assert_eq!(set.inputs_run().split(' ').count(), 2);
    assert_eq!((results[0].score, &results[0]), (Some(50.0), &results[1]));
}

#[test]
fn copies_of_a_problem_are_judged_apart() {
    let set = ScriptedSet::new(by_letters);
    let problems = [set.problem(1), set.problem(2)];
    let jobs = problems.each_ref().map(|problem| Job::new(problem, set.program("main", "AW")));
    let scores: Vec<_> = set.engine(1).judge(&jobs, &|_| {}).iter().map(|result| result.score).collect();
    assert_eq!(scores, [Some(100.0), Some(50.0)]);
}

#[test]
fn every_planned_test_is_announced_as_settled() {
    let set = ScriptedSet::new(by_letters);
    let problem = with_subtasks(&set);
    let mut jobs =
        ["AAAAA", "WAAAA", "WAAAA"].map(|text| Job::new(&problem, set.program(text, text))).to_vec();
    jobs.push(Job::new(&problem, crate::source::Source::new(set.dir.path().join("absent.played"))));

    let (planned, settled) = (AtomicUsize::new(0), AtomicUsize::new(0));
    set.engine(3).judge(&jobs, &|event| match event {
        Event::Planned(tests) => drop(planned.fetch_add(tests, SeqCst)),
        Event::Settled(tests) => drop(settled.fetch_add(tests, SeqCst)),
        Event::Started(_) => {}
    });
    assert_eq!((planned.into_inner(), settled.into_inner()), (20, 20));
}

#[test]
fn a_cached_message_can_still_be_worded_in_either_language() {
    let set = ScriptedSet::new(|_| Reply::default().ending(Ending::Exited(3)));
    let problem = set.problem(1);
    set.judge(&problem, "", 1);
    let Judgement { tests, .. } = set.judge(&problem, "", 1);
    assert!(tests[0].cached);
    assert_eq!(tests[0].reason().worded_in(Locale::English), "exited with code 3");
    assert_eq!(tests[0].reason().worded_in(Locale::Chinese), "以退出码 3 结束");
}

#[test]
fn a_checker_gets_the_output_as_a_file_where_standard_input_has_no_path() {
    let set = ScriptedSet::new(|call| match &*call.program {
        "checker" => {
            let output = &call.command.argv[2];
            assert!(call.command.grants.iter().any(|grant| grant.path == *output));
            let is_right = std::fs::read_to_string(output).unwrap() == "right";
            Reply::default().ending(Ending::Exited(i32::from(!is_right)))
        }
        text => Reply::prints(text),
    });
    let mut problem = set.problem(1);
    let checker = Tool::new(set.program("checker", "checker"), Protocol::Qduoj, Scale::Fraction);
    problem.checking.method = CheckMethod::Checker(checker);
    assert_eq!(verdicts(&set.judge(&problem, "right", 1).tests), "AC");
    assert_eq!(verdicts(&set.judge(&problem, "wrong", 1).tests), "WA");
}
