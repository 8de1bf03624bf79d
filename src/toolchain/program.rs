//! A built program, and the command that runs it.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use super::installed::Installed;
use super::mach_o::MachO;
use super::project::Start;
use super::quick_start::QuickStart;
use super::suite_state::SuiteState;
use super::template::{environment, expand_command};
use super::{BuildError, Language, Plan, Profile, Toolchain, elf, pe};
use crate::base::error::Result;
use crate::base::paths;
use crate::base::units::{GIB, KIB, MIB};
use crate::sandbox::{Access, Command, Grant, Leeway, Limits};
use crate::source::Harness;
use crate::source::language::Layout;
use crate::source::language::words;

pub const BINARY: &str = if cfg!(windows) { "judge_program.exe" } else { "judge_program" };

/// A private copy, so that nothing that happens to the cache or the source can reach a run.
pub struct Program {
    pub language: Arc<Language>,
    /// Bytes of code and global variables, for a native program.
    pub declared_size: u64,
    /// The size of the stack that it was linked with, on a system where that counts.
    pub own_stack: Option<u64>,
    /// The name under which the main file was built.
    pub main_name: String,
    class: String,
    /// The file that an interpreter is given: the driver, or else the main file.
    script: String,
    /// Its command, as a language's table would spell it.
    run: Vec<String>,
    starts_processes: bool,
    suits_a_fork: bool,
    /// `NAME=value`, in place of the language's variables of those names.
    pub(super) variables: Vec<OsString>,
    /// As the problem gave it.
    pub(super) harness: Arc<Harness>,
    pub plan: Plan,
    pub suite: SuiteState,
    pub(super) quick_start: Option<QuickStart>,
    installed: Arc<Installed>,
    dir: Arc<TempDir>,
    /// For a C or C++ program that was linked statically.
    dynamic: Option<Box<Dynamic>>,
}

/// The same program linked in the usual way, built only if it is asked for.
struct Dynamic {
    plan: Plan,
    program: OnceLock<Result<Program, BuildError>>,
}

impl Toolchain {
    /// The program as the plain command links it, if that is not what it is already.
    pub fn linked_dynamically<'a>(&self, program: &'a Program) -> Result<Option<&'a Program>> {
        let Some(dynamic) = &program.dynamic else { return Ok(None) };
        match dynamic.program.get_or_init(|| self.build_with_warnings(&dynamic.plan, &program.plan)) {
            Err(BuildError::Failed(error)) => Err(error.clone()),
            built => Ok(built.as_ref().ok()),
        }
    }
}

impl Program {
    pub(super) fn new(plan: &Plan, dir: TempDir) -> Self {
        let is_native = words(&plan.language.table.run).is_empty() || plan.language.is_executable();
        let start = plan
            .project
            .as_ref()
            .and_then(|project| Start::find(project, dir.path(), &plan.harness.module, &plan.language));
        let binary = dir.path().join(if plan.language.is_executable() { plan.main_name() } else { BINARY });
        let binary = start.as_ref().map_or(is_native.then_some(binary), |start| start.binary.clone());
        if cfg!(windows) {
            binary.as_deref().and_then(pe::enlarge_stack);
        }
        let binary = binary.and_then(|path| File::open(path).ok());
        let size = binary.as_ref().and_then(|file| elf::declared_size(file));
        let own_stack = binary.as_ref().and_then(|file| MachO::read(file)?.stack);
        let is_static_c =
            plan.language.layout() == Layout::C && binary.is_some_and(|file| elf::is_static(&file));
        let dynamic = (is_static_c && start.is_none() && plan.profile == Profile::Contest).then(|| {
            Box::new(Dynamic { plan: plan.variant(Profile::Dynamic, None), program: OnceLock::new() })
        });

        Self {
            language: Arc::clone(&plan.language),
            declared_size: size.unwrap_or(0),
            own_stack,
            main_name: plan.staged.main.clone(),
            class: plan.staged.class.clone(),
            script: plan.staged.driver().unwrap_or(&plan.staged.main).clone(),
            starts_processes: plan.language.table.processes.unwrap_or(false)
                || start.as_ref().is_some_and(|start| start.is_shell),
            // A fork collects garbage at other moments and in another order, which a destructor could print.
            suits_a_fork: plan.language.is_plain_cpython()
                && plan.project.is_none()
                && !plan.staged.mentions("__del__"),
            run: start.map_or_else(|| words(&plan.language.table.run).to_vec(), |start| start.words),
            variables: Vec::new(),
            harness: Arc::clone(&plan.harness),
            plan: plan.clone(),
            suite: SuiteState::default(),
            quick_start: None,
            installed: Arc::clone(&plan.installed),
            dir: Arc::new(dir),
            dynamic,
        }
    }

