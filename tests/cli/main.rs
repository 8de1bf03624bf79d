//! Tests through the real binary, with real compilers.

mod checkers;
mod export;
mod formats;
mod interactive;
mod run;
mod support;
