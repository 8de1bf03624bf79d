//! The lock file, which pins the content of the tests that are made on demand.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::Problem;
use crate::base::error::Result;
use crate::base::toml_file::{FORMAT_VERSION, SizeLimit, TomlFile, Version};
use crate::base::{files, text};

/// Room for the most tests that a problem may generate: 100,000 lines, each with five signs and two hashes.
const LIMIT: SizeLimit = SizeLimit { bytes: 32 << 20, signs: 600_000 };

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hashes {
    pub input: String,
    /// Absent where a checker needs no answer and there is no reference.
    pub answer: Option<String>,
}

/// `tests.lock`. Only `judge gen` writes it, so a change to the generator or the reference cannot
/// change a test unnoticed.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lock {
    #[serde(rename = "version")]
    _version: Version,
    pub tests: BTreeMap<String, Hashes>,
}

impl Lock {
    pub fn of(tests: BTreeMap<String, Hashes>) -> Self {
        Self { tests, ..Self::default() }
    }

    pub fn path(problem: &Problem) -> PathBuf {
        problem.origin.dir.join("tests.lock")
    }

    /// A missing file pins nothing.
    pub fn read(problem: &Problem) -> Result<Self> {
        let path = Self::path(problem);
        if path.is_file() { TomlFile::read_up_to(&path, None, LIMIT)?.parse() } else { Ok(Self::default()) }
    }

    pub fn write(&self, problem: &Problem) -> Result<()> {
        let mut tests: Vec<_> = self.tests.iter().collect();
        tests.sort_by(|a, b| text::natural_order(a.0, b.0));
        let mut content = format!(
            "# Written by `judge gen`: the BLAKE3 hashes of the generated tests. Commit this file.\n\
             version = {FORMAT_VERSION}\n\n[tests]\n"
        );
        for (name, Hashes { input, answer }) in tests {
            let answer = answer.as_ref().map(|hash| format!(", answer = \"{hash}\"")).unwrap_or_default();
            content += &format!("{} = {{ input = \"{input}\"{answer} }}\n", toml::Value::from(name.as_str()));
        }
        files::write(&Self::path(problem), content)
    }
}
