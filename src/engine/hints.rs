//! Plain advice on the habits that trip beginners. A hint never changes a verdict, and never quotes
//! a test or anything that the program printed.

use super::memo::Remembered;
use super::{Engine, Run};
use crate::base::bytes::Bytes;
use crate::base::language::Layout;
use crate::base::{code, text, units};
use crate::problem::{Io, Problem};
use crate::results::{Clue, Judgement, TestResult, Verdict};
use crate::toolchain::Plan;

/// What the compiler says, and what it means.
const COMPILER_SIGNS: [(&[&str], &str); 8] = [
    (
        &["conio.h", "windows.h", "Windows.h", "stdafx.h"],
        "conio.h, windows.h and stdafx.h exist only on Windows; remove the #include and the calls such as getch()",
    ),
    (
        &["scanf_s", "printf_s", "gets_s", "strcpy_s"],
        "scanf_s and the other _s functions exist only in Visual Studio; use scanf and its kin",
    ),
    (
        &["'gets' was not declared", "‘gets’ was not declared"],
        "gets was removed from C++; use fgets or getline",
    ),
    (&["must return 'int'", "must return ‘int’"], "write `int main()`, not `void main()`"),
    (
        &["iostream: No such file", "cstdio: No such file", "bits/stdc++.h: No such file"],
        "C++ must be saved as .cpp; a .c file is compiled as C",
    ),
    (&["bits\\stdc++.h"], "a backslash in #include works only on Windows; write <bits/stdc++.h>"),
    (&["__int64"], "__int64 exists only on Windows; use long long"),
    (&["Permission denied"], "the sandbox refused the compiler a file outside the submission"),
];

const MOST_CLUE_BYTES: usize = 4096;

/// What to keep of a run that earned this verdict.
pub fn clue(run: &Run, verdict: Verdict) -> Option<Clue> {
    let is_wanted = verdict == Verdict::Wa && run.written <= MOST_CLUE_BYTES as u64;
    let output = is_wanted.then(|| run.output.slice(0, MOST_CLUE_BYTES).ok())??;
    Some(Clue::Output(text::from_bytes(&output)))
}

/// Adds the hints, and takes the clues out.
pub fn add(_engine: &Engine, result: &mut Judgement, problem: &Problem, plan: &Plan, build: &Remembered) {
    result.hints = for_result(result, problem, plan, build);
    result.tests.iter_mut().for_each(|test| test.clue = None);
}

pub fn for_result(result: &Judgement, problem: &Problem, plan: &Plan, build: &Remembered) -> Vec<String> {
    let mut hints = Vec::new();
    let mut hint = |applies: bool, text: &str| hints.extend(applies.then(|| text.to_owned()));
    let has = |verdict| result.tests.iter().any(|test| test.verdict == verdict);
    if build.declared_size > problem.limits.memory && !has(Verdict::Mle) {
        let size = units::size(build.declared_size);
        hint(
            true,
            &format!(
                "the program declares {size} of global variables; only what it touches counts here, but other judges may give MLE"
            ),
        );
    }
    if matches!(result.verdict, None | Some(Verdict::Ac | Verdict::Je)) {
        return hints;
    }
    let said = result.compiler_output.as_deref().unwrap_or_default();
    for (signs, text) in COMPILER_SIGNS {
        // Quoted source lines are indented, and may mention anything.
        hint(
            said.lines().any(|line| !line.starts_with(' ') && signs.iter().any(|sign| line.contains(sign))),
            text,
        );
    }
    hint(!plan.language.is_executable() && plan.text().trim().is_empty(), "the file is empty");
    if result.verdict == Some(Verdict::Ce) {
        hints.extend(lookalike(plan));
        return hints;
    }

    let is_stuck = |test: &TestResult| test.clue == Some(Clue::BothWaited);
    hint(
        result.tests.iter().any(is_stuck),
        "the interactor sees a line only once it is flushed: use fflush(stdout), std::endl, print(..., flush=True) or System.out.flush()",
    );

    let is_c = plan.language.layout() == Layout::C;
    let code = if is_c { code::without_comments_and_strings(plan.text()) } else { String::new() };
    let calls = |function| code::has_sequence(&code, &[function, "("]);
    let stray_exit_code = result.tests.iter().any(|test| test.right_output);
    let void_main = code::has_sequence(&code, &["void", "main"]);
    hint(
        stray_exit_code && void_main,
        "`void main()` ends with a stray exit code; write `int main()` and `return 0;`",
    );
    hint(
        stray_exit_code && !void_main,
        "the output was right, but the exit code was not 0; end with `return 0;`",
    );
    let no_return = ["no return statement in function", "control reaches end of non-void function"]
        .iter()
        .any(|sign| build.warnings.contains(sign));
    hint(
        no_return,
        "a function that should return a value can end without `return`; optimised, that crashes or loops",
    );
    hint(is_c && has(Verdict::Wa) && plan.text().contains("%I64"), "%I64d works only on Windows; use %lld");
    hint(calls("gets"), "gets keeps no bound on what it reads; use fgets");
    hint(
        calls("system") && plan.text().to_lowercase().contains("\"pause\""),
        "system(\"pause\") does nothing here and is not the cause; it can be removed",
    );

    if let Some(line) = stray_file(problem, plan.text(), &code, has(Verdict::Ac)) {
        let call = if calls("freopen") { "freopen" } else { "the call" };
        hint(
            true,
            &format!(
                "line {line} opens a file, but this problem uses standard input and output, and the sandbox refuses other files; remove {call}, unless the problem is meant to set `files`"
            ),
        );
    }
    let unnamed: Vec<&str> = problem
        .io
        .input
        .iter()
        .chain(&problem.io.output)
        .map(String::as_str)
        .filter(|name| !plan.text().contains(name))
        .collect();
    hint(
        !unnamed.is_empty() && !plan.language.is_executable(),
        &format!("this problem uses files, and the program never names {}", unnamed.join(" or ")),
    );
    hints
}

/// A character from a Chinese keyboard or a web page, where the compiler wants its ASCII twin.
/// Python and Rust name it themselves.
fn lookalike(plan: &Plan) -> Option<String> {
    if !matches!(plan.language.layout(), Layout::C | Layout::Java) {
        return None;
    }
    code::without_comments_and_strings(plan.text())
        .lines()
        .zip(1..)
        .find_map(|(line, number)| Some(format!("line {number} has {}", text::lookalike(line)?)))
}

/// The line that opens a data file, in a problem that has none. `code` is C without its comments.
fn stray_file(problem: &Problem, source: &str, code: &str, passes_some: bool) -> Option<usize> {
    let has_files = problem.io != Io::default() || problem.tests.iter().any(|test| !test.files.is_empty());
    // Under `#ifndef ONLINE_JUDGE` the call is not compiled.
    let guards = if code.is_empty() { source } else { code };
    if has_files || guards.contains("ONLINE_JUDGE") || guards.contains("LOCAL") {
        return None;
    }
    let names_a_file = |line: &str| {
        let line = line.split('#').next().and_then(|line| line.split("//").next()).unwrap_or_default();
        let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
        has(&[".in\"", ".out\"", ".txt\"", ".in'", ".out'", ".txt'"])
            && has(&["open", "fstream", "File"])
            && !has(&["freopen"])
    };
    let reopens = code.lines().position(|line| code::has_sequence(line, &["freopen", "("]));
    // Other calls may be a fallback that is never taken.
    reopens.or_else(|| source.lines().position(names_a_file).filter(|_| !passes_some)).map(|index| index + 1)
}
