//! Runs one program under limits, confined, and measures it. All `unsafe` code lives here.
//!
//! The judge never forks. It keeps a pool of launchers (this same binary, started again), and a
//! launcher starts one program at a time. That keeps `fork` away from a threaded process, and
//! keeps the judge's own memory out of the program's peak, which Linux would otherwise inherit.
//!
//! ```text
//! judge ── request, stdin, stdout ──► launcher ── vfork, limits, Landlock, exec ──► program
//!       ◄────────── outcome ─────────          ◄── exit, stderr, refused calls ───
//! ```
//!
//! When the judge dies, the socket closes and the launcher kills the program.

#![allow(unsafe_code)]

mod client;
mod command;
mod gate;
mod grants;
mod launcher;
mod trial;
mod wire;

use std::collections::BTreeSet;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use client::{Cancel, Running, stop_all};
pub use command::{Access, Command, Ending, Grant, Limits, MAX_TASKS, Outcome, Refusal, Stop};
pub use gate::Pass;
pub use grants::system_grants;
pub use trial::Proof;

use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::os;
use client::Pool;
use gate::Gate;

/// The judge starts itself again in two roles. In either, this does not return.
pub fn take_internal_role() {
    launcher::serve_if_asked();
    trial::attempt_if_asked();
}

/// The kernel's Landlock ABI, or 0 without Landlock. `JUDGE_LANDLOCK_ABI` lowers it, to try out
/// how an older kernel behaves.
pub fn landlock_abi() -> u32 {
    const ASK_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call takes a null pointer and a zero size, and only returns a number.
    let abi = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) };
    let most = std::env::var("JUDGE_LANDLOCK_ABI").ok().and_then(|abi| abi.parse().ok());
    u32::try_from(abi).unwrap_or(0).min(most.unwrap_or(u32::MAX))
}

pub struct Sandbox {
    /// The Landlock ABI in use; 0 means limits only.
    abi: u32,
    pool: Pool,
    gate: Gate,
    hidden: Mutex<BTreeSet<PathBuf>>,
}

impl Sandbox {
    /// Confines programs if asked to and if the kernel can.
    pub fn new(confine: bool) -> Self {
        let abi = if confine { landlock_abi() } else { 0 };
        Self {
            abi,
            pool: Pool::default(),
            gate: Gate::new(os::machine::available_memory()),
            hidden: Mutex::default(),
        }
    }

    pub fn confines(&self) -> bool {
        self.abi > 0
    }

    /// Cuts a path out of every shared grant, such as `/usr`, that would cover it.
    pub fn hide(&self, path: &Path) {
        if let Ok(path) = path.canonicalize() {
            lock(&self.hidden).insert(path);
        }
    }

    /// Waits until the machine has `memory` bytes to spare and nothing runs alone.
    pub fn admit(&self, memory: u64) -> Pass<'_> {
        self.gate.admit(memory)
    }

    /// Waits until nothing else runs, and keeps it so.
    pub fn alone(&self) -> Pass<'_> {
        self.gate.alone()
    }

    /// Starts a program; without `stdout` it prints into its standard error. The launcher holds
    /// both descriptors open until it has seen the program end.
    pub fn start(
        &self,
        mut command: Command,
        stdin: BorrowedFd,
        stdout: Option<BorrowedFd>,
    ) -> Result<Running<'_>> {
        command.grants = grants::without_hidden(command.grants, &lock(&self.hidden));
        let flavour = launcher::Flavour { abi: self.abi, processes: command.processes || !self.confines() };
        self.pool.start(flavour, command, stdin, stdout)
    }
}
