//! Makes the tests that are listed instead of stored, and holds them to the lock file.
//!
//! Their files lie in the scratch folder, and their content in the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use super::data::{DataFile, TestData};
use super::described::Smaller;
use super::encoding::Certainty;
use super::encoding::MADE;
use super::left_files::files_made_by;
use super::run::Run;
use super::{Engine, ToolCall};
use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::{parallel, scratch, text};
use crate::cache::{Key, KeyBuilder};
use crate::message::{Message, msg};
use crate::problem::{Hashes, Limits, Lock, Problem, Recipe, Test};
use crate::results::{Code, Finding, Severity};
use crate::source::{Source, SourceFile};
use crate::toolchain::{BuildError, Plan, Profile, Program};

/// The tests that could not be made, by their position.
pub type Unmade = Vec<(usize, Error)>;

impl Engine {
    /// Makes every listed test. One that differs from the lock file is a flaw of the problem.
    pub(super) fn generate(&self, problem: &mut Problem) -> Result<()> {
        let mut unmade = self.make_inputs(problem)?;
        unmade.extend(self.make_answers(problem)?);
        if let Some((_, error)) = unmade.into_iter().next() {
            return Err(error);
        }
        if problem.origin.foreign.is_none() {
            let stale = stale_tests(problem)?;
            problem.flaws.extend(stale);
        }
        problem.lift_allowed_flaws();
        Ok(())
    }

    /// Makes the inputs that have a recipe, and points the tests at them.
    pub fn make_inputs(&self, problem: &mut Problem) -> Result<Unmade> {
        let store = |test: &mut Test, path| test.input = path;
        // A lock file that cannot be read is reported once the tests are made.
        let locked = Lock::read(problem).unwrap_or_default().tests;
        let smaller = Mutex::new(BTreeSet::new());
        let unmade =
            self.make_each(problem, Test::is_generated, store, &|problem, test, path| match &test.recipe {
                Some(Recipe::Program { source, args }) => {
                    let key = self.recipe_key("generated input").key(self.tool_key(source)?).value(args);
                    self.keep(key.finish(), path, &|| self.run_generator(problem, test, source, args))
                }
                Some(Recipe::Described { spec, request }) => {
                    let hash = locked.get(&test.name).map(|hashes| hashes.input.as_str());
                    if let Some(why) = self.make_described(problem, test, (spec, *request), hash, path)? {
                        parallel::lock(&smaller).insert((why, test.name.clone()));
                    }
                    Ok(())
                }
                _ => Ok(()),
            })?;

        let smaller = parallel::lock(&smaller);
        let named = |wanted| smaller.iter().filter(move |(why, _)| *why == wanted).map(|(_, test)| test);
        if let Some(test) = named(Smaller::FellToTiny).next() {
            let message = msg!(inputs_random_is_tiny, count = named(Smaller::FellToTiny).count(), test);
            problem
                .remarks
                .push(Finding::new(Severity::Note, Code::TinyRandom, message).problem(&problem.slug));
        }
        for test in named(Smaller::Locked) {
            let note = Finding::new(Severity::Note, Code::NotLargest, msg!(spec_test_not_largest, test));
            problem.remarks.push(note.problem(&problem.slug).path(&Lock::path(problem)));
        }
        Ok(unmade)
    }

    /// Has the reference answer every test that has a recipe, an input and no answer.
    pub fn make_answers(&self, problem: &mut Problem) -> Result<Unmade> {
        let is_wanted = |test: &Test| test.recipe.is_some() && test.answer.is_none() && test.input.is_file();
        let store = |test: &mut Test, path| test.answer = Some(path);
        if problem.authoring.reference.is_none() && !problem.checking.method.needs_answer() {
            return Ok(Vec::new());
        }
        // Built once, and only if the cache lacks an answer.
        let built = OnceLock::new();
        self.make_each(problem, is_wanted, store, &|problem, test, path| {
            let Some(reference) = &problem.authoring.reference else {
                return Err(Error::new(msg!(tool_no_reference, test = test.name)).path(&problem.origin.dir));
            };
            let unbuilt = |_: BuildError| self.why_unbuilt(reference);
            let plan = self.plan(problem, reference, Profile::Contest).map_err(unbuilt)?;

            self.keep(self.answer_key(problem, test, &plan)?, path, &|| {
                let program = built.get_or_init(|| self.toolchain.build(&plan).map_err(unbuilt));
                let program = program.as_ref().map_err(Error::clone)?;
                Ok(self.run_reference(program, reference, problem, test)?.output)
            })
        })
    }

