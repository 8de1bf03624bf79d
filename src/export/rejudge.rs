//! Opening a package that we wrote, and comparing its verdicts with the problem's.

use std::path::Path;

use super::{Contents, Target};
use crate::base::error::Result;
use crate::base::{files, scratch, units};
use crate::problem::{Config, Problem, Solution, read_package};
use crate::results::{Code, Finding, Judgement, Severity};

/// The package as its own judge would see it: without the allowances of `judge.toml`.
pub fn reopen(zip: &Path, contents: &Contents, config: &Config) -> Result<Problem> {
    let headers = scratch::dir("headers")?.keep();
    for (name, bytes) in &contents.borrowed {
        files::write(&headers.join(name), bytes)?;
    }
    let config = Config {
        include: vec![headers],
        ignore_exit_code: false,
        languages: Default::default(),
        ..config.clone()
    };
    read_package(zip, &config)
}

/// What the other judge's rules change for one solution. `keeps_points` is false for a pass-fail package.
pub fn differences(
    target: Target,
    solution: &Solution,
    here: &Judgement,
    there: &Judgement,
    keeps_points: bool,
) -> Option<Finding> {
    let code = |result: &Judgement| result.verdict.map_or("no verdict", |verdict| verdict.code());
    let finding = if here.verdict != there.verdict {
        let reason =
            there.deciding_test().or(here.deciding_test()).map(|test| format!("test {}: ", test.name));
        let reason = there
            .message
            .as_ref()
            .or(here.message.as_ref())
            .map(|message| format!(" ({}{message})", reason.unwrap_or_default()));
        let moved = format!(
            "{} here, but {} under {}'s rules{}",
            code(here),
            code(there),
            target.name(),
            reason.unwrap_or_default()
        );
        Finding::error(Code::VerdictMoved, moved)
    } else {
        let (before, after) = here
            .score
            .zip(there.score)
            .filter(|(before, after)| keeps_points && (before - after).abs() >= 0.005)?;
        let moved = format!(
            "{} points here, but {} under {}'s rules",
            units::points(before),
            units::points(after),
            target.name()
        );
        Finding::new(Severity::Note, Code::ScoreMoved, moved)
    };
    Some(finding.problem(&here.problem).path(&solution.source.main))
}
