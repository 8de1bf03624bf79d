//! Uninitialised variables and unterminated strings in C and C++.
//!
//! One build fills each local variable with zeros, another with a pattern. If the two behave
//! differently, the program reads what it never set; giving one variable a value tells which.

use super::experiment::{Behaviour, Experiment, FailedTest};
use crate::engine::hints::{Cause, Fault, unset_variables};
use crate::problem::Test;
use crate::results::Verdict;
use crate::syntax::{Node, Parsed};
use crate::toolchain::Profile;

/// Each costs a build.
const MOST_VARIABLES: usize = 12;

/// A local variable that is declared without a value.
struct Local<'a> {
    name: &'a str,
    line: usize,
    /// Where a value would stand.
    end: usize,
    is_char_array: bool,
}

pub fn cause(experiment: &Experiment, failed: &[FailedTest]) -> Option<Cause> {
    let source = experiment.failure.source.as_ref().filter(|_| experiment.failure.is_in(&["c", "cpp"]))?;
    let locals = locals(source);
    let (zeroed, patterned) =
        (experiment.build(Profile::Zeroed, None)?, experiment.build(Profile::Patterned, None)?);
    let both = |test: &Test| -> Option<(Behaviour, Behaviour)> {
        let (zeros, pattern) =
            (experiment.behaviour(&zeroed, test)?, experiment.behaviour(&patterned, test)?);
        // A program that uses the clock or its addresses differs from itself.
        (zeros != pattern && experiment.behaviour(&zeroed, test)? == zeros).then_some((zeros, pattern))
    };
    // Unset memory that happens to be zero may do no harm, in a program that fails for another reason.
    let has_mattered = |test, (zeros, pattern): &(Behaviour, Behaviour)| {
        zeros.passes
            || pattern.passes
            || experiment.behaviour(&experiment.program, test).is_some_and(|judged| judged != *zeros)
    };
    let most = if failed.first()?.verdict == Verdict::Tle { 1 } else { failed.len() };
    let mut differing: Vec<_> =
        failed[..most].iter().filter_map(|failed| Some((failed, both(failed.test)?))).collect();
    let proved = differing.iter().position(|(failed, runs)| has_mattered(failed.test, runs));
    let sets_failures_apart = || {
        let mut passed = experiment.passed_tests().peekable();
        differing.len() == most && passed.peek().is_some() && passed.all(|test| both(test).is_none())
    };
    let (failed, (_, pattern)) =
        differing.swap_remove(proved.or_else(|| sets_failures_apart().then_some(0))?);

    let matters = |group: &&Vec<&Local>| {
        let mut text = source.text.to_owned();
        group.iter().rev().for_each(|local| text.insert_str(local.end, " = {0}"));
        let changed = experiment.build(Profile::Patterned, Some(&text));
        changed
            .and_then(|program| experiment.behaviour(&program, failed.test))
            .is_some_and(|own| own != pattern)
    };
    let groups = suspects(experiment, &locals, failed.is_public);
    let Some(group) = groups.iter().find(matters) else { return proved.map(|_| Fault::Unset(None).into()) };
    // Zeros end a string where it should end, but are seldom the value that a number was meant to have.
    if group[0].is_char_array && proved.is_none() {
        return None;
    }
    let only = group.first().filter(|_| group.len() == 1);
    let name = only.map(|local| local.name.to_owned());
    let fault = if group[0].is_char_array { Fault::Unterminated(name) } else { Fault::Unset(name) };
    Some(Cause { line: only.map(|local| local.line), ..fault.into() })
}

/// Whether these tests fail in the same way, whatever the unset variables hold.
pub fn is_harmless(experiment: &Experiment, failed: &[FailedTest]) -> bool {
    let behaviour = |profile, test| experiment.behaviour(&experiment.build(profile, None)?, test);
    failed.iter().all(|FailedTest { test, .. }| {
        behaviour(Profile::Zeroed, test)
            .is_some_and(|zeros| !zeros.passes && Some(zeros) == behaviour(Profile::Patterned, test))
    })
}

/// The groups of variables to try, the likeliest first. On a hidden test a program must not get to
/// choose among many names, so there the source alone picks one, and the strings go together.
fn suspects<'a>(
    experiment: &Experiment,
    locals: &'a [Local<'a>],
    is_public: bool,
) -> Vec<Vec<&'a Local<'a>>> {
    let warnings = unset_variables(experiment.failure);
    let is_warned_of = |local: &&Local| warnings.iter().any(|warning| warning.name == local.name);
    if is_public {
        let mut likeliest: Vec<&Local> = locals.iter().rev().collect();
        likeliest.sort_by_key(|local| (!is_warned_of(local), !local.is_char_array));
        return likeliest.into_iter().take(MOST_VARIABLES).map(|local| vec![local]).collect();
    }
    let (strings, others): (Vec<&Local>, Vec<&Local>) = locals.iter().partition(|local| local.is_char_array);
    let picked = others.iter().copied().find(is_warned_of).or(others.last().copied());
    [Vec::from_iter(picked), strings].into_iter().filter(|group| !group.is_empty()).collect()
}

/// In the order of the text.
fn locals<'a>(source: &Parsed<'a>) -> Vec<Local<'a>> {
    let is_local = |node: &Node| {
        let in_block =
            |parent: Node| ["compound_statement", "for_statement", "case_statement"].contains(&parent.kind());
        let is_static = || node.child(0).is_some_and(|first| first.kind() == "storage_class_specifier");
        node.kind() == "declaration" && node.parent().is_some_and(in_block) && !is_static()
    };
    let mut locals = Vec::new();
    for declaration in source.nodes().filter(is_local) {
        let is_char =
            declaration.child_by_field_name("type").is_some_and(|of| source.text_of(of).ends_with("char"));
        for declarator in declaration.children_by_field_name("declarator", &mut declaration.walk()) {
            let mut name = declarator;
            while ["array_declarator", "pointer_declarator"].contains(&name.kind())
                && let Some(inner) = name.child_by_field_name("declarator")
            {
                name = inner;
            }
            if name.kind() == "identifier" {
                locals.push(Local {
                    name: source.text_of(name),
                    line: name.start_position().row + 1,
                    end: declarator.end_byte(),
                    is_char_array: is_char && declarator.kind() == "array_declarator",
                });
            }
        }
    }
    locals.sort_by_key(|local| local.end);
    locals
}
