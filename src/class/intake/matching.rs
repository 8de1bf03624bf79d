//! The whole intake: from a download to a table of students by problems.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::choose::{self, Choice};
use super::collect::{self, Item, Kind};
use super::file::{Fate, File};
use super::layout::{self, Claim, Who};
use super::matches::{Correction, Decision, Matches};
use super::owners::{Owner, Owners};
use super::remarks::{self, about_student, finding, stray_note};
use super::{HandIn, Pattern, ProblemNames};
use crate::base::deadline::Due;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::class::roster::Roster;
use crate::class::words::{self, Words};
use crate::results::{Finding, Late, Match, MatchStatus, Severity, Student};

/// More sources than this are a library that came along, and comparing them all would take long.
const MOST_PROGRAMS: usize = 500;

pub struct Request<'a> {
    pub source: &'a Path,
    pub names: &'a ProblemNames,
    pub roster: Option<&'a Roster>,
    pub pattern: Option<&'a Pattern>,
    pub due: Option<&'a Due>,
    pub matches: &'a Matches,
    pub matches_path: &'a Path,
    /// The roster, the results and the like, in case they lie among the submissions.
    pub own_files: &'a [PathBuf],
    pub kind_of: &'a (dyn Fn(&Path) -> Kind + Sync),
    pub threads: usize,
}

#[derive(Clone)]
pub enum Cell {
    HandedIn(Box<HandIn>),
    /// Why a person must decide.
    Review(String),
    Missing,
}

#[derive(Default)]
pub struct Intake {
    /// Each with a cell for every graded problem.
    pub students: Vec<(Student, Vec<Cell>)>,
    pub findings: Vec<Finding>,
    /// By file.
    rows: BTreeMap<String, Match>,
}

type Placed<'a> = (&'a Item, &'a Claim, Option<&'a Correction>);

impl Intake {
    pub fn take(request: &Request) -> Result<Self> {
        let placed = layout::place(collect::collect(request)?, request)?;
        let correction = |item: &Item| request.matches.corrections.get(item.file().trim());
        let is_settled = |item: &Item| {
            correction(item)
                .is_some_and(|own| own.students.is_some() || own.problem == Some(Decision::Ignore))
        };
        let names: Vec<(&Who, bool)> = (placed.iter().filter(|(item, _)| !is_settled(item)))
            .flat_map(|(item, claim)| claim.who.iter().map(|who| (who, item.kind != Kind::Other)))
            .collect();
        let mut owners = Owners::of(request.roster, &names);
        let mut intake = Self::default();
        let mut work: BTreeMap<usize, Vec<Placed>> = BTreeMap::new();
        let mut unclear: BTreeMap<usize, String> = BTreeMap::new();
        for (item, claim) in &placed {
            let correction = correction(item);
            let mut found: Vec<Owner> = claim.who.iter().map(|who| owners.owner(who)).collect();
            if let Some((ids, line)) = correction.and_then(|own| Some((own.students.as_ref()?, own.line))) {
                let by_hand = |id: &String| {
                    named_by_hand(&mut owners, id)
                        .map_err(|error| error.path(request.matches_path).line(line))
                };
                found = ids.iter().map(by_hand).collect::<Result<_>>()?;
            }
            if found.is_empty() {
                found.push(Owner::Nobody);
            }
            for (at, owner) in found.iter().enumerate() {
                if found[..at].contains(owner) {
                    continue;
                }
                let ignored = correction.is_some_and(|own| own.problem == Some(Decision::Ignore));
                let fate = match owner {
                    Owner::Student(index) => {
                        work.entry(*index).or_default().push((item, claim, correction));
                        continue;
                    }
                    _ if ignored => Fate::Ignored,
                    Owner::Unclear(students, reason) if item.kind != Kind::Empty => {
                        unclear.extend(
                            students
                                .iter()
                                .map(|&index| (index, format!("{} may be this student's", item.file()))),
                        );
                        Fate::Doubt(
                            "ambiguous-student",
                            format!("{reason}; write the student's id into matches.csv"),
                        )
                    }
                    _ => ownerless(item, request),
                };
                intake.findings.extend(finding(&fate, item).or_else(|| stray_note(&fate, item)));
                intake.add_row(item, None, &fate, None, request.names);
            }
        }
        let mut order: Vec<usize> = (0..owners.students.len()).collect();
        let listed = request.roster.map_or(0, |roster| roster.students.len());
        order[listed..].sort_by(|&a, &b| text::natural_order(&owners.students[a].id, &owners.students[b].id));
        for index in order {
            let work = work.remove(&index).unwrap_or_default();
            intake.add_student(owners.students[index].clone(), &work, unclear.remove(&index), request);
        }
        intake.note_idle_corrections(request);
        intake.findings.extend(remarks::about_class(&intake.students, intake.rows.values()));
        if intake.students.is_empty()
            && intake.findings.iter().all(|finding| finding.severity != Severity::Error)
        {
            let advice =
                "expected a folder or an archive for each student, or files named after them; see --pattern";
            return Err(Error::new("no student's work was found here").path(request.source).advice(advice));
        }
        Ok(intake)
    }

