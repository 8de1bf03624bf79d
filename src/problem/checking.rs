//! How an output is judged.

use crate::base::source::Source;
use crate::compare::Mode;

#[derive(Clone, Debug)]
pub enum Checking {
    /// Against the answer file, by the judge itself.
    Compare(Mode),
    Checker(Tool),
}

impl Default for Checking {
    fn default() -> Self {
        Self::Compare(Mode::Tokens)
    }
}

impl Checking {
    pub fn needs_answer(&self) -> bool {
        matches!(self, Self::Compare(_))
    }

    /// The programs that take part in judging.
    pub fn tools(&self) -> Vec<&Tool> {
        match self {
            Self::Compare(_) => Vec::new(),
            Self::Checker(checker) => vec![checker],
        }
    }

    /// Everything but the programs' own code that a verdict depends on, for the cache key.
    pub fn fingerprint(&self) -> String {
        match self {
            Self::Compare(mode) => format!("{mode:?}"),
            Self::Checker(checker) => format!("{:?} {:?}", checker.protocol, checker.args),
        }
    }
}

/// A program of the problem's author, and the convention by which it is called.
#[derive(Clone, Debug)]
pub struct Tool {
    pub source: Source,
    pub protocol: Protocol,
    pub args: Vec<String>,
}

impl Tool {
    pub fn testlib(source: Source) -> Self {
        Self { source, protocol: Protocol::Testlib, args: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
}
