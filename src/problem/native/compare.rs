//! The value of `compare`: a name, or a table.

use serde::{Deserialize, Deserializer};

use crate::base::error::suggest;
use crate::base::toml_file::refusal;
use crate::compare::{Ignored, Loose, Mode, Pattern, Tolerance};
use crate::message::{Message, msg};
use crate::problem::CheckMethod;

const KEYS: [&str; 4] = ["float", "exact_integers", "ignore", "extract"];

pub struct Compare(pub CheckMethod);

impl Compare {
    pub const IGNORABLE: [&str; 3] = ["case", "punctuation", "prompts"];
}

#[derive(Deserialize)]
struct Table {
    float: Option<f64>,
    #[serde(default)]
    exact_integers: bool,
    ignore: Option<toml::Value>,
    extract: Option<String>,
}

impl<'de> Deserialize<'de> for Compare {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let method = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(name) => named(&name).map(CheckMethod::Compare),
            table => from_table(table),
        };
        method.map(Self).map_err(refusal)
    }
}

fn named(name: &str) -> Result<Mode, Message> {
    match name.to_lowercase().as_str() {
        "tokens" => Ok(Mode::Tokens),
        "lines" => Ok(Mode::Lines),
        "exact" => Ok(Mode::Exact),
        "float" => Err(msg!(native_float_needs_tolerance)),
        _ => Err(msg!(
            native_comparison_unknown,
            name,
            choices = suggest(name, ["tokens", "lines", "exact", "float"])
        )),
    }
}

fn from_table(value: toml::Value) -> Result<CheckMethod, Message> {
    let keys = value.as_table().ok_or_else(|| msg!(compare_table_expected))?;
    if let Some(name) = keys.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(msg!(toml_unknown_key, name).with_advice(suggest(name, KEYS)));
    }
    let table = Table::deserialize(value).map_err(|error| Message::verbatim(error.message()))?;

    let tolerance = match table.float {
        Some(float) if !(0.0..1.0).contains(&float) => {
            return Err(msg!(native_tolerance_out_of_range, float));
        }
        Some(float) => {
            Some(Tolerance { absolute: float, relative: float, exact_integers: table.exact_integers })
        }
        None if table.exact_integers => return Err(msg!(native_float_needs_tolerance)),
        None => None,
    };
    let ignores = table.ignore.as_ref().map(ignored).transpose()?.unwrap_or_default();
    let pattern = table.extract.map(|source| Pattern::new(&source, ignores.case)).transpose()?;

    match (pattern, tolerance) {
        (Some(_), _) if ignores.prompts => Err(msg!(compare_extract_with_prompts)),
        (None, Some(tolerance)) if ignores == Ignored::default() => {
            Ok(CheckMethod::Compare(Mode::Float(tolerance)))
        }
        (None, None) if table.ignore.is_none() => Err(msg!(compare_table_expected)),
        (None, None) if ignores == Ignored::default() => Ok(CheckMethod::Compare(Mode::Tokens)),
        (pattern, tolerance) => Ok(CheckMethod::Loose(Loose { ignores, pattern, tolerance })),
    }
}

/// A list of names, or one name.
fn ignored(value: &toml::Value) -> Result<Ignored, Message> {
    let mut ignores = Ignored::default();
    for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
        let name = item.as_str().map_or_else(|| item.to_string(), str::to_lowercase);
        match name.as_str() {
            "case" => ignores.case = true,
            "punctuation" => ignores.punctuation = true,
            "prompts" => ignores.prompts = true,
            _ => {
                return Err(msg!(compare_cannot_ignore, name).with_advice(suggest(&name, Compare::IGNORABLE)));
            }
        }
    }
    Ok(ignores)
}
