//! From an input to a test with an answer, and a program's verdict on it.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::sync::Mutex;

use tempfile::{NamedTempFile, TempPath};

use super::{Inputs, fingerprint};
use crate::base::bytes::Bytes;
use crate::base::error::{Error, Fault, IoContext, Result};
use crate::base::parallel::lock;
use crate::base::{files, scratch, text};
use crate::engine::{Engine, Validity, first_error};
use crate::message::{Message, msg};
use crate::os;
use crate::problem::{Limits, Problem, Test, Tool};
use crate::results::{Code, Counterexample, Finding, TestResult, Verdict};
use crate::source::Source;
use crate::spec::Spec;
use crate::toolchain::{BuildError, Profile, Program};

/// A limit must be broken by this factor, or the program would pass on a better machine.
const MARGIN: f64 = 1.4;
const SHOWN_BYTES: usize = 2000;
const SHOWN_LINES: usize = 20;

pub struct Bench<'a> {
    pub engine: &'a Engine,
    pub problem: &'a Problem,
    pub inputs: Inputs,
    /// The program whose answers count.
    oracle: Option<(Source, Program)>,
    /// What a fresh test takes over from the stored ones.
    model: Test,
    validators: Vec<Tool>,
    /// Inputs that must not be used, by their fingerprints.
    pub barred: HashSet<blake3::Hash>,
    /// Why inputs were passed over: for each code the shortest instance, and how many there were.
    setbacks: Mutex<BTreeMap<String, (Finding, usize)>>,
}

/// A valid input, as a test whose files last as long as it does.
pub struct Case {
    pub input: String,
    pub test: Test,
    pub answer_bytes: u64,
    /// The oracle broke a limit here, so only crashes and broken limits can be judged.
    pub is_too_hard: bool,
    _files: Vec<TempPath>,
}

pub struct Failure {
    pub case: Case,
    pub result: TestResult,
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

impl<'a> Bench<'a> {
    pub fn new(
        engine: &'a Engine,
        problem: &'a Problem,
        oracle: Option<&Source>,
        inputs: Inputs,
    ) -> Result<Self> {
        // Where tests differ in their rules, the last is as a rule the least restricted.
        let model = problem.tests.last().cloned().unwrap_or_else(|| Test::new("", "", None));
        let mut validators = problem.validators_of(&model).to_vec();
        validators.retain(|tool| engine.missing_language(&tool.source).is_none());
        for tool in validators.iter().chain(problem.checking.method.tools()) {
            engine.tool(&tool.source)?;
        }
        let built = |source: &Source| Ok((source.clone(), build(engine, problem, source)?));
        let oracle = oracle.map(built).transpose()?;
        let (barred, setbacks) = Default::default();
        Ok(Self { engine, problem, inputs, oracle, model, validators, barred, setbacks })
    }

