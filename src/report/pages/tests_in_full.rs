//! The tests of a submission that its reader may open, with their inputs and outputs.

use serde::Serialize;

use super::audience::Audience;
use crate::base::{text, units};
use crate::message::{Joint, Message};
use crate::report::diff;
use crate::results::{ClassProblem, Judgement, TestResult, Verdict};

#[derive(Serialize)]
pub struct ShownTest<'a> {
    number: usize,
    name: &'a str,
    verdict: Verdict,
    open: bool,
    message: Option<String>,
    /// A variant of `page_text_title`, and the text.
    texts: Vec<(&'static str, String)>,
    /// The size of an input of which only the start is shown.
    input_size: Option<String>,
    diff: Vec<diff::Line>,
}

/// What the teacher wrote about a test for every student, even if the test is hidden.
#[derive(Serialize)]
pub struct Caption {
    number: usize,
    verdict: Verdict,
    title: Option<String>,
    hint: Option<String>,
}

pub fn captions(result: &Judgement) -> Vec<Caption> {
    let printable = |text: &Option<String>| text.as_deref().map(text::printable);
    let tests = (1..).zip(&result.tests).filter(|(_, test)| test.title.is_some() || test.hint.is_some());
    let caption = |(number, test): (usize, &TestResult)| Caption {
        number,
        verdict: test.verdict,
        title: printable(&test.title),
        hint: printable(&test.hint),
    };
    tests.map(caption).collect()
}

/// The first that failed is open.
pub fn tests_in_full<'a>(
    result: &'a Judgement,
    problem: &ClassProblem,
    audience: Audience,
) -> Vec<ShownTest<'a>> {
    let tests = (1..).zip(&result.tests).filter(|(_, test)| audience.sees_in_full(test));
    let mut shown: Vec<_> =
        tests.map(|(number, test)| ShownTest::new(number, test, problem, audience)).collect();
    if let Some(first) = shown.iter_mut().find(|test| test.verdict.is_failure()) {
        first.open = true;
    }
    shown
}

impl<'a> ShownTest<'a> {
    fn new(number: usize, test: &'a TestResult, problem: &ClassProblem, audience: Audience) -> Self {
        let sample = problem.tests.iter().find(|own| own.name == test.name);
        let evidence = test.evidence.as_deref().cloned().unwrap_or_default();
        let refused = audience.words(&Message::list(Joint::Lines, &evidence.refused));
        let command = sample.and_then(|sample| sample.command.clone()).or(evidence.command);
        let input = sample.and_then(|sample| sample.input.clone()).or(evidence.input);
        let input = input.filter(|input| !input.is_empty() || command.is_none());
        let long_input = evidence.long_input.filter(|_| input.is_none());
        let input_size = long_input.as_ref().map(|long| units::size(long.bytes));
        let texts = [
            ("command", command),
            ("input", input.or(long_input.map(|long| long.start))),
            ("expected", sample.and_then(|sample| sample.answer.clone()).or(evidence.answer)),
            ("output", evidence.output),
            ("dialogue", evidence.dialogue),
            ("stderr", evidence.stderr),
            ("refused", Some(refused).filter(|refused| !refused.is_empty())),
        ];
        Self {
            number,
            name: &test.name,
            verdict: test.verdict,
            open: false,
            message: audience.message_of(test),
            texts: texts.into_iter().filter_map(|(key, text)| Some((key, text::printable(&text?)))).collect(),
            input_size,
            diff: evidence.difference.as_ref().map(diff::lines).unwrap_or_default(),
        }
    }
}
