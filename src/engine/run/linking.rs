//! Static linking must cost no mark.
//!
//! A program that reads memory it never wrote, say past the end of an unterminated string, finds
//! other bytes there when it is linked statically. Its author saw it work, so it is tried their way too.

use crate::base::error::Result;
use crate::engine::Engine;
use crate::engine::trial::Trial;
use crate::results::{TestResult, Verdict};

/// So many passes in a row show that the linking made the difference, and not chance.
const PASSES_NEEDED: usize = 3;

impl Engine {
    /// As `judge_trial`, but a test that the program passes when it is linked in the usual way is passed.
    pub(in crate::engine) fn judge_however_linked(&self, trial: Trial) -> Result<TestResult> {
        let result = self.judge_trial(trial)?;
        if !matches!(result.verdict, Verdict::Wa | Verdict::Re) || trial.cancel.is_cancelled() {
            return Ok(result);
        }
        // The machine's trouble with the second try is JE, or the cache would keep a verdict that lacks it.
        let Some(program) = self.toolchain.linked_dynamically(trial.program)? else { return Ok(result) };
        let mut pass = None;
        for _ in 0..PASSES_NEEDED {
            match self.judge_trial(Trial { program, ..trial })? {
                again if again.verdict == Verdict::Ac => pass = Some(again),
                _ => return Ok(result),
            }
        }
        Ok(pass.unwrap_or(result))
    }
}
