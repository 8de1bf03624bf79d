//! From a checker's number to a test's score, on the scale of the problem's own judge.

use crate::base::{text, units};
use crate::problem::{Scale, Tool};
use crate::results::{TestResult, Verdict};

/// What a checker said, whatever its protocol.
pub struct Said {
    /// Of the test's points; not yet known to lie between 0 and 1.
    pub share: f64,
    /// The tool calls the output accepted, even for less than all the points.
    pub accepted: bool,
    pub message: String,
}

impl Said {
    pub fn share(share: f64, message: &str) -> Self {
        let lines: Vec<&str> =
            message.lines().map(str::trim).filter(|line| !line.is_empty()).take(20).collect();
        Self { share, accepted: false, message: text::clip(&text::one_line(&lines.join(" ")), 1000) }
    }
}

/// The share of its test that a tool's `points x` or `score.txt` stands for.
pub fn share_of(tool: &Tool, number: f64) -> f64 {
    match tool.scale {
        Scale::Percent => number / 100.0,
        Scale::FractionOrPercent if number > 1.0 => number / 100.0,
        Scale::Points | Scale::RequiredPoints if tool.worth == 0.0 => f64::from(number > 0.0),
        Scale::Points | Scale::RequiredPoints => number / tool.worth,
        Scale::PassFail | Scale::Fraction | Scale::FractionOrPercent => number,
    }
}

/// The error completes "the checker ...".
pub fn result(tool: &Tool, Said { share, accepted, message }: Said) -> Result<TestResult, String> {
    // A tool prints its score with a few decimals.
    const ROUNDING: f64 = 1e-6;
    let most = if tool.conventions.forgives_excess { f64::MAX } else { 1.0 + ROUNDING };
    if !(0.0..=most).contains(&share) {
        return Err(format!(
            "gave {}% of the test's points, which is not from 0 to 100%",
            units::points(share * 100.0)
        ));
    }
    if share >= 1.0 - ROUNDING {
        // `submissions.yaml` may ask for the words with which an output was accepted.
        return Ok(TestResult::new(
            Verdict::Ac,
            Some(message).filter(|message| accepted && !message.is_empty()).map(Into::into),
        ));
    }
    let score = if tool.conventions.whole_points && tool.worth > 0.0 {
        (share * tool.worth + 1e-9).floor() / tool.worth
    } else {
        share
    };
    let message = match (score > 0.0 || accepted, message.is_empty()) {
        (true, _) => {
            format!("partly right ({}%) {message}", units::points(score * 100.0)).trim_end().to_owned()
        }
        (false, true) => "the checker rejected the output".to_owned(),
        (false, false) => message,
    };
    Ok(TestResult { score, accepted_in_part: accepted, ..TestResult::new(Verdict::Wa, Some(message.into())) })
}
