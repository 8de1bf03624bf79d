//! Asking work to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::base::error::{Error, Result};
use crate::message::msg;

#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn check(&self) -> Result<()> {
        if self.0.load(SeqCst) { Err(Error::judge(msg!(grade_cancelled))) } else { Ok(()) }
    }
}
