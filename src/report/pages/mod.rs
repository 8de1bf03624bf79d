//! `report.html` for the teacher, and a feedback page for each student. Each is one file that needs
//! nothing else. Templates escape all that they are given, and are given only what their reader
//! may see: `audience` decides that.

mod assets;
mod audience;
mod detail;
mod doubts;
mod failure;
mod groups;
mod overview;
mod pairs;
mod render;
mod source;
mod tests_in_full;
mod unseen;

pub use assets::Asset;
pub(super) use audience::Audience;
pub use audience::Reveal;
pub use failure::failure_key;
pub use render::{Pages, similar_page};
pub use source::ShownSource;
pub use unseen::unseen_failures;
