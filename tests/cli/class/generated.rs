//! Messy classes whose truth is known.
