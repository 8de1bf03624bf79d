//! Unit tests: each of a suite's cases is a test.
//!
//! `listing` has the reference run the whole suite once, which fixes the cases. `case` has a
//! submission run them together, as the framework would, and then alone those that a hang or a crash
//! left open. `verdict` says what a record earns, and `names` doubts a failure that a shared name may
//! have caused. Samples run beside a public edition of the suite, which holds nothing hidden, since a
//! student sees what they print.

mod case;
mod editions;
mod listing;
mod names;
mod run;
mod verdict;
