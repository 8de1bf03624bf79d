//! The languages that the examples come in.

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "c++")]
    Cpp,
    C,
    #[value(alias = "py")]
    Python,
    #[value(alias = "rs")]
    Rust,
}

/// Which elements an example program adds up.
#[derive(Clone, Copy)]
pub enum Walk {
    Forwards,
    Backwards,
    AllButLast,
}

impl Language {
    /// In order of preference.
    pub(super) const ALL: [Self; 4] = [Self::Cpp, Self::C, Self::Python, Self::Rust];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Cpp => "cpp",
            Self::C => "c",
            Self::Python => "python",
            Self::Rust => "rust",
        }
    }

    /// The head of a loop in which `i` takes this walk over `n` elements.
    pub(super) fn loop_head(self, walk: Walk) -> &'static str {
        let heads = match self {
            Self::Cpp | Self::C => {
                ["int i = 0; i < n; i++", "int i = n - 1; i >= 0; i--", "int i = 0; i < n - 1; i++"]
            }
            Self::Python => ["range(n)", "reversed(range(n))", "range(n - 1)"],
            Self::Rust => ["(0..n)", "(0..n).rev()", "(0..n - 1)"],
        };
        heads[walk as usize]
    }
}
