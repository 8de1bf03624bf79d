//! A class: its marks, and what the teacher should know beside them.

use std::collections::{BTreeMap, HashMap};

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::{Detail, WIDTH, failure, finding, grid, paint, paragraph};
use crate::base::{text, units};
use crate::report::gradebook;
use crate::results::{
    Change, Class, Finding, Judgement, Mark, Match, MatchStatus, Report, Row, Severity, Status, Verdict,
};

/// Of findings that ask for nothing, this many of a kind are shown without `-v`.
const MOST_NOTES: usize = 3;

pub fn class(report: &Report, detail: Detail) -> String {
    let Some(class) = &report.class else { return findings(&report.findings, detail) };
    let rows = class.rows(&report.results);
    let sections = if report.results.is_empty() {
        vec![matching(class, detail), findings(&report.findings, detail)]
    } else {
        let unless_quiet = |section: String| if detail > Detail::Quiet { section } else { String::new() };
        vec![
            if detail == Detail::Verbose { failures(&rows) } else { String::new() },
            grid::grid(class, &rows),
            unless_quiet(notes(&rows)),
            class.changes.as_deref().map(changes).unwrap_or_default(),
            judge_errors(&report.results) + &findings(&report.findings, detail),
            summary(class, &rows, &report.results),
        ]
    };
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

fn notes(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let is_open = |result: &&Judgement| matches!(result.mark(), Mark::Review | Mark::NotJudged);
        // The findings say what is open.
        let settled = Row {
            student: row.student,
            results: row.results.iter().map(|own| own.filter(|own| !is_open(own))).collect(),
        };
        let notes = gradebook::notes(&settled);
        (!notes.is_empty()).then(|| {
            paragraph(0, format!("{}:", text::one_line(&row.student.label())).normal(), &notes.join("; "))
        })
    };
    rows.iter().filter_map(line).collect()
}

fn changes(changes: &[Change]) -> String {
    let line = |change: &Change| {
        let place = format!("{} {}:", change.student, change.problem.as_deref().unwrap_or("total"));
        paragraph(
            2,
            text::one_line(&place).normal(),
            &format!("{} -> {} ({})", change.before, change.after, change.reason),
        )
    };
    let heading = format!("{} moved since the earlier report", text::count(changes.len(), "mark"));
    format!("{}\n{}", heading.bold(), changes.iter().map(line).collect::<String>())
}

/// Each cause once, however many submissions it hit.
fn judge_errors(results: &[Judgement]) -> String {
    let mut causes: BTreeMap<&str, Vec<&Judgement>> = BTreeMap::new();
    for result in results.iter().filter(|result| result.status == Status::Error) {
        causes.entry(result.message.as_deref().unwrap_or_default()).or_default().push(result);
    }
    let line = |(cause, hit): (&&str, &Vec<&Judgement>)| {
        let more = if hit.len() > 1 { format!(" and {} more", hit.len() - 1) } else { String::new() };
        paragraph(
            0,
            paint(Verdict::Je, "JE:"),
            &format!("{}{more}: {cause}", hit[0].submission.as_deref().unwrap_or_default()),
        )
    };
    causes.iter().map(line).collect()
}

fn findings(all: &[Finding], detail: Detail) -> String {
    let mut sorted: Vec<&Finding> =
        all.iter().filter(|own| own.severity != Severity::Note || detail > Detail::Quiet).collect();
    sorted.sort_by_key(|own| own.severity);
    let mut seen: HashMap<_, usize> = HashMap::new();
    let (shown, hidden): (Vec<&Finding>, Vec<&Finding>) = sorted.into_iter().partition(|own| {
        let earlier = seen.entry(&own.code).or_default();
        *earlier += 1;
        own.severity != Severity::Note || *earlier <= MOST_NOTES || detail == Detail::Verbose
    });
    let more = (!hidden.is_empty())
        .then(|| format!("and {}; -v lists them all\n", text::count(hidden.len(), "more note")));
    shown.into_iter().map(finding).chain(more).collect()
}

fn failures(rows: &[Row]) -> String {
    let shown = rows.iter().flat_map(|row| row.results.iter().flatten().map(move |result| (row, result)));
    let failed = shown.filter(|(_, result)| result.status == Status::Judged && !result.is_accepted());
    let one = |(row, result): (&Row, &&Judgement)| {
        let heading = text::one_line(&format!("{}, {}:", row.student.label(), result.problem));
        paragraph(0, heading.bold(), result.submission.as_deref().unwrap_or_default())
            + &failure(result, Detail::Normal)
    };
    failed.map(one).collect::<Vec<_>>().join("\n")
}

