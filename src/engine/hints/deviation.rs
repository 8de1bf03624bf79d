//! How one output differs from its answer, where it differs in a plain way.

use std::collections::BTreeSet;

use super::cause::Aspect;
use crate::compare::pieces::{Piece, PieceKind, pieces};

#[derive(Debug, PartialEq)]
pub enum Deviation<'a> {
    /// It says the same in another form. `marks` are the signs that only one side has.
    Form {
        aspects: BTreeSet<Aspect>,
        marks: BTreeSet<&'a str>,
    },
    /// The answer follows this text, which is given without its blanks.
    TextBefore(String),
    Nothing,
    EndsEarly,
    PartsMissing,
    MoreAfter,
    PartsAdded,
    Order,
}

impl Deviation<'_> {
    fn spacing() -> Self {
        Self::Form { aspects: [Aspect::Spacing].into(), marks: BTreeSet::new() }
    }
}

/// The answer is not blank.
pub fn deviation<'a>(answer: &'a str, output: &'a str) -> Option<Deviation<'a>> {
    let (wanted, given) = (pieces(answer), pieces(output));
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let (flat_answer, flat_output) = (squeezed(answer), squeezed(output));
    Some(if given.is_empty() {
        Deviation::Nothing
    } else if others(&wanted, PieceKind::Mark).is_empty() && others(&given, PieceKind::Mark).is_empty() {
        return in_picture(answer, output);
    } else if flat_answer == flat_output {
        Deviation::spacing()
    } else if let Some(before) =
        flat_output.strip_suffix(&flat_answer).filter(|_| follows_text(&wanted, &given))
    {
        Deviation::TextBefore(before.to_owned())
    } else if let Some(form) = form(&wanted, &given) {
        form
    } else if wanted.starts_with(&given) {
        Deviation::EndsEarly
    } else if given.starts_with(&wanted) {
        Deviation::MoreAfter
    } else if leaves_out(answer, output) {
        Deviation::PartsMissing
    } else if leaves_out(output, answer) {
        Deviation::PartsAdded
    } else if sorted(answer.split_whitespace()) == sorted(output.split_whitespace())
        || (sorted(&wanted) == sorted(&given)
            && others(&wanted, PieceKind::Number) == others(&given, PieceKind::Number))
    {
        Deviation::Order
    } else {
        return None;
    })
}

/// A picture is made of few signs, so that only whole rows can be told apart.
fn in_picture<'a>(answer: &'a str, output: &'a str) -> Option<Deviation<'a>> {
    let (wanted, given) = (lines(answer), lines(output));
    let (answer, output) = (answer.trim_end(), output.trim_end());
    let continues = |whole: &str, start| {
        whole.strip_prefix(start).is_some_and(|rest| rest.trim_start_matches(' ').starts_with('\n'))
    };
    if wanted == given || given == [wanted.concat()] {
        Some(Deviation::spacing())
    } else if continues(answer, output) {
        Some(Deviation::EndsEarly)
    } else {
        continues(output, answer).then_some(Deviation::MoreAfter)
    }
}

/// Whether the answer's pieces end the output, after something that is no value of the same sort.
fn follows_text(wanted: &[Piece], given: &[Piece]) -> bool {
    let Some(start) = given.len().checked_sub(wanted.len()) else { return false };
    let is_wordy = |piece: &Piece| piece.kind == PieceKind::Word || ":：=>?？\u{fffd}".contains(piece.text);
    // A prompt without a final blank runs into an answer that starts with a letter.
    let is_joined = wanted[0].kind == PieceKind::Word && given[start] != wanted[0];
    let before = &given[..start + usize::from(is_joined)];
    (is_joined || given[start..] == *wanted)
        && before.iter().any(is_wordy)
        && before.last().is_some_and(|last| last.kind != PieceKind::Number && last.text != "-")
}

