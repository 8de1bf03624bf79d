//! A parallel search whose result does not depend on the number of threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

use crate::base::parallel::{self, lock};

/// The first of `count` positions for which `find` gives something, whatever the number of threads,
/// and how many positions were started. None is started after the deadline.
pub(super) fn earliest<R: Send>(
    count: usize,
    threads: usize,
    deadline: Instant,
    find: &(dyn Fn(usize) -> Option<R> + Sync),
) -> (Option<(usize, R)>, usize) {
    let (next, found) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    parallel::on_threads(threads.min(count), || {
        while lock(&found).is_empty() && Instant::now() < deadline {
            let position = next.fetch_add(1, SeqCst);
            if position >= count {
                break;
            }
            if let Some(result) = find(position) {
                lock(&found).push((position, result));
            }
        }
    });
    let earliest = lock(&found).drain(..).min_by_key(|(position, _)| *position);
    (earliest, next.into_inner().min(count))
}
