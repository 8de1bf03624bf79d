//! What each framework must say of itself, and the steps that they share.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::base::bytes::Bytes;
use crate::base::error::{Action, IoContext, Result};
use crate::base::{files, paths, scratch};
use crate::os;
use crate::sandbox::{Access, Command, Grant, Limits};
use crate::source::language::words;
use crate::source::suite::{Edition, Records, SuiteFile};
use crate::toolchain::language::Language;
use crate::toolchain::program::Program;
use crate::toolchain::{BuildError, Toolchain, step};

/// No more than this is read of a report.
pub(super) const MOST_REPORT_BYTES: usize = 16 << 20;

/// What compilers make. A run finds these where they were built.
const COMPILED: [&str; 5] = ["class", "jar", "o", "rlib", "rmeta"];

pub(super) trait Runner {
    /// The files that runs must be able to read; an error if the framework is not installed.
    fn libraries(&self, _edition: &Edition, _language: &Language, _own: &[PathBuf]) -> Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }

    /// Compiles the suite in `dir`, which is empty.
    fn build(&self, _toolchain: &Toolchain, _pair: Pair, _dir: &Path) -> Result<(), BuildError> {
        Ok(())
    }

    /// Fills a run's folder, and gives its command.
    fn command(
        &self,
        pair: Pair,
        built: &Path,
        folder: &RunFolder,
        selector: Option<&str>,
        limits: Limits,
    ) -> Result<Command>;

    /// By default, those that our own harness wrote.
    fn records(&self, _pair: Pair, folder: &RunFolder, _stdout: &File) -> Records {
        folder.harness_records()
    }
}

/// A submission and the suite that calls it.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub program: &'a Program,
    pub edition: &'a Edition,
}

impl Pair<'_> {
    /// Runs a step of the suite's build, which may read the submission and the libraries.
    pub fn compile(self, toolchain: &Toolchain, mut command: Command, dir: &Path) -> Result<(), BuildError> {
        let readable = self.edition.libraries.iter().map(PathBuf::as_path).chain([self.program.folder()]);
        command.grants.extend(readable.map(|path| Grant::new(path, Access::Read)));
        let outcome = toolchain.run_step(&command, None)?;
        if !outcome.succeeded() {
            return Err(step::failure(&outcome, dir, step::LIMITS));
        }

        // The sandbox refuses `chmod`, so a linker cannot mark its own output.
        for entry in WalkDir::new(dir).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            os::files::give_all_rights(entry.path()).cannot(Action::MakeExecutable, entry.path())?;
        }
        Ok(())
    }

    /// The language's own command to run a program, with these values for its placeholders.
    pub fn interpreter(
        self,
        limits: Limits,
        cwd: &Path,
        values: &dyn Fn(&str) -> Option<Vec<OsString>>,
    ) -> Command {
        self.program.command_with(words(&self.program.language.table.run), limits, cwd, values)
    }

    /// Copies the submission's sources and the provided files.
    pub fn copy_submission(self, to: &Path) -> Result<()> {
        copy_tree(self.program.folder(), to, &|path| !COMPILED.contains(&paths::extension(path).as_str()))
    }
}

pub(super) struct RunFolder(TempDir);

impl RunFolder {
    pub fn new() -> Result<Self> {
        let folder = Self(scratch::dir("case")?);
        for inner in [folder.work(), folder.temporary()] {
            fs::create_dir(&inner).cannot(Action::MakeFolder, &inner).map_err(scratch::as_machine_fault)?;
        }
        Ok(folder)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// The working folder.
    pub fn work(&self) -> PathBuf {
        self.root().join("work")
    }

    pub fn temporary(&self) -> PathBuf {
        self.root().join("tmp")
    }

    /// Where one of our harnesses writes its records.
    pub fn report(&self) -> PathBuf {
        self.root().join("report")
    }

    pub fn harness_records(&self) -> Records {
        Records::of_harness(&read_written(&self.report()))
    }
}

/// What a run wrote; nothing if that is no regular file.
pub(super) fn read_written(path: &Path) -> Vec<u8> {
    files::open_written(path).map(|file| start_of(&file)).unwrap_or_default()
}

pub(super) fn start_of(file: &File) -> Vec<u8> {
    file.slice(0, MOST_REPORT_BYTES).unwrap_or_default()
}

/// Each replaces a file of its name.
pub(super) fn write_files<'a>(files: impl IntoIterator<Item = &'a SuiteFile>, dir: &Path) -> Result<()> {
    files
        .into_iter()
        .try_for_each(|file| write_file(&dir.join(&file.name), &file.content, file.is_executable))
}

pub(super) fn write_file(path: &Path, content: &[u8], is_executable: bool) -> Result<()> {
    let _ = fs::remove_file(path);
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| os::files::create_new(path, is_executable)?.write_all(content))
        .cannot(Action::Write, path)
        .map_err(scratch::as_machine_fault)
}

/// Copies the regular files that are wanted. A link that a build made could lead anywhere, and is left out.
pub(super) fn copy_tree(from: &Path, to: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Result<()> {
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry.cannot(Action::Read, from)?;
        let copy = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        let copied = match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir_all(&copy),
            kind if kind.is_file() && is_wanted(entry.path()) => fs::copy(entry.path(), &copy).map(drop),
            _ => Ok(()),
        };
        copied.cannot(Action::Write, &copy).map_err(scratch::as_machine_fault)?;
    }
    Ok(())
}
