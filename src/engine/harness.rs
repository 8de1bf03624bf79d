//! The engine's part in telling a teacher's broken driver or flags from a student's failure.

use super::Engine;
use crate::base::error::Result;
use crate::problem::Problem;
use crate::source::{Harness, Source};

impl Engine {
    /// Gives the problem's languages their usual names, and refuses one that is unknown.
    pub(super) fn settle_languages(&self, problem: &mut Problem) -> Result<()> {
        let place = problem.origin.config.as_ref().unwrap_or(&problem.origin.dir);
        let named = |name: &str| self.languages().named(name).map_err(|error| error.path(place));
        for name in problem.building.harness.flags.keys() {
            named(name)?;
        }
        for name in problem.building.allowed.iter_mut().flatten() {
            match named(name) {
                Ok(language) if language.name == "pypy" => "python".clone_into(name),
                Ok(language) => name.clone_from(&language.name),
                // Another judge has languages that we lack.
                Err(_) if problem.origin.foreign.is_some() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Tells the toolchain which programs are known to be correct.
    pub(super) fn offer_correct_programs(&self, problem: &Problem) {
        let building = &problem.building;
        let is_bare = Harness { module: String::new(), ..building.harness.clone() } == Harness::default()
            && building.included.is_empty();
        let accepted = problem
            .authoring
            .solutions
            .iter()
            .filter(|solution| !is_bare && solution.expectation.is_accepted());
        let input = problem.tests.iter().map(|test| test.input.as_path()).find(|input| input.is_file());
        for source in problem.authoring.reference.iter().chain(accepted.map(|solution| &solution.source)) {
            let language = self.languages().of(source).ok();
            if let Some(language) = language {
                self.toolchain.add_reference(&building.complete(source, &language.name), input);
            }
        }
    }
}

/// `languages` is a rule for students: a teacher may write the answers' source in any.
pub(super) fn is_teachers(problem: &Problem, source: &Source) -> bool {
    let solutions = problem.authoring.solutions.iter().map(|solution| &solution.source);
    problem.origin.foreign.is_none()
        && problem.authoring.reference.iter().chain(solutions).any(|own| own.main == source.main)
}
