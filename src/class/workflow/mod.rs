//! Grading a class, from the download to the published results.
//!
//! `setup` reads the problems, the download and the teacher's sheets. This file judges them. `publish`
//! writes the results, and `merge` does so for the reports of several shards. `regrade` and `reviewed` do
//! the same for results that are under review.

mod autograde;
mod merge;
mod publish;
mod regrade;
mod rehearsal;
mod reviewed;
mod setup;
mod similar;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use autograde::autograde;
pub use merge::{MergeRequest, Merged, merge};
pub use publish::Publishing;
pub use regrade::{Regraded, Regrader, Standing};
pub use rehearsal::rehearse;
pub use reviewed::{ReviewRequest, splice};
pub(super) use setup::readable_problems;
pub use similar::SimilarRequest;

use super::course::Course;
use super::grading::Grader;
use super::intake::Pattern;
use super::{other_systems, reference};
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::engine::{Job, layout};
use crate::message::msg;
use crate::problem::deadline::{Due, Penalty};
use crate::problem::{Problem, ProblemSet};
use crate::results::{Match, Report, Slice};
use crate::session::{Listener, Session, Settings, WorkHash};
use crate::verify::explain::Reader;
use crate::verify::workflow::{HandedIn, explain};
use publish::Publisher;
use reviewed::SinceMerge;
use setup::Setup;

/// What to grade, and by which rules.
#[derive(Clone, Default)]
pub struct GradeRequest {
    /// A folder or an archive; without it, the set's own submissions.
    pub download: Option<PathBuf>,
    /// Without any, the assignment's problems, or else all.
    pub problems: Vec<String>,
    pub roster: Option<PathBuf>,
    pub pattern: Option<Pattern>,
    /// These two stand in for the sheets in the results folder.
    pub matches: Option<PathBuf>,
    pub adjustments: Option<PathBuf>,
    /// These two stand in for the assignment's.
    pub due: Option<Due>,
    pub late_penalty: Option<Penalty>,
    pub explain: bool,
}

/// How far a grading goes.
pub enum Extent {
    /// Match the files and judge nothing. A mistake in what is to be published still shows.
    DryRun(Publishing),
    /// Judge some of the students. It publishes nothing, so all shards can share one results folder.
    Shard(Slice),
    Whole(Publishing),
}

pub struct GradingRun {
    pub session: Session,
    request: GradeRequest,
}

impl GradingRun {
    pub fn open(mut request: GradeRequest, settings: Settings, listener: Listener) -> Result<Self> {
        // A LemonLime contest brings its own problems, unless it lies inside a set that has others.
        let contest = request.download.as_deref().map(ProblemSet::of_contest).transpose()?.flatten();
        let session = match contest.filter(|set| set.config.submissions.ends_with("source")) {
            Some(set) => {
                request.download = None;
                Session::on_set(set, settings, listener)?
            }
            None => Session::open(settings, listener)?,
        };
        Ok(Self { session, request })
    }

    pub fn grade(&self, extent: &Extent) -> Result<Report> {
        match extent {
            Extent::DryRun(publishing) => self.dry_run(publishing),
            Extent::Shard(slice) => self.shard(*slice),
            Extent::Whole(publishing) => self.whole(publishing),
        }
    }

    fn dry_run(&self, publishing: &Publishing) -> Result<Report> {
        let setup = self.setup(Some(publishing));
        let course = setup.course(&|entry| entry.problem)?;
        let publisher = self.publisher(publishing, &course)?;
        let (grader, mut sheets) = setup.take_in(&course)?;
        publisher.check(&grader.class)?;

        let matches = grader.matches.clone();
        let mut report = Report::new("grade");
        grader.outline(&mut report);
        report.findings.extend(setup.save_matches(&mut sheets, &matches)?);
        Ok(report)
    }

    fn whole(&self, publishing: &Publishing) -> Result<Report> {
        require_sandbox(&self.session)?;
        let setup = self.setup(Some(publishing));
        let course = setup.course(&|entry| self.session.ready(entry))?;
        let publisher = self.publisher(publishing, &course)?;
        let (grader, mut sheets) = setup.take_in(&course)?;
        publisher.check(&grader.class)?;

        let (mut report, matches) = self.judge(grader)?;
        // Neither of the two keeps all cores busy.
        let ((), saved) =
            parallel::join(|| publisher.add_pairs(&mut report), || setup.save_matches(&mut sheets, &matches));
        report.findings.extend(saved?);
        let report = publisher.publish(report, &self.session.listener, &self.session.cancel)?;
        self.session.settings.out.iter().for_each(|folder| SinceMerge::remove(folder));
        Ok(report)
    }

