//! Reading all that a grading starts from: the problems, the download, and the teacher's sheets.

use std::path::{Path, PathBuf};

use super::GradeRequest;
use crate::base::error::{Error, Result};
use crate::base::{archive, paths};
use crate::class::course::Course;
use crate::class::grading::Grader;
use crate::class::intake::{Collector, Download, Intake, Request, SourceSettings};
use crate::class::lateness::Deadlines;
use crate::class::roster::Roster;
use crate::class::similarity;
use crate::class::teacher_files::{Named, TeacherFiles};
use crate::message::msg;
use crate::os::RealPath;
use crate::problem::deadline::Due;
use crate::problem::{Entry, Problem, ProblemSet};
use crate::results::{Finding, Match, SourceText};
use crate::session::Session;
use crate::source::language::Layout;

pub struct Setup<'a> {
    pub session: &'a Session,
    pub request: &'a GradeRequest,
    /// The folder that keeps `matches.csv` and `adjustments.csv`.
    pub results: Option<&'a Path>,
    pub sheet_to_fill: Option<&'a Path>,
}

impl<'a> Setup<'a> {
    /// An unreadable problem stops the run, since its names and points are unknown. One that is read but
    /// that `prepare` refuses stops no other.
    pub fn course(&self, prepare: &dyn Fn(Entry) -> Result<Problem>) -> Result<Course> {
        let mut graded = Vec::new();
        for entry in self.session.select(&self.request.problems)? {
            let problem = entry.problem.clone()?;
            if problem.origin.kit.is_some() {
                return Err(Error::new(msg!(kit_gives_no_marks)).path(&problem.origin.dir));
            }
            graded.push((problem, prepare(entry)));
        }
        if graded.iter().all(|(_, ready)| ready.is_err()) {
            graded[0].1.clone()?;
        }

        let assignment = self.session.settings.assignment.as_deref();
        let is_part_of_set = !self.request.problems.is_empty() || assignment.is_some();
        let others =
            if is_part_of_set { readable_problems(&self.session.set, assignment) } else { Vec::new() };
        Ok(self.course_among(graded, &others))
    }

    fn course_among(&self, graded: Vec<(Problem, Result<Problem>)>, others: &[Problem]) -> Course {
        let Session { set, settings, engine, .. } = self.session;
        let mut private = set.private_folders(graded.iter().map(|(problem, _)| problem));
        private.extend(self.request.download.iter().filter_map(|download| download.real_path().ok()));
        Course { private, ..Course::new(graded, others, settings.assignment.as_deref(), engine) }
    }

    /// A course of problems that are taken as they are.
    pub fn course_of(&self, problems: &[Problem]) -> Course {
        let assignment = self.session.settings.assignment.as_deref();
        let graded = problems.iter().map(|problem| (problem.clone(), Ok(problem.clone()))).collect();
        self.course_among(graded, &readable_problems(&self.session.set, assignment))
    }

    /// Reads the download, the roster and the corrections, and finds who handed in what.
    pub fn match_files(&self, course: &'a Course) -> Result<(Grader<'a>, TeacherFiles<'a>)> {
        self.match_unpacked(course, &mut None)
    }

    fn match_unpacked(
        &self,
        course: &'a Course,
        unpacked: &mut Option<Download>,
    ) -> Result<(Grader<'a>, TeacherFiles<'a>)> {
        let Self { session, request, .. } = *self;
        let (config, settings, languages) =
            (&session.set.config, &session.settings, session.engine.languages());
        let (encoding, threads) = (settings.encoding, settings.engine.jobs);
        session.cancel.check()?;

        let download = self.download()?;
        [&download].into_iter().chain(&settings.out).for_each(|path| session.engine.sandbox.hide(path));
        let assignment = settings.assignment.as_ref().and_then(|name| config.assignments.get(name));
        let deadlines = &Deadlines::new(request.due.as_ref(), assignment)?;
        let (due, attempt) = (deadlines.due.as_ref(), assignment.map(|own| own.attempt).unwrap_or_default());

        let mut sheets = TeacherFiles::open(&download, self.named_sheets(), encoding, &course.names)?;
        let own_files = self.own_files(&sheets);
        let collector = Collector { own_files: &own_files, languages, encoding, threads };
        let collected = match unpacked {
            Some(collected) => collected.clone(),
            None => unpacked.insert(collector.collect(&download)?).clone(),
        };
        sheets.expect(collected.names().chain(course.names.spellings()));
        let roster = sheets.roster()?.map(|sheet| Roster::read(&sheet)).transpose()?;
        let matches = sheets.matches(&|name| self.language(name))?;

        let sources = SourceSettings {
            languages,
            encoding,
            include: &config.include,
            private: &course.private,
            harnesses: &course.harnesses,
            answers: &course.answer_names,
            derived: &session.engine.derived,
        };
        let (names, pattern) = (&course.names, request.pattern.as_ref());
        let known = Request {
            names,
            roster: roster.as_ref(),
            pattern,
            deadlines,
            attempt,
            matches: &matches,
            sources,
            threads,
        };
        let mut intake = Intake::take(collected, &known)?;
        intake.findings.extend(roster.into_iter().flat_map(|roster| roster.notes));

        let mut grader = Grader::new(course, sources, intake, self.title(&download), due.map(Due::to_string));
        grader.class.corrections = Some(matches.typed.clone());
        grader.penalty = request.late_penalty.or(assignment.and_then(|assignment| assignment.late_penalty));
        Ok((grader, sheets))
    }

