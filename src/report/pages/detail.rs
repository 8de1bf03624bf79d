//! One submission, as much of it as its reader may see.

use serde::Serialize;

use super::audience::Audience;
use super::failure;
use super::source::{Note, ShownSource};
use super::tests_in_full::{Caption, ShownTest, captions, tests_in_full};
use crate::base::{text, units};
use crate::message::Message;
use crate::report::{gradebook, terminal};
use crate::results::{
    Adjustment, Attempt, ClassProblem, Comment, Counterexample, Deduction, Finding, GroupResult, Judgement,
    Mark, TestResult, Verdict,
};

#[derive(Serialize)]
pub struct Detail<'a> {
    problem: &'a str,
    title: Option<&'a str>,
    mark: ShownMark,
    out_of: String,
    verdict: Option<Verdict>,
    /// Where it is not the mark.
    score: Option<String>,
    file: Option<String>,
    language: Option<&'a str>,
    limits: Option<String>,
    /// Which of several machines timed it; for the teacher only.
    machine: Option<&'a str>,
    attempt: Option<&'a Attempt>,
    late: Option<ShownLate>,
    /// Each part that a person marks: its name, its points once given, its full points and the reason.
    manual: Vec<(&'a str, Option<String>, String, &'a str)>,
    adjustments: Vec<ShownAdjustment<'a>>,
    /// Why there is no score; for the teacher only.
    message: Option<String>,
    /// The file that each doubt is about, and what to do; for the teacher only.
    remedies: Vec<(Option<String>, String)>,
    /// Each with its reasons.
    deductions: Vec<(String, Vec<String>)>,
    comments: Vec<ShownComment>,
    compiler_output: Option<String>,
    compiler_warnings: Option<String>,
    hints: Vec<String>,
    causes: Vec<String>,
    counterexample: Option<ShownExample>,
    groups: Vec<(&'a str, Verdict, String, String)>,
    /// Every test's verdict, in order.
    verdicts: Vec<&'static str>,
    passed: usize,
    /// How many failed tests the reader may see, but cannot open, since nothing was kept of them.
    unopened: usize,
    has_hidden_tests: bool,
    has_samples: bool,
    table: Vec<TestRow<'a>>,
    captions: Vec<Caption>,
    shown: Vec<ShownTest<'a>>,
    sources: Vec<ShownSource>,
}

#[derive(Serialize)]
pub struct ShownMark {
    pub points: Option<String>,
    /// A variant of `page_state`, and a class in the style sheet.
    pub state: &'static str,
}

#[derive(Serialize)]
pub struct ShownAdjustment<'a> {
    mark: Option<String>,
    change: Option<String>,
    reason: &'a str,
}

#[derive(Serialize)]
struct ShownComment {
    text: String,
    points: Option<String>,
    /// The file, the line and what it said.
    place: Option<(String, usize, String)>,
    outdated: bool,
}

#[derive(Serialize)]
struct ShownLate {
    days: Option<u32>,
    penalty: Option<String>,
}

#[derive(Serialize)]
struct ShownExample {
    verdict: Verdict,
    message: Option<String>,
    /// As in [`ShownTest`].
    texts: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
struct TestRow<'a> {
    number: usize,
    name: &'a str,
    verdict: Verdict,
    time: String,
    memory: String,
    message: String,
}

impl<'a> Detail<'a> {
    pub fn new(result: &'a Judgement, problem: &'a ClassProblem, audience: Audience) -> Self {
        let (is_teacher, sees_hidden) = (audience == Audience::Teacher, audience.sees_hidden_tests());
        let words = |messages: &[Message]| messages.iter().map(|message| audience.words(message)).collect();
        let grading = result.grading.as_deref();
        let sources = grading.map_or(&[][..], |grading| &grading.sources);
        let file =
            if is_teacher { result.submission.as_ref() } else { sources.first().map(|source| &source.name) };
        let explanation = result.explanation.as_deref();
        let why_no_score = result.message.as_ref().filter(|_| is_teacher && result.score.is_none());
        let rows = (1..).zip(&result.tests).map(|(number, test)| TestRow::new(number, test, audience));
        let group = |group: &'a GroupResult| {
            (group.name.as_str(), group.verdict, units::points(group.score), units::points(group.max_score))
        };
        let deduction = |own: &Deduction| {
            let reasons = own.reasons.iter().map(|reason| audience.words(&reason.with_place()));
            (audience.words(&own.title()), reasons.collect())
        };
        let is_unopened =
            |test: &&TestResult| sees_hidden && test.verdict.is_failure() && !audience.sees_in_full(test);

