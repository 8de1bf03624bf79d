//! One submission's result: its tests, why it fails, and its mark.

use colored::Colorize;

use super::{Align, Detail, Table, block, diff, paint, paragraph};
use crate::base::{text, units};
use crate::results::{Explanation, Judgement, LimitsInForce, Status, TestResult, Verdict};

/// A longer list shows only failures, unless `-v` asks for all.
const MOST_ROWS: usize = 30;
const COMPILER_LINES: usize = 15;

pub fn judgement(result: &Judgement, detail: Detail) -> String {
    let name = result.submission.as_deref().unwrap_or_default();
    if detail == Detail::Quiet {
        return paragraph(0, verdict_label(result), &format!("{name}: {}", summary(result)));
    }
    let language = result.language.as_ref().map_or_else(String::new, |language| format!(" ({language})"));
    let mut out =
        paragraph(0, format!("{}:", text::one_line(&result.problem)).bold(), &format!("{name}{language}"));
    out.extend(result.limits.map(|own| paragraph(2, "limits:".dimmed(), &limits(&own))));
    out += &tests_table(&result.tests, detail);
    out += &groups_table(result);
    let shown = |test: &&TestResult| {
        test.evidence.is_some() && detail == Detail::Verbose && Some(*test) != result.deciding_test()
    };
    let explained =
        failure(result, detail) + &result.tests.iter().filter(shown).map(test_in_full).collect::<String>();
    if !explained.is_empty() {
        out += &format!("\n{explained}");
    }
    format!("{out}\n{}", paragraph(0, verdict_label(result), &summary(result)))
}

/// Why a submission is not accepted, and the hints for it; empty if there is nothing to say.
pub fn failure(result: &Judgement, detail: Detail) -> String {
    let mut out = match (&result.compiler_output, result.deciding_test()) {
        (Some(output), _) => compiler_lines(2, output, detail),
        (None, Some(test)) => test_in_full(test),
        (None, None) => result.message.iter().map(|message| paragraph(2, "".normal(), message)).collect(),
    };
    if let Some(warnings) = &result.compiler_warnings {
        out += &format!("  {}\n{}", "the compiler's warnings:".dimmed(), compiler_lines(4, warnings, detail));
    }
    out.extend(result.explanation.as_deref().map(explanation));
    out.extend(result.hints.iter().map(|hint| paragraph(2, "hint:".cyan(), hint)));
    out
}

fn compiler_lines(indent: usize, said: &str, detail: Detail) -> String {
    let most = if detail == Detail::Verbose { usize::MAX } else { COMPILER_LINES };
    // A message is folded, so that none of it is lost; a quoted line is cut, so that its marker stays put.
    let line = |line: &str| match line.starts_with(' ') {
        true => format!("{:indent$}{}\n", "", text::clip(&text::printable(line), super::WIDTH - indent)),
        false => paragraph(indent, "".normal(), line),
    };
    let more = said.lines().nth(most).map(|_| paragraph(indent, "".normal(), "... -v shows more"));
    said.lines().take(most).map(line).chain(more).collect()
}

/// Such as "wrong answer, 40 of 100 points, 8 of 20 tests passed".
pub fn summary(result: &Judgement) -> String {
    let mut parts = vec![match result.status {
        Status::Missing => "nothing was handed in".to_owned(),
        Status::Review => "a person must decide".to_owned(),
        Status::Judged | Status::Error => result.verdict.map_or("", Verdict::in_words).to_owned(),
    }];
    if let Some(score) = result.score.filter(|_| result.max_score > 0.0) {
        parts.push(format!("{} of {} points", units::points(score), units::points(result.max_score)));
    }
    if result.status == Status::Judged && !result.tests.is_empty() {
        let passed = result.tests.iter().filter(|test| test.verdict == Verdict::Ac).count();
        parts.push(format!("{passed} of {} passed", text::count(result.tests.len(), "test")));
    }
    if result.tests.iter().any(|test| test.borderline) {
        parts.push("within timing noise of the limit".to_owned());
    }
    parts.join(", ")
}

