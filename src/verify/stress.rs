//! `judge stress`: one search, and the shrinking of what it finds.

use std::time::{Duration, Instant};

use super::search::{self, Bench, Hunt, Watcher};
use crate::base::error::{Error, Result};
use crate::base::{paths, text};
use crate::message::msg;
use crate::results::{Code, Finding, Stress, Verdict};
use crate::source::Source;

/// Shrinking gets half as long as the search may take, but no less than this.
const LEAST_SHRINK_TIME: Duration = Duration::from_secs(2);

pub struct Outcome {
    pub figures: Stress,
    /// It carries the whole input.
    pub failure: Option<Finding>,
    pub setbacks: Vec<Finding>,
    /// The search ended early, because no new inputs came.
    pub is_exhausted: bool,
}

pub fn stress(
    bench: &Bench,
    source: &Source,
    seed: u64,
    time: Duration,
    watcher: Watcher,
) -> Result<Outcome> {
    bench.obstacle().map_or(Ok(()), Err)?;
    let Bench { engine, problem, .. } = bench;
    let program = search::build(engine, problem, source)?;
    let mut hunt = Hunt::new(bench, &program, seed, engine.settings.jobs);
    let start = Instant::now();
    let found = hunt.find(start + time, usize::MAX, watcher)?;
    let searched = start.elapsed();
    let failure = found.map(|failure| hunt.shrink(failure, LEAST_SHRINK_TIME.max(time / 2), watcher));
    let setbacks = bench.setbacks();
    if hunt.tried() == 0 {
        // Finding nothing must not pass for success when nothing was looked at.
        let Some(setback) = setbacks.first() else {
            return Err(Error::new(msg!(verify_time_ran_out)));
        };
        let error = Error::judge(msg!(verify_no_usable_input, cause = setback.message));
        return Err(error.path(setback.path.as_ref().map_or(problem.origin.dir.clone(), Into::into)));
    }
    let figures = Stress {
        problem: problem.slug.clone(),
        submission: paths::shown(&source.main),
        seed,
        inputs: hunt.tried(),
        search_ms: searched.as_millis() as f64,
        shrink_ms: (start.elapsed() - searched).as_millis() as f64,
        counterexample: failure
            .as_ref()
            .map(|failure| bench.counterexample(&program, failure))
            .transpose()?,
    };
    let failure = failure.map(|failure| {
        let verdict = failure.result.verdict;
        let mut said = failure.result.reason();
        said.edit_verbatim(&|words| *words = text::one_line(words));
        let code = if verdict == Verdict::Je { Code::JudgeError } else { Code::FailingInput };
        let finding = Finding::error(code, msg!(verify_failing_input, verdict = verdict.code(), seed, said));
        Finding { input: Some(failure.case.input), ..finding.problem(&problem.slug).path(&source.main) }
    });
    Ok(Outcome { figures, failure, setbacks, is_exhausted: hunt.is_exhausted() })
}
