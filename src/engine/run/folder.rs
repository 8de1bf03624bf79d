//! The working folder of a run.
//!
//! Most runs write nothing but their output, and work in the program's own read-only folder. A run
//! with files gets a fresh folder and private copies, so that it can change nothing for another.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::sandbox_limits;
use crate::base::error::{Action, IoContext, Result};
use crate::base::{files, paths, scratch};
use crate::engine::Engine;
use crate::engine::data::DataFile;
use crate::engine::trial::Trial;
use crate::os;
use crate::problem::{Given, Io, Problem};
use crate::sandbox::{Access, Command, Grant};
use crate::source::SourceFile;

/// The command for one run, and its folder. Keep it until the run has ended.
pub struct RunSetup {
    pub command: Command,
    pub(super) folder: Option<Folder>,
}

pub(super) struct Folder {
    dir: TempDir,
}

impl Engine {
    pub(in crate::engine) fn set_up_run(&self, trial: Trial, input: &Path) -> Result<RunSetup> {
        let Trial { program, problem, test, .. } = trial;
        let makes_files = problem.running.writes_files || problem.running.io != Io::default();
        let needs_folder = makes_files || !test.given.files.is_empty() || !self.sandbox.confines();
        let folder = needs_folder.then(Folder::new).transpose()?;
        let cwd = folder.as_ref().map_or(program.folder(), |folder| folder.dir.path());
        let mut command = program.command(sandbox_limits(trial.limits(self)), cwd);
        program.suit_to_input(&mut command, input);
        command.argv.extend(test.given.args.iter().map(Into::into));
        command.processes |= problem.running.processes;

        if let Some(folder) = &folder {
            let harness = &problem.building.harness;
            for file in &harness.provided {
                folder.put(&file.name, &mut &harness.as_provided(file)?[..])?;
            }
            let mut copies = folder.lay_out(problem, &test.given)?;
            if let Some(name) = &problem.running.io.input {
                copies.push(folder.copy_in(name, input)?);
            }
            let writable = if makes_files { vec![cwd.to_owned()] } else { copies };
            command.grants.extend(writable.into_iter().map(|path| Grant::new(path, Access::Write)));
        }
        Ok(RunSetup { command, folder })
    }

    /// A working folder for the problem's own programs.
    pub(in crate::engine) fn empty_folder(&self) -> Result<&Path> {
        self.empty_folder
            .get_or_init(|| scratch::dir("empty"))
            .as_ref()
            .map(TempDir::path)
            .map_err(Clone::clone)
    }
}

impl Folder {
    fn new() -> Result<Self> {
        Ok(Self { dir: scratch::dir("run")? })
    }

    /// Puts a test's files and folders there, and gives the paths of the files.
    fn lay_out(&self, problem: &Problem, given: &Given) -> Result<Vec<PathBuf>> {
        for path in given.folders.iter().map(|name| self.dir.path().join(name)) {
            fs::create_dir_all(&path).cannot(Action::MakeFolder, &path).map_err(scratch::as_machine_fault)?;
        }
        let copy = |file: &SourceFile| {
            self.copy_in(&file.name, DataFile::beside_test(problem, &file.path, false)?.path()?)
        };
        given.files.iter().map(copy).collect()
    }

    /// Copies the content alone: the original may be read-only.
    fn copy_in(&self, name: &str, from: &Path) -> Result<PathBuf> {
        self.put(name, &mut files::open(from)?)
    }

    fn put(&self, name: &str, content: &mut impl io::Read) -> Result<PathBuf> {
        let path = self.dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.dir.path()))
            .and_then(|()| io::copy(content, &mut File::create(&path)?))
            .cannot(Action::Write, &path)
            .map_err(scratch::as_machine_fault)?;
        Ok(path)
    }

    /// The judge is outside the sandbox, so no step of the path may be a link.
    pub(super) fn open(&self, name: &str) -> Option<File> {
        let mut path = self.dir.path().to_owned();
        for step in Path::new(name) {
            path.push(step);
            path.symlink_metadata().ok().filter(|about| !about.is_symlink())?;
            // C's `open` with `O_CREAT` and no third argument gives the file a mode by chance.
            let _ = os::files::give_all_rights(&path);
        }
        files::open_written(&path)
    }

    /// Those of the files in it, at any depth.
    pub(super) fn names(&self) -> Vec<String> {
        let entries = WalkDir::new(self.dir.path()).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.filter_map(|file| file.path().strip_prefix(self.dir.path()).ok().map(paths::as_text)).collect()
    }
}
