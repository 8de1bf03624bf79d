//! Telling a package's format by its files.

use std::path::Path;

use super::{Config, Problem, native};
use crate::base::error::Result;
use crate::base::files;

/// Whether a path holds a problem in a known format.
pub fn is_problem(path: &Path) -> bool {
    native::recognises(path)
}

pub fn read(path: &Path, config: &Config) -> Result<Problem> {
    let mut problem = native::read(path, config)?;
    flag_missing_data(&mut problem);
    Ok(problem)
}

fn flag_missing_data(problem: &mut Problem) {
    if problem.tests.is_empty() {
        let message =
            "the problem has no tests; put 1.in and 1.ans into its tests folder, or use `judge add`";
        problem.add_flaw("no-tests", &problem.dir.clone(), message);
    }
    let unanswered: Vec<_> = problem
        .tests
        .iter()
        .filter(|test| test.answer.is_none() && test.recipe.is_none())
        .filter(|test| test.checking.as_ref().unwrap_or(&problem.checking).needs_answer())
        .map(|test| test.input.clone())
        .collect();
    for input in unanswered {
        let message = format!(
            "this test has no answer; add {}.ans, or let `judge gen` write it from the reference",
            files::stem(&input)
        );
        problem.add_flaw("missing-answer", &input, message);
    }
}
