//! The `input` keys: descriptions whose errors are placed within `problem.toml`.

use toml::Spanned;

use crate::base::error::{Error, Result};
use crate::base::toml_file::TomlFile;
use crate::message::msg;
use crate::spec::{Spec, SpecError};

pub fn description(key: &Spanned<String>, file: &TomlFile) -> Result<Spec> {
    Spec::parse(key.get_ref()).map_err(|error| placed(error, key, file))
}

pub fn tightened(spec: Option<&Spec>, key: &Spanned<String>, file: &TomlFile) -> Result<Spec> {
    let spec = spec.ok_or_else(|| file.error_at(&key.span(), msg!(native_input_tightens_nothing)))?;
    spec.tightened(key.get_ref()).map_err(|error| placed(error, key, file))
}

fn placed(error: SpecError, key: &Spanned<String>, file: &TomlFile) -> Error {
    let written = file.text.get(key.span()).unwrap_or_default();
    // TOML drops a line break right after the opening quotes.
    let skipped = usize::from(written.get(3..4) == Some("\n"));
    let line = file.line_of(&key.span()) + (skipped + error.line - 1).min(written.matches('\n').count());
    let message = error.to_message();
    let advice = message.advice().unwrap_or_else(|| msg!(native_input_see_manual));
    let cause = msg!(native_input_at_column, column = error.column, cause = message.statement());
    Error::new(cause).path(&file.path).line(line).advice(advice)
}
