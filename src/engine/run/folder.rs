//! The working folder of a run.
//!
//! Most runs write nothing but their output, and work in the program's own read-only folder. A run
//! with files gets a fresh folder and private copies, so that it can change nothing for another.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{memory_file, sandbox_limits};
use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::units::MIB;
use crate::base::{files, scratch};
use crate::engine::Engine;
use crate::engine::trial::Trial;
use crate::message::msg;
use crate::os;
use crate::problem::Io;
use crate::sandbox::{Access, Command, Grant};

/// The command for one run, and its folder. Keep it until the run has ended.
pub struct RunSetup {
    pub command: Command,
    pub(super) folder: Option<Folder>,
}

pub(super) struct Folder {
    dir: TempDir,
    output_name: Option<String>,
}

impl Engine {
    pub(in crate::engine) fn set_up_run(&self, trial: Trial, input: &Path) -> Result<RunSetup> {
        let Trial { program, problem, test, .. } = trial;
        let makes_files = problem.running.writes_files || problem.running.io != Io::default();
        let needs_folder = makes_files || !test.given.files.is_empty() || !self.sandbox.confines();
        let folder = needs_folder.then(|| Folder::new(problem.running.io.output.clone())).transpose()?;
        let cwd = folder.as_ref().map_or(program.folder(), |folder| folder.dir.path());
        let mut command = program.command(sandbox_limits(trial.limits(self)), cwd);
        command.argv.extend(test.given.args.iter().map(Into::into));
        command.processes |= problem.running.processes;

        if let Some(folder) = &folder {
            for file in &problem.building.harness.provided {
                folder.copy_in(&file.name, &file.path)?;
            }
            let extras = test.given.files.iter().map(|file| (&file.name, file.path.as_path()));
            let given = problem.running.io.input.iter().map(|name| (name, input)).chain(extras);
            let copies = given.map(|(name, from)| folder.copy_in(name, from)).collect::<Result<Vec<_>>>()?;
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
    fn new(output_name: Option<String>) -> Result<Self> {
        Ok(Self { dir: scratch::dir("run")?, output_name })
    }

    /// Copies the content alone: the original may be read-only.
    fn copy_in(&self, name: &str, from: &Path) -> Result<PathBuf> {
        let (mut original, path) = (files::open(from)?, self.dir.path().join(name));
        fs::create_dir_all(path.parent().unwrap_or(self.dir.path()))
            .and_then(|()| io::copy(&mut original, &mut File::create(&path)?))
            .cannot(Action::Write, &path)
            .map_err(scratch::as_machine_fault)?;
        Ok(path)
    }

    /// The problem's output file, if it has one. One that the program did not make is empty.
    pub(super) fn into_output(self) -> Result<Option<File>> {
        let Some(name) = &self.output_name else { return Ok(None) };
        if os::machine::free_space(self.dir.path()) < MIB {
            return Err(scratch::as_machine_fault(
                Error::judge(msg!(run_output_cut_short)).path(std::env::temp_dir()),
            ));
        }
        let path = self.dir.path().join(name);
        // C's `open` with `O_CREAT` and no third argument gives the file a mode by chance.
        let _ = os::files::give_all_rights(&path);
        files::open_written(&path).map_or_else(memory_file, Ok).map(Some)
    }
}
