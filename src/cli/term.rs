//! `judge term`.

use std::path::PathBuf;

use super::exit::Exit;
use super::options::Options;
use super::output;
use super::publish;
use super::recorded::{self, Recorded};
use crate::base::error::Result;
use crate::class::{self, FillRequest, TermRequest};
use crate::report::terminal;

/// Add up the results of several assignments into one gradebook
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge term results/hw1 results/hw2 results/hw3 --drop-lowest 1 --out term
  judge term results/* --out term --fill canvas.csv --fill-column Homework

With --out it writes term.csv, term.xlsx and term.json. Each assignment has the `weight` that
judge.toml gives it, or else 1. Exit code 1 means that a mark is still open.")]
pub struct Args {
    /// The folder that `judge grade --out` wrote for each assignment
    #[arg(required = true, value_name = "RESULTS")]
    results: Vec<PathBuf>,
    /// Leave out each student's N lowest percentages
    #[arg(long, value_name = "N", default_value_t = 0)]
    drop_lowest: usize,
    /// Write the totals into a copy of this sheet, such as a Canvas or Moodle export; needs --out
    #[arg(long, value_name = "SHEET")]
    fill: Option<PathBuf>,
    /// The heading of the column that --fill fills or adds
    #[arg(long, value_name = "HEADING", requires = "fill")]
    fill_column: Option<String>,
    /// What that column is out of, where the sheet does not say
    #[arg(long, value_name = "POINTS", requires = "fill", value_parser = publish::maximum)]
    fill_out_of: Option<f64>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let fill =
        args.fill.map(|sheet| FillRequest { sheet, column: args.fill_column, out_of: args.fill_out_of });
    let as_graded =
        |path: PathBuf| Ok((path.clone(), Recorded::review_request(&recorded::folder_of(&path), options)?));
    let results = args.results.into_iter().map(as_graded).collect::<Result<_>>()?;
    let request = TermRequest { results, drop_lowest: args.drop_lowest, fill };
    let report = class::term(&request, &options.settings())?;
    output::show(&report, options, &|| {
        let findings = Some(output::findings(&report.findings, options)).filter(|text| !text.is_empty());
        report.term.iter().map(terminal::term).chain(findings).collect::<Vec<_>>().join("\n")
    })?;
    Ok(Exit::of_findings(&report))
}
