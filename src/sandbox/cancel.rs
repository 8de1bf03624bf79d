//! Ending runs from another thread.

use std::sync::{Arc, Mutex};

use super::Process;
use crate::base::error::{Error, Result};
use crate::base::parallel::lock;
use crate::message::msg;

/// Stops the runs that wait on it, now and from now on. A clone is the same token.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_cancelled: bool,
    running: Vec<Arc<dyn Process>>,
}

/// Until this is dropped, the token stops the process.
pub(super) struct Attached<'a> {
    token: &'a Cancel,
    process: &'a Arc<dyn Process>,
}

impl Cancel {
    pub fn cancel(&self) {
        let mut state = lock(&self.0);
        state.is_cancelled = true;
        state.running.drain(..).for_each(|process| process.stop());
    }

    pub fn is_cancelled(&self) -> bool {
        lock(&self.0).is_cancelled
    }

    /// An error, once it has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::judge(msg!(sandbox_cancelled))) } else { Ok(()) }
    }

    pub(super) fn attach<'a>(&'a self, process: &'a Arc<dyn Process>) -> Attached<'a> {
        let mut state = lock(&self.0);
        if state.is_cancelled {
            process.stop();
        } else {
            state.running.push(Arc::clone(process));
        }
        Attached { token: self, process }
    }
}

impl Drop for Attached<'_> {
    fn drop(&mut self) {
        lock(&self.token.0).running.retain(|other| !Arc::ptr_eq(other, self.process));
    }
}
