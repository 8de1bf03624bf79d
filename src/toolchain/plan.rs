//! A source that has been read: all that is known of a program before it is compiled.

use std::collections::HashSet;
use std::sync::Arc;

use super::installed::Installed;
use super::language::Language;
use super::stage::Staged;
use crate::base::encoding::Encoding;
use crate::base::error::Result;
use crate::cache::Key;
use crate::source::{Source, Variant};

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
    /// C or C++ with AddressSanitizer alone, to find leaks and memory errors.
    Sanitized,
    /// C or C++ in which a local variable without a first value starts as zero.
    Zeroed,
    /// As `Zeroed`, but such a variable starts as a pattern that is far from zero.
    Patterned,
}

/// A source that has been read, and is ready to be built.
#[derive(Clone)]
pub struct Plan {
    pub language: Arc<Language>,
    /// Covers the files with their names, the compiler or interpreter, and the flags.
    pub key: Key,
    pub(super) profile: Profile,
    is_confined: bool,
    /// Flags such as `-std=gnu++2a`, to be tried in turn.
    pub(super) standards: Vec<&'static str>,
    pub(super) installed: Arc<Installed>,
    pub(super) staged: Staged,
}

impl Plan {
    pub(super) fn new(
        staged: Staged,
        language: Arc<Language>,
        profile: Profile,
        standards: Vec<&'static str>,
        is_confined: bool,
    ) -> Result<Self> {
        let installed = language.installed()?;
        let key = installed.identity;
        Ok(Self { language, key, profile, is_confined, standards, installed, staged }.with_fresh_key())
    }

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

    /// The files that the compiler is given, the main one first.
    pub fn sources(&self) -> &[String] {
        &self.staged.sources
    }

    /// The files that are built with the main one, under the names by which it knows them.
    pub fn helpers(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.staged.helpers().map(|(name, file)| (name.as_str(), &*file.content))
    }

    /// Whether the program would break if its main file had another name, or lay at the top.
    pub fn depends_on_its_place(&self) -> bool {
        self.staged.depends_on_its_place(&self.language)
    }

    /// The name of each file that was read in an encoding that is only a guess, and not UTF-8.
    pub fn guesses(&self) -> impl Iterator<Item = (String, Encoding)> {
        self.staged.guesses()
    }

    /// The other programs that the author may have meant by these files.
    pub fn variants(&self, source: &Source) -> Vec<Variant> {
        self.staged.variants(source, &self.language)
    }

    /// How many of these letters stand in the code, outside its comments.
    pub fn count_letters(&self, letters: &HashSet<char>) -> usize {
        self.staged.count_letters(letters, &self.language)
    }
}
