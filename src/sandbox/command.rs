//! What to run, and how it went.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The most threads and processes that one run may have at once.
pub const MAX_TASKS: u32 = 256;

/// Paths are `OsString`s because serde refuses a `PathBuf` that is not UTF-8.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Command {
    /// The program's absolute path, then its arguments.
    pub argv: Vec<OsString>,
    /// `NAME=value`; nothing is inherited.
    pub env: Vec<OsString>,
    pub cwd: OsString,
    /// All that it may touch, beside its standard streams.
    pub grants: Vec<Grant>,
    pub limits: Limits,
    pub processes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grant {
    pub path: OsString,
    pub access: Access,
}

impl Grant {
    pub fn new(path: impl Into<OsString>, access: Access) -> Self {
        Self { path: path.into(), access }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// Read a system or toolchain path, less whatever is hidden below it. It need not exist.
    Shared,
    Read,
    /// Read and write a file, or anything in a folder. What is added counts against `Limits::output`.
    Write,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent running or asleep. Time spent waiting for a busy CPU does not count.
    pub wall: Duration,
    /// Resident bytes, and the size of the stack.
    pub memory: u64,
    /// Bytes in standard output, in any one file, and added to all paths that may be written.
    pub output: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    /// Why the launcher killed it, if it did.
    pub stopped: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The largest stack seen, in bytes; zero for a run too short to be looked at.
    pub stack: u64,
    /// The start and the end of standard error.
    pub stderr: Vec<u8>,
    /// The whole length of standard error.
    pub stderr_bytes: u64,
    /// By how much the paths that it may write have grown.
    pub file_bytes: u64,
    pub refused: Vec<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    Tasks,
    /// It got so little of the CPU that no limit was reached in any reasonable time.
    Starved,
    Cancelled,
}

/// A kind of system call that the filter refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    Process,
    Network,
    ChangeFile,
    SharedMemory,
    OtherProcess,
}

impl Refusal {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Process => "starting a process",
            Self::Network => "using the network",
            Self::ChangeFile => "changing a file's mode, owner, times or size",
            Self::SharedMemory => "making shared memory",
            Self::OtherProcess => "acting on another process",
        }
    }
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.stopped.is_none() && self.ending == Ending::Exited(0)
    }

    /// Killed by something other than the judge, most likely the kernel when memory ran short.
    pub fn was_killed_from_outside(&self) -> bool {
        self.stopped.is_none() && self.ending == Ending::Signalled(libc::SIGKILL)
    }

    /// How it ended, completing "the program ...".
    pub fn in_words(&self) -> String {
        match (self.stopped, self.ending) {
            (Some(Stop::Cpu), _) => "ran out of time".to_owned(),
            (Some(Stop::Wall), _) => "sat idle until its wall time ran out".to_owned(),
            (Some(Stop::Memory), _) => "ran out of memory".to_owned(),
            (Some(Stop::Output), _) => "wrote more than it may".to_owned(),
            (Some(Stop::Tasks), _) => format!("started more than {MAX_TASKS} threads or processes"),
            (Some(Stop::Starved), _) => "was starved of CPU time by other work on this machine".to_owned(),
            (Some(Stop::Cancelled), _) => "was no longer needed".to_owned(),
            (None, Ending::Exited(code)) => format!("exited with code {code}"),
            (None, Ending::Signalled(signal)) => format!("was killed by {}", signal_in_words(signal)),
        }
    }
}

fn signal_in_words(signal: i32) -> String {
    let meaning = match signal {
        libc::SIGSEGV => "segmentation fault: a bad index or pointer, or a stack overflow",
        libc::SIGABRT => "abort: a failed assertion, an uncaught exception or a damaged heap",
        libc::SIGFPE => "arithmetic error, such as a division by zero",
        libc::SIGBUS => "bus error: a bad memory access",
        libc::SIGILL | libc::SIGTRAP => {
            "illegal instruction: often undefined behaviour, such as a missing return"
        }
        libc::SIGPIPE => "it wrote to a closed pipe",
        libc::SIGSYS => "a system call of another architecture",
        libc::SIGKILL => "not sent by the judge",
        _ => "a signal",
    };
    let name =
        signal_hook::low_level::signal_name(signal).map_or_else(|| format!("signal {signal}"), str::to_owned);
    format!("{name} ({meaning})")
}
