//! Compiling in the sandbox, and telling the program's fault from the machine's.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::language::words;
use super::program::{BINARY, environment, expand_command};
use super::stage::Staged;
use super::{BuildError, Language, Plan, Profile, Program, Toolchain, installed};
use crate::base::error::{Error, IoContext, Result};
use crate::base::units::{self, GIB, MIB};
use crate::base::{files, scratch, text};
use crate::sandbox::{Access, Cancel, Command, Ending, Grant, Limits, Outcome, Stop, host};

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(90),
    memory: 2 * GIB,
    output: 512 * MIB,
};
/// What a compiler usually takes; reserving its whole limit would idle cores on a small machine.
const USUAL_MEMORY: u64 = 512 * MIB;
const MAX_CACHED_BYTES: u64 = 32 * MIB;
const MAX_MESSAGE_LINES: usize = 40;
const WARNINGS_FILE: &str = "judge_warnings";

/// What compiling a language's example program showed.
#[derive(Clone, Copy)]
pub struct Health {
    links_statically: bool,
}

impl Toolchain {
    pub fn build(&self, plan: &Plan) -> Result<Program, BuildError> {
        if let Some(program) = self.fetch(plan)? {
            return Ok(program);
        }
        let known_dynamic =
            matches!(plan.language.health.get(), Some(Ok(Health { links_statically: false })));
        let program = match self.compile(plan, !known_dynamic) {
            // It is the program's fault only if the compiler can build a correct program.
            Err(BuildError::Rejected(_))
                if !self.health(&plan.language)?.links_statically && !known_dynamic =>
            {
                self.compile(plan, false)
            }
            built => built,
        };
        program.map(|(dir, warnings)| {
            self.store(plan, dir.path(), &warnings);
            Program::new(plan, dir, warnings)
        })
    }

    /// Proves, once, that a language works here, by building and running its example program.
    pub fn prove(&self, language: &Arc<Language>) -> Result<()> {
        self.health(language).map(drop)
    }

    /// The first line that a language's compiler or interpreter says of itself, and its path.
    pub fn version(&self, language: &Language) -> Result<Option<(String, String)>> {
        let installed = language.installed()?;
        let first = [&language.table.compile, &language.table.run]
            .into_iter()
            .find_map(|command| installed.tools.get(words(command).first()?));
        Ok(first.map(|tool| {
            let ask = |flag: &str| installed::probe(tool, &[flag.to_owned()]);
            let said = ask("--version").or_else(|_| ask("-version")).unwrap_or_default();
            (said.lines().next().unwrap_or_default().to_owned(), files::as_text(tool))
        }))
    }

    fn health(&self, language: &Arc<Language>) -> Result<Health> {
        let Some(example) = &language.table.example else { return Ok(Health { links_statically: true }) };
        let attempt = |links_statically| {
            let plan = self.plan_staged(
                Staged::of_text(example, None, "", language),
                Arc::clone(language),
                Profile::Contest,
            )?;
            let (dir, _) = self.compile(&plan, links_statically)?;
            let cwd = dir.path().to_owned();
            let program = Program::new(&plan, dir, String::new());
            let outcome = self.run_step(&program.command(Limits { memory: GIB, ..LIMITS }, &cwd))?;
            if outcome.succeeded() {
                Ok(Health { links_statically })
            } else {
                Err(BuildError::Rejected(said(&outcome, &cwd)))
            }
        };
        let explain = |error| match error {
            BuildError::Rejected(output) | BuildError::TimedOut(output) => {
                let first = output.lines().take(3).collect::<Vec<_>>().join(" ");
                Error::judge(format!(
                    "{} does not work here, even for a correct program: {first}",
                    language.name
                ))
                .advice(format!(
                    "repair the installation or [languages.{}]; `judge doctor` tries it",
                    language.name
                ))
            }
            BuildError::Review(error) | BuildError::NotInstalled(error) | BuildError::Failed(error) => error,
        };
        // Some systems ship no static C library; there, programs are linked dynamically.
        language.health.get_or_init(|| attempt(true).or_else(|_| attempt(false)).map_err(explain)).clone()
    }

    fn compile(&self, plan: &Plan, link_statically: bool) -> Result<(TempDir, String), BuildError> {
        let dir = staged_folder(plan)?;
        let table = &plan.language.table;
        if words(&table.compile).is_empty() {
            return Ok((dir, String::new()));
        }
        let extra = match plan.profile {
            Profile::Debug => words(&table.debug_flags),
            Profile::Contest if link_statically => words(&table.static_flags),
            Profile::Contest => &[],
        };
        let mut flags: Vec<OsString> = words(&table.flags).iter().chain(extra).map(OsString::from).collect();
        let header = self.precompiled_header(plan, &flags);
        flags.extend(header.iter().flat_map(|folder| [OsString::from("-I"), folder.into()]));
        let mut command = compiler_command(plan, dir.path(), &flags, &plan.staged.sources, BINARY);
        command.grants.extend(header.map(|folder| Grant::new(folder, Access::Read)));

        let outcome = self.run_step(&command)?;
        let output = said(&outcome, dir.path());
        if outcome.succeeded() {
            make_executable(dir.path())?;
            return Ok((dir, output));
        }
        Err(match machine_fault(&outcome, &output, dir.path()) {
            Some(error) => error.into(),
            None if outcome.stopped.is_some_and(|stop| matches!(stop, Stop::Cpu | Stop::Wall)) => {
                BuildError::TimedOut(output)
            }
            None => BuildError::Rejected(output),
        })
    }

