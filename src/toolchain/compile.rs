//! Building a program: by the quick way where that gives what the plain command would, or else by that.

use std::ffi::OsString;

use tempfile::TempDir;

use super::folder::{holds_program, make_executable, staged_folder};
use super::linking::{RUNTIME, Runtime};
use super::program::BINARY;
use super::step::{LIMITS, as_syntax_check, compiler_command, failure, said};
use super::{BuildError, Plan, Profile, Program, Toolchain, clang, linking, mingw, precompiled};
use crate::base::error::{Action, IoContext};
use crate::base::{fast_paths, paths, text};
use crate::message::msg;
use crate::os;
use crate::sandbox::{Access, Grant};
use crate::source::language::{Layout, words};

/// One way to compile a program. The default is the language's plain command.
#[derive(Clone, Copy, Default)]
pub(super) struct Way<'a> {
    pub links_statically: bool,
    /// For a static link.
    pub runtime: Option<&'a Runtime>,
    pub may_use_header: bool,
    /// That header may be the light one, which rejects some programs.
    pub may_use_light_header: bool,
    /// A javac that is running already may do the work.
    pub may_use_resident: bool,
    /// One of the plan's standards. The user's own flags overrule this and the next.
    pub standard: Option<&'a str>,
    pub is_unoptimised: bool,
    /// Flags that overrule the user's own, and that only change what the compiler says.
    pub after: &'a [&'a str],
    /// In place of the plan's likeliest sources.
    pub sources: Option<&'a [String]>,
    /// A time budget may cut it short, and a rejection has all that the compiler said.
    pub is_hasty: bool,
}

pub(super) struct Built {
    pub dir: TempDir,
    /// What the compiler said although it succeeded.
    pub said: String,
    /// Linked statically, and it may not behave as it would otherwise.
    pub is_doubtful: bool,
}

impl Plan {
    pub(super) fn may_link_statically(&self) -> bool {
        fast_paths::enabled()
            && !matches!(self.profile, Profile::Debug | Profile::Dynamic | Profile::Sanitized)
            && self.project.is_none()
            && !self.is_library()
            && !words(&self.language.table.static_flags).is_empty()
            && !self.language.is_known_to_link_dynamically()
    }
}

impl Toolchain {
    pub fn build(&self, plan: &Plan) -> Result<Program, BuildError> {
        match self.fetch_or_compile(plan) {
            Err(BuildError::Rejected(said)) => {
                self.confirm_rejection(plan, &said)?;
                self.confirm_against_harness(plan, &said)?;
                mingw::confirm_rejection(plan, &said)?;
                clang::confirm_rejection(plan, &said)?;
                Err(BuildError::Rejected(said))
            }
            built => built.map(|mut program| {
                program.quick_start = self.quick_start(&program);
                program
            }),
        }
    }

    /// As `build`, without asking whose fault a rejection is.
    pub(super) fn fetch_or_compile(&self, plan: &Plan) -> Result<Program, BuildError> {
        if let Some(program) = self.fetch(plan)? {
            return Ok(program);
        }
        self.check_given_files(plan)?;

        let from = |sources: &[String]| {
            by_each_standard(plan, &|plain| self.compile(plan, Way { sources: Some(sources), ..plain }))
        };
        let Built { dir, .. } = plan.staged.first_that_builds(&from)?;
        self.check_signatures(plan)?;
        self.store(plan, dir.path());
        Ok(Program::new(plan, dir))
    }

    fn compile(&self, plan: &Plan, plain: Way) -> Result<Built, BuildError> {
        let plain = Way { may_use_resident: true, ..plain };
        if plan.project.is_some() || plan.is_library() {
            return self.compile_by(plan, plain);
        }
        let language = &plan.language;
        if !plan.may_link_statically() && (language.layout() != Layout::C || !fast_paths::enabled()) {
            return self.compile_plainly(plan, plain);
        }
        // Functions may come in another order, so only where a failed test gets a second try without it.
        let may_use_light_header = plan.profile == Profile::Contest && plan.may_link_statically();
        match self.compile_quickly(plan, Way { may_use_light_header, ..plain }) {
            Ok(Built { is_doubtful: true, .. }) | Err(BuildError::Rejected(_)) => {
                // Where static linking never works, this spares later builds the attempt.
                self.health(language)?;
                self.compile_plainly(plan, plain)
            }
            built => built,
        }
    }

