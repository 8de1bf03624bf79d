//! `judge similar`.

use std::path::PathBuf;

use super::exit::Exit;
use super::options::Options;
use super::output;
use super::rules::Matching;
use crate::base::error::Result;
use crate::base::paths;
use crate::class::{GradingRun, SIMILAR_PAGE, SimilarRequest};
use crate::message::msg;
use crate::report::terminal::{self, Detail};

/// Find programs in a class that are alike, and show the evidence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge similar hw3.zip --out results             then open results/similar.html
  judge similar hw3.zip --starter starter/hw3 --earlier 2025/hw3.zip

It runs nothing, and needs neither tests nor a problem set. What it finds changes no mark and no
exit code.")]
pub struct Args {
    /// A folder, or a zip, tar, 7z or rar archive [default: submissions/]
    source: Option<PathBuf>,
    /// Code that the students were given, which does not count [default: the assignment's]
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,
    /// Compare with an earlier year's download too; may be repeated
    #[arg(long, value_name = "SOURCE")]
    earlier: Vec<PathBuf>,
    /// List the pairs that are not flagged too
    #[arg(long)]
    all: bool,
    /// Compare only this problem; may be repeated. Without a problem set, it names the problems
    #[arg(long = "problem", value_name = "NAME")]
    problems: Vec<String>,
    #[command(flatten)]
    matching: Matching,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let Args { source, starter, earlier, all, problems, matching } = args;
    let run = GradingRun::open(matching.request(source, problems), options.settings(), options.listener())?;
    let report = run.similar(&SimilarRequest { starter, earlier, all })?;

    output::show(&report, options, &|| terminal::similar(&report, options.detail()))?;
    if options.detail() > Detail::Quiet {
        let next = match &options.out {
            Some(out) => Some(msg!(similar_written, page = paths::shown(&out.join(SIMILAR_PAGE)))),
            None => report.flagged_pairs().next().map(|_| msg!(similar_see_page)),
        };
        next.iter().for_each(|next| output::to_stderr(&(next.worded() + "\n")));
    }
    Ok(Exit::Success)
}
