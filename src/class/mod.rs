//! Who handed in what, and the marks that follow: archives, names, the roster, adjustments.

mod adjustments;
mod changes;
mod columns;
mod fill;
mod fingerprint;
mod grading;
mod intake;
mod output;
pub mod reference;
mod roster;
mod series;
mod sheet;
mod words;

pub use adjustments::Adjustments;
pub use changes::{compare, read_report};
pub use fill::Fill;
pub use grading::{Course, Grader};
pub use intake::{Intake, Kind, Matches, Pattern, Request};
pub use output::{LEDGER, Output};
pub use roster::Roster;
