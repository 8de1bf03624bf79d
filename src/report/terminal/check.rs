//! The report of `judge check`: a line for each problem, and its findings.

use colored::Colorize;

use super::{Detail, judgement, paragraph};
use crate::base::text;
use crate::results::{Finding, Report, Severity};

/// A terminal shows this many findings of one code for one problem, unless `-v` asks for all.
const MOST_OF_A_CODE: usize = 12;

pub fn check(report: &Report, detail: Detail) -> String {
    let is_of_the_set = |finding: &&Finding| {
        !report.problems.iter().any(|problem| finding.problem.as_ref() == Some(&problem.slug))
    };
    let mut out: String = report.findings.iter().filter(is_of_the_set).map(super::finding).collect();
    for problem in &report.problems {
        let own: Vec<&Finding> = report
            .findings
            .iter()
            .filter(|finding| finding.problem.as_ref() == Some(&problem.slug))
            .collect();
        let results = || report.results.iter().filter(|result| result.problem == problem.slug);
        let label = match own.iter().map(|finding| finding.severity).min() {
            _ if own.iter().any(|finding| report.fails_on(finding)) => "FAIL".red(),
            Some(Severity::Warning) => "warn".yellow(),
            _ => "ok  ".green(),
        };
        if detail > Detail::Quiet {
            let (tests, solutions) =
                (text::count(problem.tests, "test"), text::count(results().count(), "solution"));
            out += &paragraph(0, label.bold(), &format!("{}: {tests}, {solutions}", problem.slug));
        }
        if detail == Detail::Verbose {
            out.extend(results().map(|result| judgement(result, Detail::Quiet)));
        }
        out += &findings(&own, detail);
    }
    let total = |severity, noun| text::count(report.count(severity), noun);
    let problems = text::count(report.problems.len(), "problem");
    let fails_on_warnings = report
        .findings
        .iter()
        .any(|finding| finding.severity == Severity::Warning && report.fails_on(finding));
    let strictly = if fails_on_warnings { "; --strict fails on warnings" } else { "" };
    out + &format!(
        "{problems} checked: {}, {}{strictly}\n",
        total(Severity::Error, "error"),
        total(Severity::Warning, "warning")
    )
}

fn findings(findings: &[&Finding], detail: Detail) -> String {
    let is_shown = |finding: &&Finding| match detail {
        _ if finding.severity != Severity::Note => true,
        Detail::Quiet => false,
        Detail::Normal => !finding.allowed,
        Detail::Verbose => true,
    };
    let mut seen = std::collections::BTreeMap::new();
    let mut out = String::new();
    for finding in findings.iter().copied().filter(is_shown) {
        let so_far = seen.entry(finding.code.to_string()).or_insert(0);
        *so_far += 1;
        if *so_far <= MOST_OF_A_CODE || detail == Detail::Verbose {
            out += &super::finding(finding);
        }
    }
    for (code, total) in
        seen.into_iter().filter(|&(_, total)| total > MOST_OF_A_CODE && detail < Detail::Verbose)
    {
        out += &format!("  and {} more of {code}; -v shows all\n", total - MOST_OF_A_CODE);
    }
    out
}
