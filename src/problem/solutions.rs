//! Programs that ship with a problem, and the verdicts that they must get.

use std::cell::Cell;
use std::collections::BTreeSet;

use crate::base::units;
use crate::message::{Joint, Message, msg};
use crate::results::{Judgement, TestResult, Verdict};
use crate::source::Source;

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
    pub fn unmet_by(&self, result: &Judgement) -> Option<Message> {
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
            return Some(msg!(
                problem_expected_verdict,
                expected = either(&self.verdicts),
                got = verdict.code()
            ));
        }
        if self.verdicts.is_empty() && verdict == Verdict::Ce {
            return Some(msg!(problem_expected_to_compile));
        }
        if let Some(unmet) = self.demands.iter().find_map(|demand| demand.unmet_by(result)) {
            return Some(unmet);
        }
        let score = result.score?;
        if self.partial && score >= result.max_score {
            return Some(msg!(problem_expected_partial, score = units::points(score)));
        }
        outside(self.score?, score)
    }
}

impl Demand {
    fn unmet_by(&self, result: &Judgement) -> Option<Message> {
        let tests = || {
            let judged = result.tests.iter().filter(|test| test.verdict != Verdict::Skip);
            judged.filter(|test| self.scope.is_empty() || self.tests.contains(&test.name))
        };
        let (scope, is_scoped) = (&self.scope, !self.scope.is_empty());
        let is_forbidden = |test: &&TestResult| !self.permitted.contains(&own_verdict(test));
        if let Some(test) = tests().find(is_forbidden).filter(|_| !self.permitted.is_empty()) {
            return Some(msg!(
                problem_expected_only,
                expected = either(&self.permitted),
                got = test.verdict.code(),
                test = test.name
            ));
        }
        if !self.required.is_empty() && !tests().any(|test| self.required.contains(&own_verdict(test))) {
            let got = tests().map(own_verdict).find(|verdict| verdict.is_failure()).unwrap_or(Verdict::Ac);
            return Some(msg!(
                problem_expected_on_some_test,
                expected = either(&self.required),
                is_scoped,
                scope,
                got = got.code()
            ));
        }
        if let Some(wanted) = &self.message
            && !tests().filter_map(|test| test.message.as_ref()).any(|said| quotes(said, wanted))
        {
            return Some(msg!(problem_expected_checker_to_say, wanted, is_scoped, scope));
        }
        let group = result.groups.iter().find(|group| group.name == self.scope)?;
        outside(self.score?, group.score).map(|unmet| msg!(problem_unmet_in_group, scope, unmet))
    }
}

/// Whether the checker's own words in a message hold this text. Ours depend on the locale, and do not count.
fn quotes(message: &Message, wanted: &str) -> bool {
    let is_found = Cell::new(false);
    message.clone().edit_verbatim(&|words| is_found.set(is_found.get() || words.contains(wanted)));
    is_found.get()
}

/// The verdict that the problem's own judge gives.
fn own_verdict(test: &TestResult) -> Verdict {
    if test.accepted_in_part { Verdict::Ac } else { test.verdict }
}

fn either(verdicts: &[Verdict]) -> Message {
    Message::list(Joint::Or, verdicts.iter().map(|verdict| verdict.code()))
}

fn outside((least, most): (f64, f64), score: f64) -> Option<Message> {
    // Scores are shown, and so typed, with two decimals.
    if (least - 0.005..=most + 0.005).contains(&score) {
        return None;
    }
    let is_exact = least == most;
    let [least, most, score] = [least, most, score].map(units::points);
    Some(if is_exact {
        msg!(problem_expected_score, expected = least, score)
    } else {
        msg!(problem_expected_score_range, least, most, score)
    })
}
