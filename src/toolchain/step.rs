//! One run of a compiler in the sandbox: its command, its words, and whether the machine let it down.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use super::program::without_folder;
use super::template::{environment, expand_command};
use super::{BuildError, Plan, Toolchain};
use crate::base::error::{Error, Result};
use crate::base::units::{self, GIB, MIB};
use crate::base::{files, scratch, text, time_budget};
use crate::message::msg;
use crate::os;
use crate::sandbox::{Access, Command, Crash, Ending, Grant, Limits, Outcome, Stop};

pub(super) const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(90),
    memory: 2 * GIB,
    output: 512 * MIB,
};
/// What a compiler usually takes; reserving its whole limit would idle cores on a small machine.
pub(super) const USUAL_MEMORY: u64 = 512 * MIB;
pub(super) const MAX_MESSAGE_LINES: usize = 40;

impl Toolchain {
    /// Runs a step of a build. One that may have been crowded out is tried again alone.
    pub(super) fn run_step(&self, command: &Command, stdout: Option<&File>) -> Result<Outcome> {
        let null = files::empty()?;
        let run = |_permit| self.sandbox.run(command.clone(), &null, stdout);
        let outcome = run(self.sandbox.admit(USUAL_MEMORY))?;
        let crowded =
            matches!(outcome.stopped, Some(Stop::Cpu | Stop::Wall | Stop::Starved)) || was_killed(&outcome);
        if crowded { run(self.sandbox.alone()) } else { Ok(outcome) }
    }

    pub(super) fn run_hasty_step(&self, command: &Command, stdout: Option<&File>) -> Result<Outcome> {
        let _permit = self.sandbox.admit(USUAL_MEMORY);
        self.sandbox.run_in_time(command.clone(), &files::empty()?, stdout)
    }
}

pub(super) fn compiler_command(
    plan: &Plan,
    dir: &Path,
    flags: &[OsString],
    sources: &[String],
    output: &str,
) -> Command {
    let as_argument = |name: &String| {
        OsString::from(if name.starts_with(['-', '@']) { format!("./{name}") } else { name.clone() })
    };
    let values = |name: &str| match name {
        "source" => Some(sources.iter().take(1).map(as_argument).collect()),
        "sources" => Some(sources.iter().map(as_argument).collect()),
        "binary" => Some(vec![output.into()]),
        "dir" => Some(vec![dir.into()]),
        "flags" => Some(flags.to_vec()),
        _ => None,
    };
    let mut env = environment(&plan.language, &plan.installed);
    env.extend(home_variables(dir));
    Command {
        argv: expand_command(&plan.language.compile_command(flags), &plan.installed, &values),
        env,
        cwd: dir.into(),
        grants: plan.installed.grants.iter().cloned().chain([Grant::new(dir, Access::Write)]).collect(),
        limits: LIMITS,
        processes: true,
        is_trusted: false,
        feigns_file_changes: false,
        may_fork: false,
    }
}

/// Python's own syntax check needs no home folder and no process, so the checks of a class can share a start.
pub(super) fn as_syntax_check(plan: &Plan, command: Command) -> Command {
    let env = environment(&plan.language, &plan.installed);
    Command { env, processes: false, may_fork: true, ..command }
}

pub(super) fn home_variables(home: &Path) -> [OsString; 2] {
    ["TMPDIR=", "HOME="].map(|name| OsString::from_iter([name.as_ref(), home.as_os_str()]))
}

/// The start of what a step printed, and how it ended if that is not plain from the rest.
pub(super) fn said(outcome: &Outcome, dir: &Path, limits: Limits) -> String {
    let printed = without_folder(&text::from_bytes(&outcome.stderr), dir);
    // GCC remarks on each -Wno- flag that only a later version knows, Go opens with a heading, and fpc
    // ends by saying that it failed.
    let is_noise = |line: &&str| {
        line.ends_with("intended to silence earlier diagnostics")
            || line.ends_with("returned an error exitcode")
            || ["At top level:", "# command-line-arguments"].contains(line)
    };
    let lines = printed.lines().filter(|line| !is_noise(line));
    let mut lines: Vec<String> = lines.map(|line| text::clip(line, 300)).collect();

    // Warnings must not push the first error out of sight.
    let first_error = lines.iter().position(|line| line.contains("error")).filter(|_| !outcome.succeeded());
    if let Some(first) = first_error.filter(|&first| first > 6) {
        lines.drain(..first - 1);
    }
    lines.truncate(MAX_MESSAGE_LINES);

    if outcome.stopped.is_some() || (lines.is_empty() && !outcome.succeeded()) {
        let (time, memory, disk) =
            (units::time(limits.cpu), units::size(limits.memory), units::size(limits.output));
        let ending = outcome.description();
        lines.insert(0, msg!(toolchain_compiler_ended, ending, time, memory, disk).worded());
    }
    lines.join("\n")
}

/// What a step that did not succeed means for the program.
pub(super) fn failure(outcome: &Outcome, dir: &Path, limits: Limits) -> BuildError {
    let said = said(outcome, dir, limits);
    let unfinished = match machine_fault(outcome, &said, dir) {
        Some(error) => error.into(),
        None if matches!(outcome.stopped, Some(Stop::Cpu | Stop::Wall)) => BuildError::TimedOut(said),
        None => return BuildError::Rejected(said),
    };
    time_budget::note_cut_short();
    unfinished
}

/// GCC reports a helper that was killed, and then exits as for any error.
fn was_killed(outcome: &Outcome) -> bool {
    outcome.was_killed_from_outside()
        || memchr::memmem::find(&outcome.stderr, b": fatal error: Killed signal terminated program").is_some()
}

pub(super) fn machine_fault(outcome: &Outcome, output: &str, dir: &Path) -> Option<Error> {
    // A source can make the compiler print any words, so the disk is asked too.
    let free = os::machine::free_space(dir);
    let full = output.contains("No space left on device") || output.contains("Bus error");
    if free < MIB || (full && free < LIMITS.output) || output.contains(": Disk quota exceeded") {
        return Some(scratch::as_machine_fault(
            Error::judge(msg!(toolchain_compiler_cannot_write)).path(std::env::temp_dir()),
        ));
    }

    // A virus scanner may seize a new executable.
    if cfg!(windows) && output.contains("cannot open output file") {
        return Some(Error::judge(msg!(toolchain_compiler_cannot_write)).path(dir));
    }

    let interrupted = outcome.ending == Ending::Crashed(Crash::Interrupted);
    (was_killed(outcome) || interrupted || outcome.stopped == Some(Stop::Starved))
        .then(|| Error::judge(msg!(toolchain_compiler_killed)))
}
