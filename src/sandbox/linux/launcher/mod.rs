//! The launcher process: confines itself once, then starts and watches one program at a time.

mod filter;
mod memory;
mod python;
mod refusals;
mod rules;
mod spawn;
mod watch;

use std::io;
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::thread::{CapabilitySet, CapabilitySets};

use super::spare_user::SpareUser;
use super::wire::{self, Reply, Request};
use crate::base::error::io_cause;
use crate::message::{Message, msg};
use crate::sandbox::watching::Writable;
use crate::sandbox::{Command, Outcome, unix};
use refusals::Refusals;

const ARGUMENT: &str = "--internal-launcher";

/// A launcher's filter is installed once, so each kind of program has launchers of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Confinement {
    /// The Landlock ABI to use; 0 means limits only.
    pub abi: u32,
    pub processes: bool,
    /// Without Landlock, whose rights the launcher and its programs have.
    pub user: Option<SpareUser>,
}

impl Confinement {
    pub(super) fn of(command: &Command, abi: u32, spare_user: Option<SpareUser>) -> Self {
        let own =
            Self { abi, processes: command.processes, user: spare_user.filter(|_| !command.is_trusted) };
        Self { processes: own.processes || !own.has_filter(), ..own }
    }

    fn has_filter(self) -> bool {
        self.abi > 0 || self.user.is_some()
    }

    pub(super) fn to_args(self) -> impl Iterator<Item = String> {
        let user = self.user.map(|user| user.0.to_string());
        [ARGUMENT.to_owned(), self.abi.to_string(), self.processes.to_string()].into_iter().chain(user)
    }

    fn from_args() -> Option<Self> {
        let mut args = std::env::args_os().skip(1).map_while(|arg| arg.into_string().ok());
        args.next().filter(|first| first == ARGUMENT)?;
        let (abi, processes) = (args.next()?.parse().ok()?, args.next()?.parse().ok()?);
        Some(Self { abi, processes, user: args.next().map(|id| id.parse().map(SpareUser)).transpose().ok()? })
    }
}

/// If this process was started as a launcher, serves the judge and exits.
pub fn serve_if_asked() {
    let Some(confinement) = Confinement::from_args() else { return };
    // SAFETY: the judge passes the socket as standard input, and nothing else here uses descriptor 0.
    let control = unsafe { UnixStream::from_raw_fd(0) };
    let mut launcher =
        Launcher::new(confinement).map_err(|error| msg!(sandbox_not_set_up, cause = io_cause(&error)));
    let mut servers = python::Servers::default();

    while let Ok((request, streams)) = wire::receive(&control) {
        let Request::Run(command, offer) = request else { continue };
        let outcome = match (&mut launcher, offer) {
            (Ok(launcher), Some(offer)) => servers.run(launcher, &command, &offer, &streams, &control),
            (Ok(launcher), None) => launcher.run(&command, None, &streams, &control),
            (Err(cause), _) => Err(Trouble(cause.clone())),
        };
        let reply: Reply = outcome.map_err(|Trouble(cause)| cause);
        drop(streams);
        if wire::send(&control, &reply, &[]).is_err() {
            break;
        }
    }
    drop(servers);
    std::process::exit(0);
}

/// Why a program could not be run.
struct Trouble(Message);

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self(io_cause(&error))
    }
}

impl From<rustix::io::Errno> for Trouble {
    fn from(error: rustix::io::Errno) -> Self {
        io::Error::from(error).into()
    }
}

struct Launcher {
    confinement: Confinement,
    /// Readable when a child has ended.
    child_signals: OwnedFd,
    refusals: Refusals,
    rules: rules::Rules,
    spawner: spawn::Spawner,
}

impl Launcher {
    fn new(confinement: Confinement) -> io::Result<Self> {
        unix::close_inherited_files()?;
        let child_signals = reset_signals()?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        // Huge pages would make a sparse array's resident size depend on the machine's settings.
        let _ = rustix::thread::disable_transparent_huge_pages(true);
        unix::forbid_core_dumps();
        let spawner = spawn::Spawner::new(confinement)?;
        let refusals = Refusals::default();
        confinement.user.map_or(Ok(()), SpareUser::assume)?;
        if confinement.has_filter() {
            rustix::thread::set_no_new_privs(true)?;
            let none = CapabilitySet::empty();
            rustix::thread::set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            refusals.listen(|| filter::install(confinement, spawner.password()))?;
        }
        // It only lowers the smallest figure that a program can get.
        let _ = memory::shed();
        Ok(Self { confinement, child_signals, refusals, rules: rules::Rules::new(confinement.abi), spawner })
    }

    /// The outcome has a `leeway` if the server's fork ran the program. Otherwise it was started plainly.
    fn run(
        &mut self,
        command: &Command,
        server: Option<&python::Server>,
        streams: &[OwnedFd],
        control: &UnixStream,
    ) -> Result<Outcome, Trouble> {
        let (stderr, stderr_writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&stderr, true)?;
        let stdin = streams.first().ok_or(rustix::io::Errno::INVAL)?.as_fd();
        let stdout = streams.get(1).map_or(stderr_writer.as_fd(), AsFd::as_fd);

        let confines = self.confinement.abi > 0;
        let ruleset = confines.then(|| self.rules.for_run(&command.grants, stdin, stdout)).transpose()?;
        let writable = Writable::new(&command.grants);
        self.refusals.feign_file_changes(command.feigns_file_changes);
        let streams = [stdin, stdout, stderr_writer.as_fd()];
        let rules = ruleset.as_ref().map(|ruleset| ruleset.rules.as_fd());
        let forked =
            server.zip(rules).and_then(|(server, rules)| server.fork(self, command, streams, rules).ok());
        let leeway = server.filter(|_| forked.is_some()).map(|server| server.leeway);
        let child = forked.map_or_else(|| self.spawner.spawn(command, streams, rules), Ok)?;

        let watch = watch::Watch { launcher: self, command, writable, control, stdout, stderr: &stderr };
        Ok(Outcome { leeway, ..watch.until_it_ends(&child)? })
    }
}

/// Gives every signal its default action, which programs inherit, and turns SIGCHLD into a descriptor.
fn reset_signals() -> io::Result<OwnedFd> {
    unix::reset_signals();
    // SAFETY: the process has one thread; the set is initialised before use; the new descriptor is ours.
    unsafe {
        let mut set = std::mem::zeroed();
        libc::sigemptyset(&mut set);
        libc::sigaddset(&mut set, libc::SIGCHLD);
        libc::sigprocmask(libc::SIG_SETMASK, &set, std::ptr::null_mut());
        match libc::signalfd(-1, &set, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK) {
            -1 => Err(io::Error::last_os_error()),
            descriptor => Ok(OwnedFd::from_raw_fd(descriptor)),
        }
    }
}
