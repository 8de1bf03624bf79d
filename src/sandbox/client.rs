//! The judge's side of the launchers.

use std::io;
use std::net::Shutdown;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Stdio};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use wait_timeout::ChildExt;

use super::launcher::Flavour;
use super::wire::{self, Reply, Request};
use super::{Command, Outcome};
use crate::base::error::{Error, Result, describe_io};
use crate::base::parallel::lock;
use crate::os::interrupt;

/// Every launcher of this process, so that Ctrl-C can reach those that are busy.
static STARTED: Mutex<Vec<(Weak<UnixStream>, Child)>> = Mutex::new(Vec::new());

/// Ends every launcher, and with it whatever it runs.
pub fn stop_all() {
    let mut started = lock(&STARTED);
    for socket in started.iter().filter_map(|(socket, _)| socket.upgrade()) {
        let _ = socket.shutdown(Shutdown::Both);
    }
    for (_, mut child) in started.drain(..) {
        let _ = child.wait_timeout(Duration::from_secs(5));
    }
}

#[derive(Default)]
pub struct Pool {
    idle: Mutex<Vec<(Flavour, Arc<UnixStream>)>>,
}

impl Pool {
    pub fn start(
        &self,
        flavour: Flavour,
        command: Command,
        stdin: BorrowedFd,
        stdout: Option<BorrowedFd>,
    ) -> Result<Running<'_>> {
        interrupt::halt_if_interrupted();
        let idle = {
            let mut idle = lock(&self.idle);
            idle.iter().rposition(|(own, _)| *own == flavour).map(|index| idle.remove(index).1)
        };
        let socket = idle.map_or_else(|| spawn_launcher(flavour), Ok).map_err(lost)?;
        let streams: Vec<BorrowedFd> = [stdin].into_iter().chain(stdout).collect();
        wire::send(&socket, &Request::Run(command), &streams).map_err(lost)?;
        Ok(Running { pool: self, flavour, socket })
    }
}

fn spawn_launcher(flavour: Flavour) -> io::Result<Arc<UnixStream>> {
    let (ours, theirs) = UnixStream::pair()?;
    let mut started = lock(&STARTED);
    started.retain_mut(|(socket, child)| socket.strong_count() > 0 || matches!(child.try_wait(), Ok(None)));
    // In a group of its own, the launcher outlives a signal to the judge's group, and can tidy up.
    let child = process::Command::new("/proc/self/exe")
        .arg0("judge")
        .args(flavour.to_args())
        .env_clear()
        .stdin(OwnedFd::from(theirs))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    let ours = Arc::new(ours);
    started.push((Arc::downgrade(&ours), child));
    Ok(ours)
}

fn lost(error: io::Error) -> Error {
    interrupt::halt_if_interrupted();
    Error::judge(format!("the judge's launcher failed: {}", describe_io(&error)))
        .advice("run again; if it persists, see `judge doctor`")
}

/// A program that has been started. Dropping it kills the program.
pub struct Running<'a> {
    pool: &'a Pool,
    flavour: Flavour,
    socket: Arc<UnixStream>,
}

impl Running<'_> {
    /// Waits for the end, which `cancel` may hasten from another thread.
    pub fn wait(self, cancel: &Cancel) -> Result<Outcome> {
        cancel.attach(&self.socket);
        let reply = wire::receive::<Reply>(&self.socket);
        cancel.detach(&self.socket);
        let (reply, _) = reply.map_err(lost)?;
        interrupt::halt_if_interrupted();
        // A launcher that reported trouble is not used again.
        let outcome = reply.map_err(|cause| Error::judge(cause).advice("see `judge doctor`"))?;
        lock(&self.pool.idle).push((self.flavour, self.socket));
        Ok(outcome)
    }
}

/// Stops the runs that wait on it, now and from now on.
#[derive(Default)]
pub struct Cancel(Mutex<CancelState>);

#[derive(Default)]
struct CancelState {
    cancelled: bool,
    waiting: Vec<Arc<UnixStream>>,
}

impl Cancel {
    pub fn cancel(&self) {
        let mut state = lock(&self.0);
        state.cancelled = true;
        for socket in state.waiting.drain(..) {
            // A dead launcher shows up in `wait`.
            let _ = wire::send(&socket, &Request::Cancel, &[]);
        }
    }

    pub fn is_cancelled(&self) -> bool {
        lock(&self.0).cancelled
    }

    fn attach(&self, socket: &Arc<UnixStream>) {
        lock(&self.0).waiting.push(Arc::clone(socket));
        if self.is_cancelled() {
            self.cancel();
        }
    }

    fn detach(&self, socket: &Arc<UnixStream>) {
        lock(&self.0).waiting.retain(|waiting| !Arc::ptr_eq(waiting, socket));
    }
}
