//! Tests that are more than one run from file to file: dialogues with an interactor, and passes.

mod dialogue;
mod pass;
mod transcript;

use std::path::Path;

use super::checker::CheckerSession;
use super::data::{DataFile, TestData};
use super::evidence::Attempt;
use super::run::memory_file;
use super::trial::Trial;
use super::{Engine, Run};
use crate::base::error::{Error, Result};
use crate::base::scratch;
use crate::message::{Joint, Message, msg};
use crate::problem::{CheckMethod, Problem, Test};
use crate::results::{TestResult, Verdict};
use crate::sandbox::Cancel;
use crate::toolchain::Program;
use dialogue::Terms;
use pass::{Pass, failure, rejects};

impl Engine {
    /// Runs a solution to make a test's answer. For a dialogue, that is what the interactor writes.
    pub fn answer(&self, program: &Program, problem: &Problem, test: &Test) -> Result<Run> {
        let checking = problem.check_method_of(test);
        let CheckMethod::Interactive { interactor, .. } = checking else {
            return self.run(program, problem, test);
        };
        self.tool(&interactor.source)?;
        let data = TestData::inspect(problem, &Test { answer: None, ..test.clone() }, false)?;
        let _permit = self.sandbox.admit(problem.limits_of(test).memory);
        let trial = Trial { program, problem, test, data: &data, cancel: &Cancel::default() };
        let (Pass { mut run, result, .. }, interactor) = Terms::settle(|terms| {
            let session = CheckerSession::of_interactor(interactor)?;
            let pass = self.converse(trial, &session, data.input.path()?, terms)?;
            Ok(pass.map(|pass| (pass, session)))
        })?;
        if rejects(&result) {
            return Err(Error::new(msg!(dialogue_solution_rejected, why = result.reason())).path(&test.input));
        }
        run.output = interactor.account().map_or_else(memory_file, Ok)?;
        Ok(run)
    }

    /// Judges a test pass by pass. The figures are those of the costliest pass.
    pub(super) fn attempt_in_passes(&self, trial: Trial) -> Result<Attempt> {
        Terms::settle(|terms| self.try_passes(trial, terms))
    }

    /// `None` if a dialogue has changed the `terms`.
    fn try_passes(&self, trial: Trial, terms: &mut Terms) -> Result<Option<Attempt>> {
        let (mut session, then) = match trial.checking() {
            CheckMethod::Interactive { interactor, then } => {
                (CheckerSession::of_interactor(interactor)?, then.as_deref())
            }
            checking => (CheckerSession::of_checker(checking.tools()[0])?, None),
        };
        let has_passes = session.tool.passes > 1;
        let kept = scratch::dir("passes")?;
        let (mut input, mut test) = (trial.data.input.path()?.to_owned(), trial.test.clone());
        let (mut earlier, mut dialogues): (Option<TestResult>, Vec<Message>) = (None, Vec::new());

        loop {
            let (number, trial) = (session.pass, Trial { test: &test, ..trial });
            let pass = match session.is_interactor {
                true => self.converse(trial, &session, &input, terms)?,
                false => Some(self.batch_pass(trial, &session, &input)?),
            };
            let Some(Pass { run, mut result, dialogue, doubtful }) = pass else { return Ok(None) };

            let is_tools_word = matches!(result.verdict, Verdict::Ac | Verdict::Wa);
            let next = if is_tools_word { session.next_input(&result, kept.path())? } else { None };
            if let (None, Verdict::Ac, Some(checking)) = (&next, result.verdict, then) {
                let account = session.account().map_or_else(memory_file, Ok)?;
                result = self.check_by(checking, trial.problem, trial.data, &account)?;
            }
            if has_passes {
                let in_pass = |message| msg!(dialogue_in_pass, pass = number, message);
                result.message = result.message.map(|message| message.map_statement(in_pass));
                dialogues.extend(dialogue.as_ref().map(|_| msg!(dialogue_pass_heading, pass = number)));
            }
            dialogues.extend(dialogue);

            let mut attempt = Attempt::of(&run, result);
            attempt.doubtful |= doubtful;
            if let Some(earlier) = &earlier {
                take_larger_figures(&mut attempt.result, earlier);
            }
            let Some(next) = next else {
                if session.is_interactor {
                    let evidence = attempt.result.evidence.get_or_insert_default();
                    (evidence.dialogue, evidence.output) =
                        (Some(Message::list(Joint::Lines, dialogues).worded()), None);
                }
                return Ok(Some(attempt));
            };

            (input, earlier) = (next, Some(attempt.result));
            session.hand_over_shared_file(&mut test.given.files);
        }
    }

    fn batch_pass(&self, trial: Trial, checker: &CheckerSession, input: &Path) -> Result<Pass> {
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

fn take_larger_figures(result: &mut TestResult, other: &TestResult) {
    let larger = |a: Option<f64>, b: Option<f64>| a.zip(b).map(|(a, b)| a.max(b));
    result.cpu_ms = larger(result.cpu_ms, other.cpu_ms);
    result.wall_ms = larger(result.wall_ms, other.wall_ms);
    result.memory_kib = result.memory_kib.max(other.memory_kib);
}
