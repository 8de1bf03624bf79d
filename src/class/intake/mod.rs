//! Who handed in what.
//!
//! `collect` lists the files, archives opened. `layout` reads from each path whose it is, and
//! `owners` looks those people up. `choose` then picks each student's program for each problem.
//! A doubt is never settled by a guess: it becomes a finding, and a result that awaits review.

mod choose;
mod collect;
mod entry_points;
mod file;
mod gradescope;
mod hand_in;
mod labels;
mod layout;
mod leftovers;
mod matches;
mod matching;
mod owners;
mod pattern;
mod platforms;
mod problem_names;
mod remarks;
#[cfg(test)]
mod tests;

pub use collect::Kind;
pub use hand_in::HandIn;
pub use matches::Matches;
pub use matching::{Cell, Intake, Request};
pub use pattern::Pattern;
pub use problem_names::ProblemNames;
