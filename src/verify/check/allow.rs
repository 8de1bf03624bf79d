//! The `allow` lists: findings that the author has seen and lets pass.

use crate::base::error::suggest;
use crate::message::msg;
use crate::problem::{Problem, allows};
use crate::results::{Code, Finding, Severity};

/// The codes that arise as a problem and its tests are read. Each check lists its own.
const CODES_OF_READING: &[Code] = &[
    Code::AmbiguousTest,
    Code::DuplicateTest,
    Code::EmptyGroup,
    Code::IdenticalAnswers,
    Code::InvalidInput,
    Code::MissingAnswer,
    Code::MissingInput,
    Code::NoTests,
    Code::PassedOver,
    Code::PointsMismatch,
    Code::SkippedProgram,
    Code::StaleTest,
    Code::UngroupedTest,
    Code::UnreachedBound,
    Code::UntidyText,
];

/// The codes that a native problem can allow.
fn allowable_codes() -> Vec<String> {
    let of_checks = super::CHECKS.iter().flat_map(|check| check.codes);
    let mut codes: Vec<String> = of_checks.chain(CODES_OF_READING).map(Code::to_string).collect();
    codes.sort();
    codes
}

/// Work that could not be done never passes for work that found nothing.
const NEVER_ALLOWED: [Code; 2] = [Code::JudgeError, Code::BadInput];

/// Allowed findings become notes, so that they stay visible to whoever looks.
pub fn apply(problem: &Problem, of_the_set: &[String], findings: &mut Vec<Finding>) {
    let entries = || problem.authoring.allow.iter().chain(of_the_set);
    for finding in findings.iter_mut().filter(|finding| !NEVER_ALLOWED.contains(&finding.code)) {
        if finding.severity != Severity::Note && entries().any(|entry| allows(entry, finding)) {
            finding.severity = Severity::Note;
            finding.allowed = true;
            finding.message = msg!(allowed_finding, finding = finding.message);
        }
    }

    // The set's list may also name the codes of other judges' formats.
    let known = allowable_codes();
    for entry in problem.authoring.allow.iter().filter(|entry| !of_the_set.contains(entry)) {
        let code = entry.split(':').next().unwrap_or_default().trim();
        if !known.iter().any(|known| known == code) {
            let message =
                msg!(allow_unknown_code, code).with_advice(suggest(code, known.iter().map(String::as_str)));
            let config = problem.origin.config.as_ref().unwrap_or(&problem.origin.dir);
            findings
                .push(Finding::warning(Code::UnknownAllowEntry, message).problem(&problem.slug).path(config));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_code_is_documented() {
        let page = include_str!("../../../docs/check.md");
        for code in
            super::allowable_codes().into_iter().chain(super::NEVER_ALLOWED.map(|code| code.to_string()))
        {
            assert!(page.contains(&format!("| `{code}` |")), "{code}");
        }
    }
}
