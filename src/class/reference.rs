//! Holding the tests to the problem's own reference, where they have cost someone points.

use crate::engine::{Engine, Job, Skipping};
use crate::message::msg;
use crate::results::{Code, Finding, Judgement};

/// A warning for each problem whose reference fails a test: the marks then rest on a wrong answer
/// file, or on a limit that this machine cannot meet.
pub fn doubts(engine: &Engine, jobs: &[Job], results: &[Judgement]) -> Vec<Finding> {
    let mut references: Vec<Job> = Vec::new();
    for (Job { problem, .. }, _) in
        jobs.iter().zip(results).filter(|(_, result)| result.deciding_test().is_some())
    {
        if let Some(source) = &problem.authoring.reference
            && !references.iter().any(|known| known.problem.slug == problem.slug)
        {
            references.push(Job { skipping: Skipping::FailFast, ..Job::new(problem, source.clone()) });
        }
    }
    let doubt = |(job, result): (&Job, Judgement)| {
        let failed =
            result.deciding_test().filter(|test| result.score.is_some() && !test.accepted_in_part)?;
        let slug = &job.problem.slug;
        let message =
            msg!(grade_reference_fails, verdict = failed.verdict.code(), test = failed.name, problem = slug);
        Some(Finding::warning(Code::ReferenceFails, message).problem(slug).path(&job.source.main))
    };
    references.iter().zip(engine.judge(&references, &|_| {})).filter_map(doubt).collect()
}
