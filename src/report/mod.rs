//! Results and findings as text, JSON and files. It uses the result types and nothing else.

pub mod csv;
mod diff;
pub mod github;
pub mod gradebook;
pub mod junit;
pub mod pages;
pub mod terminal;
#[cfg(test)]
mod tests;
