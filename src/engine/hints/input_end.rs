//! Programs that do not notice where their input ends.

use std::fs;

use super::{Cause, Failure, Fault};
use crate::base::bytes::Bytes;
use crate::base::units::MIB;
use crate::base::{files, scratch, text};
use crate::cache::Key;
use crate::engine::data::TestData;
use crate::problem::Test;
use crate::results::Verdict;
use crate::syntax::Node;

const MOST_INPUT_BYTES: u64 = MIB;
const MOST_TESTS: usize = 8;

pub fn cause(failure: &Failure) -> Option<Cause> {
    endless_scanf(failure)
        .or_else(|| needs_last_line_break(failure).then(|| Fault::NeedsLastLineBreak.into()))
}

/// `while (scanf(...))` with no other way out, in a program that never ends.
fn endless_scanf(failure: &Failure) -> Option<Cause> {
    let source = failure.source.as_ref().filter(|_| failure.is_in(&["c", "cpp"]))?;
    let never_ends = |verdict| matches!(verdict, Verdict::Tle | Verdict::Ole | Verdict::Skip);
    if !failure.result.tests.iter().all(|test| never_ends(test.verdict)) {
        return None;
    }
    let is_endless = |node: &Node| {
        let condition = node.child_by_field_name("condition").and_then(|condition| condition.named_child(0));
        let called = condition.and_then(|call| call.child_by_field_name("function"));
        let leaves = || {
            text::words(source.text_of(*node)).any(|word| ["break", "return", "goto", "exit"].contains(&word))
        };
        node.kind() == "while_statement"
            && called.is_some_and(|name| source.text_of(name) == "scanf")
            && !leaves()
    };
    let line = source.nodes().find(is_endless)?.start_position().row + 1;
    Some(Cause { line: Some(line), ..Fault::EndlessScanf.into() })
}

/// One more byte of input may well put one wrong answer right, so it must mend each failed test that lacks it.
fn needs_last_line_break(failure: &Failure) -> bool {
    let lacks_line_break = |test: &&Test| {
        let last = |file: fs::File| {
            file.slice(file.size().ok()?.checked_sub(1).filter(|&at| at < MOST_INPUT_BYTES)?, 1).ok()
        };
        files::open(&test.input).ok().and_then(last).is_some_and(|last| last != b"\n")
    };
    let failed = failure.tests(Verdict::is_failure).map(|(test, _)| test);
    let tests: Vec<&Test> = failed.filter(lacks_line_break).take(MOST_TESTS).collect();
    !tests.is_empty() && tests.iter().all(|test| passes_with_line_break(failure, test) == Some(true))
}

/// Runs a test again with the line break that its input lacks. The outcome is cached.
fn passes_with_line_break(failure: &Failure, test: &Test) -> Option<bool> {
    let Failure { engine, problem, plan, .. } = *failure;
    let data =
        TestData::inspect(problem, test, true).ok().filter(|_| problem.check_method_of(test).is_batch())?;
    let key = Key::of("last line break").key(engine.identity).key(plan.key).key(data.key());
    let key = key.settings(&problem.settings_of(test)).finish();
    if let Some(known) = engine.cache.get(key).filter(|_| engine.settings.cache_results) {
        return Some(known == [1]);
    }

    let folder = scratch::dir("input").ok()?;
    let longer = Test { input: folder.path().join("input"), ..test.clone() };
    fs::write(&longer.input, [fs::read(data.input.path().ok()?).ok()?, b"\n".to_vec()].concat()).ok()?;
    let program = engine.toolchain.build(plan).ok()?;
    let result = engine.judge_test(&program, problem, &longer);
    // A program near the time limit may pass by luck.
    let limit_ms = engine.limits_in_force(problem, Some(test), &plan.language).time.as_secs_f64() * 1000.0;
    let passes = result.verdict == Verdict::Ac && result.cpu_ms.is_some_and(|time| time < limit_ms / 2.0);
    if engine.settings.cache_results && result.verdict != Verdict::Je {
        engine.cache.put(key, &[u8::from(passes)]);
    }
    Some(passes)
}