        let manual: Vec<_> = (result.manual_points().iter().filter(|_| result.mark() != Mark::Missing))
            .map(|part| {
                (&*part.name, part.points.map(units::points), units::points(part.max_score), &*part.reason)
            })
            .collect();
        Self {
            problem: &problem.slug,
            title: problem.title.as_deref(),
            mark: ShownMark::new(result.mark()),
            out_of: units::points(result.full_marks()),
            verdict: result.verdict.filter(|_| result.score.is_some()),
            score: result
                .score
                .filter(|&score| !manual.is_empty() || Mark::of_points(score) != result.mark())
                .map(units::points),
            manual,
            file: file.map(|name| text::one_line(name)),
            language: result.language.as_deref(),
            limits: result.limits.as_ref().map(terminal::limits),
            machine: result.machine.as_deref().filter(|_| is_teacher),
            attempt: grading.and_then(|grading| grading.attempt.as_ref()),
            late: result.late().map(|late| ShownLate {
                days: late.days,
                penalty: (late.penalty > 0.0).then(|| units::points(late.penalty)),
            }),
            adjustments: result.adjustments().iter().map(ShownAdjustment::new).collect(),
            message: why_no_score.map(|message| audience.words(message)),
            remedies: Vec::new(),
            deductions: result.deductions.iter().map(deduction).collect(),
            comments: result.comments().iter().map(ShownComment::new).collect(),
            compiler_output: result.compiler_output.as_deref().map(text::printable),
            compiler_warnings: result.compiler_warnings.as_deref().map(text::printable),
            hints: words(&result.hints),
            causes: explanation.map_or_else(Vec::new, |explanation| words(&explanation.causes)),
            counterexample: explanation
                .and_then(|explanation| explanation.counterexample.as_ref())
                .map(|example| ShownExample::new(example, audience)),
            groups: result.groups.iter().map(group).collect(),
            verdicts: result.tests.iter().map(|test| test.verdict.code()).collect(),
            passed: result.tests.iter().filter(|test| test.verdict == Verdict::Ac).count(),
            unopened: result.tests.iter().filter(is_unopened).count(),
            has_hidden_tests: !sees_hidden && result.tests.iter().any(|test| !test.sample),
            has_samples: result.tests.iter().any(|test| test.sample),
            table: if sees_hidden { rows.collect() } else { Vec::new() },
            captions: captions(result),
            shown: tests_in_full(result, problem, audience),
            sources: shown_sources(result, audience),
        }
    }

    /// For the teacher's page.
    pub fn with_remedies(mut self, doubts: &[&Finding]) -> Self {
        let remedy = |doubt: &&Finding| {
            (doubt.path.as_deref().map(text::one_line), Audience::Teacher.words(&doubt.message))
        };
        self.remedies = doubts.iter().map(remedy).collect();
        self.message.take_if(|message| self.remedies.iter().any(|(_, remedy)| remedy == message));
        self
    }
}

/// With comments, reasons for deductions and a crash under their lines. A file in doubt may be someone else's.
fn shown_sources(result: &Judgement, audience: Audience) -> Vec<ShownSource> {
    let Some(grading) = &result.grading else { return Vec::new() };
    let in_doubt =
        grading.in_doubt.iter().filter(|file| audience == Audience::Teacher && !file.text.is_empty());
    let files = grading.sources.iter().chain(in_doubt);
    let mut sources: Vec<ShownSource> =
        files.map(|file| ShownSource::new(&file.name, &file.text, result.language.as_deref())).collect();

    let mut annotate = |file: &str, line, note| {
        if let Some(source) = sources.iter_mut().find(|source| source.name == file) {
            source.annotate(line, note);
        }
    };
    for reason in result.deductions.iter().flat_map(|deduction| &deduction.reasons).chain(&result.doubts) {
        if let (Some(file), Some(line)) = (&reason.file, reason.line) {
            annotate(
                file,
                line,
                Note { kind: "deduction", text: audience.words(&reason.message), points: None },
            );
        }
    }
    let crash = result.tests.iter().find(|test| test.verdict == Verdict::Re && audience.sees_in_full(test));
    let report = crash.and_then(|test| test.evidence.as_ref()?.stderr.as_deref());
    for (file, line, cause) in failure::reported(result, report.unwrap_or_default()) {
        annotate(&file.name, line, Note { kind: "RE", text: audience.words(&cause.message()), points: None });
    }
    for comment in result.comments().iter().filter(|comment| !comment.outdated) {
        if let Some(place) = &comment.place {
            let ShownComment { text, points, .. } = ShownComment::new(comment);
            annotate(&place.file, place.line, Note { kind: "comment", text, points });
        }
    }
    sources
}

impl ShownComment {
    fn new(comment: &Comment) -> Self {
        let place = comment.place.as_ref();
        Self {
            text: text::printable(&comment.text),
            points: comment.points.map(gradebook::signed),
            place: place.map(|place| (text::one_line(&place.file), place.line, text::one_line(&place.code))),
            outdated: comment.outdated,
        }
    }
}

impl<'a> TestRow<'a> {
    fn new(number: usize, test: &'a TestResult, audience: Audience) -> Self {
        let time = test.cpu_ms.map(units::millis).unwrap_or_default();
        Self {
            number,
            name: &test.name,
            verdict: test.verdict,
            time: if test.borderline { time + " !" } else { time },
            memory: test.memory_kib.map(units::kibibytes).unwrap_or_default(),
            message: text::one_line(&audience.message_of(test).unwrap_or_default()),
        }
    }
}

impl ShownExample {
    fn new(example: &Counterexample, audience: Audience) -> Self {
        let texts = [("input", &example.input), ("expected", &example.expected), ("output", &example.got)];
        let texts = example.command.iter().map(|args| ("command", args)).chain(texts);
        Self {
            verdict: example.verdict,
            message: example.message.as_ref().map(|message| audience.words(message)),
            texts: texts.map(|(key, text)| (key, text::printable(text))).collect(),
        }
    }
}

impl ShownMark {
    pub fn new(mark: Mark) -> Self {
        let state = match mark {
            Mark::Points(_) => "marked",
            Mark::Missing => "missing",
            Mark::Review => "review",
            Mark::NotJudged => "unjudged",
        };
        Self { points: mark.points().map(units::points), state }
    }
}

impl<'a> ShownAdjustment<'a> {
    pub fn new(adjustment: &'a Adjustment) -> Self {
        Self {
            mark: adjustment.mark.map(units::points),
            change: adjustment.change.map(gradebook::signed),
            reason: &adjustment.reason,
        }
    }
}
