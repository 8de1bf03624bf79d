//! `judge review`.

use std::path::PathBuf;

use super::exit::Exit;
use super::options::Options;
use super::recorded::{self, Recorded};
use super::rules::Rules;
use super::{output, publish};
use crate::base::error::Result;
use crate::message::{Locale, Message, msg};
use crate::report::terminal::Detail;
use crate::review::Review;

/// Settle doubts, change marks and write comments, in a browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge review results
  judge review results --no-open --port 8000
  judge review old-results --source hw3.zip --assignment hw3 --roster class.xlsx

Every edit is saved at once into matches.csv, adjustments.csv or comments.csv. The options of
`judge grade` are needed only where the results do not record them. Ctrl-C ends it.")]
pub struct Args {
    /// The folder that `judge grade --out` wrote
    results: PathBuf,
    /// The students' work, for regrading [default: as it was graded]
    #[arg(long, value_name = "DOWNLOAD")]
    source: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    // These two, like `source`, are read together with those that the results record.
    #[command(flatten)]
    _rules: Rules,
    #[command(flatten)]
    _publishing: publish::Args,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let results = recorded::folder_of(&args.results);
    // Unless a language was asked for, the students' pages stay in the one that they have.
    Recorded::read(&results).and_then(|recorded| recorded.locale()).into_iter().for_each(Locale::choose);

    let tell = |message: Message| output::to_stderr(&(message.worded() + "\n"));
    let typed = options.clone();
    let request = move || Recorded::review_request(&results, &typed);
    let review = Review::open(request, tell, args.port.unwrap_or_default())?;

    output::print(&(review.address() + "\n"))?;
    if !args.no_open && open::that_detached(review.address()).is_err() {
        tell(msg!(review_no_browser));
    }
    if options.detail() > Detail::Quiet {
        tell(msg!(review_serving));
    }
    review.serve();
    Ok(Exit::Success)
}
