//! `judge grade`.

use std::path::PathBuf;

use super::exit::Exit;
use super::options::Options;
use super::output;
use super::publish;
use super::recorded::Recorded;
use super::rules::Rules;
use crate::base::error::Result;
use crate::class::{Extent, GradingRun};
use crate::report::terminal;
use crate::results::Slice;

/// Grade a class: from the download to the gradebook
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge grade                                   the folder submissions/
  judge grade hw3.zip --assignment hw3 --roster class.xlsx --out results
  judge grade hw3.zip --dry-run --out results   only match files, and write results/matches.csv
  judge grade hw3.zip --out results --fill canvas.csv --compare results/report.json

With --out it writes grades.csv, grades.xlsx, report.html, report.json and feedback/, and honours
the matches.csv, adjustments.csv and comments.csv in that folder. `judge review` edits them.")]
pub struct Args {
    /// A folder, or a zip, tar, 7z or rar archive [default: submissions/]
    source: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Show which file counts for whom, and judge nothing
    #[arg(long, conflicts_with = "explain")]
    dry_run: bool,
    /// Do only the Ith of N slices of the work, by student; `judge merge` joins their reports
    #[arg(long, value_name = "I/N", conflicts_with_all = ["dry_run", "publishing"])]
    shard: Option<Slice>,
    #[command(flatten)]
    publishing: publish::Args,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let extent = match args.shard {
        Some(slice) => Extent::Shard(slice),
        None if args.dry_run => Extent::DryRun(args.publishing.into()),
        None => Extent::Whole(args.publishing.into()),
    };
    let request = args.rules.request(args.source);
    let report = GradingRun::open(request, options.settings(), options.listener())?.grade(&extent)?;
    if let Some(folder) = options.out.as_ref().filter(|_| !args.dry_run) {
        Recorded::of_grading(&options.typed).save(folder)?;
    }

    match extent {
        Extent::Shard(slice) => output::show_and_save(&report, options, &|| terminal::shard(&report, slice))?,
        Extent::DryRun(_) => output::show(&report, options, &|| terminal::class(&report, options.detail()))?,
        Extent::Whole(_) => publish::show(&report, options)?,
    }
    // All is well if nothing is left for a person to decide, whatever the marks.
    let exit = Exit::of_findings(&report);
    // The process ends next, which is quicker than freeing each test's result.
    std::mem::forget(report);
    Ok(exit)
}
