//! A `[languages.NAME]` table, as `judge.toml` and the built-in list spell it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::toml_file::Words;
use super::units::Size;

/// Every key is optional, so that a user's table changes only what it names.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageTable {
    pub extensions: Option<Words>,
    pub compile: Option<Words>,
    pub flags: Option<Words>,
    pub static_flags: Option<Words>,
    pub debug_flags: Option<Words>,
    pub run: Option<Words>,
    pub env: Option<BTreeMap<String, String>>,
    pub time_factor: Option<f64>,
    pub memory_extra: Option<Size>,
    pub out_of_memory: Option<Vec<String>>,
    pub processes: Option<bool>,
    pub read: Option<Vec<String>>,
    pub locate: Option<Words>,
    pub locate_prefix: Option<String>,
    pub layout: Option<Layout>,
    pub example: Option<String>,
    pub install: Option<String>,
}

/// The conventions by which a language's files are named and find each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Plain,
    C,
    Java,
    Python,
    Node,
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
            install: self.install.or(base.install),
        }
    }
}