    /// What became of each file.
    pub fn take_matches(&mut self) -> Vec<Match> {
        std::mem::take(&mut self.rows).into_values().collect()
    }

    fn add_student(
        &mut self,
        mut student: Student,
        work: &[Placed],
        unclear: Option<String>,
        request: &Request,
    ) {
        let own = Words::of(&student.label());
        let mut files: Vec<File> = work
            .iter()
            .map(|&(item, claim, correction)| File::new(item, claim, correction, &own, request.names))
            .collect();
        if files.iter().filter(|file| file.item.is_program()).count() > MOST_PROGRAMS {
            let message = format!(
                "this student has more than {MOST_PROGRAMS} programs; write the problem into matches.csv"
            );
            for file in files.iter_mut().filter(|file| file.is_source() && file.correction.is_none()) {
                (file.target, file.fate) = (None, Some(Fate::Doubt("too-many-files", message.clone())));
            }
        }
        for file in &mut files {
            file.late = lateness(file, request);
        }
        let cells: Vec<Cell> = (choose::choose(&mut files, request.names).into_iter())
            .map(|choice| match choice {
                Choice::File(main, attempt) => {
                    Cell::HandedIn(Box::new(HandIn::new(&files[main], &files, attempt)))
                }
                Choice::Review(reason) => Cell::Review(reason),
                Choice::Missing => unclear.clone().map_or(Cell::Missing, Cell::Review),
            })
            .collect();
        let mut findings = Vec::new();
        let mut papers = Vec::new();
        let mut others = Vec::new();
        let mut crowded = false;
        for file in files.iter().filter(|file| file.kind != Kind::Empty) {
            let fate = file.fate.clone().unwrap_or(Fate::NotAProgram);
            let is_used = |cell: &Cell| matches!(cell, Cell::HandedIn(own) if own.shown.iter().any(|(_, path)| *path == file.item.path));
            let fate =
                if fate == Fate::NotAProgram && cells.iter().any(is_used) { Fate::Helper } else { fate };
            if fate == Fate::NotAProgram && !file.claim.is_receipt {
                papers.push(file.name());
            }
            match fate {
                Fate::OtherProblem
                    if file.is_source() && file.correction.is_none_or(|own| own.problem.is_none()) =>
                {
                    others.push(file.name())
                }
                Fate::Doubt(..) if !cells.iter().any(|cell| matches!(cell, Cell::Review(_))) => {
                    student.unsettled.push(file.name().to_owned())
                }
                _ => {}
            }
            if !(matches!(fate, Fate::Doubt("too-many-files", _)) && std::mem::replace(&mut crowded, true)) {
                findings.extend(finding(&fate, file.item));
            }
            self.add_row(file.item, Some(&student.id), &fate, file.late, request.names);
        }
        findings.extend(about_student(&student, &cells, &papers, request));
        findings.extend(remarks::about_other_work(&student, &cells, &others, request.names));
        self.findings.extend(findings.into_iter().map(|finding| finding.student(&student.id)));
        self.students.push((student, cells));
    }

