//! One submission, as much of it as its reader may see.
//!
//! Of a hidden test a student gets the verdict alone. Its name may give it away, and a program can
//! spell out its input through its output, its stderr, its exit code, its time or its memory.
//!
//! A message's advice is for the teacher. So nothing here holds a `Message`, which a template would
//! word in full: each goes through [`Audience::words`].

use serde::Serialize;

use crate::base::text;
use crate::base::units;
use crate::message::{Joint, Message};
use crate::report::{diff, gradebook, terminal};
use crate::results::{
    Adjustment, Attempt, ClassProblem, Counterexample, GroupResult, Judgement, Mark, SourceText, TestResult,
    Verdict,
};

/// The tests that a student sees in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reveal {
    #[default]
    Samples,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Teacher,
    Student(Reveal),
}

impl Audience {
    fn words(self, message: &Message) -> String {
        text::printable(&if self == Self::Teacher { message.worded() } else { message.worded_for_student() })
    }

    fn sees_hidden_tests(self) -> bool {
        self != Self::Student(Reveal::Samples)
    }

    /// What went wrong in a JE is the problem's own business.
    fn message_of(self, test: &TestResult) -> Option<String> {
        let message = test.message.as_ref().filter(|_| self == Self::Teacher || test.verdict != Verdict::Je);
        message.map(|message| self.words(message))
    }

    fn sees_in_full(self, test: &TestResult) -> bool {
        let has_content = test.sample || (self.sees_hidden_tests() && test.evidence.is_some());
        has_content && (self != Self::Teacher || test.verdict.is_failure())
    }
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
    /// Each part that a person marks: its name, its points once given, its full points and the reason.
    manual: Vec<(&'a str, Option<String>, String, &'a str)>,
    adjustments: Vec<ShownAdjustment<'a>>,
    /// Why there is no score; for the teacher only.
    message: Option<String>,
    compiler_output: Option<String>,
    compiler_warnings: Option<String>,
    hints: Vec<String>,
    causes: Vec<String>,
    counterexample: Option<ShownExample>,
    groups: Vec<(&'a str, Verdict, String, String)>,
    /// Every test's verdict, in order.
    verdicts: Vec<&'static str>,
    has_hidden_tests: bool,
    has_samples: bool,
    table: Vec<TestRow<'a>>,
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
struct ShownExample {
    verdict: Verdict,
    message: Option<String>,
    /// As in [`ShownTest`].
    texts: [(&'static str, String); 3],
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
            compiler_output: result.compiler_output.as_deref().map(text::printable),
            compiler_warnings: result.compiler_warnings.as_deref().map(text::printable),
            hints: words(&result.hints),
            causes: explanation.map_or_else(Vec::new, |explanation| words(&explanation.causes)),
            counterexample: explanation
                .and_then(|explanation| explanation.counterexample.as_ref())
                .map(|example| ShownExample::new(example, audience)),
            groups: result.groups.iter().map(group).collect(),
            verdicts: result.tests.iter().filter(|_| !sees_hidden).map(|test| test.verdict.code()).collect(),
            has_hidden_tests: !sees_hidden && result.tests.iter().any(|test| !test.sample),
            has_samples: result.tests.iter().any(|test| test.sample),
            table: if sees_hidden { rows.collect() } else { Vec::new() },
            shown: tests_in_full(result, problem, audience),
            sources: sources.iter().map(ShownSource::new).collect(),
        }
    }
}

/// The first that failed is open.
fn tests_in_full<'a>(
    result: &'a Judgement,
    problem: &ClassProblem,
    audience: Audience,
) -> Vec<ShownTest<'a>> {
    let tests = (1..).zip(&result.tests).filter(|(_, test)| audience.sees_in_full(test));
    let mut shown: Vec<_> =
        tests.map(|(number, test)| ShownTest::new(number, test, problem, audience)).collect();
    if let Some(first) = shown.iter_mut().find(|test| test.verdict.is_failure()) {
        first.open = true;
    }
    shown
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
        Self {
            verdict: example.verdict,
            message: example.message.as_ref().map(|message| audience.words(message)),
            texts: texts.map(|(key, text)| (key, text::printable(text))),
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
    fn new(number: usize, test: &'a TestResult, problem: &ClassProblem, audience: Audience) -> Self {
        let sample = problem.tests.iter().find(|own| own.name == test.name);
        let evidence = test.evidence.as_deref().cloned().unwrap_or_default();
        let refused = audience.words(&Message::list(Joint::Lines, &evidence.refused));
        let texts = [
            ("input", sample.and_then(|sample| sample.input.clone()).or(evidence.input)),
            ("expected", sample.and_then(|sample| sample.answer.clone())),
            ("output", evidence.output),
            ("dialogue", evidence.dialogue),
            ("stderr", evidence.stderr),
            ("refused", Some(refused).filter(|refused| !refused.is_empty())),
        ];
        Self {
            number,
            name: &test.name,
            verdict: test.verdict,
            open: false,
            message: audience.message_of(test),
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
