//! The files that `init` and `new` start an author off with.

mod ci;
mod kind;
mod language;
mod origin;
mod problem;
mod template;
mod workflow;

pub use ci::Ci;
pub use kind::Kind;
pub use language::Language;
pub use workflow::{Started, init, new_problem};
