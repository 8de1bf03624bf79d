//! Writing a native problem as another judge's package, and proving that it judges alike.

mod contents;
mod hydro;
mod icpc;
mod luogu;
mod programs;
mod rejudge;
mod subtasks;
mod workflow;

use contents::Contents;
pub use workflow::{ExportRequest, Exported, export};

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::message::{Message, msg};
use crate::problem::{Problem, Solution};
use crate::results::Judgement;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Luogu,
    Hydro,
    #[value(alias = "kattis", alias = "domjudge")]
    Icpc,
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Self::Luogu => "Luogu",
            Self::Hydro => "Hydro",
            Self::Icpc => "ICPC",
        }
    }

    /// What a problem's package is called. The ICPC format allows only small letters and digits.
    pub fn package_name(self, problem: &Problem) -> String {
        let plain: String = problem.slug.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
        match self {
            Self::Icpc if plain.is_empty() => {
                format!("p{}", &blake3::hash(problem.slug.as_bytes()).to_hex()[..8])
            }
            Self::Icpc => plain,
            _ => problem.slug.clone(),
        }
    }

    /// The package of a prepared problem, but for its solutions.
    pub fn contents(self, engine: &Engine, problem: &Problem) -> Result<Contents> {
        let contents = match self {
            Self::Luogu => luogu::contents(engine, problem),
            Self::Hydro => hydro::contents(engine, problem),
            Self::Icpc => icpc::contents(engine, problem),
        };
        let mut contents = contents
            .map_err(|error| Error { path: error.path.or(Some(problem.origin.dir.clone())), ..error })?;
        if problem.checking.ignore_exit_code {
            contents.notes.push(msg!(export_exit_code_lost));
        }
        Ok(contents)
    }

    /// Adds the solutions where the format has a place for them, each with its result here.
    pub fn add_solutions(self, engine: &Engine, contents: &mut Contents, judged: &[(&Solution, &Judgement)]) {
        if self == Self::Icpc {
            icpc::add_solutions(engine, contents, judged);
        }
    }

    /// What is to be said of the size of the written zip.
    pub fn note_on_size(self, zip: &Path) -> Option<Message> {
        luogu::note_on_size(zip.metadata().ok()?.len()).filter(|_| self == Self::Luogu)
    }
}

/// A YAML string, whatever it holds. JSON would leave bare what YAML refuses or reads as a line break.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() || ['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'].contains(&c) => {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
