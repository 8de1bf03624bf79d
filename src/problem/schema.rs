//! JSON Schemas of the two TOML files, derived from the structs that read them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::Protocol;
use super::config::ConfigFile;
use super::key_advice::schema_of;
use super::native::{Compare, EXPECTED_VERDICTS as EXPECTED, ProblemFile};
use crate::base::toml_file::{FORMAT_VERSION, Version, Words};
use crate::base::units::{Size, Time};
use crate::problem::deadline::{Due, Grace, Penalty};
use crate::results::Verdict;

pub fn of_judge_toml() -> Schema {
    schema_of::<ConfigFile>()
}

pub fn of_problem_toml() -> Schema {
    schema_of::<ProblemFile>()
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
    Grace => { "type": ["string", "number"], "examples": ["15min"] },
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
                    "exact_integers": { "type": "boolean" },
                    "ignore": { "type": "array", "items": { "enum": Compare::IGNORABLE } },
                    "extract": { "type": "string" }
                },
                "minProperties": 1,
                "additionalProperties": false
            }
        ]
    },
}
