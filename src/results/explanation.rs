//! Why a program fails, and a small input that shows it.

use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::message::Message;

/// Under `grade` it quotes no hidden test, so a student may see it all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// Plain sentences, such as "line 14: signed integer overflow".
    pub causes: Vec<Message>,
    pub counterexample: Option<Counterexample>,
}

/// A freshly made input on which a program fails. Long texts are cut short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub verdict: Verdict,
    /// The program's arguments, as one would type them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    pub input: String,
    pub expected: String,
    pub got: String,
    pub message: Option<Message>,
}
