//! Results and findings as text, JSON and files. It uses the result types and nothing else.

pub mod csv;
mod diff;
pub mod github;
pub mod gradebook;
pub mod gradescope;
pub mod junit;
pub mod pages;
pub mod plain;
pub mod term_book;
pub mod terminal;
#[cfg(test)]
mod tests;
