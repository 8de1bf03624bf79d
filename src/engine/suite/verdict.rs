//! The verdict of one case. It is AC only if the framework says that it passed.

use crate::base::text;
use crate::engine::evidence::Attempt;
use crate::engine::run::Run;
use crate::message::{Message, msg};
use crate::results::{TestResult, Verdict};
use crate::source::suite::{CaseOutcome, Record, Records};
use crate::toolchain::Program;

const MESSAGE_COLUMNS: usize = 300;
const DETAIL_LINES: usize = 20;

/// Whether the framework came to its end within the limits. It may exit with a code of its own after a failure.
pub fn is_sound(run: &Run, records: &Records, program: &Program) -> bool {
    records.is_complete && has_kept_its_limits(run, program)
}

pub fn is_out_of_memory(record: &Record, program: &Program) -> bool {
    let is_said = |words: &String| record.message.trim_start().starts_with(words);
    record.outcome == CaseOutcome::Crashed && program.language.out_of_memory.iter().any(is_said)
}

/// `record` is `None` for a case that the run did not finish.
pub fn conclude(run: &Run, record: Option<&Record>, program: &Program) -> Attempt {
    let result = record.map_or_else(|| unfinished(run, program), |record| of_record(record, program));
    let mut attempt = Attempt::of(run, result);
    attempt.result.clue = None;
    if let Some(evidence) = &mut attempt.result.evidence {
        // Most of it is the framework's own chatter.
        evidence.output = None;
        evidence.stderr = record.and_then(details).or(evidence.stderr.take());
    }
    attempt
}

/// The result of a case that may stand in what could not be read. The submission may well have passed it.
pub fn unread(run: &Run, records: &Records, program: &Program) -> Option<TestResult> {
    records.fault.clone().filter(|_| has_kept_its_limits(run, program)).map(undecided)
}

pub fn undecided(why: Message) -> TestResult {
    TestResult { undecided: true, ..TestResult::new(Verdict::Wa, Some(why)) }
}

fn has_kept_its_limits(run: &Run, program: &Program) -> bool {
    run.failure(program).is_none_or(|failure| run.is_exit_code_alone(&failure))
}

fn unfinished(run: &Run, program: &Program) -> TestResult {
    match run.failure(program) {
        Some(failure) if !run.is_exit_code_alone(&failure) => failure,
        _ => TestResult::new(Verdict::Re, Some(msg!(suite_ended_early, ending = run.outcome.description()))),
    }
}

pub fn of_record(record: &Record, program: &Program) -> TestResult {
    let said = summary(record);
    let verdict = match record.outcome {
        CaseOutcome::Passed => return TestResult::new(Verdict::Ac, None),
        CaseOutcome::Skipped => return TestResult::new(Verdict::Wa, Some(msg!(suite_case_skipped))),
        CaseOutcome::Failed => Verdict::Wa,
        CaseOutcome::Crashed if is_out_of_memory(record, program) => Verdict::Mle,
        CaseOutcome::Crashed => Verdict::Re,
    };
    TestResult::new(
        verdict,
        Some(if said.is_empty() { msg!(suite_case_failed) } else { Message::verbatim(said) }),
    )
}

/// What the framework said, on one line.
pub fn summary(record: &Record) -> String {
    let said = if record.message.trim().is_empty() { &record.trace } else { &record.message };
    let lines: Vec<&str> = said.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    text::clip(&lines.join(" "), MESSAGE_COLUMNS)
}

/// Where it failed, and what the framework said, in the manner of a traceback.
fn details(record: &Record) -> Option<String> {
    let places = record.trace.trim().lines().take(DETAIL_LINES).map(|line| format!("  {line}"));
    let message = record.message.trim().lines().take(DETAIL_LINES).map(str::to_owned);
    let lines: Vec<String> = places.chain(message).map(|line| text::clip(&line, 200)).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
