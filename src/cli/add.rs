//! `judge add`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use colored::Colorize;

use super::options::Options;
use super::session::Session;
use super::{Exit, output};
use crate::base::error::{Error, Result};
use crate::base::{files, paths};
use crate::message::msg;
use crate::report::terminal::{self, Detail};
use crate::results::{Code, Finding, Severity};
use crate::verify::add::{self, Placement};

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
    let session = Session::open(options)?;
    let (name, paths) = split_targets(&session, &args.targets);
    let mut problem = session.entry(name.as_deref(), None)?.problem?;
    if paths.is_empty() && std::io::stdin().is_terminal() {
        output::to_stderr(&(msg!(cli_add_type_input).worded() + "\n"));
    }
    let standard_input = [PathBuf::from("-")];
    let mut candidates = add::gather(if paths.is_empty() { &standard_input } else { paths })?;
    match (&args.answer, &mut candidates[..]) {
        (Some(answer), [only]) => only.answer = Some(files::open(answer).map(|_| answer.clone())?),
        (Some(_), _) => {
            return Err(Error::new(msg!(cli_add_answer_for_one)));
        }
        (None, _) => {}
    }
    if let Some(name) = &args.name {
        candidates.iter_mut().for_each(|candidate| candidate.stem.clone_from(name));
    }
    session.engine.prepare(&mut problem)?;
    let placement =
        Placement { group: args.group, sample: args.sample, dry_run: args.dry_run, last_if_unsure: false };
    let findings = add::add(&session.engine, &problem, candidates, &placement)?;
    let mut report = session.report("add");
    report.findings.extend(findings);
    session.finish(&report, report.count(Severity::Error) == 0, |report| {
        report.findings.iter().map(|finding| human(finding, options.detail())).collect()
    })
}

/// The first word is the problem, unless it is an input or a folder of them and the current folder
/// tells the problem.
fn split_targets<'t>(session: &Session, targets: &'t [PathBuf]) -> (Option<String>, &'t [PathBuf]) {
    let Some((first, rest)) = targets.split_first() else { return (None, targets) };
    let name = paths::as_text(first);
    let is_configured = |dir: &Path| files::find(dir, "problem.toml").is_some();
    let is_data = match session.set.enclosing(Path::new(".")) {
        Some(here) if first.is_dir() => !is_configured(first) && (rest.is_empty() || is_configured(&here)),
        _ => name == "-" || (first.is_file() && session.select(std::slice::from_ref(&name)).is_err()),
    };
    if is_data { (None, targets) } else { (Some(name), rest) }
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
