//! Programs of several files, and what is read from their source.