/// Such as "3 s (1 s x 3), 320 MiB (256 MiB + 64 MiB)".
pub fn limits(limits: &LimitsInForce) -> String {
    let mut time = units::millis(limits.time_ms);
    if limits.time_factor != 1.0 {
        time += &format!(
            " ({} x {})",
            units::millis(limits.time_ms / limits.time_factor),
            units::points(limits.time_factor)
        );
    }
    let mut memory = units::kibibytes(limits.memory_kib);
    if limits.memory_extra_kib > 0 {
        memory += &format!(
            " ({} + {})",
            units::kibibytes(limits.memory_kib.saturating_sub(limits.memory_extra_kib)),
            units::kibibytes(limits.memory_extra_kib)
        );
    }
    format!("{time}, {memory}")
}

fn verdict_label(result: &Judgement) -> colored::ColoredString {
    result.verdict.map_or("REVIEW".cyan(), |verdict| paint(verdict, verdict.code())).bold()
}

fn tests_table(tests: &[TestResult], detail: Detail) -> String {
    if tests.is_empty() {
        return String::new();
    }
    let all = tests.len() <= MOST_ROWS || detail == Detail::Verbose;
    let slowest = tests.iter().max_by(|a, b| a.cpu_ms.unwrap_or(0.0).total_cmp(&b.cpu_ms.unwrap_or(0.0)));
    let is_shown =
        |test: &&TestResult| all || test.verdict.is_failure() || test.borderline || Some(*test) == slowest;
    let shown: Vec<&TestResult> =
        tests.iter().filter(is_shown).take(if all { usize::MAX } else { MOST_ROWS }).collect();
    let mut table = Table::new(
        2,
        &[
            ("test", Align::Left),
            ("", Align::Left),
            ("time", Align::Right),
            ("memory", Align::Right),
            ("", Align::Left),
        ],
    );
    for test in &shown {
        let partial =
            (test.score > 0.0 && test.score < 1.0).then(|| format!("{}%", units::points(test.score * 100.0)));
        let notes = partial
            .into_iter()
            .chain(test.borderline.then(|| "near the limit".to_owned()))
            .chain(test.cached.then(|| "cached".to_owned()));
        table.row(vec![
            test.name.as_str().into(),
            paint(test.verdict, test.verdict.code()).into(),
            test.cpu_ms.map(units::millis).unwrap_or_default().into(),
            test.memory_kib.map(units::kibibytes).unwrap_or_default().into(),
            notes.collect::<Vec<_>>().join(", ").dimmed().into(),
        ]);
    }
    let more = (shown.len() < tests.len())
        .then(|| format!("  and {} more; -v lists them all\n", tests.len() - shown.len()));
    format!("\n{}{}", table.render(), more.unwrap_or_default())
}

fn groups_table(result: &Judgement) -> String {
    let mut table = Table::new(2, &[("group", Align::Left), ("", Align::Left), ("points", Align::Right)]);
    for group in &result.groups {
        let points = format!("{} of {}", units::points(group.score), units::points(group.max_score));
        table.row(vec![
            group.name.as_str().into(),
            paint(group.verdict, group.verdict.code()).into(),
            points.into(),
        ]);
    }
    if result.groups.is_empty() { String::new() } else { format!("\n{}", table.render()) }
}

fn test_in_full(test: &TestResult) -> String {
    let label = paint(test.verdict, &format!("{} on {}:", test.verdict, text::one_line(&test.name)));
    let mut out = paragraph(2, label, test.message.as_deref().unwrap_or(test.verdict.in_words()));
    let Some(evidence) = &test.evidence else { return out };
    out.extend(evidence.input.as_ref().map(|input| block(4, "input", input)));
    out.extend(evidence.difference.as_ref().map(|difference| diff::render(4, difference)));
    for (title, text) in
        [("output", &evidence.output), ("dialogue", &evidence.dialogue), ("end of stderr", &evidence.stderr)]
    {
        out.extend(text.as_ref().map(|text| block(4, title, text)));
    }
    if !evidence.refused.is_empty() {
        out += &paragraph(4, "the sandbox refused:".dimmed(), &evidence.refused.join("; "));
    }
    out
}

fn explanation(explanation: &Explanation) -> String {
    let mut out: String =
        explanation.causes.iter().map(|cause| paragraph(2, "cause:".cyan(), cause)).collect();
    if let Some(example) = &explanation.counterexample {
        let label = paint(example.verdict, &format!("{} on a small fresh input:", example.verdict));
        out += &paragraph(2, label, example.message.as_deref().unwrap_or_default());
        out.extend(
            [("input", &example.input), ("expected", &example.expected), ("got", &example.got)]
                .map(|(title, text)| block(4, title, text)),
        );
    }
    out
}
