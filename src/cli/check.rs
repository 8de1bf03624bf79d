//! `judge check`.

use super::Exit;
use super::options::Options;
use super::output::Format;
use super::session::Session;
use super::shard::Work;
use crate::base::error::Result;
use crate::base::text;
use crate::message::msg;
use crate::report::terminal::{self, Detail};
use crate::results::{CheckedProblem, Finding, Report, Slice};
use crate::verify::changed;
use crate::verify::check::{self, Checked, Settings};

/// Check that problems are sound: inputs, answers, solutions, checker, samples and points
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge check                            every problem
  judge check maze-paths --fix           one problem, mending untidy test files
  judge check --strict --changed origin/main --format github")]
pub struct Args {
    /// Slugs, aliases or paths [default: the current folder's problem, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Mend line ends, encodings and stray blanks in test files
    #[arg(long)]
    fix: bool,
    /// Only the problems that differ from this git revision
    #[arg(long, value_name = "REF")]
    changed: Option<String>,
    /// Do only the Ith of N slices of the work, by problem; `judge merge` joins their reports
    #[arg(long, value_name = "I/N")]
    shard: Option<Slice>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let mut entries = session.here_or_all(&args.problems)?;
    if let Some(revision) = &args.changed {
        entries = changed::touched(&session.set.config, entries, revision)?;
    }
    let slugs: Vec<String> = entries.iter().map(|entry| entry.slug.clone()).collect();
    let mut shard = None;
    if let Some(slice) = args.shard {
        shard =
            Some(Work::new("check", &session, &args.problems)?.value(&(&slugs, args.strict)).shard(slice));
        entries =
            (0..).zip(entries).filter_map(|(place, entry)| slice.holds(place).then_some(entry)).collect();
    }
    let whole_scores =
        options.detail() == Detail::Verbose || options.format == Format::Json || options.out.is_some();
    let settings = Settings { fix: args.fix, whole_scores, allow: &session.set.config.allow };
    let checked = check::check(&session.engine, entries, settings, &|jobs| session.judge(jobs));
    let mut report = Report { strict: args.strict, shard, ..session.report("check") };
    if args.problems.is_empty() {
        // Renaming or removing a problem can break an assignment.
        let broken = session
            .set
            .config
            .assignments
            .keys()
            .filter_map(|name| session.set.select(&[], Some(name)).err());
        report.findings.extend(broken.map(|error| Finding::trouble(&error)));
    }
    for Checked { slug, tests, results, findings } in checked {
        report.problems.push(CheckedProblem { slug, tests });
        report.results.extend(results);
        report.findings.extend(findings);
    }
    let is_sound = !report.findings.iter().any(|finding| report.fails_on(finding));
    session.finish(&report, is_sound, |report| match &args.changed {
        Some(revision) if slugs.is_empty() && report.findings.is_empty() => {
            msg!(cli_check_unchanged, revision = text::one_line(revision)).worded() + "\n"
        }
        _ => terminal::check(report, options.detail()),
    })
}
