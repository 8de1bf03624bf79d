//! A teacher's commands may suit only programs that were written for them, and so fail the language's example.
//!
//! A student who fails in the same way gets JE at first. Any submission that passes a test shows
//! that the commands are sound, and then that failure is the student's own.

use std::collections::BTreeSet;

use super::{Engine, Job};
use crate::results::{Judgement, Status, Verdict};
use crate::toolchain::Profile;

/// A program that passed may fail by itself, if its problem gives it files or arguments.
const MOST_WITNESSES: usize = 3;

impl Engine {
    /// Judges each JE again whose language another of the jobs shows to work. `judge` judges jobs as they are given.
    pub(super) fn settle_commands(
        &self,
        jobs: &[Job],
        results: &mut [Judgement],
        judge: impl Fn(&[Job]) -> Vec<Judgement>,
    ) {
        let errors = (0..jobs.len()).filter(|&at| results[at].status == Status::Error);
        let mut languages: BTreeSet<_> = errors.clone().map(|at| &results[at].language).collect();
        languages.retain(|language| {
            let own = jobs.iter().zip(&*results).filter(|(_, result)| result.language == **language);
            let witnesses = own.filter_map(|(job, result)| {
                let passed = result.tests.iter().find(|test| test.verdict == Verdict::Ac)?;
                let test = job.problem.tests.iter().find(|test| test.name == passed.name)?;
                Some((self.plan(job.problem, &job.source, Profile::Contest).ok()?, &test.input))
            });
            witnesses.take(MOST_WITNESSES).any(|(plan, input)| self.toolchain.clears_commands(&plan, input))
        });
        let open: Vec<usize> = errors.filter(|&at| languages.contains(&results[at].language)).collect();
        if open.is_empty() {
            return;
        }
        let again: Vec<Job> =
            open.iter().map(|&at| Job { source: jobs[at].source.clone(), ..jobs[at] }).collect();
        for (at, result) in open.into_iter().zip(judge(&again)) {
            results[at] = result;
        }
    }
}
