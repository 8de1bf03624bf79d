//! A [`Naming`] for each grammar.

mod c;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

use super::naming::Naming;
use crate::syntax::Grammar;

impl Naming {
    /// `None` for a grammar in which rules cannot be searched for.
    pub fn of(grammar: &Grammar) -> Option<&'static Self> {
        Some(match grammar.name() {
            "c" => &c::C,
            "cpp" => &c::CPP,
            "go" => &go::NAMING,
            "java" => &java::NAMING,
            "javascript" => &javascript::NAMING,
            "python" => &python::NAMING,
            "rust" => &rust::NAMING,
            _ => return None,
        })
    }
}
