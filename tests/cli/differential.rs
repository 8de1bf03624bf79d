//! Students' idioms, run through `judge` and through the plain tool.
