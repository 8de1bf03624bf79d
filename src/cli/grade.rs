//! `judge grade`: make the report of a class, then publish it.

use std::path::{Path, PathBuf};

use super::Exit;
use super::options::Options;
use super::progress::Progress;
use super::publish::{self, Publisher};
use super::session::Session;
use super::shard::Work;
use crate::base::error::{Error, Result};
use crate::base::{archive, paths, text};
use crate::class::{
    Collector, Course, Grader, Intake, Named, Pattern, Request, Roster, SourceSettings, TeacherFiles,
};
use crate::engine::{Engine, Job};
use crate::message::msg;
use crate::problem::deadline::{Due, Penalty};
use crate::problem::{Problem, ProblemSet};
use crate::results::{Match, Report, Severity, Slice};
use crate::source::Source;
use crate::source::language::Layout;
use crate::verify::explain::{Reader, explain};

/// Grade a class: from the download to the gradebook
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  judge grade                                   the folder submissions/
  judge grade hw3.zip --assignment hw3 --roster class.xlsx --out results
  judge grade hw3.zip --dry-run --out results   only match files, and write results/matches.csv
  judge grade hw3.zip --out results --fill canvas.csv --compare results/report.json

With --out it writes grades.csv, grades.xlsx, report.html, report.json and feedback/, and honours
the matches.csv and adjustments.csv in that folder.")]
pub struct Args {
    /// A folder, or a zip, tar, 7z or rar archive [default: submissions/]
    source: Option<PathBuf>,
    /// Grade only this problem; may be repeated
    #[arg(long = "problem", value_name = "NAME")]
    problems: Vec<String>,
    /// The class list, as CSV, xlsx, xls or ods
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How paths are built, such as "{problem}/{student}-*.cpp"; also {name}, {attempt} and **
    #[arg(long)]
    pattern: Option<Pattern>,
    /// Show which file counts for whom, and judge nothing
    #[arg(long)]
    dry_run: bool,
    /// Name the cause of each failure, and find a small input that the student may see
    #[arg(long, conflicts_with = "dry_run")]
    explain: bool,
    /// Corrections to the matching [default: matches.csv under --out]
    #[arg(long, value_name = "FILE")]
    matches: Option<PathBuf>,
    /// Marks decided by hand [default: adjustments.csv under --out]
    #[arg(long, value_name = "FILE")]
    adjustments: Option<PathBuf>,
    /// The deadline, such as 2026-10-08T23:59+08:00 [default: the assignment's]
    #[arg(long, value_name = "TIME")]
    due: Option<Due>,
    /// What late work loses, such as 20% or 10%/day [default: the assignment's]
    #[arg(long, value_name = "SHARE")]
    late_penalty: Option<Penalty>,
    /// Do only the Ith of N slices of the work, by student; `judge merge` joins their reports
    #[arg(long, value_name = "I/N", conflicts_with_all = ["dry_run", "publishing"])]
    shard: Option<Slice>,
    #[command(flatten)]
    publishing: publish::Args,
}

pub fn execute(mut args: Args, options: &Options) -> Result<Exit> {
    // A LemonLime contest brings its own problems, unless it lies inside a set that has others.
    let contest = args.source.as_deref().map(ProblemSet::of_contest).transpose()?.flatten();
    let session = match contest.filter(|set| set.config.submissions.ends_with("source")) {
        Some(set) => {
            args.source = None;
            Session { options, engine: Engine::new(&set.config, options.settings())?, set }
        }
        None => Session::open(options)?,
    };
    if !args.dry_run {
        require_sandbox(&session)?;
    }
    let course = course(&session, &args)?;
    if let Some(slice) = args.shard {
        return grade_shard(&session, &args, &course, slice);
    }
    let publisher =
        Publisher::open(&args.publishing, options, course.names.slugs[..course.names.graded].to_vec())?;
    let (grader, mut sheets) = take_in(&session, &args, &course, options.out.as_deref())?;
    publisher.check(&grader.class)?;
    if args.dry_run {
        let mut report = Report::new("grade");
        let matches = grader.matches.clone();
        grader.outline(&mut report);
        save_matches(&session, &mut sheets, &matches, &mut report)?;
        return publish::show(&report, options);
    }
    let (mut report, matches) = grade(&session, &args, grader);
    save_matches(&session, &mut sheets, &matches, &mut report)?;
    publisher.publish(report)
}

