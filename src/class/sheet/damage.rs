//! The error for a workbook that is damaged, however that shows.

use std::fmt::Display;

use crate::base::contained;
use crate::base::error::{Error, Result};
use crate::message::{Message, msg};

/// The workbook library panics on some damaged files, which is the file's fault and not the judge's.
pub(super) fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    contained::run(read).unwrap_or_else(|| Err(unreadable_since(msg!(sheet_damaged))))
}

/// `error` is a library's.
pub(super) fn unreadable(error: impl Display) -> Error {
    unreadable_since(Message::verbatim(error.to_string()))
}

pub(super) fn unreadable_since(cause: Message) -> Error {
    Error::new(msg!(sheet_workbook_unreadable, cause))
}
