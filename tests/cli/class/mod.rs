//! `judge grade`.

mod archives;
mod fill;
mod layouts;
mod leftovers;
mod marks;
mod matching;
mod pages;
mod programs;
mod regrading;
mod roster;
mod support;
