//! What `grade` and `merge` have in common: the flags for publishing a class, and showing it.

use std::path::PathBuf;

use clap::ValueEnum;

use super::options::Options;
use super::output;
use crate::base::error::Result;
use crate::base::{paths, text};
use crate::class::{Publishing, ReturnTo};
use crate::message::msg;
use crate::report::pages;
use crate::report::terminal::{self, Detail};
use crate::results::{Comparison, Report};

#[derive(clap::Args)]
#[group(id = "publishing")]
pub struct Args {
    /// Write the marks into a copy of this sheet, such as a Canvas or Moodle export; needs --out
    #[arg(long, value_name = "SHEET")]
    fill: Option<PathBuf>,
    /// The heading of the column that --fill fills or adds
    #[arg(long, value_name = "HEADING", requires = "fill")]
    fill_column: Option<String>,
    /// What that column is out of, where the sheet does not say
    #[arg(long, value_name = "POINTS", requires = "fill", value_parser = maximum)]
    fill_out_of: Option<f64>,
    /// Write the feedback as an archive for this platform's bulk upload; needs --out
    #[arg(long = "return", value_enum, value_name = "PLATFORM", ignore_case = true)]
    return_to: Option<ReturnTo>,
    /// List whose marks moved since this report, and why
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,
    /// The tests that feedback pages show in full
    #[arg(long, value_enum, value_name = "TESTS", default_value_t = Reveal::Samples)]
    reveal: Reveal,
}

#[derive(Clone, Copy, ValueEnum)]
enum Reveal {
    Samples,
    All,
}

impl From<Args> for Publishing {
    fn from(Args { fill, fill_column, fill_out_of, return_to, compare, reveal }: Args) -> Self {
        let reveal = match reveal {
            Reveal::Samples => pages::Reveal::Samples,
            Reveal::All => pages::Reveal::All,
        };
        Self { fill, fill_column, fill_out_of, return_to, compare, reveal }
    }
}

pub fn maximum(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|points| (0.01..=1e9).contains(points))
        .ok_or_else(|| msg!(fill_bad_maximum).worded())
}

pub fn show(report: &Report, options: &Options) -> Result<()> {
    output::show(report, options, &|| terminal::class(report, options.detail()))?;
    let count = report.flagged_pairs().count();
    if report.pairs.is_some() && options.detail() > Detail::Quiet {
        let remarks = ((count > 0).then(|| msg!(similar_in_grading, count)).into_iter())
            .chain(report.comparisons.iter().filter_map(Comparison::about_widespread))
            .chain(report.uncompared());
        remarks.for_each(|remark| output::to_stderr(&(text::one_line(&remark.worded()) + "\n")));
    }
    if let Some(dir) = options.out.as_ref().filter(|_| options.detail() > Detail::Quiet) {
        output::to_stderr(&(msg!(publish_done, folder = paths::shown(dir)).worded() + "\n"));
    }
    Ok(())
}
