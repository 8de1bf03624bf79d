//! Bounds on the time of the judge's own work, and a count of all that such bounds have cut short.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::os::machine::thread_time;

/// Of the whole process, since a piece of work may be spread over threads.
static CUT_SHORT: AtomicU64 = AtomicU64::new(0);

/// CPU time for the thread that makes it, so that a busy machine does not use it up.
pub struct TimeBudget {
    allowed: Duration,
    began: Instant,
    used_before: Duration,
}

impl TimeBudget {
    pub fn of(allowed: Duration) -> Self {
        Self { allowed, began: Instant::now(), used_before: thread_time() }
    }

    /// If so, the work counts as cut short.
    pub fn is_spent(&self) -> bool {
        // The wall clock is cheaper to read, and never behind.
        let is_spent = self.began.elapsed() >= self.allowed
            && thread_time().saturating_sub(self.used_before) >= self.allowed;
        if is_spent {
            note_cut_short();
        }
        is_spent
    }
}

/// For work that was given up, and that another try might finish.
pub fn note_cut_short() {
    CUT_SHORT.fetch_add(1, Ordering::Relaxed);
}

/// The result of `work`, and whether it is surely whole: nothing was cut short in the meantime.
pub fn with_wholeness<T>(work: impl FnOnce() -> T) -> (T, bool) {
    let before = CUT_SHORT.load(Ordering::Relaxed);
    let result = work();
    (result, CUT_SHORT.load(Ordering::Relaxed) == before)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_work_spends_a_budget() {
        let budget = TimeBudget::of(Duration::from_millis(50));
        std::thread::sleep(Duration::from_millis(60));
        assert!(!budget.is_spent());
    }
}
