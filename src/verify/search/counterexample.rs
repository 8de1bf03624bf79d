//! A failure as it is shown.

use std::io;

use super::fresh_test::Failure;
use super::tester::Tester;
use crate::base::bytes::Bytes;
use crate::base::error::{Action, IoContext, Result};
use crate::base::{files, text};
use crate::results::{Counterexample, Verdict};
use crate::toolchain::Program;

const SHOWN_BYTES: usize = 2000;
const SHOWN_LINES: usize = 20;

impl Tester<'_> {
    /// A failure with both outputs, cut short for reading.
    pub fn counterexample(&self, program: &Program, failure: &Failure) -> Result<Counterexample> {
        let Failure { fresh, result } = failure;
        let start = |bytes: &dyn Bytes| excerpt(bytes).cannot(Action::Read, &fresh.test.input);
        let evidence = result.evidence.clone().unwrap_or_default();
        let got = match result.verdict {
            _ if !self.problem.checking.method.is_batch() => evidence.dialogue.unwrap_or_default(),
            Verdict::Tle | Verdict::Mle => String::new(),
            _ => start(&self.engine.run(program, self.problem, &fresh.test)?.output)?,
        };
        let expected = fresh.test.answer.as_deref().map(|answer| start(&files::open(answer)?)).transpose()?;
        Ok(Counterexample {
            verdict: result.verdict,
            input: start(&fresh.input.as_bytes())?,
            expected: expected.unwrap_or_default(),
            got,
            message: result.message.clone(),
        })
    }
}

fn excerpt(bytes: &dyn Bytes) -> io::Result<String> {
    let start = text::from_bytes(&bytes.slice(0, SHOWN_BYTES)?);
    let is_whole = bytes.size()? <= SHOWN_BYTES as u64 && start.lines().count() <= SHOWN_LINES;
    let cut = || start.lines().take(SHOWN_LINES).chain(["..."]).collect::<Vec<_>>().join("\n");
    Ok(if is_whole { start.clone() } else { cut() })
}
