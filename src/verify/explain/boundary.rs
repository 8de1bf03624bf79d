//! `<` where `<=` is meant and the like, shown by a build with the other sign that passes every test.

use std::iter::successors;

use super::experiment::{Experiment, FailedTest};
use crate::engine::hints::{Cause, Fault};
use crate::results::Verdict;
use crate::syntax::{Node, Parsed};
use crate::toolchain::Profile;

/// Each costs a build.
const MOST_CHANGES: usize = 8;
const MOST_COMPARISONS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
struct Comparison {
    /// Where `=` stands, or would stand.
    at: usize,
    line: usize,
    is_strict: bool,
    ends_loop: bool,
}

pub fn cause(experiment: &Experiment, failed: &[FailedTest]) -> Option<Cause> {
    // A slow program may pass by luck, and would cost its whole time limit on each try.
    let first = failed.first().filter(|first| matches!(first.verdict, Verdict::Wa | Verdict::Re))?;
    let source = experiment.failure.source.as_ref()?;
    // Which of several changes passes is a choice that a program could make from a hidden input.
    let mut may_tell_line = first.is_public;
    for change in changes(&comparisons(source)) {
        let mended = experiment.build(Profile::Contest, Some(&exchanged(source.text, &change)));
        let Some(mended) = mended.filter(|mended| experiment.passes(mended, first.test)) else { continue };
        let mut tests = failed[1..].iter().map(|failed| failed.test).chain(&experiment.failure.problem.tests);
        if tests.all(|test| experiment.passes(&mended, test)) {
            let fault = if change[0].ends_loop { Fault::LoopBound } else { Fault::EqualValues };
            let line = (may_tell_line && change.len() == 1).then_some(change[0].line);
            return (!experiment.passes(&experiment.program, first.test))
                .then(|| Cause { line, ..fault.into() });
        }
        may_tell_line = false;
    }
    None
}

/// The comparisons to change together, the likeliest first. Whoever forgets ties forgets them in each branch.
fn changes(all: &[Comparison]) -> Vec<Vec<Comparison>> {
    let (loops, branches): (Vec<Comparison>, Vec<Comparison>) = all.iter().partition(|own| own.ends_loop);
    let (strict, lax): (Vec<Comparison>, Vec<Comparison>) = branches.iter().partition(|own| own.is_strict);
    let mut changes: Vec<_> = [strict, lax].into_iter().filter(|together| together.len() > 1).collect();
    changes.extend(loops.into_iter().chain(branches).map(|alone| vec![alone]));
    changes.truncate(MOST_CHANGES);
    changes
}

fn exchanged(text: &str, change: &[Comparison]) -> String {
    let mut text = text.to_owned();
    for &Comparison { at, is_strict, .. } in change.iter().rev() {
        if is_strict {
            text.insert(at, '=');
        } else {
            text.remove(at);
        }
    }
    text
}

/// In the order of the text.
fn comparisons(source: &Parsed) -> Vec<Comparison> {
    let is_comparison = |sign: &Node| {
        ["<", "<=", ">", ">="].contains(&source.text_of(*sign))
            && sign
                .parent()
                .is_some_and(|of| ["binary_expression", "comparison_operator"].contains(&of.kind()))
    };
    let comparison = |sign: Node| {
        let mut around = successors(sign.parent(), Node::parent).map(|node| node.kind());
        let statement = around.find(|kind| {
            kind.ends_with("_statement") || ["if_expression", "while_expression"].contains(kind)
        });
        Comparison {
            at: sign.start_byte() + 1,
            line: sign.start_position().row + 1,
            is_strict: source.text_of(sign).len() == 1,
            ends_loop: statement
                .is_some_and(|kind| ["for_", "while_", "do_"].iter().any(|word| kind.starts_with(word))),
        }
    };
    let mut all: Vec<Comparison> =
        source.nodes().filter(is_comparison).take(MOST_COMPARISONS).map(comparison).collect();
    all.sort_by_key(|own| own.at);
    all
}