/// Brings `matches.csv` up to date, and reports on the teacher's sheets as they are now.
fn save_matches(
    session: &Session,
    sheets: &mut TeacherFiles,
    rows: &[Match],
    report: &mut Report,
) -> Result<()> {
    sheets.save_matches(rows, &|name| language(session, name))?;
    report.findings.extend(sheets.findings());
    Ok(())
}

fn language(session: &Session, name: &str) -> Result<(String, Layout)> {
    session.engine.languages().named(name).map(|language| (language.name.clone(), language.layout()))
}

fn grade(session: &Session, args: &Args, mut grader: Grader) -> (Report, Vec<Match>) {
    let judge = |jobs: &[Job]| if jobs.is_empty() { Vec::new() } else { session.judge(jobs) };
    grader.settle_ties(&judge);
    let (places, jobs) = grader.jobs();
    let mut judgements = judge(&jobs);
    let mut findings = crate::class::reference::doubts(&session.engine, &jobs, &judgements);
    findings.extend(crate::engine::layout::warnings(&jobs, &judgements));
    if args.explain {
        let progress = Progress::start(&msg!(progress_explaining).worded(), session.options);
        progress.add_work(jobs.len());
        findings.extend(explain(&session.engine, &jobs, &mut judgements, Reader::Student, &|| {
            progress.advance(1)
        }));
    }
    let mut report = session.report("grade");
    report.findings.extend(findings);
    let judged = places.into_iter().zip(judgements).collect();
    let matches = grader.conclude(judged, &judge, &session.engine, &mut report);
    (report, matches)
}

/// A shard publishes nothing but its own report, so all shards can share one `--out`.
fn grade_shard(session: &Session, args: &Args, course: &Course, slice: Slice) -> Result<Exit> {
    let (mut grader, mut sheets) = take_in(session, args, course, session.options.out.as_deref())?;
    let files: Vec<_> =
        grader.matches.iter().map(|row| (&row.students, &row.problem, row.late, row.status)).collect();
    let work = Work::new("grade", session, &args.problems)?.value(&(
        &grader.class,
        files,
        &grader.adjustments,
        grader.penalty,
    ));
    let shard = work.files(grader.paths()).shard(slice);
    grader.places.retain(|place| slice.holds(place.student));
    // Each shard judges other students, so all write the sheet as it is before judging.
    let matches = grader.matches.clone();
    let mut report = Report { shard: Some(shard), ..grade(session, args, grader).0 };
    save_matches(session, &mut sheets, &matches, &mut report)?;
    session.finish(&report, report.count(Severity::Error) == 0, |report| {
        let judged = report.results.iter().filter(|result| result.submission.is_some()).count();
        let (Slice { index, count }, judged) = (slice, text::count(judged, "submission"));
        format!("Shard {index} of {count}: {judged}. `judge merge` gives the marks.\n")
    })
}

/// Who handed in what for these problems: each student's id, the problem's index and the program.
pub fn handed_in(
    session: &Session,
    source: Option<&Path>,
    problems: &[Problem],
) -> Result<Vec<(String, usize, Source)>> {
    require_sandbox(session)?;
    let graded = problems.iter().map(|problem| (problem.clone(), Ok(problem.clone()))).collect();
    let course =
        Course::new(graded, &whole_set(session), session.options.assignment.as_deref(), &session.engine);
    let args = Args { source: source.map(Path::to_owned), ..Args::default() };
    let (grader, _) = take_in(session, &args, &course, None)?;
    let (places, jobs) = grader.jobs();
    let programs = places.into_iter().zip(jobs);
    Ok(programs
        .map(|(place, job)| (grader.class.students[place.student].id.clone(), place.problem, job.source))
        .collect())
}

