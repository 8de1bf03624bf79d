//! Finding a suite's cases, by running it on the reference.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::editions;
use super::names::calls_program;
use super::run::{Selection, case_limits, not_built};
use super::verdict::{is_sound, summary};
use crate::base::error::{Error, Result};
use crate::base::units::GIB;
use crate::base::{files, paths, scratch, text};
use crate::cache::Key;
use crate::engine::Engine;
use crate::engine::job::first_error;
use crate::message::{Joint, Message, msg};
use crate::problem::{Case, Limits, Problem, Suite, Test, case_path, matches_case};
use crate::results::{Code, Finding};
use crate::sandbox::Cancel;
use crate::source::Source;
use crate::source::suite::{CaseOutcome, Edition, Framework, Record, Records};
use crate::toolchain::{BuildError, Plan, Profile, Program, jars_below};

const MOST_CASES: usize = 10_000;
/// The reference has this long for the whole suite, or a hundred times a case's limit.
const LEAST_TIME: Duration = Duration::from_secs(60);
const MOST_NAMED: usize = 5;

/// The reference, which is built only if the cache does not know its run.
struct Lister<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    suite: &'a Suite,
    reference: &'a Source,
    plan: Plan,
    program: OnceCell<Result<Program>>,
}

impl Engine {
    /// Gives a problem with a suite its tests.
    pub(in crate::engine) fn list_cases(&self, problem: &mut Problem) -> Result<()> {
        if problem.origin.kit.is_some() {
            return self.adopt_cases(problem);
        }
        let (Some(suite), Some(reference)) = (&problem.checking.suite, &problem.authoring.reference) else {
            return Ok(());
        };
        let plan = match self.plan(problem, reference, Profile::Contest) {
            Err(BuildError::NotInstalled(error)) => return note_missing(problem, error),
            plan => plan.map_err(|error| reference_error(reference, error))?,
        };
        let lister = Lister { engine: self, problem, suite, reference, plan, program: OnceCell::new() };
        let (mut whole, switched_on) = lister.whole_edition()?;
        match lister.libraries(&whole) {
            Ok(libraries) => whole.libraries = libraries,
            Err(error) => return note_missing(problem, error),
        }

        let records = lister.run(&whole)?;
        let (cases, mut remarks) = lister.counted_cases(&records, &switched_on)?;
        if !calls_program(&whole, &lister.plan) {
            let message = msg!(suite_calls_no_submission, module = whole.module);
            remarks.push(problem.at_setting(suite.line, Finding::warning(Code::PassedOver, message)));
        }
        let tests = lister.tests(whole, &cases)?;
        problem.remarks.extend(remarks);
        problem.take_cases(tests);
        Ok(())
    }

    /// A kit lists its cases itself. They lack only the libraries, which differ by machine.
    fn adopt_cases(&self, problem: &mut Problem) -> Result<()> {
        let first = problem.tests.first().and_then(|test| test.case.as_ref());
        let (Some(suite), Some(first)) = (&problem.checking.suite, first) else { return Ok(()) };
        let mut edition = Edition::clone(&first.edition);
        if let Some(name) = edition.framework.language() {
            let own: Vec<PathBuf> =
                suite.library_folders.iter().flat_map(|folder| jars_below(folder)).collect();
            match self.languages().named(name).and_then(|language| edition.find_libraries(&language, &own)) {
                Ok(libraries) => edition.libraries = libraries,
                Err(error) => return note_missing(problem, error),
            }
        }
        let (key, edition) = (edition.key().to_string(), Arc::new(edition));
        for case in problem.tests.iter_mut().filter_map(|test| test.case.as_mut()) {
            (case.edition, case.edition_key) = (Arc::clone(&edition), key.clone());
        }
        Ok(())
    }

    /// An error with the line that installs it, if the framework that a problem needs is missing.
    pub fn find_framework(&self, framework: Framework) -> Result<()> {
        let language = self.languages().named(framework.language().unwrap_or_default())?;
        let edition = Edition {
            framework,
            module: String::new(),
            files: Vec::new(),
            libraries: Vec::new(),
            is_public: true,
        };
        edition.find_libraries(&language, &[]).map(drop)
    }
}

