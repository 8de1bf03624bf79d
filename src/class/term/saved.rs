//! One assignment's results folder, with its marks as the teacher's sheets have them now.

use std::path::{Path, PathBuf};

use crate::base::encoding::Encoding;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::class::adjustments::{Adjustments, LastNamed};
use crate::class::intake::{Matches, ProblemNames};
use crate::class::sheet::{EncodingClues, Sheet, shared};
use crate::class::teacher_files::TeacherFiles;
use crate::class::workflow::readable_problems;
use crate::class::{changes, marking};
use crate::message::{Joint, Message, msg};
use crate::problem::{Problem, ProblemSet};
use crate::results::{Class, Code, Finding, Grading, Judgement, Mark, Report, Severity, Status};

pub const REPORT: &str = "report.json";

pub struct Saved {
    /// As it was given: the folder, or the report in it.
    pub path: PathBuf,
    /// Its name in `judge.toml`.
    pub assignment: Option<String>,
    pub class: Class,
    pub results: Vec<Judgement>,
    report: PathBuf,
}

/// A results folder while its sheets are read.
struct Folder<'a> {
    dir: &'a Path,
    report: &'a Path,
    problems: Vec<Problem>,
    encoding: Option<Encoding>,
}

impl Saved {
    pub fn open(
        path: &Path,
        set: &ProblemSet,
        encoding: Option<Encoding>,
        findings: &mut Vec<Finding>,
    ) -> Result<Self> {
        let file = if path.is_dir() { path.join(REPORT) } else { path.to_owned() };
        if !file.exists() {
            return Err(Error::new(msg!(term_no_results)).path(path));
        }
        let mut report = changes::read_report(&file)?;
        let graded = report.class.clone().unwrap_or_default();
        let names = [Some(graded.title.clone()), folder_name(&file)];
        let assignment = names.into_iter().flatten().find(|name| set.config.assignments.contains_key(name));
        let problems = readable_problems(set, assignment.as_deref());
        let folder = Folder { dir: file.parent().unwrap_or(path), report: &file, problems, encoding };

        findings.extend(unsettled(&std::mem::take(&mut report.findings), &graded).map(|own| own.path(path)));
        findings.extend(folder.unfollowed_corrections(&graded, &report.results));
        let before = totals(&graded, &report.results);
        folder.follow_adjustments(&mut report)?;
        TeacherFiles::comment_on_saved(&mut report, &[folder.dir], &folder.problems, encoding)?;
        let (class, results) = (report.class.unwrap_or_default(), report.results);
        findings.extend(report.findings);

        let after = totals(&class, &results);
        let moved = (0..after.len()).filter(|&at| before[at] != after[at]);
        let moved: Vec<&String> = moved.map(|at| &class.students[at].id).collect();
        let message = msg!(term_edited_since, who = Message::list(Joint::Comma, &moved));
        findings.extend((!moved.is_empty()).then(|| Finding::warning(Code::StaleResult, message).path(path)));
        Ok(Self { path: path.to_owned(), assignment, class, results, report: file })
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.report.canonicalize().ok() == other.report.canonicalize().ok()
    }

    pub fn is_from_moodle(&self) -> bool {
        self.class.platform.as_deref() == Some("Moodle")
    }

    pub fn folder_name(&self) -> Option<String> {
        folder_name(&self.report)
    }

    pub fn shown(&self) -> String {
        paths::shown(&self.path)
    }
}

fn folder_name(report: &Path) -> Option<String> {
    report.canonicalize().ok()?.parent().map(paths::name)
}

fn totals(class: &Class, results: &[Judgement]) -> Vec<Mark> {
    class.rows(results).iter().map(|row| row.total()).collect()
}

/// Doubts that leave no total open, although a mark may still move: a file that is nobody's, say.
fn unsettled(findings: &[Finding], class: &Class) -> Option<Finding> {
    let has_total = |id: &String| class.students.iter().any(|own| own.id == *id && own.total.is_some());
    let is_unsettled = |finding: &&Finding| {
        finding.severity == Severity::Error
            && ![Code::NotInSheet, Code::PointsNotGiven, Code::SheetChanged].contains(&finding.code)
            && finding.student.as_ref().is_none_or(has_total)
    };
    let count = findings.iter().filter(is_unsettled).count();
    (count > 0).then(|| Finding::warning(Code::MarkOpen, msg!(term_doubts_left, count)))
}

