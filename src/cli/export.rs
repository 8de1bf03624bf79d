//! `judge export`.

use colored::Colorize;

use super::exit::Exit;
use super::options::Options;
use super::output;
use crate::base::error::Result;
use crate::base::{paths, units};
use crate::export::{self, Destination, ExportRequest, Exported};
use crate::message::{Joint, Message, msg};
use crate::report::terminal::{self, Align, Cell, Detail, Table};
use crate::results::{Judgement, Verdict};

/// Write problems as packages for another judge, and rejudge their solutions by its rules
#[derive(clap::Args)]
#[command(after_help = "\
Packages go into --out DIR, by default export/<judge>/. Exit code 1 means that a verdict moved.

Examples:
  judge export maze-paths --to luogu
  judge export --assignment hw3 --to hydro --out upload
  judge export --assignment hw3 --to gradescope")]
pub struct Args {
    /// Slugs, aliases or paths [default: the current folder's problem, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The judge to write for
    #[arg(long, value_enum, value_name = "JUDGE", ignore_case = true)]
    to: Destination,
    /// Replace packages that are already there
    #[arg(long)]
    force: bool,
}

pub fn execute(Args { problems, to: target, force }: Args, options: &Options) -> Result<Exit> {
    let (report, packages) =
        export::export(&options.session()?, &ExportRequest { problems, to: target, force })?;

    output::show(&report, options, &|| {
        let shown: String = packages.iter().map(|package| human(package, target, options.detail())).collect();
        shown + &output::findings(&report.findings, options)
    })?;
    Ok(Exit::of_findings(&report))
}

fn human(package: &Exported, target: Destination, detail: Detail) -> String {
    let solutions = &package.solutions;
    let written = Message::list(Joint::And, package.paths.iter().map(|path| paths::shown(path)));
    let summary = match solutions.iter().filter(|own| own.here.verdict != own.there.verdict).count() {
        _ if solutions.is_empty() => msg!(cli_export_no_solution, written),
        0 => msg!(cli_export_none_moved, written),
        moved => msg!(cli_export_moved, written, moved),
    };
    let heading = terminal::paragraph(0, terminal::label(&package.problem).bold(), &summary.worded());
    if solutions.is_empty() || detail == Detail::Quiet {
        return heading;
    }

    let headings =
        [msg!(cli_export_heading_solution), msg!(cli_export_heading_here), Message::verbatim(target.name())];
    let mut table = Table::new(2, &headings.map(|heading| (Some(heading), Align::Left)));
    for solution in solutions {
        table.row(vec![solution.name.as_str().into(), outcome(&solution.here), outcome(&solution.there)]);
    }
    heading + &table.render() + "\n"
}

fn outcome(result: &Judgement) -> Cell {
    let verdict = result.verdict.unwrap_or(Verdict::Skip);
    terminal::paint(verdict, &format!("{verdict:3} {}", result.score.map(units::points).unwrap_or_default()))
        .into()
}
