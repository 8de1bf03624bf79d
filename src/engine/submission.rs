//! A job whose source has been read: its build, its tests and its judgement.

use std::path::Path;
use std::sync::{Mutex, OnceLock};

use super::caption::named;
use super::job::Job;
use super::memo::Memo;
use super::problem_data::{KeyedTest, ProblemData};
use super::run::millis;
use super::score::Score;
use super::trial::Trial;
use super::{Engine, hints};
use crate::base::error::{Error, Result};
use crate::base::parallel::lock;
use crate::base::paths;
use crate::base::units::{self, KIB};
use crate::cache::Key;
use crate::message::msg;
use crate::results::{Judgement, LimitsInForce, Status, TestResult, Verdict};
use crate::sandbox::Cancel;
use crate::toolchain::{BuildError, Plan, Program};

/// Evidence is kept for this many failures beside the samples, to bound a large class's report.
const FAILURES_WITH_EVIDENCE: usize = 3;

pub struct Submission<'a> {
    engine: &'a Engine,
    shared: &'a ProblemData<'a>,
    plan: Plan,
    memo: Mutex<Memo<'a>>,
    program: OnceLock<Result<Program, BuildError>>,
}

impl<'a> Submission<'a> {
    pub fn new(engine: &'a Engine, shared: &'a ProblemData<'a>, plan: Plan, is_remembered: bool) -> Self {
        let problem = shared.problem;
        let time_factor = engine.time_factor(problem, &plan.language);
        let key = |program| {
            Key::of("results").key(engine.identity).key(program).value(&(&problem.slug, time_factor)).finish()
        };

        let is_kept =
            is_remembered && engine.settings.cache_results && !plan.language.rests_on_a_submission();
        let mut memo = Memo::load(is_kept.then(|| (&*engine.cache, key(plan.key))));
        if let Some(program) = plan.nameless_key() {
            memo = memo.shared(key(program), plan.main_name().to_owned());
        }
        Self { engine, shared, plan, memo: Mutex::new(memo), program: OnceLock::new() }
    }

    /// The name that stands for the main file in what the compiler and the program say. There is none if
    /// another file has taken that place, as a source does for a makefile.
    pub fn built_as(&self, job: &Job) -> Option<String> {
        let main = self.plan.own_files().next().and_then(|file| file.path);
        main.is_none_or(|path| path == job.source.main).then(|| paths::name(Path::new(self.plan.main_name())))
    }

    /// A test's result from the cache.
    pub fn recall(&self, index: usize) -> Option<TestResult> {
        if !self.engine.settings.cache_results {
            return None;
        }
        let test = self.shared.test(self.engine, index).ok()?;
        lock(&self.memo).recall(test.key)
    }

    /// Builds the program on first use.
    pub fn program(&self) -> Result<&Program, BuildError> {
        self.program.get_or_init(|| self.build()).as_ref().map_err(Clone::clone)
    }

    fn build(&self) -> Result<Program, BuildError> {
        if let Some(output) = &lock(&self.memo).content.rejected {
            return Err(BuildError::Rejected(output.clone()));
        }

        let built = self.engine.toolchain.build(&self.plan);
        let mut memo = lock(&self.memo);
        match &built {
            Ok(program) => memo.content.declared_size = program.declared_size,
            Err(error) => {
                if let Some(said) = error.lasting_rejection() {
                    memo.content.rejected = Some(said.to_owned());
                    memo.touch();
                }
            }
        }
        built
    }

    /// Judges a test and remembers the result. The program has been built.
    pub fn judge(&self, index: usize, cancel: &Cancel) -> TestResult {
        named(self.try_judge(index, cancel), &self.shared.problem.tests[index])
    }

    fn try_judge(&self, index: usize, cancel: &Cancel) -> Result<TestResult> {
        self.engine.ensure_not_cancelled()?;
        let (problem, test) = (self.shared.problem, &self.shared.problem.tests[index]);
        let KeyedTest { data, key } = self.shared.test(self.engine, index)?;
        let program = self.program().map_err(|_| Error::judge(msg!(engine_not_built)))?;
        let result = self.engine.judge_however_linked(Trial { program, problem, test, data, cancel })?;

        // A cancelled checker or second run may have left a verdict that a whole run would not give.
        let is_whole = !cancel.is_cancelled() && self.engine.ensure_not_cancelled().is_ok();
        let is_final = is_whole && !matches!(result.verdict, Verdict::Je | Verdict::Skip);
        if self.engine.settings.cache_results && is_final && data.is_unchanged() {
            lock(&self.memo).remember(*key, result.clone());
        }
        Ok(result)
    }

    pub fn conclude(&self, job: &Job, score: Result<Score, BuildError>) -> Judgement {
        let toolchain = &self.engine.toolchain;
        let score = score.map_err(|error| toolchain.excuse_java_tree(error, &job.source, &self.plan));
        let score = score.map_err(|error| self.engine.excuse_build(job.problem, error));
        let mut judgement = score.map_or_else(|error| job.not_built(error), |score| scored(job, score));
        judgement.language = Some(self.plan.language.name.clone());
        judgement.limits = Some(self.limits());
        ask_if_undecided(&mut judgement);

        let mut memo = lock(&self.memo);
        if !job.is_for_points_alone {
            hints::add(self.engine, &mut judgement, self.shared, &self.plan, &memo.content);
        }
        judgement.tests.iter_mut().for_each(|test| test.clue = None);
        memo.finish();
        judgement
    }

    fn limits(&self) -> LimitsInForce {
        let (problem, language) = (self.shared.problem, &self.plan.language);
        let limits = self.engine.limits_in_force(problem, None, language);
        LimitsInForce {
            time_ms: millis(limits.time),
            memory_kib: limits.memory / KIB,
            output_kib: limits.output / KIB,
            time_factor: self.engine.time_factor(problem, language),
            memory_extra_kib: language.memory_extra / KIB,
        }
    }
}

pub fn scored(job: &Job, Score { verdict, points, groups, mut tests }: Score) -> Judgement {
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

/// No mark rests on a guess at what an output means.
fn ask_if_undecided(judgement: &mut Judgement) {
    let undecided: Vec<&TestResult> =
        judgement.tests.iter().filter(|test| test.undecided && test.verdict == Verdict::Wa).collect();
    let (Some(first), Some(score)) = (undecided.first(), judgement.score) else { return };

    let (tests, points) = (undecided.len(), units::points(score));
    judgement.message = Some(
        first
            .reason()
            .map_statement(|why| msg!(engine_tests_undecided, tests, points, test = first.name, why)),
    );
    (judgement.status, judgement.verdict, judgement.score) = (Status::Review, None, None);
    judgement.groups.clear();
}
