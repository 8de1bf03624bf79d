//! How a problem's own judge treats each language.

use std::collections::BTreeMap;

use crate::base::source::{Source, SourceFile};
use crate::base::units;
use crate::message::{Joint, Message, msg};

#[derive(Clone, Debug, Default)]
pub struct LanguageRules {
    /// Where given, these replace the languages' own time factors, and one not listed has none.
    pub time_factors: Option<BTreeMap<String, f64>>,
    pub memory_factors: BTreeMap<String, f64>,
    /// The only languages that may be submitted.
    pub allowed: Option<Vec<String>>,
    /// The largest source that may be submitted, in bytes.
    pub source_limit: Option<u64>,
    /// Files built with every submission, such as a grader, by language or under [`Self::OTHERS`].
    pub included: BTreeMap<String, Vec<SourceFile>>,
    /// Python runs under PyPy where that is installed.
    pub prefers_pypy: bool,
}

impl LanguageRules {
    /// The key in `included` for every language that has no entry of its own.
    pub const OTHERS: &str = "default";

    /// The factor in force for a language whose own is `usual`.
    pub fn time_factor(&self, language: &str, usual: f64) -> f64 {
        self.time_factors.as_ref().map_or(usual, |factors| factors.get(language).copied().unwrap_or(1.0))
    }

    pub fn memory_factor(&self, language: &str) -> f64 {
        self.memory_factors.get(language).copied().unwrap_or(1.0)
    }

    /// A submission with the files that the problem adds to it, or why it is refused.
    pub fn complete(&self, source: &Source, language: &str) -> Result<Source, Message> {
        let language = if language == "pypy" { "python" } else { language };
        if let Some(allowed) =
            self.allowed.as_ref().filter(|names| !names.iter().any(|name| name == language))
        {
            return Err(msg!(
                problem_language_refused,
                allowed = Message::list(Joint::Comma, allowed),
                language
            ));
        }
        let size = source.main.metadata().map_or(0, |file| file.len());
        if let Some(limit) = self.source_limit.filter(|&limit| size > limit) {
            return Err(msg!(problem_source_too_large, limit = units::size(limit)));
        }
        let mut source = source.clone();
        for file in self.included.get(language).or(self.included.get(Self::OTHERS)).into_iter().flatten() {
            source.parts.retain(|part| part.name != file.name);
            source.parts.push(file.clone());
        }
        Ok(source)
    }
}
