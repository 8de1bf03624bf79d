//! From the intake and the engine's judgements to a report with marks.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Adjustments;
use super::fingerprint::fingerprint;
use super::intake::{Cell, HandIn, Intake, ProblemNames};
use super::series::Numbered;
use crate::base::deadline::Penalty;
use crate::base::error::{Error, Result};
use crate::base::files::hash_of;
use crate::base::source::Source;
use crate::base::units::KIB;
use crate::base::{files, parallel, text};
use crate::engine::{DataFile, Engine, Job};
use crate::problem::{Problem, Test};
use crate::results::{
    Class, ClassProblem, ClassTest, Finding, Grading, Judgement, Late, Mark, Match, Report, Severity,
    SourceText, Status, Student,
};

const SAMPLE_BYTES: u64 = 8 * KIB;
/// For all the files of one program together.
const SOURCE_BYTES: u64 = 48 * KIB;

/// The problems that are graded. One that cannot be judged gives JE, and stops no other.
pub struct Course {
    pub names: ProblemNames,
    problems: Vec<(ClassProblem, Result<Problem>)>,
}

impl Course {
    /// Each graded problem comes as it was read, and as it is ready to be judged.
    pub fn new(
        graded: Vec<(Problem, Result<Problem>)>,
        others: &[Problem],
        assignment: Option<&str>,
        engine: &Engine,
    ) -> Self {
        let mut course = Self { names: ProblemNames::default(), problems: Vec::new() };
        course.names.assignment = assignment.and_then(Numbered::of);
        for (read, ready) in graded {
            let problem = ready.as_ref().unwrap_or(&read);
            course.names.add(&problem.slug, problem.names(), true);
            let tests = ready.as_ref().map_or(&[][..], |problem| &problem.tests);
            let about = ClassProblem {
                slug: problem.slug.clone(),
                title: problem.title.clone(),
                max_score: problem.points,
                tests: parallel::map(tests, engine.settings.jobs, |test| describe(test, engine)),
            };
            course.problems.push((about, ready));
        }
        for problem in others {
            if !course.names.slugs.contains(&problem.slug) {
                course.names.add(&problem.slug, problem.names(), false);
            }
        }
        course
    }
}

fn describe(test: &Test, engine: &Engine) -> ClassTest {
    // The engine remembers the hash of a large file, so it is read once for both.
    let hash = |path: &PathBuf| match engine.settings.cache_results {
        true => {
            Some(blake3::Hash::from(DataFile::recall(path, true, &engine.cache).ok()?.digest()).to_string())
        }
        false => hash_of(path),
    };
    let both = [Some(&test.input), test.answer.as_ref()].map(|path| path.and_then(hash).unwrap_or_default());
    let sample = |path: &Path| test.sample.then(|| excerpt(path, SAMPLE_BYTES)).flatten();
    ClassTest {
        name: test.name.clone(),
        digest: short_hash(&both.join(" ")),
        input: sample(&test.input),
        answer: test.answer.as_deref().and_then(sample),
    }
}

fn short_hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
}

/// The start of a text file; `None` for a binary one.
fn excerpt(path: &Path, limit: u64) -> Option<String> {
    let mut bytes = Vec::new();
    files::open(path).ok()?.take(limit + 1).read_to_end(&mut bytes).ok()?;
    let is_cut = bytes.len() as u64 > limit;
    if is_cut && let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') {
        bytes.truncate(end + 1);
    }
    Some(text::decode(&bytes) + if is_cut { "..." } else { "" }).filter(|text| !text.contains('\0'))
}

/// One student's work on one problem, by their places in the class.
#[derive(Clone, Copy)]
pub struct Place {
    pub student: usize,
    pub problem: usize,
}

pub struct Grader<'a> {
    course: &'a Course,
    pub class: Class,
    cells: Vec<Vec<Cell>>,
    pub findings: Vec<Finding>,
    /// What this run covers: everything, unless it is one shard of several.
    pub places: Vec<Place>,
    pub adjustments: Adjustments,
    pub penalty: Option<Penalty>,
}

