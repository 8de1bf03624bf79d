//! What the intake tells the teacher about students and the class, each thing with its remedy.

use std::collections::HashSet;

use super::item::{self, Kind};
use super::ownership::Share;
use super::request::Request;
use super::work::{Cell, Doubt, File, Outcome, Question, Work};
use crate::base::text;
use crate::class::words::{self, Words};
use crate::results::{Code, Finding, Match, MatchStatus, Severity, Student};

pub fn about_student(share: &Share, work: &Work, request: &Request) -> Vec<Finding> {
    let who = text::one_line(&share.student.label());
    let rest = [
        about_absence(&who, work),
        about_spelling(&who, &share.student, request),
        about_roster(&who, share),
        about_draft(&who, share, work, request),
        about_papers(&who, work),
        about_other_work(&who, work, request),
    ];
    let findings = about_files(work).into_iter().chain(rest.into_iter().flatten());
    findings.map(|finding| finding.student(&share.student.id)).collect()
}

fn about_files(work: &Work) -> Vec<Finding> {
    let is_crowd = |outcome: &Outcome| matches!(outcome, Outcome::Doubt(Doubt::TooManyPrograms(_)));
    let first_of_crowd = work.outcomes.iter().position(is_crowd);
    let told = work
        .outcomes
        .iter()
        .enumerate()
        .filter(|&(at, outcome)| !is_crowd(outcome) || Some(at) == first_of_crowd);
    told.filter_map(|(at, outcome)| {
        Some(Finding { path: Some(work.files[at].item.file()), ..outcome.finding()? })
    })
    .collect()
}

fn about_absence(who: &str, work: &Work) -> Option<Finding> {
    if matches!(work.cells.first(), Some(Cell::Review(Question::UnknownGroup, _))) {
        let message = format!(
            "{who} has no file, and the download has names that the roster cannot turn into students; use the platform's own list as the roster, give it a column `group`, or write the students into matches.csv"
        );
        return Some(Finding::error(Code::UnknownGroup, message));
    }
    let message =
        format!("{who} handed in nothing; add a late file and run again, or set a mark in adjustments.csv");
    work.cells
        .iter()
        .all(|cell| matches!(cell, Cell::Missing))
        .then(|| Finding::warning(Code::NothingHandedIn, message))
}

fn about_spelling(who: &str, student: &Student, request: &Request) -> Option<Finding> {
    let other = student
        .other_ids
        .iter()
        .find(|id| request.roster.is_none() && words::key(id) == words::key(&student.id))?;
    let other = text::one_line(other);
    let message =
        format!("{other} is taken to be {who}; if they are two students, write their ids into matches.csv");
    Some(Finding::warning(Code::NamesMerged, message))
}

fn about_roster(who: &str, share: &Share) -> Option<Finding> {
    let hint = if let [only] = &share.resembles[..] { format!(" (is it {only}?)") } else { String::new() };
    let message =
        format!("{who} is not on the roster{hint}; add them to it, or write the right id into matches.csv");
    share.student.off_roster.then(|| Finding::error(Code::NotOnRoster, message))
}

fn about_draft(who: &str, share: &Share, work: &Work, request: &Request) -> Option<Finding> {
    let is_draft = request.roster?.status(share.listed?).is_draft;
    let message = format!(
        "{who} left this work as a draft, and it is judged; to leave it out, write `ignore` as its problem in matches.csv"
    );
    let counts = work.cells.iter().any(|cell| cell.hand_in().is_some());
    (is_draft && counts).then(|| Finding::warning(Code::Draft, message))
}

fn names_of(work: &Work, is_wanted: impl Fn(&File, &Outcome) -> bool) -> Vec<String> {
    let wanted = work.files.iter().zip(&work.outcomes).filter(|(file, outcome)| is_wanted(file, outcome));
    wanted.map(|(file, _)| text::one_line(file.name())).collect()
}

