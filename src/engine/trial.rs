//! One submission on one test: what every step from the run to the verdict needs.

use super::Engine;
use super::data::TestData;
use crate::problem::{CheckMethod, Limits, Problem, Test};
use crate::sandbox::Cancel;
use crate::toolchain::Program;

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub program: &'a Program,
    pub problem: &'a Problem,
    pub test: &'a Test,
    pub data: &'a TestData,
    pub cancel: &'a Cancel,
}

impl<'a> Trial<'a> {
    /// The limits in force.
    pub fn limits(self, engine: &Engine) -> Limits {
        engine.limits_in_force(self.problem, Some(self.test), &self.program.language)
    }

    pub fn ignores_exit_code(self) -> bool {
        self.problem.checking.ignore_exit_code && self.test.expected.exit.is_none()
    }

    pub fn checking(self) -> &'a CheckMethod {
        self.problem.check_method_of(self.test)
    }
}
