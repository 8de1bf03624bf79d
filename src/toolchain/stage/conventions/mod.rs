//! How each language's files find each other.
//!
//! A language whose files are merely put beside the program needs nothing here. Any other gets a
//! file with its `CONVENTIONS`, and a place in `ALL`.

mod c;
mod go;
mod java;
mod node;
mod pascal;
mod plain;
mod python;
mod rust;

pub use python::is_pythons_own;

use super::Staged;
use super::draft::{Call, Draft, Files};
use super::neighbours::Neighbours;
use crate::base::error::Result;
use crate::toolchain::Language;

/// The first that suits a language is used.
const ALL: &[&Conventions] = &[
    &c::CONVENTIONS,
    &java::CONVENTIONS,
    &python::CONVENTIONS,
    &node::CONVENTIONS,
    &rust::CONVENTIONS,
    &go::CONVENTIONS,
    &pascal::CONVENTIONS,
];

pub struct Conventions {
    suits: fn(&Language) -> bool,
    /// Adds the files that a draft's own files use, and names them all as the tools want.
    pub gather: fn(&mut Draft, &Neighbours) -> Result<()>,
    /// What is left of `gather` for a program of one file that lies nowhere.
    pub name_lone_file: fn(&mut Draft),
    /// Changes a called program's files as they are written, so that its caller can reach its
    /// functions, and what its author left in to try them does no harm. Lines keep their numbers.
    pub make_callable: fn(&mut Files, &Staged, &Call),
}

impl Conventions {
    const fn new(suits: fn(&Language) -> bool, gather: fn(&mut Draft, &Neighbours) -> Result<()>) -> Self {
        Self { suits, gather, name_lone_file: |_| {}, make_callable: |_, _, _| {} }
    }

    pub fn of(language: &Language) -> &'static Self {
        ALL.iter().copied().find(|conventions| (conventions.suits)(language)).unwrap_or(&plain::CONVENTIONS)
    }
}
