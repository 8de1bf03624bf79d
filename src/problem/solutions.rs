//! Programs that ship with a problem, and the verdicts that they must get.

use crate::base::source::Source;
use crate::base::units;
use crate::results::{Judgement, Verdict};

#[derive(Clone, Debug)]
pub struct Solution {
    /// As the author knows it, such as `wa/off-by-one.cpp`.
    pub name: String,
    pub source: Source,
    pub expectation: Expectation,
}

#[derive(Clone, Debug, Default)]
pub struct Expectation {
    /// The submission's verdict must be one of these.
    pub verdicts: Vec<Verdict>,
    /// The least and the most that it may score.
    pub score: Option<(f64, f64)>,
}

impl Expectation {
    pub fn of(verdict: Verdict) -> Self {
        Self { verdicts: vec![verdict], ..Self::default() }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdicts == [Verdict::Ac]
    }

    /// Whether the first failing test settles the matter, so that the rest need not run.
    pub fn settled_by_first_failure(&self) -> bool {
        self.score.is_none()
    }

    /// How a judged result falls short, as in "expected TLE, got AC".
    pub fn unmet_by(&self, result: &Judgement) -> Option<String> {
        let verdict = result.verdict?;
        if !self.verdicts.contains(&verdict) {
            let expected: Vec<&str> = self.verdicts.iter().map(|verdict| verdict.code()).collect();
            return Some(format!("expected {}, got {verdict}", expected.join(" or ")));
        }
        let ((least, most), score) = self.score.zip(result.score)?;
        // Scores are shown, and so typed, with two decimals.
        let met = (least - 0.005..=most + 0.005).contains(&score);
        let range = if least == most {
            units::points(least)
        } else {
            format!("{} to {}", units::points(least), units::points(most))
        };
        (!met).then(|| format!("expected {range} points, got {}", units::points(score)))
    }
}
