//! Building mutants, and keeping those that pass every test.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::originals::{Change, Original};
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::engine::Engine;
use crate::message::msg;
use crate::problem::Problem;
use crate::results::{Audit, Verdict};
use crate::toolchain::{BuildError, Program};
use crate::verify::search::Watcher;

enum MutantResult {
    NotCompiling,
    Caught,
    Survived(Box<Program>),
    Untried,
}

pub struct Screen<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    deadline: Instant,
    /// How many mutants each test has caught.
    catches: Vec<AtomicUsize>,
}

impl<'a> Screen<'a> {
    pub fn new(engine: &'a Engine, problem: &'a Problem, deadline: Instant) -> Self {
        Self {
            engine,
            problem,
            deadline,
            catches: problem.tests.iter().map(|_| AtomicUsize::new(0)).collect(),
        }
    }

    /// The mutants that pass every test. `figures` counts the others.
    pub fn survivors<'m>(
        &self,
        mutants: &'m [(&'m Original, Change<'m>)],
        figures: &mut Audit,
        watcher: Watcher,
    ) -> Result<Vec<(&'m Original, &'m Change<'m>, Program)>> {
        let begun = AtomicUsize::new(0);
        let results = parallel::map(mutants, self.engine.settings.jobs, |(original, mutation)| {
            let number = begun.fetch_add(1, Relaxed) + 1;
            watcher(msg!(verify_progress_mutant, number, total = mutants.len()));
            self.try_mutant(original, mutation)
        });

        let mut survivors = Vec::new();
        for ((original, mutation), result) in mutants.iter().zip(results) {
            match result? {
                MutantResult::NotCompiling => figures.not_compiling += 1,
                MutantResult::Caught => figures.caught += 1,
                MutantResult::Untried => figures.untried += 1,
                MutantResult::Survived(program) => survivors.push((*original, mutation, *program)),
            }
        }
        Ok(survivors)
    }

    fn try_mutant(&self, original: &Original, mutation: &Change) -> Result<MutantResult> {
        if Instant::now() >= self.deadline {
            return Ok(MutantResult::Untried);
        }

        let program = match self.engine.toolchain.build(&mutation.plan(original)) {
            Ok(program) => program,
            Err(BuildError::Rejected(_) | BuildError::TimedOut(_)) => return Ok(MutantResult::NotCompiling),
            Err(BuildError::Review(error) | BuildError::NotInstalled(error) | BuildError::Failed(error)) => {
                return Err(error);
            }
        };
        self.run_tests(program, original)
    }

    fn run_tests(&self, program: Program, original: &Original) -> Result<MutantResult> {
        // Quick tests that have caught many come first.
        let mut order: Vec<usize> = (0..self.problem.tests.len()).collect();
        order.sort_by_cached_key(|&index| {
            ((original.test_ms[index] + 5.0) * 1000.0) as usize / (1 + self.catches[index].load(Relaxed))
        });

        for index in order {
            if Instant::now() >= self.deadline {
                return Ok(MutantResult::Untried);
            }
            let result = self.engine.judge_test(&program, self.problem, &self.problem.tests[index]);
            match result.verdict {
                Verdict::Ac => {}
                // A checker that chokes on the output has at least not accepted it.
                Verdict::Je if self.problem.checking.method.tools().is_empty() => {
                    return Err(Error::judge(result.reason()));
                }
                _ => {
                    self.catches[index].fetch_add(1, Relaxed);
                    return Ok(MutantResult::Caught);
                }
            }
        }
        Ok(MutantResult::Survived(Box::new(program)))
    }
}
