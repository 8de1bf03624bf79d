//! `judge gen`.

use super::options::Options;
use super::progress::Progress;
use super::session::Session;
use super::{Exit, output};
use crate::base::error::Result;
use crate::message::msg;
use crate::report::terminal::Detail;
use crate::results::{Code, Finding, Severity};
use crate::verify::{generate, inputs};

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
    let session = Session::open(options)?;
    let entries = session.here_or_all(&args.problems)?;
    let mut findings = Vec::new();
    let progress = Progress::start(&msg!(progress_generating).worded(), options);
    progress.add_work(entries.len());
    for entry in entries {
        let made = entry
            .problem
            .and_then(|problem| generate::generate(&session.engine, problem, options.out.as_deref()));
        let mut found = made.unwrap_or_else(|error| vec![inputs::trouble(&entry.slug, &error)]);
        if found.iter().any(|finding| finding.severity == Severity::Error) {
            found.push(
                Finding::new(Severity::Note, Code::NothingWritten, msg!(cli_gen_nothing_written))
                    .problem(&entry.slug),
            );
        }
        findings.extend(found);
        progress.advance(1);
    }
    drop(progress);
    let is_idle = findings.is_empty() && options.detail() > Detail::Quiet;
    let mut report = session.report("gen");
    report.findings.extend(findings);
    session.finish(&report, report.count(Severity::Error) == 0, |report| {
        let idle = is_idle.then(|| msg!(cli_gen_up_to_date).worded() + "\n");
        output::findings(report, options) + &idle.unwrap_or_default()
    })
}
