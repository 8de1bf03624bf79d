//! One program on one problem: from its source to its judgement.

use std::path::Path;
use std::sync::{Mutex, OnceLock};

use super::data::{DataFile, TestData};
use super::memo::Memo;
use super::score::{Layout, Score};
use super::trial::Trial;
use super::verdict::{millis, named};
use super::{Engine, hints};
use crate::base::error::{Error, Result};
use crate::base::parallel::lock;
use crate::base::units::KIB;
use crate::base::{paths, text};
use crate::cache::Key;
use crate::problem::Problem;
use crate::results::{Judgement, LimitsInForce, Status, TestResult, Verdict};
use crate::sandbox::Cancel;
use crate::source::Source;
use crate::toolchain::{BuildError, Plan, Program};

/// Evidence is kept for this many failures beside the samples, to bound a large class's report.
const FAILURES_WITH_EVIDENCE: usize = 3;

pub struct Job<'a> {
    /// Already prepared.
    pub problem: &'a Problem,
    pub source: Source,
    pub skipping: Skipping,
}

/// Which tests are skipped after a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Skipping {
    /// Those that can no longer earn points.
    ByGroups,
    /// All later ones.
    FailFast,
    Never,
}

impl<'a> Job<'a> {
    pub fn new(problem: &'a Problem, source: Source) -> Self {
        Self { problem, source, skipping: Skipping::ByGroups }
    }

    pub(super) fn unjudged(&self, status: Status, message: String) -> Judgement {
        Judgement::unjudged(&self.problem.slug, self.problem.scoring.points, status, Some(message.into()))
    }

    pub(super) fn not_built(&self, error: BuildError) -> Judgement {
        match error {
            BuildError::Rejected(output) | BuildError::TimedOut(output) => Judgement {
                verdict: Some(Verdict::Ce),
                score: Some(0.0),
                compiler_output: Some(output.clone()),
                ..self.unjudged(Status::Judged, first_error(&output))
            },
            BuildError::Review(error) => self.unjudged(Status::Review, error.message.worded()),
            BuildError::NotInstalled(error) | BuildError::Failed(error) => {
                let is_own = error.path.as_ref() == Some(&self.source.main);
                self.unjudged(Status::Error, if is_own { error.message.worded() } else { error.to_string() })
            }
        }
    }

    /// Puts the submission's own name where the tools needed another, such as a Java class's.
    pub(super) fn sign(&self, mut judgement: Judgement, plain_name: &str) -> Judgement {
        let name = self.source.name();
        let rename = |text: &mut String| {
            if !plain_name.is_empty() && text.contains(plain_name) {
                *text = text.replace(plain_name, &name);
            }
        };
        let stderrs = judgement.tests.iter_mut().filter_map(|test| test.evidence.as_mut()?.stderr.as_mut());
        judgement
            .compiler_output
            .iter_mut()
            .chain(&mut judgement.compiler_warnings)
            .chain(stderrs)
            .for_each(rename);
        if let Some(message) = &mut judgement.message {
            message.edit_verbatim(&rename);
        }
        Judgement { submission: Some(paths::shown(&self.source.main)), ..judgement }
    }
}

/// The compiler's first error, on one line.
pub fn first_error(output: &str) -> String {
    let is_error = |line: &&str| {
        ["error", "Error", "undefined reference"].iter().any(|word| line.contains(word))
            && !line.starts_with(' ')
    };
    text::clip(output.lines().find(is_error).or(output.lines().next()).unwrap_or_default().trim(), 300)
}

/// What the jobs on one problem share.
pub struct Arena<'a> {
    pub problem: &'a Problem,
    pub layout: Layout,
    tests: Vec<OnceLock<Result<(TestData, Key)>>>,
}

impl<'a> Arena<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            layout: Layout::of(problem),
            tests: problem.tests.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Why nothing can be judged on this problem, if so.
    pub fn refusal(&self) -> Option<String> {
        let flaw = self.problem.flaws.first().map(|flaw| {
            format!("{}: {}", flaw.path.as_deref().unwrap_or(&self.problem.slug), flaw.message.worded())
        });
        flaw.or_else(|| self.problem.tests.is_empty().then(|| "the problem has no tests".to_owned()))
    }

    /// A test's data, and a key over all of the problem that its verdict depends on.
    fn test(&self, engine: &Engine, index: usize) -> Result<&(TestData, Key)> {
        let (problem, test) = (self.problem, &self.problem.tests[index]);
        let inspect = || {
            let data = if engine.settings.cache_results {
                TestData::recall(problem, test, &engine.cache)?
            } else {
                TestData::inspect(problem, test, false)?
            };
            let mut key = Key::of("test").key(data.key()).settings(&problem.settings_of(test));
            for tool in problem.check_method_of(test).tools() {
                key = key.key(engine.tool_key(&tool.source)?);
            }
            for file in &test.given.files {
                key = key.key(DataFile::digest_of(&file.path, None)?);
            }
            Ok((data, key.finish()))
        };
        self.tests[index].get_or_init(inspect).as_ref().map_err(Error::clone)
    }
}

