//! Showing a checker spoilt copies of right outputs.
//!
//! Only the checker knows which outputs are right, so a spoilt one is proof of nothing unless it is
//! absurd. The rest are reported, as warnings, only if the checker accepts them on every test.

use crate::base::bytes::Bytes;
use crate::base::error::Result;
use crate::base::units::KIB;
use crate::base::{parallel, text};
use crate::engine::Engine;
use crate::message::{Message, msg};
use crate::problem::{Problem, Test};
use crate::results::{Code, Finding, TestResult, Verdict};
use crate::toolchain::Program;
use crate::verify::search::check_as_output;

const MOST_TESTS: usize = 8;
const MOST_BYTES: u64 = 256 * KIB;
const NONSENSE: &str = "@nonsense@";

struct Corruption {
    /// Names the spoilt output.
    what: fn() -> Message,
    /// No problem would call the result right.
    is_absurd: bool,
    apply: fn(&str) -> Option<String>,
}

const CORRUPTIONS: [Corruption; 9] = [
    Corruption {
        what: || msg!(verify_output_nonsense),
        is_absurd: true,
        apply: |_| Some(format!("{NONSENSE}\n")),
    },
    Corruption {
        what: || msg!(verify_output_nonsense_appended),
        is_absurd: true,
        apply: |output| Some(format!("{output}\n{NONSENSE}\n")),
    },
    Corruption {
        what: || msg!(verify_output_nan),
        is_absurd: true,
        apply: |output| with_number(output, true, |_| "nan".to_owned()),
    },
    Corruption { what: || msg!(verify_output_empty), is_absurd: false, apply: |_| Some(String::new()) },
    Corruption {
        what: || msg!(verify_output_cut_short),
        is_absurd: false,
        apply: |output| Some(output.trim_end().rsplit_once(char::is_whitespace)?.0.to_owned()),
    },
    Corruption {
        what: || msg!(verify_output_first_raised),
        is_absurd: false,
        apply: |output| with_number(output, false, |number| (number + 1.0).to_string()),
    },
    Corruption {
        what: || msg!(verify_output_last_raised),
        is_absurd: false,
        apply: |output| with_number(output, true, |number| (number + 1.0).to_string()),
    },
    Corruption {
        what: || msg!(verify_output_last_negative),
        is_absurd: false,
        apply: |output| with_number(output, true, |_| "-1999999999".to_owned()),
    },
    Corruption {
        what: || msg!(verify_output_last_wrapped),
        is_absurd: false,
        apply: |output| with_number(output, true, |number| (number + 2_f64.powi(32)).to_string()),
    },
];

/// The output with its first or last number changed.
fn with_number(output: &str, last: bool, change: fn(f64) -> String) -> Option<String> {
    let value = |piece: &str| piece.trim().parse::<f64>().ok().filter(|number| number.abs() < 1e15);
    let mut pieces: Vec<&str> = output.split_inclusive(char::is_whitespace).collect();
    let mut numbers = (0..pieces.len()).filter(|&index| value(pieces[index]).is_some());
    let index = if last { numbers.next_back() } else { numbers.next() }?;
    let changed = change(value(pieces[index])?) + &pieces[index][pieces[index].trim_end().len()..];
    pieces[index] = &changed;
    Some(pieces.concat())
}

/// The findings, and how many outputs the checker was shown. `right` passes every test.
pub fn probe(engine: &Engine, problem: &Problem, right: &Program) -> Result<(Vec<Finding>, usize)> {
    let outputs = right_outputs(engine, problem, right)?;
    let (mut findings, mut shown) = (Vec::new(), 0);
    let mut has_crashed = false;
    for corruption in &CORRUPTIONS {
        let check = |(test, output): &(&Test, String)| -> Option<Result<TestResult>> {
            Some(check_as_output(engine, problem, test, (corruption.apply)(output)?.as_bytes()))
        };
        let checked = parallel::map(&outputs, engine.settings.jobs, check).into_iter().zip(&outputs);
        let checked: Vec<(TestResult, &Test)> = checked
            .filter_map(|(result, (test, _))| Some(result?.map(|result| (result, *test))))
            .collect::<Result<_>>()?;
        shown += checked.len();

        let with = |verdict| checked.iter().filter(move |(result, _)| result.verdict == verdict);
        let about = |finding: Finding, test: &Test| {
            finding.problem(&problem.slug).path(&problem.check_method_of(test).tools()[0].source.main)
        };
        if let Some((result, test)) = with(Verdict::Je).next().filter(|_| !has_crashed) {
            has_crashed = true;
            let said = result.message.clone().unwrap_or_default();
            let message = msg!(verify_fragile_checker, test = test.name, what = (corruption.what)(), said);
            findings.push(about(Finding::warning(Code::FragileChecker, message), test));
        }

        let Some((_, test)) = with(Verdict::Ac).next() else { continue };
        if corruption.is_absurd {
            let message = msg!(verify_lax_checker, test = test.name, what = (corruption.what)());
            findings.push(about(Finding::error(Code::LaxChecker, message), test));
        } else if with(Verdict::Ac).count() == checked.len() {
            let message = msg!(verify_perhaps_lax_checker, tests = checked.len(), what = (corruption.what)());
            findings.push(about(Finding::warning(Code::LaxChecker, message), test));
        }
    }
    Ok((findings, shown))
}

/// What `right` prints on a few small tests that a checker judges.
fn right_outputs<'a>(
    engine: &Engine,
    problem: &'a Problem,
    right: &Program,
) -> Result<Vec<(&'a Test, String)>> {
    let is_small = |test: &&Test| {
        let size = |path: &std::path::PathBuf| path.metadata().map_or(0, |file| file.len());
        test.answer.iter().chain([&test.input]).all(|path| size(path) <= MOST_BYTES)
    };
    let is_checked = |test: &&Test| {
        let method = problem.check_method_of(test);
        method.is_batch() && !method.tools().is_empty()
    };
    let tests: Vec<&Test> = problem.tests.iter().filter(is_checked).filter(is_small).collect();

    let mut outputs = Vec::new();
    for &test in tests.iter().step_by(tests.len().div_ceil(MOST_TESTS).max(1)) {
        let run = engine.run(right, problem, test)?;
        let output = text::from_bytes(&run.output.slice(0, MOST_BYTES as usize).unwrap_or_default());
        outputs.extend((run.written <= MOST_BYTES && !output.trim().is_empty()).then_some((test, output)));
    }
    Ok(outputs)
}
