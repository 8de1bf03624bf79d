//! Plumbing that every other folder may use, and that uses none of them.

pub mod archive;
pub mod bytes;
pub mod clean;
pub mod contained;
pub mod drafts;
pub mod encoding;
pub mod error;
pub mod fast_paths;
pub mod files;
#[cfg(test)]
pub mod fuzz;
mod io_words;
pub mod names;
pub mod parallel;
pub mod paths;
pub mod portable_names;
pub mod scratch;
#[cfg(test)]
mod tests;
pub mod text;
pub mod text_mode;
pub mod time_budget;
pub mod toml_file;
mod toml_values;
pub mod units;
