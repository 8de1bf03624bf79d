//! The commands that put a problem itself to the test: check, add, gen, stress and audit.

pub mod add;
mod agreement;
pub mod changed;
pub mod check;
pub mod generate;
pub mod inputs;
mod tidy;
pub mod audit;
pub mod explain;
pub mod search;
pub mod stress;
