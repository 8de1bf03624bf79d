//! The whole of each command, from a request to a report. The folders beside this one do the work
//! on one problem.

mod add;
mod audit;
mod check;
mod generate;
mod searching;
mod stress;

pub use add::{AddRequest, add};
pub use audit::{AuditRequest, HandedIn, audit};
pub use check::{CheckOutcome, CheckRequest, check};
pub use generate::{GenOutcome, generate};
pub use stress::{StressOutcome, StressRequest, Unsaved, stress};

use super::explain::{self, Reader};
use crate::engine::Job;
use crate::message::msg;
use crate::results::{Finding, Judgement};
use crate::session::Session;

/// Adds to each failed result why it fails. The findings say for which problems no input could be sought.
pub fn explain(session: &Session, jobs: &[Job], results: &mut [Judgement], reader: Reader) -> Vec<Finding> {
    let stage = session.listener.stage(msg!(progress_explaining));
    stage.plan(jobs.len());
    explain::explain(&session.engine, jobs, results, reader, &|| stage.advance(1))
}
