//! How one pass of a test went.

use crate::engine::run::Run;
use crate::engine::trial::Trial;
use crate::message::Message;
use crate::results::{TestResult, Verdict};

pub struct Pass {
    /// The submission's run.
    pub run: Run,
    pub result: TestResult,
    pub dialogue: Option<Message>,
    /// Other work on the machine may have held the dialogue up.
    pub doubtful: bool,
}

/// The verdict that a run earns whatever it said.
pub fn failure(run: &Run, trial: Trial) -> Option<TestResult> {
    let is_forgiven = |failure: &TestResult| trial.ignores_exit_code() && run.is_exit_code_alone(failure);
    run.failure(trial.program).filter(|failure| !is_forgiven(failure))
}

/// Credit, even in part, goes only to a submission that also ends well.
pub fn rejects(ruling: &TestResult) -> bool {
    ruling.verdict == Verdict::Wa && ruling.score == 0.0 && !ruling.accepted_in_part
}
