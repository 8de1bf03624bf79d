//! `report.html` for the teacher, and a feedback page for each student. Each is one file that needs
//! nothing else. Templates escape all that they are given, and are given only what their reader
//! may see: `detail` decides that.

mod detail;
mod groups;
mod overview;
mod render;
mod unseen;

pub use detail::Reveal;
pub use render::Pages;
pub use unseen::unseen_failures;
