//! Making a failing input small while it stays valid and earns the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::earliest::earliest;
use super::fresh_test::Failure;
use super::guess;
use super::order::{Draw, InputKind};
use super::searching::{Search, Watcher};
use crate::base::{parallel, units};
use crate::message::msg;
use crate::spec::Tried;

/// Further outputs of a generator that are looked at, in the hope of a shorter one that fails.
const REDRAWS: usize = 200;

struct Shrinking<'a> {
    search: &'a Search<'a>,
    best: Failure,
    /// No candidate is started after this.
    deadline: Instant,
    watcher: Watcher<'a>,
}

impl Search<'_> {
    /// The smallest failure of the same kind that `time` allows.
    pub fn shrink(&self, failure: Failure, time: Duration, watcher: Watcher) -> Failure {
        // The last candidate may take as long as the failure did.
        let one_run = Duration::from_secs_f64(failure.result.cpu_ms.unwrap_or_default() / 1000.0);
        let deadline = Instant::now() + time.saturating_sub(one_run).max(time / 10);
        let mut shrinking = Shrinking { search: self, best: failure, deadline, watcher };
        let input = shrinking.best.fresh.input.clone();
        if let Some(spec) = &self.tester.problem.authoring.input {
            // The best so far is kept here, and the input was valid, so the result says nothing new.
            let _ = spec.shrink(&input, 4 * self.threads, |candidates| shrinking.offer(candidates));
        } else {
            shrinking.redraw();
            if self.tester.can_validate() {
                let input = shrinking.best.fresh.input.clone();
                guess::shrink(&input, 4 * self.threads, |candidates| shrinking.offer(candidates));
            }
        }
        shrinking.best
    }
}

impl Shrinking<'_> {
    fn offer(&mut self, candidates: &[String]) -> Tried {
        (self.watcher)(msg!(
            verify_progress_shrinking,
            size = units::size(self.best.fresh.input.len() as u64)
        ));
        let fails = |index: usize| self.fails_alike(&candidates[index]);
        match earliest(candidates.len(), self.search.threads, self.deadline, &fails).0 {
            Some((index, failure)) => {
                self.best = failure;
                Tried::Fails(index)
            }
            None if Instant::now() >= self.deadline => Tried::Stop,
            None => Tried::NoneFails,
        }
    }

    fn fails_alike(&self, input: &str) -> Option<Failure> {
        let Search { tester, program, .. } = self.search;
        let verdict = self.best.result.verdict;
        let fresh = tester.test_for(input, self.best.fresh.model).ok()?.ok()?;
        let result = tester.failure_on(program, &fresh).filter(|result| result.verdict == verdict)?;
        tester.is_beyond_doubt(program, &fresh, &result).then_some(Failure { fresh, result })
    }

    /// Takes the shortest failing one of some more inputs from the generator.
    fn redraw(&mut self) {
        let Search { tester, seed, threads, .. } = *self.search;
        // Editing, where it is possible, gains more.
        let share = if tester.can_validate() { 5 } else { 2 };
        let now = Instant::now();
        let until = now + self.deadline.saturating_duration_since(now) / share;
        let length = self.best.fresh.input.len();
        let draws: Vec<Draw> =
            (0..REDRAWS).map(|turn| Draw::new(!seed, InputKind::Generator, turn)).collect();
        let shorter = parallel::map(&draws, threads, |&draw| {
            let input =
                (Instant::now() < until).then(|| tester.inputs.make(tester.engine, tester.problem, draw));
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
