//! Letting the compiler settle which files belong to a program.

use super::Staged;
use crate::toolchain::BuildError;

/// Bounds the time that a program which cannot be built takes.
const MOST_ATTEMPTS: usize = 8;

impl Staged {
    /// Whether any attempt compiles more than the main file.
    pub fn may_link_others(&self) -> bool {
        self.attempts.iter().chain([&self.sources]).any(|sources| sources.len() > 1)
    }

    /// Tries each list of sources until one builds. A file in which the compiler finds an error is
    /// left out from then on, since it may be a scratch file. If none builds, the error is that of `sources`.
    pub fn first_that_builds<T>(
        &self,
        compile: &dyn Fn(&[String]) -> Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        let lists =
            if self.attempts.is_empty() { std::slice::from_ref(&self.sources) } else { &self.attempts };
        let mut failures: Vec<(Vec<String>, String)> = Vec::new();
        for list in lists {
            while failures.len() < MOST_ATTEMPTS {
                let is_broken = |name: &&String| failures.iter().any(|(_, said)| blames(said, name));
                let is_kept =
                    |name: &&String| **name == self.main || self.required.contains(name) || !is_broken(name);
                let sources: Vec<String> = list.iter().filter(is_kept).cloned().collect();
                if failures.iter().any(|(tried, _)| *tried == sources) {
                    break;
                }
                match compile(&sources) {
                    Err(BuildError::Rejected(said)) => failures.push((sources, said)),
                    other => return other,
                }
            }
        }
        let at = failures.iter().position(|(tried, _)| *tried == self.sources).unwrap_or_default();
        Err(BuildError::Rejected(failures.swap_remove(at).1))
    }
}

/// Whether a compiler's message has an error in this file, in the usual form `name:line: ...`.
fn blames(said: &str, name: &str) -> bool {
    let is_error = |rest: &str| {
        // Go has no warnings, and does not say "error".
        rest.starts_with(|c: char| c.is_ascii_digit()) && (rest.contains("error") || name.ends_with(".go"))
    };
    let after_name = |line| str::trim_start_matches(line, "./").strip_prefix(name)?.strip_prefix(':');
    said.lines().filter_map(after_name).any(is_error)
}
