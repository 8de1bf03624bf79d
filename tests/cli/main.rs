//! Tests through the real binary, with real compilers.

mod cache;
mod checkers;
mod confinement;
mod export;
mod faults;
mod formats;
mod idioms;
mod interactive;
mod judging;
mod languages;
mod limits;
mod run;
mod support;
