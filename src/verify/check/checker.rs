//! Tries a checker on outputs whose verdict is known: the stored answers, nothing, and junk.

use super::stage::{Check, Judged, Stage};
use crate::base::error::Result;
use crate::base::{files, parallel};
use crate::engine::{DataFile, Engine};
use crate::message::{Message, msg};
use crate::problem::{Problem, Test};
use crate::results::{Code, Finding, Verdict};
use crate::source::Source;
use crate::verify::inputs::{at_input, trouble};
use crate::verify::search::check_as_output;

pub const CHECK: Check = Check {
    codes: &[
        Code::CheckerAcceptsEmpty,
        Code::CheckerAcceptsJunk,
        Code::CheckerCrashes,
        Code::CheckerRejectsAnswer,
    ],
    stage: Stage::Results(probe),
};

/// Junk is tried on this many tests, spread over the set.
const PROBED_TESTS: usize = 3;

/// An output that answers no test.
struct Junk {
    name: fn() -> Message,
    bytes: &'static [u8],
    /// It could be some problem's right answer.
    may_be_right: bool,
}

const JUNK: [Junk; 4] = [
    Junk { name: || msg!(verify_output_empty), bytes: b"", may_be_right: false },
    Junk {
        name: || msg!(verify_output_words),
        bytes: b"lorem ipsum ?! dolor\nsit amet\n",
        may_be_right: false,
    },
    Junk {
        name: || msg!(verify_output_binary),
        bytes: b"\xff\xfe\x00\x80 \x01\x02\n\xc3\x28\n",
        may_be_right: false,
    },
    Junk {
        name: || msg!(verify_output_extreme_numbers),
        bytes: b"99999999999999999999999999 -1 -2147483649\n1e999 nan\n",
        may_be_right: true,
    },
];

/// The program that judges a finished output, if there is one.
fn checker_of<'a>(problem: &'a Problem, test: &'a Test) -> Option<&'a Source> {
    let checking = problem.check_method_of(test);
    checking.tools().first().filter(|_| checking.is_batch()).map(|tool| &tool.source)
}

fn probe(&Judged { engine, problem, .. }: &Judged) -> Vec<Finding> {
    let tests: Vec<&Test> = problem.tests.iter().filter(|test| checker_of(problem, test).is_some()).collect();
    let Some(checker) = tests.first().and_then(|test| checker_of(problem, test)) else { return Vec::new() };
    if let Err(error) = engine.tool(checker) {
        return vec![trouble(&problem.slug, &error)];
    }

    let jobs = engine.settings.jobs;
    let answered = parallel::map(&tests, jobs, |test| rejected_answer(engine, problem, test));

    // Where the answer is blank, so may the output be.
    let wordy: Vec<&Test> = tests.into_iter().filter(|test| !is_blank(test)).collect();
    let probed: Vec<&Test> =
        wordy.iter().copied().step_by(wordy.len().div_ceil(PROBED_TESTS).max(1)).collect();
    let lax = parallel::map(&JUNK, jobs, |junk| try_junk(engine, problem, junk, &probed, checker));
    let mut lax: Vec<_> = lax.into_iter().filter_map(Result::transpose).collect();
    lax.dedup_by(|a, b| matches!((a, b), (Ok(a), Ok(b)) if a.code == b.code));

    let found = answered.into_iter().filter_map(Result::transpose).chain(lax);
    found.map(|finding| finding.unwrap_or_else(|error| trouble(&problem.slug, &error))).collect()
}

fn try_junk(
    engine: &Engine,
    problem: &Problem,
    junk: &Junk,
    tests: &[&Test],
    checker: &Source,
) -> Result<Option<Finding>> {
    let mut results = Vec::new();
    for test in tests {
        results.push((test, check_as_output(engine, problem, test, junk.bytes)?));
    }
    let with = |verdict| results.iter().filter(move |(_, result)| result.verdict == verdict);
    // Without an answer, only a checker that accepts it everywhere is known to be wrong.
    let is_proof = |test: &Test| test.answer.is_some() || with(Verdict::Ac).count() == tests.len();

    let what = (junk.name)();
    let (code, message) = if let Some((test, result)) = with(Verdict::Je).next() {
        let why = result.message.clone().unwrap_or_default();
        (Code::CheckerCrashes, msg!(verify_checker_crashes, what, test = test.name, why))
    } else if let Some((test, _)) = with(Verdict::Ac).find(|(test, _)| !junk.may_be_right && is_proof(test)) {
        let code = if junk.bytes.is_empty() { Code::CheckerAcceptsEmpty } else { Code::CheckerAcceptsJunk };
        (code, msg!(verify_checker_accepts_junk, what, test = test.name))
    } else {
        return Ok(None);
    };
    Ok(Some(Finding::error(code, message).path(&checker.main)))
}

fn is_blank(test: &Test) -> bool {
    let short = test.answer.as_ref().and_then(|path| files::read(path, 64).ok());
    short.is_some_and(|bytes| bytes.trim_ascii().is_empty())
}

/// In other judges' formats an answer file may be a hint for the checker rather than an output.
pub fn rejected_answer(engine: &Engine, problem: &Problem, test: &Test) -> Result<Option<Finding>> {
    let Some(path) = test.answer.as_ref().filter(|_| {
        problem.origin.foreign.is_none()
            && test.recipe.is_none()
            && !is_blank(test)
            && checker_of(problem, test).is_some()
    }) else {
        return Ok(None);
    };
    let result = check_as_output(engine, problem, test, DataFile::of(problem, path)?.open()?)?;
    Ok((result.verdict == Verdict::Wa && result.score == 0.0).then(|| {
        let message = msg!(verify_checker_rejects_answer, why = result.message.unwrap_or_default());
        at_input(problem, test, Finding::error(Code::CheckerRejectsAnswer, message)).path(path)
    }))
}
