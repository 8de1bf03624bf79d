//! One student's total for the term.

use crate::results::{Mark, Student, TermAssignment, TermMark, TermStudent};

/// Work that was not handed in counts as 0. A mark that is open leaves the total open, and nothing is
/// dropped until it is known which marks are the lowest. An assignment without weight is only listed.
pub fn of(
    student: &Student,
    marks: &[Mark],
    assignments: &[TermAssignment],
    drop_lowest: usize,
) -> TermStudent {
    let percent = |at: usize| marks[at].points().map(|points| points / assignments[at].max_score * 100.0);
    let (earned, weight) = (|at| percent(at).unwrap_or(0.0), |at: usize| assignments[at].weight);
    let mut counting: Vec<usize> = (0..marks.len()).filter(|&at| weight(at) > 0.0).collect();
    let open = [Mark::NotJudged, Mark::Review]
        .into_iter()
        .find(|open| counting.iter().any(|&at| marks[at] == *open));

    // Of two that are equally low, dropping the heavier helps the student more.
    let lowness = |at: usize| (earned(at) * 1e6).round();
    counting.sort_by(|&a, &b| lowness(a).total_cmp(&lowness(b)).then(weight(b).total_cmp(&weight(a))));
    let (dropped, kept) = counting.split_at(if open.is_some() { 0 } else { drop_lowest });
    let sum = |value: &dyn Fn(usize) -> f64| kept.iter().map(|&at| value(at) * weight(at)).sum::<f64>();
    let total = open.unwrap_or_else(|| Mark::of_points(sum(&earned) / sum(&|_| 1.0)));

    let mark = |(at, mark): (usize, &Mark)| TermMark {
        status: mark.status(),
        points: mark.points(),
        percent: percent(at).and_then(|percent| Mark::of_points(percent).points()),
        dropped: dropped.contains(&at),
    };
    TermStudent {
        id: student.id.clone(),
        name: student.name.clone(),
        total: total.points(),
        status: total.status(),
        marks: marks.iter().enumerate().map(mark).collect(),
    }
}
