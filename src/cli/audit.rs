//! `judge audit`.

use std::path::PathBuf;
use std::time::Duration;

use super::options::Options;
use super::session::Session;
use super::{Exit, grade, hunting};
use crate::base::error::Result;
use crate::base::{files, text};
use crate::message::msg;
use crate::problem::Problem;
use crate::report::terminal::{self, Detail};
use crate::results::{Code, Finding, Report, Severity};
use crate::source::Source;
use crate::verify::audit::{self, Outcome, Request};
use crate::verify::inputs::trouble;

/// Measure how strong the tests are, and prove their holes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge audit maze-paths
  judge audit --time 5m --save          every problem; add tests that close the holes
  judge audit --submissions hw3.zip     also look for wrong programs that got full marks

With --out DIR, the inputs that close the holes are also written to DIR/PROBLEM/.")]
pub struct Args {
    /// Slugs, aliases or paths [default: the current folder's problem, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The most to spend on each problem
    #[arg(long, value_name = "TIME", default_value = "100s", value_parser = hunting::budget)]
    time: Duration,
    /// Another seed tries other inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Add a few tests that close every hole
    #[arg(long)]
    save: bool,
    /// Also stress the programs with full marks in a folder or archive [default: submissions/]
    #[arg(long, value_name = "SOURCE", num_args = 0..=1)]
    submissions: Option<Option<PathBuf>>,
}

/// A student, a problem's slug, and what the one handed in for the other.
type HandIn = (String, String, Source);

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let entries = session.here_or_all(&args.problems)?;
    if args.save {
        entries.iter().flat_map(|entry| &entry.problem).try_for_each(hunting::check_writable)?;
    }
    let read: Vec<Problem> = entries.iter().flat_map(|entry| entry.problem.clone()).collect();
    let hand_ins =
        args.submissions.as_ref().map(|source| grade::handed_in(&session, source.as_deref(), &read));
    let by_slug =
        |(student, index, source): (String, usize, Source)| (student, read[index].slug.clone(), source);
    let hand_ins: Vec<HandIn> = hand_ins.transpose()?.into_iter().flatten().map(by_slug).collect();
    let is_alone = entries.len() == 1;
    let mut found = Report::new("audit");
    for entry in entries {
        let slug = entry.slug.clone();
        match session.ready(entry).and_then(|problem| examine(&session, &problem, &args, &hand_ins)) {
            Ok(Outcome { figures, findings, .. }) => {
                found.audits.push(figures);
                found.findings.extend(findings);
            }
            Err(error) if is_alone => return Err(error),
            // One problem's trouble stops no other.
            Err(error) => found.findings.push(trouble(&slug, &error)),
        }
    }
    let mut report = Report { audits: found.audits, ..session.report("audit") };
    report.findings.extend(found.findings);
    session.finish(&report, report.count(Severity::Error) == 0, |report| {
        let is_shown = |finding: &&Finding| match finding.code {
            Code::Undecided => options.detail() == Detail::Verbose,
            _ => finding.severity != Severity::Note || options.detail() > Detail::Quiet,
        };
        let findings: String = report.findings.iter().filter(is_shown).map(terminal::finding).collect();
        let gap = if findings.is_empty() { "" } else { "\n" };
        findings + gap + &terminal::audit(report, args.save, options.detail())
    })
}

fn examine(session: &Session, problem: &Problem, args: &Args, hand_ins: &[HandIn]) -> Result<Outcome> {
    let (options, own) = (session.options, hand_ins.iter().filter(|(_, slug, _)| *slug == problem.slug));
    let request = Request {
        seed: args.seed,
        time: args.time,
        submissions: own.map(|(student, _, source)| (student.as_str(), source)).collect(),
        wants_tests: args.save || options.out.is_some(),
    };
    let activity = msg!(progress_auditing, problem = text::one_line(&problem.slug));
    let mut outcome = hunting::timed(activity, args.time, options, |watcher| {
        audit::audit(&session.engine, problem, &request, watcher)
    })?;
    if let Some(dir) = &options.out {
        for (number, input) in (1..).zip(&outcome.tests) {
            files::write(&dir.join(&problem.slug).join(format!("audit-{number}.in")), input)?;
        }
    }
    if args.save && !outcome.tests.is_empty() {
        outcome.findings.extend(hunting::save(session, problem, "audit", &outcome.tests)?);
    }
    Ok(outcome)
}
