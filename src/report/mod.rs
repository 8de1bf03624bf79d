//! Results and findings as text, JSON and files. It uses the result types and nothing else.

pub mod csv;
pub mod github;
pub mod gradebook;
pub mod junit;
pub mod pages;
pub mod terminal;
