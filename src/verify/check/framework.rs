//! Whether a problem's suite can run on this machine.

use super::stage::{Check, Stage};
use crate::engine::Engine;
use crate::problem::Problem;
use crate::results::{Code, Finding};

/// Listing the cases gives these findings.
pub const CHECK: Check =
    Check { codes: &[Code::PassedOver, Code::SwitchedOn], stage: Stage::Files(framework) };

fn framework(_: &Engine, problem: &Problem) -> Vec<Finding> {
    let Some(suite) = &problem.checking.suite else { return Vec::new() };
    suite.missing.iter().map(|error| problem.at_setting(suite.line, Finding::trouble(error))).collect()
}
