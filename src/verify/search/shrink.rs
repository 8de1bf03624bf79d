//! Making a failing input small while it stays valid and earns the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::order::{Draw, Lane};
use super::{Failure, Hunt, Watcher, first, guess};
use crate::base::{parallel, units};
use crate::message::msg;
use crate::spec::Tried;

/// Further outputs of a generator that are looked at, in the hope of a shorter one that fails.
const REDRAWS: usize = 200;

struct Shrinking<'a> {
    hunt: &'a Hunt<'a>,
    best: Failure,
    /// No candidate is started after this.
    deadline: Instant,
    watcher: Watcher<'a>,
}

impl Hunt<'_> {
    /// The smallest failure of the same kind that `time` allows.
    pub fn shrink(&self, failure: Failure, time: Duration, watcher: Watcher) -> Failure {
        // The last candidate may take as long as the failure did.
        let one_run = Duration::from_secs_f64(failure.result.cpu_ms.unwrap_or_default() / 1000.0);
        let deadline = Instant::now() + time.saturating_sub(one_run).max(time / 10);
        let mut shrinking = Shrinking { hunt: self, best: failure, deadline, watcher };
        let input = shrinking.best.case.input.clone();
        if let Some(spec) = &self.bench.problem.authoring.input {
            // The best so far is kept here, and the input was valid, so the result says nothing new.
            let _ = spec.shrink(&input, 4 * self.threads, |candidates| shrinking.offer(candidates));
        } else {
            shrinking.redraw();
            if self.bench.can_validate() {
                let input = shrinking.best.case.input.clone();
                guess::shrink(&input, 4 * self.threads, |candidates| shrinking.offer(candidates));
            }
        }
        shrinking.best
    }
}

impl Shrinking<'_> {
    fn offer(&mut self, candidates: &[String]) -> Tried {
        (self.watcher)(
            &msg!(verify_progress_shrinking, size = units::size(self.best.case.input.len() as u64)).worded(),
        );
        let fails = |index: usize| self.fails_alike(&candidates[index]);
        match first(candidates.len(), self.hunt.threads, self.deadline, fails).0 {
            Some((index, failure)) => {
                self.best = failure;
                Tried::Fails(index)
            }
            None if Instant::now() >= self.deadline => Tried::Stop,
            None => Tried::NoneFails,
        }
    }

    fn fails_alike(&self, input: &str) -> Option<Failure> {
        let Hunt { bench, program, .. } = self.hunt;
        let verdict = self.best.result.verdict;
        let case = bench.case(input).ok()?.ok()?;
        let result = bench.trial(program, &case).filter(|result| result.verdict == verdict)?;
        bench.is_beyond_doubt(program, &case, &result).then_some(Failure { case, result })
    }

    /// Takes the shortest failing one of some more inputs from the generator.
    fn redraw(&mut self) {
        let Hunt { bench, seed, threads, .. } = *self.hunt;
        // Editing, where it is possible, gains more.
        let share = if bench.can_validate() { 5 } else { 2 };
        let now = Instant::now();
        let until = now + self.deadline.saturating_duration_since(now) / share;
        let length = self.best.case.input.len();
        let draws: Vec<Draw> = (0..REDRAWS).map(|turn| Draw::new(!seed, Lane::Generator, turn)).collect();
        let shorter = parallel::map(&draws, threads, |&draw| {
            let input =
                (Instant::now() < until).then(|| bench.inputs.make(bench.engine, bench.problem, draw));
            input?.ok()?.filter(|input| input.len() < length)
        });
        let mut shorter: Vec<String> =
            shorter.into_iter().flatten().collect::<HashSet<_>>().into_iter().collect();
        shorter.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let deadline = std::mem::replace(&mut self.deadline, until + (until - now));
        self.offer(&shorter);
        self.deadline = deadline;
    }
}
