//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use colored::Colorize;

use super::options::Options;
use super::session::Session;
use super::{Exit, hunting, output, run};
use crate::base::error::{Error, Result};
use crate::base::{files, paths, text};
use crate::message::msg;
use crate::problem::Problem;
use crate::report::terminal::{self, Detail};
use crate::results::{Report, Verdict};
use crate::verify::search::{Bench, Inputs, oracle_of};
use crate::verify::stress::{self, Outcome};

/// A longer input is not spelt out in the command that adds it.
const MOST_TYPED_BYTES: usize = 200;

/// Find a small input on which a program fails
#[derive(clap::Args)]
#[command(
    override_usage = "judge stress [OPTIONS] [PROBLEM] FILE",
    after_help = "\
Examples:
  judge stress maze-paths a.cpp            against the reference, on inputs from the description
  judge stress maze-paths a.cpp --save     and add the failing input as a test
  judge stress a.cpp --against slow.py --generator gen.py      three files, and no problem

With --out DIR, the failing input is also written to DIR/failing.in."
)]
pub struct Args {
    /// A slug, an alias or a path, then a source or an executable
    #[arg(value_name = "PROBLEM, FILE", required = true)]
    targets: Vec<PathBuf>,
    /// The program whose answers count [default: the reference]
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Take inputs only from this program, which gets a seed as its argument
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// The generator's arguments, such as "10 {seed}"
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    args: Option<String>,
    /// The same seed tries the same inputs [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search; shrinking may take half as long again
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = hunting::budget)]
    time: Duration,
    /// Add the failing input to the problem's tests
    #[arg(long)]
    save: bool,
    /// The language of FILE, where the extension is not to decide, such as `pypy`
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let engine = &session.engine;
    let (name, [path]) = session.split_targets(&args.targets) else {
        return Err(Error::new(msg!(cli_stress_one_program)));
    };
    let source = run::source(&session, path, args.language.as_deref())?;
    let given =
        |path: &Option<PathBuf>| path.as_ref().map(|path| run::source(&session, path, None)).transpose();
    let (against, generator) = (given(&args.against)?, given(&args.generator)?);
    let config = &session.set.config;
    // The stored tests play no part, so a problem may still be without any.
    let mut problem = match session.entry(name.as_deref(), Some(path)) {
        Err(_) if name.is_none() && against.is_some() && generator.is_some() => {
            Problem::new(&config.root, config.limits)
        }
        entry => entry?.problem?,
    };
    if args.save {
        hunting::check_writable(&problem)?;
    }
    engine.prepare(&mut problem)?;
    let words = args
        .args
        .as_deref()
        .map(|words| shlex::split(words).ok_or_else(|| Error::new(msg!(cli_stress_open_quote))));
    let inputs = match (generator.as_ref(), words.transpose()?) {
        (None, None) => Inputs::of(engine, &problem)?,
        (generator, words) => {
            let missing = || Error::new(msg!(cli_stress_no_generator));
            let generator = generator.or(problem.authoring.generator.as_ref()).ok_or_else(missing)?;
            Inputs::from_generator(engine, generator, &words.unwrap_or_default())?
        }
    };
    let bench = Bench::new(engine, &problem, against.as_ref().or(oracle_of(&problem)), inputs)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let Outcome { figures, failure, setbacks, is_exhausted } =
        hunting::timed(msg!(progress_stressing), args.time, options, |watcher| {
            stress::stress(&bench, &source, seed, args.time, watcher)
        })?;

    let verdict = figures.counterexample.as_ref().map(|example| example.verdict);
    let input = failure.as_ref().and_then(|failure| failure.input.clone());
    let mut report = Report { stress: Some(figures), ..session.report("stress") };
    report.findings.extend(setbacks);
    let mut next_step = None;
    if let Some(input) = &input {
        let file = options.out.as_ref().map(|dir| dir.join("failing.in"));
        file.iter().try_for_each(|file| files::write(file, input))?;
        if args.save {
            let answered = problem.with_reference(problem.authoring.reference.clone().or(against));
            report.findings.extend(hunting::save(
                &session,
                &answered,
                "stress",
                std::slice::from_ref(input),
            )?);
        } else if problem.origin.foreign.is_none() && problem.authoring.reference.is_some() {
            next_step = Some(command_to_add(
                name.as_deref().unwrap_or(&paths::shown(&problem.origin.dir)),
                input,
                file,
                seed,
            ));
        }
    }
    let rest = output::findings(&report, options);
    report.findings.splice(..0, failure);
    let exit = session.finish(&report, verdict.is_none(), |report| {
        let shown =
            report.stress.iter().map(|figures| terminal::stress(figures, is_exhausted, options.detail()));
        let next_step = next_step.filter(|_| options.detail() > Detail::Quiet);
        // Never folded, so that it can be copied.
        let next_step = next_step.map(|line| {
            format!("\n{}\n  {}\n", msg!(cli_stress_to_add).worded().bold(), text::one_line(&line))
        });
        shown.chain(next_step).collect::<String>() + &rest
    })?;
    Ok(if verdict == Some(Verdict::Je) { Exit::JudgeError } else { exit })
}

fn command_to_add(problem: &str, input: &str, file: Option<PathBuf>, seed: u64) -> String {
    let quoted = |words: Vec<String>| shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    let add = |file: String| quoted(vec!["judge".into(), "add".into(), problem.into(), file]);
    let is_plain = input.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte));
    match file {
        Some(file) => add(paths::shown(&file)),
        None if is_plain && input.len() <= MOST_TYPED_BYTES => {
            format!(
                "printf '%s\\n' {} | {}",
                quoted(input.lines().map(str::to_owned).collect()),
                add("-".into())
            )
        }
        None => {
            let typed: Vec<String> = std::env::args_os().skip(1).map(paths::as_text).collect();
            let has_seed = typed.iter().any(|word| word.starts_with("--seed"));
            format!(
                "judge {}{} --save",
                quoted(typed),
                if has_seed { String::new() } else { format!(" --seed {seed}") }
            )
        }
    }
}