    fn shard(&self, slice: Slice) -> Result<Report> {
        require_sandbox(&self.session)?;
        let setup = self.setup(None);
        let course = setup.course(&|entry| self.session.ready(entry))?;
        let (mut grader, mut sheets) = setup.take_in(&course)?;
        let shard = self.hash_of_all_work(&grader)?.shard(slice);

        // Each shard judges other students, so all write the sheet as it is before judging.
        let matches = grader.matches.clone();
        grader.places.retain(|place| slice.holds(place.student));
        let (mut report, _) = self.judge(grader)?;
        report.shard = Some(shard);
        report.findings.extend(setup.save_matches(&mut sheets, &matches)?);
        Ok(report)
    }

    fn hash_of_all_work(&self, grader: &Grader) -> Result<WorkHash> {
        let files: Vec<_> =
            grader.matches.iter().map(|row| (&row.students, &row.problem, row.late, row.status)).collect();
        Ok(WorkHash::new("grade", &self.session, &self.request.problems)?
            .value(&(&grader.class, files, &grader.adjustments, grader.penalty))
            .value(&grader.count_earlier_attempts())
            .files(grader.paths()))
    }

    /// The marks, and what became of each file in the end.
    fn judge(&self, mut grader: Grader) -> Result<(Report, Vec<Match>)> {
        let session = &self.session;
        let judge = |jobs: &[Job]| if jobs.is_empty() { Vec::new() } else { session.judge(jobs) };
        grader.settle_ties(&judge);
        grader.choose_attempts(&judge);
        let (places, jobs) = grader.jobs();
        let mut judgements = judge(&jobs);

        let mut findings = reference::doubts(&session.engine, &jobs, &judgements);
        findings.extend(layout::warnings(&jobs, &judgements));
        for ((place, job), result) in places.iter().zip(&jobs).zip(&judgements) {
            let student = &grader.class.students[place.student].id;
            findings.extend(other_systems::doubt(job, result).map(|doubt| doubt.student(student)));
        }
        if self.request.explain {
            findings.extend(explain(session, &jobs, &mut judgements, Reader::Student));
        }

        let mut report = session.report("grade")?;
        report.findings.extend(findings);
        let judged = places.into_iter().zip(judgements).collect();
        let matches = grader.conclude(judged, &judge, &session.engine, &mut report);
        Ok((report, matches))
    }

    fn setup<'a>(&'a self, publishing: Option<&'a Publishing>) -> Setup<'a> {
        Setup {
            session: &self.session,
            request: &self.request,
            results: self.session.settings.out.as_deref(),
            sheet_to_fill: publishing.and_then(|publishing| publishing.fill.as_deref()),
        }
    }

    fn publisher(&self, publishing: &Publishing, course: &Course) -> Result<Publisher> {
        let graded = course.names.slugs[..course.names.graded].to_vec();
        Publisher::open(publishing, &self.session.settings, graded, self.session.engine.derived.clone())
    }
}

/// Who handed in what for these problems. It judges and writes nothing.
pub fn handed_in(session: &Session, download: Option<&Path>, problems: &[Problem]) -> Result<Vec<HandedIn>> {
    require_sandbox(session)?;
    let request = GradeRequest { download: download.map(Path::to_owned), ..GradeRequest::default() };
    let setup = Setup { session, request: &request, results: None, sheet_to_fill: None };
    let course = setup.course_of(problems);
    let (grader, _) = setup.take_in(&course)?;

    let (places, jobs) = grader.jobs();
    let programs = places.into_iter().zip(jobs).map(|(place, job)| HandedIn {
        student: grader.class.students[place.student].id.clone(),
        problem: job.problem.slug.clone(),
        source: job.source,
    });
    Ok(programs.collect())
}

fn require_sandbox(session: &Session) -> Result<()> {
    let sandbox = &session.engine.sandbox;
    if session.engine.settings.sandbox && !sandbox.confines() {
        let lack =
            if sandbox.is_limits_only() { msg!(systems_grade_refused) } else { msg!(grade_no_sandbox) };
        return Err(Error::new(lack));
    }
    Ok(())
}
