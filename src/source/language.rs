//! A `[languages.NAME]` table, as `judge.toml` and the built-in list spell it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::toml_file::Words;
use crate::base::units::Size;

/// Every key is optional, so that a user's table changes only what it names.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LanguageTable {
    /// The extensions of this language's files.
    pub extensions: Option<Words>,
    /// The command that builds or checks a program.
    pub compile: Option<Words>,
    /// Extra words, put where a command has `{flags}`.
    pub flags: Option<Words>,
    /// Further flags for static linking.
    pub static_flags: Option<Words>,
    /// Further flags for `--explain`.
    pub debug_flags: Option<Words>,
    /// The command that runs a program.
    pub run: Option<Words>,
    /// Environment variables.
    pub env: Option<BTreeMap<String, String>>,
    /// Multiplies the time limit.
    pub time_factor: Option<f64>,
    /// Added to the memory limit.
    pub memory_extra: Option<Size>,
    /// Words on stderr that make a crash MLE.
    pub out_of_memory: Option<Vec<String>>,
    /// Let programs start processes.
    pub processes: Option<bool>,
    /// Further paths that programs may read.
    pub read: Option<Vec<String>>,
    /// A command that prints the real program or its folders.
    pub locate: Option<Words>,
    /// What those lines start with.
    pub locate_prefix: Option<String>,
    /// How files are named and find each other.
    pub layout: Option<Layout>,
    /// A correct program, to tell a broken toolchain from a wrong submission.
    pub example: Option<String>,
    /// A program to build first; every compile starts with what that left in the compiler's home folder.
    pub warm_up: Option<String>,
    /// How to install it, for the error message: a command, or a list of alternatives.
    pub install: Option<OneOrMore>,
}

/// A string, or a list of them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl OneOrMore {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::More(all) => all,
        }
    }
}

/// The words of a key; none if it is not set.
pub fn words(key: &Option<Words>) -> &[String] {
    key.as_ref().map_or(&[], |words| &words.0)
}

/// The conventions by which a language's files are named and find each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Plain,
    C,
    Java,
    Python,
    Node,
    Go,
    Pascal,
    Executable,
}

impl LanguageTable {
    /// This table's keys, and for the rest those of `base`.
    pub fn over(self, base: Self) -> Self {
        let mut env = base.env.unwrap_or_default();
        env.extend(self.env.unwrap_or_default());
        Self {
            extensions: self.extensions.or(base.extensions),
            compile: self.compile.or(base.compile),
            flags: self.flags.or(base.flags),
            static_flags: self.static_flags.or(base.static_flags),
            debug_flags: self.debug_flags.or(base.debug_flags),
            run: self.run.or(base.run),
            env: Some(env),
            time_factor: self.time_factor.or(base.time_factor),
            memory_extra: self.memory_extra.or(base.memory_extra),
            out_of_memory: self.out_of_memory.or(base.out_of_memory),
            processes: self.processes.or(base.processes),
            read: Some([base.read, self.read].into_iter().flatten().flatten().collect()),
            locate: self.locate.or(base.locate),
            locate_prefix: self.locate_prefix.or(base.locate_prefix),
            layout: self.layout.or(base.layout),
            example: self.example.or(base.example),
            warm_up: self.warm_up.or(base.warm_up),
            install: self.install.or(base.install),
        }
    }
}
