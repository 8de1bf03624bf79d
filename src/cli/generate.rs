//! `judge gen`.

use super::exit::Exit;
use super::options::Options;
use super::output;
use crate::base::error::Result;
use crate::message::msg;
use crate::report::terminal::Detail;
use crate::verify::workflow::{self, GenOutcome};

/// Make the generated tests and missing answers, and update tests.lock
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge gen                              after changing [[generate]], a generator or a reference
  judge gen teleport --out made          also write the generated files, to look at them")]
pub struct Args {
    /// Slugs, aliases or paths [default: the current folder's problem, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let GenOutcome { report, was_up_to_date } = workflow::generate(&options.session()?, &args.problems)?;

    output::show_and_save(&report, options, &|| {
        let mut out = output::findings(&report.findings, options);
        if was_up_to_date && options.detail() > Detail::Quiet {
            out += &(msg!(cli_gen_up_to_date).worded() + "\n");
        }
        out
    })?;
    Ok(Exit::of_findings(&report))
}
