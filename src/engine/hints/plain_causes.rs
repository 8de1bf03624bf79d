//! The causes that show where a program's outputs all depart from their answers in a plain way.

use std::collections::BTreeSet;

use super::cause::Aspect;
use super::deviation::{Deviation, deviation};
use super::excerpts::{Outputs, WrongOutput};
use super::{Cause, EXCERPT_BYTES, Fault};
use crate::compare::pieces::{PieceKind, pieces};

/// Each of these can hold on one test by chance, so every wrong output must deviate in one of its ways.
const SHARED: [(Fault, &[Deviation]); 5] = [
    (Fault::EndsEarly, &[Deviation::Nothing, Deviation::EndsEarly]),
    (Fault::PartsMissing, &[Deviation::Nothing, Deviation::EndsEarly, Deviation::PartsMissing]),
    (Fault::MoreAfterAnswer, &[Deviation::MoreAfter]),
    (Fault::PartsAdded, &[Deviation::MoreAfter, Deviation::PartsAdded]),
    (Fault::Order, &[Deviation::Order]),
];

pub fn causes(outputs: &Outputs) -> Vec<Cause> {
    let deviations: Vec<Option<Deviation>> =
        outputs.wrong.iter().map(|wrong| deviation_of(outputs, wrong)).collect();
    let count = |ways: &[Deviation]| deviations.iter().flatten().filter(|found| ways.contains(found)).count();
    let cause = |fault, count: usize| {
        (count > 0).then(|| Cause { on_some_tests: count < outputs.failed, ..Cause::from(fault) })
    };

    let (all, silent) = (outputs.wrong.len(), count(&[Deviation::Nothing]));
    if let Some((fault, _)) = SHARED.into_iter().find(|(_, ways)| silent < all && count(ways) == all) {
        return cause(fault, all).into_iter().collect();
    }

    let (aspects, in_form) = forms(outputs, &deviations);
    let prompted = outputs.wrong.iter().zip(&deviations).filter(|(wrong, found)| {
        matches!(found, Some(Deviation::TextBefore(before)) if is_prompt(outputs, before, &wrong.answer))
    });
    let garbled = outputs.wrong.iter().filter(|wrong| has_stray_bytes(outputs, wrong));
    let causes = [
        cause(Fault::Form(aspects), in_form),
        cause(Fault::PromptBeforeAnswer, prompted.count()),
        cause(Fault::NoOutput, silent)
            .map(|own| Cause { on_some_tests: own.on_some_tests || outputs.passes_some, ..own }),
        cause(Fault::NotText, garbled.count()),
    ];
    causes.into_iter().flatten().collect()
}

fn deviation_of<'a>(outputs: &Outputs, wrong: &'a WrongOutput) -> Option<Deviation<'a>> {
    let is_blank = wrong.output.trim().is_empty() && wrong.output.len() < EXCERPT_BYTES;
    let can_be_told = (wrong.is_whole || is_blank) && !has_stray_bytes(outputs, wrong);
    can_be_told.then(|| deviation(&wrong.answer, &wrong.output))?
}

/// The ways in which outputs differ in form alone, and how many do.
fn forms(outputs: &Outputs, deviations: &[Option<Deviation>]) -> (Vec<Aspect>, usize) {
    let forms = outputs.wrong.iter().zip(deviations).filter_map(|(wrong, found)| match found {
        Some(Deviation::Form { aspects, marks }) => Some((wrong, aspects, marks)),
        _ => None,
    });
    let mut forms: Vec<_> = forms.collect();

    // A sign or a single letter may be a computed value; then it is not wrong in the same way on all tests.
    let is_on_all = forms.len() == outputs.wrong.len() && (forms.len() > 1 || !outputs.passes_some);
    let has_fixed_marks = is_on_all && forms.iter().all(|(_, _, marks)| !marks.is_disjoint(forms[0].2));
    forms.retain(|(wrong, aspects, _)| {
        (has_fixed_marks || !aspects.contains(&Aspect::Punctuation))
            && (is_on_all || !aspects.contains(&Aspect::LetterCase) || lacks_a_word(wrong))
    });

    let mut aspects: BTreeSet<Aspect> =
        forms.iter().flat_map(|(_, aspects, _)| aspects.iter().copied()).collect();
    if aspects.contains(&Aspect::Precision) {
        aspects.remove(&Aspect::NumberFormat);
    }
    (aspects.into_iter().collect(), forms.len())
}

fn lacks_a_word(wrong: &WrongOutput) -> bool {
    let printed = pieces(&wrong.output);
    let mut words = pieces(&wrong.answer).into_iter().filter(|piece| piece.kind == PieceKind::Word);
    words.any(|word| word.text.len() > 1 && !printed.contains(&word))
}

/// Text before the answer may also make it another answer, as `not` and `im` do before `possible`.
fn is_prompt(outputs: &Outputs, before: &str, answer: &str) -> bool {
    let ends_in_sign = !before.ends_with(|c: char| c.is_ascii_alphabetic());
    let is_apart = ends_in_sign || before.len() > 3 || !answer.trim_start().starts_with(char::is_alphabetic);
    let is_an_answer = |answer: &String| answer.split_whitespace().collect::<String>().starts_with(before);
    !outputs.passes_some && is_apart && !outputs.answers.iter().any(is_an_answer)
}

/// A program with other letters in its strings may just print them in another encoding.
fn has_stray_bytes(outputs: &Outputs, wrong: &WrongOutput) -> bool {
    let is_ascii = outputs.literals.is_ascii() && wrong.input.is_ascii() && wrong.answer.is_ascii();
    let is_stray = |c: char| (c.is_control() && !c.is_whitespace()) || (c == '\u{fffd}' && is_ascii);
    wrong.output.contains(is_stray) && !wrong.answer.contains(is_stray)
}