    /// Why no search is possible, if so.
    pub fn obstacle(&self) -> Option<Error> {
        let cause = if self.inputs.is_empty() && self.problem.origin.foreign.is_some() {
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
    pub fn case(&self, input: &str) -> Result<Result<Case, Option<Finding>>> {
        if !self.barred.is_empty() && self.barred.contains(&fingerprint(input)) {
            return Ok(Err(None));
        }
        let file = temporary(|file| file.write_all(input.as_bytes()))?;
        let (name, path) = ("fresh".to_owned(), file.to_path_buf());
        let test =
            Test { name, input: path, answer: None, recipe: None, sample: false, ..self.model.clone() };
        if let Some(fault) = self.fault_in(input, &test)? {
            return Ok(Err(Some(Finding::warning(
                Code::InvalidInput,
                msg!(verify_fresh_input_invalid, fault),
            ))));
        }
        let mut case =
            Case { input: input.to_owned(), test, answer_bytes: 0, is_too_hard: false, _files: vec![file] };
        let Some((source, oracle)) = &self.oracle else { return Ok(Ok(case)) };
        let mut run = match self.engine.answer(oracle, self.problem, &case.test) {
            Err(rejection) if rejection.fault == Fault::Input => {
                return Ok(Err(Some(
                    Finding::warning(Code::ReferenceFails, rejection.message.statement()).path(&source.main),
                )));
            }
            run => run?,
        };
        match run.failure(oracle) {
            None => {
                let copy = |file: &mut File| {
                    run.output.rewind()?;
                    io::copy(&mut run.output, file).map(|bytes| case.answer_bytes = bytes)
                };
                let answer = temporary(copy)?;
                case.test.answer = Some(answer.to_path_buf());
                case._files.push(answer);
            }
            Some(failure) if matches!(failure.verdict, Verdict::Tle | Verdict::Mle) => {
                case.is_too_hard = true
            }
            Some(failure) => return Ok(Err(Some(oracle_fault(source, &failure)))),
        }
        Ok(Ok(case))
    }

    fn fault_in(&self, input: &str, test: &Test) -> Result<Option<Message>> {
        let authoring = &self.problem.authoring;
        if let Some(spec) = &authoring.input
            && let Err(error) = spec.validate(input.as_bytes()).cannot("read it", &test.input)?
        {
            return Ok(Some(msg!(verify_fault_at_line, line = error.line, fault = error.message)));
        }
        let mut groups = authoring.groups.iter().map(|group| group.input.as_ref());
        let fits = |spec: &Spec| matches!(spec.validate(input.as_bytes()), Ok(Ok(_)));
        if groups.clone().all(|spec| spec.is_some())
            && !authoring.groups.is_empty()
            && !groups.any(|spec| spec.is_some_and(fits))
        {
            return Ok(Some(msg!(verify_within_no_group)));
        }
        for tool in &self.validators {
            if let Validity::Invalid { message, .. } = self.engine.validate(self.problem, tool, test)? {
                return Ok(Some(Message::verbatim(message)));
            }
        }
        Ok(None)
    }

    /// How a program fails on a case, if it does. JE is a failure too: the checker's or the machine's.
    pub fn trial(&self, program: &Program, case: &Case) -> Option<TestResult> {
        let result = self.engine.judge_test(program, self.problem, &case.test);
        let says_nothing = case.is_too_hard && matches!(result.verdict, Verdict::Wa | Verdict::Je);
        (result.verdict.is_failure() && !says_nothing).then_some(result)
    }

    /// Whether a failure would stand on another machine, and is not the checker's or the oracle's.
    pub fn is_beyond_doubt(&self, program: &Program, case: &Case, result: &TestResult) -> bool {
        let limits = self.problem.limits_of(&case.test);
        match result.verdict {
            Verdict::Wa => self.doubt(case).is_none(),
            Verdict::Tle => {
                let time =
                    self.engine.limits_in_force(self.problem, Some(&case.test), &program.language).time;
                // Below the limit, it sat idle.
                !(1.0..MARGIN).contains(&(result.cpu_ms.unwrap_or_default() / 1000.0 / time.as_secs_f64()))
            }
            Verdict::Mle => {
                let limits = Some(Limits { memory: (limits.memory as f64 * MARGIN) as u64, ..limits });
                let wider = Test { limits, ..case.test.clone() };
                self.engine.judge_test(program, self.problem, &wider).verdict.is_failure()
            }
            _ => true,
        }
    }

    /// Why a wrong answer on this case proves nothing: the checker refuses the oracle too.
    pub(super) fn doubt(&self, case: &Case) -> Option<Finding> {
        let (source, oracle) =
            self.oracle.as_ref().filter(|_| !self.problem.checking.method.tools().is_empty())?;
        let result = self.engine.judge_test(oracle, self.problem, &case.test);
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

    pub(super) fn note_too_hard(&self, case: &Case) {
        if let Some((source, _)) = &self.oracle {
            let message = msg!(verify_reference_too_slow);
            self.pass_over(
                Finding::warning(Code::SlowReference, message).path(&source.main),
                Some(&case.input),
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

    /// A failure with both outputs, cut short for reading.
    pub fn counterexample(&self, program: &Program, failure: &Failure) -> Result<Counterexample> {
        let Failure { case, result } = failure;
        let start = |bytes: &dyn Bytes| excerpt(bytes).cannot("read it", &case.test.input);
        let evidence = result.evidence.clone().unwrap_or_default();
        let got = match result.verdict {
            _ if !self.problem.checking.method.is_batch() => evidence.dialogue.unwrap_or_default(),
            Verdict::Tle | Verdict::Mle => String::new(),
            _ => start(&self.engine.run(program, self.problem, &case.test)?.output)?,
        };
        let expected = case.test.answer.as_deref().map(|answer| start(&files::open(answer)?)).transpose()?;
        Ok(Counterexample {
            verdict: result.verdict,
            input: start(&case.input.as_bytes())?,
            expected: expected.unwrap_or_default(),
            got,
            message: result.message.clone(),
        })
    }
}

fn oracle_fault(source: &Source, result: &TestResult) -> Finding {
    let said = result.reason();
    let message = msg!(verify_answering_program_fails, verdict = result.verdict.code(), said);
    Finding::warning(Code::ReferenceFails, message).path(&source.main)
}

fn excerpt(bytes: &dyn Bytes) -> io::Result<String> {
    let start = text::from_bytes(&bytes.slice(0, SHOWN_BYTES)?);
    let is_whole = bytes.size()? <= SHOWN_BYTES as u64 && start.lines().count() <= SHOWN_LINES;
    let cut = || start.lines().take(SHOWN_LINES).chain(["..."]).collect::<Vec<_>>().join("\n");
    Ok(if is_whole { start.clone() } else { cut() })
}

/// A file in the scratch folder that lasts until it is dropped.
pub fn temporary(fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<TempPath> {
    let folder = scratch::root()?;
    let write = || {
        let mut file = NamedTempFile::with_prefix_in("fresh-", folder)?;
        fill(file.as_file_mut())?;
        io::Result::Ok(file.into_temp_path())
    };
    write().cannot("write a test here", folder).map_err(scratch::as_machine_fault)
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
    Ok(engine.check_output(problem, test, &output.cannot("make an output for it", &test.input)?))
}
