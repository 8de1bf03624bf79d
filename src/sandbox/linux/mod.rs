//! The Linux back end: Landlock, seccomp and resource limits. All `unsafe` code lives here.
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

mod launcher;
mod pool;
mod proofs;
mod system;
mod wire;

use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::sync::Arc;

pub use pool::stop_all;
pub use system::{landlock_abi, system_grants};

use super::{Backend, Command, Process, Proof, Streams};
use crate::base::error::Result;
use crate::message::{Message, msg};
use launcher::Confinement;
use pool::Pool;

/// The judge starts itself again in two roles. In either, this does not return.
pub fn take_internal_role() {
    launcher::serve_if_asked();
    proofs::attempt_if_asked();
}

pub struct Linux {
    /// The Landlock ABI in use; 0 means limits only.
    abi: u32,
    pool: Pool,
}

impl Linux {
    pub fn new(confine: bool) -> Self {
        Self { abi: if confine { landlock_abi() } else { 0 }, pool: Pool::default() }
    }
}

impl Backend for Linux {
    fn start(&self, command: Command, streams: Streams) -> Result<Arc<dyn Process>> {
        let descriptors: Vec<BorrowedFd> = match &streams {
            Streams::Files { stdin, stdout } => [stdin].into_iter().chain(stdout).map(AsFd::as_fd).collect(),
            Streams::Pipes { stdin, stdout } => vec![stdin.as_fd(), stdout.as_fd()],
        };
        self.pool.start(Confinement::of(&command, self.abi), command, &descriptors)
    }

    fn confines(&self) -> bool {
        self.abi > 0
    }

    fn guards(&self) -> Message {
        msg!(sandbox_linux_guards, abi = self.abi)
    }

    fn prove_guards(&self) -> Result<Vec<(Message, Proof)>> {
        proofs::prove(self, &Self::new(false))
    }

    fn path_of_stdin(&self) -> Option<&'static Path> {
        Some(Path::new("/dev/stdin"))
    }
}
