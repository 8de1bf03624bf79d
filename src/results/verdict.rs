use std::fmt;

use crate::message::{Message, msg};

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
        match self {
            Self::Ac => "AC",
            Self::Wa => "WA",
            Self::Tle => "TLE",
            Self::Mle => "MLE",
            Self::Ole => "OLE",
            Self::Re => "RE",
            Self::Ce => "CE",
            Self::Je => "JE",
            Self::Skip => "SKIP",
        }
    }

    pub fn meaning(self) -> Message {
        match self {
            Self::Ac => msg!(verdict_ac),
            Self::Wa => msg!(verdict_wa),
            Self::Tle => msg!(verdict_tle),
            Self::Mle => msg!(verdict_mle),
            Self::Ole => msg!(verdict_ole),
            Self::Re => msg!(verdict_re),
            Self::Ce => msg!(verdict_ce),
            Self::Je => msg!(verdict_je),
            Self::Skip => msg!(verdict_skip),
        }
    }

    /// Whether a test with this verdict was judged and not passed.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ac | Self::Skip)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
