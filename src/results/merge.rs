//! Joining the reports of shards into the report of the whole run.

use std::collections::HashMap;

use super::{Code, Finding, Report, Shard, Slice};
use crate::base::text;
use crate::message::{Message, msg};

/// Joins reports, each given with its file's name, or says all that keeps them from being one run.
pub fn merge(mut parts: Vec<(String, Report)>) -> Result<Report, Vec<Finding>> {
    let faults = faults(&parts);
    if !faults.is_empty() {
        return Err(faults);
    }
    parts.sort_by_key(|(_, report)| report.shard.as_ref().map(|shard| shard.slice.index));
    let mut parts: Vec<Report> = parts.into_iter().map(|(_, report)| report).collect();
    let mut whole =
        Report { class: parts[0].class.take(), strict: parts[0].strict, ..Report::new(&parts[0].command) };
    let rounds = parts.iter().map(|part| part.problems.len()).max().unwrap_or(0);
    whole.problems = (0..rounds)
        .flat_map(|round| parts.iter().filter_map(move |part| part.problems.get(round).cloned()))
        .collect();
    let (common, mut own) = split_findings(&parts);
    for mut part in parts {
        let machine = part.machines.first().map(|machine| machine.name.clone());
        part.results.iter_mut().for_each(|result| result.machine.clone_from(&machine));
        whole.results.append(&mut part.results);
        part.machines.retain(|machine| !whole.machines.contains(machine));
        whole.machines.append(&mut part.machines);
    }

    // What belongs to one student, or without a class to one problem, came from one shard and in order.
    let units: Vec<String> = match &whole.class {
        Some(class) => class.students.iter().map(|student| student.id.clone()).collect(),
        None => whole.problems.iter().map(|problem| problem.slug.clone()).collect(),
    };
    let places: HashMap<&String, usize> = units.iter().zip(0..).collect();
    let place =
        |student: Option<&String>, problem: Option<&String>| places.get(student.or(problem)?).copied();
    whole.results.sort_by_key(|result| place(result.student.as_ref(), Some(&result.problem)));
    own.sort_by_key(|finding| place(finding.student.as_ref(), finding.problem.as_ref()));
    whole.findings = [common, own].concat();
    Ok(whole)
}

/// The findings that every shard repeats, once each, and the rest.
fn split_findings(parts: &[Report]) -> (Vec<Finding>, Vec<Finding>) {
    let identity = |finding: &Finding| {
        format!(
            "{:?}",
            (
                &finding.code,
                &finding.problem,
                &finding.student,
                &finding.path,
                finding.line,
                finding.message.worded()
            )
        )
    };
    let mut seen = HashMap::new();
    for (shard, finding) in parts
        .iter()
        .enumerate()
        .flat_map(|(shard, part)| part.findings.iter().map(move |finding| (shard, finding)))
    {
        let (shards, severity) =
            seen.entry(identity(finding)).or_insert_with(|| (Vec::new(), finding.severity));
        shards.extend((shards.last() != Some(&shard)).then_some(shard));
        // Only the shard that has a student knows that a doubt about them was settled.
        *severity = finding.severity.max(*severity);
    }
    let (mut common, mut own) = (Vec::new(), Vec::new());
    for (shard, part) in parts.iter().enumerate() {
        for finding in &part.findings {
            let (shards, severity) = &seen[&identity(finding)];
            if shards[0] == shard {
                let list = if shards.len() == parts.len() { &mut common } else { &mut own };
                list.push(Finding { severity: *severity, ..finding.clone() });
            }
        }
    }
    (common, own)
}

fn faults(parts: &[(String, Report)]) -> Vec<Finding> {
    let mut faults = Vec::new();
    let mut first: Option<(&String, &Shard)> = None;
    let mut files_of: HashMap<usize, &String> = HashMap::new();
    for (file, report) in parts {
        let mut fault = |code, message: Message| {
            faults.push(Finding { path: Some(file.clone()), ..Finding::error(code, message) })
        };
        let Some(shard) = report.shard.as_ref().filter(|shard| shard.slice.is_valid()) else {
            fault(Code::ShardMismatch, msg!(shard_not_a_shard));
            continue;
        };
        let (first_file, expected) = *first.get_or_insert((file, shard));
        let Slice { index, count } = shard.slice;
        if count != expected.slice.count {
            fault(
                Code::ShardMismatch,
                msg!(shard_other_count, count, first_file, expected = expected.slice.count),
            );
        } else if let Some(earlier) = files_of.insert(index, file) {
            fault(Code::ShardRepeated, msg!(shard_repeated, index, count, earlier));
        } else if shard.work != expected.work {
            fault(Code::ShardMismatch, msg!(shard_other_work, first_file));
        }
    }
    let count = first.map_or(0, |(_, shard)| shard.slice.count);
    let missing: Vec<String> = (1..=count)
        .filter(|index| !files_of.contains_key(index))
        .map(|index| format!("{index}/{count}"))
        .collect();
    if !missing.is_empty() {
        faults.push(Finding::error(
            Code::ShardMissing,
            msg!(shard_missing, shards = text::clip(&missing.join(", "), 200)),
        ));
    }
    faults
}
