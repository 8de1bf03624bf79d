//! The set behind `distinct`: a bitmap for small values, and a hash set for the rest.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::expr::Int;

const BITMAP_BITS: Int = 1 << 26;
/// Room for all the expected keys is made once this many have come: the count may be a lie.
const TRUSTED_AFTER: usize = 1 << 12;
const MOST_RESERVED: usize = 1 << 22;

#[derive(Clone, Default)]
pub struct SeenValues {
    bitmap: Vec<u64>,
    /// The bitmap's words that are not zero, so that clearing costs no more than filling did.
    touched: Vec<u32>,
    /// Half the size of `wide`, and so twice as likely to be in the processor's cache.
    narrow: HashSet<i64, BuildHasherDefault<FoldingHasher>>,
    wide: HashSet<Int, BuildHasherDefault<FoldingHasher>>,
    expected: usize,
}

fn bit(key: Int) -> Option<(usize, u64)> {
    (0..BITMAP_BITS).contains(&key).then(|| (key as usize / 64, 1 << (key as usize % 64)))
}

impl SeenValues {
    pub fn contains(&self, key: Int) -> bool {
        match bit(key) {
            Some((word, mask)) => self.bitmap.get(word).is_some_and(|bits| bits & mask != 0),
            None => {
                i64::try_from(key).map_or_else(|_| self.wide.contains(&key), |key| self.narrow.contains(&key))
            }
        }
    }

    /// Whether the key is new.
    pub fn insert(&mut self, key: Int) -> bool {
        let Some((word, mask)) = bit(key) else {
            let Ok(key) = i64::try_from(key) else { return self.wide.insert(key) };
            if self.narrow.len() == TRUSTED_AFTER {
                self.narrow.reserve(self.expected.min(MOST_RESERVED).saturating_sub(TRUSTED_AFTER));
            }
            return self.narrow.insert(key);
        };
        if word >= self.bitmap.len() {
            self.bitmap.resize(word + 1, 0);
        }
        let before = self.bitmap[word];
        if before == 0 {
            self.touched.push(word as u32);
        }
        self.bitmap[word] |= mask;
        before & mask == 0
    }

    /// Empties the set for about `expected` keys.
    pub fn clear(&mut self, expected: usize) {
        for word in self.touched.drain(..) {
            self.bitmap[word as usize] = 0;
        }
        (self.narrow, self.wide, self.expected) = (HashSet::default(), HashSet::default(), expected);
    }
}

/// One key for several values: exact for two of 32 bits, and otherwise a 128-bit hash.
pub fn tuple_key(values: impl IntoIterator<Item = Int>) -> Int {
    const MIXER: Int = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
    let join = |key: Int, value: Int| match (i32::try_from(key), i32::try_from(value)) {
        (Ok(_), Ok(_)) => (key << 32) + value,
        _ => (key ^ MIXER).wrapping_mul(MIXER).wrapping_add(value),
    };
    values.into_iter().reduce(join).unwrap_or_default()
}

/// One multiplication for each half of a key; the standard hasher would halve the validator's speed.
#[derive(Default)]
struct FoldingHasher(u64);

impl Hasher for FoldingHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
