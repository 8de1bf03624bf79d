//! What the wrong outputs of one program have in common.

use std::io::Write;

use super::cause::Aspect;
use super::excerpts::{Outputs, WrongOutput, answer, printed};
use super::{Cause, EXCERPT_BYTES, Failure, Fault, fixed_text, plain_causes};
use crate::compare::pieces::pieces;
use crate::engine::run::memory_file;
use crate::problem::{CheckMethod, Test};
use crate::results::{TestResult, Verdict};

pub(super) fn causes(failure: &Failure) -> Vec<Cause> {
    in_whole_outputs(failure).into_iter().filter_map(|cause| unless_ignored(failure, cause)).collect()
}

/// A difference that the comparison passes over is not why a test fails.
fn unless_ignored(failure: &Failure, mut cause: Cause) -> Option<Cause> {
    let CheckMethod::Loose(loose) = &failure.problem.checking.method else { return Some(cause) };
    let counts = match &mut cause.fault {
        Fault::Form(aspects) => {
            aspects.retain(|aspect| match aspect {
                Aspect::LetterCase => !loose.ignores.case,
                Aspect::Punctuation => !loose.ignores.punctuation,
                _ => true,
            });
            !aspects.is_empty()
        }
        Fault::NoOutput | Fault::NotText | Fault::Placeholder | Fault::Order | Fault::NeverStops => true,
        _ => !loose.ignores.prompts && loose.pattern.is_none(),
    };
    counts.then_some(cause)
}

fn in_whole_outputs(failure: &Failure) -> Vec<Cause> {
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
    let mut causes = plain_causes::causes(&outputs);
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
    let causes = plain_causes::causes(&Outputs::new(failure, vec![wrong], 1));
    causes.into_iter().filter_map(|cause| unless_ignored(failure, cause)).find(Cause::is_form_alone)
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
