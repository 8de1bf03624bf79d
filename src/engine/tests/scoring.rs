//! What results are worth under each rule, and which of them count.

use std::path::Path;

use super::verdicts;
use crate::engine::Skipping;
use crate::engine::score::{GroupIndex, Score, Tally};
use crate::problem::{Group, Limits, Problem, Rule, Test};
use crate::results::{TestResult, Verdict};

fn problem(tests: usize, groups: Vec<Group>) -> Problem {
    let mut problem = Problem::new(Path::new("p"), Limits::default());
    problem.tests = (0..tests).map(|number| Test::new(number.to_string(), "in", None)).collect();
    problem.scoring.groups = groups;
    problem
}

fn one_group(tests: usize, rule: Rule) -> Problem {
    problem(tests, vec![Group::new("all", 0..tests, 100.0, rule)])
}

/// A verdict's first letter; `h` is WA with half of the points, and `p` the same but accepted in part.
fn result(letter: char) -> TestResult {
    let plain = |verdict| TestResult { evidence: Some(Box::default()), ..TestResult::new(verdict, None) };
    match letter {
        'A' => plain(Verdict::Ac),
        'W' => plain(Verdict::Wa),
        'T' => plain(Verdict::Tle),
        'J' => plain(Verdict::Je),
        'S' => plain(Verdict::Skip),
        _ => TestResult { score: 0.5, accepted_in_part: letter == 'p', ..plain(Verdict::Wa) },
    }
}

fn score_in_order(problem: &Problem, skipping: Skipping, letters: &str, order: &[usize]) -> Score {
    let index = GroupIndex::of(problem);
    let mut tally = Tally::new(problem, &index, skipping);
    assert_eq!(tally.test_count(), letters.len());
    for &test in order {
        tally.record(test, result(letters.as_bytes()[test].into()));
    }
    tally.finish()
}

/// The score once every test has run, which must not depend on the order in which they ended.
fn score_with(problem: &Problem, skipping: Skipping, letters: &str) -> Score {
    let mut order: Vec<usize> = (0..letters.len()).collect();
    let forwards = score_in_order(problem, skipping, letters, &order);
    order.reverse();
    let backwards = score_in_order(problem, skipping, letters, &order);
    assert_eq!((forwards.points, &forwards.tests), (backwards.points, &backwards.tests), "{letters}");
    forwards
}

fn score(problem: &Problem, letters: &str) -> Score {
    score_with(problem, Skipping::ByGroups, letters)
}

#[test]
fn each_rule_gives_its_points_and_skips_what_cannot_change_them() {
    for (rule, letters, points, shown) in [
        (Rule::All, "AAAA", 100.0, "AC AC AC AC"),
        (Rule::All, "AWAT", 0.0, "AC WA SKIP SKIP"),
        (Rule::All, "AhAA", 0.0, "AC WA SKIP SKIP"),
        (Rule::All, "ApAA", 100.0, "AC WA AC AC"),
        (Rule::Sum, "AWhA", 62.5, "AC WA WA AC"),
        (Rule::SumUntilFailure, "ApWA", 37.5, "AC WA WA SKIP"),
        (Rule::SumUntilFailure, "AhAA", 25.0, "AC WA SKIP SKIP"),
        (Rule::Min, "AAAA", 100.0, "AC AC AC AC"),
        (Rule::Min, "AhAA", 50.0, "AC WA AC AC"),
        (Rule::Min, "hWAA", 0.0, "WA WA SKIP SKIP"),
        (Rule::Max, "WhWW", 50.0, "WA WA WA WA"),
        (Rule::Max, "WWWW", 0.0, "WA WA WA WA"),
    ] {
        let score = score(&one_group(4, rule), letters);
        assert_eq!((score.points, &*verdicts(&score.tests)), (points, shown), "{rule:?} {letters}");
    }
}

#[test]
fn weights_divide_a_sum() {
    let mut problem = one_group(3, Rule::Sum);
    for (test, weight) in problem.tests.iter_mut().zip([1.0, 3.0, 4.0]) {
        test.weight = weight;
    }
    assert_eq!(score(&problem, "WAh").points, 62.5);

    problem.tests.iter_mut().for_each(|test| test.weight = 0.0);
    assert_eq!(score(&problem, "AAA").points, 0.0);
}

