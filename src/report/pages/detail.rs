//! One submission, as much of it as its reader may see.
//!
//! Of a hidden test a student gets the verdict alone. Its name may give it away, and a program can
//! spell out its input through its output, its stderr, its exit code, its time or its memory.

use serde::Serialize;

use crate::base::text;
use crate::base::units;
use crate::message::{Joint, Message};
use crate::report::{diff, gradebook, terminal};
use crate::results::{
    Adjustment, Attempt, ClassProblem, Explanation, Judgement, Mark, SourceText, TestResult, Verdict,
};

/// The tests that a student sees in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reveal {
    #[default]
    Samples,
    All,
}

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
    adjustments: Vec<ShownAdjustment<'a>>,
    /// Why there is no score; for the teacher only.
    message: Option<String>,
    compiler_output: Option<String>,
    compiler_warnings: Option<String>,
    hints: &'a [Message],
    explanation: Option<&'a Explanation>,
    groups: Vec<(&'a str, Verdict, String, String)>,
    /// Every test's verdict, in order.
    verdicts: Vec<&'static str>,
    has_hidden_tests: bool,
    has_samples: bool,
    /// Each test's number, name, verdict, time, memory and message.
    table: Vec<(usize, &'a str, &'static str, String, String, String)>,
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
struct ShownLate {
    days: Option<u32>,
    penalty: Option<String>,
}

#[derive(Serialize)]
struct ShownTest<'a> {
    number: usize,
    name: &'a str,
    verdict: Verdict,
    open: bool,
    message: Option<String>,
    /// A variant of `page_text_title`, and the text.
    texts: Vec<(&'static str, String)>,
    diff: Vec<diff::Line>,
}

#[derive(Serialize)]
struct ShownSource {
    name: String,
    numbers: String,
    text: String,
}

impl<'a> Detail<'a> {
    pub fn for_teacher(result: &'a Judgement, problem: &'a ClassProblem) -> Self {
        let mut detail = Self::for_student(result, problem, Reveal::All);
        detail.shown.retain(|test| test.verdict.is_failure());
        Self {
            file: result.submission.as_deref().map(text::one_line),
            message: result
                .message
                .as_ref()
                .filter(|_| result.score.is_none())
                .map(|said| text::printable(&said.worded())),
            machine: result.machine.as_deref(),
            ..detail
        }
    }

    pub fn for_student(result: &'a Judgement, problem: &'a ClassProblem, reveal: Reveal) -> Self {
        let grading = result.grading.as_deref();
        let sources = grading.map_or(&[][..], |grading| &grading.sources);
        let tests = (1..).zip(&result.tests);
        let in_full =
            tests.clone().filter(|(_, test)| test.sample || reveal == Reveal::All && test.evidence.is_some());
        let first_failure =
            in_full.clone().find(|(_, test)| test.verdict.is_failure()).map(|(number, _)| number);
        let row = |(number, test): (usize, &'a TestResult)| {
            let time =
                test.cpu_ms.map(units::millis).unwrap_or_default() + if test.borderline { " !" } else { "" };
            let memory = test.memory_kib.map(units::kibibytes).unwrap_or_default();
            (
                number,
                test.name.as_str(),
                test.verdict.code(),
                time,
                memory,
                test.message.as_ref().map(|said| text::one_line(&said.worded())).unwrap_or_default(),
            )
        };
        let group = |group: &'a crate::results::GroupResult| {
            (group.name.as_str(), group.verdict, units::points(group.score), units::points(group.max_score))
        };
        Self {
            problem: &problem.slug,
            title: problem.title.as_deref(),
            mark: ShownMark::new(result.mark()),
            out_of: units::points(result.max_score),
            verdict: result.verdict.filter(|_| result.score.is_some()),
            score: result.score.filter(|&score| Mark::of_points(score) != result.mark()).map(units::points),
            file: sources.first().map(|source| text::one_line(&source.name)),
            language: result.language.as_deref(),
            limits: result.limits.as_ref().map(terminal::limits),
            attempt: grading.and_then(|grading| grading.attempt.as_ref()),
            late: result.late().map(|late| ShownLate {
                days: late.days,
                penalty: (late.penalty > 0.0).then(|| units::points(late.penalty)),
            }),
            adjustments: result.adjustments().iter().map(ShownAdjustment::new).collect(),
            message: None,
            machine: None,
            compiler_output: result.compiler_output.as_deref().map(text::printable),
            compiler_warnings: result.compiler_warnings.as_deref().map(text::printable),
            hints: &result.hints,
            explanation: result.explanation.as_deref(),
            groups: result.groups.iter().map(group).collect(),
            verdicts: result
                .tests
                .iter()
                .filter(|_| reveal == Reveal::Samples)
                .map(|test| test.verdict.code())
                .collect(),
            has_hidden_tests: reveal == Reveal::Samples && result.tests.iter().any(|test| !test.sample),
            has_samples: result.tests.iter().any(|test| test.sample),
            table: tests.filter(|_| reveal == Reveal::All).map(row).collect(),
            shown: in_full
                .map(|(number, test)| ShownTest::new(number, test, problem, Some(number) == first_failure))
                .collect(),
            sources: sources.iter().map(ShownSource::new).collect(),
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

impl<'a> ShownTest<'a> {
    fn new(number: usize, test: &'a TestResult, problem: &ClassProblem, open: bool) -> Self {
        let sample = problem.tests.iter().find(|own| own.name == test.name);
        let evidence = test.evidence.as_deref().cloned().unwrap_or_default();
        let texts = [
            ("input", sample.and_then(|sample| sample.input.clone()).or(evidence.input)),
            ("expected", sample.and_then(|sample| sample.answer.clone())),
            ("output", evidence.output),
            ("dialogue", evidence.dialogue),
            ("stderr", evidence.stderr),
            (
                "refused",
                Some(Message::list(Joint::Lines, &evidence.refused).worded())
                    .filter(|refused| !refused.is_empty()),
            ),
        ];
        Self {
            number,
            name: &test.name,
            verdict: test.verdict,
            open,
            // What went wrong in a JE is the problem's own business.
            message: test
                .message
                .as_ref()
                .filter(|_| test.verdict != Verdict::Je)
                .map(|said| text::printable(&said.worded())),
            texts: texts.into_iter().filter_map(|(key, text)| Some((key, text::printable(&text?)))).collect(),
            diff: evidence.difference.as_ref().map(diff::lines).unwrap_or_default(),
        }
    }
}

impl ShownSource {
    fn new(source: &SourceText) -> Self {
        let text = text::printable(source.text.trim_end());
        let numbers =
            (1..=text.lines().count()).map(|number| number.to_string()).collect::<Vec<_>>().join("\n");
        Self { name: text::one_line(&source.name), numbers, text }
    }
}
