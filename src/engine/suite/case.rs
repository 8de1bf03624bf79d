//! Judging one case: by the run of all cases if that settles it, and else by a run of its own.

use super::run::Selection;
use super::verdict::{conclude, is_out_of_memory, is_sound, of_record, undecided, unread};
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::engine::evidence::Attempt;
use crate::engine::job::first_error;
use crate::engine::run::Run;
use crate::engine::trial::Trial;
use crate::message::msg;
use crate::problem::Case;
use crate::results::{Evidence, TestResult, Verdict};
use crate::sandbox::Cancel;
use crate::source::suite::{CaseOutcome, Framework, Record, Records};
use crate::toolchain::{BuildError, JointRun, Program};

impl Engine {
    pub(in crate::engine) fn judge_case(&self, trial: Trial, case: &Case) -> Result<TestResult> {
        let result = match self.toolchain.build_suite(trial.program, &case.edition) {
            Ok(_) => self.run_case(trial, case)?,
            Err(error) => not_built(error, trial.program)?,
        };
        let result = self.excuse_case(trial, case, result);
        Ok(if case.withholds_output { without_output(result) } else { result })
    }

    fn run_case(&self, trial: Trial, case: &Case) -> Result<TestResult> {
        let joint =
            trial.program.suite.of(&case.edition).joint_run.get_or_init(|| self.run_jointly(trial, case));
        let JointRun { settled, unreached } = joint.as_ref().map_err(Clone::clone)?;
        match settled.get(&case.selector).or(unreached.as_ref()) {
            Some(result) => Ok(result.clone()),
            None => self.attempt_until_sure(trial),
        }
    }

    /// It has the limits of one case, so that every case that it settles has kept them.
    fn run_jointly(&self, trial: Trial, case: &Case) -> Result<JointRun> {
        let Trial { program, problem, .. } = trial;
        let limits = trial.limits(self);
        let selection = Selection { problem, program, edition: &case.edition, selector: None };
        // The other cases need this run, even if this one is no longer wanted.
        let start = |_permit| self.run_suite(selection, limits, &Cancel::default());

        let (mut run, mut records) = start(self.sandbox.admit(limits.memory + limits.output))?;
        if case.edition.framework.runs_a_case_alone() {
            return Ok(JointRun { settled: settle(&run, &records, program).collect(), unreached: None });
        }
        if conclude(&run, None, program).doubtful {
            (run, records) = start(self.sandbox.alone())?;
        }
        let result = |record| conclude(&run, record, program).result;
        let settled = records.all.iter().map(|record| (record.selector.clone(), result(Some(record))));
        let unreached = unread(&run, &records, program).unwrap_or_else(|| result(None));
        Ok(JointRun { settled: settled.collect(), unreached: Some(unreached) })
    }

    pub(in crate::engine) fn attempt_alone(&self, trial: Trial, case: &Case) -> Result<Attempt> {
        let Trial { program, problem, cancel, .. } = trial;
        let selection =
            Selection { problem, program, edition: &case.edition, selector: Some(&case.selector) };
        let (run, records) = self.run_suite(selection, trial.limits(self), cancel)?;

        // Any other record of our harnesses is about something that the case needs. A command may run more cases.
        let is_command = matches!(case.edition.framework, Framework::Command(_));
        let own = records.all.iter().filter(|record| !is_command || record.selector == case.selector);
        let worst = own.rev().max_by_key(|record| record.outcome);
        let has_ended = is_sound(&run, &records, program);
        let mut attempt = conclude(&run, worst.filter(|_| has_ended), program);
        if let Some(result) = unread(&run, &records, program) {
            attempt.result = result;
        } else if has_ended && worst.is_none() && !is_command {
            // Its name may hold a value that each program chooses for itself.
            attempt.result = undecided(msg!(suite_case_not_found));
        }
        Ok(attempt)
    }
}

/// The results that a run of all cases leaves no doubt about.
fn settle<'a>(
    run: &'a Run,
    records: &'a Records,
    program: &'a Program,
) -> impl Iterator<Item = (String, TestResult)> {
    let is_whole = is_sound(run, records, program)
        && !records.all.iter().any(|record| is_out_of_memory(record, program));
    let mut cases: Vec<&Record> = records.cases();
    if records.failure_outside_cases().is_some() {
        // It is not known which cases that concerns.
        cases.clear();
    } else if !is_whole {
        // The last one may have been cleaning up, and a failure may have come of another case's trouble.
        cases.pop();
        cases.retain(|record| record.outcome == CaseOutcome::Passed);
    }
    cases.into_iter().map(move |record| {
        // The figures of a run that broke down are those of the case that broke it.
        let result =
            if is_whole { conclude(run, Some(record), program).result } else { of_record(record, program) };
        (record.selector.clone(), result)
    })
}

/// The result of each case of a suite that does not compile with a submission.
fn not_built(error: BuildError, program: &Program) -> Result<TestResult> {
    match error {
        BuildError::Rejected(said) => {
            let said = program.tidy(&said);
            let message = msg!(suite_does_not_compile, first = first_error(&said));
            let evidence = Some(Box::new(Evidence { stderr: Some(said), ..Evidence::default() }));
            Ok(TestResult { evidence, ..TestResult::new(Verdict::Ce, Some(message)) })
        }
        BuildError::TimedOut(_) => Err(Error::judge(msg!(suite_compiles_too_slowly))),
        BuildError::Review(error) | BuildError::NotInstalled(error) | BuildError::Failed(error) => Err(error),
    }
}

/// Keeps from a student what a sample printed beside hidden files.
fn without_output(result: TestResult) -> TestResult {
    match result.verdict {
        Verdict::Ac | Verdict::Skip => result,
        // Only the teacher reads a JE's message.
        Verdict::Je => TestResult { evidence: None, ..result },
        _ => TestResult { message: Some(msg!(suite_output_withheld)), evidence: None, ..result },
    }
}
