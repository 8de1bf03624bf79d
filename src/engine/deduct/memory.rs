//! Leaks and memory errors, found by running a sanitized build on the tests that the program passed.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::memory_report::{self, Fault, Outcome};
use super::{Found, Subject};
use crate::base::error::Result;
use crate::base::units::MIB;
use crate::cache::Key;
use crate::message::msg;
use crate::problem::{Limits, Test};
use crate::results::{Reason, Verdict};
use crate::source::language::Layout;
use crate::toolchain::{BuildError, Program, Tracing};

/// A build without optimisation and with checks takes this many times as long, at worst.
const TIME_FACTOR: u32 = 20;
/// The sanitizer pads each block, and holds freed ones back.
const MEMORY_FACTOR: u64 = 4;
const MEMORY_EXTRA: u64 = 256 * MIB;

/// What the runs came to.
#[derive(Serialize, Deserialize)]
enum Measured {
    Clean,
    Faulty(Fault),
    /// On this test, by its place, the run did not show whether there is a fault.
    Unknown(usize),
}

pub(super) fn search(subject: Subject) -> Found {
    let tests = passed_tests(subject);
    if subject.plan.language.layout() != Layout::C || tests.is_empty() {
        return Found::default();
    }
    match recall_or_measure(subject, &tests) {
        Ok(Measured::Clean) => Found::default(),
        Ok(Measured::Faulty(fault)) => {
            let reason =
                placed(subject, &fault).unwrap_or_else(|| Reason::nowhere(fault.kind.message(false)));
            Found { faults: vec![reason], doubts: Vec::new() }
        }
        Ok(Measured::Unknown(test)) => {
            Found::doubt(msg!(deduct_memory_unknown, test = subject.shared.problem.tests[test].name))
        }
        Err(error) => Found::doubt(msg!(deduct_memory_not_built, cause = error.in_brief())),
    }
}

/// A failed test has cost its points already. Samples come first, since a student can try those.
fn passed_tests(subject: Subject) -> Vec<usize> {
    let results = &subject.result.tests;
    let has_passed = |&test: &usize| results[test].verdict == Verdict::Ac || results[test].score > 0.0;
    let mut passed: Vec<usize> = (0..results.len()).filter(has_passed).collect();
    passed.sort_by_key(|&test| !results[test].sample);
    passed
}

/// At the innermost call that is the author's.
fn placed(subject: Subject, fault: &Fault) -> Option<Reason> {
    // A build from the cache names its files by the temporary folder in which it was first made.
    let own_name = |file: &str| {
        let path = Some(Path::new(file)).filter(|path| path.starts_with(std::env::temp_dir()))?;
        subject
            .plan
            .own_files()
            .map(|own| own.name)
            .filter(|name| path.ends_with(name))
            .max_by_key(|name| name.len())
    };
    let at_call = |(file, line): &(String, usize)| {
        subject.at_own_line(own_name(file).unwrap_or(file), *line, fault.kind.message(true))
    };
    fault.calls.iter().find_map(at_call)
}

fn recall_or_measure(subject: Subject, tests: &[usize]) -> Result<Measured, BuildError> {
    let Subject { engine, shared, plan, .. } = subject;
    if !engine.settings.cache_results {
        return measure(subject, tests);
    }
    let mut key = Key::of("memory").key(engine.identity).key(plan.key);
    for &test in tests {
        key = key.key(shared.test(engine, test)?.key);
    }
    let key = key.finish();
    if let Some(known) = engine.cache.get(key).and_then(|json| serde_json::from_slice(&json).ok()) {
        return Ok(known);
    }

    let measured = measure(subject, tests)?;
    // A run that was cut short may end on a quieter machine.
    if let (Measured::Clean | Measured::Faulty(_), Ok(json)) = (&measured, serde_json::to_vec(&measured)) {
        engine.cache.put(key, &json);
    }
    Ok(measured)
}

fn measure(subject: Subject, tests: &[usize]) -> Result<Measured, BuildError> {
    let build = |tracing| subject.engine.toolchain.build_sanitized(subject.plan, tracing);
    let (program, mut measured) = (build(Tracing::Quick)?, Measured::Clean);
    for &test in tests {
        match run(subject, &program, test)? {
            Outcome::Clean => {}
            Outcome::Faulty(fault) if placed(subject, &fault).is_some() => {
                return Ok(Measured::Faulty(fault));
            }
            Outcome::Faulty(fault) => {
                return Ok(Measured::Faulty(match run(subject, &build(Tracing::Thorough)?, test)? {
                    Outcome::Faulty(traced) => traced,
                    _ => fault,
                }));
            }
            Outcome::Unknown if matches!(measured, Measured::Clean) => measured = Measured::Unknown(test),
            // Each such run may take its whole time.
            Outcome::Unknown => break,
        }
    }
    Ok(measured)
}

fn run(Subject { engine, shared, .. }: Subject, program: &Program, test: usize) -> Result<Outcome> {
    let (problem, test) = (shared.problem, &shared.problem.tests[test]);
    let limits = problem.limits_of(test);
    let limits = Limits {
        time: limits.time * TIME_FACTOR,
        memory: limits.memory * MEMORY_FACTOR + MEMORY_EXTRA,
        ..limits
    };
    let run = engine.run(program, problem, &Test { limits: Some(limits), ..test.clone() })?;
    Ok(memory_report::read(&run.stderr))
}
