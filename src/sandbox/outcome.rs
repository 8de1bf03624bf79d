//! How a run went.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{MAX_TASKS, Printout};
use crate::message::{Message, msg};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    /// What the system calls the crash, such as `SIGSEGV`, since that is what people look up.
    pub crash_name: String,
    /// Why the sandbox killed it, if it did.
    pub stopped: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The largest stack seen, in bytes; zero for a run too short to be looked at.
    pub stack: u64,
    /// The size of its stack, where the system would not make that as large as the memory limit.
    pub small_stack: Option<u64>,
    /// The start and the end of standard error.
    pub stderr: Vec<u8>,
    /// The whole length of standard error.
    pub stderr_bytes: u64,
    /// By how much the paths that it may write have grown.
    pub file_bytes: u64,
    pub refused: Vec<Refusal>,
    /// The bytes that it left in the pipe of its input, on a system where the pipe's other end cannot tell.
    pub unread_input: Option<u64>,
    /// Of a run that was forked, or that skipped a part of its start in another way.
    pub leeway: Option<Leeway>,
    /// Of a run whose input was typed.
    #[serde(skip)]
    pub printout: Option<Printout>,
}

/// By how much a run's figures may differ from those that it would have after a plain start.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Leeway {
    pub cpu: Duration,
    pub memory: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Crashed(Crash),
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exited(0)
    }
}

/// Why the system ended a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crash {
    /// It touched memory that is not its own, or overflowed its stack.
    BadAccess,
    /// Only Windows tells this from a bad access.
    StackOverflow,
    /// The system could not load a library for it, so it never ran.
    MissingLibrary,
    /// It touched memory that is its own but cannot be reached, such as a mapped file past its end.
    BusError,
    Abort,
    Arithmetic,
    IllegalInstruction,
    ClosedPipe,
    /// It made a system call of another architecture.
    ForeignCall,
    /// It was killed outright: by the sandbox if the outcome has a `Stop`, or else from outside.
    Killed,
    /// It was asked to end, as by Ctrl-C.
    Interrupted,
    Other,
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

/// Something that a program tried, and that the sandbox refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    Process,
    Network,
    ChangeFile,
    SharedMemory,
    OtherProcess,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.exit_code() == Some(0)
    }

    /// The code with which it exited, unless it crashed or was stopped.
    pub fn exit_code(&self) -> Option<i32> {
        match (self.stopped, self.ending) {
            (None, Ending::Exited(code)) => Some(code),
            _ => None,
        }
    }

    /// Killed by something other than the judge, most likely the system when memory ran short.
    pub fn was_killed_from_outside(&self) -> bool {
        self.stopped.is_none() && self.ending == Ending::Crashed(Crash::Killed)
    }

    /// How it ended, completing "the program ...".
    pub fn description(&self) -> Message {
        match (self.stopped, self.ending) {
            (Some(Stop::Cpu), _) => msg!(ending_out_of_time),
            (Some(Stop::Wall), _) => msg!(ending_idle),
            (Some(Stop::Memory), _) => msg!(ending_out_of_memory),
            (Some(Stop::Output), _) => msg!(ending_wrote_too_much),
            (Some(Stop::Tasks), _) => msg!(ending_too_many_tasks, most = MAX_TASKS),
            (Some(Stop::Starved), _) => msg!(ending_starved),
            (Some(Stop::Cancelled), _) => msg!(ending_needless),
            (None, Ending::Exited(code)) => msg!(ending_exited, code),
            (None, Ending::Crashed(crash)) => {
                msg!(ending_crashed, name = self.crash_name, meaning = crash.meaning())
            }
        }
    }
}

impl Crash {
    fn meaning(self) -> Message {
        match self {
            Self::BadAccess => msg!(ending_bad_access),
            Self::StackOverflow => msg!(windows_stack_overflow),
            Self::MissingLibrary => msg!(windows_missing_library),
            Self::BusError => msg!(ending_bus_error),
            Self::Abort => msg!(ending_abort),
            Self::Arithmetic => msg!(ending_arithmetic),
            Self::IllegalInstruction => msg!(ending_illegal_instruction),
            Self::ClosedPipe => msg!(ending_closed_pipe),
            Self::ForeignCall => msg!(ending_foreign_call),
            Self::Killed => msg!(ending_killed),
            Self::Interrupted | Self::Other => msg!(ending_other),
        }
    }
}

impl Refusal {
    pub fn description(self) -> Message {
        match self {
            Self::Process => msg!(sandbox_try_process),
            Self::Network => msg!(sandbox_try_network),
            Self::ChangeFile => msg!(sandbox_try_change_file),
            Self::SharedMemory => msg!(sandbox_try_shared_memory),
            Self::OtherProcess => msg!(sandbox_try_other_process),
        }
    }
}
