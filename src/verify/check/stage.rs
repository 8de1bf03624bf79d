//! What a check is, and what it is given.

use super::programs::Solver;
use crate::engine::{Engine, Job};
use crate::problem::Problem;
use crate::results::{Code, Finding, Judgement};

pub struct Check {
    /// The codes of its findings, which `allow` may name. `docs/check.md` explains each.
    pub codes: &'static [Code],
    pub stage: Stage,
}

/// When a check runs. Its findings need not name the problem.
pub enum Stage {
    /// Before any solution runs, with the tests that cannot be judged still there.
    Files(fn(&Engine, &Problem) -> Vec<Finding>),
    Results(fn(&Judged) -> Vec<Finding>),
}

/// A problem whose reference and solutions have run.
pub struct Judged<'a> {
    pub engine: &'a Engine,
    pub problem: &'a Problem,
    pub solvers: &'a [Solver<'a>],
    /// One for each solver.
    pub results: &'a [Judgement],
    /// Runs further jobs.
    pub judge: &'a dyn Fn(&[Job]) -> Vec<Judgement>,
}

impl<'a> Judged<'a> {
    pub fn programs(&self) -> impl Iterator<Item = (&'a Solver<'a>, &'a Judgement)> {
        self.solvers.iter().zip(self.results)
    }
}
