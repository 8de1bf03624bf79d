//! Judging an output: by comparison, or by the problem's checker.

mod credit;
mod protocols;
mod testlib;

use std::fs::File;
use std::io::Seek;
use std::path::Path;

pub(super) use protocols::{Consultation, ending, has_crashed};

use super::Engine;
use super::data::TestData;
use crate::base::error::{Error, IoContext, Result};
use crate::compare::{self, Mismatch, Rejection};
use crate::problem::{Checking, Problem, Test};
use crate::results::{Evidence, TestResult, Verdict};

impl Engine {
    /// Judges any output as if a program had printed it for `test`: AC, WA or JE, without figures.
    pub fn check_output(&self, problem: &Problem, test: &Test, output: &File) -> TestResult {
        let checked =
            TestData::inspect(problem, test, false).and_then(|data| self.check(problem, test, &data, output));
        checked.unwrap_or_else(|error| TestResult::new(Verdict::Je, Some(error.to_string())))
    }

    pub(super) fn check(
        &self,
        problem: &Problem,
        test: &Test,
        data: &TestData,
        output: &File,
    ) -> Result<TestResult> {
        self.check_by(problem.checking_of(test), problem, data, output)
    }

    pub(super) fn check_by(
        &self,
        checking: &Checking,
        problem: &Problem,
        data: &TestData,
        output: &File,
    ) -> Result<TestResult> {
        let answer = || data.answer.as_ref().ok_or_else(|| Error::judge("this test has no answer"));
        let compared = |mismatch: Option<Mismatch>| match mismatch {
            None => TestResult::new(Verdict::Ac, None),
            Some(Mismatch { message, difference }) => TestResult {
                evidence: Some(Box::new(Evidence { difference: Some(difference), ..Evidence::default() })),
                ..TestResult::new(Verdict::Wa, Some(message))
            },
        };
        match checking {
            Checking::Compare(mode) => {
                let answer = answer()?;
                compare::compare(*mode, &answer.open()?, output)
                    .cannot("read it", answer.path()?)
                    .map(compared)
            }
            Checking::Standard(standard) => {
                let answer = answer()?;
                match standard.compare(&answer.open()?, output).cannot("read it", answer.path()?)? {
                    None => Ok(compared(None)),
                    Some(Rejection::Wrong(mismatch)) => Ok(compared(Some(mismatch))),
                    Some(Rejection::BadAnswer(cause)) => {
                        Err(Error::judge(cause).advice("correct the answer, or name another checker"))
                    }
                }
            }
            Checking::Checker(_) | Checking::Checkers(_) => {
                let mut result = TestResult::new(Verdict::Ac, None);
                for checker in checking.tools() {
                    result = self.ask_checker(
                        &Consultation::new(checker)?,
                        problem,
                        data.input.path()?,
                        data,
                        output,
                    )?;
                    if result.verdict != Verdict::Ac {
                        break;
                    }
                }
                Ok(result)
            }
            Checking::Interactive { .. } => {
                Err(Error::judge("an interactive problem judges a dialogue, not an output"))
            }
        }
    }

    /// Runs a checker once. In a later pass `input` is no longer the test's own.
    pub(super) fn ask_checker(
        &self,
        checker: &Consultation,
        problem: &Problem,
        input: &Path,
        data: &TestData,
        mut output: &File,
    ) -> Result<TestResult> {
        let program = self.tool(&checker.tool.source)?;
        let (command, limits) =
            checker.command(self, &program, problem.tool_limits, input, data.answer_path()?)?;
        output.rewind().cannot("check against it", input)?;
        checker.verdict(&self.run_tool_command(&program, command, limits, output)?)
    }
}
