//! Building mutants, and keeping those that pass every test.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::Original;
use super::mutate::Mutation;
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::problem::Problem;
use crate::results::Verdict;
use crate::source::SourceFile;
use crate::toolchain::{BuildError, Profile, Program};
use crate::verify::search::temporary;

pub enum MutantResult {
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

    pub fn try_mutant(&self, original: &Original, mutation: &Mutation) -> Result<MutantResult> {
        if Instant::now() >= self.deadline {
            return Ok(MutantResult::Untried);
        }
        let file = temporary(|file| file.write_all(mutation.apply(&original.text).as_bytes()))?;
        let mut source = original.source.clone();
        let name = source.name();
        source.parts.retain(|part| part.name != name);
        source.parts.push(SourceFile { name, path: file.to_path_buf() });
        let program = match self.engine.build(self.problem, &source, Profile::Contest) {
            Ok(program) => program,
            Err(BuildError::Rejected(_) | BuildError::TimedOut(_)) => return Ok(MutantResult::NotCompiling),
            Err(BuildError::Review(error) | BuildError::NotInstalled(error) | BuildError::Failed(error)) => {
                return Err(error);
            }
        };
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