    /// Runs a step of a build. One that may have been crowded out is tried again alone.
    pub(super) fn run_step(&self, command: &Command) -> Result<Outcome> {
        let null = files::empty()?;
        let run = |_pass| self.sandbox.start(command.clone(), null.as_fd(), None)?.wait(&Cancel::default());
        let outcome = run(self.sandbox.admit(USUAL_MEMORY))?;
        let crowded =
            matches!(outcome.stopped, Some(Stop::Cpu | Stop::Wall | Stop::Starved)) || was_killed(&outcome);
        if crowded { run(self.sandbox.alone()) } else { Ok(outcome) }
    }

    fn fetch(&self, plan: &Plan) -> Result<Option<Program>> {
        let Some(archive) = self.cache.get(plan.key) else { return Ok(None) };
        let dir = staged_folder(plan)?;
        if tar::Archive::new(archive.as_slice()).unpack(dir.path()).is_err() {
            return Ok(None);
        }
        let warnings = fs::read_to_string(dir.path().join(WARNINGS_FILE)).unwrap_or_default();
        Ok(Some(Program::new(plan, dir, warnings)))
    }

    /// Stores the regular files that the compiler made.
    fn store(&self, plan: &Plan, dir: &Path, warnings: &str) {
        let pack = || {
            fs::write(dir.join(WARNINGS_FILE), warnings)?;
            let mut archive = tar::Builder::new(Vec::new());
            let mut size = 0;
            for entry in WalkDir::new(dir).min_depth(1) {
                let entry = entry?;
                let name = entry.path().strip_prefix(dir).unwrap_or(entry.path());
                size += entry.metadata()?.len();
                if size > MAX_CACHED_BYTES || entry.file_type().is_symlink() {
                    return Err(std::io::ErrorKind::Unsupported.into());
                }
                if entry.file_type().is_file() && !plan.staged.contains(&files::as_text(name)) {
                    archive.append_path_with_name(entry.path(), name)?;
                }
            }
            archive.into_inner()
        };
        if !words(&plan.language.table.compile).is_empty()
            && let Ok(archive) = pack()
        {
            self.cache.put(plan.key, &archive);
        }
    }
}

fn staged_folder(plan: &Plan) -> Result<TempDir> {
    let dir = scratch::dir("program")?;
    if host::forbids_programs(dir.path()) {
        let advice = "point TMPDIR at a folder that is not mounted noexec";
        return Err(Error::judge("programs cannot run from this folder")
            .path(std::env::temp_dir())
            .advice(advice));
    }
    plan.staged.write_to(dir.path()).map_err(scratch::as_machine_fault)?;
    Ok(dir)
}

/// The sandbox refuses `chmod`, so a linker cannot mark its own output.
fn make_executable(dir: &Path) -> Result<()> {
    for entry in WalkDir::new(dir).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        fs::set_permissions(entry.path(), Permissions::from_mode(0o700))
            .cannot("mark it executable", entry.path())
            .map_err(scratch::as_machine_fault)?;
    }
    Ok(())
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
    env.extend(["TMPDIR=", "HOME="].map(|name| OsString::from_iter([name.as_ref(), dir.as_os_str()])));
    Command {
        argv: expand_command(words(&plan.language.table.compile), &plan.installed, values),
        env,
        cwd: dir.into(),
        grants: plan.installed.grants.iter().cloned().chain([Grant::new(dir, Access::Write)]).collect(),
        limits: LIMITS,
        processes: true,
    }
}

/// The start of what a step printed, and how it ended if that is not plain from the rest.
fn said(outcome: &Outcome, dir: &Path) -> String {
    let printed = text::from_bytes(&outcome.stderr).replace(&format!("{}/", dir.display()), "");
    // GCC remarks on each -Wno- flag that only a later version knows.
    let lines = printed.lines().filter(|line| !line.ends_with("intended to silence earlier diagnostics"));
    let mut lines: Vec<String> = lines.map(|line| text::clip(line, 300)).collect();
    // Warnings must not push the first error out of sight.
    let first_error = lines.iter().position(|line| line.contains("error")).filter(|_| !outcome.succeeded());
    if let Some(first) = first_error.filter(|&first| first > 6) {
        lines.drain(..first - 1);
    }
    lines.truncate(MAX_MESSAGE_LINES);
    if outcome.stopped.is_some() || (lines.is_empty() && !outcome.succeeded()) {
        let (time, memory, disk) =
            (units::time(LIMITS.cpu), units::size(LIMITS.memory), units::size(LIMITS.output));
        lines.insert(
            0,
            format!(
                "error: the compiler {} (its limits: {time}, {memory}, {disk} of files)",
                outcome.in_words()
            ),
        );
    }
    lines.join("\n")
}

/// GCC reports a helper that was killed, and then exits as for any error.
fn was_killed(outcome: &Outcome) -> bool {
    outcome.was_killed_from_outside()
        || memchr::memmem::find(&outcome.stderr, b": fatal error: Killed signal terminated program").is_some()
}

fn machine_fault(outcome: &Outcome, output: &str, dir: &Path) -> Option<Error> {
    // A source can make the compiler print any words, so the disk is asked too.
    let free = host::free_space(dir);
    let full = output.contains("No space left on device") || output.contains("Bus error");
    if free < MIB || (full && free < LIMITS.output) || output.contains(": Disk quota exceeded") {
        return Some(scratch::as_machine_fault(
            Error::judge("the compiler could not write its files").path(std::env::temp_dir()),
        ));
    }
    let interrupted =
        matches!(outcome.ending, Ending::Signalled(libc::SIGINT | libc::SIGTERM | libc::SIGHUP));
    (was_killed(outcome) || interrupted || outcome.stopped == Some(Stop::Starved)).then(|| {
        Error::judge("the compiler was killed or starved by something outside the judge")
            .advice("free some memory, lower -j, and run again")
    })
}
