use super::*;
use crate::results::{Adjustment, ClassProblem, ManualPart, ManualPoints, Status, Student};

fn scored(score: Option<f64>, status: Status) -> Judgement {
    Judgement {
        score,
        student: Some("ada".to_owned()),
        submission: Some("ada/sum.c".to_owned()),
        ..Judgement::unjudged("sum", 100.0, status, None)
    }
}

fn judged(score: f64) -> Judgement {
    scored(Some(score), Status::Judged)
}

fn late(days: Option<u32>, penalty: &str) -> Grading {
    let late = Late { days, penalty: 0.0 };
    Grading {
        late: Some(late),
        late_percent: Some(late_percent(late, penalty.parse().ok())),
        ..Grading::default()
    }
}

fn by_hand(mark: Option<f64>, change: Option<f64>) -> Vec<Adjustment> {
    vec![Adjustment { mark, change, reason: "why".to_owned() }]
}

fn manual(points: [Option<f64>; 2]) -> Vec<ManualPoints> {
    let part = |(name, points): (&str, _)| ManualPoints {
        name: name.to_owned(),
        max_score: 10.0,
        points,
        reason: String::new(),
    };
    ["report", "style"].into_iter().zip(points).map(part).collect()
}

/// The mark, the points taken for lateness, and the number of warnings.
fn outcome(mut result: Judgement, grading: Grading) -> (Mark, f64, usize) {
    let warnings = apply(&mut result, grading).len();
    (result.mark(), result.late().map_or(0.0, |late| late.penalty), warnings)
}

#[test]
fn late_work_loses_a_share_of_what_it_earned() {
    let after = |score, days, penalty| outcome(judged(score), late(days, penalty));
    assert_eq!(after(80.0, Some(3), "10%/day"), (Mark::Points(56.0), 24.0, 0));
    assert_eq!(after(80.0, Some(3), "25%"), (Mark::Points(60.0), 20.0, 0));
    assert_eq!(after(80.0, None, "10%/day"), (Mark::Points(72.0), 8.0, 0));
    assert_eq!(after(80.0, Some(30), "10%/day"), (Mark::Points(0.0), 80.0, 0));
    assert_eq!(after(80.0, Some(3), "no penalty"), (Mark::Points(80.0), 0.0, 0));
    assert_eq!(after(100.0 / 3.0, Some(1), "10%"), (Mark::Points(30.0), 3.33, 0));
}

#[test]
fn a_change_comes_after_the_penalty_and_a_mark_lifts_it() {
    let with = |adjustments| outcome(judged(80.0), Grading { adjustments, ..late(Some(1), "50%") });
    assert_eq!(with(by_hand(None, Some(10.0))), (Mark::Points(50.0), 40.0, 0));
    assert_eq!(with(by_hand(Some(70.0), None)), (Mark::Points(70.0), 0.0, 0));
}

#[test]
fn a_change_to_no_mark_is_warned_of() {
    let with =
        |adjustments| outcome(scored(None, Status::Review), Grading { adjustments, ..late(Some(1), "50%") });
    assert_eq!(with(by_hand(None, Some(10.0))), (Mark::Review, 0.0, 1));
    assert_eq!(with(by_hand(Some(70.0), None)), (Mark::Points(70.0), 0.0, 0));
    assert_eq!(with(Vec::new()), (Mark::Review, 0.0, 0));
}

#[test]
fn unknown_days_are_warned_of_only_where_they_cost_points() {
    let warns = |mut result: Judgement, days, penalty: &str, adjustments| {
        apply(&mut result, Grading { adjustments, ..late(days, penalty) });
        unknown_days(&result, penalty.parse().ok())
            .map(|finding| [finding.student, finding.problem, finding.path].map(Option::unwrap))
    };
    assert_eq!(
        warns(judged(80.0), None, "10%/day", Vec::new()),
        Some(["ada", "sum", "ada/sum.c"].map(str::to_owned))
    );
    assert_eq!(warns(judged(80.0), Some(2), "10%/day", Vec::new()), None);
    assert_eq!(warns(judged(80.0), None, "10%", Vec::new()), None);
    assert_eq!(warns(judged(80.0), None, "10%/day", by_hand(Some(70.0), None)), None);
    assert_eq!(warns(scored(None, Status::Error), None, "10%/day", Vec::new()), None);
}

#[test]
fn manual_points_count_once_all_are_given_and_share_the_penalty() {
    let with = |points| outcome(judged(80.0), Grading { manual: manual(points), ..late(Some(1), "10%") });
    assert_eq!(with([None, None]), (Mark::Review, 0.0, 0));
    assert_eq!(with([Some(7.0), None]), (Mark::Review, 0.0, 0));
    assert_eq!(with([Some(7.0), Some(0.0)]), (Mark::Points(78.3), 8.7, 0));
}

