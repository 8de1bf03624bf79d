//! The `allow` lists: findings that the author has seen and lets pass.

use crate::base::error::suggest;
use crate::problem::{Problem, allows};
use crate::results::{Finding, Severity};

/// The codes of `check` that a native problem can allow; `docs/check.md` explains each.
const CODES: [&str; 27] = [
    "ambiguous-test",
    "answer-mismatch",
    "checker-accepts-empty",
    "checker-accepts-junk",
    "checker-crashes",
    "checker-rejects-answer",
    "checker-rejects-reference",
    "duplicate-test",
    "empty-group",
    "identical-answers",
    "invalid-input",
    "layout-ignored",
    "loose-time-limit",
    "missing-answer",
    "missing-input",
    "no-second-solution",
    "no-tests",
    "points-mismatch",
    "reference-fails",
    "sample-mismatch",
    "skipped-program",
    "stale-test",
    "tight-time-limit",
    "ungrouped-test",
    "unreached-bound",
    "untidy-text",
    "wrong-verdict",
];

/// Work that could not be done never passes for work that found nothing.
const NEVER_ALLOWED: [&str; 2] = [Finding::JUDGE_ERROR, Finding::BAD_INPUT];

/// Allowed findings become notes, so that they stay visible to whoever looks.
pub fn apply(problem: &Problem, of_the_set: &[String], findings: &mut Vec<Finding>) {
    let entries = || problem.authoring.allow.iter().chain(of_the_set);
    for finding in findings.iter_mut().filter(|finding| !NEVER_ALLOWED.contains(&finding.code.as_str())) {
        if finding.severity != Severity::Note && entries().any(|entry| allows(entry, finding)) {
            finding.severity = Severity::Note;
            finding.message.insert_str(0, "allowed: ");
        }
    }
    // The set's list may also name the codes of other judges' formats.
    for entry in problem.authoring.allow.iter().filter(|entry| !of_the_set.contains(entry)) {
        let code = entry.split(':').next().unwrap_or_default().trim();
        if !CODES.contains(&code) {
            let message =
                format!("`allow` names no finding that can be allowed: `{code}`; {}", suggest(code, CODES));
            let config = problem.config.as_ref().unwrap_or(&problem.dir);
            findings.push(Finding::warning("unknown-code", message).problem(&problem.slug).path(config));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_code_is_documented() {
        let page = include_str!("../../../docs/check.md");
        for code in super::CODES.iter().chain(&super::NEVER_ALLOWED) {
            assert!(page.contains(&format!("| `{code}` |")), "{code}");
        }
    }
}
