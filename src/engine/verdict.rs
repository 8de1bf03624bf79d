//! The verdict of one test: a broken limit first, then a crash, then the output.

use std::time::Duration;

use super::Engine;
use super::data::TestData;
use super::run::{Run, wall_limit};
use super::trial::Trial;
use crate::base::bytes::Bytes;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::base::units::{self, KIB};
use crate::message::Message;
use crate::problem::{Problem, Test};
use crate::results::{TestResult, Verdict};
use crate::sandbox::{Cancel, Ending, Stop};
use crate::toolchain::Program;

/// Times within this share of the limit are always marked; a noisier machine widens the band.
const LEAST_NOISE: f64 = 0.1;
const SHORT_TEXT_BYTES: usize = 400;
const SHORT_TEXT_LINES: usize = 12;

/// One try at a test.
pub struct Attempt {
    pub result: TestResult,
    /// Other work on the machine may have decided it, so it must be repeated alone.
    pub doubtful: bool,
}

impl Engine {
    /// Judges one test, uncached. Trouble is a JE result.
    pub fn judge_test(&self, program: &Program, problem: &Problem, test: &Test) -> TestResult {
        let judged = TestData::inspect(problem, test, false).and_then(|data| {
            self.judge_trial(Trial { program, problem, test, data: &data, cancel: &Cancel::default() })
        });
        named(judged, test)
    }

    pub(super) fn judge_trial(&self, trial: Trial) -> Result<TestResult> {
        let Trial { program, data, cancel, .. } = trial;
        // Built before a pass is taken: a pass must not wait for a build.
        for tool in trial.checking().tools() {
            self.tool(&tool.source)?;
        }
        let limits = trial.limits(self);
        let attempt = |_pass| self.attempt(trial);
        let Attempt { mut result, doubtful } = attempt(self.sandbox.admit(limits.memory + limits.output))?;
        let mut noise = LEAST_NOISE;
        if doubtful && !cancel.is_cancelled() {
            let first = std::mem::replace(&mut result, attempt(self.sandbox.alone())?.result);
            if let (Verdict::Tle, Some(first), Some(second)) = (first.verdict, first.cpu_ms, result.cpu_ms) {
                noise = noise.max((first - second).abs() / millis(limits.time));
            }
        }
        let is_near = |cpu_ms: f64| (cpu_ms / millis(limits.time) - 1.0).abs() <= noise;
        result.borderline = result.cpu_ms.is_some_and(is_near);
        if result.verdict.is_failure() {
            result.evidence.get_or_insert_default().input = short_text(&data.input.open()?, false);
        }
        // A broken interpreter crashes every program.
        if result.verdict == Verdict::Re {
            let stderr = result.evidence.iter().flat_map(|evidence| &evidence.stderr);
            let said: Vec<String> =
                result.message.iter().map(Message::worded).chain(stderr.cloned()).collect();
            self.toolchain.confirm_crash(program, &said.join("\n"))?;
        }
        Ok(result)
    }

    fn attempt(&self, trial: Trial) -> Result<Attempt> {
        let Trial { program, problem, test, data, .. } = trial;
        if !trial.checking().is_batch() {
            return self.attempt_in_passes(trial);
        }
        let run = self.run_trial(trial)?;
        let result = match run.failure(program) {
            Some(crash) if run.is_exit_code_alone(&crash) => {
                match self.check(problem, test, data, &run.output) {
                    checked if problem.checking.ignore_exit_code => checked?,
                    checked => TestResult {
                        right_output: checked.is_ok_and(|result| result.verdict == Verdict::Ac),
                        ..crash
                    },
                }
            }
            Some(failure) => failure,
            None => self.check(problem, test, data, &run.output)?,
        };
        Ok(run.conclude(result))
    }
}

