//! Calling a library that may panic, or recurse deeply, on text that a user wrote.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::thread;

/// Only the pages that are touched take memory.
const STACK_BYTES: usize = 256 << 20;

thread_local!(static IS_RUNNING: Cell<bool> = const { Cell::new(false) });

/// `None` if the work panicked. It must change nothing outside itself.
pub fn run<R>(work: impl FnOnce() -> R) -> Option<R> {
    let before = IS_RUNNING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_RUNNING.set(before);
    outcome.ok()
}

/// As [`run`], on a large stack.
pub fn run_deeply<R: Send>(work: impl FnOnce() -> R + Send) -> Option<R> {
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    thread::scope(|scope| builder.spawn_scoped(scope, || run(work)).ok()?.join().ok()?)
}

/// Whether a panic on this thread is dealt with by [`run`].
pub fn is_running() -> bool {
    IS_RUNNING.get()
}