impl Folder<'_> {
    /// Rows that were added or changed count. One that is gone counts no more, unless the marks may have
    /// come from another sheet, which version 1 did not record.
    fn follow_adjustments(&self, report: &mut Report) -> Result<()> {
        let (mut sheets, findings) = Adjustments::files_in(&[self.dir]);
        // A sheet that was named stood in for the usual one.
        if let Some(named) = LastNamed::in_folder(self.dir) {
            sheets.retain(|sheet| *sheet == named);
        }
        let apply =
            |report: &mut Report| TeacherFiles::adjust_merged(report, &sheets, &self.problems, self.encoding);
        apply(report)?;

        let is_all_read =
            !report.findings.iter().any(|own| own.code == Code::IdleAdjustment && own.line.is_some());
        if report.has(Code::AdjustmentKept) && is_all_read && sheets.iter().all(|sheet| self.is_newer(sheet))
        {
            let unknown_penalties = withdraw_adjustments(report);
            apply(report)?;
            unknown_penalties.into_iter().for_each(|at| reopen_unless_set(report, at));
        }
        for finding in report.findings.iter_mut().filter(|own| own.code == Code::AdjustmentKept) {
            let message = msg!(term_adjustment_kept, student = finding.student.clone().unwrap_or_default());
            *finding = Finding { message, ..finding.clone() }.path(self.dir);
        }
        report.findings.extend(findings);
        Ok(())
    }

    fn is_newer(&self, sheet: &Path) -> bool {
        let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        changed(sheet) > changed(self.report)
    }

    /// A correction needs judging, so one that was made since is only told of.
    fn unfollowed_corrections(&self, class: &Class, results: &[Judgement]) -> Option<Finding> {
        let path = self.dir.join(Matches::FILE_NAME);
        if !shared::is_there(&path) || !self.is_newer(&path) {
            return None;
        }
        let mut clues = EncodingClues::new(self.encoding);
        clues.expect_class(class);
        let names = ProblemNames::of_saved(class, &self.problems);
        let any_language = |name: &str| Ok((name.to_owned(), Default::default()));
        let sheet = Sheet::open(&path, &clues).and_then(|sheet| Matches::of(&sheet, &names, &any_language));

        match sheet {
            Ok(matches) => matches.first_unfollowed(class, results).map(|line| Finding {
                line: Some(line),
                ..Finding::error(Code::SheetChanged, msg!(term_corrected_since)).path(&path)
            }),
            Err(error) => Some(Finding {
                severity: Severity::Warning,
                ..Finding::from_error(Code::IdleCorrection, &error)
            }),
        }
    }
}

/// Gives the places of the results whose penalty is unknown: version 1 kept none under a mark by hand.
fn withdraw_adjustments(report: &mut Report) -> Vec<usize> {
    report.findings.clear();
    report.class.iter_mut().flat_map(|class| &mut class.students).for_each(|own| own.adjustments.clear());
    let mut unknown_penalties = Vec::new();
    for (at, result) in report.results.iter_mut().enumerate() {
        let Some(old) = result.grading.as_deref() else { continue };
        let late_percent = marking::charged_percent(result, old);
        unknown_penalties.extend((old.late.is_some() && late_percent.is_none()).then_some(at));

        let mut bare = Grading { adjustments: Vec::new(), late_percent, ..old.clone() };
        bare.manual.iter_mut().for_each(|part| part.points = None);
        marking::apply(result, bare);
    }
    unknown_penalties
}

fn reopen_unless_set(report: &mut Report, at: usize) {
    let result = &mut report.results[at];
    if result.grading.as_ref().is_some_and(|grading| !grading.is_set_by_hand()) {
        (result.status, result.score, result.grading) = (Status::Review, None, None);
        report
            .findings
            .push(marking::about(result, Finding::warning(Code::MarkOpen, msg!(term_penalty_unknown))));
    }
}
