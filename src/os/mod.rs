//! Every call that differs from one operating system to another, but for running programs, which is
//! the sandbox's job. It uses nothing else of the judge's, and words no message.

pub mod files;
pub mod interrupt;
pub mod machine;
pub mod software;
mod stamp;

pub use stamp::{FileId, Stamp};
