//! Finding and reading the `judge.toml` that governs a folder.

use std::path::Path;

use super::config::{Config, FILE_NAME};
use super::{key_advice, native};
use crate::base::error::Result;
use crate::base::files;
use crate::base::toml_file::TomlFile;

/// Walks up from `start`, which is absolute. Without a file, every setting has its default.
pub fn config(start: &Path) -> Result<Config> {
    let mut chosen: Option<Result<Config>> = None;
    let folders: Vec<&Path> = start.ancestors().collect();
    // From the outside in, so that a file that a student handed in is never even read.
    for folder in folders.into_iter().rev() {
        if matches!(&chosen, Some(Ok(outer)) if folder.starts_with(&outer.submissions)) {
            break;
        }
        if let Some(path) = files::find(folder, FILE_NAME) {
            chosen = Some(read(folder, &path));
        }
    }

    chosen.unwrap_or_else(|| {
        let empty = TomlFile::empty(start.join(FILE_NAME));
        Ok(Config { file: None, ..parse(start, &empty)? })
    })
}

fn read(root: &Path, path: &Path) -> Result<Config> {
    let file = TomlFile::read(path)?;
    parse(root, &file).map_err(|error| file.with_guess(error))
}

fn parse(root: &Path, file: &TomlFile) -> Result<Config> {
    let keys = key_advice::parse::<_, native::ProblemFile>(file, native::FILE_NAME)?;
    Config::new(root, keys, file)
}