#[test]
fn manual_points_neither_invent_work_nor_settle_a_doubt() {
    let with = |status, points| {
        outcome(scored(None, status), Grading { manual: manual(points), ..Grading::default() }).0
    };
    assert_eq!(with(Status::Missing, [None, None]), Mark::Missing);
    assert_eq!(with(Status::Missing, [Some(7.0), None]), Mark::Review);
    assert_eq!(with(Status::Missing, [Some(7.0), Some(2.0)]), Mark::Points(9.0));
    assert_eq!(with(Status::Review, [Some(7.0), Some(2.0)]), Mark::Review);
    assert_eq!(with(Status::Error, [Some(7.0), Some(2.0)]), Mark::NotJudged);
}

#[test]
fn a_mark_by_hand_is_the_whole_mark_and_a_change_waits_for_the_points() {
    let with = |adjustments, points| {
        outcome(judged(80.0), Grading { adjustments, manual: manual(points), ..Grading::default() })
    };
    assert_eq!(with(by_hand(Some(95.0), None), [None, None]), (Mark::Points(95.0), 0.0, 0));
    assert_eq!(with(by_hand(Some(95.0), None), [Some(7.0), None]), (Mark::Points(95.0), 0.0, 1));
    assert_eq!(with(by_hand(None, Some(-5.0)), [Some(7.0), None]), (Mark::Review, 0.0, 0));
}

#[test]
fn the_teacher_is_asked_only_for_points_that_a_total_waits_for() {
    let work = [
        ("waits", judged(80.0), [Some(7.0), None], Vec::new()),
        ("given", judged(80.0), [Some(7.0), Some(1.0)], Vec::new()),
        ("absent", scored(None, Status::Missing), [None, None], Vec::new()),
        ("total-set", judged(80.0), [None, None], by_hand(Some(90.0), None)),
    ];
    let parts = ["report", "style"].map(|name| ManualPart { name: name.to_owned(), max_score: 10.0 });
    let problem = ClassProblem { slug: "sum".to_owned(), manual: parts.to_vec(), ..ClassProblem::default() };
    let (mut class, mut results) = (Class { problems: vec![problem], ..Class::default() }, Vec::new());
    for (id, result, points, adjustments) in work {
        let mut result = Judgement { student: Some(id.to_owned()), ..result };
        apply(&mut result, Grading { manual: manual(points), ..Grading::default() });
        results.push(result);
        class.students.push(Student { id: id.to_owned(), adjustments, ..Student::default() });
    }

    let told: Vec<String> =
        missing_points(&class, &results).iter().map(|own| own.message.parts().statement).collect();
    assert_eq!(told, ["1 student awaits points for `sum/style`: waits"]);
}

#[test]
fn the_percentage_that_version_1_charged_follows_from_its_points() {
    let saved = Grading { late: Some(Late { days: Some(1), penalty: 20.0 }), ..Grading::default() };
    assert_eq!(charged_percent(&judged(80.0), &saved), Some(25.0));
    assert_eq!(charged_percent(&judged(0.0), &saved), Some(0.0));
    assert_eq!(
        charged_percent(&judged(80.0), &Grading { adjustments: by_hand(Some(70.0), None), ..saved }),
        None
    );
}

#[test]
fn an_outdated_comment_keeps_its_points_and_is_told_of() {
    let comment = crate::results::Comment { points: Some(-5.0), outdated: true, ..Default::default() };
    let mut result = judged(80.0);
    let warnings = apply(&mut result, Grading { comments: vec![comment.clone()], ..Grading::default() });
    assert_eq!(warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(), [Code::OutdatedComment]);
    assert_eq!((result.mark(), result.comments()), (Mark::Points(75.0), &[comment][..]));
}

#[test]
fn changes_add_up_and_manual_parts_raise_full_marks() {
    let adjustments = [by_hand(None, Some(5.0)), by_hand(None, Some(3.0))].concat();
    let mut result = judged(50.0);
    let manual = manual([Some(1.0), Some(2.0)]);
    apply(&mut result, Grading { adjustments: adjustments.clone(), manual, ..Grading::default() });
    assert_eq!((result.mark().in_words().worded(), result.full_marks()), ("61".to_owned(), 120.0));
    assert_eq!(result.adjustments(), adjustments);
}

#[test]
fn a_total_adds_the_marks_unless_one_is_open() {
    let problem = |slug: &str| ClassProblem { slug: slug.to_owned(), max_score: 100.0, ..Default::default() };
    let students = vec![Student { id: "ada".to_owned(), ..Student::default() }];
    let mut class = Class { problems: vec![problem("sum"), problem("sort")], students, ..Class::default() };
    assert_eq!(class.max_score(), 200.0);

    let mut total_with = |second: Judgement| {
        class.add_up(&[judged(30.0), Judgement { problem: "sort".to_owned(), ..second }]);
        class.students[0].total
    };
    assert_eq!(total_with(judged(20.0)), Some(50.0));
    assert_eq!(total_with(scored(None, Status::Missing)), Some(30.0));
    assert_eq!(total_with(scored(None, Status::Review)), None);
}
