//! The rules themselves, and whether the author's own programs keep them.

use super::programs::Solver;
use super::stage::{Check, Judged, Stage};
use crate::message::msg;
use crate::results::{Code, Finding, Judgement, Reason, Severity};
use crate::syntax::Grammar;

pub const CHECK: Check =
    Check { codes: &[Code::BreaksRules, Code::MisspeltRule], stage: Stage::Results(check) };

fn check(judged: &Judged) -> Vec<Finding> {
    let breaches = judged.programs().flat_map(|(solver, result)| breaches(solver, result));
    let grammars = judged.programs().filter_map(|(_, result)| Grammar::named(result.language.as_deref()?));
    // Students may use other languages than the author does.
    let foreign = judged.problem.foreign_rules(grammars).into_iter();
    let foreign = foreign.map(|finding| Finding { severity: Severity::Note, ..finding });
    judged.problem.idle_rules().into_iter().chain(foreign).chain(breaches).collect()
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