impl Run {
    /// The verdict that the run earns whatever its output: a broken limit, a crash, or JE.
    pub fn failure(&self, program: &Program) -> Option<TestResult> {
        let Self { outcome, limits, .. } = self;
        let (memory, time) = (units::size(limits.memory), units::time(limits.time));
        let crashed = outcome.ending != Ending::Exited(0);
        let out_of_memory = program.language.out_of_memory.iter().any(|words| self.stderr.contains(words));
        let (verdict, message) = match outcome.stopped {
            Some(Stop::Cancelled) => (Verdict::Skip, outcome.in_words()),
            _ if outcome.memory >= limits.memory => {
                let cause = if outcome.stack > limits.memory / 2 {
                    ", most of it stack (endless recursion?)"
                } else {
                    ""
                };
                (Verdict::Mle, format!("used {}{cause}; the limit is {memory}", units::size(outcome.memory)))
            }
            _ if self.written > limits.output => {
                (Verdict::Ole, format!("printed more than the limit of {}", units::size(limits.output)))
            }
            Some(Stop::Tasks | Stop::Output) => (Verdict::Re, outcome.in_words()),
            None if crashed && out_of_memory => {
                (Verdict::Mle, format!("asked for more memory than it could get; the limit is {memory}"))
            }
            Some(Stop::Cpu) => (
                Verdict::Tle,
                format!("stopped after {} of CPU time; the limit is {time}", units::time(outcome.cpu)),
            ),
            _ if outcome.cpu > limits.time => {
                (Verdict::Tle, format!("took {} of CPU time; the limit is {time}", units::time(outcome.cpu)))
            }
            Some(Stop::Wall) => {
                let (wall, cpu) = (units::time(wall_limit(*limits)), units::time(outcome.cpu));
                (
                    Verdict::Tle,
                    format!(
                        "wall time: asleep or waiting for {wall}, using only {cpu} of CPU time; the limit is {time}"
                    ),
                )
            }
            _ if outcome.stopped.is_some() || outcome.was_killed_from_outside() => (
                Verdict::Je,
                format!("the program {}; free some memory, lower -j, and run again", outcome.in_words()),
            ),
            _ if outcome.ending == Ending::Exited(127) || outcome.ending == Ending::Exited(1) => {
                match missing_library(&self.stderr) {
                    Some(line) if program.language.is_executable() => (
                        Verdict::Je,
                        format!("this machine lacks a library: {line}; ask for the source code"),
                    ),
                    _ => (Verdict::Re, outcome.in_words()),
                }
            }
            _ if crashed => (Verdict::Re, outcome.in_words()),
            _ => return None,
        };
        Some(TestResult::new(verdict, Some(message.into())))
    }

    /// Whether `failure` is an RE for nothing but the exit code.
    pub(super) fn is_exit_code_alone(&self, failure: &TestResult) -> bool {
        failure.verdict == Verdict::Re
            && self.outcome.stopped.is_none()
            && matches!(self.outcome.ending, Ending::Exited(_))
    }

    /// Adds this run's figures and evidence to a verdict.
    pub(super) fn conclude(&self, mut result: TestResult) -> Attempt {
        let outcome = &self.outcome;
        result.cpu_ms = Some(millis(outcome.cpu));
        result.wall_ms = Some(millis(outcome.wall));
        result.memory_kib = Some(outcome.memory / KIB);
        if result.verdict.is_failure() {
            result.clue = result.clue.take().or_else(|| super::hints::clue(self, result.verdict));
            let evidence = result.evidence.get_or_insert_default();
            evidence.stderr = stderr_end(&self.stderr);
            evidence.refused = outcome.refused.iter().map(|refusal| refusal.in_words().into()).collect();
            if evidence.difference.is_none() && result.verdict == Verdict::Wa {
                evidence.output = short_text(&self.output, true);
            }
        }
        let slightly_slow = result.verdict == Verdict::Tle && outcome.stopped.is_none();
        Attempt {
            doubtful: slightly_slow
                || outcome.stopped == Some(Stop::Starved)
                || outcome.was_killed_from_outside(),
            result,
        }
    }
}

/// Gives a result its test's name, and turns trouble into JE.
pub fn named(result: Result<TestResult, Error>, test: &Test) -> TestResult {
    let result = result.unwrap_or_else(|error| TestResult::new(Verdict::Je, Some(error.with_place())));
    TestResult { name: test.name.clone(), sample: test.sample, ..result }
}

pub fn millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

fn missing_library(stderr: &str) -> Option<&str> {
    let first = stderr.lines().next()?;
    (first.contains("error while loading shared libraries") || first.contains("' not found (required by"))
        .then_some(first)
}

/// A short text whole; of a long one the start if `or_start`, or else nothing.
fn short_text(file: &dyn Bytes, or_start: bool) -> Option<String> {
    let start = text::from_bytes(&file.slice(0, SHORT_TEXT_BYTES).ok()?);
    if file.size().ok()? <= SHORT_TEXT_BYTES as u64 && start.lines().count() <= SHORT_TEXT_LINES {
        return Some(start);
    }
    or_start.then(|| start.lines().take(SHORT_TEXT_LINES).chain(["..."]).collect::<Vec<_>>().join("\n"))
}

fn stderr_end(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.trim().lines().collect();
    let end = &lines[lines.len().saturating_sub(SHORT_TEXT_LINES)..];
    // Java and node name the exception first, and then list frames.
    let is_frame = |line: &&str| line.trim_start().starts_with("at ");
    let first_frame = lines.iter().position(is_frame).filter(|_| end.iter().any(is_frame));
    let shown = first_frame.map_or(end, |frame| &lines[frame.saturating_sub(5)..lines.len().min(frame + 5)]);
    (!shown.is_empty()).then(|| shown.iter().map(|line| text::clip(line, 200)).collect::<Vec<_>>().join("\n"))
}
