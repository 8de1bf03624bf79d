//! What a caller expects of a submission's functions, where that may be why it fails.
//!
//! The expected head is the driver's prototype or else the reference's, so a student learns names
//! and parameters, and nothing of a body or a test.

use std::collections::{BTreeSet, HashSet};

use super::Failure;
use crate::base::{files, text};
use crate::message::{Message, msg};
use crate::results::Verdict;
use crate::source::Caller;
use crate::syntax::{Grammar, Head, Parsed};
use crate::toolchain::Profile;

const MOST_HINTS: usize = 5;
/// How Python and JavaScript say that a name is missing, before and after it.
const LACKS_NAME: [(&str, &str); 5] = [
    ("has no attribute '", "'"),
    ("cannot import name '", "'"),
    ("name '", "' is not defined"),
    ("", " is not a function"),
    ("export named '", "'"),
];

pub fn hints(failure: &Failure) -> Vec<Message> {
    let Some(grammar) =
        failure.source.as_ref().map(|source| source.grammar).filter(|_| failure.plan.is_called())
    else {
        return Vec::new();
    };
    let texts = calling_texts(failure);
    let callers: Vec<Parsed> = texts.iter().filter_map(|text| Parsed::new(grammar, text)).collect();
    let own: Vec<Parsed> =
        failure.plan.own_files().filter_map(|file| Parsed::new(grammar, file.text)).collect();
    // A syntax error hides definitions from us, and is the first thing to mend.
    if own.iter().any(Parsed::has_errors) {
        return Vec::new();
    }

    let comparison = Comparison {
        expected: expected_heads(failure, grammar),
        defined: own.iter().flat_map(Parsed::heads).collect(),
        own_names: own.iter().flat_map(|file| file.own_names()).collect(),
        counts: callers.iter().flat_map(Parsed::argument_counts).collect(),
        complaints: complaints(failure),
        is_rejected: failure.result.verdict == Some(Verdict::Ce),
    };
    let asked_for: BTreeSet<String> = callers.iter().flat_map(Parsed::foreign_names).collect();
    asked_for.iter().filter_map(|name| comparison.hint(name)).take(MOST_HINTS).collect()
}

struct Comparison<'a> {
    expected: Vec<Head>,
    defined: Vec<Head>,
    own_names: HashSet<&'a str>,
    /// The calls that the caller makes, each with its number of arguments.
    counts: Vec<(&'a str, Option<usize>)>,
    /// What the compiler and the failed runs said.
    complaints: String,
    is_rejected: bool,
}

impl Comparison<'_> {
    fn hint(&self, name: &str) -> Option<Message> {
        let expected = self.expected.iter().find(|head| head.name == name);
        let namesakes: Vec<&Head> = self.defined.iter().filter(|head| head.name == name).collect();
        let is_mentioned = text::has_word(&self.complaints, name);
        let Some(defined) = namesakes.last() else {
            return self.missing(name, expected).filter(|_| is_mentioned && !self.own_names.contains(name));
        };

        let (line, written) = (defined.line, &defined.text);
        if defined.arguments.is_some() {
            let fits = |count: &usize| {
                namesakes.iter().any(|own| own.arguments.as_ref().is_none_or(|range| range.contains(count)))
            };
            let counts =
                self.counts.iter().filter(|(called, _)| *called == name).filter_map(|(_, count)| *count);
            let count = counts.into_iter().find(|count| !fits(count))?;
            return Some(match expected {
                Some(head) => msg!(driver_hint_differs, expected = head.text, line, written),
                None => msg!(driver_hint_arguments, name, count, line, written),
            });
        }
        let is_alike = |head: &Head| namesakes.iter().any(|own| own.shape == head.shape);
        let head = self.expected.iter().find(|head| head.name == name && !is_alike(head))?;
        (self.is_rejected && is_mentioned)
            .then(|| msg!(driver_hint_differs, expected = head.text, line, written))
    }

    fn missing(&self, name: &str, expected: Option<&Head>) -> Option<Message> {
        let is_said_to_lack = LACKS_NAME
            .iter()
            .any(|(before, after)| self.complaints.contains(&format!("{before}{name}{after}")));
        let expected = expected.map(|head| head.text.as_str()).or(is_said_to_lack.then_some(name))?;

        let is_spare = |own: &&Head| !self.expected.iter().any(|head| head.name == own.name);
        let spare = || self.defined.iter().filter(is_spare);
        let nearest = text::nearest(name, spare().map(|own| own.name.as_str()));
        Some(match spare().find(|own| Some(own.name.as_str()) == nearest) {
            Some(own) => msg!(driver_hint_misnamed, expected, line = own.line, name = own.name),
            None => msg!(driver_hint_missing, expected),
        })
    }
}

/// The code that calls the submission: the teacher's files, or the inputs of the failed tests.
fn calling_texts(failure: &Failure) -> Vec<String> {
    let harness = &failure.problem.building.harness;
    if failure.is_in(&["python"]) && harness.callers.contains(&Caller::Calls) {
        return failure
            .tests(Verdict::is_failure)
            .filter_map(|(test, _)| files::read_text(&test.input).ok())
            .collect();
    }
    let suite = harness
        .callers
        .iter()
        .flat_map(|caller| if let Caller::Tests(files) = caller { &files[..] } else { &[] });
    let suite = suite.filter_map(|file| files::read_text(&file.path).ok());
    failure.plan.given_files().take(1).map(|(_, text)| text.to_owned()).chain(suite).collect()
}

fn expected_heads(failure: &Failure, grammar: &'static Grammar) -> Vec<Head> {
    let given: Vec<Parsed> =
        failure.plan.given_files().filter_map(|(_, text)| Parsed::new(grammar, text)).collect();
    let mut heads: Vec<Head> = given.iter().flat_map(Parsed::prototypes).collect();

    let authoring = &failure.problem.authoring;
    let accepted = authoring.solutions.iter().filter(|solution| solution.expectation.is_accepted());
    let correct = authoring.reference.iter().chain(accepted.map(|solution| &solution.source));
    let mut plans =
        correct.filter_map(|source| failure.engine.plan(failure.problem, source, Profile::Contest).ok());
    if let Some(plan) = plans.find(|plan| plan.language.name == failure.plan.language.name) {
        let declared: Vec<String> = heads.iter().map(|head| head.name.clone()).collect();
        let own =
            plan.own_files().filter_map(|file| Parsed::new(grammar, file.text)).flat_map(|file| file.heads());
        heads.extend(own.filter(|head| !declared.contains(&head.name)));
    }

    let supplied: Vec<Head> = given.iter().flat_map(Parsed::heads).collect();
    heads.retain(|head| !supplied.iter().any(|own| own.name == head.name));
    heads
}

/// A compiler may name a function only in the line that it quotes. A traceback quotes calls that worked too.
fn complaints(failure: &Failure) -> String {
    let errors = failure.result.tests.iter().flat_map(|test| {
        let said = test.evidence.as_ref().and_then(|evidence| evidence.stderr.as_deref()).unwrap_or_default();
        said.lines().filter(|line| test.verdict == Verdict::Ce || !line.starts_with(' '))
    });
    errors.chain(failure.result.compiler_output.as_deref()).flat_map(|line| [line, "\n"]).collect()
}
