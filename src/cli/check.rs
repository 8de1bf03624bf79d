//! `judge check`.

use colored::Colorize;

use super::Exit;
use super::options::Options;
use super::output::Format;
use super::session::Session;
use crate::base::error::Result;
use crate::base::text;
use crate::report::terminal::{self, Detail};
use crate::results::{Finding, Report, Severity};
use crate::verify::changed;
use crate::verify::check::{self, Checked, Settings};

/// A terminal shows this many findings of one code for one problem, unless `-v` asks for all.
const MOST_OF_A_CODE: usize = 12;

/// Check that problems are sound: inputs, answers, solutions, checker, samples and points
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge check                            every problem
  judge check maze-paths --fix           one problem, mending untidy test files
  judge check --strict --changed origin/main --format github")]
pub struct Args {
    /// Slugs, aliases or paths [default: the current folder's problem, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Mend line ends, encodings and stray blanks in test files
    #[arg(long)]
    fix: bool,
    /// Only the problems that differ from this git revision
    #[arg(long, value_name = "REF")]
    changed: Option<String>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let mut entries = here_or_all(&session, &args.problems)?;
    if let Some(revision) = &args.changed {
        entries = changed::touched(&session.set.config, entries, revision)?;
    }
    let settings = Settings { fix: args.fix, allow: &session.set.config.allow };
    let checked = check::check(&session.engine, entries, settings, &|jobs| session.judge(jobs));
    let mut report = session.report("check");
    if args.problems.is_empty() {
        // Renaming or removing a problem can break an assignment.
        let broken = session
            .set
            .config
            .assignments
            .keys()
            .filter_map(|name| session.set.select(&[], Some(name)).err());
        report.findings.extend(broken.map(|error| Finding::from_error("bad-input", &error)));
    }
    let of_the_set: String = report.findings.iter().map(terminal::finding).collect();
    report.results.extend(checked.iter().flat_map(|problem| problem.results.clone()));
    report.findings.extend(checked.iter().flat_map(|problem| problem.findings.clone()));
    // What is amiss with the machine is no fault of the problems.
    let fails = |finding: &Finding| {
        finding.severity == Severity::Error
            || (args.strict && finding.severity == Severity::Warning && finding.problem.is_some())
    };
    let is_sound = !report.findings.iter().any(fails);
    if matches!(options.format, Format::Junit | Format::Github) {
        report
            .findings
            .iter_mut()
            .filter(|finding| fails(finding))
            .for_each(|finding| finding.severity = Severity::Error);
    }
    let exit =
        session.finish(&report, is_sound, |_| of_the_set + &human(&checked, &args, options.detail()))?;
    Ok(exit.max(exit_for_trouble(&report)))
}

/// The named problems, or else the one that the current folder lies in, or else all.
pub(super) fn here_or_all(session: &Session, names: &[String]) -> Result<Vec<crate::problem::Entry>> {
    match session.set.enclosing(std::path::Path::new(".")) {
        Some(here) if names.is_empty() && session.options.assignment.is_none() => {
            Ok(vec![session.set.open(&here)])
        }
        _ => session.select(names),
    }
}

/// The exit code that work which could not be done calls for.
pub(super) fn exit_for_trouble(report: &Report) -> Exit {
    let exits = report.findings.iter().map(|finding| match finding.code.as_str() {
        "judge-error" => Exit::JudgeError,
        "bad-input" => Exit::Usage,
        _ => Exit::Success,
    });
    exits.max().unwrap_or(Exit::Success)
}

fn count(findings: &[Finding], severity: Severity) -> usize {
    findings.iter().filter(|finding| finding.severity == severity).count()
}

fn human(checked: &[Checked], args: &Args, detail: Detail) -> String {
    if let (Some(revision), []) = (&args.changed, checked) {
        return format!("No problem has changed since {}.\n", text::one_line(revision));
    }
    let mut out = String::new();
    for problem in checked {
        let label =
            match [Severity::Error, Severity::Warning].map(|severity| count(&problem.findings, severity)) {
                [0, 0] => "ok  ".green(),
                [0, _] => "warn".yellow(),
                _ => "FAIL".red(),
            };
        if detail > Detail::Quiet {
            let (tests, solutions) =
                (text::count(problem.tests, "test"), text::count(problem.results.len(), "solution"));
            out += &terminal::paragraph(0, label.bold(), &format!("{}: {tests}, {solutions}", problem.slug));
        }
        if detail == Detail::Verbose {
            out.extend(problem.results.iter().map(|result| terminal::judgement(result, Detail::Quiet)));
        }
        out += &findings(&problem.findings, detail);
    }
    let total = |severity| checked.iter().map(|problem| count(&problem.findings, severity)).sum();
    let (errors, warnings) =
        (text::count(total(Severity::Error), "error"), text::count(total(Severity::Warning), "warning"));
    out + &format!("{} checked: {errors}, {warnings}\n", text::count(checked.len(), "problem"))
}

fn findings(findings: &[Finding], detail: Detail) -> String {
    let is_shown = |finding: &&Finding| match detail {
        _ if finding.severity != Severity::Note => true,
        Detail::Quiet => false,
        Detail::Normal => !finding.message.starts_with("allowed: "),
        Detail::Verbose => true,
    };
    let mut seen = std::collections::BTreeMap::new();
    let mut out = String::new();
    for finding in findings.iter().filter(is_shown) {
        let so_far = seen.entry(&finding.code).or_insert(0);
        *so_far += 1;
        if *so_far <= MOST_OF_A_CODE || detail == Detail::Verbose {
            out += &terminal::finding(finding);
        }
    }
    for (code, total) in
        seen.into_iter().filter(|&(_, total)| total > MOST_OF_A_CODE && detail < Detail::Verbose)
    {
        out += &format!("  and {} more of {code}; -v shows all\n", total - MOST_OF_A_CODE);
    }
    out
}
