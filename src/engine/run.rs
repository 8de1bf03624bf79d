//! One run of a submission: its folder, its streams and its limits.

use std::fs::{self, File};
use std::os::fd::AsFd;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::Engine;
use super::data::{DataFile, TestData};
use super::trial::Trial;
use crate::base::bytes::Bytes;
use crate::base::error::{Error, IoContext, Result};
use crate::base::units::MIB;
use crate::base::{files, scratch, text};
use crate::problem::{Limits, Problem, Test};
use crate::sandbox::{self, Access, Cancel, Command, Grant, Outcome, host};
use crate::toolchain::{Language, Program};

/// A run is killed at this multiple of its time limit.
pub const KILL_AT: f64 = 1.5;

pub struct Run {
    pub outcome: Outcome,
    /// The limits in force.
    pub limits: Limits,
    /// What it wrote: to standard output, or to the problem's output file. Read it by offset.
    pub output: File,
    /// The larger of the output and whatever else it printed.
    pub written: u64,
    /// The start and the end of standard error, as text.
    pub stderr: String,
}

impl Run {
    pub(super) fn new(program: &Program, outcome: Outcome, limits: Limits, output: File) -> Self {
        let stderr = program.tidy(&text::from_bytes(&outcome.stderr));
        Self { written: output.size().unwrap_or_default(), outcome, limits, output, stderr }
    }
}

/// The working folder of one run. Keep it until the run has ended.
pub struct Workplace {
    pub command: Command,
    output_file: Option<PathBuf>,
    _folder: Option<TempDir>,
    _files: Vec<DataFile>,
}

impl Engine {
    /// Runs a program on a test's input, and judges nothing.
    pub fn run(&self, program: &Program, problem: &Problem, test: &Test) -> Result<Run> {
        let data = TestData::inspect(problem, &Test { answer: None, ..test.clone() }, false)?;
        let trial = Trial { program, problem, test, data: &data, cancel: &Cancel::default() };
        let limits = trial.limits(self);
        let _pass = self.sandbox.admit(limits.memory + limits.output);
        self.run_trial(trial)
    }

    /// A submission's limits on one test, or with `None` on the problem, after every allowance.
    pub fn limits_in_force(&self, problem: &Problem, test: Option<&Test>, language: &Language) -> Limits {
        let limits = test.map_or(problem.limits, |test| problem.limits_of(test));
        let memory = (limits.memory as f64 * problem.languages.memory_factor(&language.name)) as u64;
        Limits {
            time: limits.time.mul_f64(self.time_factor(problem, language)),
            memory: memory + language.memory_extra,
            ..limits
        }
    }

    pub fn time_factor(&self, problem: &Problem, language: &Language) -> f64 {
        problem.languages.time_factor(&language.name, language.time_factor) * self.settings.time_factor
    }

    pub(super) fn run_trial(&self, trial: Trial) -> Result<Run> {
        let Trial { program, problem, data, cancel, .. } = trial;
        let limits = trial.limits(self);
        let workplace = self.workplace(trial, data.input.path()?)?;
        let stdin = if problem.io.input.is_some() { files::empty()? } else { data.input.open()? };
        let stdout = memory_file()?;
        let outcome =
            self.sandbox.start(workplace.command, stdin.as_fd(), Some(stdout.as_fd()))?.wait(cancel)?;
        let printed = stdout.size().unwrap_or_default();
        let output = workplace.output_file.as_deref().map_or(Ok(stdout), open_output)?;
        let run = Run::new(program, outcome, limits, output);
        Ok(Run { written: run.written.max(printed), ..run })
    }

    /// The command for one run, in a folder that holds the problem's files if it has any.
    pub(super) fn workplace(&self, trial: Trial, input: &Path) -> Result<Workplace> {
        let Trial { program, problem, test, .. } = trial;
        let is_plain = problem.io.input.is_none()
            && problem.io.output.is_none()
            && test.files.is_empty()
            && !problem.writes_files
            && self.sandbox.confines();
        let folder = (!is_plain).then(|| scratch::dir("run")).transpose()?;
        let cwd = folder.as_ref().map_or_else(|| self.empty_folder(), |folder| Ok(folder.path()))?;
        let mut command = program.command(sandbox_limits(trial.limits(self)), cwd);
        command.argv.extend(test.args.iter().map(Into::into));
        command.processes |= problem.processes;
        command.grants.extend(problem.writes_files.then(|| Grant::new(cwd, Access::Write)));

        let extras = test
            .files
            .iter()
            .map(|file| DataFile::inspect(&file.path, true, false))
            .collect::<Result<Vec<_>>>()?;
        let given = test.files.iter().zip(&extras).map(|(file, data)| Ok((&file.name, data.path()?)));
        for entry in problem.io.input.iter().map(|name| Ok((name, input))).chain(given) {
            let (name, target): (&String, &Path) = entry?;
            let path = cwd.join(name);
            // Unconfined, a program could write through a link and spoil the test itself.
            let place = |()| {
                if self.sandbox.confines() {
                    symlink(target, &path)
                } else {
                    fs::copy(target, &path).map(drop)
                }
            };
            fs::create_dir_all(path.parent().unwrap_or(cwd))
                .and_then(place)
                .cannot("write it", &path)
                .map_err(scratch::as_machine_fault)?;
            command.grants.push(Grant::new(target, Access::Read));
        }
        // A submission can create no file, since nothing would bound their number.
        let output_file = problem.io.output.as_ref().map(|name| cwd.join(name));
        if let Some(path) = &output_file {
            File::create_new(path).cannot("write it", path).map_err(scratch::as_machine_fault)?;
            command.grants.push(Grant::new(path, Access::Write));
        }
        Ok(Workplace { command, output_file, _folder: folder, _files: extras })
    }

    pub(super) fn empty_folder(&self) -> Result<&Path> {
        self.empty_folder
            .get_or_init(|| scratch::dir("empty"))
            .as_ref()
            .map(TempDir::path)
            .map_err(Clone::clone)
    }
}

/// The points at which a run under `limits` is killed.
pub fn sandbox_limits(limits: Limits) -> sandbox::Limits {
    sandbox::Limits {
        cpu: limits.time.mul_f64(KILL_AT),
        wall: wall_limit(limits),
        memory: limits.memory,
        output: limits.output,
    }
}

pub fn wall_limit(limits: Limits) -> Duration {
    2 * limits.time + Duration::from_secs(1)
}

pub fn memory_file() -> Result<File> {
    host::memory_file().map_err(|error| {
        Error::judge(format!("cannot hold a program's output: {error}")).advice("free some memory")
    })
}

fn open_output(path: &Path) -> Result<File> {
    if host::free_space(path) < MIB {
        return Err(scratch::as_machine_fault(
            Error::judge("the program's output file may be cut short").path(std::env::temp_dir()),
        ));
    }
    // Unconfined, a program may have removed the file, or put something else in its place.
    files::open_written(path).map_or_else(memory_file, Ok)
}
