//! Input that is given as a person gives it: a piece at a time, whenever the program waits for more.

/// A terminal holds no more than about twice this much.
pub const MOST_PIECE_BYTES: usize = 2000;

pub struct Typing {
    /// None is empty. The end of the input follows the last.
    pub pieces: Vec<Vec<u8>>,
    /// Give it a terminal, on which C's library flushes the output before it reads. Otherwise it gets pipes.
    pub terminal: bool,
}

/// What a program printed while its input was typed.
#[derive(Clone, Debug, Default)]
pub struct Printout {
    pub output: Vec<u8>,
    /// How long the output was when each piece was typed, and then the end of the input, each time it was asked for.
    pub lengths: Vec<usize>,
    /// Each piece was typed into a read, and none merely because the program was idle.
    pub is_exact: bool,
}
