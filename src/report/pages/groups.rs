//! Students who fail in the same way, and programs that are the same.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::text;
use crate::message::{Joint, Message};
use crate::results::{Judgement, Row, Status, Verdict};

const MOST_TESTS_NAMED: usize = 6;

#[derive(Serialize)]
pub struct Group {
    /// The students' places in the class, and their names.
    members: Vec<(usize, String)>,
    verdict: Option<Verdict>,
    /// What they have in common, beside the tests.
    symptom: String,
    failed: usize,
    tests: String,
    /// Their files are the same byte for byte.
    identical: bool,
}

/// The same verdict on every test, and the same symptom on the first that fails.
pub fn same_failures(rows: &[Row], problem: usize) -> Vec<Group> {
    let way = |result: &Judgement| {
        let verdicts: Vec<Verdict> = result.tests.iter().map(|test| test.verdict).collect();
        (result.status == Status::Judged && !result.is_accepted()).then(|| (verdicts, symptom(result)))
    };
    grouped(rows, problem, way)
}

pub fn same_programs(rows: &[Row], problem: usize) -> Vec<Group> {
    let mut groups = grouped(rows, problem, |result| result.grading.as_ref()?.fingerprint.clone());
    // The members of a group that handed in one file together are no news.
    let file =
        |(student, _): &(usize, String)| rows[*student].results[problem].map(|result| &result.submission);
    groups.retain(|group| group.members.iter().any(|member| file(member) != file(&group.members[0])));
    groups
}

/// The groups of two or more, the largest first.
fn grouped<K: Ord>(rows: &[Row], problem: usize, key: impl Fn(&Judgement) -> Option<K>) -> Vec<Group> {
    let mut alike: BTreeMap<K, Vec<(usize, &Judgement)>> = BTreeMap::new();
    for (student, result) in rows.iter().enumerate().filter_map(|(at, row)| Some((at, row.results[problem]?)))
    {
        if let Some(key) = key(result) {
            alike.entry(key).or_default().push((student, result));
        }
    }
    let mut groups: Vec<_> = alike.into_values().filter(|members| members.len() > 1).collect();
    groups.sort_by_key(|members| (std::cmp::Reverse(members.len()), members[0].0));
    let describe = |members: Vec<(usize, &Judgement)>| {
        let first = members[0].1;
        let failed: Vec<&str> = first
            .tests
            .iter()
            .filter(|test| test.verdict.is_failure())
            .map(|test| test.name.as_str())
            .collect();
        let named = failed
            .iter()
            .copied()
            .take(MOST_TESTS_NAMED)
            .chain((failed.len() > MOST_TESTS_NAMED).then_some("..."));
        let digest = |result: &Judgement| result.grading.as_ref().and_then(|grading| grading.digest.clone());
        Group {
            verdict: first.verdict,
            symptom: text::one_line(&symptom(first)),
            failed: failed.len(),
            tests: Message::list(Joint::Comma, named).worded(),
            identical: members.iter().all(|(_, result)| digest(result) == digest(first)),
            members: members.iter().map(|(student, _)| (*student, rows[*student].student.label())).collect(),
        }
    };
    groups.into_iter().map(describe).collect()
}

/// The message without what differs from one student to the next: a file, a line, a figure.
fn symptom(result: &Judgement) -> String {
    let message = &result.message.as_ref().map(Message::worded).unwrap_or_default();
    match result.verdict {
        // These words are the compiler's own, and no locale changes them.
        Some(Verdict::Ce) => {
            let starts = message.match_indices(": ").map(|(at, _)| &message[at + 2..]);
            let is_cause =
                |rest: &&str| ["error", "fatal error", "undefined"].iter().any(|word| rest.starts_with(word));
            starts.into_iter().find(is_cause).unwrap_or(message).to_owned()
        }
        Some(Verdict::Wa | Verdict::Re) => message.to_owned(),
        _ => String::new(),
    }
}
