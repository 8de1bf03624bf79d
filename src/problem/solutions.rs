//! Programs that ship with a problem, and the verdicts that they must get.

use std::collections::BTreeSet;

use crate::base::source::Source;
use crate::base::units;
use crate::results::{Judgement, TestResult, Verdict};

#[derive(Clone, Debug)]
pub struct Solution {
    /// As the author knows it, such as `wa/off-by-one.cpp`.
    pub name: String,
    pub source: Source,
    pub expectation: Expectation,
}

#[derive(Clone, Debug, Default)]
pub struct Expectation {
    /// The submission's verdict must be one of these, if there are any.
    pub verdicts: Vec<Verdict>,
    /// The least and the most that it may score.
    pub score: Option<(f64, f64)>,
    /// It must not get full marks.
    pub partial: bool,
    pub demands: Vec<Demand>,
}

/// What must hold of a solution's results on some of the tests.
#[derive(Clone, Debug, Default)]
pub struct Demand {
    /// The tests as the author named them; empty for all.
    pub scope: String,
    pub tests: BTreeSet<String>,
    /// Every test must get one of these, if there are any.
    pub permitted: Vec<Verdict>,
    /// Some test must get one of these, if there are any.
    pub required: Vec<Verdict>,
    /// The checker must say this on some test.
    pub message: Option<String>,
    /// The least and the most that the group called `scope` may score.
    pub score: Option<(f64, f64)>,
}

impl Expectation {
    pub fn of(verdict: Verdict) -> Self {
        Self::any_of(&[verdict])
    }

    pub fn any_of(verdicts: &[Verdict]) -> Self {
        Self { verdicts: verdicts.to_vec(), ..Self::default() }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdicts == [Verdict::Ac]
    }

    /// Whether the first failing test settles the matter, so that the rest need not run.
    pub fn settled_by_first_failure(&self) -> bool {
        self.score.is_none() && !self.partial && !self.needs_every_test()
    }

    /// Whether even the tests that can no longer change the score must run.
    pub fn needs_every_test(&self) -> bool {
        !self.demands.is_empty()
    }

    /// How a judged result falls short, as in "expected TLE, got AC".
    pub fn unmet_by(&self, result: &Judgement) -> Option<String> {
        let verdict = match result.verdict? {
            Verdict::Wa if result.tests.iter().any(|test| test.accepted_in_part) => result
                .tests
                .iter()
                .map(own_verdict)
                .find(|verdict| verdict.is_failure())
                .unwrap_or(Verdict::Ac),
            verdict => verdict,
        };
        if !self.verdicts.is_empty() && !self.verdicts.contains(&verdict) {
            return Some(format!("expected {}, got {verdict}", either(&self.verdicts)));
        }
        if self.verdicts.is_empty() && verdict == Verdict::Ce {
            return Some("expected it to compile, got CE".to_owned());
        }
        if let Some(unmet) = self.demands.iter().find_map(|demand| demand.unmet_by(result)) {
            return Some(unmet);
        }
        let score = result.score?;
        if self.partial && score >= result.max_score {
            return Some(format!("expected part of the points, got all {}", units::points(score)));
        }
        outside(self.score?, score)
    }
}

impl Demand {
    fn unmet_by(&self, result: &Judgement) -> Option<String> {
        let tests = || {
            let judged = result.tests.iter().filter(|test| test.verdict != Verdict::Skip);
            judged.filter(|test| self.scope.is_empty() || self.tests.contains(&test.name))
        };
        let place = if self.scope.is_empty() { String::new() } else { format!(" of {}", self.scope) };
        let is_forbidden = |test: &&TestResult| !self.permitted.contains(&own_verdict(test));
        if let Some(test) = tests().find(is_forbidden).filter(|_| !self.permitted.is_empty()) {
            return Some(format!(
                "expected only {}, got {} on {}",
                either(&self.permitted),
                test.verdict,
                test.name
            ));
        }
        if !self.required.is_empty() && !tests().any(|test| self.required.contains(&own_verdict(test))) {
            let got = tests().map(own_verdict).find(|verdict| verdict.is_failure()).unwrap_or(Verdict::Ac);
            return Some(format!("expected {} on some test{place}, got {got}", either(&self.required)));
        }
        if let Some(wanted) = &self.message
            && !tests().filter_map(|test| test.message.as_ref()).any(|said| said.contains(wanted))
        {
            return Some(format!("expected the checker to say `{wanted}` on some test{place}"));
        }
        let group = result.groups.iter().find(|group| group.name == self.scope)?;
        outside(self.score?, group.score).map(|unmet| format!("{}: {unmet}", self.scope))
    }
}

/// The verdict that the problem's own judge gives.
fn own_verdict(test: &TestResult) -> Verdict {
    if test.accepted_in_part { Verdict::Ac } else { test.verdict }
}

fn either(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
}

fn outside((least, most): (f64, f64), score: f64) -> Option<String> {
    // Scores are shown, and so typed, with two decimals.
    let met = (least - 0.005..=most + 0.005).contains(&score);
    let range = if least == most {
        units::points(least)
    } else {
        format!("{} to {}", units::points(least), units::points(most))
    };
    (!met).then(|| format!("expected {range} points, got {}", units::points(score)))
}
