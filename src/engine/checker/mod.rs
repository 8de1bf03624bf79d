//! Judging an output: by comparison, or by the problem's checker.

mod credit;
mod protocols;
mod readings;
mod testlib;

use std::fs::File;
use std::io::Seek;
use std::path::Path;

pub(super) use protocols::{Consultation, ending, has_crashed};

use super::Engine;
use super::data::TestData;
use crate::base::error::{Error, IoContext, Result};
use crate::compare::{self, Mismatch, Mode, Rejection};
use crate::problem::{CheckMethod, Problem, Test};
use crate::results::{Evidence, TestResult, Verdict};

impl Engine {
    /// Judges any output as if a program had printed it for `test`: AC, WA or JE, without figures.
    pub fn check_output(&self, problem: &Problem, test: &Test, output: &File) -> TestResult {
        let checked =
            TestData::inspect(problem, test, false).and_then(|data| self.check(problem, test, &data, output));
        checked.unwrap_or_else(|error| TestResult::new(Verdict::Je, Some(error.with_place())))
    }

    pub(super) fn check(
        &self,
        problem: &Problem,
        test: &Test,
        data: &TestData,
        output: &File,
    ) -> Result<TestResult> {
        self.check_by(problem.check_method_of(test), problem, data, output)
    }

    pub(super) fn check_by(
        &self,
        checking: &CheckMethod,
        problem: &Problem,
        data: &TestData,
        output: &File,
    ) -> Result<TestResult> {
        let answer = || data.answer.as_ref().ok_or_else(|| Error::judge("this test has no answer"));
        match checking {
            CheckMethod::Compare(mode) => {
                let answer = answer()?;
                let comparison = |answer: &File, output: &File| {
                    Ok(compare::compare(*mode, answer, output)?.map(Rejection::Wrong))
                };
                let mut result = compared(readings::compare(answer, output, &comparison)?)?;
                result.layout_differs = *mode == Mode::Tokens
                    && result.verdict == Verdict::Ac
                    && readings::layout_differs(answer, output)?;
                Ok(result)
            }
            CheckMethod::Standard(standard) => {
                compared(readings::compare(answer()?, output, &|answer, output| {
                    standard.compare(answer, output)
                })?)
            }
            CheckMethod::Checker(_) | CheckMethod::Checkers(_) => {
                let mut best = self.ask_checkers(checking, problem, data, output);
                let score = |result: &Result<TestResult>| result.as_ref().map_or(0.0, |result| result.score);
                if score(&best) < 1.0 {
                    for text in readings::of_output(output)? {
                        let result = self.ask_checkers(checking, problem, data, &text);
                        best = if score(&result) > score(&best) { result } else { best };
                    }
                }
                best
            }
            CheckMethod::Interactive { .. } => {
                Err(Error::judge("an interactive problem judges a dialogue, not an output"))
            }
        }
    }

    /// The word of the first checker that does not accept, or else of the last.
    fn ask_checkers(
        &self,
        checking: &CheckMethod,
        problem: &Problem,
        data: &TestData,
        output: &File,
    ) -> Result<TestResult> {
        let mut result = TestResult::new(Verdict::Ac, None);
        for checker in checking.tools() {
            result =
                self.ask_checker(&Consultation::new(checker)?, problem, data.input.path()?, data, output)?;
            if result.verdict != Verdict::Ac {
                break;
            }
        }
        Ok(result)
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
            checker.command(self, &program, problem.checking.tool_limits, input, data.answer_path()?)?;
        output.rewind().cannot("check against it", input)?;
        checker.verdict(&self.run_tool_command(&program, command, limits, output)?)
    }
}

fn compared(rejection: Option<Rejection>) -> Result<TestResult> {
    match rejection {
        None => Ok(TestResult::new(Verdict::Ac, None)),
        Some(Rejection::Wrong(Mismatch { message, difference })) => Ok(TestResult {
            evidence: Some(Box::new(Evidence { difference: Some(difference), ..Evidence::default() })),
            ..TestResult::new(Verdict::Wa, Some(message))
        }),
        Some(Rejection::BadAnswer(cause)) => {
            Err(Error::judge(cause).advice("correct the answer, or name another checker"))
        }
    }
}
