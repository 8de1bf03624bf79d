//! unittest and pytest.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::runner::{Pair, RunFolder, Runner, write_file, write_files};
use crate::base::error::{Error, Result};
use crate::message::msg;
use crate::sandbox::{Command, Limits};
use crate::source::suite::Edition;
use crate::toolchain::language::Language;

const HARNESS: &str = include_str!("harness/judge_suite.py");

/// pytest loads these by itself.
const CONFTEST: &str = "conftest.py";

pub(super) struct Python {
    pub is_pytest: bool,
}

impl Runner for Python {
    fn libraries(&self, _: &Edition, language: &Language, _: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let installed = language.installed()?;
        let has_pytest = |folder: PathBuf| folder.join("pytest").is_dir();
        if self.is_pytest && !std::env::split_paths(&installed.libraries).any(has_pytest) {
            let python = installed.tools.keys().next().map_or("python3", String::as_str);
            return Err(Error::judge(msg!(suite_pytest_missing, python)));
        }
        // Runs may read the interpreter's libraries already.
        Ok(Vec::new())
    }

    fn command(
        &self,
        pair: Pair,
        _: &Path,
        folder: &RunFolder,
        selector: Option<&str>,
        limits: Limits,
    ) -> Result<Command> {
        let (work, harness) = (folder.work(), folder.root().join("judge_suite.py"));
        pair.copy_submission(&work)?;
        write_files(&pair.edition.files, &work)?;
        write_file(&harness, HARNESS.as_bytes(), false)?;

        let source = |name: &str| (name == "source").then(|| vec![OsString::from(&harness)]);
        let mut command = pair.interpreter(limits, &work, &source);
        command.argv.extend([
            pair.edition.framework.name().into(),
            OsString::from(&pair.edition.module),
            folder.report().into(),
        ]);
        command.argv.push(selector.unwrap_or_default().into());

        let modules = pair.edition.files_ending_in(".py").map(|file| &file.name);
        let modules = modules.filter(|name| !name.ends_with(CONFTEST) && !name.ends_with("__init__.py"));
        command.argv.extend(modules.map(OsString::from));
        Ok(command)
    }
}