fn summary(class: &Class, rows: &[Row], results: &[Judgement]) -> String {
    let mut out = String::new();
    let stray_exit =
        results.iter().filter(|result| result.tests.iter().any(|test| test.right_output)).count();
    if stray_exit > 0 {
        let message = format!(
            "{} had the right output but a bad exit code; `ignore_exit_code = true` in judge.toml forgives that",
            text::count(stray_exit, "submission")
        );
        out += &paragraph(0, "".normal(), &message);
    }
    let close = results.iter().filter(|result| result.tests.iter().any(|test| test.borderline)).count();
    if close > 0 {
        out += &paragraph(
            0,
            "".normal(),
            &format!("{} ran within timing noise of the limit", text::count(close, "submission")),
        );
    }
    let totals: Vec<f64> = rows.iter().filter_map(|row| row.total().points()).collect();
    let judged = results.iter().filter(|result| result.status == Status::Judged).count();
    let mut parts =
        vec![text::count(rows.len(), "student"), format!("{} judged", text::count(judged, "submission"))];
    for state in [Mark::Missing, Mark::Review, Mark::NotJudged] {
        let count = results.iter().filter(|result| result.mark() == state).count();
        parts.extend((count > 0).then(|| format!("{count} {state}")));
    }
    let mean = totals.iter().sum::<f64>() / totals.len() as f64;
    parts.extend(
        (!totals.is_empty())
            .then(|| format!("mean {} of {}", units::points(mean), units::points(class.max_score()))),
    );
    out + &paragraph(0, "".normal(), &parts.join(", "))
}

/// What `--dry-run` shows: under each student, which file counts for which problem, and why.
fn matching(class: &Class, detail: Detail) -> String {
    let mut files: HashMap<&str, Vec<_>> = HashMap::new();
    for own in &class.matches {
        own.students.iter().for_each(|id| files.entry(id).or_default().push(own));
    }
    let width = class.problems.iter().map(|problem| problem.slug.width()).max().unwrap_or(0).clamp(8, 24);
    let line = |label: &str, rest: &str| {
        let label = text::clip(&text::one_line(label), width);
        paragraph(2, format!("{label}{:1$}", "", width + 1 - label.width()).normal(), &text::one_line(rest))
    };
    let entry = |label: &str, file: &Match, remark: &str| {
        line(label, &format!("{}{remark}", file.file))
            + &paragraph(width + 5, "".normal(), &text::one_line(&file.reason))
    };
    let other = |file: &Match| match file.status {
        MatchStatus::Review => Some(entry("?", file, "")),
        MatchStatus::NotAProgram | MatchStatus::Litter if detail < Detail::Verbose => None,
        status => Some(entry("", file, &format!(" ({status})"))),
    };
    let mut out = String::new();
    for student in class.students.iter().filter(|_| detail > Detail::Quiet) {
        out += &format!("{}\n", text::clip(&text::one_line(&student.label()), WIDTH).bold());
        let own = files.remove(student.id.as_str()).unwrap_or_default();
        for problem in &class.problems {
            out += &match own.iter().find(|file| file.problem.as_ref() == Some(&problem.slug)) {
                Some(file) => entry(&problem.slug, file, if file.late.is_some() { " (late)" } else { "" }),
                None => line(&problem.slug, "no file counts"),
            };
        }
        out.extend(own.into_iter().filter(|file| file.problem.is_none()).filter_map(other));
    }
    let nobodys: String =
        class.matches.iter().filter(|file| file.students.is_empty()).filter_map(other).collect();
    if detail > Detail::Quiet && !nobodys.is_empty() {
        out += &format!("{}\n{nobodys}", "no student's".bold());
    }
    let counting = class.matches.iter().filter(|file| file.problem.is_some()).count();
    let students = text::count(class.students.len(), "student");
    let platform =
        class.platform.as_ref().map(|name| format!("a download from {name}: ")).unwrap_or_default();
    format!(
        "{out}{}{platform}{students}, {} matched, nothing judged\n",
        if out.is_empty() { "" } else { "\n" },
        text::count(counting, "program")
    )
}
