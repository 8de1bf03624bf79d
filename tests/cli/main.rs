//! Tests through the real binary, with real compilers.

mod add;
mod audit;
mod authoring;
mod cache;
mod check;
mod checkers;
mod ci;
mod class;
mod confinement;
mod explain;
mod export;
mod faults;
mod formats;
mod generate;
mod idioms;
mod interactive;
mod judging;
mod languages;
mod limits;
mod manual;
mod promises;
mod run;
mod schema;
mod shards;
mod stress;
mod support;
