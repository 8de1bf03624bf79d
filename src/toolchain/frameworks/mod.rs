//! Unit tests: building a suite against a submission, running its cases, and reading what became of them.
//!
//! The submission has been built without the suite, so its compiler never saw a test. Each framework's
//! file here says what it needs, how it is built and started, and how its report is read.

mod command;
mod jars;
mod java;
mod junit_xml;
mod python;
mod runner;
mod rust;

use std::fs::File;
use std::path::PathBuf;

use tempfile::TempDir;

use super::language::Language;
use super::program::Program;
use super::suite_state::BuiltSuite;
use super::{BuildError, Toolchain};
use crate::base::error::Result;
use crate::base::scratch;
use crate::cache::Key;
use crate::sandbox::{Access, Command, Grant, Limits};
use crate::source::suite::{Edition, Framework, Records};
pub use jars::jars_below;
use runner::{Pair, RunFolder, Runner};

fn runner_of(framework: &Framework) -> &dyn Runner {
    match framework {
        Framework::Unittest => &python::Python { is_pytest: false },
        Framework::Pytest => &python::Python { is_pytest: true },
        Framework::JUnit4 => &java::JUnit { version: 4 },
        Framework::JUnit5 => &java::JUnit { version: 5 },
        Framework::Rust => &rust::Rust,
        Framework::Command(command) => command,
    }
}

impl Edition {
    /// Finds the framework and the libraries that the files import. `own` are the problem's jars.
    pub fn find_libraries(&self, language: &Language, own: &[PathBuf]) -> Result<Vec<PathBuf>> {
        runner_of(&self.framework).libraries(self, language, own)
    }

    /// Covers all of the suite that a case's result depends on.
    pub fn key(&self) -> Key {
        let mut key = Key::of("suite").value(&(&self.framework, &self.module, self.is_public));
        for file in &self.files {
            key = key.value(&(&file.name, file.is_executable)).bytes(&file.content);
        }
        for library in &self.libraries {
            key = key.bytes(library.as_os_str().as_encoded_bytes()).installed(library.metadata().ok());
        }
        key.finish()
    }
}

/// One run of a suite that is ready to start. Keep it until the run has ended.
pub struct SuiteRun<'a> {
    pub command: Command,
    pair: Pair<'a>,
    folder: RunFolder,
}

impl Toolchain {
    /// Builds a suite against a program, on first use.
    pub fn build_suite<'a>(
        &self,
        program: &'a Program,
        edition: &Edition,
    ) -> Result<&'a BuiltSuite, BuildError> {
        let build = || {
            let dir: TempDir = scratch::dir("suite")?;
            runner_of(&edition.framework).build(self, Pair { program, edition }, dir.path())?;
            Ok(BuiltSuite { dir })
        };
        program.suite.of(edition).built.get_or_init(build).as_ref().map_err(Clone::clone)
    }
}

impl<'a> SuiteRun<'a> {
    /// Without a selector, it runs every case. Each run has a fresh folder, which it may write.
    pub fn new(
        program: &'a Program,
        edition: &'a Edition,
        built: &BuiltSuite,
        selector: Option<&str>,
        limits: Limits,
    ) -> Result<Self> {
        let (pair, folder) = (Pair { program, edition }, RunFolder::new()?);
        let mut command =
            runner_of(&edition.framework).command(pair, built.dir.path(), &folder, selector, limits)?;

        let readable = edition.libraries.iter().map(PathBuf::as_path).chain([built.dir.path()]);
        command.grants.extend(readable.map(|path| Grant::new(path, Access::Read)));
        command.grants.push(Grant::new(folder.root(), Access::Write));
        command.env.extend(super::step::home_variables(&folder.temporary()));
        Ok(Self { command, pair, folder })
    }

    /// What the run, which has ended, says of its cases.
    pub fn records(&self, stdout: &File) -> Records {
        let mut records = runner_of(&self.pair.edition.framework).records(self.pair, &self.folder, stdout);
        for record in &mut records.all {
            (record.message, record.trace) = (self.tidy(&record.message), self.tidy(&record.trace));
        }
        records
    }

    /// Takes the temporary folders out of a message.
    pub fn tidy(&self, words: &str) -> String {
        super::program::without_folder(&self.pair.program.tidy(words), &self.folder.work())
    }
}
