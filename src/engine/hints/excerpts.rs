//! The starts of a failing program's outputs, with those of the inputs and the answers.

use std::path::Path;

use super::{EXCERPT_BYTES, Failure, MOST_TESTS};
use crate::base::bytes::Bytes;
use crate::base::files;
use crate::engine::data::TestData;
use crate::problem::Test;
use crate::results::{Clue, TestResult, Verdict};
use crate::syntax::Parsed;

pub struct Outputs {
    /// Those whose answer is not blank: anything at all differs from a blank one.
    pub wrong: Vec<WrongOutput>,
    /// The start of the answer of each test, passed or not.
    pub answers: Vec<String>,
    /// Those of the passed tests: the program can print them.
    pub printed_answers: String,
    /// The program's string literals, or all of its text where they cannot be told.
    pub literals: String,
    pub passes_some: bool,
    /// How many tests failed, in any way.
    pub failed: usize,
}

/// The start of each text.
pub struct WrongOutput {
    pub input: String,
    pub answer: String,
    pub output: String,
    pub is_whole: bool,
}

impl WrongOutput {
    pub fn new(failure: &Failure, test: &Test, output: &str, is_whole: bool, most: usize) -> Option<Self> {
        let (answer, has_whole_answer) = answer(failure, test, most)?;
        let input = start_of(&test.input, EXCERPT_BYTES)?;
        let is_whole = is_whole && has_whole_answer;
        (!answer.trim().is_empty()).then(|| Self { input, answer, output: output.to_owned(), is_whole })
    }
}

impl Outputs {
    pub fn new(failure: &Failure, wrong: Vec<WrongOutput>, failed: usize) -> Self {
        let start = |test| Some(answer(failure, test, EXCERPT_BYTES)?.0);
        let passed = failure.tests(|verdict| verdict == Verdict::Ac);
        let literals = failure.source.as_ref().map(literals);
        Self {
            wrong,
            answers: failure.problem.tests.iter().take(MOST_TESTS).filter_map(start).collect(),
            printed_answers: passed.filter_map(|(test, _)| start(test)).collect(),
            literals: literals.unwrap_or_else(|| failure.plan.text().to_owned()),
            passes_some: failure.has(Verdict::Ac),
            failed,
        }
    }
}

/// The pieces of a string with code in it, such as `f"{a} cm"`, are literals too.
fn literals(source: &Parsed) -> String {
    let parts = source.nodes().filter(|node| ["string_content", "string_fragment"].contains(&node.kind()));
    parts.map(|node| source.text_of(node)).chain(source.string_contents()).collect::<Vec<_>>().join("\n")
}

pub fn printed(result: &TestResult) -> Option<(&str, bool)> {
    match &result.clue {
        Some(Clue::Output { start, is_whole }) => Some((start, *is_whole)),
        _ => None,
    }
}

/// The start of a test's answer, and whether that is all of it.
pub fn answer(failure: &Failure, test: &Test, most: usize) -> Option<(String, bool)> {
    let path = test.answer.as_deref()?;
    if path.metadata().ok()?.len() > most as u64 {
        return Some((start_of(path, most)?, false));
    }
    // The answer stands in for the input, which may be large and would be read through.
    let data =
        TestData::inspect(failure.problem, &Test { input: path.into(), ..test.clone() }, false).ok()?;
    Some((start_of(data.answer?.path().ok()?, 2 * most)?, true))
}

fn start_of(path: &Path, most: usize) -> Option<String> {
    Some(String::from_utf8_lossy(&files::open(path).ok()?.slice(0, most).ok()?).into_owned())
}
