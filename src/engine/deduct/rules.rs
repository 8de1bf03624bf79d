//! `forbid` and `require`.

use std::collections::{BTreeSet, HashSet};

use super::{Found, Subject};
use crate::base::files;
use crate::cache::KeyBuilder;
use crate::message::{Message, msg};
use crate::problem::CodeRule;
use crate::results::Reason;
use crate::source::Caller;
use crate::syntax::constructs::{CodeFile, Construct, Doubt, Presence, Spot, Survey};
use crate::syntax::{self, Grammar, Parsed};
use crate::toolchain::OwnFile;

/// So that one rule leaves room for the others.
const MOST_LINES_FOR_A_RULE: usize = 5;

pub(super) fn search(subject: Subject) -> Found {
    let Subject { engine, shared, plan, .. } = subject;
    let (rules, harness) = (&shared.problem.scoring.rules, &shared.problem.building.harness);
    let own: Vec<OwnFile> = plan.own_files().collect();
    let caller =
        plan.language.grammar().filter(|_| plan.is_called()).map(|grammar| calling_texts(subject, grammar));
    let inputs = |key: KeyBuilder| {
        let names: Vec<_> = own.iter().map(|file| (file.name, file.own_name)).collect();
        let setting = (&plan.language.name, &harness.module, harness.project.is_some());
        key.key(plan.key).value(rules).settings(&(names, setting, &caller))
    };
    // Doubts are rare, so only faults are kept.
    let without_doubts = || {
        let found = search_afresh(subject, &own, caller.as_deref());
        if found.doubts.is_empty() { Ok(found.faults) } else { Err(found) }
    };
    let faults = engine.derived.get_or_try("broken rules", inputs, without_doubts);
    faults.map_or_else(|found| found, |faults| Found { faults, doubts: Vec::new() })
}

fn search_afresh(subject: Subject, own: &[OwnFile], caller: Option<&[String]>) -> Found {
    let Some(survey) = survey(subject, own, caller) else {
        return Found::doubt(msg!(rules_language_unread, language = subject.plan.language.name));
    };
    let at = |spot: Spot, message| Reason::at(own[spot.file].own_name, spot.line, message);
    let unsure =
        |rule, spot, doubt| at(spot, msg!(rules_unsure, what = name_of(rule), why = in_words(doubt)));

    let (rules, mut found) = (&subject.shared.problem.scoring.rules, Found::default());
    for rule in &rules.forbidden {
        match survey.has(&rule.construct) {
            Presence::Found(spots) => {
                let fault = |spot| at(spot, msg!(rules_forbidden, what = name_of(rule)));
                found.faults.extend(spots.into_iter().take(MOST_LINES_FOR_A_RULE).map(fault));
            }
            Presence::Unsure(spot, doubt) => found.doubts.push(unsure(rule, spot, doubt)),
            Presence::Absent => {}
        }
    }
    for rule in &rules.required {
        match survey.relies_on(&rule.construct) {
            Presence::Found(_) => {}
            Presence::Unsure(spot, doubt) => found.doubts.push(unsure(rule, spot, doubt)),
            Presence::Absent => {
                found.faults.push(Reason::nowhere(msg!(rules_required, what = name_of(rule))))
            }
        }
    }
    found
}

fn survey(subject: Subject, own: &[OwnFile], caller: Option<&[String]>) -> Option<Survey> {
    let grammar = subject.plan.language.grammar()?;
    let main_text = subject.plan.text_without_tests();
    let is_project = subject.shared.problem.building.harness.project.is_some();
    let is_c = |grammar: &Grammar| ["c", "cpp"].contains(&grammar.name());
    let code = own.iter().map(|&OwnFile { name, text, .. }| {
        let text = if name == subject.plan.main_name() { &main_text } else { text };
        match Grammar::of_file(name).filter(|own| own.name() == grammar.name() || is_c(own) && is_c(grammar))
        {
            // A project's makefile or script keeps its place in the list, and has nothing to search.
            None if is_project => CodeFile { name, text: "", grammar },
            Some(own) if is_project && !syntax::is_header(name) => CodeFile { name, text, grammar: own },
            _ => CodeFile { name, text, grammar },
        }
    });
    // Those functions of the author's are run.
    let module = &subject.shared.problem.building.harness.module;
    let used = |text: &String| Parsed::new(grammar, text).map(|code| names_used_by(&code, module));
    let called: Option<HashSet<String>> =
        caller.map(|texts| texts.iter().filter_map(used).flatten().collect());
    Survey::of(&code.collect::<Vec<_>>(), called.as_ref())
}

