//! What `stress` and `audit` found.

use colored::Colorize;

use super::{Align, Detail, Table, block, paint, paragraph};
use crate::base::{text, units};
use crate::results::{Audit, Code, Report, Severity, Stress, Verdict};

/// `is_exhausted` says that the search ended for want of new inputs.
pub fn stress(figures: &Stress, is_exhausted: bool, detail: Detail) -> String {
    let Stress { submission, seed, inputs, search_ms, .. } = figures;
    let effort = format!("{} in {}", text::count(*inputs, "input"), units::millis(*search_ms));
    let Some(example) = &figures.counterexample else {
        let end = if is_exhausted { "; no new inputs came after that" } else { "" };
        return paragraph(
            0,
            "OK".green().bold(),
            &format!("{submission}: no failure on {effort}, seed {seed}{end}"),
        );
    };
    let label = paint(example.verdict, example.verdict.code()).bold();
    let said = example.message.as_deref().unwrap_or(example.verdict.in_words());
    let mut out = paragraph(0, label, &format!("{submission}: {said}")) + &block(2, "input", &example.input);
    if detail > Detail::Quiet {
        out += &block(2, "expected", &example.expected);
        if !matches!(example.verdict, Verdict::Tle | Verdict::Mle) {
            out += &block(2, "got", &example.got);
        }
    }
    let shrunk = units::millis(figures.shrink_ms);
    out + &paragraph(
        2,
        format!("seed {seed}:").dimmed(),
        &format!("found after {effort}, shrunk in {shrunk}"),
    )
}

pub fn audit(report: &Report, is_saved: bool, detail: Detail) -> String {
    let numbers =
        ["mutants", "caught", "holes", "undecided", "untried", "time"].map(|name| (name, Align::Right));
    let mut table = Table::new(0, &[&[("problem", Align::Left)], &numbers[..]].concat());
    for audit in &report.audits {
        let holes = audit.holes.to_string();
        table.row(vec![
            audit.problem.as_str().into(),
            (audit.mutants - audit.not_compiling).to_string().into(),
            audit.caught.to_string().into(),
            if audit.holes > 0 { holes.red().bold() } else { holes.green() }.into(),
            audit.undecided.to_string().into(),
            audit.untried.to_string().into(),
            units::millis(audit.wall_ms).into(),
        ]);
    }
    let total = |figure: fn(&Audit) -> usize| report.audits.iter().map(figure).sum::<usize>();
    let with = |code: Code| {
        report
            .findings
            .iter()
            .filter(|finding| finding.code == code && finding.severity == Severity::Error)
            .count()
    };
    let (spoilt, stressed) = (total(|audit| audit.corruptions), total(|audit| audit.submissions));
    let can_close =
        !is_saved && total(|audit| audit.holes) + with(Code::WrongSubmission) + with(Code::WrongSolution) > 0;
    let remarks = [
        (spoilt > 0).then(|| format!("Checkers were shown {}.", text::count(spoilt, "spoilt output"))),
        (stressed > 0).then(|| {
            let wrong = with(Code::WrongSubmission);
            format!("Submissions with full marks: {stressed} stressed, {wrong} proved wrong.")
        }),
        (total(|audit| audit.undecided) > 0 && detail == Detail::Normal)
            .then(|| "Undecided mutants pass every test, and may well be right; -v lists them.".to_owned()),
        (total(|audit| audit.untried) > 0).then(|| "A longer --time reaches the untried mutants.".to_owned()),
        can_close.then(|| "--save adds a few tests that close the holes.".to_owned()),
    ];
    let remarks: String = remarks
        .into_iter()
        .flatten()
        .filter(|_| detail > Detail::Quiet)
        .map(|remark| remark + "\n")
        .collect();
    table.render() + if remarks.is_empty() { "" } else { "\n" } + &remarks
}
