//! From the intake and the engine's judgements to a report with marks.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::adjustments::Adjustments;
use super::best_attempt::{self, Attempts};
use super::comments::Comments;
use super::course::{Course, excerpts, short_hash};
use super::intake::{Cell, HandIn, Intake, SourceSettings, Work};
use super::safety_net::{Judge, Place, SafetyNet};
use super::{fingerprint, in_doubt, marking};
use crate::base::files::quick_hash_of;
use crate::base::parallel;
use crate::base::units::{self, KIB};
use crate::cache::Derived;
use crate::engine::{Engine, Job};
use crate::message::{Joint, Message, msg};
use crate::problem::deadline::Penalty;
use crate::results::{
    Class, Code, Finding, Grading, Judgement, Mark, Match, MatchStatus, Report, Severity, Status,
};

/// The report shows this much of all the files of one program together.
const SOURCE_BYTES: u64 = 48 * KIB;

pub struct Grader<'a> {
    course: &'a Course,
    sources: SourceSettings<'a>,
    pub class: Class,
    /// One for each student.
    pub works: Vec<Work>,
    /// The earlier attempts that count instead of the latest.
    best: HashMap<Place, HandIn>,
    pub matches: Vec<Match>,
    /// Where each file of the download can be read.
    pub locations: HashMap<String, PathBuf>,
    pub findings: Vec<Finding>,
    /// What this run covers: everything, unless it is one shard of several.
    pub places: Vec<Place>,
    pub adjustments: Adjustments,
    pub comments: Comments,
    pub penalty: Option<Penalty>,
}

impl<'a> Grader<'a> {
    pub fn new(
        course: &'a Course,
        sources: SourceSettings<'a>,
        intake: Intake,
        title: String,
        due: Option<String>,
    ) -> Self {
        let (students, works): (Vec<_>, Vec<_>) = intake.students.into_iter().unzip();
        let problems: Vec<_> = course.problems.iter().map(|(about, _)| about.clone()).collect();
        let places = (0..students.len())
            .flat_map(|student| (0..problems.len()).map(move |problem| Place { student, problem }))
            .collect();
        let platform = intake.platform.map(str::to_owned);
        let findings = [course.findings(&works, sources.languages), intake.findings].concat();
        Self {
            course,
            sources,
            class: Class { title, due, platform, problems, students, ..Class::default() },
            works,
            best: HashMap::new(),
            matches: intake.matches,
            locations: intake.locations,
            findings,
            places,
            adjustments: Adjustments::default(),
            comments: Comments::default(),
            penalty: None,
        }
    }

    /// Where several files fit a problem and all earn the same points, there is nothing to ask.
    pub fn settle_ties(&mut self, judge: Judge) {
        for (place, note) in self.safety_net().settled_ties(judge) {
            let cell = &mut self.works[place.student].cells[place.problem];
            let Cell::Review(_, candidates) = std::mem::replace(cell, Cell::Missing) else { continue };
            let is_settled = |finding: &&mut Finding| {
                finding.student == note.student
                    && candidates.iter().any(|own| Some(&own.file) == finding.path.as_ref())
            };
            self.findings.iter_mut().filter(is_settled).for_each(|finding| finding.severity = Severity::Note);
            self.findings.push(note);
            *cell = Cell::HandedIn(Box::new(candidates[0].clone()));
        }
    }

    /// Where the assignment wants the best attempt, finds it.
    pub fn choose_attempts(&mut self, judge: Judge) {
        let attempts = Attempts { course: self.course, works: &self.works, penalty: self.penalty };
        self.best = attempts.better_than_latest(&self.places, judge);
        best_attempt::show_in_matches(&mut self.matches, &self.best, &self.works, &self.course.names.slugs);
    }

    pub fn count_earlier_attempts(&self) -> usize {
        self.works.iter().flat_map(|work| &work.earlier).map(Vec::len).sum()
    }

    /// A job for each program that counts, with its place.
    pub fn jobs(&self) -> (Vec<Place>, Vec<Job<'a>>) {
        let job = |&place: &Place| {
            Some((place, Job::new(self.course.ready(place.problem)?, self.hand_in(place)?.source.clone())))
        };
        self.places.iter().filter_map(job).unzip()
    }

    /// What a student has for each problem.
    pub fn cells(&self, student: usize) -> &[Cell] {
        &self.works[student].cells
    }

    /// All in the matching and the adjustments on which the judging of a student's work depends.
    pub fn all_that_decides(&self, student: usize) -> String {
        let work = &self.works[student];
        let cell = |cell: &Cell| match cell {
            Cell::HandedIn(own) => format!("{:?}", (&own.file, &own.shown, own.late, &own.source.language)),
            Cell::Review(question, _) => format!("{question:?}"),
            Cell::Missing => String::new(),
        };
        let cells: Vec<String> = work.cells.iter().chain(&work.disputed).map(cell).collect();
        let files: Vec<_> = work
            .files
            .iter()
            .map(|file| (&file.item.parts, file.late, file.is_late_by_hand(), &file.language))
            .collect();
        let problems = (0..work.cells.len()).map(Some).chain([None]);
        let marks: Vec<bool> = problems.map(|problem| self.adjustments.sets_mark(student, problem)).collect();
        format!("{:?}", (cells, files, &work.outcomes, marks))
    }

