//! The commands that put a problem itself to the test: check, add, gen, stress and audit.

pub mod add;
mod agreement;
pub mod audit;
pub mod changed;
pub mod check;
pub mod explain;
pub mod generate;
pub mod inputs;
mod samples;
pub mod search;
pub mod stress;
mod tidy;

use crate::message::Message;
use crate::results::Verdict;

/// What was said of a failure, or else what its verdict means.
fn reason(verdict: Verdict, said: Option<&str>) -> Message {
    said.map_or_else(|| verdict.meaning(), Message::verbatim)
}
