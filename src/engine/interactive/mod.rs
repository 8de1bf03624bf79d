//! Tests that are more than one run from file to file: dialogues with an interactor, and passes.

mod dialogue;
mod transcript;

use std::path::Path;

use super::checker::Consultation;
use super::data::{DataFile, TestData};
use super::run::memory_file;
use super::trial::Trial;
use super::verdict::Attempt;
use super::{Engine, Run};
use crate::base::error::{Error, Result};
use crate::base::scratch;
use crate::problem::{CheckMethod, Problem, Test};
use crate::results::{TestResult, Verdict};
use crate::sandbox::Cancel;
use crate::source::SourceFile;
use crate::toolchain::Program;

/// How one pass went.
struct Pass {
    /// The submission's run.
    run: Run,
    result: TestResult,
    dialogue: Option<String>,
    /// Other work on the machine may have held the dialogue up.
    doubtful: bool,
}

impl Engine {
    /// Runs a solution to make a test's answer. For a dialogue, that is what the interactor writes.
    pub fn answer(&self, program: &Program, problem: &Problem, test: &Test) -> Result<Run> {
        let checking = problem.check_method_of(test);
        let CheckMethod::Interactive { interactor, .. } = checking else {
            return self.run(program, problem, test);
        };
        self.tool(&interactor.source)?;
        let data = TestData::inspect(problem, &Test { answer: None, ..test.clone() }, false)?;
        let _pass = self.sandbox.admit(problem.limits_of(test).memory);
        let trial = Trial { program, problem, test, data: &data, cancel: &Cancel::default() };
        let interactor = Consultation::of_interactor(interactor)?;
        let Pass { run, result, .. } = self.converse(trial, &interactor, data.input.path()?)?;
        if rejects(&result) {
            let cause = format!(
                "the interactor rejects the solution: {}",
                result.message.unwrap_or_default().worded()
            );
            return Err(Error::new(cause).path(&test.input).advice("correct the one or the other"));
        }
        Ok(Run { output: interactor.account().map_or_else(memory_file, Ok)?, ..run })
    }

    /// Judges a test pass by pass. The figures are those of the costliest pass.
    pub(super) fn attempt_in_passes(&self, trial: Trial) -> Result<Attempt> {
        let Trial { problem, test, data, .. } = trial;
        let checking = trial.checking();
        let (mut judge, then) = match checking {
            CheckMethod::Interactive { interactor, then } => {
                (Consultation::of_interactor(interactor)?, then.as_deref())
            }
            _ => (Consultation::new(checking.tools()[0])?, None),
        };
        let kept = scratch::dir("passes")?;
        let mut input = data.input.path()?.to_owned();
        let mut test = test.clone();
        let (mut earlier, mut dialogues): (Option<Attempt>, Vec<String>) = (None, Vec::new());
        loop {
            let (number, trial) = (judge.pass, Trial { test: &test, ..trial });
            let Pass { run, mut result, dialogue, doubtful } = match judge.interactive {
                true => self.converse(trial, &judge, &input)?,
                false => self.batch_pass(trial, &judge, &input)?,
            };
            let is_judges_word = matches!(result.verdict, Verdict::Ac | Verdict::Wa);
            let next = if is_judges_word { judge.next_input(&result, kept.path())? } else { None };
            if let (None, Verdict::Ac, Some(checking)) = (&next, result.verdict, then) {
                result =
                    self.check_by(checking, problem, data, &judge.account().map_or_else(memory_file, Ok)?)?;
            }
            if judge.tool.passes > 1 {
                result.message =
                    result.message.map(|message| format!("pass {number}: {}", message.worded()).into());
                dialogues.extend(dialogue.as_ref().map(|_| format!("(pass {number})")));
            }
            dialogues.extend(dialogue);
            let mut attempt = run.conclude(result);
            attempt.doubtful |= doubtful;
            if let Some(Attempt { result: before, .. }) = &earlier {
                let result = &mut attempt.result;
                let larger = |a: Option<f64>, b: Option<f64>| a.zip(b).map(|(a, b)| a.max(b));
                (result.cpu_ms, result.wall_ms) =
                    (larger(result.cpu_ms, before.cpu_ms), larger(result.wall_ms, before.wall_ms));
                result.memory_kib = result.memory_kib.max(before.memory_kib);
            }
            let Some(next) = next else {
                if judge.interactive {
                    let evidence = attempt.result.evidence.get_or_insert_default();
                    (evidence.dialogue, evidence.output) = (Some(dialogues.join("\n")), None);
                }
                return Ok(attempt);
            };
            (input, earlier) = (next, Some(attempt));
            test.given.files.retain(|file| file.name != "state.txt");
            test.given
                .files
                .extend(judge.shared_state().map(|path| SourceFile { name: "state.txt".to_owned(), path }));
        }
    }

    fn batch_pass(&self, trial: Trial, checker: &Consultation, input: &Path) -> Result<Pass> {
        let Trial { problem, data, .. } = trial;
        let given = TestData { input: DataFile::raw(input)?, answer: None };
        let run = self.run_trial(Trial { data: &given, ..trial })?;
        let result = match failure(&run, trial) {
            Some(failure) => failure,
            None => self.ask_checker(checker, problem, input, data, &run.output)?,
        };
        Ok(Pass { run, result, dialogue: None, doubtful: false })
    }
}

/// The verdict that a run earns whatever it said.
fn failure(run: &Run, trial: Trial) -> Option<TestResult> {
    run.failure(trial.program)
        .filter(|failure| !(trial.problem.checking.ignore_exit_code && run.is_exit_code_alone(failure)))
}

/// Credit, even in part, goes only to a submission that also ends well.
fn rejects(said: &TestResult) -> bool {
    said.verdict == Verdict::Wa && said.score == 0.0 && !said.accepted_in_part
}
