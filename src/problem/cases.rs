//! Making a suite's cases a problem's tests. The groups have been read, but are still empty.

use super::model::Problem;
use super::scoring::Group;
use super::suite::matches_case;
use super::test::Test;
use crate::base::error::suggest;
use crate::message::{Message, msg};
use crate::results::{Code, Finding};

impl Problem {
    /// A finding at a line of the settings.
    pub fn at_setting(&self, line: usize, finding: Finding) -> Finding {
        let config = self.origin.config.as_ref().unwrap_or(&self.origin.dir);
        Finding { line: Some(line), ..finding }.problem(&self.slug).path(config)
    }

    pub fn take_cases(&mut self, cases: Vec<Test>) {
        self.tests = cases;
        let Some(suite) = &self.checking.suite else { return };
        let (suite_line, samples_line) = (suite.line, suite.samples_line.unwrap_or(suite.line));
        for pattern in suite.samples.clone() {
            if self.cases_matching(&pattern).is_empty() {
                let message = self.with_nearest_case(msg!(suite_sample_unmatched, pattern), &pattern);
                self.remarks
                    .push(self.at_setting(samples_line, Finding::error(Code::SampleMismatch, message)));
            }
        }

        if self.authoring.groups.is_empty() {
            self.scoring.groups = vec![Group::equal_shares(&self.tests, self.scoring.points)];
        } else {
            self.fill_groups();
            self.flag_ungrouped_cases(suite_line);
        }
        self.lift_allowed_flaws();
    }

    fn fill_groups(&mut self) {
        for (index, rules) in self.authoring.groups.clone().iter().enumerate() {
            let mut members = Vec::new();
            for pattern in &rules.patterns {
                let matching = self.cases_matching(pattern);
                if matching.is_empty() {
                    let message = msg!(suite_group_unmatched, pattern, group = rules.name);
                    let flaw = Finding::error(Code::EmptyGroup, self.with_nearest_case(message, pattern));
                    self.flaws.push(self.at_setting(rules.line, flaw));
                }
                members.extend(matching);
            }
            members.sort_unstable();
            members.dedup();
            self.scoring.groups[index].tests = members;
        }
    }

    fn flag_ungrouped_cases(&mut self, line: usize) {
        for (index, test) in self.tests.iter().enumerate().filter(|(_, test)| !test.sample) {
            if !self.scoring.groups.iter().any(|group| group.tests.binary_search(&index).is_ok()) {
                let flaw = Finding::error(Code::UngroupedTest, msg!(suite_case_ungrouped, name = test.name));
                self.flaws.push(self.at_setting(line, flaw));
            }
        }
    }

    fn cases_matching(&self, pattern: &str) -> Vec<usize> {
        (0..self.tests.len()).filter(|&index| matches_case(pattern, &self.tests[index].name)).collect()
    }

    fn with_nearest_case(&self, message: Message, pattern: &str) -> Message {
        message.with_advice(suggest(pattern, self.tests.iter().map(|test| test.name.as_str())))
    }
}
