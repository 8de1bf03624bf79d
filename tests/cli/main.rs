//! Tests through the real binary, with real compilers.

mod checkers;
mod export;
mod formats;
mod interactive;
mod cache;
mod confinement;
mod faults;
mod idioms;
mod judging;
mod languages;
mod limits;
mod run;
mod support;
