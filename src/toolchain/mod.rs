//! Languages, finding their compilers, and turning a source into a program.
//!
//! A build has two steps. `plan` reads the source and yields the cache key without compiling, so
//! that cached results need no program at all; `build` then fetches or compiles it.

mod compile;
mod diagnosis;
mod elf;
mod error;
mod folder;
mod health;
mod installed;
mod language;
mod languages;
mod linking;
mod plan;
mod precompiled;
mod program;
mod stage;
mod step;
mod store;
mod template;
#[cfg(test)]
mod tests;
mod warm_up;
mod warnings;

use std::sync::{Arc, Mutex};

pub use error::BuildError;
pub use language::Language;
pub use languages::Languages;
pub use plan::{Plan, Profile};
pub use program::Program;
pub use stage::used_files;

use crate::base::error::Error;
use crate::cache::Cache;
use crate::sandbox::Sandbox;
use crate::source::Source;
use stage::Staged;

pub struct Toolchain {
    pub languages: Languages,
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
    precompiled: precompiled::Headers,
    references: Mutex<Vec<health::Reference>>,
}

impl Toolchain {
    pub fn new(languages: Languages, sandbox: Arc<Sandbox>, cache: Arc<Cache>) -> Self {
        Self {
            languages,
            sandbox,
            cache,
            precompiled: precompiled::Headers::default(),
            references: Mutex::default(),
        }
    }

    pub fn plan(&self, source: &Source, profile: Profile) -> Result<Plan, BuildError> {
        let language = self.languages.of(source)?;
        let staged = Staged::read(source, &language)?;
        Plan::new(staged, language, profile, source.standards.clone(), self.sandbox.confines())
            .map_err(BuildError::NotInstalled)
    }

    /// A plan for a program that a language's table holds.
    fn plan_text(&self, text: &str, language: &Arc<Language>) -> Result<Plan, Error> {
        self.plan_staged(Staged::of_example(text, language), language)
    }

    fn plan_staged(&self, staged: Staged, language: &Arc<Language>) -> Result<Plan, Error> {
        Plan::new(staged, Arc::clone(language), Profile::Contest, Vec::new(), self.sandbox.confines())
    }
}
