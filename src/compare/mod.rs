//! Streaming comparison of an output with its answer, and the first difference.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Tokens,
    Lines,
    Exact,
    Float(Tolerance),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Where the answer has an integer, the output must have the same text.
    pub exact_integers: bool,
}