fn about_papers(who: &str, work: &Work) -> Option<Finding> {
    const MOST_PAPERS: usize = 5;
    let papers = names_of(work, |file, outcome| {
        matches!(outcome, Outcome::NotAProgram | Outcome::NoCode) && file.kind != Kind::Empty
    });
    let (listed, rest) = papers.split_at(papers.len().min(MOST_PAPERS));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    let message = format!(
        "{who} also has {}{more}; to judge such a file, write its problem and language into matches.csv",
        listed.join(", ")
    );
    (!papers.is_empty()).then(|| Finding::new(Severity::Note, Code::NotAProgram, message))
}

/// Work on other problems is unremarkable, unless this week's is missing beside it.
fn about_other_work(who: &str, work: &Work, request: &Request) -> Option<Finding> {
    let missing = &request.names.slugs[work.cells.iter().position(|cell| matches!(cell, Cell::Missing))?];
    let others = names_of(work, |file, outcome| {
        outcome.status() == MatchStatus::OtherProblem && file.is_source() && !file.is_corrected()
    });
    let message = format!(
        "{who} has no file for {missing}, and these were left aside as other work: {}; if one is meant for it, write that into matches.csv",
        text::clip(&others.join(", "), 120)
    );
    (!others.is_empty()).then(|| Finding::warning(Code::OtherProblem, message))
}

/// Files that await a decision although none of the problems does.
pub fn unsettled(work: &Work) -> Vec<String> {
    let is_shown = work.cells.iter().any(|cell| matches!(cell, Cell::Review(..)));
    names_of(work, |_, outcome| !is_shown && matches!(outcome, Outcome::Doubt(_)))
}

pub fn about_nobodys(outcome: &Outcome) -> Option<Finding> {
    let note = || {
        Finding::new(
            Severity::Note,
            Code::NotAProgram,
            "this is no program and names no student, so it is left aside",
        )
    };
    outcome.finding().or_else(|| (*outcome == Outcome::NotAProgram).then(note))
}

pub fn about_class(rows: &[Match], request: &Request) -> Vec<Finding> {
    let others = rows.iter().filter(|row| row.status == MatchStatus::OtherProblem).count();
    let message = format!(
        "left aside as work on other problems of the set: {}; --dry-run lists them",
        text::count(others, "file")
    );
    let others = (others > 0).then(|| Finding::new(Severity::Note, Code::OtherProblem, message));
    idle_corrections(rows, request).into_iter().chain(others).chain(lost_zeros(rows)).collect()
}

fn idle_corrections(rows: &[Match], request: &Request) -> Vec<Finding> {
    let present: HashSet<String> = rows.iter().map(|row| item::path_key(&row.file)).collect();
    let corrections = request.matches.corrections.iter();
    let idle = corrections.filter(|(file, correction)| {
        correction.changes_anything() && !present.contains(&item::path_key(file))
    });
    idle.map(|(file, correction)| {
        let file = text::one_line(file);
        let message = format!(
            "the download has no file `{file}`, so this correction does nothing; mend or delete the row"
        );
        Finding {
            line: Some(correction.line),
            ..Finding::warning(Code::IdleCorrection, message).path(&request.matches.path)
        }
    })
    .collect()
}

fn lost_zeros(rows: &[Match]) -> Option<Finding> {
    let id = rows.iter().filter(|row| row.file.contains('0')).find_map(|row| {
        let is_own =
            |number: &String| row.students.iter().any(|id| id.len() >= 5 && *id == words::id_key(number));
        Words::of(&row.file)
            .list
            .into_iter()
            .map(|word| word.text)
            .find(|number| number.starts_with('0') && is_own(number))
    })?;
    let message = format!(
        "a file has the id {id}, but the marks go to {}; if the roster has lost its leading zeros, get it afresh",
        words::id_key(&id)
    );
    Some(Finding::warning(Code::ZerosLost, message))
}
