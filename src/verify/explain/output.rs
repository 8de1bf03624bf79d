//! Wrong answers that are wrong only in their form.

use crate::base::bytes::Bytes;
use crate::base::text;
use crate::base::units::MIB;
use crate::engine::{Engine, Run};
use crate::problem::{Problem, Test};
use crate::results::Verdict;
use crate::verify::search::check_as_output;

const MOST_BYTES: u64 = 16 * MIB;
const PROMPT: &str =
    "the answer is right, but a prompt or other text is printed before it; print only the answer";

/// A sentence that quotes neither the output nor the answer.
pub fn cause(engine: &Engine, problem: &Problem, test: &Test, run: &Run) -> Option<&'static str> {
    let bytes = run.output.slice(0, MOST_BYTES as usize).ok().filter(|_| run.written <= MOST_BYTES)?;
    let got = text::decode(&bytes);
    let expected = test.answer.as_deref().and_then(|answer| text::read(answer).ok());
    let is_accepted = |output: &str| {
        check_as_output(engine, problem, test, output.as_bytes())
            .is_ok_and(|result| result.verdict == Verdict::Ac)
    };
    // A program with undefined behaviour may have been right this time.
    if engine.check_output(problem, test, &run.output).verdict == Verdict::Ac {
        return Some("the output changes from run to run; is a variable read before it is set?");
    }
    expected.and_then(|expected| difference(&expected, &got)).or_else(|| {
        // Where many answers are right, only the checker can tell.
        let first_line = got.split_inclusive('\n').next()?;
        let ends = first_line.match_indices([':', '：', '?', '\n']).map(|(at, mark)| at + mark.len());
        ends.take(4).any(|end| is_wordy(&got[..end]) && is_accepted(&got[end..])).then_some(PROMPT)
    })
}

fn difference(expected: &str, got: &str) -> Option<&'static str> {
    let (wanted, given): (Vec<&str>, Vec<&str>) =
        (expected.split_ascii_whitespace().collect(), got.split_ascii_whitespace().collect());
    let all_pairs = |alike: fn(&str, &str) -> bool| {
        wanted.len() == given.len() && wanted.iter().zip(&given).all(|(a, b)| a == b || alike(a, b))
    };
    let (flat_wanted, flat_given) = (wanted.join(" "), given.join(" "));
    let is_prompt =
        |before: &str| is_wordy(before) && !before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-');
    Some(if wanted.is_empty() {
        return None;
    } else if given.is_empty() {
        "the program prints nothing"
    } else if wanted.concat() == given.concat() {
        "the output differs from the answer only in spacing: its spaces or line breaks"
    } else if all_pairs(str::eq_ignore_ascii_case) {
        "the output differs from the answer only in letter case"
    } else if all_pairs(is_rounded) {
        "the output differs from the answer only in precision: how many digits are printed, or are right"
    } else if flat_given.strip_suffix(&flat_wanted).is_some_and(is_prompt) {
        PROMPT
    } else if given.starts_with(&wanted) {
        "the output starts with the right answer, but more is printed after it"
    } else if given.iter().filter(|token| !is_wordy(token)).eq(&wanted) {
        "the numbers are right, but words are printed among them; print only the answer"
    } else {
        return None;
    })
}

fn is_wordy(text: &str) -> bool {
    text.contains(|c: char| c.is_alphabetic() || ":：=>?".contains(c))
}

/// Whether two numbers, not both integers, agree as far as the shorter goes or nearly so.
fn is_rounded(a: &str, b: &str) -> bool {
    let (Ok(x), Ok(y)) = (a.parse::<f64>(), b.parse::<f64>()) else { return false };
    let decimals = |number: &str| number.split_once('.').map(|(_, digits)| digits.len() as i32);
    let rounding = match (decimals(a), decimals(b)) {
        (None, None) => return false,
        (Some(a), Some(b)) if a != b => 0.51 * 0.1_f64.powi(a.min(b)),
        _ => 0.0,
    };
    (x - y).abs() <= rounding.max(1e-5 * x.abs().max(y.abs()))
}

#[cfg(test)]
mod tests {
    use super::difference;

    #[test]
    fn only_a_difference_of_form_is_named() {
        for (expected, got, word) in [
            ("YES\n", "Yes\n", "letter case"),
            ("1 2\n", "1\n2\n", "spacing"),
            ("20\n", "2 0\n", "spacing"),
            ("0.333333\n", "0.33\n", "precision"),
            ("1234567\n", "1.23457e+06\n", "precision"),
            ("3\n", "请输入：3\n", "prompt"),
            ("3\n", "a? b? sum=3\n", "prompt"),
            ("3\n", "3\ndone\n", "after"),
            ("3\n4\n", "sum: 3\nsum: 4\n", "among"),
        ] {
            assert!(difference(expected, got).is_some_and(|said| said.contains(word)), "{got}");
        }
        for (expected, got) in [
            ("3", "13"),
            ("3", "sum: -3"),
            ("1000000", "1000001"),
            ("0.5", "0.6"),
            ("2.5", "2"),
            ("1.5", "nan"),
        ] {
            assert_eq!(difference(expected, got), None, "{got}");
        }
    }
}
