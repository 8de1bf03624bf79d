//! Reading `judge.toml` or `problem.toml`, so that a key that is merely misplaced is told where it belongs.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::error::Result;
use crate::base::toml_file::TomlFile;
use crate::message::{Joint, Message, msg};

/// Reads a file with the keys `Own`. The other file, called `other_name`, has the keys `Other`.
pub fn parse<Own: DeserializeOwned + JsonSchema, Other: JsonSchema>(
    file: &TomlFile,
    other_name: &str,
) -> Result<Own> {
    file.parse_advising(&|key| match home_of(key, &schema_of::<Own>()) {
        Some(home) => Some(home.advice(None)),
        None => home_of(key, &schema_of::<Other>()).map(|home| home.advice(Some(other_name))),
    })
}

/// Draft 7 without references is what every TOML editor understands.
pub fn schema_of<Keys: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<Keys>()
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