fn require_sandbox(session: &Session) -> Result<()> {
    if session.options.settings().sandbox && !session.engine.sandbox.confines() {
        return Err(Error::new(
            "this kernel has no Landlock, so students' programs could read and change your files",
        )
        .advice("see `judge doctor`, or accept that with --sandbox off"));
    }
    Ok(())
}

/// Every problem that can be read, with the assignment's aliases first.
fn whole_set(session: &Session) -> Vec<Problem> {
    let entries = session.select(&[]).into_iter().chain(session.set.select(&[], None)).flatten();
    entries.filter_map(|entry| entry.problem.ok()).collect()
}

/// An unreadable problem stops the run, since its names and points are unknown. One that is read but
/// cannot be judged stops no other.
fn course(session: &Session, args: &Args) -> Result<Course> {
    let mut graded = Vec::new();
    for entry in session.select(&args.problems)? {
        let read = entry.problem.clone()?;
        graded.push((read.clone(), if args.dry_run { Ok(read) } else { session.ready(entry) }));
    }
    if graded.iter().all(|(_, ready)| ready.is_err()) {
        graded[0].1.clone()?;
    }
    let is_part = !args.problems.is_empty() || session.options.assignment.is_some();
    let others = if is_part { whole_set(session) } else { Vec::new() };
    Ok(Course::new(graded, &others, session.options.assignment.as_deref(), &session.engine))
}

/// Reads the download, the roster and the teacher's own files.
fn take_in<'a>(
    session: &'a Session,
    args: &'a Args,
    course: &'a Course,
    out: Option<&'a Path>,
) -> Result<(Grader<'a>, TeacherFiles<'a>)> {
    let (options, config, languages) = (session.options, &session.set.config, session.engine.languages());
    let (encoding, threads) = (options.encoding, session.engine.settings.jobs);
    let source = args.source.clone().unwrap_or_else(|| config.submissions.clone());
    if args.source.is_none() && !source.exists() {
        return Err(Error::new("there is no such folder")
            .path(source)
            .advice("name the download: `judge grade hw3.zip`"));
    }
    [&source].into_iter().chain(&options.out).for_each(|path| session.engine.sandbox.hide(path));
    let assignment = options.assignment.as_ref().and_then(|name| config.assignments.get(name));
    let due = args.due.as_ref().or(assignment.and_then(|assignment| assignment.due.as_ref()));
    let due = due.map(Due::checked).transpose()?;

    let (roster, matches, adjustments) =
        (args.roster.as_deref(), args.matches.as_deref(), args.adjustments.as_deref());
    let mut sheets =
        TeacherFiles::open(&source, Named { out, roster, matches, adjustments }, encoding, &course.names)?;
    let given =
        [&options.out, &args.publishing.fill, &config.file].into_iter().flatten().chain([&config.problems]);
    let own_files: Vec<PathBuf> =
        given.cloned().chain(sheets.paths()).filter_map(|path| path.canonicalize().ok()).collect();
    let download = Collector { own_files: &own_files, languages, encoding, threads }.collect(&source)?;
    sheets.expect(download.names().chain(course.names.spellings()));
    let roster = sheets.roster()?.map(|sheet| Roster::read(&sheet)).transpose()?;
    let matches = sheets.matches(&|name| language(session, name))?;

    let sources = SourceSettings { languages, encoding, include: &config.include };
    let (names, pattern) = (&course.names, args.pattern.as_ref());
    let request =
        Request { names, roster: roster.as_ref(), pattern, due, matches: &matches, sources, threads };
    let mut intake = Intake::take(download, &request)?;
    intake.findings.extend(roster.into_iter().flat_map(|roster| roster.notes));

    let name = paths::name(&source.canonicalize().unwrap_or(source));
    let title =
        options.assignment.clone().unwrap_or_else(|| archive::stem(&name).unwrap_or(&name).to_owned());
    let mut grader = Grader::new(course, sources, intake, title, due.map(Due::to_string));
    grader.penalty = args.late_penalty.or(assignment.and_then(|assignment| assignment.late_penalty));
    grader.adjustments = sheets.adjustments(&grader.class)?;
    Ok((grader, sheets))
}
