//! The causes and hints that a failing program is given.
