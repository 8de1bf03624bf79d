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
        let file = fresh.test.expected.files.iter().find(|file| Some(&file.name) == evidence.file.as_ref());
        let got = match result.verdict {
            _ if !self.problem.checking.method.is_batch() => evidence.dialogue.unwrap_or_default(),
            Verdict::Tle | Verdict::Mle => String::new(),
            _ => {
                let run = self.engine.run(program, self.problem, &fresh.test)?;
                match file {
                    Some(file) => run.left_file(&file.name).map_or(Ok(String::new()), |left| start(&left))?,
                    None => start(&run.output)?,
                }
            }
        };
        let answer = file.map(|file| &file.path).or(fresh.test.answer.as_ref());
        let expected = answer.map(|answer| start(&files::open(answer)?)).transpose()?;
        Ok(Counterexample {
            verdict: result.verdict,
            command: fresh.test.given.typed_args(),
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
