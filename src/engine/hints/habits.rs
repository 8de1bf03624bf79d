//! Habits that work on a beginner's own machine and fail here, as the source shows them.

use super::{Failure, Hint};
use crate::problem::Io;
use crate::results::{Clue, Verdict};
use crate::syntax::{Call, Parsed};

pub fn hints(failure: &Failure) -> Vec<Hint> {
    let mut hints = Vec::new();
    if failure.result.tests.iter().any(|test| test.clue == Some(Clue::BothWaited)) {
        hints.push(Hint::Flush);
    }
    hints.extend(exit_code(failure));
    if let Some(source) = &failure.source {
        if failure.is_in(&["c", "cpp"]) {
            hints.extend(c_habits(failure, source));
        }
        hints.extend(opened_file(failure, source));
    }
    hints.extend(unnamed_files(failure));
    hints
}

fn exit_code(failure: &Failure) -> Option<Hint> {
    // After an exception the exit code is not the program's choice.
    let chose_code = |test| super::crash::reported(failure, test).is_none();
    failure.result.tests.iter().find(|test| test.right_output).filter(|test| chose_code(test))?;
    let Some(source) = failure.source.as_ref().filter(|_| failure.is_in(&["c", "cpp"])) else {
        return Some(Hint::ExitWithZero);
    };
    let is_void = source.tokens().windows(2).any(|pair| pair[0].text == "void" && pair[1].text == "main");
    Some(if is_void { Hint::VoidMain } else { Hint::ReturnZero })
}

/// It works at a keyboard, where the input comes a line at a time.
pub fn several_scanners(failure: &Failure) -> Option<Hint> {
    let tokens = failure.source.as_ref().filter(|_| failure.is_in(&["java"]))?.tokens();
    let opening = ["Scanner", "(", "System", ".", "in"];
    let made = tokens.windows(opening.len()).filter(|own| own.iter().map(|token| token.text).eq(opening));
    (made.count() > 1).then_some(Hint::SeveralScanners)
}

fn c_habits(failure: &Failure, source: &Parsed) -> Vec<Hint> {
    let calls = source.calls();
    let has_format = source.string_contents().iter().any(|text| text.contains("%I64"));
    let is_pause =
        |call: &Call| call.name == "system" && call.strings.iter().any(|s| s.eq_ignore_ascii_case("pause"));
    let habits = [
        (has_format && failure.has(Verdict::Wa), Hint::WindowsFormat),
        (calls.iter().any(|call| call.name == "gets") && failure.has(Verdict::Re), Hint::GetsUnbounded),
        (calls.iter().any(is_pause), Hint::Pause),
    ];
    habits.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)).collect()
}

/// The call that opens a data file, in a problem that has none.
fn opened_file(failure: &Failure, source: &Parsed) -> Option<Hint> {
    let problem = failure.problem;
    let has_files = problem.running.io != Io::default()
        || problem.running.writes_files
        || problem.tests.iter().any(|test| !test.given.files.is_empty());
    // A program that passes a test has a way round the call, and so has one that asks where it runs.
    let code = source.without(source.comments());
    if has_files || failure.has(Verdict::Ac) || code.contains("ONLINE_JUDGE") || code.contains("LOCAL") {
        return None;
    }
    let names_data = |text: &&str| [".in", ".out", ".txt"].iter().any(|extension| text.ends_with(extension));
    let opens = |call: &&Call| {
        let is_opener = ["open", "File"].iter().any(|word| call.name.contains(word));
        call.name == "freopen" || (is_opener && call.strings.iter().any(names_data))
    };
    if let Some(call) = source.calls().iter().find(opens) {
        return Some(Hint::OpensFile { line: call.line, call: call.name.to_owned() });
    }
    // `ifstream in("a.txt")` is a declaration, not a call.
    let tokens = source.tokens();
    let stream = tokens
        .windows(4)
        .find(|w| w[0].text.ends_with("fstream") && names_data(&w[3].text.trim_matches('"')))?;
    Some(Hint::OpensFile { line: stream[0].line, call: stream[0].text.to_owned() })
}

fn unnamed_files(failure: &Failure) -> Option<Hint> {
    let (io, plan) = (&failure.problem.running.io, failure.plan);
    let unnamed: Vec<String> =
        io.input.iter().chain(&io.output).filter(|name| !plan.text().contains(*name)).cloned().collect();
    let applies = !unnamed.is_empty() && !plan.language.is_executable() && !failure.has(Verdict::Ac);
    applies.then_some(Hint::FilesNotNamed(unnamed))
}