    /// The same files, run with these further variables, each `NAME=value`.
    pub fn with_variables(&self, variables: impl IntoIterator<Item = String>) -> Self {
        Self {
            language: Arc::clone(&self.language),
            main_name: self.main_name.clone(),
            class: self.class.clone(),
            script: self.script.clone(),
            run: self.run.clone(),
            variables: self.variables.iter().cloned().chain(variables.into_iter().map(Into::into)).collect(),
            harness: Arc::clone(&self.harness),
            plan: self.plan.clone(),
            suite: SuiteState::default(),
            quick_start: self.quick_start.clone(),
            installed: Arc::clone(&self.installed),
            dir: Arc::clone(&self.dir),
            dynamic: None,
            ..*self
        }
    }

    /// The same program, without any short cut in its start.
    pub fn plainly_started(&self) -> Self {
        Self { suits_a_fork: false, quick_start: None, ..self.with_variables([]) }
    }

    /// What its command's own short cuts may do to a run's figures. The sandbox tells of a fork.
    pub fn leeway(&self) -> Option<Leeway> {
        self.quick_start.as_ref()?.leeway()
    }

    /// The command to run it in `cwd`, which it may read. `limits` include the language's allowances.
    pub fn command(&self, limits: Limits, cwd: &Path) -> Command {
        let mut command = self.command_with(&self.run, limits, cwd, &|_| None);
        // Further variables differ from run to run, and Python reads its variables as it starts.
        command.may_fork = self.suits_a_fork && self.variables.is_empty();
        if let Some(quick_start) = &self.quick_start {
            quick_start.apply(&mut command);
        }
        command
    }

    /// Tunes its command to the size of a test's input, which changes nothing but its speed.
    pub fn suit_to_input(&self, command: &mut Command, input: &Path) {
        if let Some(quick_start) = &self.quick_start {
            quick_start.suit_to_input(command, input);
        }
    }

    /// As `command`, from these words, and with other values for some of their placeholders.
    pub(super) fn command_with(
        &self,
        run: &[String],
        limits: Limits,
        cwd: &Path,
        others: &dyn Fn(&str) -> Option<Vec<OsString>>,
    ) -> Command {
        let table = &self.language.table;
        let dir = self.dir.path();
        let own_memory = limits.memory.saturating_sub(self.language.memory_extra);
        // No runtime starts with less, and the limit on resident memory holds whatever the flags say.
        let number = |bytes: u64, unit: u64| vec![OsString::from((bytes.max(32 * MIB) / unit).to_string())];
        let values = |name: &str| match name {
            "source" | "sources" => Some(vec![dir.join(&self.script).into()]),
            "binary" => Some(vec![dir.join(BINARY).into()]),
            "dir" => Some(vec![dir.into()]),
            "class" => Some(vec![self.class.clone().into()]),
            "flags" => Some(words(&table.flags).iter().map(OsString::from).collect()),
            "memory_mib" => Some(number(own_memory, MIB)),
            "heap_mib" => Some(number(own_memory / 8 * 7, MIB)),
            "stack_kib" => Some(number(own_memory.min(GIB), KIB)),
            _ => None,
        };

        let mut argv = expand_command(run, &self.installed, &|name| others(name).or_else(|| values(name)));
        if argv.is_empty() {
            argv.push(dir.join(BINARY).into());
        }

        // A static program needs the system's files too, for its locale and its time zone.
        let mut grants = self.installed.grants.clone();
        grants.push(Grant::new(dir, Access::Read));
        grants.extend((cwd != dir).then(|| Grant::new(cwd, Access::Read)));
        Command {
            argv,
            env: self.environment(),
            cwd: cwd.into(),
            grants,
            limits,
            is_trusted: false,
            processes: self.starts_processes,
            feigns_file_changes: false,
            may_fork: false,
        }
    }

    fn environment(&self) -> Vec<OsString> {
        fn name(entry: &OsString) -> Option<&[u8]> {
            entry.as_encoded_bytes().split(|&byte| byte == b'=').next()
        }
        let mut all = environment(&self.language, &self.installed);
        all.retain(|entry| !self.variables.iter().any(|own| name(own) == name(entry)));
        [all, self.variables.clone()].concat()
    }

    /// The name of the driver's file, if one calls it.
    pub(super) fn driver(&self) -> Option<&str> {
        Some(self.script.as_str()).filter(|script| *script != self.main_name)
    }

    /// Where the program and the copies of its sources lie.
    pub fn folder(&self) -> &Path {
        self.dir.path()
    }

    /// Takes the temporary folder out of a message.
    pub fn tidy(&self, message: &str) -> String {
        without_folder(message, self.dir.path())
    }
}

/// A tool's words, with each path below `dir` made relative to it.
pub(super) fn without_folder(words: &str, dir: &Path) -> String {
    if words.is_empty() {
        return String::new();
    }
    let own = format!("{}{}", dir.display(), std::path::MAIN_SEPARATOR);
    words.replace(&own, "").replace(&paths::with_slashes(own), "")
}