impl<'a> Grader<'a> {
    pub fn new(course: &'a Course, intake: Intake, title: String, due: Option<String>) -> Self {
        let (students, cells): (Vec<_>, Vec<_>) = intake.students.into_iter().unzip();
        let problems: Vec<ClassProblem> = course.problems.iter().map(|(about, _)| about.clone()).collect();
        let places = (0..students.len())
            .flat_map(|student| (0..problems.len()).map(move |problem| Place { student, problem }))
            .collect();
        let broken = course.problems.iter().filter_map(|(about, ready)| Some((about, ready.as_ref().err()?)));
        let broken = broken.map(|(about, error)| Finding::trouble(error).problem(&about.slug));
        Self {
            course,
            class: Class { title, due, problems, students, ..Class::default() },
            cells,
            findings: broken.chain(intake.findings).collect(),
            places,
            adjustments: Adjustments::default(),
            penalty: None,
        }
    }

    /// `include` are the folders searched for headers.
    pub fn jobs(&self, include: &[PathBuf]) -> Vec<Job<'a>> {
        let job = |place: &Place| {
            let (hand_in, problem) =
                (self.hand_in(*place)?, self.course.problems[place.problem].1.as_ref().ok()?);
            Some(Job::new(problem, Source { include: include.to_vec(), ..hand_in.source.clone() }))
        };
        self.places.iter().filter_map(job).collect()
    }

    /// Puts the class into `report`, with a judgement for each of the `jobs`.
    pub fn conclude(mut self, judgements: Vec<Judgement>, threads: usize, report: &mut Report) {
        let gradings = parallel::map(&self.places, threads, |place| self.hand_in(*place).map(grading));
        let mut judgements = judgements.into_iter();
        for (place, grading) in std::mem::take(&mut self.places).into_iter().zip(gradings) {
            let (about, ready) = &self.course.problems[place.problem];
            let unjudged =
                |status, message| Judgement::unjudged(&about.slug, about.max_score, status, message);
            let mut result = match (&self.cells[place.student][place.problem], ready) {
                (Cell::Missing, _) => unjudged(Status::Missing, None),
                (Cell::Review(reason), _) => unjudged(Status::Review, Some(reason.clone())),
                (Cell::HandedIn(_), Err(error)) => unjudged(Status::Error, Some(Error::to_string(error))),
                (Cell::HandedIn(_), Ok(_)) => {
                    judgements.next().unwrap_or_else(|| unjudged(Status::Error, None))
                }
            };
            result.student = Some(self.class.students[place.student].id.clone());
            result.submission = self.hand_in(place).map(|hand_in| hand_in.file.clone());
            self.mark(place, &mut result, grading.unwrap_or_default());
            report.results.push(result);
        }
        for (index, student) in self.class.students.iter_mut().enumerate() {
            student.adjustments = self.adjustments.take(index, None);
        }
        self.class.add_up(&report.results);
        self.settle_findings(&report.results);
        self.findings.extend(self.idle_deadline());
        report.findings.append(&mut self.findings);
        report.class = Some(self.class);
    }

    /// Puts the class into `report`, with nothing judged.
    pub fn outline(self, matches: Vec<Match>, report: &mut Report) {
        report.findings.extend(self.findings);
        report.class = Some(Class { matches, ..self.class });
    }

    pub fn hand_in(&self, place: Place) -> Option<&HandIn> {
        match &self.cells[place.student][place.problem] {
            Cell::HandedIn(hand_in) => Some(hand_in),
            _ => None,
        }
    }

    /// The score, less the late penalty, and then the adjustments.
    fn mark(&mut self, place: Place, result: &mut Judgement, mut grading: Grading) {
        grading.adjustments = self.adjustments.take(place.student, Some(place.problem));
        let is_set = grading.adjustments.iter().any(|adjustment| adjustment.mark.is_some());
        let mut warnings = Vec::new();
        let mut mark = result.mark();
        if let (Mark::Points(score), Some(late), Some(penalty), false) =
            (mark, &mut grading.late, self.penalty, is_set)
        {
            if penalty.daily && late.days.is_none() {
                let message = "this is late by an unknown number of days and is charged for one; write the days into matches.csv";
                warnings.push(Finding::warning("late-days-unknown", message));
            }
            let taken =
                Mark::of_points(penalty.on(score, late.days.unwrap_or(1))).points().unwrap_or_default();
            *late = Late { penalty: taken, ..*late };
            mark = Mark::of_points(score - taken);
        }
        grading.mark = mark.adjusted(&grading.adjustments).points();
        if grading.mark.is_none() && !grading.adjustments.is_empty() {
            warnings.push(Finding::warning(
                "idle-adjustment",
                "there is no mark to change yet; set a mark instead",
            ));
        }
        if result.status == Status::Review && result.submission.is_some() && grading.mark.is_none() {
            warnings.push(Finding::error("cannot-run", result.message.clone().unwrap_or_default()));
        }
        self.findings.extend(warnings.into_iter().map(|finding| Finding {
            student: result.student.clone(),
            path: result.submission.clone(),
            ..finding.problem(&result.problem)
        }));
        result.grading = Some(Box::new(grading));
    }

    /// A deadline without times, or times and a penalty without a deadline, make nobody late.
    fn idle_deadline(&self) -> Option<Finding> {
        let mut hand_ins = self.cells.iter().flatten().filter_map(|cell| match cell {
            Cell::HandedIn(hand_in) => Some(hand_in),
            _ => None,
        });
        let any_late = hand_ins.clone().any(|hand_in| hand_in.late.is_some());
        let has_times =
            hand_ins.any(|hand_in| hand_in.attempt.as_ref().is_some_and(|own| own.time.is_some()));
        let (severity, message) = match (&self.class.due, has_times) {
            (Some(_), false) if !any_late => (
                Severity::Note,
                "the download does not say when work was handed in; mark late work in matches.csv",
            ),
            (None, true) if self.penalty.is_some() => {
                (Severity::Warning, "there is a late penalty but no deadline; give --due")
            }
            _ => return None,
        };
        Some(Finding::new(severity, "lateness-unknown", message))
    }

    /// A doubt about a student whose open cases all got a mark by hand needs nobody any more.
    fn settle_findings(&mut self, results: &[Judgement]) {
        let students = |wanted: fn(&Judgement) -> bool| -> HashSet<&String> {
            let open =
                results.iter().filter(|result| matches!(result.status, Status::Review | Status::Missing));
            open.filter(|result| wanted(result)).filter_map(|result| result.student.as_ref()).collect()
        };
        let mut settled = &students(|result| result.mark().points().is_some())
            - &students(|result| result.mark() == Mark::Review);
        let has_set_total = |student: &&Student| student.adjustments.iter().any(|own| own.mark.is_some());
        settled.extend(self.class.students.iter().filter(has_set_total).map(|student| &student.id));
        for finding in &mut self.findings {
            let is_doubt = finding.severity == Severity::Error && finding.code != "not-on-roster";
            if (is_doubt || finding.code == "nothing-handed-in")
                && finding.student.as_ref().is_some_and(|id| settled.contains(id))
            {
                finding.severity = Severity::Note;
            }
        }
    }
}

fn grading(hand_in: &HandIn) -> Grading {
    let mut room = SOURCE_BYTES;
    let mut sources = Vec::new();
    for (name, path) in &hand_in.shown {
        if let Some(text) = excerpt(path, room) {
            room = room.saturating_sub(text.len() as u64);
            sources.push(SourceText { name: name.clone(), text });
        }
    }
    let texts: Vec<&str> = sources.iter().map(|source| source.text.as_str()).collect();
    let is_whole = !texts.iter().any(|text| text.ends_with("..."));
    let hashes: Vec<String> = hand_in.shown.iter().filter_map(|(_, path)| hash_of(path)).collect();
    Grading {
        attempt: hand_in.attempt.clone(),
        late: hand_in.late,
        digest: Some(short_hash(&hashes.join(" "))),
        fingerprint: is_whole
            .then(|| fingerprint(&texts, files::extension(&hand_in.source.main) == "py"))
            .flatten(),
        sources,
        ..Grading::default()
    }
}
