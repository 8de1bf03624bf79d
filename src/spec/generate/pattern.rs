//! How one variable's values are chosen: where each lies, how they relate, and what divides them.
//!
//! The three choices are independent, so a few of each give many kinds of coincidence.

use super::random::Random;
use crate::spec::expr::Int;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Draw {
    Low,
    High,
    #[default]
    Uniform,
    Scattered,
    /// At most this far from the value nearest to zero.
    Near(Int),
    NearHigh,
    /// The ends of the range and their neighbours, zero, and the middle.
    Edges,
    /// Powers of two or ten, and their neighbours.
    Powers,
    /// An earlier value of the input, or its neighbour, half or double.
    Echo,
    /// For a number of cases: the fewest that can use up the bound on their sum.
    Fill,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Series {
    #[default]
    Free,
    /// Drawn from a pool of this many values.
    Few(usize),
    /// A pool of this many values, in turn.
    Cycle(usize),
    /// One value, but for about one in eight.
    Mostly,
    /// All alike but one: equal, or else multiples of the factor.
    OddOneOut,
    Ascending,
    Descending,
    /// Equal steps.
    Progression,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Factor {
    #[default]
    None,
    Of(Int),
    Odd,
    /// Multiples of an earlier value of the input.
    Earlier,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pattern {
    pub draw: Draw,
    pub series: Series,
    pub factor: Factor,
}

/// The place that a value is wanted for.
#[derive(Clone, Copy)]
pub struct Slot {
    pub low: Int,
    pub high: Int,
    /// The value that stands for 1: more than 1 for a real.
    pub unit: Int,
    pub position: Int,
    pub count: Int,
    pub earlier: Int,
}

impl Slot {
    pub fn single(low: Int, high: Int) -> Slot {
        Slot { low, high, unit: 1, position: 0, count: 1, earlier: low }
    }
}

impl Draw {
    pub fn value(self, random: &mut Random, slot: Slot) -> Int {
        let Slot { low, high, mut unit, earlier, .. } = slot;
        let plainest = 0.clamp(low, high);
        let signed = |random: &mut Random, distance: Int| {
            let down = plainest == high || (plainest > low && random.one_in(2));
            if down { -distance } else { distance }
        };
        let reach = (high - plainest).max(plainest - low);
        let value = match self {
            Draw::Low => low,
            Draw::High | Draw::Fill => high,
            Draw::Uniform => random.between(low, high),
            Draw::Scattered => {
                let distance = random.scattered(0, reach);
                plainest + signed(random, distance)
            }
            Draw::Near(steps) => {
                while unit > 1 && unit.saturating_mul(steps) > reach {
                    unit /= 10;
                }
                let down = steps.min((plainest - low) / unit);
                plainest + unit * random.between(-down, steps.min((high - plainest) / unit))
            }
            Draw::NearHigh => random.between(low.max(high - 5), high),
            Draw::Edges => {
                let middle = low + (high - low) / 2;
                random.pick(&[low, low, low + 1, high - 1, high, high, plainest, middle])
            }
            Draw::Powers => {
                let base: Int = random.pick(&[2, 2, 2, 10]);
                let most = (reach + plainest.abs()).max(1).ilog(base);
                let any = random.between(0, most.into()) as u32;
                let power = base.pow(random.pick(&[any, any, most])) + random.between(-1, 1);
                signed(random, power)
            }
            Draw::Echo => {
                random.pick(&[earlier, earlier, earlier, earlier - 1, earlier + 1, earlier / 2, earlier * 2])
            }
        };
        value.clamp(low, high)
    }
}

/// A pattern at work on one series of values.
#[derive(Clone, Default)]
pub struct Stream {
    pub pattern: Pattern,
    pool: Vec<Int>,
    odd_position: Int,
}

impl Stream {
    pub fn new(pattern: Pattern) -> Self {
        Stream { pattern, ..Stream::default() }
    }

    /// Forgets the pool, so that the next series has values of its own.
    pub fn renew(&mut self) {
        self.pool.clear();
    }

    pub fn next(&mut self, random: &mut Random, slot: Slot) -> Int {
        let Pattern { draw, series, factor } = self.pattern;
        let Slot { low, high, position, count, .. } = slot;
        if self.pool.is_empty() && series != Series::Free {
            self.pool.extend((0..4).map(|_| draw.value(random, slot)));
            let anywhere = random.between(0, count - 1);
            self.odd_position = random.pick(&[0, count - 1, anywhere]);
        }
        let (modulus, remainder) = match factor {
            Factor::None => (1, 0),
            Factor::Of(modulus) => (modulus, 0),
            Factor::Odd => (2, 1),
            Factor::Earlier => (slot.earlier.abs().max(1), 0),
        };
        let is_odd_one = series == Series::OddOneOut && position == self.odd_position;
        let value = match series {
            Series::Free => draw.value(random, slot),
            Series::Few(values) => self.pool[random.below(values)],
            Series::Cycle(values) => self.pool[position as usize % values],
            Series::Mostly if random.one_in(8) => random.between(low, high),
            Series::OddOneOut if modulus > 1 => draw.value(random, slot),
            Series::OddOneOut if is_odd_one => {
                random.pick(&[low, high, self.pool[0] + 1, self.pool[0] - 1, self.pool[1]])
            }
            Series::Mostly | Series::OddOneOut => self.pool[0],
            Series::Ascending | Series::Descending => {
                let rank = if series == Series::Ascending { position } else { count - 1 - position };
                let top = if let Draw::Near(steps) = draw { high.min(low + steps + count) } else { high };
                match (top - low + 1) / count.max(1) {
                    0 => low + (top - low + 1).saturating_mul(rank) / count.max(1),
                    width => low + width * rank + random.between(0, width - 1),
                }
            }
            Series::Progression => low + modulus.saturating_mul(position) % (high - low + 1),
        };
        let value = value.clamp(low, high);
        if modulus == 1 {
            return value;
        }
        let above = value + (remainder + Int::from(is_odd_one) - value).rem_euclid(modulus);
        [above, above - modulus].into_iter().find(|v| (low..=high).contains(v)).unwrap_or(value)
    }
}
