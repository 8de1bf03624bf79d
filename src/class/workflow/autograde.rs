//! Inside Gradescope's autograder: grading one submission as a class of its authors.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use walkdir::WalkDir;

use super::{Extent, GradeRequest, GradingRun, Publishing};
use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::{files, scratch, units};
use crate::class::marking;
use crate::message::{Message, msg};
use crate::problem::deadline::Due;
use crate::report::gradescope;
use crate::results::{Code, Report};
use crate::session::{Listener, Settings};

/// `submission_metadata.json`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    created_at: Option<String>,
    assignment: Dates,
    users: Vec<User>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Dates {
    due_date: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    name: Option<String>,
    email: Option<String>,
    sid: serde_json::Value,
    /// With the extension that Gradescope has for this student.
    assignment: Option<Dates>,
}

/// `root` is Gradescope's `/autograder`. Work that cannot be judged gets no `results.json`, and so no score.
pub fn autograde(root: &Path, settings: Settings, listener: Listener) -> Result<Report> {
    let metadata = Metadata::read(&root.join("submission_metadata.json"))?;
    let download = Some(as_download(&root.join("submission"), &metadata)?);
    let mut run = GradingRun::open(GradeRequest { download, ..GradeRequest::default() }, settings, listener)?;
    let (config, name) = (&run.session.set.config, run.session.settings.assignment.as_ref());
    let due = name.and_then(|name| config.assignments.get(name)?.due.as_ref());
    run.request.due = metadata.deadline(due)?;

    let mut report = run.grade(&Extent::Whole(Publishing::default()))?;
    leave_out_manual_points(&mut report);
    if let Some(class) = report.class.as_ref().filter(|_| !report.has_judge_error()) {
        files::write(
            &root.join("results").join("results.json"),
            gradescope::results(class, &report.results),
        )?;
    }
    Ok(report)
}

impl Metadata {
    fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let refuse = |error: serde_json::Error| Error::new(Message::verbatim(error.to_string())).path(path);
        serde_json::from_slice(&files::read(path, 256 * units::MIB)?).map_err(refuse)
    }

    /// An extension that was given in Gradescope, or else its deadline where `judge.toml` has none.
    fn deadline(&self, assigned: Option<&Due>) -> Result<Option<Due>> {
        let usual: Option<Due> = self.assignment.due_date.as_deref().map(str::parse).transpose()?;
        let dates = self.users.iter().filter_map(|user| user.assignment.as_ref()?.due_date.as_deref());
        let own: Vec<Due> = dates.map(str::parse).collect::<Result<_>>()?;
        let extra_time = |due: &Due| usual.as_ref().map(|usual| due.after(usual)).unwrap_or_default();
        let extension = own.into_iter().filter(|due| extra_time(due).is_positive()).max_by_key(extra_time);
        // Where `judge.toml` gives everyone longer, an extension must not take that away.
        let extension = extension.filter(|until| assigned.is_none_or(|due| until.after(due).is_positive()));
        // Gradescope gives only an offset, which knows of no change of the clocks.
        let extension = extension.map(|until| assigned.map(|due| until.on_clock_of(due)).unwrap_or(until));
        Ok(extension.or(usual.filter(|_| assigned.is_none())))
    }

    /// As Gradescope's export of submissions has it.
    fn as_yaml(&self) -> String {
        let user = |user: &User| {
            let name = user.name.clone().unwrap_or_else(|| msg!(gradescope_student).worded());
            let [name, email] = [Some(name), user.email.clone()].map(serde_json::Value::from);
            format!("  - :name: {name}\n    :sid: {}\n    :email: {email}\n", user.sid)
        };
        let nobody = self.users.is_empty().then(User::default);
        let users: String = self.users.iter().chain(&nobody).map(user).collect();
        let time = serde_json::Value::from(self.created_at.clone());
        format!("submission_1:\n  :submitters:\n{users}  :created_at: {time}\n")
    }
}

/// As `as_download`, for a submission by nobody in particular.
pub(super) fn as_anyones_download(submission: &Path) -> Result<PathBuf> {
    as_download(submission, &Metadata::default())
}

/// A download with this one submission, so that it is matched and found late as any other is.
fn as_download(submission: &Path, metadata: &Metadata) -> Result<PathBuf> {
    let download = scratch::dir("download")?.keep();
    files::write(&download.join("submission_metadata.yml"), metadata.as_yaml())?;
    // A link is left out: it might lead to an answer.
    for entry in WalkDir::new(submission).max_depth(files::MAX_DEPTH) {
        let entry = entry.cannot(Action::Read, submission)?;
        let copy =
            download.join("submission_1").join(entry.path().strip_prefix(submission).unwrap_or(submission));
        if entry.file_type().is_file() {
            fs::copy(entry.path(), copy).cannot(Action::Read, entry.path())?;
        } else if entry.file_type().is_dir() {
            fs::create_dir_all(&copy).cannot(Action::MakeFolder, &copy)?;
        }
    }
    Ok(download)
}

/// Those are given in Gradescope's own rubric.
fn leave_out_manual_points(report: &mut Report) {
    for problem in report.class.iter_mut().flat_map(|class| &mut class.problems) {
        problem.max_score = problem.max_tested_score();
        problem.manual.clear();
    }
    for result in &mut report.results {
        if let Some(mut grading) = result.grading.take() {
            grading.manual.clear();
            marking::apply(result, *grading);
        }
    }
    report.findings.retain(|finding| finding.code != Code::PointsNotGiven);
}
