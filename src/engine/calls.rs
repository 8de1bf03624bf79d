//! `driver = "calls"`: an output is a row of Python values, which tokens alone would misjudge.

use super::Engine;
use super::checker::compared;
use super::run::Run;
use super::trial::Trial;
use crate::base::bytes::Bytes;
use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::files;
use crate::compare::{self, Mode, Rejection, Tolerance};
use crate::message::msg;
use crate::problem::CheckMethod;
use crate::results::{TestResult, Verdict};
use crate::source::Caller;
use crate::source::language::Layout;
use crate::syntax::Value;

/// A longer answer or output is compared by its tokens alone.
const MOST_BYTES: usize = 256 << 10;

/// How a value stands to the one that is due; the nearest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Same,
    /// Python's `==` holds, though it is shown in another way. The task may have asked for that way.
    Equal,
    Different,
}

impl Engine {
    /// The result of a run whose tokens got `plain`.
    pub(super) fn judge_values(&self, trial: Trial, run: &Run, plain: TestResult) -> Result<TestResult> {
        let (CheckMethod::Compare(mode), Some(answer), true) =
            (trial.checking(), &trial.data.answer, runs_calls(trial))
        else {
            return Ok(plain);
        };
        if plain.verdict == Verdict::Ac && prints_a_value(run) {
            return Ok(TestResult {
                undecided: true,
                ..TestResult::new(Verdict::Wa, Some(msg!(driver_value_printed)))
            });
        }
        let tolerance = match mode {
            Mode::Tokens => None,
            Mode::Float(tolerance) => Some(*tolerance),
            Mode::Lines | Mode::Exact => return Ok(plain),
        };
        let (Some(expected), Some(got)) = (whole(&answer.open()?), whole(&run.output)) else {
            return Ok(plain);
        };
        let (expected, got) = (lines(&expected), lines(&got));
        if expected.len() != got.len() {
            return Ok(plain);
        }

        let mut differing = expected.into_iter().zip(got).filter(|(expected, got)| expected != got);
        if plain.verdict != Verdict::Ac {
            return Ok(match differing.map(|(expected, got)| likeness(expected, got, tolerance)).max() {
                Some(Likeness::Same) => TestResult::new(Verdict::Ac, None),
                Some(Likeness::Equal) => {
                    TestResult { undecided: true, message: Some(msg!(driver_value_equal)), ..plain }
                }
                _ => plain,
            });
        }
        if !differing.any(|(expected, got)| differ_in_a_strings_blanks(expected, got)) {
            return Ok(plain);
        }
        let mismatch = compare::compare(Mode::Lines, &answer.open()?, &run.output);
        compared(mismatch.cannot(Action::CheckAgainst, &trial.test.input)?.map(Rejection::Wrong))
    }

    /// An error if a run crashed because the test's input, which is to be Python, is not.
    pub(super) fn confirm_calls(&self, trial: Trial, crash: &TestResult) -> Result<()> {
        let stderr =
            crash.evidence.as_ref().and_then(|evidence| evidence.stderr.as_deref()).unwrap_or_default();
        let last_line = stderr.lines().last().unwrap_or_default();
        let is_unread =
            ["SyntaxError", "IndentationError", "TabError"].iter().any(|kind| last_line.starts_with(kind));
        // A program can print any words, so Python is asked about the input alone.
        if is_unread
            && runs_calls(trial)
            && let Some(said) = self
                .toolchain
                .syntax_error(&files::read_text(trial.data.input.path()?)?, &trial.program.language)?
        {
            return Err(Error::judge(msg!(driver_calls_not_python, said)).path(&trial.test.input));
        }
        Ok(())
    }
}

fn runs_calls(trial: Trial) -> bool {
    trial.problem.building.harness.callers.contains(&Caller::Calls)
        && trial.program.language.layout() == Layout::Python
}

fn whole(bytes: &dyn Bytes) -> Option<String> {
    let start = bytes.slice(0, MOST_BYTES + 1).ok().filter(|start| start.len() <= MOST_BYTES)?;
    String::from_utf8(start).ok()
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

fn likeness(expected: &str, got: &str, tolerance: Option<Tolerance>) -> Likeness {
    let is_close = |expected: &str, got: &str| {
        tolerance.is_some_and(|tolerance| tolerance.accepts(expected.as_bytes(), got.as_bytes()))
    };
    let values = |expected: &str, got: &str| {
        // Python spaces all values alike, so another spacing was printed, and may be what the task is about.
        let is_spaced_alike = expected.matches(' ').count() == got.matches(' ').count();
        Value::parse(expected).zip(Value::parse(got)).filter(|_| is_spaced_alike)
    };
    let is_equal = |(due, given): (Value, Value)| due.sorted().agrees(&given.sorted(), &is_close);

    let whole = values(expected, got);
    if whole.as_ref().is_some_and(|(due, given)| due.agrees(given, &is_close)) {
        Likeness::Same
    } else if whole.map_or_else(|| is_reordered(expected, got), is_equal)
        || values(without_class(expected), without_class(got)).is_some_and(is_equal)
    {
        Likeness::Equal
    } else {
        Likeness::Different
    }
}

/// Whether two sets or dictionaries that cannot be read, such as `{<Suit.HEARTS: 1>}`, have the same pieces.
fn is_reordered(expected: &str, got: &str) -> bool {
    fn pieces(line: &str) -> Vec<&str> {
        let mut pieces: Vec<&str> = line.split(['{', '}']).flat_map(|part| part.split(", ")).collect();
        pieces.sort_unstable();
        pieces
    }
    expected.contains('{') && expected.contains('<') && pieces(expected) == pieces(got)
}

/// The braces in `Counter({'a': 1})` or `defaultdict(<class 'int'>, {})`.
fn without_class(line: &str) -> &str {
    let inside = || line.strip_suffix(')')?.get(line.find('{')?..);
    inside().filter(|_| line.starts_with(char::is_alphabetic)).unwrap_or(line)
}

fn differ_in_a_strings_blanks(expected: &str, got: &str) -> bool {
    let (Some(expected), Some(got)) = (Value::parse(expected), Value::parse(got)) else { return false };
    let mut texts = expected.texts().into_iter().zip(got.texts());
    texts.any(|(expected, got)| expected != got && expected.split_whitespace().eq(got.split_whitespace()))
}

/// Whether a call returned nothing, and printed just what it could have returned. The driver names
/// such stretches of the output only where no reference shows which of the two is asked for.
fn prints_a_value(run: &Run) -> bool {
    let printed = |line: &str| {
        let (start, end) = line.strip_prefix("(None after stdout[")?.strip_suffix("])")?.split_once(':')?;
        let (start, end): (u64, u64) = (start.parse().ok()?, end.parse().ok()?);
        let length = usize::try_from(end.checked_sub(start)?).ok().filter(|length| *length <= MOST_BYTES)?;
        Value::parse(str::from_utf8(&run.output.slice(start, length).ok()?).ok()?.trim())
    };
    run.stderr.lines().any(|line| printed(line).is_some())
}
