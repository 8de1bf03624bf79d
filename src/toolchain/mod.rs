//! Languages, finding their compilers, and turning a source into a program.
//!
//! A build has two steps. `plan` reads the source and yields the cache key without compiling, so
//! that cached results need no program at all; `build` then fetches or compiles it.

mod compile;
mod elf;
mod health;
mod installed;
mod language;
mod linking;
mod precompiled;
mod program;
mod stage;
mod step;
#[cfg(test)]
mod tests;
mod warm_up;

use std::sync::{Arc, Mutex};

pub use language::{Language, Languages};
pub use program::Program;
pub use stage::used_files;

use crate::base::error::Error;
use crate::cache::{Cache, Key};
use crate::sandbox::Sandbox;
use crate::source::Source;
use installed::Installed;
use stage::Staged;

/// Raised whenever the same files and commands may come to give another program.
const BUILD_RULES: u32 = 2;

/// What a program is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As contest judges build it.
    Contest,
    /// As `Contest`, but never linked statically: a second opinion on a failed test.
    Dynamic,
    /// With sanitizers or overflow checks, to explain a failure.
    Debug,
    /// C or C++ in which a local variable without a first value starts as zero.
    Zeroed,
    /// As `Zeroed`, but such a variable starts as a pattern that is far from zero.
    Patterned,
}

#[derive(Clone, Debug)]
pub enum BuildError {
    /// CE, with the start of what the compiler said.
    Rejected(String),
    /// CE too, but a slower or busier machine may be the reason, so it is never cached.
    TimedOut(String),
    /// It cannot run here and is not wrong for that, such as a Windows executable.
    Review(Error),
    /// The language's compiler or interpreter is not on this machine.
    NotInstalled(Error),
    /// The file is unreadable or in no known language, or the judge failed.
    Failed(Error),
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// A source that has been read, and is ready to be built.
#[derive(Clone)]
pub struct Plan {
    pub language: Arc<Language>,
    /// Covers the files with their names, the compiler or interpreter, and the flags.
    pub key: Key,
    profile: Profile,
    is_confined: bool,
    /// Flags such as `-std=gnu++2a`, to be tried in turn.
    standards: Vec<&'static str>,
    installed: Arc<Installed>,
    staged: Staged,
}

impl Plan {
    fn with_fresh_key(self) -> Self {
        Self { key: self.key_with(self.staged.key()), ..self }
    }

    fn key_with(&self, files: Key) -> Key {
        Key::of("program")
            .key(self.installed.identity)
            .value(&(BUILD_RULES, self.profile, self.is_confined, &self.standards))
            .key(files)
            .finish()
    }

    /// The same files for another profile and, if it is given, with another text as the main file.
    pub fn variant(&self, profile: Profile, main_text: Option<&str>) -> Self {
        let staged = main_text.map_or_else(|| self.staged.clone(), |text| self.staged.with_main_text(text));
        Self { profile, staged, ..self.clone() }.with_fresh_key()
    }

    /// Equal for copies of one program under other names, where the name can change no verdict.
    pub fn nameless_key(&self) -> Option<Key> {
        self.staged.nameless_key(&self.language).map(|files| self.key_with(files))
    }

    /// The main file, decoded; empty for an executable.
    pub fn text(&self) -> &str {
        self.staged.main_text()
    }

    /// The path under which the main file is compiled: its author's, as far as the tools can take that.
    pub fn main_name(&self) -> &str {
        &self.staged.main
    }
}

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
        self.plan_staged(Staged::read(source, &language)?, language, profile, source.standards.clone())
            .map_err(BuildError::NotInstalled)
    }

    /// A plan for a program that a language's table holds.
    fn plan_text(&self, text: &str, language: &Arc<Language>) -> Result<Plan, Error> {
        self.plan_staged(
            Staged::of_example(text, language),
            Arc::clone(language),
            Profile::Contest,
            Vec::new(),
        )
    }

    fn plan_staged(
        &self,
        staged: Staged,
        language: Arc<Language>,
        profile: Profile,
        standards: Vec<&'static str>,
    ) -> Result<Plan, Error> {
        let (installed, is_confined) = (language.installed()?, self.sandbox.confines());
        let key = installed.identity;
        Ok(Plan { language, key, profile, is_confined, standards, installed, staged }.with_fresh_key())
    }
}