    /// Every file of the download that a mark may depend on.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.works.iter().flat_map(Work::paths)
    }

    /// Puts the class into `report`, and gives what became of each file in the end.
    /// `judged` has the result of each of the `jobs`.
    pub fn conclude(
        mut self,
        mut judged: HashMap<Place, Judgement>,
        judge: Judge,
        engine: &Engine,
        report: &mut Report,
    ) -> Vec<Match> {
        let (mut doubts, findings) = self.safety_net().doubts(&judged, judge, engine.settings.jobs);
        self.findings.extend(findings);
        let groups: HashMap<&str, &Vec<String>> = self
            .matches
            .iter()
            .filter(|row| row.students.len() > 1)
            .map(|row| (row.file.as_str(), &row.students))
            .collect();
        let gradings = parallel::map(&self.places, engine.settings.jobs, |place| {
            let hand_in = self.hand_in(*place).filter(|_| !doubts.contains_key(place))?;
            let group = groups.get(hand_in.file.as_str()).map(|ids| ids.to_vec()).unwrap_or_default();
            Some(Grading { group, ..grading(hand_in, &engine.derived) })
        });
        let charges_by_time = self.charges_by_time();
        for (place, grading) in std::mem::take(&mut self.places).into_iter().zip(gradings) {
            let mut result = self.result(place, judged.remove(&place), doubts.remove(&place));
            result.student = Some(self.class.students[place.student].id.clone());
            let grading = grading.unwrap_or_else(|| self.files_in_doubt(place, &mut result));
            let code = charges_by_time.then(|| self.ask_if_untimed(place, &mut result)).flatten();
            self.mark(place, &mut result, grading, code.unwrap_or(Code::CannotRun));
            report.results.push(result);
        }
        for (index, student) in self.class.students.iter_mut().enumerate() {
            student.adjustments = self.adjustments.take(index, None);
        }
        self.class.add_up(&report.results);
        settle_findings(&self.class, &report.results, &mut self.findings);
        self.findings.extend(self.idle_deadline());
        settle_matches(&mut self.matches, &report.results, &self.findings);
        report.findings.append(&mut self.findings);
        report.class = Some(self.class);
        self.matches
    }

    /// Puts the class into `report`, with nothing judged.
    pub fn outline(self, report: &mut Report) {
        report.findings.extend(self.findings);
        report.class = Some(Class { matches: self.matches, ..self.class });
    }

    fn hand_in(&self, place: Place) -> Option<&HandIn> {
        self.best.get(&place).or(self.works[place.student].hand_in(place.problem))
    }

    fn safety_net(&self) -> SafetyNet<'_> {
        let Self { course, sources, class, works, places, adjustments, .. } = self;
        SafetyNet { course, sources: *sources, students: &class.students, works, places, adjustments }
    }

    /// `doubt` is what the safety net has to say.
    fn result(&self, place: Place, judged: Option<Judgement>, doubt: Option<Message>) -> Judgement {
        let (about, ready) = &self.course.problems[place.problem];
        let unjudged =
            |status, message| Judgement::unjudged(&about.slug, about.max_tested_score(), status, message);
        match (&self.works[place.student].cells[place.problem], doubt) {
            (Cell::Review(question, _), Some(doubt)) => {
                unjudged(Status::Review, Some(Message::list(Joint::Semicolon, [question.message(), doubt])))
            }
            (Cell::Review(question, _), None) => unjudged(Status::Review, Some(question.message())),
            (_, Some(doubt)) => unjudged(Status::Review, Some(doubt)),
            (Cell::Missing, None) => unjudged(Status::Missing, None),
            (Cell::HandedIn(latest), None) => {
                let hand_in = self.best.get(&place).unwrap_or(latest);
                let failed = || unjudged(Status::Error, ready.as_ref().err().map(|error| error.with_place()));
                Judgement { submission: Some(hand_in.file.clone()), ..judged.unwrap_or_else(failed) }
            }
        }
    }

    /// The grading of a result for which no file counts.
    fn files_in_doubt(&self, place: Place, result: &mut Judgement) -> Grading {
        if result.status != Status::Review {
            return Grading::default();
        }
        let is_its =
            |own: &&Finding| own.student == result.student && own.problem.as_ref() == Some(&result.problem);
        let rivals: Vec<&str> =
            self.findings.iter().filter(is_its).filter_map(|own| own.path.as_deref()).collect();
        let work = &self.works[place.student];
        result.hints.extend(in_doubt::hints(work, place.problem));
        Grading { in_doubt: in_doubt::files(work, place.problem, &rivals), ..Grading::default() }
    }

    /// `code` is for the finding, should the mark stay open.
    fn mark(&mut self, place: Place, result: &mut Judgement, mut grading: Grading, code: Code) {
        let parts = &self.class.problems[place.problem].manual;
        grading.manual = self.adjustments.take_manual(place.student, place.problem, parts);
        grading.adjustments = self.adjustments.take(place.student, Some(place.problem));
        grading.comments = self.comments.on(place.student, place.problem, result, &grading);
        grading.late_percent = grading.late.map(|late| marking::late_percent(late, self.penalty));
        let warnings = marking::apply(result, grading);

        self.findings.extend(marking::unknown_days(result, self.penalty).into_iter().chain(warnings));
        let is_open = result.status == Status::Review && result.mark() == Mark::Review;
        if let Some(why) = result.message.clone().filter(|_| is_open && result.submission.is_some()) {
            self.findings.push(marking::about(result, Finding::error(code, why)));
        }
    }

    /// Whether times decide a penalty. A file that was added by hand, or whose time is in a form that is
    /// not read, would then escape it.
    fn charges_by_time(&self) -> bool {
        let mut hand_ins = self.works.iter().flat_map(|work| &work.cells).filter_map(Cell::hand_in);
        self.penalty.is_some() && self.class.due.is_some() && hand_ins.any(HandIn::has_time)
    }

    /// Hands a judged result to the teacher if its work has no time, and gives the code for that.
    fn ask_if_untimed(&self, place: Place, result: &mut Judgement) -> Option<Code> {
        self.hand_in(place).filter(|own| self.works[place.student].is_untimed(own))?;
        let points = units::points(result.score?);
        result.message = Some(msg!(grade_file_without_time, points));
        (result.status, result.verdict, result.score) = (Status::Review, None, None);
        result.groups.clear();
        Some(Code::LatenessUnknown)
    }

    /// A deadline without times, or times and a penalty without a deadline, make nobody late.
    fn idle_deadline(&self) -> Option<Finding> {
        let mut hand_ins = self.works.iter().flat_map(|work| &work.cells).filter_map(Cell::hand_in);
        let any_late = hand_ins.clone().any(|hand_in| hand_in.late.is_some());
        let has_times = hand_ins.any(HandIn::has_time);
        let (severity, message) = match (&self.class.due, has_times) {
            (Some(_), false) if !any_late => (Severity::Note, msg!(grade_no_times)),
            (None, true) if self.penalty.is_some() => (Severity::Warning, msg!(grade_no_deadline)),
            _ => return None,
        };
        Some(Finding::new(severity, Code::LatenessUnknown, message))
    }
}

