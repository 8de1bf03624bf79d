//! Who handed in what, and the marks that follow: archives, names, the roster, adjustments.

mod adjustments;
mod changes;
mod columns;
mod course;
mod fill;
mod fingerprint;
mod grading;
mod intake;
mod output;
pub mod reference;
mod roster;
mod safety_net;
mod series;
mod sheet;
mod teacher_files;
mod words;

pub use adjustments::Adjustments;
pub use changes::{compare, read_report};
pub use course::Course;
pub use fill::Fill;
pub use grading::Grader;
pub use intake::{Collector, Intake, Pattern, Request, SourceSettings};
pub use output::{LEDGER, Output};
pub use roster::Roster;
pub use teacher_files::{Named, TeacherFiles};
