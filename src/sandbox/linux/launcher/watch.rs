//! Watching a program until it ends or breaks a limit.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Signal, WaitId, WaitIdOptions};

use super::files::Writable;
use super::spawn::Child;
use super::{Launcher, usage};
use crate::base::units::{KIB, MIB};
use crate::sandbox::{Command, Crash, Ending, MAX_TASKS, Outcome, Stop};

const LOOK_EVERY: Duration = Duration::from_millis(10);

/// A run that takes this many wall limits by the clock, without reaching a limit, was starved.
const STARVED_AFTER: u32 = 20;

const STDERR_START: usize = 12 << 10;
const STDERR_END: usize = 4 << 10;

pub struct Watch<'a> {
    pub launcher: &'a Launcher,
    pub command: &'a Command,
    pub writable: Writable<'a>,
    pub control: &'a UnixStream,
    pub stdout: BorrowedFd<'a>,
    pub stderr: &'a PipeReader,
}

impl Watch<'_> {
    pub fn until_it_ends(&self, child: &Child) -> io::Result<Outcome> {
        let mut outcome = Outcome::default();
        let stopped = self.follow(child, &mut outcome);
        outcome.wall = child.started.elapsed();
        self.kill_and_reap(child, &mut outcome);
        // Bounded, as an unconfined program may have left a writer behind.
        for _ in 0..64 {
            if !self.read_stderr(&mut outcome) {
                break;
            }
        }
        outcome.file_bytes = self.writable.growth();
        Ok(Outcome { stopped: stopped?, refused: self.launcher.refusals.take(), ..outcome })
    }

    /// Returns when the program has ended, or with the reason to end it.
    fn follow(&self, child: &Child, outcome: &mut Outcome) -> io::Result<Option<Stop>> {
        let mut last_look = child.started;
        let mut asleep = Duration::ZERO;
        let sources = [self.launcher.child_signals.as_fd(), self.stderr.as_fd(), self.control.as_fd()];
        let mut sources = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
        loop {
            let timeout = Timespec::try_from(LOOK_EVERY.saturating_sub(last_look.elapsed()))
                .map_err(io::Error::other)?;
            rustix::io::retry_on_intr(|| rustix::event::poll(&mut sources, Some(&timeout)))?;
            let ready = |index: usize| !sources[index].revents().is_empty();
            if ready(0) && self.has_ended(child)? {
                return Ok(None);
            }
            if ready(1) {
                self.read_stderr(outcome);
            }
            // A cancel, or the judge is gone; the main loop reads which.
            if ready(2) {
                return Ok(Some(Stop::Cancelled));
            }
            if last_look.elapsed() >= LOOK_EVERY {
                // Capped, so that a stall of the launcher itself is not charged to the program.
                let interval =
                    std::mem::replace(&mut last_look, Instant::now()).elapsed().min(5 * LOOK_EVERY);
                if let Some(stop) = self.look(child, interval, &mut asleep, outcome) {
                    return Ok(Some(stop));
                }
            }
        }
    }

    fn look(
        &self,
        child: &Child,
        interval: Duration,
        asleep: &mut Duration,
        outcome: &mut Outcome,
    ) -> Option<Stop> {
        let limits = &self.command.limits;
        let usage = usage::measure(child.pid, self.launcher.confinement.processes);
        if !usage.busy {
            *asleep += interval.saturating_sub(usage.cpu.saturating_sub(outcome.cpu));
        }
        outcome.cpu = outcome.cpu.max(usage.cpu);
        outcome.memory = outcome.memory.max(usage.memory);
        outcome.stack = outcome.stack.max(usage.stack);
        if usage.page_tables >= limits.memory / 2 {
            outcome.memory = outcome.memory.max(limits.memory);
        }
        let broken = [
            (outcome.memory >= limits.memory, Stop::Memory),
            (self.wrote_too_much(child), Stop::Output),
            (usage.tasks > MAX_TASKS, Stop::Tasks),
            (outcome.cpu >= limits.cpu, Stop::Cpu),
            (outcome.cpu + *asleep >= limits.wall, Stop::Wall),
            (child.started.elapsed() >= limits.wall * STARVED_AFTER, Stop::Starved),
        ];
        broken.into_iter().find_map(|(broken, stop)| broken.then_some(stop))
    }

    /// Some runtimes swallow the error of a full file and write on, so sizes are watched too.
    fn wrote_too_much(&self, child: &Child) -> bool {
        let limit = self.command.limits.output;
        rustix::fs::fstat(self.stdout).is_ok_and(|file| file.st_size as u64 > limit)
            || self.writable.exceeds(limit, child.pid)
    }

    /// Leaves the child unreaped, so that its id cannot be reused before its group is killed.
    fn has_ended(&self, child: &Child) -> io::Result<bool> {
        let _ = rustix::io::read(&self.launcher.child_signals, &mut [0; 256]);
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(rustix::process::waitid(WaitId::Pid(child.pid), options)?.is_some())
    }

    fn kill_and_reap(&self, child: &Child, outcome: &mut Outcome) {
        let (leader, group) = (child.pid.as_raw_pid(), self.launcher.confinement.processes);
        let _ = rustix::process::kill_process(child.pid, Signal::KILL);
        if group {
            let _ = rustix::process::kill_process_group(child.pid, Signal::KILL);
        }
        let mut cpu = Duration::ZERO;
        let mut next = leader;
        while let Some((status, usage)) = reap(next) {
            cpu += [usage.ru_utime, usage.ru_stime]
                .iter()
                .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000))
                .sum::<Duration>();
            let peak = usage.ru_maxrss as u64 * KIB;
            // The launcher's own peak counts as the program's, and must not break a very small limit.
            if peak < self.command.limits.memory || peak > usage::own_peak() + MIB {
                outcome.memory = outcome.memory.max(peak);
            }
            if next == leader {
                note_ending(status, outcome);
            }
            if !group {
                break;
            }
            // Orphans fall to the launcher, so this finds every other member of the group.
            next = -leader;
        }
        outcome.cpu = outcome.cpu.max(cpu);
    }

    /// Keeps the start and the end; says whether there was anything to read.
    fn read_stderr(&self, outcome: &mut Outcome) -> bool {
        const GAP: &[u8] = b"\n[...]\n";
        let kept = &mut outcome.stderr;
        let before = kept.len();
        // The pipe does not block, so this ends in an error once it is empty.
        let _ = self.stderr.take(64 * KIB).read_to_end(kept);
        let grew = kept.len() > before;
        outcome.stderr_bytes += (kept.len() - before) as u64;
        if kept.len() > STDERR_START + GAP.len() + STDERR_END {
            kept.splice(STDERR_START..kept.len() - STDERR_END, GAP.iter().copied());
        }
        grew
    }
}

