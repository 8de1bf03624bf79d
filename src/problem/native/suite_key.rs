//! The forms of the `suite` key.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::base::toml_file::refusal;
use crate::message::msg;

#[derive(JsonSchema)]
#[serde(untagged)]
pub enum SuiteKey {
    /// A file of unit tests, or a folder of them.
    One(String),
    /// Several files and folders.
    Several(Vec<String>),
    Command(CommandTable),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CommandTable {
    /// A shell command that runs the cases beside the submission.
    pub command: String,
    /// The JUnit XML file that it writes, or a folder of them.
    pub results: String,
    /// A shell command that compiles the cases first.
    pub build: Option<String>,
    /// A shell command that runs only the case `$CASE` of `$CLASS`, after another has hung or crashed.
    pub alone: Option<String>,
    /// The hidden files and folders that the commands need. By default those that they name.
    pub files: Option<Vec<String>>,
}

impl<'de> Deserialize<'de> for SuiteKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(name) => Ok(Self::One(name)),
            table @ toml::Value::Table(_) => {
                table.try_into().map(Self::Command).map_err(|error| D::Error::custom(error.message()))
            }
            list => list.try_into().map(Self::Several).map_err(|_| refusal(msg!(suite_key_invalid))),
        }
    }
}
