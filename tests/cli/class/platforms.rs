//! The course platforms' downloads.