fn note_ending(status: i32, outcome: &mut Outcome) {
    if libc::WIFEXITED(status) {
        outcome.ending = Ending::Exited(libc::WEXITSTATUS(status));
        return;
    }

    let signal = libc::WTERMSIG(status);
    let name = signal_hook::low_level::signal_name(signal);
    outcome.crash_name = name.map_or_else(|| format!("signal {signal}"), str::to_owned);
    outcome.ending = Ending::Crashed(match signal {
        libc::SIGSEGV => Crash::BadAccess,
        libc::SIGBUS => Crash::BusError,
        libc::SIGABRT => Crash::Abort,
        libc::SIGFPE => Crash::Arithmetic,
        libc::SIGILL | libc::SIGTRAP => Crash::IllegalInstruction,
        libc::SIGPIPE => Crash::ClosedPipe,
        libc::SIGSYS => Crash::ForeignCall,
        libc::SIGKILL => Crash::Killed,
        libc::SIGINT | libc::SIGTERM | libc::SIGHUP => Crash::Interrupted,
        _ => Crash::Other,
    });
}

fn reap(target: i32) -> Option<(i32, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain data, and the call writes only to the two locals that it is given.
    unsafe {
        let mut usage = std::mem::zeroed();
        (libc::wait4(target, &mut status, libc::__WALL, &mut usage) > 0).then_some((status, usage))
    }
}