impl Lister<'_> {
    fn error(&self, error: Error) -> Error {
        let config = self.problem.origin.config.as_ref().unwrap_or(&self.problem.origin.dir);
        if error.path.is_some() { error } else { error.path(config).line(self.suite.line) }
    }

    fn whole_edition(&self) -> Result<(Edition, Vec<String>)> {
        let (edition, switched_on) = editions::whole(self.problem, self.suite)?;
        // A Rust suite lies apart from the submission, and may have its name.
        let own_names = || self.plan.sources().iter().map(|name| paths::name(name.as_ref()));
        let stands_in = |name: &str| own_names().any(|own| own == paths::name(name.as_ref()));
        if let Some(file) =
            edition.files.iter().find(|file| edition.framework != Framework::Rust && stands_in(&file.name))
        {
            return Err(self.error(Error::new(msg!(suite_holds_solution, name = file.name))));
        }

        Ok((edition, switched_on))
    }

    fn libraries(&self, edition: &Edition) -> Result<Vec<PathBuf>> {
        let own: BTreeSet<_> =
            self.suite.library_folders.iter().flat_map(|folder| jars_below(folder)).collect();
        edition.find_libraries(&self.plan.language, &Vec::from_iter(own))
    }

    /// What the reference's run of every case says, if it came to its end.
    fn run(&self, edition: &Edition) -> Result<Records> {
        let Self { engine, problem, .. } = self;
        let key = Key::of("cases").key(engine.identity).key(self.plan.key).key(edition.key());
        let key = key.settings(&problem.running).finish();
        let known = engine.settings.cache_results.then(|| engine.cache.get(key)).flatten();
        if let Some(records) = known.and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(records);
        }

        let records = self.run_afresh(edition).map_err(|error| self.error(error))?;
        if engine.settings.cache_results {
            engine.cache.put(key, &serde_json::to_vec(&records).unwrap_or_default());
        }
        Ok(records)
    }

    fn run_afresh(&self, edition: &Edition) -> Result<Records> {
        let Self { engine, problem, .. } = *self;
        let build =
            || engine.toolchain.build(&self.plan).map_err(|error| reference_error(self.reference, error));
        let program = self.program.get_or_init(build).as_ref().map_err(Clone::clone)?;
        engine.toolchain.build_suite(program, edition).map_err(not_built)?;

        let own = case_limits(problem, &edition.framework);
        let time = (100 * problem.running.limits.time).max(LEAST_TIME);
        let limits = Limits { time, memory: own.memory.max(GIB) + program.language.memory_extra, ..own };
        let _permit = engine.sandbox.admit(own.memory);
        let selection = Selection { problem, program, edition, selector: None };
        let (run, records) = engine.run_suite(selection, limits, &Cancel::default())?;

        if let Some(failure) = records.failure_outside_cases() {
            let place = failure.trace.lines().last().unwrap_or_default().trim();
            return Err(Error::judge(msg!(suite_fails_with_reference, said = summary(failure), place)));
        }
        if let Some(fault) = &records.fault {
            return Err(Error::judge(fault.clone()));
        }
        if !is_sound(&run, &records, program) {
            let said = text::clip(run.stderr.trim().lines().last().unwrap_or_default(), 200);
            let (ending, has_said) = (run.outcome.description(), !said.is_empty());
            return Err(Error::judge(match &edition.framework {
                Framework::Command(own) => {
                    msg!(suite_command_fails, ending, has_said, said, results = own.results)
                }
                _ => msg!(suite_reference_ends_early, ending, has_said, said, cases = records.cases().len()),
            }));
        }
        Ok(records)
    }

    /// The cases that count, and what the teacher is told of the others.
    fn counted_cases<'r>(
        &self,
        records: &'r Records,
        switched_on: &[String],
    ) -> Result<(Vec<&'r Record>, Vec<Finding>)> {
        let was_off = |case: &Record| {
            case_path(&case.name).iter().any(|step| switched_on.iter().any(|name| name == step))
        };
        let (mut counted, mut remarks) = (Vec::new(), Vec::new());
        for case in records.cases() {
            let (name, said) = (&case.name, summary(case));
            let message = match case.outcome {
                CaseOutcome::Skipped => {
                    msg!(suite_skipped_case_left_out, name, has_said = !said.is_empty(), said)
                }
                CaseOutcome::Failed | CaseOutcome::Crashed if was_off(case) => {
                    msg!(suite_disabled_case_left_out, name, said)
                }
                _ => {
                    counted.push(case);
                    continue;
                }
            };
            remarks.push(Finding::warning(Code::PassedOver, message));
        }

        match counted.iter().filter(|case| was_off(case)).count() {
            0 => {}
            count => remarks.push(Finding::note(Code::SwitchedOn, msg!(suite_cases_switched_on, count))),
        }
        // Such as the one failed case by which pytest's XML tells that it could not import a file.
        if let Some(first) =
            counted.first().filter(|_| counted.iter().all(|case| case.outcome != CaseOutcome::Passed))
        {
            return Err(self.error(Error::judge(msg!(
                suite_reference_passes_none,
                name = first.name,
                said = summary(first)
            ))));
        }
        match counted.len() {
            0 => {
                Err(self
                    .error(Error::judge(msg!(suite_has_no_cases, framework = self.suite.framework.name()))))
            }
            count if count > MOST_CASES => {
                Err(self.error(Error::new(msg!(suite_too_many_cases, count, most = MOST_CASES))))
            }
            _ => Ok((
                counted,
                remarks.into_iter().map(|remark| self.problem.at_setting(self.suite.line, remark)).collect(),
            )),
        }
    }

    fn tests(&self, whole: Edition, cases: &[&Record]) -> Result<Vec<Test>> {
        let is_sample = |name: &str| self.suite.samples.iter().any(|pattern| matches_case(pattern, name));
        let (samples, hidden): (Vec<&Record>, Vec<&Record>) =
            cases.iter().partition(|case| is_sample(&case.name));
        let public = self.public_edition(&whole, &samples, &hidden)?;
        let [public, whole] = [public.unwrap_or_else(|| whole.clone()), whole]
            .map(|edition| (edition.key(), Arc::new(edition)));

        // A case reads no input.
        let input = scratch::dir("cases")?.keep().join("empty");
        files::write(&input, "")?;
        let limits = Some(case_limits(self.problem, &self.suite.framework));
        let mut namesakes: HashMap<&str, usize> = HashMap::new();
        let test = |record: &&'_ Record| {
            let sample = is_sample(&record.name);
            let (key, edition) = if sample { &public } else { &whole };
            let case = Case {
                selector: record.selector.clone(),
                edition: Arc::clone(edition),
                edition_key: key.to_string(),
                withholds_output: sample && !edition.is_public,
            };
            Test { sample, limits, case: Some(case), ..Test::new(&record.name, &input, None) }
        };
        let ordered = || samples.iter().chain(&hidden);
        let mut tests: Vec<Test> = ordered().map(test).collect();
        // Overloaded methods have one name.
        for (test, record) in tests.iter_mut().zip(ordered()) {
            let count = namesakes.entry(&record.name).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                test.name = format!("{} ({count})", test.name);
            }
        }
        Ok(tests)
    }

    /// The edition for the samples, if they need one and can have it. The reference's run shows that
    /// it holds the samples as they were, and no other case.
    fn public_edition(
        &self,
        whole: &Edition,
        samples: &[&Record],
        hidden: &[&Record],
    ) -> Result<Option<Edition>> {
        if hidden.is_empty() {
            return Ok(Some(Edition { is_public: true, ..whole.clone() }));
        }
        if samples.is_empty() || matches!(whole.framework, Framework::Command(_)) {
            return Ok(None);
        }
        let [sample_names, hidden_names] =
            [samples, hidden].map(|cases| cases.iter().map(|case| case.name.as_str()).collect::<Vec<_>>());
        let public = editions::public(whole, &sample_names, &hidden_names);
        let at_samples = |message: Message| {
            let error = self.error(Error::new(message));
            error.line(self.suite.samples_line.unwrap_or(self.suite.line))
        };

        let records = self.run(&public).map_err(|error| {
            at_samples(msg!(suite_samples_need_hidden, cause = error.message.statement()))
        })?;
        let found = records.cases();
        let is_found = |case: &Record| {
            found.iter().any(|own| own.selector == case.selector && own.outcome == case.outcome)
        };
        let some_of = |cases: Vec<&&Record>| {
            Message::list(Joint::Comma, cases.iter().take(MOST_NAMED).map(|case| &case.name))
        };
        let left: Vec<_> =
            hidden.iter().filter(|case| found.iter().any(|own| own.selector == case.selector)).collect();
        if !left.is_empty() {
            return Err(at_samples(msg!(suite_hidden_inseparable, names = some_of(left))));
        }
        let broken: Vec<_> = samples.iter().filter(|case| !is_found(case)).collect();
        if !broken.is_empty() {
            return Err(at_samples(msg!(suite_samples_need_hidden, cause = some_of(broken))));
        }
        Ok(Some(public))
    }
}

/// Every submission is then JE, as in a language that is not installed.
fn note_missing(problem: &mut Problem, error: Error) -> Result<()> {
    if let Some(suite) = &mut problem.checking.suite {
        suite.missing = Some(error);
    }
    Ok(())
}

fn reference_error(reference: &Source, error: BuildError) -> Error {
    match error.compiler_words() {
        Ok(said) => Error::judge(msg!(suite_reference_does_not_compile, first = first_error(&said)))
            .path(&reference.main),
        Err(error) => {
            Error { path: error.path.clone().or(Some(reference.main.clone())), ..Error::judge(error.message) }
        }
    }
}
