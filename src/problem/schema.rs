//! JSON Schemas of the two TOML files, derived from the structs that read them.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Protocol;
use super::config::ConfigFile;
use super::native::{Compare, EXPECTED_VERDICTS as EXPECTED, ProblemFile};
use crate::base::error::Result;
use crate::base::toml_file::{FORMAT_VERSION, TomlFile, Version, Words};
use crate::base::units::{Size, Time};
use crate::message::{Joint, Message, msg};
use crate::problem::deadline::{Due, Penalty};
use crate::results::Verdict;

pub fn of_judge_toml() -> Schema {
    generator().into_root_schema_for::<ConfigFile>()
}

pub fn of_problem_toml() -> Schema {
    generator().into_root_schema_for::<ProblemFile>()
}

/// Reads one of the two files. A key that is merely misplaced is told where it belongs.
pub(super) fn parse<T: DeserializeOwned + JsonSchema>(file: &TomlFile) -> Result<T> {
    file.parse_advising(&|key| {
        let here = home_of(key, &generator().into_root_schema_for::<T>());
        here.map(|home| home.advice(None)).or_else(|| {
            let files = [("judge.toml", of_judge_toml()), ("problem.toml", of_problem_toml())];
            files.into_iter().find_map(|(name, schema)| Some(home_of(key, &schema)?.advice(Some(name))))
        })
    })
}

/// Where in a file a key belongs.
enum Home {
    Top,
    /// Under any of these headers.
    Tables(Message),
}

impl Home {
    fn advice(self, other_file: Option<&str>) -> Message {
        match (self, other_file) {
            (Self::Top, None) => msg!(problem_key_belongs_on_top),
            (Self::Top, Some(file)) => msg!(problem_key_belongs_on_top_of_file, file),
            (Self::Tables(tables), None) => msg!(problem_key_belongs_under, tables),
            (Self::Tables(tables), Some(file)) => msg!(problem_key_belongs_in_file_under, file, tables),
        }
    }
}

fn home_of(key: &str, file: &Schema) -> Option<Home> {
    let has_key = |table: &Value| table["properties"].get(key).is_some();
    if has_key(file.as_value()) {
        return Some(Home::Top);
    }
    let header = |(name, table): (&String, &Value)| match table {
        _ if has_key(table) => Some(format!("[{name}]")),
        _ if has_key(&table["items"]) => Some(format!("[[{name}]]")),
        _ => has_key(&table["additionalProperties"]).then(|| format!("[{name}.NAME]")),
    };
    let headers: Vec<String> = file.get("properties")?.as_object()?.iter().filter_map(header).collect();
    (!headers.is_empty()).then(|| Home::Tables(Message::list(Joint::Or, headers)))
}

/// Draft 7 without references is what every TOML editor understands.
fn generator() -> SchemaGenerator {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator()
}

/// For the types that read themselves by hand.
macro_rules! schemas {
    ($($name:ident => $schema:tt,)*) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    Version => { "type": "integer", "minimum": 1, "maximum": FORMAT_VERSION },
    Words => { "type": ["string", "array"], "items": { "type": "string" } },
    Time => { "type": ["string", "number"], "examples": ["1s", "500ms"] },
    Size => { "type": ["string", "number"], "examples": ["256MiB"] },
    // JSON has no type for TOML's dates.
    Due => { "examples": ["2026-10-08T23:59:00+08:00"] },
    Penalty => { "type": ["string", "number"] },
    Protocol => { "type": "string", "enum": Protocol::NAMES.map(|(name, _)| name) },
    Verdict => {
        "type": "string",
        "enum": ([EXPECTED.map(|verdict| verdict.code().to_owned()), EXPECTED.map(|verdict| verdict.code().to_lowercase())].concat())
    },
    Compare => {
        "anyOf": [
            { "enum": ["tokens", "lines", "exact"] },
            {
                "type": "object",
                "properties": {
                    "float": { "type": "number", "minimum": 0, "exclusiveMaximum": 1 },
                    "exact_integers": { "type": "boolean" }
                },
                "required": ["float"],
                "additionalProperties": false
            }
        ]
    },
}
