//! From an input to a test with an answer, and a program's verdict on it.

use std::collections::{BTreeMap, HashMap, HashSet};

use std::io::{self, Read};
use std::sync::Mutex;

use super::fresh_test::{FreshTest, fingerprint};
use super::inputs::Inputs;

use crate::base::error::{Action, Error, Fault, IoContext, Result};
use crate::base::parallel::lock;

use crate::engine::{Engine, Validity, first_error};
use crate::message::{Message, msg};
use crate::os;
use crate::problem::{Limits, Problem, Test, Tool};
use crate::results::{Code, Finding, TestResult, Verdict};
use crate::source::Source;
use crate::spec::Spec;
use crate::toolchain::{BuildError, Profile, Program};

/// A limit must be broken by this factor, or the program would pass on a better machine.
const MARGIN: f64 = 1.4;

/// Makes tests of fresh inputs, and tries programs on them.
pub struct Tester<'a> {
    pub engine: &'a Engine,
    pub problem: &'a Problem,
    pub inputs: Inputs,
    /// The program whose answers count.
    oracle: Option<(Source, Program)>,
    /// The stored tests from which a fresh one takes all but its input and what is expected. Never empty.
    models: Vec<Test>,
    validators: Vec<Tool>,
    /// Inputs that must not be used, by their fingerprints.
    pub barred: HashSet<blake3::Hash>,
    /// Why inputs were passed over: for each code the shortest instance, and how many there were.
    setbacks: Mutex<BTreeMap<String, (Finding, usize)>>,
}

/// The reference, or else the first solution that is meant to be accepted.
pub fn oracle_of(problem: &Problem) -> Option<&Source> {
    let accepted = problem.authoring.solutions.iter().find(|solution| solution.expectation.is_accepted());
    problem.authoring.reference.as_ref().or(accepted.map(|solution| &solution.source))
}

/// Builds a program that the command cannot do without.
pub fn build(engine: &Engine, problem: &Problem, source: &Source) -> Result<Program> {
    engine.build(problem, source, Profile::Contest).map_err(|error| match error {
        BuildError::Rejected(said) | BuildError::TimedOut(said) => {
            let first = first_error(&said);
            Error::new(msg!(verify_needed_program_does_not_compile, first)).path(&source.main)
        }
        BuildError::Review(error) | BuildError::NotInstalled(error) | BuildError::Failed(error) => error,
    })
}

impl<'a> Tester<'a> {
    pub fn new(
        engine: &'a Engine,
        problem: &'a Problem,
        oracle: Option<&Source>,
        inputs: Inputs,
    ) -> Result<Self> {
        let models = models(problem.tests.iter());
        let mut validators = problem.validators_of(&models[0]).to_vec();
        validators.retain(|tool| engine.missing_language(&tool.source).is_none());
        for tool in validators.iter().chain(problem.checking.method.tools()) {
            engine.tool(&tool.source)?;
        }
        let built = |source: &Source| Ok((source.clone(), build(engine, problem, source)?));
        let oracle = oracle.map(built).transpose()?;
        let (barred, setbacks) = Default::default();
        Ok(Self { engine, problem, inputs, oracle, models, validators, barred, setbacks })
    }

    /// From now on no fresh test has the arguments or the files of a hidden one.
    pub fn keep_to_public_commands(&mut self) -> Result<()> {
        let mut public =
            self.problem.tests.iter().filter(|test| test.sample || test.given.is_empty()).peekable();
        if public.peek().is_none() && !self.problem.tests.is_empty() {
            return Err(Error::new(msg!(extras_no_public_command)).path(&self.problem.origin.dir));
        }
        self.models = models(public);
        Ok(())
    }

    pub(super) fn model_count(&self) -> usize {
        self.models.len()
    }

    /// Why no search is possible, if so.
    pub fn obstacle(&self) -> Option<Error> {
        let cause = if self.problem.checking.suite.is_some() {
            msg!(suite_has_no_inputs)
        } else if self.inputs.is_empty() && self.problem.origin.foreign.is_some() {
            msg!(verify_package_makes_no_inputs)
        } else if self.inputs.is_empty() {
            msg!(verify_problem_makes_no_inputs)
        } else if self.oracle.is_none() && self.problem.checking.method.needs_answer() {
            msg!(verify_no_source_of_answers)
        } else {
            return None;
        };
        Some(Error::new(cause).path(&self.problem.origin.dir))
    }

