//! One run of a submission: its folder, its streams and its limits.

mod failure;
mod folder;
mod last_words;
mod linking;

use std::fs::File;
use std::time::Duration;

use super::Engine;
use super::data::TestData;
use super::trial::Trial;
use crate::base::bytes::Bytes;
use crate::base::error::{Error, Result, io_cause};
use crate::base::text_mode::{self, Written};
use crate::base::{files, scratch, text};
use crate::message::msg;
use crate::os;
use crate::problem::{Limits, Problem, Test};
use crate::sandbox::{self, Cancel, Outcome, Streams};
use crate::toolchain::{Language, Program};
use folder::Folder;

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
    /// The exit code that is no failure.
    pub due_exit: i32,
    /// Its own working folder, if it had one.
    folder: Option<Folder>,
    is_in_text_mode: bool,
    /// The output with its CRLF, where that differs.
    pub(super) as_written: Option<File>,
}

impl Run {
    pub(super) fn new(program: &Program, mut outcome: Outcome, limits: Limits, output: File) -> Self {
        outcome.leeway = outcome.leeway.or(program.leeway());
        let stderr = program.tidy(&text::from_bytes(&outcome.stderr));
        Self {
            written: written(&outcome, limits, &output),
            outcome,
            limits,
            output,
            stderr,
            due_exit: 0,
            folder: None,
            is_in_text_mode: program.language.writes_crlf(),
            as_written: None,
        }
    }

    /// Takes the problem's output file, if it has one, in place of standard output.
    fn with_output_in(self, name: Option<&str>) -> Result<Self> {
        let (Some(name), Some(folder)) = (name, &self.folder) else { return Ok(self) };
        // A file that the program did not make is empty.
        let output = folder.open(name).map_or_else(memory_file, Ok)?;
        Ok(Self { written: self.written.max(output.size().unwrap_or_default()), output, ..self })
    }

    /// Gives the output the line ends that the program wrote, before anything measures, compares or keeps it.
    pub(super) fn without_text_mode(self) -> Result<Self> {
        let size = |file: &File| file.size().unwrap_or_default();
        if !self.is_in_text_mode || size(&self.output) / 2 > self.limits.output {
            return Ok(self);
        }
        let undone = text_mode::undone(&self.output, Written::Output)
            .map_err(|error| Error::judge(msg!(run_output_not_held, cause = io_cause(&error))))?;
        let Some(output) = undone else { return Ok(self) };
        let written = self.written - (size(&self.output) - size(&output));
        Ok(Self { output, written, as_written: Some(self.output), ..self })
    }

    /// Whether it took a short cut to start, and ended so near a limit that a plain start might end on the other side.
    pub(super) fn needs_plain_start(&self) -> bool {
        let Self { outcome, limits, .. } = self;
        outcome.leeway.is_some_and(|leeway| {
            // Also far past the limit: a fork collects its garbage at other moments.
            outcome.memory + leeway.memory >= limits.memory
                || outcome.cpu.abs_diff(limits.time) <= leeway.cpu
                || (outcome.stopped.is_none() && outcome.wall + leeway.cpu >= wall_limit(*limits))
        })
    }

    /// A regular file that it left in its working folder.
    pub fn left_file(&self, name: &str) -> Option<File> {
        let left = self.folder.as_ref()?.open(name)?;
        Some(if self.is_in_text_mode { text_mode::plain_file(left) } else { left })
    }

    pub(super) fn left_names(&self) -> Vec<String> {
        self.folder.iter().flat_map(Folder::names).collect()
    }
}

fn written(outcome: &Outcome, limits: Limits, stdout: &File) -> u64 {
    let elsewhere = if limits.counts_all_output { outcome.stderr_bytes + outcome.file_bytes } else { 0 };
    stdout.size().unwrap_or_default() + elsewhere
}

impl Engine {
    /// Runs a program on a test's input, and judges nothing.
    pub fn run(&self, program: &Program, problem: &Problem, test: &Test) -> Result<Run> {
        let data = TestData::inspect(problem, &Test { answer: None, ..test.clone() }, false)?;
        let trial = Trial { program, problem, test, data: &data, cancel: &Cancel::default() };
        let limits = trial.limits(self);
        let _permit = self.sandbox.admit(limits.memory + limits.output);
        self.run_trial(trial)
    }

    /// A submission's limits on one test, or with `None` on the problem, after every allowance.
    pub fn limits_in_force(&self, problem: &Problem, test: Option<&Test>, language: &Language) -> Limits {
        let limits = test.map_or(problem.running.limits, |test| problem.limits_of(test));
        let memory = (limits.memory as f64 * problem.running.memory_factor(&language.name)) as u64;
        Limits {
            time: limits.time.mul_f64(self.time_factor(problem, language)),
            memory: memory + language.memory_extra,
            ..limits
        }
    }

    pub fn time_factor(&self, problem: &Problem, language: &Language) -> f64 {
        problem.running.time_factor(&language.name, language.time_factor) * self.settings.time_factor
    }

    pub(super) fn run_trial(&self, trial: Trial) -> Result<Run> {
        match self.run_once(trial)? {
            run if run.needs_plain_start() => {
                self.run_once(Trial { program: &trial.program.plainly_started(), ..trial })
            }
            run => Ok(run),
        }
    }

    fn run_once(&self, trial: Trial) -> Result<Run> {
        let Trial { program, problem, data, cancel, .. } = trial;
        let limits = trial.limits(self);
        let setup = self.set_up_run(trial, data.input.path()?)?;
        let stdin = if problem.running.io.input.is_some() { files::empty()? } else { data.input.open()? };
        let stdout = memory_file()?;
        let streams = Streams::Files { stdin: &stdin, stdout: Some(&stdout) };
        let outcome = self.sandbox.start(setup.command, streams)?.wait(cancel)?;

        let due_exit = trial.test.expected.exit.unwrap_or(0);
        let run = Run { due_exit, folder: setup.folder, ..Run::new(program, outcome, limits, stdout) };
        let output_file = problem.running.io.output.as_deref();
        let writes_files = output_file.is_some() || !trial.test.expected.files.is_empty();
        // The back ends that only limit keep all output on the disk, and have looked already.
        if writes_files && run.folder.is_some() && !self.sandbox.is_limits_only() {
            scratch::ensure_room_for_output()?;
        }
        run.with_output_in(output_file)?.without_text_mode()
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

pub fn millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

pub fn memory_file() -> Result<File> {
    os::files::memory_file()
        .map_err(|error| Error::judge(msg!(run_output_not_held, cause = io_cause(&error))))
}
