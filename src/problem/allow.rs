//! The `allow` list: findings that the author has seen and accepts.

use super::Problem;
use crate::message::Locale;
use crate::results::{Code, Finding};

impl Problem {
    pub fn allows(&self, finding: &Finding) -> bool {
        self.authoring.allow.iter().any(|entry| allows(entry, finding))
    }

    /// What a package's own rules leave out. The marks depend on it, so `run` and `grade` say it too.
    pub fn passed_over(&self) -> impl Iterator<Item = Finding> {
        self.remarks.iter().filter(|remark| remark.code == Code::PassedOver && !self.allows(remark)).cloned()
    }

    /// Turns the flaws that the author allows into remarks, so that `check` never passes a problem
    /// that the other commands refuse.
    pub fn lift_allowed_flaws(&mut self) {
        let flaws = std::mem::take(&mut self.flaws);
        let (lifted, kept): (Vec<Finding>, _) = flaws.into_iter().partition(|flaw| self.allows(flaw));
        self.flaws = kept;

        if lifted.iter().any(|flaw| flaw.code == Code::MissingAnswer) {
            let unanswered = self.tests.iter().filter(|test| self.lacks_answer(test));
            let names: Vec<String> = unanswered.map(|test| test.name.clone()).collect();
            self.retain_tests(|test| !names.contains(&test.name));
        }
        if !lifted.is_empty() {
            self.scoring.drop_points_of_empty_groups();
        }
        self.remarks.extend(lifted);
    }
}

/// Whether an entry of an `allow` list covers a finding.
pub fn allows(entry: &str, finding: &Finding) -> bool {
    let (code, text) = entry.split_once(':').unwrap_or((entry, ""));
    if code.trim() != finding.code.to_string() {
        return false;
    }

    let text = text.trim();
    let is_in_message = |locale| mentions(&finding.message.worded_in(locale), text);
    text.is_empty()
        || [Locale::English, Locale::Chinese].into_iter().any(is_in_message)
        || finding.path.as_deref().is_some_and(|path| mentions(path, text))
}

/// `n = 1` must not cover `n = 100`, nor `1.in` cover `11.in`.
fn mentions(within: &str, text: &str) -> bool {
    within.match_indices(text).any(|(start, found)| {
        let (before, after) = (&within[..start], &within[start + found.len()..]);
        let goes_on = after.starts_with(|c: char| c.is_alphanumeric() || "^*".contains(c));
        !before.ends_with(char::is_alphanumeric) && !goes_on
    })
}
