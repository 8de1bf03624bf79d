//! The set behind `distinct`: a bitmap for small values, and a hash set for the rest.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::expr::Int;

const BITMAP_BITS: Int = 1 << 26;

#[derive(Clone, Default)]
pub struct Seen {
    bitmap: Vec<u64>,
    /// The bitmap's words that are not zero, so that clearing costs no more than filling did.
    touched: Vec<u32>,
    others: HashSet<Int, BuildHasherDefault<Folding>>,
}

fn bit(key: Int) -> Option<(usize, u64)> {
    (0..BITMAP_BITS).contains(&key).then(|| (key as usize / 64, 1 << (key as usize % 64)))
}

impl Seen {
    pub fn contains(&self, key: Int) -> bool {
        match bit(key) {
            Some((word, mask)) => self.bitmap.get(word).is_some_and(|bits| bits & mask != 0),
            None => self.others.contains(&key),
        }
    }

    /// Whether the key is new.
    pub fn insert(&mut self, key: Int) -> bool {
        let Some((word, mask)) = bit(key) else {
            return self.others.insert(key);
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

    pub fn clear(&mut self) {
        for word in self.touched.drain(..) {
            self.bitmap[word as usize] = 0;
        }
        self.others = HashSet::default();
    }
}

/// One key for several values. Two pairs of 63-bit values never share one by accident.
pub fn tuple_key(values: impl IntoIterator<Item = Int>) -> Int {
    const MIXER: Int = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
    values.into_iter().fold(0, |key: Int, value| key.wrapping_mul(MIXER).wrapping_add(value))
}

/// One multiplication for each half of a key; the standard hasher would halve the validator's speed.
#[derive(Default)]
struct Folding(u64);

impl Hasher for Folding {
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
