//! SplitMix64. It is our own because a seed must give the same test in every version of the judge.

use crate::spec::expr::Int;

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Random(Random(seed).next())
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Both ends are included. An empty range gives `low`.
    pub fn between(&mut self, low: Int, high: Int) -> Int {
        let span = high.max(low).abs_diff(low) + 1;
        let draw = u128::from(self.next());
        let offset = match span >> 64 {
            0 => (draw * span) >> 64,
            _ => (draw << 64 | u128::from(self.next())) % span,
        };
        low + offset as Int
    }

    /// Like `between`, but each number of binary digits is as likely as any other.
    pub fn scattered(&mut self, low: Int, high: Int) -> Int {
        let span = (high - low).max(0);
        let bits = self.between(0, Int::from(Int::BITS - span.leading_zeros()));
        low + self.between((1 << bits) / 2, span.min((1 << bits) - 1))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as Int - 1) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