/// The driver, the unit tests or the calls.
fn calling_texts(subject: Subject, grammar: &'static Grammar) -> Vec<String> {
    let problem = subject.shared.problem;
    let harness = &problem.building.harness;
    let calls =
        problem.tests.iter().filter(|_| harness.callers.contains(&Caller::Calls)).map(|test| &test.input);
    let in_language = harness
        .calling_files()
        .filter(|file| Grammar::of_file(&file.name).is_some_and(|own| own.name() == grammar.name()));
    let on_disk =
        in_language.map(|file| &file.path).chain(calls).filter_map(|path| files::read_text(path).ok());
    subject.plan.given_files().map(|(_, text)| text.to_owned()).chain(on_disk).collect()
}

/// Not its comments, nor what it defines: a student's own `test_empty` is not run for being a case's namesake.
fn names_used_by(code: &Parsed, module: &str) -> BTreeSet<String> {
    let (mut names, defined, tokens) = (code.foreign_names(), code.own_members(), code.tokens());
    let accesses = tokens.windows(3).filter(|three| [".", "::", "->"].contains(&three[1].text));
    let accesses = accesses.map(|three| (three[0].text, three[2].text));
    let (of_itself, of_others): (Vec<_>, Vec<_>) = accesses.partition(|(owner, _)| *owner == "self");
    for (_, member) in of_itself.into_iter().filter(|(_, member)| defined.contains(member)) {
        names.remove(member);
    }
    names.extend(of_others.into_iter().map(|(_, member)| member.to_owned()));

    names.remove("main");
    names.extend(calls_main_of(code, module).then(|| "main".to_owned()));
    names
}

/// A caller's `main` is mostly its own, or a framework's.
fn calls_main_of(code: &Parsed, module: &str) -> bool {
    let (tokens, has_own) = (code.tokens(), code.own_names().contains("main"));
    let text_at = |at: usize| tokens.get(at).map_or("", |token| token.text);
    (0..tokens.len()).filter(|&at| text_at(at) == "main").any(|at| match text_at(at.wrapping_sub(1)) {
        "." | "::" => text_at(at.wrapping_sub(2)).eq_ignore_ascii_case(module),
        _ => !has_own,
    })
}

fn name_of(rule: &CodeRule) -> Message {
    match rule.construct {
        Construct::Loop => msg!(rules_a_loop),
        Construct::Recursion => msg!(rules_recursion),
        Construct::Name { .. } | Construct::Import(_) | Construct::AnyImport => {
            msg!(rules_quoted, rule = rule.written)
        }
    }
}

fn in_words(doubt: Doubt) -> Message {
    match doubt {
        Doubt::Unread => msg!(rules_doubt_unread),
        Doubt::Opaque(code) => msg!(rules_doubt_opaque, code),
        Doubt::Conditional => msg!(rules_doubt_conditional),
        Doubt::Ambiguous(name) => msg!(rules_doubt_ambiguous, name),
        Doubt::OnlyImported => msg!(rules_doubt_only_imported),
        Doubt::UnknownCallee => msg!(rules_doubt_unknown_callee),
        Doubt::Jump => msg!(rules_doubt_jump),
        Doubt::Undeclared => msg!(rules_doubt_undeclared),
        Doubt::NeverRun => msg!(rules_doubt_never_run),
    }
}
