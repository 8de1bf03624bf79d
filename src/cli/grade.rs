//! `judge grade`: make the report of a class, then publish it.

use std::path::{Path, PathBuf};

use super::Exit;
use super::options::Options;
use super::progress::Progress;
use super::publish::{self, Publisher};
use super::session::Session;
use super::shard::Work;
use crate::base::deadline::{Due, Penalty};
use crate::base::error::{Error, Result};
use crate::base::source::Source;
use crate::base::{archive, files, text};
use crate::class::{Adjustments, Course, Grader, Intake, Kind, Matches, Pattern, Request, Roster};
use crate::engine::Engine;
use crate::problem::{Problem, ProblemSet};
use crate::results::{Finding, Match, Report, Severity, Slice};
use crate::toolchain::{BuildError, Languages};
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
    let (grader, matches) = take_in(&session, &args, &course, options.out.as_deref())?;
    publisher.check(&grader.class)?;
    if args.dry_run {
        let mut report = Report::new("grade");
        grader.outline(matches, &mut report);
        return publish::show(&report, options);
    }
    publisher.publish(grade(&session, &args, grader))
}

fn grade(session: &Session, args: &Args, grader: Grader) -> Report {
    let jobs = grader.jobs(&session.set.config.include);
    let mut judgements = session.judge(&jobs);
    let mut findings = crate::class::reference::doubts(&session.engine, &jobs, &judgements);
    if args.explain {
        let progress = Progress::start("explaining", session.options);
        progress.add_work(jobs.len());
        findings.extend(explain(&session.engine, &jobs, &mut judgements, Reader::Student, &|| {
            progress.advance(1)
        }));
    }
    let mut report = session.report("grade");
    report.findings.extend(findings);
    grader.conclude(judgements, session.engine.settings.jobs, &mut report);
    report
}

/// A shard publishes nothing but its own report, so all shards can share one `--out`.
fn grade_shard(session: &Session, args: &Args, course: &Course, slice: Slice) -> Result<Exit> {
    let (mut grader, matches) = take_in(session, args, course, session.options.out.as_deref())?;
    let files: Vec<_> = matches
        .iter()
        .filter(|row| row.problem.is_some())
        .map(|row| (&row.students, &row.problem, row.late))
        .collect();
    let work = Work::new("grade", session, &args.problems)?.value(&(
        &grader.class,
        files,
        &grader.adjustments,
        grader.penalty,
    ));
    let shard = grader.jobs(&[]).iter().fold(work, |work, job| work.source(&job.source)).shard(slice);
    grader.places.retain(|place| slice.holds(place.student));
    let report = Report { shard: Some(shard), ..grade(session, args, grader) };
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
    let sources = grader.jobs(&session.set.config.include).into_iter().map(|job| job.source);
    let places = grader.places.iter().filter(|place| grader.hand_in(**place).is_some());
    Ok(places
        .zip(sources)
        .map(|(place, source)| (grader.class.students[place.student].id.clone(), place.problem, source))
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

/// Reads the roster, the download and the teacher's own files, and brings `matches.csv` up to date.
fn take_in<'a>(
    session: &Session,
    args: &Args,
    course: &'a Course,
    out: Option<&Path>,
) -> Result<(Grader<'a>, Vec<Match>)> {
    let (options, config, languages) = (session.options, &session.set.config, session.engine.languages());
    let source = args.source.clone().unwrap_or_else(|| config.submissions.clone());
    if args.source.is_none() && !source.exists() {
        return Err(Error::new("there is no such folder")
            .path(source)
            .advice("name the download: `judge grade hw3.zip`"));
    }
    [&source].into_iter().chain(&options.out).for_each(|path| session.engine.sandbox.hide(path));
    let assignment = options.assignment.as_ref().and_then(|name| config.assignments.get(name));
    let due = args.due.as_ref().or(assignment.and_then(|assignment| assignment.due.as_ref()));
    let roster = args.roster.as_deref().map(Roster::read).transpose()?;
    let under_out = |name: &str| out.map(|dir| dir.join(name));
    let existing =
        |given: &Option<PathBuf>, name| given.clone().or(under_out(name).filter(|path| path.exists()));
    let matches_path = existing(&args.matches, Matches::FILE_NAME);
    let adjustments_path = existing(&args.adjustments, Adjustments::FILE_NAME);
    let language =
        |name: &str| languages.named(name).map(|language| (language.name.clone(), language.layout()));
    let matches = matches_path
        .as_ref()
        .map(|path| Matches::read(path, &course.names, &language))
        .transpose()?
        .unwrap_or_default();
    let given =
        [&args.roster, &matches_path, &adjustments_path, &options.out, &args.publishing.fill, &config.file];
    let own_files =
        given.into_iter().flatten().chain([&config.problems]).filter_map(|path| path.canonicalize().ok());
    let mut intake = Intake::take(&Request {
        source: &source,
        names: &course.names,
        roster: roster.as_ref(),
        pattern: args.pattern.as_ref(),
        due,
        matches: &matches,
        matches_path: matches_path.as_deref().unwrap_or(Path::new("")),
        own_files: &own_files.collect::<Vec<_>>(),
        kind_of: &|path| kind_of(path, languages),
        threads: session.engine.settings.jobs,
    })?;
    intake.findings.extend(roster.into_iter().flat_map(|roster| roster.notes));
    let rows = intake.take_matches();
    let name = files::name(&source.canonicalize().unwrap_or(source));
    let title =
        options.assignment.clone().unwrap_or_else(|| archive::stem(&name).unwrap_or(&name).to_owned());
    let mut grader = Grader::new(course, intake, title, due.map(Due::to_string));
    grader.penalty = args.late_penalty.or(assignment.and_then(|assignment| assignment.late_penalty));
    if let Some(path) = &adjustments_path {
        let (adjustments, idle) = Adjustments::read(path, &grader.class, &course.names)?;
        grader.adjustments = adjustments;
        grader.findings.extend(idle);
    }
    for (given, name) in [(&args.matches, Matches::FILE_NAME), (&args.adjustments, Adjustments::FILE_NAME)] {
        grader
            .findings
            .extend(under_out(name).filter(|_| given.is_none()).and_then(|path| unread_twin(&path)));
    }
    // With --matches, a sheet under --out has not been read, and its corrections would be lost.
    if let Some(path) = under_out(Matches::FILE_NAME).filter(|_| args.matches.is_none()) {
        files::write(&path, matches.write(&rows))?;
    }
    if let Some(path) = under_out(Adjustments::FILE_NAME).filter(|_| adjustments_path.is_none()) {
        files::write(&path, Adjustments::template())?;
    }
    Ok((grader, rows))
}

/// A spreadsheet program urges its user to save a CSV file in its own format instead.
fn unread_twin(path: &Path) -> Option<Finding> {
    let twin =
        ["xlsx", "xls", "ods"].map(|end| path.with_extension(end)).into_iter().find(|twin| twin.exists())?;
    let (name, option) = (files::name(path), files::stem(path));
    let message = format!("only {name} is read; name this file with --{option}, or remove it");
    Some(Finding::error("unread-sheet", message).path(&twin))
}

fn kind_of(path: &Path, languages: &Languages) -> Kind {
    match languages.of(&Source::new(path)) {
        Ok(language) if language.is_executable() => Kind::Executable,
        Ok(language) => Kind::Source(language.layout()),
        Err(BuildError::Review(_)) => Kind::Foreign,
        Err(_) => Kind::Other,
    }
}