    /// Whether an edited input can be told from an invalid one.
    pub fn can_validate(&self) -> bool {
        self.problem.authoring.input.is_some() || !self.validators.is_empty()
    }

    /// The test for an input, or the reason why there can be none.
    pub fn test_for(&self, input: &str, model: usize) -> Result<Result<FreshTest, Option<Finding>>> {
        if !self.barred.is_empty() && self.barred.contains(&fingerprint(input)) {
            return Ok(Err(None));
        }
        let mut fresh = FreshTest::new(input, &self.models, model)?;
        if let Some(fault) = self.fault_in(input, &fresh.test)? {
            let message = msg!(verify_fresh_input_invalid, fault);
            return Ok(Err(Some(Finding::warning(Code::InvalidInput, message))));
        }
        Ok(match self.answer(&mut fresh)? {
            None => Ok(fresh),
            fault => Err(fault),
        })
    }

    /// Has the oracle answer a test, and says why that failed, if it did.
    fn answer(&self, fresh: &mut FreshTest) -> Result<Option<Finding>> {
        let Some((source, oracle)) = &self.oracle else { return Ok(None) };
        let mut run = match self.engine.answer(oracle, self.problem, &fresh.test) {
            Err(rejection) if rejection.fault == Fault::Input => {
                let warning = Finding::warning(Code::ReferenceFails, rejection.message.statement());
                return Ok(Some(warning.path(&source.main)));
            }
            run => run?,
        };

        // Which of the problem's exit codes is due may depend on the input.
        let is_used = |code: &i32| {
            *code == 0 || self.problem.tests.iter().any(|test| test.expected.exit == Some(*code))
        };
        if let Some(code) = run.outcome.exit_code().filter(|code| *code != run.due_exit).filter(is_used) {
            (run.due_exit, fresh.test.expected.exit) = (code, Some(code));
        }
        fresh.set_expected_files(&run)?;

        match run.failure(oracle) {
            None => fresh.set_answer(&mut run.output)?,
            Some(failure) if matches!(failure.verdict, Verdict::Tle | Verdict::Mle) => {
                fresh.is_too_hard = true
            }
            Some(failure) => return Ok(Some(oracle_fault(source, &failure))),
        }
        Ok(None)
    }

    fn fault_in(&self, input: &str, test: &Test) -> Result<Option<Message>> {
        let authoring = &self.problem.authoring;
        if let Some(spec) = &authoring.input
            && let Err(error) = spec.validate(input.as_bytes()).cannot(Action::Read, &test.input)?
        {
            return Ok(Some(msg!(verify_fault_at_line, line = error.line, fault = error.message)));
        }

        let is_outside = |spec: &Spec| !matches!(spec.validate(input.as_bytes()), Ok(Ok(_)));
        let groups = &authoring.groups;
        if !groups.is_empty() && groups.iter().all(|group| group.input.as_ref().is_some_and(is_outside)) {
            return Ok(Some(msg!(verify_within_no_group)));
        }

        for tool in &self.validators {
            if let Validity::Invalid { message, .. } = self.engine.validate(self.problem, tool, test)? {
                return Ok(Some(message));
            }
        }
        Ok(None)
    }

    /// How a program fails on a test, if it does. JE is a failure too: the checker's or the machine's.
    pub fn failure_on(&self, program: &Program, fresh: &FreshTest) -> Option<TestResult> {
        let result = self.engine.judge_test(program, self.problem, &fresh.test);
        let says_nothing = result.undecided && result.verdict == Verdict::Wa
            || fresh.is_too_hard && matches!(result.verdict, Verdict::Wa | Verdict::Je);
        (result.verdict.is_failure() && !says_nothing).then_some(result)
    }

