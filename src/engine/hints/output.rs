//! What the wrong outputs of one program have in common.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use super::cause::Aspect;
use super::difference::{Difference, PieceKind, difference, pieces};
use super::{Cause, EXCERPT_BYTES, Failure, Fault, MOST_TESTS, fixed_text};
use crate::base::bytes::Bytes;
use crate::base::files;
use crate::engine::data::TestData;
use crate::engine::run::memory_file;
use crate::problem::{CheckMethod, Test};
use crate::results::{Clue, TestResult, Verdict};
use crate::syntax::Parsed;

pub(super) struct Outputs {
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
    failed: usize,
}

/// The start of each text.
pub(super) struct WrongOutput {
    pub input: String,
    pub answer: String,
    pub output: String,
    is_whole: bool,
}

pub(super) fn causes(failure: &Failure) -> Vec<Cause> {
    // In a dialogue the answer file is for the interactor.
    if !failure.problem.checking.method.is_batch() {
        return Vec::new();
    }
    let wrong = failure.tests(|verdict| verdict == Verdict::Wa).filter_map(|(test, result)| {
        let (output, is_whole) = printed(result)?;
        WrongOutput::new(failure, test, output, is_whole, EXCERPT_BYTES)
    });
    let wrong: Vec<WrongOutput> = wrong.collect();
    if wrong.is_empty() {
        return prompt_by_checker(failure).or_else(|| never_stops(failure)).into_iter().collect();
    }
    let outputs = Outputs::new(failure, wrong, failure.tests(Verdict::is_failure).count());
    let mut causes = outputs.plain_differences();
    if causes.iter().any(|cause| !cause.on_some_tests && cause.fault != Fault::NotText) {
        return causes;
    }
    // A checker may accept words that no answer has.
    if has_checker(failure) {
        causes.extend(prompt_by_checker(failure).filter(|_| causes.is_empty()));
    } else {
        let fault = fixed_text::fault(&outputs);
        causes.retain(|cause| cause.fault != Fault::PromptBeforeAnswer || fault != Some(Fault::StrayText));
        causes.extend(fault.map(Cause::from));
    }
    causes
}

fn has_checker(failure: &Failure) -> bool {
    matches!(failure.problem.checking.method, CheckMethod::Checker(_) | CheckMethod::Checkers(_))
}

/// The cause that one whole output shows by itself, if it is wrong in its form alone.
pub fn form_of(failure: &Failure, test: &Test, output: &str) -> Option<Cause> {
    let wrong = WrongOutput::new(failure, test, output, true, 2 * output.len() + EXCERPT_BYTES)?;
    Outputs::new(failure, vec![wrong], 1).plain_differences().into_iter().find(Cause::is_form_alone)
}

impl WrongOutput {
    fn new(failure: &Failure, test: &Test, output: &str, is_whole: bool, most: usize) -> Option<Self> {
        let (answer, has_whole_answer) = answer(failure, test, most)?;
        let input = start_of(&test.input, EXCERPT_BYTES)?;
        let is_whole = is_whole && has_whole_answer;
        (!answer.trim().is_empty()).then(|| Self { input, answer, output: output.to_owned(), is_whole })
    }

    fn difference(&self) -> Option<Difference<'_>> {
        let is_blank = self.output.trim().is_empty() && self.output.len() < EXCERPT_BYTES;
        (self.is_whole || is_blank).then(|| difference(&self.answer, &self.output))?
    }
}