/// A doubt about a student whose open cases all got a mark by hand needs nobody any more.
pub(super) fn settle_findings(class: &Class, results: &[Judgement], findings: &mut [Finding]) {
    let students = |wanted: fn(&Judgement) -> bool| -> HashSet<&String> {
        let open = results.iter().filter(|result| matches!(result.status, Status::Review | Status::Missing));
        open.filter(|result| wanted(result)).filter_map(|result| result.student.as_ref()).collect()
    };
    let mut settled = &students(|result| result.mark().points().is_some())
        - &students(|result| result.mark() == Mark::Review);
    let with_set_total =
        class.students.iter().filter(|student| student.adjustments.iter().any(|own| own.mark.is_some()));
    settled.extend(with_set_total.map(|student| &student.id));
    for finding in findings {
        let is_doubt = finding.severity == Severity::Error && finding.code != Code::NotOnRoster;
        if (is_doubt || finding.code == Code::NothingHandedIn)
            && finding.student.as_ref().is_some_and(|id| settled.contains(id))
        {
            finding.severity = Severity::Note;
        }
    }
}

/// Judging raises doubts about some files, and it or a mark by hand settles others.
fn settle_matches(rows: &mut [Match], results: &[Judgement], findings: &[Finding]) {
    let with_severity = |severity| -> HashMap<&String, &Finding> {
        let own = findings.iter().rev().filter(|finding| finding.severity == severity);
        own.filter_map(|finding| Some((finding.path.as_ref()?, finding))).collect()
    };
    let (doubts, notes) = (with_severity(Severity::Error), with_severity(Severity::Note));
    let counting: HashMap<&String, &String> =
        results.iter().filter_map(|result| Some((result.submission.as_ref()?, &result.problem))).collect();
    for row in rows {
        if let Some(doubt) = doubts.get(&row.file) {
            row.status = MatchStatus::Review;
            row.message.get_or_insert_with(|| doubt.message.clone());
        } else if notes.contains_key(&row.file) && row.message.take().is_some() {
            row.problem = counting.get(&row.file).map(|&slug| slug.clone());
            row.status = if row.problem.is_some() { MatchStatus::Counts } else { MatchStatus::PassedOver };
            row.reason = msg!(intake_reason_settled, reason = row.reason);
        }
    }
}

fn grading(hand_in: &HandIn, derived: &Derived) -> Grading {
    let (sources, sources_cut) = excerpts(&hand_in.shown, SOURCE_BYTES);
    let hashes: Vec<String> = hand_in.shown.iter().filter_map(|(_, path)| quick_hash_of(path)).collect();
    Grading {
        attempt: hand_in.attempt.clone(),
        late: hand_in.late,
        digest: Some(short_hash(&hashes.join(" "))),
        fingerprint: fingerprint::of_files(derived, &hand_in.shown),
        sources,
        sources_cut,
        ..Grading::default()
    }
}
