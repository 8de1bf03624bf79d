//! `judge add`.

use std::io::IsTerminal;
use std::path::PathBuf;

use colored::Colorize;

use super::exit::Exit;
use super::options::Options;
use super::{output, targets};
use crate::base::error::Result;
use crate::message::msg;
use crate::report::terminal::{self, Detail};
use crate::results::{Code, Finding, Severity};
use crate::verify::add::Placement;
use crate::verify::workflow::{self, AddRequest};

/// Validate new tests, answer them, and say what they add
#[derive(clap::Args)]
#[command(
    override_usage = "judge add [OPTIONS] [PROBLEM] [FILE]...",
    after_help = "\
Examples:
  judge add maze-paths new.in            new.ans or new.out beside it must agree with the reference
  judge add teleport more/ --group large
  judge add teleport statement.md        the samples that it shows
  echo '7 3' | judge add integer-partition --dry-run"
)]
pub struct Args {
    /// A slug, an alias or a path, then inputs, folders of them or a statement [default: standard input]
    #[arg(value_name = "PROBLEM, FILE")]
    targets: Vec<PathBuf>,
    /// Add to this group [default: the first whose bounds the input meets]
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Add as a sample, which students may see
    #[arg(long, conflicts_with = "group")]
    sample: bool,
    /// The answer to a single input
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// The name for the test [default: the file's name, or the next number]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Do everything but write
    #[arg(long)]
    dry_run: bool,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let session = options.session()?;
    let (name, mut files) = targets::of_inputs(&session, &args.targets);
    // Before anyone is asked to type.
    let problem = session.entry(name.as_deref(), None)?.problem?;
    if files.is_empty() {
        files.push(PathBuf::from("-"));
        if std::io::stdin().is_terminal() {
            output::to_stderr(&(msg!(cli_add_type_input).worded() + "\n"));
        }
    }
    let Args { group, sample, dry_run, answer, name, .. } = args;
    let placement = Placement { group, sample, dry_run, last_if_unsure: false };
    let report = workflow::add(&session, problem, &AddRequest { files, answer, name, placement })?;

    let all = || report.findings.iter().map(|finding| human(finding, options.detail())).collect();
    output::show_and_save(&report, options, &all)?;
    Ok(Exit::of_findings(&report))
}

fn human(finding: &Finding, detail: Detail) -> String {
    match (finding.severity, finding.code) {
        (Severity::Note, _) if detail == Detail::Quiet => String::new(),
        (Severity::Note, Code::TestAdded | Code::TestValid) => {
            let label = terminal::label(finding.path.as_deref().unwrap_or_default());
            terminal::paragraph(0, label.green().bold(), &finding.message.worded())
        }
        (Severity::Note, _) => terminal::paragraph(2, "-".dimmed(), &finding.message.worded()),
        _ => terminal::finding(finding),
    }
}