    /// As `match_files`, with all else that the teacher's own files say.
    pub fn take_in(&self, course: &'a Course) -> Result<(Grader<'a>, TeacherFiles<'a>)> {
        self.take_in_again(course, &mut None)
    }

    /// The same, with the download as it was `unpacked` the first time.
    pub fn take_in_again(
        &self,
        course: &'a Course,
        unpacked: &mut Option<Download>,
    ) -> Result<(Grader<'a>, TeacherFiles<'a>)> {
        let (mut grader, mut sheets) = self.match_unpacked(course, unpacked)?;
        grader.class.starter = self.starter(course, None)?;
        grader.adjustments = sheets.adjustments(&grader.class)?;
        grader.comments = sheets.comments(&grader.class)?;
        Ok((grader, sheets))
    }

    /// Brings `matches.csv` up to date, and reports on the teacher's sheets as they are now.
    pub fn save_matches(&self, sheets: &mut TeacherFiles, rows: &[Match]) -> Result<Vec<Finding>> {
        self.session.cancel.check()?;
        sheets.save_matches(rows, &|name| self.language(name))?;
        Ok(sheets.findings())
    }

    pub fn refresh_matches(
        &self,
        sheets: &mut TeacherFiles,
        rows: &[Match],
        is_wanted: &dyn Fn(&Match) -> bool,
    ) -> Result<()> {
        sheets.refresh_matches(rows, is_wanted, &|name| self.language(name))
    }

    /// The code that students were given: this folder or else the assignment's, and the provided files.
    pub fn starter(&self, course: &Course, folder: Option<&Path>) -> Result<Vec<SourceText>> {
        let Session { set, settings, engine, .. } = self.session;
        let assigned = || set.config.assignments.get(settings.assignment.as_ref()?)?.starter.as_deref();
        let problems = (0..course.names.graded).filter_map(|at| course.ready(at));
        let provided = problems.flat_map(|own| &own.building.harness.provided).map(|file| file.path.clone());
        similarity::read_starter(folder.or_else(assigned), provided, engine.languages())
    }

    pub fn download(&self) -> Result<PathBuf> {
        let usual = &self.session.set.config.submissions;
        match &self.request.download {
            Some(named) => Ok(named.clone()),
            None if usual.exists() => Ok(usual.clone()),
            None => Err(Error::new(msg!(grade_no_download)).path(usual)),
        }
    }

    /// The assignment's name, or else the download's.
    pub fn title(&self, download: &Path) -> String {
        let name = paths::name(download.real_path().as_deref().unwrap_or(download));
        let of_download = || archive::stem(&name).unwrap_or(&name).to_owned();
        self.session.settings.assignment.clone().unwrap_or_else(of_download)
    }

    fn named_sheets(&self) -> Named<'a> {
        Named {
            out: self.results,
            roster: self.request.roster.as_deref(),
            matches: self.request.matches.as_deref(),
            adjustments: self.request.adjustments.as_deref(),
        }
    }

    /// What is the teacher's even if it lies in the download.
    fn own_files(&self, sheets: &TeacherFiles) -> Vec<PathBuf> {
        let (config, out) = (&self.session.set.config, self.session.settings.out.as_deref());
        let given = [out, self.sheet_to_fill, config.file.as_deref(), Some(&config.problems)];
        let all = given.into_iter().flatten().map(Path::to_owned).chain(sheets.paths());
        all.filter_map(|path| path.real_path().ok()).collect()
    }

    fn language(&self, name: &str) -> Result<(String, Layout)> {
        let language = self.session.engine.languages().named(name)?;
        Ok((language.name.clone(), language.layout()))
    }
}

/// Every problem of the set that can be read. Those of the assignment come first, with its aliases.
pub fn readable_problems(set: &ProblemSet, assignment: Option<&str>) -> Vec<Problem> {
    let selections = [set.select(&[], assignment), set.select(&[], None)];
    selections.into_iter().flatten().flatten().filter_map(|entry| entry.problem.ok()).collect()
}
