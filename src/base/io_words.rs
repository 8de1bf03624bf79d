//! The two halves of a message about a failed file operation: what was tried, and what the system said.

use std::io::{self, ErrorKind};

use crate::message::{Message, msg};

/// Callers name an action by its English words, which are only a key here.
pub(super) fn failed_action(action: &str) -> Message {
    match action {
        "read it" => msg!(io_cannot_read),
        "write it" => msg!(io_cannot_write),
        "open this folder" => msg!(io_cannot_open_folder),
        "write here" => msg!(io_cannot_write_here),
        "make this folder" => msg!(io_cannot_make_folder),
        "hold output" => msg!(io_cannot_hold_output),
        "list this folder" => msg!(io_cannot_list_folder),
        "remove it" => msg!(io_cannot_remove),
        "make a temporary folder" => msg!(io_cannot_make_temporary_folder),
        "check against it" => msg!(io_cannot_check_against),
        "write the step summary" => msg!(io_cannot_write_summary),
        "write the results" => msg!(io_cannot_write_results),
        "write a test here" => msg!(io_cannot_write_test),
        "replace it" => msg!(io_cannot_replace),
        "read its output" => msg!(io_cannot_read_output),
        "move it" => msg!(io_cannot_move),
        "move it aside" => msg!(io_cannot_move_aside),
        "mark it executable" => msg!(io_cannot_mark_executable),
        "make it" => msg!(io_cannot_make),
        "make it executable" => msg!(io_cannot_make_executable),
        "make an output for it" => msg!(io_cannot_make_output),
        "enter this folder" => msg!(io_cannot_enter_folder),
        "empty the cache" => msg!(io_cannot_empty_cache),
        "copy it for the validator" => msg!(io_cannot_copy_for_validator),
        "copy a test here" => msg!(io_cannot_copy_test),
        "unpack an archive here" => msg!(io_cannot_unpack),
        "start it" => msg!(io_cannot_start),
        _ => msg!(io_cannot_other, action),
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
