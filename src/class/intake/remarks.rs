//! What the intake tells the teacher, each thing with its remedy.

use std::collections::HashSet;

use super::collect::{Item, Kind};
use super::file::Fate;
use super::matching::{Cell, Request};
use super::problem_names::ProblemNames;
use crate::base::text;
use crate::class::words::{self, Words};
use crate::results::{Finding, Match, MatchStatus, Severity, Student};

pub fn finding(fate: &Fate, item: &Item) -> Option<Finding> {
    let finding = match fate {
        Fate::Doubt(code, message) => Finding::error(code, message),
        Fate::PassedOver(winner) => {
            let message = format!(
                "{winner} counts instead; to change that, write the problem beside this file in matches.csv"
            );
            Finding::warning("passed-over", message)
        }
        _ => return None,
    };
    Some(Finding { path: Some(item.file()), ..finding })
}

pub fn stray_note(fate: &Fate, item: &Item) -> Option<Finding> {
    let note = Finding::new(
        Severity::Note,
        "not-a-program",
        "this is no program and names no student, so it is left aside",
    );
    (*fate == Fate::NotAProgram && item.kind != Kind::Empty)
        .then(|| Finding { path: Some(item.file()), ..note })
}

pub fn about_student(student: &Student, cells: &[Cell], papers: &[&str], request: &Request) -> Vec<Finding> {
    const MOST_PAPERS: usize = 5;
    let mut findings = Vec::new();
    let who = student.label();
    if cells.iter().all(|cell| matches!(cell, Cell::Missing)) {
        let message = format!(
            "{who} handed in nothing; add a late file and run again, or set a mark in adjustments.csv"
        );
        findings.push(Finding::warning("nothing-handed-in", message));
    }
    if let Some(other) = student
        .other_ids
        .iter()
        .find(|id| request.roster.is_none() && words::key(id) == words::key(&student.id))
    {
        let message = format!(
            "{other} is taken to be {who}; if they are two students, write their ids into matches.csv"
        );
        findings.push(Finding::warning("names-merged", message));
    }
    if student.off_roster {
        let could_be = |known: &&Student| {
            let names = known.name.as_deref().zip(student.name.as_deref());
            strsim::damerau_levenshtein(&known.id, &student.id) == 1
                && names.is_none_or(|(a, b)| a.is_ascii() != b.is_ascii() || strsim::levenshtein(a, b) < 2)
        };
        let listed = request.roster.iter().flat_map(|roster| &roster.students);
        let near: Vec<&str> = listed.filter(could_be).map(|known| known.id.as_str()).take(2).collect();
        let hint = if let [only] = near[..] { format!(" (is it {only}?)") } else { String::new() };
        let message = format!(
            "{who} is not on the roster{hint}; add them to it, or write the right id into matches.csv"
        );
        findings.push(Finding::error("not-on-roster", message));
    }
    if !papers.is_empty() {
        let more = papers
            .len()
            .checked_sub(MOST_PAPERS)
            .filter(|&more| more > 0)
            .map(|more| format!(" and {more} more"));
        let listed = papers[..papers.len().min(MOST_PAPERS)].join(", ") + &more.unwrap_or_default();
        let message = format!(
            "{who} also has {listed}; to judge such a file, write its problem and language into matches.csv"
        );
        findings.push(Finding::new(Severity::Note, "not-a-program", message));
    }
    findings
}

/// Work on other problems is unremarkable, unless this week's is missing beside it.
pub fn about_other_work(
    student: &Student,
    cells: &[Cell],
    others: &[&str],
    names: &ProblemNames,
) -> Option<Finding> {
    let missing = &names.slugs[cells.iter().position(|cell| matches!(cell, Cell::Missing))?];
    let message = format!(
        "{} has no file for {missing}, and these were left aside as other work: {}; if one is meant for it, write that into matches.csv",
        student.label(),
        text::clip(&others.join(", "), 120)
    );
    (!others.is_empty()).then(|| Finding::warning("other-problem", message))
}

pub fn about_class<'a>(
    students: &[(Student, Vec<Cell>)],
    files: impl Iterator<Item = &'a Match> + Clone,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let others = files.clone().filter(|file| file.status == MatchStatus::OtherProblem).count();
    if others > 0 {
        let message = format!(
            "left aside as work on other problems of the set: {}; --dry-run lists them",
            text::count(others, "file")
        );
        findings.push(Finding::new(Severity::Note, "other-problem", message));
    }
    let bare: HashSet<&str> =
        students.iter().map(|(student, _)| student.id.as_str()).filter(|id| id.len() >= 5).collect();
    let padded = files.filter(|file| file.file.contains('0')).find_map(|file| {
        let is_own = |number: &String| {
            file.students.iter().any(|id| bare.contains(id.as_str()) && *id == words::id_key(number))
        };
        Words::of(&file.file)
            .list
            .into_iter()
            .map(|word| word.text)
            .find(|number| number.starts_with('0') && is_own(number))
    });
    findings.extend(padded.map(|id| {
        let message = format!(
            "a file has the id {id}, but the marks go to {}; if the roster has lost its leading zeros, get it afresh",
            words::id_key(&id)
        );
        Finding::warning("zeros-lost", message)
    }));
    findings
}
