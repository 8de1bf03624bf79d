//! The marks that follow from the results, and how they add up.

use std::collections::HashMap;

use super::{Adjustment, Class, ClassProblem, Comment, Judgement, Late, ManualPoints, Student};
use crate::base::units;
use crate::message::{Message, msg};

/// What a gradebook's cell holds. Only the first is a number: none of the others is a zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Points(f64),
    Missing,
    Review,
    NotJudged,
}

impl Mark {
    /// Rounded to the two decimals that every output shows, so that a row adds up to its total.
    pub fn of_points(points: f64) -> Self {
        Self::Points((points.max(0.0) * 100.0).round() / 100.0)
    }

    pub fn points(self) -> Option<f64> {
        match self {
            Self::Points(points) => Some(points),
            _ => None,
        }
    }

    /// The points, or why there are none.
    pub fn in_words(self) -> Message {
        match self {
            Self::Points(points) => Message::verbatim(units::points(points)),
            Self::Missing => msg!(gradebook_missing),
            Self::Review => msg!(gradebook_review),
            Self::NotJudged => msg!(gradebook_not_judged),
        }
    }

    /// Points that are still to be given are no zero. Work that is missing needs none, unless it has some.
    pub fn with_manual(self, parts: &[ManualPoints]) -> Self {
        let given: Option<f64> = parts.iter().map(|part| part.points).sum();
        match (self, given) {
            (Self::Missing, _) if parts.iter().all(|part| part.points.is_none()) => self,
            (Self::Points(_) | Self::Missing, Some(given)) => {
                Self::of_points(self.points().unwrap_or(0.0) + given)
            }
            (Self::Points(_) | Self::Missing, None) => Self::Review,
            (Self::Review | Self::NotJudged, _) => self,
        }
    }

    /// A new mark settles any case; a change waits until there is something to change.
    pub fn adjusted(self, adjustments: &[Adjustment]) -> Self {
        let set = adjustments.iter().find_map(|adjustment| adjustment.mark);
        let change = adjustments.iter().filter_map(|adjustment| adjustment.change).reduce(|a, b| a + b);
        match (set.map_or(self, Self::of_points), change) {
            (Self::Points(points), Some(change)) => Self::of_points(points + change),
            (Self::Missing, Some(change)) => Self::of_points(change),
            (mark, _) => mark,
        }
    }
}

impl Judgement {
    pub fn mark(&self) -> Mark {
        let mark = self.grading.as_ref().and_then(|grading| grading.mark);
        mark.map_or_else(|| self.tested_mark().with_manual(self.manual_points()), Mark::of_points)
    }

    /// The parts that a person marks, unless the whole mark is set by hand.
    pub fn manual_points(&self) -> &[ManualPoints] {
        self.grading
            .as_ref()
            .filter(|grading| !grading.is_set_by_hand())
            .map_or(&[], |grading| &grading.manual)
    }

    /// What the mark is out of.
    pub fn full_marks(&self) -> f64 {
        let manual = self.grading.iter().flat_map(|grading| &grading.manual);
        self.max_score + manual.map(|part| part.max_score).sum::<f64>()
    }

    /// The mark by the tests alone.
    pub fn tested_mark(&self) -> Mark {
        Mark::of(self.score, self.status)
    }

    pub fn comments(&self) -> &[Comment] {
        self.grading.as_ref().map_or(&[], |grading| &grading.comments)
    }

    pub fn late(&self) -> Option<Late> {
        self.grading.as_ref()?.late
    }

    pub fn adjustments(&self) -> &[Adjustment] {
        self.grading.as_ref().map_or(&[], |grading| &grading.adjustments)
    }
}

/// One student's line of the gradebook.
pub struct Row<'a> {
    pub student: &'a Student,
    /// One for each of the class's problems; `None` where another shard has it.
    pub results: Vec<Option<&'a Judgement>>,
}

impl Row<'_> {
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.results.iter().map(|result| result.map_or(Mark::NotJudged, Judgement::mark))
    }

    /// A problem that was not handed in adds nothing; one that is unsettled leaves the total so.
    pub fn total(&self) -> Mark {
        let unsettled =
            [Mark::NotJudged, Mark::Review].into_iter().find(|state| self.marks().any(|m| m == *state));
        let sum = self.marks().filter_map(Mark::points).reduce(|a, b| a + b);
        unsettled.or(sum.map(Mark::of_points)).unwrap_or(Mark::Missing).adjusted(&self.student.adjustments)
    }
}

impl Class {
    pub fn max_score(&self) -> f64 {
        self.problems.iter().map(|problem| problem.max_score).sum()
    }

    pub fn rows<'a>(&'a self, results: &'a [Judgement]) -> Vec<Row<'a>> {
        let by_place: HashMap<(&str, &str), &Judgement> = results
            .iter()
            .filter_map(|result| Some(((result.student.as_deref()?, result.problem.as_str()), result)))
            .collect();
        let row = |student: &'a Student| {
            let result = |problem: &'a ClassProblem| by_place.get(&(&*student.id, &*problem.slug)).copied();
            Row { student, results: self.problems.iter().map(result).collect() }
        };
        self.students.iter().map(row).collect()
    }

    /// Finds the places of a result's student and problem.
    pub fn places(&self) -> impl Fn(&Judgement) -> Option<(usize, usize)> + use<> {
        let students: HashMap<String, usize> =
            self.students.iter().map(|own| own.id.clone()).zip(0..).collect();
        let problems: HashMap<String, usize> =
            self.problems.iter().map(|own| own.slug.clone()).zip(0..).collect();
        move |result| Some((*students.get(result.student.as_ref()?)?, *problems.get(&result.problem)?))
    }

    /// Sets every student's `total` from the results.
    pub fn add_up(&mut self, results: &[Judgement]) {
        let totals: Vec<_> = self.rows(results).iter().map(|row| row.total().points()).collect();
        for (student, total) in self.students.iter_mut().zip(totals) {
            student.total = total;
        }
    }
}
