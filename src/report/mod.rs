//! Results and findings as text, JSON and files. It uses the result types and nothing else.

pub mod csv;
pub mod gradebook;
pub mod pages;
pub mod terminal;
