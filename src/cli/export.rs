//! `judge export`.

use std::path::{Path, PathBuf};

use colored::Colorize;

use super::options::Options;
use super::session::Session;
use super::{Exit, output};
use crate::base::error::{Error, Result};
use crate::base::{paths, text, units};
use crate::engine::Job;
use crate::export::{self, Contents, Target};
use crate::message::{Joint, Message, msg};
use crate::problem::{Expectation, Problem, Rule, Solution};
use crate::report::terminal::{self, Align, Cell, Detail, Table};
use crate::results::{Code, Finding, Judgement, Report, Severity, Verdict};

/// Write problems as packages for another judge, and rejudge their solutions by its rules
#[derive(clap::Args)]
#[command(after_help = "\
Packages go into --out DIR, by default export/<judge>/. Exit code 1 means that a verdict moved.

Examples:
  judge export maze-paths --to luogu
  judge export --assignment hw3 --to hydro --out upload")]
pub struct Args {
    /// Slugs, aliases or paths [default: the current folder's problem, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The judge to write for
    #[arg(long, value_enum, value_name = "JUDGE", ignore_case = true)]
    to: Target,
    /// Replace packages that are already there
    #[arg(long)]
    force: bool,
}

/// A package that is ready to be written.
struct Planned {
    problem: Problem,
    contents: Contents,
    zip: PathBuf,
    /// The ICPC tools read a folder, and its servers take a zip.
    folder: Option<PathBuf>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let entries = session.here_or_all(&args.problems)?;
    let usual = || session.set.config.root.join("export").join(args.to.name().to_lowercase());
    let out = options.out.clone().unwrap_or_else(usual);
    // Everything that can be refused is, before anything is written.
    let mut plans: Vec<Planned> = Vec::new();
    for entry in entries {
        let planned = plan(&session, session.ready(entry)?, &args, &out)?;
        if let Some(earlier) = plans.iter().find(|earlier| earlier.zip == planned.zip) {
            let cause =
                msg!(cli_export_same_place, first = earlier.problem.slug, second = planned.problem.slug);
            return Err(Error::new(cause).path(&planned.zip));
        }
        plans.push(planned);
    }
    let (mut report, mut shown) = (Report::new("export"), String::new());
    for planned in plans {
        shown += &write_and_rejudge(&session, planned, args.to, &mut report)?;
    }
    let Report { machines, findings, .. } = session.report("export");
    report.machines = machines;
    report.findings.extend(findings);
    output::show(&report, options, |report| shown + &output::findings(report, options))?;
    Ok(Exit::of(&report, report.count(Severity::Error) == 0))
}

fn plan(session: &Session, problem: Problem, args: &Args, out: &Path) -> Result<Planned> {
    if problem.origin.foreign.is_some() {
        return Err(Error::new(msg!(cli_export_already_package, problem = problem.slug)));
    }
    let name = args.to.package_name(&problem);
    let (zip, folder) = (out.join(format!("{name}.zip")), (args.to == Target::Icpc).then(|| out.join(name)));
    // Even --force replaces only what an export wrote, never a problem of the same name.
    if let Some(folder) = folder.as_ref().filter(|folder| folder.exists() && !export::is_our_folder(folder)) {
        return Err(Error::new(msg!(cli_export_in_the_way)).path(folder));
    }
    if let Some(taken) = folder.iter().chain([&zip]).find(|path| path.exists() && !args.force) {
        return Err(Error::new(msg!(cli_export_exists)).path(taken));
    }
    Ok(Planned { contents: args.to.contents(&session.engine, &problem)?, problem, zip, folder })
}

fn write_and_rejudge(
    session: &Session,
    Planned { problem, mut contents, zip, folder }: Planned,
    target: Target,
    report: &mut Report,
) -> Result<String> {
    let reference = problem.authoring.reference.iter().map(|source| Solution {
        name: source.name(),
        source: source.clone(),
        expectation: Expectation::of(Verdict::Ac),
    });
    let mut solutions: Vec<Solution> = reference.chain(problem.authoring.solutions.iter().cloned()).collect();
    solutions.retain(|solution| {
        let Some(missing) = session.engine.missing_language(&solution.source) else { return true };
        let skipped = Finding::warning(
            Code::SkippedProgram,
            missing.message.map_statement(|cause| msg!(cli_export_not_rejudged, cause)),
        );
        report.findings.push(skipped.problem(&problem.slug).path(&solution.source.main));
        false
    });
    let judge = |problem: &Problem| {
        session.judge(
            &solutions.iter().map(|solution| Job::new(problem, solution.source.clone())).collect::<Vec<_>>(),
        )
    };
    let here = judge(&problem);
    target.add_solutions(&session.engine, &mut contents, &solutions.iter().zip(&here).collect::<Vec<_>>());
    contents.write_zip(&zip)?;
    contents.notes.extend(target.note_on_size(&zip));
    folder.iter().try_for_each(|folder| contents.write_folder(folder))?;

    let mut package = export::reopen(&zip, &contents, &session.set.config)?;
    package.slug.clone_from(&problem.slug);
    session.engine.prepare(&mut package)?;
    let there = judge(&package);
    let keeps_points = package.scoring.groups.iter().any(|group| group.rule != Rule::All);
    let headings =
        [msg!(cli_export_heading_solution), msg!(cli_export_heading_here), Message::verbatim(target.name())];
    let mut table = Table::new(2, &headings.map(|heading| (Some(heading), Align::Left)));
    let mut moved = 0;
    for ((solution, here), there) in solutions.iter().zip(&here).zip(&there) {
        moved += usize::from(here.verdict != there.verdict);
        report.findings.extend(export::differences(target, solution, here, there, keeps_points));
        table.row(vec![text::one_line(&solution.name).into(), outcome(here), outcome(there)]);
    }
    let notes = contents.notes.iter().map(|note| {
        Finding::new(Severity::Note, Code::ExportNote, note.clone()).problem(&problem.slug).path(&zip)
    });
    report.findings.extend(notes);
    report.results.extend(there);

    let written = Message::list(Joint::And, [&zip].into_iter().chain(&folder).map(|path| paths::shown(path)));
    let outcome = match (solutions.len(), moved) {
        (0, _) => msg!(cli_export_no_solution, written),
        (_, 0) => msg!(cli_export_none_moved, written),
        _ => msg!(cli_export_moved, written, moved),
    };
    let heading = terminal::paragraph(0, terminal::label(&problem.slug).bold(), &outcome.worded());
    Ok(if solutions.is_empty() || session.options.detail() == Detail::Quiet {
        heading
    } else {
        heading + &table.render() + "\n"
    })
}

fn outcome(result: &Judgement) -> Cell {
    let verdict = result.verdict.unwrap_or(Verdict::Skip);
    terminal::paint(verdict, &format!("{verdict:3} {}", result.score.map(units::points).unwrap_or_default()))
        .into()
}