    /// Whether a failure would stand on another machine, and is not the checker's or the oracle's.
    pub fn is_beyond_doubt(&self, program: &Program, fresh: &FreshTest, result: &TestResult) -> bool {
        let limits = self.problem.limits_of(&fresh.test);
        match result.verdict {
            Verdict::Wa => self.doubt(fresh).is_none(),
            Verdict::Tle => {
                let time =
                    self.engine.limits_in_force(self.problem, Some(&fresh.test), &program.language).time;
                // Below the limit, it sat idle.
                !(1.0..MARGIN).contains(&(result.cpu_ms.unwrap_or_default() / 1000.0 / time.as_secs_f64()))
            }
            Verdict::Mle => {
                let limits = Some(Limits { memory: (limits.memory as f64 * MARGIN) as u64, ..limits });
                let wider = Test { limits, ..fresh.test.clone() };
                self.engine.judge_test(program, self.problem, &wider).verdict.is_failure()
            }
            _ => true,
        }
    }

    /// Why a wrong answer on this test proves nothing: the checker refuses the oracle too.
    pub(super) fn doubt(&self, fresh: &FreshTest) -> Option<Finding> {
        let (source, oracle) =
            self.oracle.as_ref().filter(|_| !self.problem.checking.method.tools().is_empty())?;
        let result = self.engine.judge_test(oracle, self.problem, &fresh.test);
        // Where scores are a matter of degree, the oracle may well get only a part.
        (result.verdict.is_failure() && result.score == 0.0).then(|| oracle_fault(source, &result))
    }

    pub(super) fn pass_over(&self, finding: Finding, input: Option<&str>) {
        let finding = Finding { input: input.map(str::to_owned), ..finding.problem(&self.problem.slug) };
        let length = |finding: &Finding| finding.input.as_ref().map(String::len);
        let mut setbacks = lock(&self.setbacks);
        let (shortest, count) = setbacks.entry(finding.code.to_string()).or_insert((finding.clone(), 0));
        *count += 1;
        if length(&finding) < length(shortest) {
            *shortest = finding;
        }
    }

    pub(super) fn note_too_hard(&self, fresh: &FreshTest) {
        if let Some((source, _)) = &self.oracle {
            let message = msg!(verify_reference_too_slow);
            self.pass_over(
                Finding::warning(Code::SlowReference, message).path(&source.main),
                Some(&fresh.input),
            );
        }
    }

    /// One warning for each reason why inputs were passed over.
    pub fn setbacks(&self) -> Vec<Finding> {
        let counted = |(finding, count): &(Finding, usize)| Finding {
            message: finding
                .message
                .clone()
                .map_statement(|fault| msg!(verify_on_fresh_inputs, count, fault)),
            ..finding.clone()
        };
        lock(&self.setbacks).values().map(counted).collect()
    }
}

/// One test for each way in which these call the program.
fn models<'a>(tests: impl DoubleEndedIterator<Item = &'a Test>) -> Vec<Test> {
    let (mut models, mut positions) = (Vec::<Test>::new(), HashMap::new());
    // Where tests differ in their rules, the last is as a rule the least restricted.
    for test in tests.rev() {
        let position = *positions.entry((&test.given.args, &test.given.files)).or_insert_with(|| {
            models.push(test.clone());
            models.len() - 1
        });
        // Which files are written may depend on the input.
        let expected = &mut models[position].expected.files;
        for file in &test.expected.files {
            if !expected.iter().any(|known| known.name == file.name) {
                expected.push(file.clone());
            }
        }
    }
    if models.is_empty() { vec![Test::new("", "", None)] } else { models }
}

fn oracle_fault(source: &Source, result: &TestResult) -> Finding {
    let said = result.reason();
    let message = msg!(verify_answering_program_fails, verdict = result.verdict.code(), said);
    Finding::warning(Code::ReferenceFails, message).path(&source.main)
}

/// The verdict on any content, as if a program had printed it for `test`.
pub fn check_as_output(
    engine: &Engine,
    problem: &Problem,
    test: &Test,
    mut content: impl Read,
) -> Result<TestResult> {
    let output =
        os::files::memory_file().and_then(|mut file| io::copy(&mut content, &mut file).map(|_| file));
    Ok(engine.check_output(problem, test, &output.cannot(Action::MakeOutput, &test.input)?))
}
