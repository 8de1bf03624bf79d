//! Holding the tests and the rules to the problem's own reference, where they have cost someone points.

use crate::engine::{Engine, Job, Skipping};
use crate::message::msg;
use crate::results::{Code, Finding, Judgement};

/// A warning for each problem whose reference fails a test or has points deducted: the marks then rest on
/// a wrong answer file, a limit that this machine cannot meet, a mistaken rule or a driver that leaks.
pub fn doubts(engine: &Engine, jobs: &[Job], results: &[Judgement]) -> Vec<Finding> {
    let mut references: Vec<Job> = Vec::new();
    let has_lost = |result: &Judgement| result.deciding_test().is_some() || !result.deductions.is_empty();
    for (Job { problem, .. }, _) in jobs.iter().zip(results).filter(|(_, result)| has_lost(result)) {
        if let Some(source) = &problem.authoring.reference
            && !references.iter().any(|known| known.problem.slug == problem.slug)
        {
            references.push(Job { skipping: Skipping::FailFast, ..Job::new(problem, source.clone()) });
        }
    }

    let mut own = engine.judge(&references, &|_| {});
    engine.deduct(&references, &mut own);
    let doubt = |(job, result): (&Job, &Judgement)| {
        let slug = &job.problem.slug;
        Some(failed_test(result).or_else(|| deduction(result))?.problem(slug).path(&job.source.main))
    };
    references.iter().zip(&own).filter_map(doubt).collect()
}

fn failed_test(result: &Judgement) -> Option<Finding> {
    let failed = result.deciding_test().filter(|test| result.score.is_some() && !test.accepted_in_part)?;
    let message = msg!(
        grade_reference_fails,
        verdict = failed.verdict.code(),
        test = failed.name,
        problem = result.problem
    );
    Some(Finding::warning(Code::ReferenceFails, message))
}

fn deduction(result: &Judgement) -> Option<Finding> {
    let message = msg!(
        rules_reference_loses,
        deduction = result.deductions.first()?.in_brief(),
        problem = result.problem
    );
    Some(Finding::warning(Code::BreaksRules, message))
}
