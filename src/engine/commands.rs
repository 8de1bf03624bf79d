//! A teacher's commands may suit only programs that were written for them, and so fail the language's example.
//!
//! A student who fails in the same way gets JE at first. Any submission that passes a test shows
//! that the commands are sound, and then that failure is the student's own.

use std::collections::BTreeSet;

use super::Engine;
use super::job::Job;
use super::second_try::{Decision, SecondTry, Standings};
use crate::results::{Judgement, Status, Verdict};
use crate::toolchain::Profile;

/// A program that passed may fail by itself, if its problem gives it files or arguments.
const MOST_WITNESSES: usize = 3;

impl Engine {
    /// Judges each JE again whose language another of the jobs shows to work.
    pub(super) fn retry_with_proven_commands(&self, jobs: &[Job], standings: &mut Standings) {
        let language = |job: usize| &standings.result(job).language;
        let errors = (0..jobs.len()).filter(|&job| standings.result(job).status == Status::Error);

        let mut proven: BTreeSet<_> = errors.clone().map(language).collect();
        proven.retain(|name| {
            let same_language = (0..jobs.len()).filter(|&job| language(job) == *name);
            let witnesses =
                same_language.filter_map(|job| self.clears_commands(&jobs[job], standings.result(job)));
            witnesses.take(MOST_WITNESSES).any(|clears| clears)
        });

        let open = errors.filter(|&job| proven.contains(language(job)));
        let tries = open.map(|of| SecondTry { of, job: jobs[of].clone() }).collect();
        standings.try_again(tries, &|_, _, _| Decision::Replace);
    }

    /// `None` if the program is no witness, as it has passed no test.
    fn clears_commands(&self, job: &Job, result: &Judgement) -> Option<bool> {
        let passed = result.tests.iter().find(|test| test.verdict == Verdict::Ac)?;
        let test = job.problem.tests.iter().find(|test| test.name == passed.name)?;
        let plan = self.plan(job.problem, &job.source, Profile::Contest).ok()?;
        Some(self.toolchain.clears_commands(&plan, &test.input))
    }
}
