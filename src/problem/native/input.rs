//! The `input` keys: descriptions whose errors are placed within `problem.toml`.

use toml::Spanned;

use crate::base::error::{Error, Result};
use crate::base::toml_file::TomlFile;
use crate::spec::{Spec, SpecError};

pub fn description(key: &Spanned<String>, file: &TomlFile) -> Result<Spec> {
    Spec::parse(key.get_ref()).map_err(|error| placed(error, key, file))
}

pub fn tightened(spec: Option<&Spec>, key: &Spanned<String>, file: &TomlFile) -> Result<Spec> {
    let spec = spec.ok_or_else(|| {
        file.error_at(&key.span(), "this `input` tightens the problem's, but the problem has none")
            .advice("describe the whole input in an `input` key above the first [table]")
    })?;
    spec.tightened(key.get_ref()).map_err(|error| placed(error, key, file))
}

fn placed(error: SpecError, key: &Spanned<String>, file: &TomlFile) -> Error {
    let written = file.text.get(key.span()).unwrap_or_default();
    // TOML drops a line break right after the opening quotes.
    let skipped = usize::from(written.get(3..4) == Some("\n"));
    let line = file.line_of(&key.span()) + (skipped + error.line - 1).min(written.matches('\n').count());
    let (cause, advice) =
        error.message.split_once("; ").unwrap_or((&error.message, "see docs/input-language.md"));
    Error::new(format!("`input`, column {}: {cause}", error.column))
        .path(&file.path)
        .line(line)
        .advice(advice)
}
