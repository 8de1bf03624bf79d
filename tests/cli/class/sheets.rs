//! Cells as they show, and what a teacher typed.
