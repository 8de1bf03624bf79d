//! Finding the constructs that an assignment forbids or requires.
//!
//! `read` turns each file's tree into an `outline` of words, scopes and bindings, guided by its entry in
//! `languages`. `meaning` says of each name whether it is the program's own or a library's, and `calls` joins
//! the functions. A library's name counts wherever it is mentioned, called or not, so an alias, a pointer
//! and a macro need no tracing. Whatever the tree cannot settle is a [`Doubt`], and never a guess.

mod calls;
mod construct;
mod languages;
mod matching;
mod meaning;
mod naming;
mod outline;
mod read;
mod search;
mod shapes;
mod spelling;
#[cfg(test)]
mod tests;

pub use construct::Construct;
pub use search::{CodeFile, Doubt, Presence, Spot, Survey};
