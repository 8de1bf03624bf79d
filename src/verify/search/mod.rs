//! Finding an input on which a program fails, and making it small. `stress`, `audit` and
//! `--explain` all search this way.
//!
//! `inputs` makes inputs and `order` says which come next. `bench` turns one into a test with an
//! answer, `hunt` runs a program on them until it fails, and `shrink` cuts that input down: by the
//! description, or else by `guess`ing at its structure and asking the validator.

mod bench;
mod guess;
mod hunt;
mod inputs;
mod order;
mod shrink;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

pub use bench::{Bench, Case, Failure, build, check_as_output, oracle_of, temporary};
pub use hunt::Hunt;
pub use inputs::Inputs;

use crate::base::parallel::{self, lock};

/// Told now and then what is going on.
pub type Watcher<'a> = &'a (dyn Fn(&str) + Sync);

/// The first of `count` positions for which `find` gives something, whatever the number of threads,
/// and how many positions were started. None is started after the deadline.
fn first<R: Send>(
    count: usize,
    threads: usize,
    deadline: Instant,
    find: impl Fn(usize) -> Option<R> + Sync,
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

/// Equal for inputs that differ only in spacing.
pub fn fingerprint(input: &str) -> blake3::Hash {
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    blake3::hash(tokens.join(" ").as_bytes())
}
