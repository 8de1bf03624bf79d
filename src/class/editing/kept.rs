//! What saved results have from a sheet that is not at hand. It goes on counting, with a warning, until a
//! row replaces it.

use std::collections::{HashMap, HashSet};

use super::Decisions;
use super::sheets::{SheetKind, Sheets};
use crate::class::workflow::ReviewRequest;
use crate::message::msg;
use crate::results::{Adjustment, Class, Code, Finding, Grading, Report};

/// By the student's id, and the problem's slug or `None` for the total. Only what the sheets give is filled in.
#[derive(Default)]
pub(super) struct Kept(HashMap<(String, Option<String>), Grading>);

impl Kept {
    /// A row that is missing from the very sheet which the results followed was deleted, and is not kept.
    pub fn of(
        report: &Report,
        class: &Class,
        decisions: &Decisions,
        sheets: &Sheets,
        review: &ReviewRequest,
    ) -> Self {
        let told = report.findings.iter().filter(|finding| finding.code == Code::AdjustmentKept);
        let told: HashSet<&String> = told.filter_map(|finding| finding.student.as_ref()).collect();
        // Shards may have been graded on other machines.
        let is_merged = review.is_freshly_merged();
        let is_known = review.is_recorded || sheets.has_named_adjustments;
        let lacks_adjustments = is_merged || !is_known || !sheets.is_there(SheetKind::Adjustments);
        let lacks_comments = is_merged && !sheets.is_there(SheetKind::Comments);

        let (mut kept, mut rows) = (Self::default(), decisions.adjustments.clone());
        for (at, row) in class.rows(&report.results).iter().enumerate() {
            let (id, is_told) = (&row.student.id, told.contains(&row.student.id));
            let keeps_adjustments = lacks_adjustments || is_told;
            if keeps_adjustments && rows.take(at, None).is_empty() {
                let adjustments = row.student.adjustments.clone();
                kept.0.insert((id.clone(), None), Grading { adjustments, ..Grading::default() });
            }

            for (problem, result) in row.results.iter().enumerate() {
                let Some(result) = result else { continue };
                let mut own = Grading::default();
                if keeps_adjustments {
                    if rows.take(at, Some(problem)).is_empty() {
                        own.adjustments = result.adjustments().to_vec();
                    }
                    let given = rows.take_manual(at, problem, &class.problems[problem].manual);
                    let unlisted =
                        result.manual_points().iter().zip(given).filter(|(_, row)| row.points.is_none());
                    own.manual = unlisted.map(|(saved, _)| saved.clone()).collect();
                }
                let may_be_elsewhere = lacks_comments || is_told && review.is_merged();
                if may_be_elsewhere && decisions.comments.records_on(at, problem).next().is_none() {
                    own.comments = result.comments().to_vec();
                }
                kept.0.insert((id.clone(), Some(result.problem.clone())), own);
            }
        }
        kept
    }

    pub fn has_adjustments(&self, student: &str, problem: &str) -> bool {
        self.get(student, Some(problem)).is_some_and(|own| !own.adjustments.is_empty())
    }

    /// Adds what the sheets left empty, and gives the warning if there was any.
    pub fn complete(&self, student: &str, problem: &str, grading: &mut Grading) -> Option<Finding> {
        let kept = self.get(student, Some(problem))?;
        let mut is_used =
            fill(&mut grading.adjustments, &kept.adjustments) | fill(&mut grading.comments, &kept.comments);
        for part in grading.manual.iter_mut().filter(|part| part.points.is_none()) {
            if let Some(saved) = kept.manual.iter().find(|own| own.name == part.name && own.points.is_some())
            {
                (*part, is_used) = (saved.clone(), true);
            }
        }
        is_used.then(|| warning(student).problem(problem))
    }

    /// The same for the adjustments of a total.
    pub fn complete_total(&self, student: &str, rows: &mut Vec<Adjustment>) -> Option<Finding> {
        fill(rows, &self.get(student, None)?.adjustments).then(|| warning(student))
    }

    fn get(&self, student: &str, problem: Option<&str>) -> Option<&Grading> {
        self.0.get(&(student.to_owned(), problem.map(str::to_owned)))
    }
}

fn fill<T: Clone>(rows: &mut Vec<T>, kept: &[T]) -> bool {
    let is_needed = rows.is_empty() && !kept.is_empty();
    if is_needed {
        rows.extend_from_slice(kept);
    }
    is_needed
}

fn warning(student: &str) -> Finding {
    Finding::warning(Code::AdjustmentKept, msg!(review_adjustment_kept)).student(student)
}
