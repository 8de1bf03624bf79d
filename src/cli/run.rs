//! `judge run`.

use std::path::{Path, PathBuf};

use super::options::Options;
use super::progress::Progress;
use super::session::Session;
use super::{Exit, output, try_input, watch};
use crate::base::error::{Error, Result, suggest};
use crate::base::paths;
use crate::engine::{Job, Skipping};
use crate::message::msg;
use crate::problem::{Problem, Test, unpacked_archives};
use crate::report::terminal::{self, Detail};
use crate::results::{Judgement, Report};
use crate::source::Source;
use crate::toolchain::BuildError;
use crate::verify::explain::{Reader, explain};

/// Judge programs on one problem
#[derive(clap::Args)]
#[command(
    override_usage = "judge run [OPTIONS] [PROBLEM] [FILE]...",
    after_help = "\
Examples:
  judge run a.cpp                        the tests lie beside it, or its name tells the problem
  judge run maze-paths a.cpp b.py        two programs on a problem of the set
  judge run maze-paths                   the reference
  judge run maze-paths a.cpp --test sample/1
  judge run maze-paths a.cpp --explain --watch
  judge run maze-paths a.py --language pypy --input my.in"
)]
pub struct Args {
    /// A slug, an alias or a path, then sources or executables [default: the reference]
    #[arg(value_name = "PROBLEM, FILE")]
    targets: Vec<PathBuf>,
    /// Judge only this test or folder of tests, for no points; may be repeated
    #[arg(long = "test", value_name = "NAME")]
    tests: Vec<String>,
    /// Judge nothing: show what the program prints for this input (`-` reads stdin)
    #[arg(long, value_name = "FILE", conflicts_with = "tests")]
    input: Option<PathBuf>,
    /// Skip every test after the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Name the cause of a failure, and find a small input that shows it
    #[arg(long, conflicts_with = "input")]
    explain: bool,
    /// Judge again whenever the program or the problem is saved
    #[arg(long)]
    watch: bool,
    /// The language, where the extension is not to decide, such as `pypy`
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    if !args.watch {
        return once(&args, options);
    }
    let session = Session::open(options)?;
    let (name, paths) = session.split_targets(&args.targets);
    let problem =
        session.entry(name.as_deref(), paths.first().map(PathBuf::as_path)).and_then(|entry| entry.problem);
    // A source's folder holds its headers and modules.
    let folders = paths.iter().map(|path| Source::new(path).folder().to_owned());
    let places = folders
        .chain(args.input.clone())
        .chain(session.set.config.file.clone())
        .chain(unpacked_archives())
        .chain(problem.iter().flat_map(files_of));
    let places: Vec<PathBuf> = places.filter_map(|place| std::path::absolute(place).ok()).collect();
    if paths.is_empty() {
        problem?;
    }
    watch::forever(&places, options, || once(&args, options))
}

/// Where a problem's files are. An archive's copy is left out: it changes only with the archive.
fn files_of(problem: &Problem) -> Vec<PathBuf> {
    let reference = problem.authoring.reference.as_ref().map(|source| source.main.clone());
    let places =
        [problem.origin.dir.clone()].into_iter().chain(problem.origin.config.clone()).chain(reference);
    places.filter(|place| paths::inside_package(place).is_none()).collect()
}

