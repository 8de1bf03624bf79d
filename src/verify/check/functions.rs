//! Whether each driver builds, and whether calls show anything.

use super::stage::{Check, Stage};
use crate::base::{files, text};
use crate::engine::Engine;
use crate::message::msg;
use crate::problem::Problem;
use crate::results::{Code, Finding};
use crate::source::Caller;
use crate::toolchain::BuildError;

pub const CHECK: Check =
    Check { codes: &[Code::DriverFails, Code::EmptyAnswers], stage: Stage::Files(check) };

fn check(engine: &Engine, problem: &Problem) -> Vec<Finding> {
    let harness = &problem.building.harness;
    let finding = |caller: &Caller| match caller {
        // Only a project's own build knows what its driver needs.
        Caller::Driver(driver) if harness.project.is_none() => {
            match engine.toolchain.check_driver(harness, driver) {
                Err(BuildError::Failed(error)) => Some(Finding::from_error(Code::DriverFails, &error)),
                Err(BuildError::NotInstalled(error)) => {
                    Some(Finding::warning(Code::SkippedProgram, error.message).path(&driver.path))
                }
                _ => None,
            }
        }
        Caller::Calls => empty_answers(problem),
        _ => None,
    };
    harness.callers.iter().filter_map(finding).collect()
}

/// An assignment prints nothing, and nor does a call that returns `None`.
fn empty_answers(problem: &Problem) -> Option<Finding> {
    let answers: Vec<_> = problem.tests.iter().filter_map(|test| test.answer.as_ref()).collect();
    let is_empty = |path| files::read(path, 64).is_ok_and(|bytes| text::decode(&bytes).trim().is_empty());
    let are_all_empty = !answers.is_empty() && answers.iter().all(|path| is_empty(path));
    are_all_empty.then(|| {
        Finding::error(Code::EmptyAnswers, msg!(driver_calls_show_nothing)).path(&problem.origin.test_dir)
    })
}
