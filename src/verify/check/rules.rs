//! The rules themselves, and whether the author's own programs keep them.

use super::programs::Solver;
use super::stage::{Check, Judged, Stage};
use crate::message::msg;
use crate::problem::CodeRule;
use crate::results::{Code, Finding, Judgement, Reason};
use crate::syntax::Grammar;

pub const CHECK: Check =
    Check { codes: &[Code::BreaksRules, Code::MisspeltRule], stage: Stage::Results(check) };

fn check(judged: &Judged) -> Vec<Finding> {
    let breaches = judged.programs().flat_map(|(solver, result)| breaches(solver, result));
    misspelt(judged).into_iter().chain(breaches).collect()
}

/// A solution with a stated score may be there to show that a rule bites.
fn breaches(solver: &Solver, result: &Judgement) -> Vec<Finding> {
    let is_model =
        solver.expectation.is_none_or(|expected| expected.is_accepted() && expected.score.is_none());
    let faults = result.deductions.iter().filter(|_| is_model).map(|deduction| {
        let message = msg!(rules_own_program_loses, deduction = deduction.in_brief());
        (deduction.reasons.first(), message)
    });
    let doubts = result
        .doubts
        .iter()
        .map(|doubt| (Some(doubt), msg!(rules_own_program_unsure, doubt = doubt.with_place())));

    let main = &solver.source.main;
    let finding = |(reason, message): (Option<&Reason>, _)| {
        let in_main = reason.filter(|reason| reason.file == Some(solver.source.name()));
        Finding {
            line: in_main.and_then(|reason| reason.line),
            ..Finding::error(Code::BreaksRules, message).path(main)
        }
    };
    faults.chain(doubts).map(finding).collect()
}

/// A forbidden name that is misspelt forbids nothing, and no result would show it.
fn misspelt(judged: &Judged) -> Vec<Finding> {
    let problem = judged.problem;
    let every_language =
        || judged.engine.languages().all().iter().map(|language| language.name.clone()).collect();
    let languages: Vec<String> = problem.building.allowed.clone().unwrap_or_else(every_language);
    let grammars: Vec<&Grammar> = languages.iter().filter_map(|name| Grammar::named(name)).collect();

    let finding = |rule: &CodeRule| {
        let (word, nearest) = rule.construct.likely_slip(&grammars)?;
        let finding = Finding::warning(Code::MisspeltRule, msg!(rules_misspelt, word, nearest));
        Some(Finding { line: Some(rule.line), ..finding.path(problem.origin.config.as_ref()?) })
    };
    problem.scoring.rules.forbidden.iter().filter_map(finding).collect()
}