/// A job whose source has been read.
pub struct Contender<'a> {
    engine: &'a Engine,
    arena: &'a Arena<'a>,
    plan: Plan,
    memo: Mutex<Memo<'a>>,
    program: OnceLock<Result<Program, BuildError>>,
}

impl<'a> Contender<'a> {
    pub fn new(engine: &'a Engine, arena: &'a Arena<'a>, plan: Plan) -> Self {
        let problem = arena.problem;
        let factors =
            (engine.time_factor(problem, &plan.language), problem.running.memory_factor(&plan.language.name));
        let key = |program| {
            Key::of("results").key(engine.identity).key(program).value(&(&problem.slug, factors)).finish()
        };
        let is_kept = engine.settings.cache_results && !plan.language.rests_on_a_submission();
        let mut memo = Memo::load(is_kept.then(|| (&*engine.cache, key(plan.key))));
        if let Some(program) = plan.nameless_key() {
            memo = memo.shared(key(program), plan.main_name().to_owned());
        }
        Self { engine, arena, plan, memo: Mutex::new(memo), program: OnceLock::new() }
    }

    pub fn recall(&self, index: usize) -> Option<TestResult> {
        let (_, key) =
            self.engine.settings.cache_results.then(|| self.arena.test(self.engine, index).ok())??;
        lock(&self.memo).recall(*key)
    }

    /// Builds the program on first use.
    pub fn program(&self) -> Result<&Program, BuildError> {
        let build = || {
            if let Some(output) = &lock(&self.memo).content.rejected {
                return Err(BuildError::Rejected(output.clone()));
            }
            let built = self.engine.toolchain.build(&self.plan);
            let mut memo = lock(&self.memo);
            match &built {
                Ok(program) => memo.content.declared_size = program.declared_size,
                // A header that is missing may be installed by the next run.
                Err(BuildError::Rejected(output)) if !output.contains("No such file") => {
                    memo.content.rejected = Some(output.clone());
                    memo.touch();
                }
                Err(_) => {}
            }
            built
        };
        self.program.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// Judges a test and remembers the result. The program has been built.
    pub fn judge(&self, index: usize, cancel: &Cancel) -> TestResult {
        let (problem, test) = (self.arena.problem, &self.arena.problem.tests[index]);
        let judged = self.arena.test(self.engine, index).and_then(|(data, key)| {
            let program = self.program().map_err(|_| Error::judge("the program was not built"))?;
            let result = self.engine.judge_however_linked(Trial { program, problem, test, data, cancel })?;
            let is_final = !matches!(result.verdict, Verdict::Je | Verdict::Skip) && !cancel.is_cancelled();
            if self.engine.settings.cache_results && is_final && data.is_unchanged() {
                lock(&self.memo).remember(*key, result.clone());
            }
            Ok(result)
        });
        named(judged, test)
    }

    /// The judgement, and the name that stands for the main file in its messages.
    pub fn conclude(&self, job: &Job, score: Result<Score, BuildError>) -> (Judgement, String) {
        let language = &self.plan.language;
        let limits = self.engine.limits_in_force(job.problem, None, language);
        let mut judgement = score.map_or_else(|error| job.not_built(error), |score| scored(job, score));
        judgement.language = Some(language.name.clone());
        judgement.limits = Some(LimitsInForce {
            time_ms: millis(limits.time),
            memory_kib: limits.memory / KIB,
            output_kib: limits.output / KIB,
            time_factor: self.engine.time_factor(job.problem, language),
            memory_extra_kib: language.memory_extra / KIB,
        });
        let mut memo = lock(&self.memo);
        hints::add(self.engine, &mut judgement, job.problem, &self.plan, &memo.content);
        memo.finish();
        (judgement, paths::name(Path::new(self.plan.main_name())))
    }
}

fn scored(job: &Job, Score { verdict, points, groups, mut tests }: Score) -> Judgement {
    let hidden_failures = tests.iter_mut().filter(|test| test.verdict.is_failure() && !test.sample);
    hidden_failures.skip(FAILURES_WITH_EVIDENCE).for_each(|test| test.evidence = None);
    let status = if verdict == Verdict::Je { Status::Error } else { Status::Judged };
    let mut judgement = Judgement {
        verdict: Some(verdict),
        score: (status == Status::Judged).then_some(points),
        groups: if status == Status::Judged { groups } else { Vec::new() },
        tests,
        ..Judgement::unjudged(&job.problem.slug, job.problem.scoring.points, status, None)
    };
    judgement.message = judgement.deciding_test().and_then(|test| test.message.clone());
    judgement
}