    fn add_row(
        &mut self,
        item: &Item,
        student: Option<&str>,
        fate: &Fate,
        late: Option<Late>,
        names: &ProblemNames,
    ) {
        let (mut problem, mut message) = (None, None);
        let status = match fate {
            Fate::Counts(at) => {
                problem = Some(names.slugs[*at].clone());
                MatchStatus::Counts
            }
            Fate::Helper => MatchStatus::Helper,
            Fate::Superseded => MatchStatus::EarlierAttempt,
            Fate::Duplicate => MatchStatus::Duplicate,
            Fate::BuildProduct => MatchStatus::BuildProduct,
            Fate::PassedOver(_) => MatchStatus::PassedOver,
            Fate::OtherProblem => MatchStatus::OtherProblem,
            Fate::Ignored => MatchStatus::Ignored,
            Fate::NotAProgram => MatchStatus::NotAProgram,
            Fate::Doubt(_, doubt) => {
                message = Some(doubt.clone());
                MatchStatus::Review
            }
        };
        let reason = String::new();
        let row = Match { file: item.file(), students: Vec::new(), problem, late, status, reason, message };
        if item.kind != Kind::Empty {
            let students = &mut self.rows.entry(item.file()).or_insert(row).students;
            students.extend(student.map(str::to_owned).filter(|id| !students.contains(id)));
        }
    }

    fn note_idle_corrections(&mut self, request: &Request) {
        let present: HashSet<&str> = self.rows.keys().map(|file| file.trim()).collect();
        for (file, correction) in &request.matches.corrections {
            if correction.changes_anything() && !present.contains(file.as_str()) {
                let message = format!(
                    "the download has no file `{file}`, so this correction does nothing; mend or delete the row"
                );
                let finding = Finding::warning("idle-correction", message).path(request.matches_path);
                self.findings.push(Finding { line: Some(correction.line), ..finding });
            }
        }
    }
}

fn named_by_hand(owners: &mut Owners, id: &str) -> Result<Owner> {
    owners.named_by_hand(id).map(Owner::Student).ok_or_else(|| {
        Error::new(format!("`{id}` is not one student of the roster"))
            .advice(words::advice_on_id(id, owners.students.iter().map(|student| student.id.as_str())))
    })
}

fn ownerless(item: &Item, request: &Request) -> Fate {
    match &item.kind {
        Kind::Unreadable(why) => Fate::Doubt("unreadable-file", why.clone()),
        Kind::Other | Kind::Empty => Fate::NotAProgram,
        _ => {
            let cause = if request.pattern.is_some() {
                "its path does not fit --pattern"
            } else {
                "its path names no student"
            };
            Fate::Doubt(
                "unmatched-file",
                format!("{cause}; write the student into matches.csv, or `ignore` as its problem"),
            )
        }
    }
}

/// The teacher's word counts first, then the time against the deadline, then the platform's mark.
fn lateness(file: &File, request: &Request) -> Option<Late> {
    let moment = file.order.as_ref().and_then(|order| order.moment);
    let by_time = request.due.zip(moment).map(|(due, moment)| Late::by(due.days_late(moment)));
    let by_worksheet = || {
        let number = file.claim.who.first()?.platform_id.as_ref()?;
        Late::by(*request.roster?.late_on_platform.get(number)?)
    };
    let by_hand = file.correction.and_then(|correction| correction.late);
    by_hand.or(by_time).unwrap_or_else(|| {
        by_worksheet().or((file.claim.late || file.says_late(request.names)).then(Late::default))
    })
}
