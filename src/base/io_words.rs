//! The two halves of a message about a failed file operation: what was tried, and what the system said.

use std::io::{self, ErrorKind};

use crate::message::{Message, msg};

/// What could not be done to a file.
#[derive(Clone, Copy)]
pub enum Action {
    Read,
    Write,
    OpenFolder,
    WriteHere,
    MakeFolder,
    HoldOutput,
    ListFolder,
    Remove,
    MakeTemporaryFolder,
    CheckAgainst,
    WriteSummary,
    WriteResults,
    WriteTest,
    Replace,
    ReadOutput,
    Move,
    MoveAside,
    Make,
    MakeExecutable,
    MakeOutput,
    EnterFolder,
    EmptyCache,
    CopyForValidator,
    CopyTest,
    Unpack,
    Start,
}

impl Action {
    pub(super) fn failed(self) -> Message {
        match self {
            Self::Read => msg!(io_cannot_read),
            Self::Write => msg!(io_cannot_write),
            Self::OpenFolder => msg!(io_cannot_open_folder),
            Self::WriteHere => msg!(io_cannot_write_here),
            Self::MakeFolder => msg!(io_cannot_make_folder),
            Self::HoldOutput => msg!(io_cannot_hold_output),
            Self::ListFolder => msg!(io_cannot_list_folder),
            Self::Remove => msg!(io_cannot_remove),
            Self::MakeTemporaryFolder => msg!(io_cannot_make_temporary_folder),
            Self::CheckAgainst => msg!(io_cannot_check_against),
            Self::WriteSummary => msg!(io_cannot_write_summary),
            Self::WriteResults => msg!(io_cannot_write_results),
            Self::WriteTest => msg!(io_cannot_write_test),
            Self::Replace => msg!(io_cannot_replace),
            Self::ReadOutput => msg!(io_cannot_read_output),
            Self::Move => msg!(io_cannot_move),
            Self::MoveAside => msg!(io_cannot_move_aside),
            Self::Make => msg!(io_cannot_make),
            Self::MakeExecutable => msg!(io_cannot_make_executable),
            Self::MakeOutput => msg!(io_cannot_make_output),
            Self::EnterFolder => msg!(io_cannot_enter_folder),
            Self::EmptyCache => msg!(io_cannot_empty_cache),
            Self::CopyForValidator => msg!(io_cannot_copy_for_validator),
            Self::CopyTest => msg!(io_cannot_copy_test),
            Self::Unpack => msg!(io_cannot_unpack),
            Self::Start => msg!(io_cannot_start),
        }
    }
}

/// Why an operation failed. English keeps the system's own words, which are finer than the kinds.
pub fn io_cause(error: &io::Error) -> Message {
    let words = system_words(error);
    let kind = match error.kind() {
        ErrorKind::NotFound => "not_found",
        ErrorKind::PermissionDenied => "permission_denied",
        ErrorKind::AlreadyExists => "already_exists",
        ErrorKind::NotADirectory => "not_a_folder",
        ErrorKind::IsADirectory => "is_a_folder",
        ErrorKind::DirectoryNotEmpty => "folder_not_empty",
        ErrorKind::ReadOnlyFilesystem => "read_only",
        ErrorKind::StorageFull => "disk_full",
        ErrorKind::QuotaExceeded => "quota_exceeded",
        ErrorKind::FileTooLarge => "too_large",
        ErrorKind::InvalidFilename => "name_too_long",
        ErrorKind::OutOfMemory => "out_of_memory",
        ErrorKind::BrokenPipe => "broken_pipe",
        _ => "other",
    };
    // A library's error of the same kind says more than the kind does.
    if error.raw_os_error().is_some() { msg!(io_cause, kind, words) } else { Message::verbatim(words) }
}

/// The system's words for an error, without the "(os error 2)" tail.
fn system_words(error: &io::Error) -> String {
    let words = error.to_string();
    let words = words.split(" (os error").next().unwrap_or_default();
    words.chars().take(1).flat_map(char::to_lowercase).chain(words.chars().skip(1)).collect()
}