fn once(args: &Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let (name, paths) = session.split_targets(&args.targets);
    let given = paths
        .iter()
        .map(|path| source(&session, path, args.language.as_deref()))
        .collect::<Result<Vec<_>>>()?;
    if let Some(input) = &args.input {
        return try_input::show_output(&session, name.as_deref(), given, input);
    }
    let (mut problems, mut whole): (Vec<Problem>, Vec<Problem>) = Default::default();
    let mut work = Vec::new();
    for given in if given.is_empty() { vec![None] } else { given.into_iter().map(Some).collect() } {
        let entry = session.entry(name.as_deref(), given.as_ref().map(|source| source.main.as_path()))?;
        let known = problems.iter().position(|known| {
            entry
                .problem
                .as_ref()
                .is_ok_and(|problem| problem.origin.dir == known.origin.dir && problem.slug == known.slug)
        });
        let index = known.unwrap_or(problems.len());
        if known.is_none() {
            let mut problem = session.ready(entry)?;
            problem.building.prefers_pypy &= args.language.is_none();
            whole.push(problem);
            problems.push(only_tests(whole[index].clone(), &args.tests)?);
        }
        work.push((
            index,
            match given {
                Some(source) if args.language.is_none() => with_stated_standards(source, &problems[index]),
                Some(source) => source,
                None => reference(&problems[index])?,
            },
        ));
    }
    let skipping = if args.fail_fast { Skipping::FailFast } else { Skipping::ByGroups };
    let jobs: Vec<Job> = work
        .iter()
        .map(|(index, source)| Job { skipping, ..Job::new(&problems[*index], source.clone()) })
        .collect();
    let mut results = session.judge(&jobs);
    let mut findings = Vec::new();
    if args.explain {
        // With every test, so that none that --test leaves out can come back as an example.
        let job = |(index, source): &(usize, Source)| Job::new(&whole[*index], source.clone());
        let progress = Progress::start(&msg!(progress_explaining).worded(), options);
        progress.add_work(jobs.len());
        findings = explain(
            &session.engine,
            &work.iter().map(job).collect::<Vec<_>>(),
            &mut results,
            Reader::Author,
            &|| progress.advance(1),
        );
    }
    let mut report = Report { results, ..session.report("run") };
    report.findings.extend(whole.iter().flat_map(Problem::passed_over).chain(findings));
    session.finish(&report, report.results.iter().all(Judgement::is_accepted), |report| {
        let shown: Vec<String> =
            report.results.iter().map(|result| terminal::judgement(result, options.detail())).collect();
        shown.join(if options.detail() == Detail::Quiet { "" } else { "\n" })
            + &output::findings(report, options)
    })
}

/// A file that is missing or in no known language is wrong usage here, not a JE.
pub fn source(session: &Session, path: &Path, language: Option<&str>) -> Result<Source> {
    let languages = session.engine.languages();
    let language = language.map(|name| languages.named(name)).transpose()?;
    let source = Source {
        language: language.map(|language| language.name.clone()),
        include: session.set.config.include.clone(),
        encoding: session.options.encoding,
        ..Source::new(path)
    };
    match languages.of(&source) {
        Err(BuildError::Failed(error)) => Err(error),
        _ => Ok(source),
    }
}

/// A package's own solution is built as `check` builds it, also when it is named by its path.
fn with_stated_standards(source: Source, problem: &Problem) -> Source {
    let real = source.main.canonicalize().ok();
    let mut solutions = problem.authoring.solutions.iter().map(|solution| &solution.source);
    match solutions.find(|own| real.is_some() && own.main.canonicalize().ok() == real) {
        Some(own) => Source { standards: own.standards.clone(), ..source },
        None => source,
    }
}

pub fn reference(problem: &Problem) -> Result<Source> {
    let missing = || Error::new(msg!(cli_run_no_reference)).path(&problem.origin.dir);
    problem.authoring.reference.clone().ok_or_else(missing)
}

fn only_tests(mut problem: Problem, names: &[String]) -> Result<Problem> {
    if names.is_empty() {
        return Ok(problem);
    }
    let picks = |name: &str, test: &Test| {
        let name = name.strip_suffix(".in").unwrap_or(name);
        Path::new(&test.name).starts_with(name) || test.input.with_extension("").ends_with(name)
    };
    let exact = |name: &str| problem.tests.iter().any(|test| test.name == name);
    let picks = |name: &str, test: &Test| if exact(name) { test.name == name } else { picks(name, test) };
    if let Some(unknown) = names.iter().find(|name| !problem.tests.iter().any(|test| picks(name, test))) {
        let advice = suggest(unknown, problem.tests.iter().map(|test| test.name.as_str()));
        return Err(Error::new(msg!(cli_run_unknown_test, unknown)).path(&problem.origin.dir).advice(advice));
    }
    problem.tests =
        problem.tests.iter().filter(|test| names.iter().any(|name| picks(name, test))).cloned().collect();
    problem.scoring.groups.clear();
    problem.scoring.points = 0.0;
    Ok(problem)
}
