//! Slices of one run.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::message::msg;

const MOST_SHARDS: usize = 10_000;

/// `I/N`: every Nth student or problem, starting with the Ith.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    pub index: usize,
    pub count: usize,
}

impl Slice {
    pub fn holds(self, position: usize) -> bool {
        position % self.count + 1 == self.index
    }

    pub(super) fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= MOST_SHARDS
    }
}

impl FromStr for Slice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let slice = text.split_once('/').and_then(parse).filter(|slice| slice.is_valid());
        slice.ok_or_else(|| msg!(shard_bad_slice, most = MOST_SHARDS).worded())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shard {
    #[serde(flatten)]
    pub slice: Slice,
    /// A hash of the whole run's work: equal in all shards that belong together.
    pub work: String,
}