impl Outputs {
    fn new(failure: &Failure, wrong: Vec<WrongOutput>, failed: usize) -> Self {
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

    fn plain_differences(&self) -> Vec<Cause> {
        let differences: Vec<Option<Difference>> = self
            .wrong
            .iter()
            .map(|wrong| wrong.difference().filter(|_| !self.has_stray_bytes(wrong)))
            .collect();
        let count = |is_wanted: &dyn Fn(&Difference) -> bool| {
            differences.iter().flatten().filter(|d| is_wanted(d)).count()
        };
        let cause = |fault, count: usize| {
            (count > 0).then(|| Cause { on_some_tests: count < self.failed, ..Cause::from(fault) })
        };

        // These can hold on one test by chance, so they must hold on all.
        let on_all = |kinds: &[Difference]| count(&|found| kinds.contains(found)) == self.wrong.len();
        let nothing = count(&|found| *found == Difference::Nothing);
        let shared = [
            (Fault::EndsEarly, &[Difference::Nothing, Difference::EndsEarly][..]),
            (Fault::PartsMissing, &[Difference::Nothing, Difference::EndsEarly, Difference::PartsMissing]),
            (Fault::MoreAfterAnswer, &[Difference::MoreAfter]),
            (Fault::PartsAdded, &[Difference::MoreAfter, Difference::PartsAdded]),
            (Fault::Order, &[Difference::Order]),
        ];
        let shared = shared.into_iter().find(|(_, kinds)| nothing < self.wrong.len() && on_all(kinds));
        if let Some((fault, _)) = shared {
            return cause(fault, self.wrong.len()).into_iter().collect();
        }

        let (aspects, in_form) = self.forms(&differences);
        let prompts = self.wrong.iter().zip(&differences).filter(|(wrong, found)| {
            matches!(found, Some(Difference::TextBefore(before)) if self.is_prompt(before, &wrong.answer))
        });
        let causes = [
            cause(Fault::Form(aspects), in_form),
            cause(Fault::PromptBeforeAnswer, prompts.count()),
            cause(Fault::NoOutput, nothing)
                .map(|own| Cause { on_some_tests: own.on_some_tests || self.passes_some, ..own }),
            cause(Fault::NotText, self.wrong.iter().filter(|wrong| self.has_stray_bytes(wrong)).count()),
        ];
        causes.into_iter().flatten().collect()
    }

    /// The ways in which outputs differ in form alone, and how many do.
    fn forms(&self, differences: &[Option<Difference>]) -> (Vec<Aspect>, usize) {
        let forms = self.wrong.iter().zip(differences).filter_map(|(wrong, found)| match found {
            Some(Difference::Form { aspects, marks }) => Some((wrong, aspects, marks)),
            _ => None,
        });
        let forms: Vec<_> = forms.collect();
        // A sign or a single letter may be a computed value; then it is not wrong in the same way on all tests.
        let is_on_all = forms.len() == self.wrong.len() && (forms.len() > 1 || !self.passes_some);
        let has_fixed_marks = is_on_all && forms.iter().all(|(_, _, marks)| !marks.is_disjoint(forms[0].2));
        let is_sure = |(wrong, aspects, _): &&(&WrongOutput, &BTreeSet<Aspect>, _)| {
            let lacks_word = || {
                let printed = pieces(&wrong.output);
                let mut words =
                    pieces(&wrong.answer).into_iter().filter(|piece| piece.kind == PieceKind::Word);
                words.any(|word| word.text.len() > 1 && !printed.contains(&word))
            };
            (has_fixed_marks || !aspects.contains(&Aspect::Punctuation))
                && (is_on_all || !aspects.contains(&Aspect::LetterCase) || lacks_word())
        };
        let sure: Vec<_> = forms.iter().filter(is_sure).collect();
        let mut aspects: BTreeSet<Aspect> =
            sure.iter().flat_map(|(_, aspects, _)| aspects.iter().copied()).collect();
        if aspects.contains(&Aspect::Precision) {
            aspects.remove(&Aspect::NumberFormat);
        }
        (aspects.into_iter().collect(), sure.len())
    }

    /// Text before the answer may also make it another answer, as `not` and `im` do before `possible`.
    fn is_prompt(&self, before: &str, answer: &str) -> bool {
        let ends_in_sign = !before.ends_with(|c: char| c.is_ascii_alphabetic());
        let is_apart =
            ends_in_sign || before.len() > 3 || !answer.trim_start().starts_with(char::is_alphabetic);
        let is_an_answer =
            |answer: &String| answer.split_whitespace().collect::<String>().starts_with(before);
        !self.passes_some && is_apart && !self.answers.iter().any(is_an_answer)
    }

    /// A program with other letters in its strings may just print them in another encoding.
    fn has_stray_bytes(&self, wrong: &WrongOutput) -> bool {
        let is_ascii = self.literals.is_ascii() && wrong.input.is_ascii() && wrong.answer.is_ascii();
        let is_stray = |c: char| (c.is_control() && !c.is_whitespace()) || (c == '\u{fffd}' && is_ascii);
        wrong.output.contains(is_stray) && !wrong.answer.contains(is_stray)
    }
}

/// Where many answers are right, only the checker can tell that the rest of an output is one.
fn prompt_by_checker(failure: &Failure) -> Option<Cause> {
    let (test, result) = failure
        .tests(|verdict| verdict == Verdict::Wa)
        .next()
        .filter(|_| has_checker(failure) && !failure.has(Verdict::Ac))?;
    let (output, _) = printed(result).filter(|(_, is_whole)| *is_whole)?;
    let is_accepted = |rest: &str| {
        let mut file = memory_file().ok()?;
        file.write_all(rest.as_bytes()).ok()?;
        Some(failure.engine.check_output(failure.problem, test, &file).verdict == Verdict::Ac)
    };
    let wordy = output.find(|c: char| c.is_ascii_digit()).unwrap_or(output.len());
    let signs = output.match_indices([':', '：', '?', '？', '>', '\n']).map(|(at, sign)| at + sign.len());
    let mut ends = signs.take(4).chain([wordy]).filter(|&end| output[..end].contains(char::is_alphabetic));
    ends.any(|end| !output[end..].trim().is_empty() && is_accepted(&output[end..]) == Some(true))
        .then(|| Fault::PromptBeforeAnswer.into())
}

/// The whole answer, and then output without end.
fn never_stops(failure: &Failure) -> Option<Cause> {
    let runs_on = |(test, result): (&Test, &TestResult)| {
        let (output, _) = printed(result).filter(|(_, is_whole)| !is_whole)?;
        let (answer, _) = answer(failure, test, EXCERPT_BYTES / 2).filter(|(_, is_whole)| *is_whole)?;
        Some(!answer.trim().is_empty() && pieces(output).starts_with(&pieces(&answer)))
    };
    let endless = failure.tests(|verdict| matches!(verdict, Verdict::Tle | Verdict::Ole));
    let found: Vec<bool> = endless.filter_map(runs_on).collect();
    (!found.is_empty() && !found.contains(&false) && !failure.has(Verdict::Ac))
        .then(|| Fault::NeverStops.into())
}

/// The pieces of a string with code in it, such as `f"{a} cm"`, are literals too.
fn literals(source: &Parsed) -> String {
    let parts = source.nodes().filter(|node| ["string_content", "string_fragment"].contains(&node.kind()));
    parts.map(|node| source.text_of(node)).chain(source.string_contents()).collect::<Vec<_>>().join("\n")
}

fn printed(result: &TestResult) -> Option<(&str, bool)> {
    match &result.clue {
        Some(Clue::Output { start, is_whole }) => Some((start, *is_whole)),
        _ => None,
    }
}

/// The start of a test's answer, and whether that is all of it.
fn answer(failure: &Failure, test: &Test, most: usize) -> Option<(String, bool)> {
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
