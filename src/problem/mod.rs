//! The `Problem` model, and a reader for each package format. Nothing past a reader knows the format.

mod authoring;
mod checking;
mod config;
mod formats;
mod generated;
mod languages;
mod limits;
mod model;
mod native;
mod pairs;
pub mod schema;
mod scoring;
mod set;
mod solutions;
mod stamp;

pub use authoring::*;
pub use checking::{Checking, Conventions, Protocol, Scale, Tool};
pub use config::Config;
pub use formats::{forget_replaced_archives, read as read_package, unpacked_archives, whole_shares};
pub use generated::*;
pub use languages::LanguageRules;
pub use limits::{Limits, TimeRule};
pub use model::{Io, Problem, Test};
pub use pairs::{Place, read_tests};
pub use scoring::{Group, Rule};
pub use set::{Entry, ProblemSet};
pub use solutions::{Demand, Expectation, Solution};
pub use stamp::Stamp;
