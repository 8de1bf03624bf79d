//! Typing a program's input, and noting what it had printed each time that it waited for more.

mod console;
mod waiting;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::pool::Launched;
use crate::base::error::Result;
use crate::sandbox::{Outcome, Printout, Process};
pub use console::Console;
use waiting::Activity;

const FIRST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);
/// Threads are looked at one after another, so a program that seems idle once may only be handing work on.
const IDLE_LOOKS: u32 = 5;

pub struct TypedRun {
    pub run: Launched,
    pub console: Console,
    pub pieces: Vec<Vec<u8>>,
    pub most_output: u64,
}

impl Process for TypedRun {
    fn wait(&self) -> Result<Outcome> {
        let has_ended = AtomicBool::new(false);
        thread::scope(|scope| {
            let typist = scope.spawn(|| self.type_until(&has_ended).inspect_err(|_| self.stop()));
            let outcome = self.run.wait();
            has_ended.store(true, Ordering::Release);
            let printout = typist.join().ok().and_then(io::Result::ok);
            Ok(Outcome { printout, ..outcome? })
        })
    }

    fn stop(&self) {
        self.run.stop();
    }
}

impl TypedRun {
    fn type_until(&self, has_ended: &AtomicBool) -> io::Result<Printout> {
        let mut printout = Printout { is_exact: true, ..Printout::default() };
        let (mut pause, mut idle_looks) = (FIRST_PAUSE, 0);
        loop {
            // The screen is read last, so that it holds all that was printed before the wait or the end.
            let is_over = has_ended.load(Ordering::Acquire);
            let activity = if is_over || !self.console.wants_typing()? {
                Activity::Other
            } else {
                waiting::activity(self.run.launcher_id(), self.console.input())?
            };
            self.console.read_screen(&mut printout.output, self.most_output)?;
            if is_over {
                return Ok(printout);
            }

            idle_looks = if activity == Activity::Idle { idle_looks + 1 } else { 0 };
            if activity == Activity::Reading || idle_looks == IDLE_LOOKS {
                printout.is_exact &= activity == Activity::Reading;
                self.console.type_in(self.pieces.get(printout.lengths.len()).map(Vec::as_slice))?;
                printout.lengths.push(printout.output.len());
                (pause, idle_looks) = (FIRST_PAUSE, 0);
            }
            self.console.await_output(pause)?;
            pause = (2 * pause).min(LONGEST_PAUSE);
        }
    }
}
