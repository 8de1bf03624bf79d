//! `judge grade`.

use std::path::PathBuf;

use super::exit::Exit;
use super::options::Options;
use super::output;
use super::publish;
use crate::base::error::Result;
use crate::class::{Extent, GradeRequest, GradingRun, Pattern};
use crate::problem::deadline::{Due, Penalty};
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

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let extent = match args.shard {
        Some(slice) => Extent::Shard(slice),
        None if args.dry_run => Extent::DryRun(args.publishing.into()),
        None => Extent::Whole(args.publishing.into()),
    };
    let request = GradeRequest {
        download: args.source,
        problems: args.problems,
        roster: args.roster,
        pattern: args.pattern,
        matches: args.matches,
        adjustments: args.adjustments,
        due: args.due,
        late_penalty: args.late_penalty,
        explain: args.explain,
    };
    let report = GradingRun::open(request, options.settings(), options.listener())?.grade(&extent)?;

    match extent {
        Extent::Shard(slice) => output::show_and_save(&report, options, &|| terminal::shard(&report, slice))?,
        Extent::DryRun(_) => output::show(&report, options, &|| terminal::class(&report, options.detail()))?,
        Extent::Whole(_) => publish::show(&report, options)?,
    }
    // All is well if nothing is left for a person to decide, whatever the marks.
    Ok(Exit::of_findings(&report))
}
