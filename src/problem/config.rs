//! `judge.toml`: the settings of a problem set.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::limits::{Limits, LimitsTable};
use crate::base::deadline::{Due, Penalty};
use crate::base::error::Result;
use crate::base::files;
use crate::base::language::LanguageTable;
use crate::base::toml_file::{TomlFile, Version};
use crate::base::units::{GIB, Size};

const FILE_NAME: &str = "judge.toml";

#[derive(Clone, Debug)]
pub struct Config {
    /// The folder of `judge.toml`, or the starting folder where there is none.
    pub root: PathBuf,
    pub file: Option<PathBuf>,
    pub problems: PathBuf,
    pub submissions: PathBuf,
    /// Folders searched for headers such as `testlib.h`.
    pub include: Vec<PathBuf>,
    pub limits: Limits,
    pub ignore_exit_code: bool,
    pub cache_size: u64,
    /// Codes of findings that `check` lets pass.
    pub allow: Vec<String>,
    /// Each with the line that starts it.
    pub languages: BTreeMap<String, (usize, LanguageTable)>,
    pub assignments: BTreeMap<String, Assignment>,
}

/// One week's problems.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    pub problems: Vec<String>,
    pub due: Option<Due>,
    pub late_penalty: Option<Penalty>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConfigFile {
    #[serde(rename = "version")]
    _version: Version,
    problems: Option<String>,
    submissions: Option<String>,
    include: Vec<String>,
    ignore_exit_code: bool,
    cache_size: Option<Size>,
    allow: Vec<String>,
    limits: LimitsTable,
    languages: BTreeMap<String, Spanned<LanguageTable>>,
    assignments: BTreeMap<String, Assignment>,
}

impl Config {
    /// Finds `judge.toml` by walking up from `start`, which is absolute.
    pub fn discover(start: &Path) -> Result<Self> {
        let mut chosen: Option<Result<Self>> = None;
        let folders: Vec<&Path> = start.ancestors().collect();
        // From the outside in, so that a file that a student handed in is never even read.
        for folder in folders.into_iter().rev() {
            if matches!(&chosen, Some(Ok(outer)) if folder.starts_with(&outer.submissions)) {
                break;
            }
            if let Some(path) = files::find(folder, FILE_NAME) {
                chosen = Some(TomlFile::read(&path).and_then(|file| Self::parse(folder, &file)));
            }
        }
        chosen.unwrap_or_else(|| {
            let empty = TomlFile { path: start.join(FILE_NAME), text: String::new() };
            Ok(Self { file: None, ..Self::parse(start, &empty)? })
        })
    }

    fn parse(root: &Path, file: &TomlFile) -> Result<Self> {
        let keys: ConfigFile = file.parse()?;
        let folder = |name: &str| {
            let name = name.replace('\\', "/");
            let path = files::find(root, &name).unwrap_or_else(|| root.join(name));
            path.canonicalize().unwrap_or(path)
        };
        let languages = keys.languages.into_iter();
        Ok(Self {
            root: root.to_owned(),
            file: Some(file.path.clone()),
            problems: folder(keys.problems.as_deref().unwrap_or("problems")),
            submissions: folder(keys.submissions.as_deref().unwrap_or("submissions")),
            include: keys.include.iter().map(|name| folder(name)).collect(),
            limits: keys.limits.over(Limits::default(), file)?,
            ignore_exit_code: keys.ignore_exit_code,
            cache_size: keys.cache_size.map_or(2 * GIB, |size| size.0),
            languages: languages
                .map(|(name, table)| (name, (file.line_of(&table.span()), table.into_inner())))
                .collect(),
            allow: keys.allow,
            assignments: keys.assignments,
        })
    }
}
