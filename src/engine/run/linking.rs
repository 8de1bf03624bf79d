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
        let may_differ = matches!(result.verdict, Verdict::Wa | Verdict::Re) && !trial.cancel.is_cancelled();
        let Some(program) = may_differ.then(|| self.toolchain.linked_dynamically(trial.program)).flatten()
        else {
            return Ok(result);
        };
        let attempts = std::iter::repeat_with(|| self.judge_trial(Trial { program, ..trial }).ok());
        let mut passes = attempts
            .take(PASSES_NEEDED)
            .map_while(|result| result.filter(|result| result.verdict == Verdict::Ac));
        Ok(passes.nth(PASSES_NEEDED - 1).unwrap_or(result))
    }
}
