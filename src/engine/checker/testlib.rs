//! Reading a testlib program's verdict: its exit code, and the first words of its standard error.

use super::credit::{self, Credit};
use crate::message::msg;
use crate::problem::{Scale, Tool};

/// `None` where the program reports its own failure, or says something that is no verdict.
pub fn read(tool: &Tool, code: i32, stderr: &str) -> Option<Credit> {
    // Debugging output may come first, and any line may quote the submission's output. So the words
    // never overrule the exit code, and a score counts only where no second one is in sight.
    let starts = [
        "ok ",
        "wrong answer",
        "wrong output format",
        "unexpected eof",
        "points ",
        "partially correct (",
        "FAIL",
    ];
    let accepting_words = tool.conventions.accepting_words;
    let goes_by_words = accepting_words.is_some();
    let first_verdict = stderr.lines().find(|line| starts.iter().any(|start| line.starts_with(start)));
    let said = first_verdict.filter(|_| !goes_by_words).unwrap_or(stderr);
    let scores = stderr.lines().filter(|line| line.starts_with("points ")).count();
    let rejection = || Credit::new(0.0, said.strip_prefix("wrong answer").unwrap_or(said));

    if tool.conventions.score_in_message
        && let Some(credit) = stated_score(tool, said)
    {
        return Some(credit);
    }

    // The exit code of `_pc(n)` is n, or 50 + n, which any other verdict may have too.
    let fits = |number: &str| {
        number.parse::<u16>().is_ok_and(|n| [0, 50].contains(&(code - i32::from(n)).rem_euclid(256)))
    };
    if let Some((number, rest)) =
        said.strip_prefix("partially correct (").and_then(|rest| rest.split_once(')'))
        && (goes_by_words || fits(number))
    {
        let number: f64 = number.parse().ok()?;
        return match tool.scale {
            Scale::FractionOrPercent => Some(Credit::new(credit::share_of(tool, number), rest)),
            Scale::Fraction => Some(Credit::new(number / 100.0, rest)),
            _ => None,
        };
    }

    let points = || {
        let rest = said.strip_prefix("points").unwrap_or(said).trim_start();
        let (number, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        Some(Credit::new(credit::share_of(tool, number.parse().ok()?), rest))
    };
    match code {
        _ if accepting_words.is_some_and(|words| said.starts_with(words)) => Some(Credit::new(1.0, "")),
        _ if goes_by_words && said.starts_with("points ") => points(),
        0 if goes_by_words && !said.starts_with("wrong ") => {
            Some(Credit { share: 0.0, accepted: false, reason: Some(msg!(checker_without_ok)) })
        }
        0 if goes_by_words => Some(rejection()),
        0 => Some(Credit::new(1.0, "")),
        1 | 2 | 4 | 8 if !said.starts_with("FAIL") => Some(rejection()),
        7 if scores <= 1 => points(),
        _ => None,
    }
}

/// The points in `wrong answer score(n)`.
fn stated_score(tool: &Tool, said: &str) -> Option<Credit> {
    let (before, rest) = said.split_once("score(")?;
    let (points, rest) = rest.split_once(')')?;
    let is_first = before.trim() == "wrong answer";
    is_first.then_some(Credit::new(f64::from(points.parse::<u32>().ok()?) / tool.worth.max(1.0), rest))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::fuzz::{config, damaged_text};
    use crate::results::Verdict;
    use crate::source::Source;

    const SAID: &[&str] = &[
        "ok 3 numbers",
        "wrong answer found '5'",
        "points 0.5 half",
        "partially correct (50) so so",
        "FAIL bad",
    ];

    proptest! {
        #![proptest_config(config(3000))]

        #[test]
        fn words_never_turn_a_rejection_into_credit(stderr in damaged_text(SAID, SAID), code in 0..9) {
            let tool = Tool::testlib(Source::new("checker.cpp"));
            let Some(Ok(result)) = read(&tool, code, &stderr).map(|credit| credit.into_result(&tool)) else {
                return Ok(());
            };
            prop_assert!((0.0..=1.0).contains(&result.score));
            prop_assert!(result.verdict != Verdict::Ac || [0, 7].contains(&code));
        }
    }
}