fn form<'a>(wanted: &[Piece<'a>], given: &[Piece<'a>]) -> Option<Deviation<'a>> {
    let (wanted_values, given_values) = (others(wanted, PieceKind::Mark), others(given, PieceKind::Mark));
    if wanted_values.len() != given_values.len() {
        return None;
    }
    let differing = wanted_values.into_iter().zip(given_values).filter(|(a, b)| a != b);
    let mut aspects: BTreeSet<Aspect> = differing.map(|(a, b)| aspect(a, b)).collect::<Option<_>>()?;
    let signs = |pieces: &[Piece<'a>]| -> Vec<&'a str> {
        pieces.iter().filter(|piece| piece.kind == PieceKind::Mark).map(|piece| piece.text).collect()
    };
    let (wanted_signs, given_signs) = (signs(wanted), signs(given));
    let set = |signs: &[&'a str]| signs.iter().copied().collect::<BTreeSet<_>>();
    let marks = &set(&wanted_signs) ^ &set(&given_signs);
    if wanted_signs != given_signs {
        let is_no_text =
            |mark: &&str| mark.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER);
        if marks.is_empty() || marks.iter().any(is_no_text) {
            return None;
        }
        aspects.insert(Aspect::Punctuation);
    }
    (!aspects.is_empty()).then_some(Deviation::Form { aspects, marks })
}

/// How two pieces differ, if they mean the same.
fn aspect(a: Piece, b: Piece) -> Option<Aspect> {
    if a.kind == PieceKind::Word {
        return (a.text.to_lowercase() == b.text.to_lowercase()).then_some(Aspect::LetterCase);
    }
    let (x, y) = (a.text.parse::<f64>().ok()?, b.text.parse::<f64>().ok().filter(|_| b.kind == a.kind)?);
    let decimals = |number: &str| number.split_once('.').map(|(_, digits)| digits.len() as i32);
    let rounding = match (decimals(a.text), decimals(b.text)) {
        // Long integers that differ can be one float.
        (None, None) if !a.text.contains('e') && !b.text.contains('e') => {
            return (a.text.trim_start_matches('0') == b.text.trim_start_matches('0'))
                .then_some(Aspect::NumberFormat);
        }
        _ if x == y => return Some(Aspect::NumberFormat),
        (Some(a), Some(b)) if a != b => 0.51 * 0.1_f64.powi(a.min(b)),
        _ => 0.0,
    };
    ((x - y).abs() <= rounding.max(1e-5 * x.abs().max(y.abs()))).then_some(Aspect::Precision)
}

/// Whether `part` is `whole` without some lines or numbers. A word less may be another answer: `not prime`.
fn leaves_out(whole: &str, part: &str) -> bool {
    fn is_within<T: PartialEq>(whole: &[T], part: &[T]) -> bool {
        let mut rest = whole.iter();
        part.len() < whole.len() && part.iter().all(|item| rest.any(|other| other == item))
    }
    let (all, some) = (pieces(whole), pieces(part));
    // A few values are found among many by chance.
    if 3 * some.len() < all.len() {
        return false;
    }
    is_within(&lines(whole), &lines(part))
        || (is_within(&all, &some) && others(&all, PieceKind::Number) == others(&some, PieceKind::Number))
}

fn lines(text: &str) -> Vec<Vec<Piece<'_>>> {
    text.lines().map(pieces).filter(|line| !line.is_empty()).collect()
}

/// The pieces that are not of this kind.
fn others<'a>(pieces: &[Piece<'a>], kind: PieceKind) -> Vec<Piece<'a>> {
    pieces.iter().copied().filter(|piece| piece.kind != kind).collect()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_differences_are_told_apart() {
        for (answer, output, kind) in [
            ("YES\n", "Yes\n", "{LetterCase}"),
            ("1 2\n", "1\n2\n", "{Spacing}"),
            ("20\n", "2 0\n", "{Spacing}"),
            ("0.333333\n", "0.33\n", "{Precision}"),
            ("1234567\n", "1.23457e+06\n", "{Precision}"),
            ("min: 1.500000, max: 3.000000", "min: 1.5, max: 3.0", "{NumberFormat}"),
            ("01:06:40", "1:6:40", "{NumberFormat}"),
            ("Sum: 3.00.", "sum 3", "{LetterCase, Punctuation, NumberFormat}"),
            ("3\n", "请输入：3\n", "TextBefore"),
            ("3\n", "a? b? sum=3\n", "TextBefore"),
            ("3\n", "3\ndone\n", "MoreAfter"),
            ("1\n2\n", "0\n1\n2\n", "PartsAdded"),
            ("> 0 done", "> done", "PartsMissing"),
            ("1 2 3", "1 2", "EndsEarly"),
            ("*\n**\n", "*\n", "EndsEarly"),
            ("* -\n- *", "*-\n-*", "{Spacing}"),
            ("min: 1, max: 2", "min: 2, max: 1", "Order"),
        ] {
            let found = format!("{:?}", deviation(answer, output));
            assert!(found.contains(kind), "{output}: {found}");
        }
    }

    #[test]
    fn another_value_is_no_plain_difference() {
        for (answer, output) in [
            ("3", "13"),
            ("3", "sum: -3"),
            ("1000000", "1000001"),
            ("99999999999999999998", "99999999999999999999"),
            ("0.5", "0.6"),
            ("2.5", "2"),
            ("1.5", "nan"),
            ("7 is not prime", "7 is prime"),
            ("* -\n- *", "* *\n* *"),
            ("***\n **\n  *", "* *\n*"),
            ("**\n *", " *\n**"),
        ] {
            assert_eq!(deviation(answer, output), None, "{output}");
        }
    }
}
