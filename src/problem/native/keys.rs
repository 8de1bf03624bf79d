//! The keys of `problem.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{self, Deserializer};
use toml::Spanned;

use super::generate::GenerateTable;
use crate::base::error::{Result, suggest};
use crate::base::toml_file::{TomlFile, Version};
use crate::compare::{Mode, Tolerance};
use crate::problem::Io;
use crate::problem::limits::LimitsTable;
use crate::results::Verdict;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemFile {
    #[serde(rename = "version")]
    _version: Version,
    pub title: Option<String>,
    pub aliases: Vec<String>,
    pub points: Option<Spanned<Points>>,
    pub compare: Option<Spanned<Compare>>,
    pub checker: Option<Spanned<String>>,
    pub protocol: Option<Spanned<String>>,
    pub passes: Option<Spanned<u32>>,
    files: Option<Spanned<FilesTable>>,
    pub raw: bool,
    pub ignore_exit_code: Option<bool>,
    pub processes: bool,
    pub input: Option<Spanned<String>>,
    pub allow: Vec<String>,
    pub generate: Vec<Spanned<GenerateTable>>,
    pub limits: LimitsTable,
    pub groups: Vec<Spanned<GroupTable>>,
    pub solutions: BTreeMap<String, Spanned<SolutionTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FilesTable {
    input: Option<String>,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupTable {
    pub name: String,
    /// Patterns over test names; by default the folder with the group's name.
    pub tests: Option<Vec<String>>,
    pub points: Option<Points>,
    #[serde(default)]
    pub score: GroupScore,
    #[serde(default)]
    pub needs: Vec<String>,
    /// Tighter bounds than the problem's.
    pub input: Option<Spanned<String>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GroupScore {
    #[default]
    All,
    Sum,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolutionTable {
    pub expect: Option<Vec<Verdict>>,
    pub score: Option<Points>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        if (0.0..=1e9).contains(&points) {
            Ok(Self(points))
        } else {
            Err(format!("{points} is not a number of points; give one from 0 up"))
        }
    }
}

pub struct Compare(pub Mode);

impl<'de> Deserialize<'de> for Compare {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct FloatTable {
            float: f64,
            #[serde(default)]
            exact_integers: bool,
        }
        let mode = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(name) => match name.to_lowercase().as_str() {
                "tokens" => Ok(Mode::Tokens),
                "lines" => Ok(Mode::Lines),
                "exact" => Ok(Mode::Exact),
                "float" => Err("`float` needs a tolerance; write compare = { float = 1e-6 }".to_owned()),
                _ => Err(format!(
                    "unknown comparison `{name}`; {}",
                    suggest(&name, ["tokens", "lines", "exact", "float"])
                )),
            },
            table => match FloatTable::deserialize(table) {
                Ok(FloatTable { float, exact_integers }) if (0.0..1.0).contains(&float) => {
                    Ok(Mode::Float(Tolerance { absolute: float, relative: float, exact_integers }))
                }
                Ok(FloatTable { float, .. }) => Err(format!(
                    "a tolerance of {float} is no test at all; give one from 0 to below 1, such as 1e-6"
                )),
                Err(error) => Err(error.message().to_owned()),
            },
        };
        mode.map(Self).map_err(de::Error::custom)
    }
}

impl ProblemFile {
    pub fn io(&self, file: &TomlFile) -> Result<Io> {
        let Some(table) = &self.files else { return Ok(Io::default()) };
        let FilesTable { input, output } = table.get_ref();
        let is_plain =
            |name: &String| !["", ".", ".."].contains(&name.as_str()) && !name.contains(['/', '\\', '\0']);
        if !input.iter().chain(output).all(is_plain) || input == output {
            let advice = "write files = { input = \"maze.in\", output = \"maze.out\" }";
            return Err(file
                .error_at(&table.span(), "`files` needs two different names without folders")
                .advice(advice));
        }
        Ok(Io { input: input.clone(), output: output.clone() })
    }
}
