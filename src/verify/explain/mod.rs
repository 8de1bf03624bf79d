//! `--explain`: why a program fails, and a small fresh input on which it does.
//!
//! A student may read all of it. So from a hidden test comes only a sentence of ours. Values and
//! line numbers, which a program can forge from its input, come only from samples and fresh inputs,
//! and a fresh input that happens to equal a hidden test is not used.

mod crash;
mod output;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::search::{Bench, Hunt, Inputs, fingerprint, oracle_of};
use crate::base::error::{Error, Result};
use crate::base::units::MIB;
use crate::base::{parallel, text};
use crate::engine::{Engine, Job, Run};
use crate::problem::{Limits, Problem, Test};
use crate::results::{Counterexample, Explanation, Finding, Judgement, Status, Verdict};
use crate::toolchain::{Profile, Program};

const SEARCH_TIME: Duration = Duration::from_secs(4);
const SHRINK_TIME: Duration = Duration::from_secs(3);
const MOST_INPUTS: usize = 3000;
/// Fixed, so that a regrade gives a student the same example.
const SEED: u64 = 1;

struct Cause {
    line: Option<usize>,
    /// Our own words, whatever the program printed.
    what: String,
    /// The same with the values involved.
    with_values: Option<String>,
}

impl Cause {
    fn new(what: impl Into<String>) -> Self {
        Self { line: None, what: what.into(), with_values: None }
    }
}

/// Who will read an explanation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Has every test at hand.
    Author,
    /// Must learn nothing of a hidden test.
    Student,
}

/// Fills in the explanation of each result that failed a test, and changes nothing else.
/// `done` is called once for every job. The findings say for which problems no input could be sought.
pub fn explain(
    engine: &Engine,
    jobs: &[Job],
    results: &mut [Judgement],
    reader: Reader,
    done: &(dyn Fn() + Sync),
) -> Vec<Finding> {
    let has_failed = |result: &Judgement| result.status == Status::Judged && result.deciding_test().is_some();
    let threads =
        (engine.settings.jobs / results.iter().filter(|result| has_failed(result)).count().max(1)).max(1);
    // The jobs on one problem share the bench at the first one's position.
    let benches: Vec<OnceLock<Result<Bench>>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let work: Vec<(&Job, &Judgement)> = jobs.iter().zip(&*results).collect();
    let explanations = parallel::map(&work, engine.settings.jobs, |&(job, result)| {
        let explanation = has_failed(result).then(|| {
            let first = jobs.iter().position(|other| std::ptr::eq(other.problem, job.problem))?;
            let bench = benches[first].get_or_init(|| bench(engine, job.problem));
            explanation(engine, job, result, bench.as_ref().ok(), reader, threads)
        });
        done();
        explanation.flatten()
    });
    for (result, explanation) in results.iter_mut().zip(explanations) {
        result.explanation = explanation.map(Box::new);
    }
    let obstacles =
        jobs.iter().zip(&benches).filter_map(|(job, bench)| Some((job, bench.get()?.as_ref().err()?)));
    let warn = |(job, error): (&Job, &Error)| {
        Finding::warning("no-example", format!("no small failing input was sought: {error}"))
            .problem(&job.problem.slug)
    };
    obstacles.map(warn).collect()
}

fn bench<'a>(engine: &'a Engine, problem: &'a Problem) -> Result<Bench<'a>> {
    let inputs = Inputs::of(engine, problem)?;
    let oracle = oracle_of(problem).filter(|_| !inputs.is_empty());
    let mut bench = Bench::new(engine, problem, oracle, inputs)?;
    bench.obstacle().map_or(Ok(()), Err)?;
    for test in problem.tests.iter().filter(|test| !test.sample) {
        // One that cannot be read as text is larger than any example that is shown.
        bench.barred.extend(text::read(&test.input).ok().map(|input| fingerprint(&input)));
    }
    Ok(bench)
}

