//! The `Problem` model, and a reader for each package format. Nothing past a reader knows the format.

mod authoring;
mod building;
mod checking;
mod config;
pub mod deadline;
mod formats;
mod generated;
mod limits;
mod model;
mod native;
mod pairs;
mod running;
pub mod schema;
mod scoring;
mod set;
mod solutions;
mod test;

pub use authoring::*;
pub use building::Building;
pub use checking::{CheckMethod, Conventions, Protocol, Scale, Tool};
pub use config::Config;
pub use formats::{forget_replaced_archives, read as read_package, unpacked_archives, whole_shares};
pub use generated::*;
pub use limits::{Limits, TimeRule};
pub use model::{Origin, Problem};
pub use pairs::{Place, read_tests};
pub use running::{Io, Running};
pub use scoring::{Group, Rule, Scoring};
pub use set::{Entry, ProblemSet};
pub use solutions::{Demand, Expectation, Solution};
pub use test::{Given, Test};
