//! Progress on stderr: a bar on a terminal, and elsewhere a plain line now and then.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::options::Options;
use super::output;
use crate::base::text;
use crate::engine::Event;
use crate::message::msg;
use crate::report::terminal::Detail;

/// Quick work shows no progress at all.
const FIRST_DRAW: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);
const PLAIN_LINE: Duration = Duration::from_secs(15);

static ON_SCREEN: AtomicBool = AtomicBool::new(false);

/// Takes the bar off the screen, on the way out after Ctrl-C.
pub fn hide() {
    if ON_SCREEN.swap(false, Ordering::Relaxed) {
        output::to_stderr("\r\x1b[2K");
    }
}

/// Shown until it is dropped.
pub struct Progress {
    bar: ProgressBar,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// `activity` names the work, such as "judging".
    pub fn start(activity: &str, options: &Options) -> Self {
        let style = ProgressStyle::with_template("{prefix} [{bar:24}] {pos}/{len} {elapsed} {wide_msg}")
            .map(|style| style.progress_chars("=> "));
        let bar = ProgressBar::hidden()
            .with_prefix(activity.to_owned())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.set_length(0);
        let painter = (options.detail() > Detail::Quiet).then(|| {
            let (alive, dropped) = mpsc::channel();
            let bar = bar.clone();
            (
                alive,
                thread::spawn(move || {
                    paint(&bar, |time| dropped.recv_timeout(time) == Err(RecvTimeoutError::Timeout))
                }),
            )
        });
        Self { bar, painter }
    }

    pub fn add_work(&self, amount: usize) {
        self.bar.inc_length(amount as u64);
    }

    pub fn advance(&self, amount: usize) {
        self.bar.inc(amount as u64);
    }

    pub fn say(&self, message: &str) {
        self.bar.set_message(text::one_line(message));
    }

    pub fn on_event(&self, event: Event) {
        match event {
            Event::Planned(tests) => self.add_work(tests),
            Event::Started(job) => self.say(&job.problem.slug),
            Event::Settled(tests) => self.advance(tests),
        }
    }
}

/// `goes_on` waits for a time, and says whether the work is still under way.
fn paint(bar: &ProgressBar, goes_on: impl Fn(Duration) -> bool) {
    if !std::io::stderr().is_terminal() {
        while goes_on(PLAIN_LINE) {
            let (done, total) = (bar.position(), bar.length().unwrap_or_default());
            output::to_stderr(&(msg!(progress_line, done, total, activity = bar.prefix()).worded() + "\n"));
        }
    } else if goes_on(FIRST_DRAW) {
        ON_SCREEN.store(true, Ordering::Relaxed);
        bar.set_draw_target(ProgressDrawTarget::stderr());
        while goes_on(REDRAW) {
            bar.tick();
        }
        bar.finish_and_clear();
        ON_SCREEN.store(false, Ordering::Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((alive, painter)) = self.painter.take() {
            drop(alive);
            let _ = painter.join();
        }
    }
}