fn explanation(
    engine: &Engine,
    job: &Job,
    result: &Judgement,
    bench: Option<&Bench>,
    reader: Reader,
    threads: usize,
) -> Option<Explanation> {
    let failed = result.deciding_test()?;
    let test = job.problem.tests.iter().find(|test| test.name == failed.name)?;
    let plan = engine.plan(job.problem, &job.source, Profile::Contest).ok()?;
    let program = engine.toolchain.build(&plan).ok()?;
    let has_checks = ["c", "cpp", "rust"].contains(&program.language.name.as_str());
    let checked = has_checks.then(|| engine.build(job.problem, &job.source, Profile::Debug).ok()).flatten();
    let patient =
        Patient { engine, problem: job.problem, program, checked, lines: plan.text().lines().count() };

    let mut causes = patient.causes(test, failed.verdict, test.sample || reader == Reader::Author);
    let mut example = |bench: &Bench| -> Option<Counterexample> {
        let mut hunt = Hunt::new(bench, &patient.program, SEED, threads);
        let failure = hunt.find(Instant::now() + SEARCH_TIME, MOST_INPUTS, &|_| {}).ok()??;
        let failure = Some(failure).filter(|failure| failure.result.verdict != Verdict::Je)?;
        let failure = hunt.shrink(failure, SHRINK_TIME, &|_| {});
        for cause in patient.causes(&failure.case.test, failure.result.verdict, true) {
            causes.retain(|known| {
                known.what != cause.what || known.line.is_some_and(|line| Some(line) != cause.line)
            });
            causes.push(cause);
        }
        let is_too_large = failure.case.input.len() as u64 > text::MAX_TEXT_BYTES;
        bench.counterexample(&patient.program, &failure).ok().filter(|_| !is_too_large)
    };
    let counterexample = bench.and_then(&mut example);
    let sentence = |cause: Cause| {
        let place = cause.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        place + &cause.with_values.unwrap_or(cause.what)
    };
    let causes: Vec<String> = causes.into_iter().map(sentence).collect();
    (!causes.is_empty() || counterexample.is_some()).then_some(Explanation { causes, counterexample })
}

/// A failing program, in the builds that can tell why.
struct Patient<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    program: Program,
    /// With sanitizers or overflow checks.
    checked: Option<Program>,
    lines: usize,
}

impl Patient<'_> {
    fn causes(&self, test: &Test, verdict: Verdict, is_public: bool) -> Vec<Cause> {
        let mut causes = Vec::new();
        let is_batch = self.problem.checking.is_batch();
        let plain = (is_batch && verdict != Verdict::Tle)
            .then(|| self.engine.run(&self.program, self.problem, test).ok())
            .flatten();
        if let Some(run) = plain.as_ref().filter(|_| verdict == Verdict::Wa) {
            causes.extend(output::cause(self.engine, self.problem, test, run).map(Cause::new));
        }
        let checked = self.checked.as_ref().and_then(|checked| self.crash(checked, test, verdict));
        let own = || match &plain {
            Some(run) => self.crash_in(run, &self.program, verdict),
            None if is_batch => None,
            None => self.crash(&self.program, test, verdict),
        };
        causes.extend(checked.or_else(own));
        for cause in &mut causes {
            cause.line = cause.line.filter(|line| is_public && (1..=self.lines).contains(line));
            cause.with_values = cause.with_values.take().filter(|_| is_public);
        }
        causes
    }

    /// Runs a build under limits wide enough for its checks.
    fn crash(&self, program: &Program, test: &Test, verdict: Verdict) -> Option<Cause> {
        let limits = self.problem.limits_of(test);
        // A slow program would use up any time; a fault that makes it loop shows early.
        let time = if verdict == Verdict::Tle { limits.time / 2 } else { limits.time * 5 };
        let limits = Limits { time, memory: limits.memory * 2 + 128 * MIB, ..limits };
        let test = Test { limits: Some(limits), ..test.clone() };
        if self.problem.checking.is_batch() {
            return self.crash_in(&self.engine.run(program, self.problem, &test).ok()?, program, verdict);
        }
        let stderr = self.engine.judge_test(program, self.problem, &test).evidence?.stderr?;
        crash::cause(&stderr, &program.main_name)
    }

    fn crash_in(&self, run: &Run, program: &Program, verdict: Verdict) -> Option<Cause> {
        let filled_stack = run.outcome.stack > run.limits.memory / 2;
        let cause = (!run.outcome.succeeded()).then(|| {
            crash::cause(&run.stderr, &program.main_name).or(filled_stack.then(|| Cause::new(crash::STACK)))
        });
        // Checks make frames larger: a program that ran to its end had stack enough.
        cause.flatten().filter(|cause| verdict != Verdict::Wa || cause.what != crash::STACK)
    }
}
