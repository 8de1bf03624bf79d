//! The idioms are in `differential`.
