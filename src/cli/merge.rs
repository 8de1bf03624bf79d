//! `judge merge`.

use std::path::{Path, PathBuf};

use super::options::Options;
use super::publish::{self, Publisher};
use super::{Exit, output};
use crate::base::error::Result;
use crate::base::paths;
use crate::class::{Adjustments, TeacherFiles};
use crate::problem::{Problem, ProblemSet};
use crate::report::terminal;
use crate::results::{self, Report};

/// Join the reports of `--shard` runs into the results of a single run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge grade hw3.zip --out results --shard 1/2     on one machine
  judge grade hw3.zip --out results --shard 2/2     on another
  judge merge results/shard-*.json --out results

Exits with 1, and writes nothing, unless every shard is there once.")]
pub struct Args {
    /// The JSON report of each shard
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    /// Marks decided by hand [default: adjustments.csv under --out, and beside the reports]
    #[arg(long, value_name = "FILE")]
    adjustments: Option<PathBuf>,
    #[command(flatten)]
    publishing: publish::Args,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let parts = args
        .reports
        .iter()
        .map(|path| Ok((paths::shown(path), Report::read(path)?)))
        .collect::<Result<_>>()?;
    let mut report = match results::merge(parts) {
        Ok(report) => report,
        Err(findings) => {
            output::show(&Report { findings, ..Report::new("merge") }, options, |report| {
                output::findings(report, options)
            })?;
            return Ok(Exit::Failure);
        }
    };
    // Whatever else the shards found has shown in their own exit codes.
    let exit = if report.has_judge_error() { Exit::JudgeError } else { Exit::Success };
    if let Some(class) = &report.class {
        let problems = class.problems.iter().map(|problem| problem.slug.clone()).collect();
        let publisher = Publisher::open(&args.publishing, options, problems)?;
        publisher.check(class)?;
        let set = problems_here(options.assignment.as_ref().unwrap_or(&class.title));
        let (paths, findings) = match &args.adjustments {
            Some(path) => (vec![path.clone()], Vec::new()),
            None => Adjustments::files_in(&folders(&args, options)),
        };
        report.findings.extend(findings);
        TeacherFiles::adjust_merged(&mut report, &paths, &set, options.encoding)?;
        publisher.publish(report)?;
    } else {
        output::show(&report, options, |report| terminal::check(report, options.detail()))?;
        options.out.iter().try_for_each(|dir| output::save_json(&report, dir))?;
    }
    Ok(exit)
}

/// Where the shards were graded into, and where the results go.
fn folders<'a>(args: &'a Args, options: &'a Options) -> Vec<&'a Path> {
    let beside = args.reports.first().and_then(|report| report.parent());
    let mut folders: Vec<&Path> = beside.into_iter().chain(options.out.as_deref()).collect();
    folders.dedup_by_key(|folder| folder.join(".").canonicalize().ok());
    folders
}

/// A merge needs no problem set, but one that is at hand knows the problems' other names.
fn problems_here(assignment: &str) -> Vec<Problem> {
    let Ok(set) = ProblemSet::discover(Path::new(".")) else { return Vec::new() };
    let entries = set.select(&[], Some(assignment)).into_iter().chain(set.select(&[], None)).flatten();
    entries.filter_map(|entry| entry.problem.ok()).collect()
}