    /// The files that the reference makes or changes on a test, which are to be expected of every program.
    pub fn reference_files(&self, problem: &Problem, test: &Test) -> Result<Vec<SourceFile>> {
        let Some(reference) = &problem.authoring.reference else {
            return Err(Error::new(msg!(tool_no_reference, test = test.name)).path(&problem.origin.dir));
        };
        let program =
            self.build(problem, reference, Profile::Contest).map_err(|_| self.why_unbuilt(reference))?;
        let made = files_made_by(&self.run_reference(&program, reference, problem, test)?, problem, test)?;
        if made.is_empty() {
            return Err(Error::new(msg!(extras_reference_leaves_nothing)).path(&test.input));
        }
        Ok(made)
    }

    /// Worded like any other of the author's programs that cannot be built.
    pub(super) fn why_unbuilt(&self, reference: &Source) -> Error {
        self.tool(reference).err().unwrap_or_else(|| Error::judge(msg!(tool_not_built)).path(&reference.main))
    }

    /// Covers all that the reference's answer depends on. Limits and checkers play no part in it.
    fn answer_key(&self, problem: &Problem, test: &Test, reference: &Plan) -> Result<Key> {
        let data = TestData::inspect(problem, test, true)?;
        if data.input.reading.certainty == Certainty::Disputed {
            return Err(
                Error::new(msg!(tool_answer_rests_on_guess, test = test.name)).path(&problem.origin.dir)
            );
        }

        let settings = (&problem.running.io, &test.given, problem.data.raw, problem.running.processes);
        let mut key = self.recipe_key("answer").key(reference.key).key(data.key()).settings(&settings);
        key = key
            .key(DataFile::key_of_all(problem, &test.given.files)?)
            .value(&(test.expected.exit, problem.running.writes_files));
        let checking = problem.check_method_of(test);
        for tool in checking.tools().into_iter().filter(|_| !checking.is_batch()) {
            key = key.key(self.tool_key(&tool.source)?);
        }
        Ok(key.finish())
    }

    fn run_reference(
        &self,
        program: &Program,
        source: &Source,
        problem: &Problem,
        test: &Test,
    ) -> Result<Run> {
        Self::ensure_answered(self.try_reference(program, problem, test)?, program, source, test)
    }

    pub(super) fn try_reference(&self, program: &Program, problem: &Problem, test: &Test) -> Result<Run> {
        // A slow machine must not lose the answer; `check` holds the reference to the limit.
        let own = problem.limits_of(test);
        let limits = Limits { time: own.time.max(problem.checking.tool_limits.time), ..own };
        self.answer(program, problem, &Test { limits: Some(limits), ..test.clone() })
    }

    pub(super) fn ensure_answered(run: Run, program: &Program, source: &Source, test: &Test) -> Result<Run> {
        let Some(failure) = run.failure(program) else { return Ok(run) };
        let cause = msg!(
            tool_reference_fails,
            verdict = failure.verdict.code(),
            test = test.name,
            why = failure.reason()
        );
        Err(Error::judge(cause).path(&source.main))
    }

    fn make_each(
        &self,
        problem: &mut Problem,
        is_wanted: fn(&Test) -> bool,
        store: fn(&mut Test, PathBuf),
        make: &(dyn Fn(&Problem, &Test, &Path) -> Result<()> + Sync),
    ) -> Result<Unmade> {
        let wanted: Vec<usize> =
            (0..problem.tests.len()).filter(|&at| is_wanted(&problem.tests[at])).collect();
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let folder = scratch::dir(MADE)?.keep();
        let made = parallel::map(&wanted, self.settings.jobs, |&at| {
            let path = folder.join(at.to_string());
            make(problem, &problem.tests[at], &path).map(|()| path)
        });
        let mut unmade = Vec::new();
        for (at, outcome) in wanted.into_iter().zip(made) {
            match outcome {
                Ok(path) => store(&mut problem.tests[at], path),
                Err(error) => unmade.push((at, error)),
            }
        }
        Ok(unmade)
    }

