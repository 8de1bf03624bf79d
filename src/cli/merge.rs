//! `judge merge`.

use std::path::PathBuf;

use super::options::Options;
use super::publish::{self, Publisher};
use super::{Exit, output};
use crate::base::error::Result;
use crate::base::files;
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
    #[command(flatten)]
    publishing: publish::Args,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let parts = args
        .reports
        .iter()
        .map(|path| Ok((files::shown(path), Report::read(path)?)))
        .collect::<Result<_>>()?;
    let report = match results::merge(parts) {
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
        publisher.publish(report)?;
    } else {
        output::show(&report, options, |report| terminal::check(report, options.detail()))?;
        options.out.iter().try_for_each(|dir| output::save_json(&report, dir))?;
    }
    Ok(exit)
}