    /// With every short cut that the plan allows.
    pub(super) fn compile_quickly(&self, plan: &Plan, way: Way) -> Result<Built, BuildError> {
        let links_statically = plan.may_link_statically();
        let runtime = links_statically.then(|| self.runtime(plan)).flatten();
        let way = Way { links_statically, runtime, may_use_header: true, ..way };
        match self.compile_by(plan, way) {
            Err(BuildError::Rejected(said))
                if way.may_use_light_header && said.contains(precompiled::REFUSAL) =>
            {
                self.compile_quickly(plan, Way { may_use_light_header: false, ..way })
            }
            // A program may replace a part of the library, such as `std::terminate`, that the runtime holds.
            Err(BuildError::Rejected(said)) if runtime.is_some() && said.contains(RUNTIME) => {
                self.compile_by(plan, Way { runtime: None, ..way })
            }
            built => built,
        }
    }

    /// Our own `-O2` must reject nothing: it finds more to warn of, and makes macros of some C functions.
    pub(super) fn compile_plainly(&self, plan: &Plan, plain: Way) -> Result<Built, BuildError> {
        let language = &plan.language;
        let optimising_may_reject = |said: &str| {
            language.layout() == Layout::C
                && language.has_built_in_compile()
                && (language.name == "c" || said.contains("[-Werror"))
        };
        match self.compile_by(plan, plain) {
            Err(BuildError::Rejected(said)) if optimising_may_reject(&said) => {
                let unoptimised = self.compile_by(plan, Way { is_unoptimised: true, ..plain })?;
                match self.compile_by(plan, Way { after: &["-w"], ..plain }) {
                    Err(BuildError::Rejected(_)) => Ok(unoptimised),
                    optimised => optimised,
                }
            }
            built => built,
        }
    }

    pub(super) fn compile_by(&self, plan: &Plan, way: Way) -> Result<Built, BuildError> {
        if let Some(project) = &plan.project {
            return self.build_project(plan, project, way);
        }
        let dir = staged_folder(plan)?;
        if words(&plan.language.table.compile).is_empty() {
            return Ok(Built { dir, said: String::new(), is_doubtful: false });
        }

        let mut flags = flags(plan, way);
        let mut sources = plan.staged.compiled(way.sources.unwrap_or(&plan.staged.sources), &plan.language);
        let header = || self.precompiled_header(plan, &flags, dir.path(), &sources, way.may_use_light_header);
        let header = way.may_use_header.then(header).flatten();
        flags.extend(header.iter().flat_map(|folder| [OsString::from("-I"), folder.into()]));
        flags.extend(way.after.iter().map(OsString::from));
        let checks_link = way.links_statically && plan.language.layout() == Layout::C;
        let symbols =
            checks_link.then(os::files::memory_file).transpose().cannot(Action::HoldOutput, dir.path())?;
        flags.extend(checks_link.then(|| linking::LIST_SYMBOLS.into()));

        // After the program's files and before the archives, where its parts would stand.
        sources.extend(way.runtime.map(|runtime| runtime.path.clone()));
        let (output, library_flags) = product(plan);
        flags.extend(library_flags.into_iter().map(OsString::from));
        let mut command = compiler_command(plan, dir.path(), &flags, &sources, &output);
        if plan.language.is_plain_cpython() {
            command = as_syntax_check(plan, command);
        }
        command.grants.extend(header.map(|folder| Grant::new(folder, Access::Read)));
        command.grants.extend(way.runtime.map(|runtime| Grant::new(&runtime.path, Access::Read)));
        let _home = self.give_warm_home(plan, &mut command)?;

        let run_step = if way.is_hasty { Self::run_hasty_step } else { Self::run_step };
        let by_resident = way.may_use_resident.then(|| self.compile_in_resident(plan, &command)).flatten();
        let (dir, outcome) = match by_resident.filter(|(_, outcome)| outcome.succeeded() || way.is_hasty) {
            Some(compiled) => compiled,
            None => (dir, run_step(self, &command, symbols.as_ref())?),
        };
        if !outcome.succeeded() {
            return Err(match failure(&outcome, dir.path(), LIMITS) {
                BuildError::Rejected(_) if way.is_hasty => {
                    BuildError::Rejected(text::from_bytes(&outcome.stderr))
                }
                failure => failure,
            });
        }
        if words(&plan.language.table.run).is_empty() && !plan.is_library() && !holds_program(dir.path()) {
            return Err(BuildError::Rejected(msg!(toolchain_builds_library).worded()));
        }

        make_executable(dir.path())?;
        let is_doubtful = symbols
            .is_some_and(|symbols| !linking::is_faithful(&symbols, &outcome.stderr, dir.path(), way.runtime));
        Ok(Built { said: said(&outcome, dir.path(), LIMITS), dir, is_doubtful })
    }
}

