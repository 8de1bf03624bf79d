//! Running a failing program again, as it is or built in another way.

use crate::base::bytes::Bytes;
use crate::base::units::MIB;
use crate::engine::Run;
use crate::engine::hints::{Cause, Failure, output};
use crate::problem::Test;
use crate::results::Verdict;
use crate::sandbox::Ending;
use crate::toolchain::{Profile, Program};

const MOST_OUTPUT_BYTES: usize = MIB as usize;
/// An experiment is repeated on this many of the passed tests, to see whether it tells the two apart.
const MOST_PASSED_TESTS: usize = 4;

pub struct Experiment<'a> {
    pub failure: &'a Failure<'a>,
    /// The build that was judged.
    pub program: Program,
}

#[derive(Clone, Copy)]
pub struct FailedTest<'a> {
    pub test: &'a Test,
    pub verdict: Verdict,
    /// The reader may see it, and so may be told lines, names and values that depend on it.
    pub is_public: bool,
}

/// All that can be seen of a run.
#[derive(PartialEq)]
pub struct Behaviour {
    pub passes: bool,
    ending: Ending,
    /// Empty if it was stopped, as the moment decides how much it printed.
    output: Vec<u8>,
}

impl<'a> Experiment<'a> {
    pub fn new(failure: &'a Failure<'a>) -> Option<Self> {
        Some(Self { failure, program: failure.engine.toolchain.build(failure.plan).ok()? })
    }

    /// The program under another profile, or with another text of its main file.
    pub fn build(&self, profile: Profile, text: Option<&str>) -> Option<Program> {
        self.failure.engine.toolchain.build(&self.failure.plan.variant(profile, text)).ok()
    }

    pub fn passed_tests(&self) -> impl Iterator<Item = &'a Test> {
        self.failure.tests(|verdict| verdict == Verdict::Ac).map(|(test, _)| test).take(MOST_PASSED_TESTS)
    }

    /// `None` on an interactive problem.
    pub fn run(&self, program: &Program, test: &Test) -> Option<Run> {
        let Failure { engine, problem, .. } = self.failure;
        problem.check_method_of(test).is_batch().then(|| engine.run(program, problem, test).ok())?
    }

    pub fn behaviour(&self, program: &Program, test: &Test) -> Option<Behaviour> {
        let (Failure { engine, problem, .. }, run) = (self.failure, self.run(program, test)?);
        let passes = run.failure(program).is_none()
            && engine
                .check_run(program, problem, test, &run)
                .is_ok_and(|result| result.verdict == Verdict::Ac);
        let most = if run.outcome.stopped.is_some() { 0 } else { MOST_OUTPUT_BYTES };
        Some(Behaviour { passes, ending: run.outcome.ending, output: run.output.slice(0, most).ok()? })
    }

    pub fn passes(&self, program: &Program, test: &Test) -> bool {
        self.behaviour(program, test).is_some_and(|run| run.passes)
    }

    /// The cause, if the output on this test is wrong in its form alone.
    pub fn form(&self, failed: &FailedTest) -> Option<Cause> {
        let run = (failed.verdict == Verdict::Wa).then(|| self.run(&self.program, failed.test))??;
        let Failure { engine, problem, .. } = self.failure;
        // The fault may lie in the exit code or in a file alone.
        if !failed.test.expected.is_empty()
            && engine.check_output(problem, failed.test, &run.output).verdict == Verdict::Ac
        {
            return None;
        }
        let printed =
            run.output.slice(0, MOST_OUTPUT_BYTES).ok().filter(|all| all.len() as u64 == run.written)?;
        output::form_of(self.failure, failed.test, &String::from_utf8_lossy(&printed))
    }
}
