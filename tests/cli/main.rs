//! Tests through the real binary, with real compilers.

mod run;
mod support;