    pub(super) fn recipe_key(&self, kind: &str) -> KeyBuilder {
        Key::of(kind).key(self.identity)
    }

    /// Fills `path` from the cache, or else with what `make` gives.
    pub(super) fn keep(&self, key: Key, path: &Path, make: &dyn Fn() -> Result<File>) -> Result<()> {
        let create = || File::create(path).cannot(Action::Write, path).map_err(scratch::as_machine_fault);
        if self.settings.cache_results && self.cache.read(key, &mut create()?) {
            return Ok(());
        }
        let (mut content, mut file) = (make()?, create()?);
        let copied = content.rewind().and_then(|()| io::copy(&mut content, &mut file));
        copied
            .and_then(|_| content.rewind())
            .cannot(Action::Write, path)
            .map_err(scratch::as_machine_fault)?;
        if self.settings.cache_results {
            self.cache.put_from(key, content);
        }
        Ok(())
    }

    fn run_generator(
        &self,
        problem: &Problem,
        test: &Test,
        source: &Source,
        args: &[String],
    ) -> Result<File> {
        let call = ToolCall { args: args.iter().map(Into::into).collect(), ..ToolCall::default() };
        let Run { outcome, output, stderr, .. } =
            self.run_tool(&*self.tool(source)?, problem.checking.tool_limits, &call)?;
        if outcome.succeeded() {
            return Ok(output);
        }

        let last = stderr.trim().lines().last();
        let words =
            last.map_or_else(|| msg!(tool_said_nothing), |line| Message::verbatim(text::clip(line, 300)));
        let cause = msg!(tool_generator_failed, ending = outcome.description(), test = test.name, words);
        Err(Error::judge(cause).path(&source.main))
    }
}

/// What the lock file should say of the generated tests, which have been made.
pub fn lock_entries(problem: &Problem) -> Result<BTreeMap<String, Hashes>> {
    let hash = |path: &Path| Ok(DataFile::digest_of(path, None)?.to_string());
    let entry = |test: &Test| {
        let hashes =
            Hashes { input: hash(&test.input)?, answer: test.answer.as_deref().map(hash).transpose()? };
        Ok((test.name.clone(), hashes))
    };
    problem.tests.iter().filter(|test| test.is_generated()).map(entry).collect()
}

fn stale_tests(problem: &Problem) -> Result<Vec<Finding>> {
    const CODE: Code = Code::StaleTest;
    let locked = match Lock::read(problem) {
        Ok(lock) => lock.tests,
        Err(error) => {
            let error = error.advice(msg!(lock_write_anew));
            return Ok(vec![Finding::from_error(CODE, &error).problem(&problem.slug)]);
        }
    };
    let made = lock_entries(problem)?;
    let mut messages = Vec::new();
    let mut report = |names: Vec<&String>, about: fn(Message) -> Message| {
        let Some((first, others)) = names.split_first() else { return };
        messages.push(about(msg!(lock_tests, first, more = others.len())));
    };
    let differing = |differs: fn(&Hashes, &Hashes) -> bool| {
        made.keys().filter(|name| locked.get(*name).is_some_and(|then| differs(then, &made[*name]))).collect()
    };
    let unlocked = made.keys().filter(|name| !locked.contains_key(*name));
    report(unlocked.collect(), |tests| msg!(lock_lacks_test, tests));
    report(differing(|then, now| then.input != now.input), |tests| msg!(lock_has_other_input, tests));
    let other_answers = differing(|then, now| then.input == now.input && then.answer != now.answer);
    report(other_answers, |tests| msg!(lock_has_other_answer, tests));
    let unlisted = locked.keys().filter(|name| !made.contains_key(*name));
    report(unlisted.collect(), |tests| msg!(lock_has_unlisted_test, tests));
    let path = Lock::path(problem);
    Ok(messages
        .into_iter()
        .map(|message| Finding::error(CODE, message).problem(&problem.slug).path(&path))
        .collect())
}