/// The file to build, and the flags that make it a library if unit tests are to call it.
fn product(plan: &Plan) -> (String, Vec<String>) {
    let name = paths::stem(plan.main_name().as_ref());
    match plan.language.layout() {
        Layout::C if plan.is_library() => (BINARY.to_owned(), vec!["-fsyntax-only".to_owned()]),
        _ if plan.is_library() && plan.language.is_source("a.rs") => {
            let mut flags = vec!["--crate-type=lib".to_owned(), format!("--crate-name={name}")];
            // As under `cargo test`.
            flags.extend(["-Coverflow-checks=on", "-Cdebug-assertions=on"].map(str::to_owned));
            let has_edition =
                words(&plan.language.table.flags).iter().any(|flag| flag.starts_with("--edition"));
            flags.extend(plan.staged.flags.iter().filter(|_| !has_edition).cloned());
            (format!("lib{name}.rlib"), flags)
        }
        _ => (BINARY.to_owned(), Vec::new()),
    }
}

/// Tries the plan's standards in turn. If each is rejected, the first one's words count.
pub(super) fn by_each_standard(
    plan: &Plan,
    compile: &dyn Fn(Way) -> Result<Built, BuildError>,
) -> Result<Built, BuildError> {
    let under = |standard: Option<&&str>| compile(Way { standard: standard.copied(), ..Way::default() });
    let is_rejected = |built: &Result<Built, BuildError>| matches!(built, Err(BuildError::Rejected(_)));
    let first = under(plan.standards.first());
    if !is_rejected(&first) {
        return first;
    }
    plan.standards.iter().skip(1).map(Some).map(under).find(|built| !is_rejected(built)).unwrap_or(first)
}

/// What stands for `{flags}`, as far as it decides what is built.
pub(super) fn flags(plan: &Plan, way: Way) -> Vec<OsString> {
    let table = &plan.language.table;
    let linking = if way.links_statically { words(&table.static_flags) } else { &[] };
    let checking = if plan.profile == Profile::Debug { words(&table.debug_flags) } else { &[] };
    // A build that only explains a failure must not be stopped by the user's `-Werror`.
    let explaining: &[&str] = match plan.profile {
        _ if plan.language.layout() != Layout::C => &[],
        Profile::Contest | Profile::Dynamic => &[],
        Profile::Debug => &["-w"],
        Profile::Sanitized => &["-w", "-g", "-O0", "-fno-omit-frame-pointer", "-fsanitize=address"],
        Profile::Zeroed => &["-w", "-ftrivial-auto-var-init=zero"],
        Profile::Patterned => &["-w", "-ftrivial-auto-var-init=pattern"],
    };
    let from_table = words(&table.flags).iter().chain(linking).chain(checking).map(String::as_str);
    let first = way.standard.into_iter().chain(way.is_unoptimised.then_some("-O0"));
    first.chain(from_table).chain(explaining.iter().copied()).map(OsString::from).collect()
}