#[test]
fn a_group_scores_only_if_all_that_it_needs_is_passed() {
    let group = |name, test, points, needs: &[usize]| Group {
        needs: needs.to_vec(),
        ..Group::new(name, [test], points, Rule::Sum)
    };
    let problem =
        problem(3, vec![group("a", 0, 10.0, &[]), group("b", 1, 20.0, &[0]), group("c", 2, 70.0, &[1])]);
    let groups = |score: Score| score.groups.iter().map(|it| (it.verdict, it.score)).collect::<Vec<_>>();

    assert_eq!(score(&problem, "pAA").points, 95.0);
    assert_eq!(verdicts(&score(&problem, "hAA").tests), "WA SKIP SKIP");
    let all_run = score_with(&problem, Skipping::Never, "hAA");
    assert_eq!(verdicts(&all_run.tests), "WA AC AC");
    assert_eq!(groups(all_run), [(Verdict::Wa, 5.0), (Verdict::Skip, 0.0), (Verdict::Skip, 0.0)]);
}

#[test]
fn a_test_counts_while_one_of_its_groups_can_use_it_or_if_it_is_in_none() {
    let groups = vec![Group::new("a", [0, 1, 2], 60.0, Rule::All), Group::new("b", [2], 40.0, Rule::All)];
    let score = score(&problem(4, groups), "WAAT");
    assert_eq!((score.points, &*verdicts(&score.tests)), (40.0, "WA SKIP AC TLE"));
}

#[test]
fn failing_fast_keeps_the_first_failure_and_all_before_it() {
    let score = score_with(&one_group(5, Rule::Sum), Skipping::FailFast, "ApWAT");
    assert_eq!((score.points, &*verdicts(&score.tests)), (30.0, "AC WA WA SKIP SKIP"));
}

#[test]
fn the_verdict_is_je_or_else_the_first_failure_and_never_ac_with_a_test_unjudged() {
    let problem = one_group(3, Rule::Sum);
    for (letters, verdict) in [
        ("AAA", Verdict::Ac),
        ("ATW", Verdict::Tle),
        ("WAJ", Verdict::Je),
        ("SAW", Verdict::Wa),
        ("ASA", Verdict::Skip),
    ] {
        assert_eq!(score(&problem, letters).verdict, verdict, "{letters}");
    }
}

#[test]
fn a_stopped_run_fails_no_group() {
    assert_eq!(verdicts(&score(&one_group(2, Rule::All), "SA").tests), "SKIP AC");
}

#[test]
fn points_are_rounded_and_whole_points_are_rounded_down_in_each_group() {
    let thirds = |name| (0..3).map(|test| Group::new(name, [test], 100.0 / 3.0, Rule::All)).collect();
    let mut problem = problem(3, thirds("third"));
    assert_eq!(score(&problem, "AAA").points, 100.0);
    assert_eq!(score(&problem, "AWW").points, 33.333333);
    assert!(score(&problem, "WWW").points.is_sign_positive());
    assert!(score(&self::problem(1, Vec::new()), "A").points.is_sign_positive());

    problem.scoring.whole_points = true;
    assert_eq!(score(&problem, "AAA").points, 99.0);

    // 29 hundredths of 100 come out just below 29.
    let mut hundredths = one_group(100, Rule::Sum);
    hundredths.scoring.whole_points = true;
    assert_eq!(score(&hundredths, &("A".repeat(29) + &"W".repeat(71))).points, 29.0);
}

#[test]
fn only_named_groups_are_listed_and_tests_carry_their_names() {
    let groups = vec![Group::new("", [0], 30.0, Rule::All), Group::new("named", [1], 70.0, Rule::All)];
    let score = score(&problem(2, groups), "AW");
    let listed: Vec<_> = score.groups.iter().map(|group| (&*group.name, group.max_score)).collect();
    assert_eq!((score.points, listed, &*score.tests[1].name), (30.0, vec![("named", 70.0)], "1"));
}

#[test]
fn three_accepted_tests_keep_their_evidence_and_every_failure_does() {
    let score = score(&one_group(6, Rule::Sum), "AWAAAW");
    let kept: Vec<bool> = score.tests.iter().map(|test| test.evidence.is_some()).collect();
    assert_eq!(kept, [true, true, true, true, false, true]);
}
