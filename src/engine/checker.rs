//! Judging an output: by comparison, or by the problem's checker.

use std::fs::File;
use std::io::Seek;

use super::data::TestData;
use super::{Engine, Run, ToolCall};
use crate::base::error::{Error, IoContext, Result};
use crate::base::text;
use crate::compare;
use crate::problem::{Checking, Problem, Test, Tool};
use crate::results::{Evidence, TestResult, Verdict};
use crate::sandbox::Ending;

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
        match test.checking.as_ref().unwrap_or(&problem.checking) {
            Checking::Compare(mode) => {
                let answer = data
                    .answer
                    .as_ref()
                    .ok_or_else(|| Error::judge("this test has no answer").path(&test.input))?;
                let Some(mismatch) =
                    compare::compare(*mode, &answer.open()?, output).cannot("read it", answer.path()?)?
                else {
                    return Ok(TestResult::new(Verdict::Ac, None));
                };
                let evidence = Evidence { difference: Some(mismatch.difference), ..Evidence::default() };
                Ok(TestResult {
                    evidence: Some(Box::new(evidence)),
                    ..TestResult::new(Verdict::Wa, Some(mismatch.message))
                })
            }
            Checking::Checker(checker) => self.ask_checker(problem, checker, data, output),
        }
    }

    fn ask_checker(
        &self,
        problem: &Problem,
        checker: &Tool,
        data: &TestData,
        mut output: &File,
    ) -> Result<TestResult> {
        let (input, answer) = (data.input.path()?, data.answer_path()?);
        output.rewind().cannot("check against it", input)?;
        // The output has no name; the checker opens it as its standard input.
        let args = [input.into(), "/dev/stdin".into(), answer.into()]
            .into_iter()
            .chain(checker.args.iter().map(Into::into))
            .collect();
        let call = ToolCall { args, stdin: Some(output), read: vec![input, answer], folder: None };
        let run = self.run_tool(&*self.tool(&checker.source)?, problem.tool_limits, &call)?;
        read_testlib(&run).map_err(|cause| {
            Error::judge(cause).path(&checker.source.main).advice("correct the checker or the test")
        })
    }
}

fn read_testlib(run: &Run) -> Result<TestResult, String> {
    let said = text::clip(&text::one_line(run.stderr.trim().lines().next().unwrap_or_default()), 300);
    let after = |prefix: &str| said.strip_prefix(prefix).map(str::trim);
    let message =
        |prefix: &str| Some(after(prefix).unwrap_or(&said).to_owned()).filter(|message| !message.is_empty());
    let partial = |score: Option<f64>, rest: &str| match score {
        Some(score) if (0.0..=1.0).contains(&score) => {
            let verdict = if score == 1.0 { Verdict::Ac } else { Verdict::Wa };
            Ok(TestResult {
                score,
                ..TestResult::new(
                    verdict,
                    Some(format!("partly right ({score}) {rest}").trim_end().to_owned()),
                )
            })
        }
        _ => Err(format!("the checker's score is not a fraction from 0 to 1: {said}")),
    };
    // An uncaught exception exits with 1 too, and must never pass for a wrong answer.
    let crashed = ["Traceback (most recent call last)", "Exception in thread \"", "\nNode.js v"]
        .iter()
        .any(|sign| run.stderr.contains(sign));
    match (run.outcome.stopped, run.outcome.ending) {
        (None, Ending::Exited(_))
            if let Some((percent, rest)) =
                after("partially correct (").and_then(|rest| rest.split_once(')')) =>
        {
            partial(percent.parse().ok().map(|percent: f64| percent / 100.0), rest.trim())
        }
        (None, Ending::Exited(0)) => Ok(TestResult::new(Verdict::Ac, None)),
        (None, Ending::Exited(1 | 2 | 4 | 8)) if !crashed => Ok(TestResult::new(
            Verdict::Wa,
            message("wrong answer").or(Some("the checker rejected the output".to_owned())),
        )),
        (None, Ending::Exited(7)) => {
            let rest = after("points").unwrap_or(&said);
            let (score, rest) = rest.split_once(' ').unwrap_or((rest, ""));
            partial(score.parse().ok(), rest)
        }
        _ => Err(format!(
            "the checker {}: {}",
            run.outcome.in_words(),
            text::clip(run.stderr.trim().lines().last().unwrap_or("it said nothing"), 300)
        )),
    }
}
