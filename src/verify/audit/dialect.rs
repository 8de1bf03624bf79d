//! The languages whose programs can be mutated.

use crate::syntax::Grammar;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    C,
    Cpp,
    Java,
    Rust,
    Python,
}

impl Dialect {
    pub fn of(language: &str) -> Option<Self> {
        match language {
            "c" => Some(Self::C),
            "cpp" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "rust" => Some(Self::Rust),
            "python" | "pypy" => Some(Self::Python),
            _ => None,
        }
    }

    pub fn grammar(self) -> Option<&'static Grammar> {
        Grammar::named(match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Rust => "rust",
            Self::Python => "python",
        })
    }
}
