use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    #[serde(alias = "ac")]
    Ac,
    #[serde(alias = "wa")]
    Wa,
    #[serde(alias = "tle")]
    Tle,
    #[serde(alias = "mle")]
    Mle,
    #[serde(alias = "ole")]
    Ole,
    #[serde(alias = "re")]
    Re,
    #[serde(alias = "ce")]
    Ce,
    /// The fault lies with the judge, the machine or the problem.
    Je,
    Skip,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn in_words(self) -> &'static str {
        self.names().1
    }

    /// Whether a test with this verdict was judged and not passed.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ac | Self::Skip)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Ac => ("AC", "accepted"),
            Self::Wa => ("WA", "wrong answer"),
            Self::Tle => ("TLE", "time limit exceeded"),
            Self::Mle => ("MLE", "memory limit exceeded"),
            Self::Ole => ("OLE", "output limit exceeded"),
            Self::Re => ("RE", "runtime error"),
            Self::Ce => ("CE", "compile error"),
            Self::Je => ("JE", "not judged"),
            Self::Skip => ("SKIP", "skipped"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
