//! JSON Schemas of the two TOML files, derived from the structs that read them.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Protocol;
use super::config::ConfigFile;
use super::native::{Compare, EXPECTED_VERDICTS as EXPECTED, ProblemFile};
use crate::base::deadline::{Due, Penalty};
use crate::base::error::Result;
use crate::base::toml_file::{FORMAT_VERSION, TomlFile, Version, Words};
use crate::base::units::{Size, Time};
use crate::results::Verdict;

pub fn of_judge_toml() -> Schema {
    generator().into_root_schema_for::<ConfigFile>()
}

pub fn of_problem_toml() -> Schema {
    generator().into_root_schema_for::<ProblemFile>()
}

/// Reads one of the two files. A key that is merely misplaced is told where it belongs.
pub(super) fn parse<T: DeserializeOwned + JsonSchema>(file: &TomlFile) -> Result<T> {
    file.parse().map_err(|error| {
        let cause = error.message.parts().statement;
        let Some(key) = cause.strip_prefix("unknown key `").and_then(|rest| rest.strip_suffix('`')) else {
            return error;
        };
        let here =
            home_of(key, &generator().into_root_schema_for::<T>()).map(|home| format!("it belongs {home}"));
        let elsewhere = [("judge.toml", of_judge_toml()), ("problem.toml", of_problem_toml())]
            .into_iter()
            .find_map(|(name, schema)| Some(format!("it belongs in {name}, {}", home_of(key, &schema)?)));
        match here.or(elsewhere) {
            Some(advice) => error.advice(advice),
            None => error,
        }
    })
}

fn home_of(key: &str, file: &Schema) -> Option<String> {
    let has_key = |table: &Value| table["properties"].get(key).is_some();
    if has_key(file.as_value()) {
        return Some("above the first [table]".to_owned());
    }
    let header = |(name, table): (&String, &Value)| match table {
        _ if has_key(table) => Some(format!("[{name}]")),
        _ if has_key(&table["items"]) => Some(format!("[[{name}]]")),
        _ => has_key(&table["additionalProperties"]).then(|| format!("[{name}.NAME]")),
    };
    let headers: Vec<String> = file.get("properties")?.as_object()?.iter().filter_map(header).collect();
    (!headers.is_empty()).then(|| format!("under {}", headers.join(" or ")))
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
