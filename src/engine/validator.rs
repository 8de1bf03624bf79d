//! Asking a problem's validators whether an input is legal.

use std::fs;

use tempfile::TempDir;

use super::checker::{ending, has_crashed};
use super::data::DataFile;
use super::{Engine, ToolCall};
use crate::base::error::{Error, IoContext, Result};
use crate::base::{scratch, text};
use crate::problem::{Problem, Protocol, Test, Tool};
use crate::sandbox::Ending;
use crate::source::{Source, SourceFile};
use crate::toolchain::{BuildError, Profile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Validity {
    Valid,
    Invalid { message: String, line: Option<usize> },
}

impl Engine {
    /// An error means that the validator itself is broken.
    pub fn validate(&self, problem: &Problem, validator: &Tool, test: &Test) -> Result<Validity> {
        let data = DataFile::of(problem, &test.input)?;
        let input = data.open()?;
        let folder = (!validator.files.is_empty()).then(|| folder_with(&validator.files)).transpose()?;
        let call = ToolCall {
            args: validator.args.iter().map(Into::into).collect(),
            stdin: Some(&input),
            folder: folder.as_ref().map(TempDir::path),
            ..ToolCall::default()
        };
        let run = self.run_tool(&*self.tool(&validator.source)?, problem.checking.tool_limits, &call)?;
        let valid = if validator.protocol == Protocol::Icpc { 42 } else { 0 };
        let broken = |cause: String| {
            Err(Error::judge(format!("the validator {cause}"))
                .path(&validator.source.main)
                .advice("correct it"))
        };
        match (run.outcome.stopped, run.outcome.ending) {
            (None, Ending::Exited(code)) if code == valid => Ok(Validity::Valid),
            (None, Ending::Exited(0)) => broken("exited with code 0, where 42 means valid".to_owned()),
            // Many validators are a row of assertions, so a crash is a rejection.
            (None, _) if !run.outcome.was_killed_from_outside() => {
                let first = run
                    .stderr
                    .lines()
                    .find(|line| !line.trim().is_empty())
                    .filter(|_| !has_crashed(&run.stderr));
                let said = first
                    .map(|line| text::clip(&text::one_line(line.trim().trim_start_matches("FAIL ")), 300));
                let message = said.unwrap_or_else(|| format!("{} {}", validator.source.name(), ending(&run)));
                Ok(Validity::Invalid { line: line_named_in(&message), message })
            }
            _ => broken(ending(&run)),
        }
    }

    /// Why a program cannot be built on this machine, if its language is unknown or not installed.
    pub fn missing_language(&self, source: &Source) -> Option<Error> {
        if let Some(name) = source.language.as_ref().filter(|name| self.languages().named(name).is_err()) {
            let advice = format!("describe it under [languages.{name}] in judge.toml");
            return Some(Error::new(format!("the language `{name}` is not built in")).advice(advice));
        }
        match (self.languages().of(source), self.toolchain.plan(source, Profile::Contest)) {
            (Err(BuildError::Failed(error)), _) if source.main.is_file() => Some(error),
            (_, Err(BuildError::NotInstalled(error) | BuildError::Review(error))) => Some(error),
            _ => None,
        }
    }
}

/// A temporary folder with copies of these files.
fn folder_with(files: &[SourceFile]) -> Result<TempDir> {
    let folder = scratch::dir("validator")?;
    for file in files {
        let copy = folder.path().join(&file.name);
        fs::create_dir_all(copy.parent().unwrap_or(folder.path()))
            .and_then(|()| fs::copy(&file.path, &copy))
            .cannot("copy it for the validator", &file.path)?;
    }
    Ok(folder)
}

/// testlib ends its message with `(stdin, line 3)`.
fn line_named_in(message: &str) -> Option<usize> {
    message.strip_suffix(')')?.rsplit_once(", line ")?.1.parse().ok()
}
