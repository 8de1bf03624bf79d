//! `judge run`.

use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use super::options::Options;
use super::progress::Progress;
use super::session::Session;
use super::{Exit, output};
use crate::base::error::{Error, IoContext, Result, suggest};
use crate::base::source::Source;
use crate::base::{files, scratch, text, units};
use crate::engine::{Job, Skipping};
use crate::problem::{Problem, Test};
use crate::report::terminal::{self, Detail};
use crate::results::{Judgement, Report, Verdict};
use crate::toolchain::{BuildError, Profile};
use crate::verify::explain::explain;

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
  judge run maze-paths a.cpp --explain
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
    /// The language, where the extension is not to decide, such as `pypy`
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let (name, paths) = session.split_targets(&args.targets);
    let given = paths
        .iter()
        .map(|path| source(&session, path, args.language.as_deref()))
        .collect::<Result<Vec<_>>>()?;
    if let Some(input) = &args.input {
        return show_output(&session, name.as_deref(), given, input);
    }
    let (mut problems, mut whole): (Vec<Problem>, Vec<Problem>) = Default::default();
    let mut work = Vec::new();
    for given in if given.is_empty() { vec![None] } else { given.into_iter().map(Some).collect() } {
        let entry = session.entry(name.as_deref(), given.as_ref().map(|source| source.main.as_path()))?;
        let known = problems.iter().position(|known| {
            entry.problem.as_ref().is_ok_and(|problem| problem.dir == known.dir && problem.slug == known.slug)
        });
        let index = known.unwrap_or(problems.len());
        if known.is_none() {
            whole.push(session.ready(entry)?);
            problems.push(only_tests(whole[index].clone(), &args.tests)?);
        }
        work.push((index, given.map_or_else(|| reference(&problems[index]), Ok)?));
    }
    let skipping = if args.fail_fast { Skipping::FailFast } else { Skipping::ByGroups };
    let jobs: Vec<Job> = work
        .iter()
        .map(|(index, source)| Job { skipping, ..Job::new(&problems[*index], source.clone()) })
        .collect();
    let mut results = session.judge(&jobs);
    if args.explain {
        // With every test, so that none that --test leaves out can come back as an example.
        let job = |(index, source): &(usize, Source)| Job::new(&whole[*index], source.clone());
        let progress = Progress::start("explaining", options);
        progress.add_work(jobs.len());
        explain(&session.engine, &work.iter().map(job).collect::<Vec<_>>(), &mut results, &|| {
            progress.advance(1)
        });
    }
    let report = Report { results, ..session.report("run") };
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
        ..Source::new(path)
    };
    match languages.of(&source) {
        Err(BuildError::Failed(error)) => Err(error),
        _ => Ok(source),
    }
}

fn reference(problem: &Problem) -> Result<Source> {
    let missing = || {
        Error::new("the problem has no reference solution")
            .path(&problem.dir)
            .advice("name a file to judge, or add reference.rs, reference.cpp or the like")
    };
    problem.reference.clone().ok_or_else(missing)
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
        return Err(Error::new(format!("there is no test `{unknown}`")).path(&problem.dir).advice(advice));
    }
    problem.tests =
        problem.tests.iter().filter(|test| names.iter().any(|name| picks(name, test))).cloned().collect();
    problem.groups.clear();
    problem.points = 0.0;
    Ok(problem)
}

/// `--input`: the program's output goes to stdout, and everything else to stderr.
fn show_output(session: &Session, name: Option<&str>, mut given: Vec<Source>, input: &Path) -> Result<Exit> {
    if given.len() > 1 {
        return Err(Error::new("--input shows one program's output").advice("name a single file"));
    }
    let config = &session.set.config;
    let problem = match session.entry(name, given.first().map(|source| source.main.as_path())) {
        Err(_) if name.is_none() && !given.is_empty() => Problem::new(&config.root, config.limits),
        entry => entry?.problem?,
    };
    let source = given.pop().map_or_else(|| reference(&problem), Ok)?;
    let program = match session.engine.build(&problem, &source, Profile::Contest) {
        Ok(program) => program,
        Err(BuildError::Rejected(said) | BuildError::TimedOut(said)) => {
            output::to_stderr(&format!(
                "{}\n",
                text::printable(
                    &said.replace(crate::toolchain::Plan::PLAIN_STEM, &files::stem(&source.main))
                )
            ));
            return Ok(Exit::Failure);
        }
        Err(BuildError::Review(error) | BuildError::NotInstalled(error) | BuildError::Failed(error)) => {
            return Err(error);
        }
    };
    let mut input = input.to_owned();
    if input == Path::new("-") {
        input = scratch::root()?.join("typed.in");
        std::fs::File::create(&input)
            .and_then(|mut file| io::copy(&mut io::stdin(), &mut file))
            .cannot("write it", &input)?;
    }
    let mut run = session.engine.run(&program, &problem, &Test::new("input", &input, None))?;
    output::to_stdout(|out| {
        run.output.rewind()?;
        if !io::IsTerminal::is_terminal(&io::stdout()) {
            return io::copy(&mut run.output, out).map(drop);
        }
        io::BufRead::split(io::BufReader::new(&run.output), b'\n')
            .try_for_each(|line| writeln!(out, "{}", text::printable(&text::from_bytes(&line?))))
    })?;
    output::to_stderr(&text::printable(&run.stderr.replace(&program.main_name, &source.name())));
    let Some(failure) = run.failure(&program) else {
        if session.options.detail() > Detail::Quiet {
            output::to_stderr(&format!(
                "({}, {})\n",
                units::time(run.outcome.cpu),
                units::size(run.outcome.memory)
            ));
        }
        return Ok(Exit::Success);
    };
    output::to_stderr(&terminal::paragraph(
        0,
        terminal::paint(failure.verdict, &format!("{}:", failure.verdict)),
        &failure.message.unwrap_or_default(),
    ));
    Ok(if failure.verdict == Verdict::Je { Exit::JudgeError } else { Exit::Failure })
}
