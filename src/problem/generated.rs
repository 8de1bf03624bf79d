//! Tests that are made on demand.

use crate::base::source::Source;

/// How a test's files are made. The answer always comes from the reference.
#[derive(Clone, Debug)]
pub enum Recipe {
    /// The input is stored; only the answer is made.
    Answer,
    /// The input is what this program prints.
    Program { source: Source, args: Vec<String> },
}
