//! What a problem offers for making and checking its tests.

use globset::GlobSet;

use super::{Problem, Running, Scoring, Solution, Test, Tool};
use crate::message::Locale;
use crate::results::{Code, Finding};
use crate::source::Source;
use crate::spec::Spec;

#[derive(Clone, Debug, Default)]
pub struct Authoring {
    pub reference: Option<Source>,
    pub solutions: Vec<Solution>,
    pub validators: Vec<Tool>,
    pub generator: Option<Source>,
    /// Findings that `check` lets pass: a code, or `code: text` for those that mention the text.
    pub allow: Vec<String>,
    /// What a valid input is.
    pub input: Option<Spec>,
    /// The line of `problem.toml` on which the description starts.
    pub input_line: Option<usize>,
    /// The generator program's listed arguments, with `{seed}` still to be filled in.
    pub generator_args: Vec<Vec<String>>,
    /// One for each group that `problem.toml` declares, in order.
    pub groups: Vec<GroupRules>,
}

/// Which tests a group takes, and what it asks of their inputs.
#[derive(Clone, Debug)]
pub struct GroupRules {
    pub name: String,
    pub patterns: Vec<String>,
    pub matcher: GlobSet,
    /// The group's own `input` key.
    pub bounds: Option<String>,
    /// The problem's description under those bounds.
    pub input: Option<Spec>,
    pub line: usize,
}

impl Authoring {
    /// The groups that hold a test of this name.
    pub fn groups_of<'a>(&'a self, test: &'a str) -> impl Iterator<Item = &'a GroupRules> {
        self.groups.iter().filter(move |group| group.matcher.is_match(test))
    }
}

impl Problem {
    /// Turns the flaws that the author allows into remarks, so that `check` never passes a problem
    /// that the other commands refuse.
    pub fn lift_allowed_flaws(&mut self) {
        let is_allowed = |flaw: &mut Finding| self.authoring.allow.iter().any(|entry| allows(entry, flaw));
        let lifted: Vec<Finding> = self.flaws.extract_if(.., is_allowed).collect();
        if lifted.iter().any(|flaw| flaw.code == Code::MissingAnswer) {
            let unanswered: Vec<_> = self
                .tests
                .iter()
                .filter(|test| self.lacks_answer(test))
                .map(|test| test.name.clone())
                .collect();
            self.retain_tests(|test| !unanswered.contains(&test.name));
        }
        // Nobody can earn, or lose, the points of a group without tests.
        for group in &mut self.scoring.groups {
            if !lifted.is_empty() && group.tests.is_empty() && !group.name.is_empty() {
                self.scoring.points = (self.scoring.points - std::mem::take(&mut group.points)).max(0.0);
            }
        }
        self.remarks.extend(lifted);
    }

    /// Whether the test cannot be judged until it gets an answer.
    pub fn lacks_answer(&self, test: &Test) -> bool {
        test.answer.is_none() && self.check_method_of(test).needs_answer()
    }

    /// Drops the other tests, also from their groups.
    pub fn retain_tests(&mut self, keep: impl Fn(&Test) -> bool) {
        let kept: Vec<usize> = (0..self.tests.len()).filter(|&test| keep(&self.tests[test])).collect();
        let timed = self.running.time_rule.iter_mut().flat_map(|rule| &mut rule.runs).map(|(_, tests)| tests);
        for tests in self.scoring.groups.iter_mut().map(|group| &mut group.tests).chain(timed) {
            *tests = tests.iter().filter_map(|test| kept.binary_search(test).ok()).collect();
        }
        self.tests.retain(keep);
    }

    /// The same problem with only these tests, which score nothing.
    pub fn with_tests(&self, tests: Vec<Test>) -> Problem {
        let scoring = Scoring { points: 0.0, groups: Vec::new(), ..self.scoring.clone() };
        let running = Running { time_rule: None, ..self.running.clone() };
        Problem { tests, scoring, running, flaws: Vec::new(), ..self.clone() }
    }

    /// The same problem, with answers made by this program.
    pub fn with_reference(&self, reference: Option<Source>) -> Problem {
        Problem { authoring: Authoring { reference, ..self.authoring.clone() }, ..self.clone() }
    }
}

/// Whether an entry of an `allow` list covers a finding.
pub fn allows(entry: &str, finding: &Finding) -> bool {
    let (code, text) = entry.split_once(':').unwrap_or((entry, ""));
    let mentions = |within: &str| {
        // `n = 1` must not cover `n = 100`, nor `1.in` cover `11.in`.
        within.match_indices(text.trim()).any(|(start, found)| {
            !within[..start].ends_with(char::is_alphanumeric)
                && !within[start + found.len()..]
                    .starts_with(|c: char| c.is_alphanumeric() || "^*".contains(c))
        })
    };
    code.trim() == finding.code.to_string()
        && (text.trim().is_empty()
            || [Locale::English, Locale::Chinese]
                .into_iter()
                .any(|locale| mentions(&finding.message.worded_in(locale)))
            || finding.path.as_deref().is_some_and(mentions))
}
