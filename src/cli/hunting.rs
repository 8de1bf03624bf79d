//! What `stress` and `audit` have in common: a time budget, its progress, and `--save`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::options::Options;
use super::progress::Progress;
use super::session::Session;
use crate::base::error::Result;
use crate::base::units;
use crate::message::{Message, msg};
use crate::problem::Problem;
use crate::results::{Code, Finding, Severity};
use crate::verify::add::{self, Candidate, Placement};
use crate::verify::inputs::ensure_native;
use crate::verify::search::{Watcher, oracle_of};

/// As a time limit is written, but a bare number is always seconds.
pub fn budget(text: &str) -> Result<Duration, String> {
    units::parse_time(&if text.parse::<f64>().is_ok() { format!("{text}s") } else { text.to_owned() })
        .map_err(|cause| cause.worded())
}

/// Does `work` under a bar that counts the seconds of its budget.
pub fn timed<R>(activity: Message, time: Duration, options: &Options, work: impl FnOnce(Watcher) -> R) -> R {
    let progress = Progress::start(&msg!(progress_seconds, activity).worded(), options);
    progress.add_work(time.as_secs() as usize);
    let (start, shown) = (Instant::now(), AtomicU64::new(0));
    work(&|state| {
        let seconds = start.elapsed().min(time).as_secs();
        progress.advance(seconds.saturating_sub(shown.fetch_max(seconds, Relaxed)) as usize);
        progress.say(state);
    })
}

/// Refuses `--save` before the search rather than after it.
pub fn check_writable(problem: &Problem) -> Result<()> {
    ensure_native(problem).map_err(|error| error.advice(msg!(cli_save_use_out)))
}

pub fn save(session: &Session, problem: &Problem, stem: &str, inputs: &[String]) -> Result<Vec<Finding>> {
    let candidates = inputs.iter().map(|input| Candidate::text(stem, input)).collect::<Result<_>>()?;
    let placement = Placement { last_if_unsure: true, ..Placement::default() };
    let answered = problem.with_reference(oracle_of(problem).cloned());
    let mut findings = add::add(&session.engine, &answered, candidates, &placement)?;
    findings.retain(|finding| finding.severity != Severity::Note || finding.code == Code::TestAdded);
    Ok(findings)
}
