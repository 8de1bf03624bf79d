//! Admission: no more runs at once than memory can hold, and a way to run with nothing beside.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::base::parallel::lock;

thread_local! {
    static HOLDS_PERMIT: Cell<bool> = const { Cell::new(false) };
}

pub struct Gate {
    capacity: u64,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    running: usize,
    reserved: u64,
    /// Runs that are alone or wait to be; nothing else starts meanwhile.
    solitary: usize,
    waiting: usize,
}

/// Leave to run. A thread that holds one gets further ones for free, so that a test's permit covers
/// its checker; it must therefore not wait for another thread's build while it holds one.
pub struct Permit<'a> {
    gate: Option<&'a Gate>,
    memory: u64,
    solitary: bool,
    _stays_on_its_thread: PhantomData<*const ()>,
}

impl Gate {
    pub fn new(capacity: u64) -> Self {
        Self { capacity, state: Mutex::default(), changed: Condvar::new() }
    }

    pub fn admit(&self, memory: u64) -> Permit<'_> {
        self.enter(memory, false)
    }

    pub fn alone(&self) -> Permit<'_> {
        self.enter(0, true)
    }

    fn enter(&self, memory: u64, solitary: bool) -> Permit<'_> {
        let outermost = !HOLDS_PERMIT.replace(true);
        if outermost {
            let mut state = lock(&self.state);
            state.solitary += usize::from(solitary);
            state.waiting += 1;
            let blocked = |state: &mut State| {
                let crowded = state.running > 0 && (solitary || state.reserved + memory > self.capacity);
                crowded || (!solitary && state.solitary > 0)
            };
            let mut state = self.changed.wait_while(state, blocked).unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
            state.running += 1;
            state.reserved += memory;
        }
        Permit { gate: outermost.then_some(self), memory, solitary, _stays_on_its_thread: PhantomData }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let Some(gate) = self.gate else { return };
        HOLDS_PERMIT.set(false);
        let mut state = lock(&gate.state);
        state.running -= 1;
        state.reserved -= self.memory;
        state.solitary -= usize::from(self.solitary);
        if state.waiting > 0 {
            gate.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;
    use crate::base::parallel;

    #[test]
    fn memory_is_never_overbooked_and_a_lone_run_is_alone() {
        let (gate, inside) = (Gate::new(100), AtomicU64::new(0));
        let sizes: Vec<u64> = (0..400).map(|turn| [0, 40, 40, 70, 500][turn % 5]).collect();
        parallel::map(&sizes, 8, |&size| {
            let _permit = if size == 0 { gate.alone() } else { gate.admit(size) };
            let _nested = gate.admit(1000);
            let weight = if size == 0 { 100 } else { size.min(100) };
            assert!(inside.fetch_add(weight, SeqCst) + weight <= 100);
            std::thread::yield_now();
            inside.fetch_sub(weight, SeqCst);
        });
    }
}
