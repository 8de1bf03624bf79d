//! A reference that fails tests: whether the fault lies with it or with their answers.

use std::path::PathBuf;

use super::programs::evidence;
use crate::base::source::Source;
use crate::base::{files, text};
use crate::problem::{Problem, Test, allows};
use crate::results::{Code, Finding, Judgement, TestResult, Verdict};
use crate::syntax::{Entry, Grammar, Parsed};
use crate::verify::inputs::at_input;

/// Beyond this many, the reference's failures are one fault of its own rather than the tests'.
const MOST_BLAMED_TESTS: usize = 10;

pub struct Reference<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
    pub result: &'a Judgement,
    /// The results of the solutions that are filed as accepted.
    pub right_ones: &'a [&'a Judgement],
}

type Failure<'a> = (&'a Test, &'a TestResult);

impl Reference<'_> {
    pub fn faults(&self) -> Vec<Finding> {
        let runs = self.problem.tests.iter().zip(&self.result.tests);
        let (failed, passed): (Vec<Failure>, Vec<Failure>) =
            runs.partition(|(_, run)| run.verdict.is_failure() && !run.accepted_in_part);
        if failed.is_empty() && self.result.verdict != Some(Verdict::Ce) {
            return Vec::new();
        }
        // Even a program that does nothing passes a test with an empty answer.
        let does_nothing_right = passed.iter().all(|(test, _)| has_empty_answer(test));
        if let Some(cause) = self.why_it_cannot_work(&failed).filter(|_| does_nothing_right) {
            return vec![self.own(Code::ReferenceFails, cause + &self.hints())];
        }
        let is_trusted =
            passed.len() >= failed.len() && !failed.iter().any(|(_, run)| is_silent(run) == Some(true));
        let mut findings = self.one_for_each(&failed, is_trusted);
        let all_wrong = failed.len() > 1
            && does_nothing_right
            && failed.iter().all(|(_, run)| run.verdict == Verdict::Wa);
        if all_wrong && !findings.iter().all(|finding| self.is_allowed(finding)) {
            let cause = format!(
                "the reference gets none of {} tests right, so suspect it before the answers: it may solve another problem, or print in another form",
                failed.len()
            );
            findings.insert(0, self.own(findings[0].code, cause + &self.hints()));
        }
        findings
    }

    /// A fault of the whole program, beside which the single tests say nothing.
    fn why_it_cannot_work(&self, failed: &[Failure]) -> Option<String> {
        let mut known = failed.iter().filter_map(|(_, run)| is_silent(run)).peekable();
        let prints_nothing = known.peek().is_some()
            && known.all(|silent| silent)
            && failed.iter().all(|(_, run)| run.verdict == Verdict::Wa);
        if (self.result.verdict != Some(Verdict::Wa) || prints_nothing) && self.only_defines() {
            let cause = "the reference only defines things and never runs them; have it read the input and print the answer when it is started";
            return Some(cause.to_owned());
        }
        if self.result.verdict == Some(Verdict::Ce) {
            return Some(format!("it does not compile{}; correct it", evidence(self.result)));
        }
        let place = self.problem.io.output.as_deref().unwrap_or("standard output");
        prints_nothing.then(|| format!("the reference prints nothing; have it write the answer to {place}"))
    }

    fn only_defines(&self) -> bool {
        let Some(grammar) = self.result.language.as_deref().and_then(Grammar::named) else { return false };
        let code = text::read(&self.source.main).unwrap_or_default();
        let is_library = |parsed: Parsed| {
            !parsed.has_errors() && parsed.entry() == Entry::Absent && !parsed.definitions().is_empty()
        };
        // A package may add the main program itself.
        self.problem.languages.included.is_empty() && Parsed::new(grammar, &code).is_some_and(is_library)
    }

    fn one_for_each(&self, failed: &[Failure], is_trusted: bool) -> Vec<Finding> {
        let mut findings: Vec<Finding> =
            failed.iter().map(|&failure| self.describe(failure, is_trusted)).collect();
        // An allowed test must not use up the room of one that is not.
        findings.sort_by_key(|finding| self.is_allowed(finding));
        if let Some(next) = findings.get(MOST_BLAMED_TESTS).filter(|next| !self.is_allowed(next)).cloned() {
            let message = format!(
                "the reference fails {} more of the {} tests",
                failed.len() - MOST_BLAMED_TESTS,
                self.problem.tests.len()
            );
            findings.truncate(MOST_BLAMED_TESTS);
            findings.push(self.own(next.code, message));
        }
        findings
    }

    fn describe(&self, (test, run): Failure, is_trusted: bool) -> Finding {
        let problem = self.problem;
        let why = run.message.as_deref().unwrap_or(run.verdict.in_words());
        match (run.verdict, &test.answer) {
            (Verdict::Wa, Some(answer)) if problem.checking_of(test).needs_answer() => {
                let message =
                    format!("the reference contradicts this answer: {why}{}", self.advice(test, is_trusted));
                let finding = Finding::error(Code::AnswerMismatch, message);
                if test.recipe.is_some() {
                    return at_input(problem, test, finding);
                }
                let difference = run.evidence.as_ref().and_then(|evidence| evidence.difference.as_ref());
                let line = difference.map(|difference| difference.expected_line as usize);
                Finding { line, ..finding }.problem(&problem.slug).path(answer)
            }
            (Verdict::Wa, _) => self.own(
                Code::CheckerRejectsReference,
                format!("the checker rejects its output for test `{}`: {why}", test.name),
            ),
            (verdict, _) => self.own(
                Code::ReferenceFails,
                format!("the reference gets {verdict} on test `{}`: {why}", test.name),
            ),
        }
    }

    /// Replacing an answer is advised only where nothing speaks for it, and the reference is mostly right.
    fn advice(&self, test: &Test, is_trusted: bool) -> String {
        let agrees = |result: &&&Judgement| {
            result.tests.iter().any(|run| run.name == test.name && run.verdict == Verdict::Ac)
        };
        match self.right_ones.iter().find(agrees).and_then(|result| result.submission.as_ref()) {
            Some(name) => format!("; {name} agrees with the answer, so look at the reference first"),
            None if is_trusted && test.recipe.is_none() && self.problem.foreign.is_none() => {
                "; if the reference is right, delete the answer and run `judge gen`".to_owned()
            }
            None => String::new(),
        }
    }

    fn hints(&self) -> String {
        self.result.hints.iter().map(|hint| format!(" (hint: {hint})")).collect()
    }

    fn is_allowed(&self, finding: &Finding) -> bool {
        self.problem.authoring.allow.iter().any(|entry| allows(entry, finding))
    }

    fn own(&self, code: Code, message: String) -> Finding {
        Finding::error(code, message).problem(&self.problem.slug).path(&self.source.main)
    }
}

/// Whether a run printed only blanks or nothing. That is known for the first few failures alone.
fn is_silent(run: &TestResult) -> Option<bool> {
    let evidence = run.evidence.as_ref()?;
    match &evidence.difference {
        Some(difference) => {
            Some(difference.got_line <= 1 && difference.got.iter().all(|line| line.trim().is_empty()))
        }
        None => evidence.output.as_ref().map(|output| output.trim().is_empty()),
    }
}

fn has_empty_answer(test: &Test) -> bool {
    let is_blank = |path: &PathBuf| files::read(path, 8).is_ok_and(|bytes| bytes.trim_ascii().is_empty());
    test.answer.as_ref().is_some_and(is_blank)
}
