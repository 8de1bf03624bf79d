//! Which pairs are worth comparing, and how alike the two of a pair are.

use std::collections::BTreeMap;

use super::index::Index;
use super::parts::IN_USE;
use super::program::shared;

/// Of the programs that have a feature, each meets this many on either side of itself. So the work grows
/// with the class and not with its square, and a large cluster still hangs together.
const REACH: usize = 12;

pub struct Score {
    /// The weight that both have, and the mean of what each has.
    shared: f32,
    whole: f32,
    /// How many words the shared passages have, each counted by its rarity.
    pub extent: f32,
    /// The unused parts that are alike in both.
    pub unused: Vec<(u8, u8)>,
}

impl Score {
    pub fn of(index: &Index, a: usize, b: usize) -> Self {
        let (a, b) = (&index.entries[a], &index.entries[b]);
        // The weight and the extent that each two parts share.
        let (mut in_use, mut others) = ((0.0, 0.0), BTreeMap::new());
        for (&(id, in_a), &(_, in_b)) in shared(&a.features, &b.features, |(id, _)| *id) {
            let sums: &mut (f32, f32) = if (in_a, in_b) == (IN_USE, IN_USE) {
                &mut in_use
            } else {
                others.entry((in_a, in_b)).or_default()
            };
            let feature = &index.features[id as usize];
            *sums = (sums.0 + feature.weight, sums.1 + feature.extent);
        }
        let counts_a = counting(&a.weights, others.iter().map(|(parts, sums)| (parts.0, sums.0)));
        let counts_b = counting(&b.weights, others.iter().map(|(parts, sums)| (parts.1, sums.0)));
        others.retain(|&(in_a, in_b), _| counts_a[usize::from(in_a)] && counts_b[usize::from(in_b)]);

        let total = |weights: &[f32], counts: &[bool]| -> f32 {
            weights.iter().zip(counts).filter(|(_, counts)| **counts).map(|(weight, _)| weight).sum()
        };
        let is_alike = |&(&(in_a, in_b), sums): &(&(u8, u8), &(f32, f32))| {
            sums.1 > 0.0 && 2.0 * sums.0 >= a.weights[usize::from(in_a)].max(b.weights[usize::from(in_b)])
        };
        Self {
            shared: others.values().fold(in_use.0, |sum, own| sum + own.0),
            whole: (total(&a.weights, &counts_a) * total(&b.weights, &counts_b)).sqrt(),
            extent: others.values().fold(in_use.1, |sum, own| sum + own.1),
            unused: others.iter().filter(is_alike).map(|(parts, _)| *parts).collect(),
        }
    }

    /// From 0 to 1. `traces` is the weight of the comments and names that both have. Those only ever
    /// raise it, since changing them is the first disguise, and alone they raise it to a third at most.
    pub fn similarity(&self, traces: f32) -> f64 {
        let traces = traces.min(self.whole / 2.0);
        let share = if self.whole > 0.0 { (self.shared + traces) / (self.whole + traces) } else { 0.0 };
        (f64::from(share.min(1.0)) * 1e4).round() / 1e4
    }
}

/// For each part, whether it is in use or else the other program has half of it.
fn counting(weights: &[f32], shared: impl Iterator<Item = (u8, f32)>) -> Vec<bool> {
    let mut found = vec![0.0; weights.len()];
    shared.for_each(|(part, weight)| found[usize::from(part)] += weight);
    (0..)
        .zip(weights.iter().zip(found))
        .map(|(part, (weight, found))| part == IN_USE || 2.0 * found >= *weight)
        .collect()
}

/// The programs that seem nearest to one, among those that it may be paired with.
pub fn nearest(index: &Index, program: usize, most: usize, may_pair: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut sums = vec![0.0; index.entries.len()];
    for &(id, _) in &index.entries[program].features {
        let feature = &index.features[id as usize];
        let holders = index.holders(feature);
        let own = holders.partition_point(|&holder| (holder as usize) < program);
        for &holder in &holders[own.saturating_sub(REACH)..holders.len().min(own + REACH + 1)] {
            sums[holder as usize] += feature.weight;
        }
    }
    let estimate = |(other, sum): (usize, f32)| {
        (sum / index.entries[other].weights[usize::from(IN_USE)].max(sum).sqrt(), other)
    };
    let met = sums.into_iter().enumerate().filter(|&(other, sum)| sum > 0.0 && may_pair(other));
    let mut met: Vec<(f32, usize)> = met.map(estimate).collect();
    if met.len() > most {
        met.select_nth_unstable_by(most, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    }
    met.into_iter().take(most).map(|(_, other)| other).collect()
}
