//! The changes worth trying on an input, pass by pass.

use std::ops::Range;

use super::Input;
use crate::spec::expr::Int;
use crate::spec::model::{Model, Rounds, VarId, VarKind};
use crate::spec::validate::Item;

/// Items are named by their position in the input's outline.
#[derive(Clone)]
pub enum Edit {
    /// New values. Whatever gets shorter as a result loses its part from `cut` on, and with
    /// `renumber` the positions behind that part move up.
    Set { values: Vec<(usize, Int)>, cut: usize, renumber: bool },
    /// Changes every value of `var` (or of any variable) among `items`.
    Map { var: Option<VarId>, items: Range<usize>, change: ValueChange },
    /// Drops rounds of a loop of open length.
    Drop { item: usize, rounds: Range<usize> },
    /// Turns letters of a word into the alphabet's first.
    Letters { item: usize, span: Range<usize> },
}

#[derive(Clone, Copy)]
pub enum ValueChange {
    To(Int),
    Divide(Int),
    Subtract(Int),
    Remainder(Int),
    Replace(Int, Int),
    /// Keeps only the order of the values.
    Rank,
}

#[derive(Clone, Copy)]
pub enum Pass {
    /// Removes one of up to this many parts of whatever a size measures.
    Cut(usize),
    /// Simplifies one of up to this many parts of a variable's values.
    Flatten(usize),
    Lower,
    LowerEqual,
    LowerPairs,
    /// Brings distinct values, which cannot all be lowered, into order.
    Swap,
}

fn set(values: Vec<(usize, Int)>) -> Edit {
    Edit::Set { values, cut: usize::MAX, renumber: false }
}

/// The halves of `0..length`, then its quarters, and so on down to `parts` parts.
fn spans(length: usize, parts: usize) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut width = length;
    while width > 1 && length / width < parts {
        width = width.div_ceil(2);
        // Short spans are tried at every offset, for rules that tie neighbours together.
        let starts = (0..length).step_by(if length <= 16 { 1 } else { width });
        spans.extend(starts.map(|start| start..length.min(start + width)));
    }
    spans
}

/// Amounts to take off `size`, each half the last, so that a threshold is found by bisection.
fn strides(size: Int) -> impl Iterator<Item = Int> {
    let halves = std::iter::successors(Some(size / 2), |stride| Some(stride / 2));
    [size, size - 1].into_iter().chain(halves.take_while(|&stride| stride > 2)).chain([2, 1])
}

/// Values nearer to zero than `value`: the plainest first, then ever closer to it.
fn smaller(value: Int, unit: Int) -> Vec<Int> {
    let size = value.abs();
    let plain = (0..=8).map(|small| small * unit).chain([size / unit * unit]);
    let sizes = plain.chain(strides(size).map(|stride| size - stride));
    let same_sign = sizes.filter(|smaller| (0..size).contains(smaller)).map(|s| s * value.signum());
    same_sign.chain((value < 0).then_some(size)).collect()
}

pub struct Editor<'a> {
    pub model: &'a Model,
    pub sizes: &'a [bool],
    pub input: &'a Input,
}

impl Editor<'_> {
    /// The edits of `pass` that start at `item`.
    pub fn edits(&self, pass: Pass, item: usize) -> Vec<Edit> {
        let (var, value) = match (&self.input.items[item], pass) {
            (Item::Value { var, value, .. }, _) => (*var, *value),
            (Item::Loop { block, starts }, Pass::Cut(parts))
                if matches!(self.model.blocks[*block].rounds, Rounds::Open { .. }) =>
            {
                let all = 0..starts.len() - 1;
                let spans = [all.clone()].into_iter().chain(spans(all.end, parts));
                return spans.map(|rounds| Edit::Drop { item, rounds }).collect();
            }
            _ => return Vec::new(),
        };
        let lower = || smaller(value, Int::pow(10, self.model.vars[var].scale())).into_iter();
        match pass {
            Pass::Cut(parts) if self.sizes[var] => {
                let shorter = lower().map(|to| set(vec![(item, to)]));
                let (first, rest) = (shorter.clone().take(3), shorter.skip(3));
                first.chain(self.cuts(item, value, parts)).chain(rest).collect()
            }
            Pass::Cut(_) => Vec::new(),
            Pass::Flatten(parts) => self.flatten(item, var, value, parts),
            Pass::Lower => lower().map(|to| set(vec![(item, to)])).collect(),
            Pass::LowerEqual => {
                let items = item..self.input.items.len();
                let edits = lower().flat_map(|to| [Some(var), None].map(|var| (var, to)));
                let edit = |(var, to)| Edit::Map {
                    var,
                    items: items.clone(),
                    change: ValueChange::Replace(value, to),
                };
                edits.map(edit).collect()
            }
            Pass::LowerPairs => self.pairs(item, value),
            Pass::Swap => self.swaps(item, var, value),
        }
    }

    fn values_after(&self, item: usize) -> impl Iterator<Item = (usize, VarId, Int)> {
        self.input.items.iter().enumerate().skip(item + 1).filter_map(|(at, item)| match item {
            Item::Value { var, value, .. } => Some((at, *var, *value)),
            _ => None,
        })
    }

    fn cuts(&self, item: usize, value: Int, parts: usize) -> Vec<Edit> {
        // A connected graph can lose a vertex only together with an edge.
        let partner = self.values_after(item).next().filter(|&(_, var, _)| self.sizes[var]);
        let mut edits = Vec::new();
        for span in spans(usize::try_from(value).unwrap_or(0), parts) {
            let own = (item, value - span.len() as Int);
            let cut = |values, renumber| Edit::Set { values, cut: span.start, renumber };
            edits.extend([cut(vec![own], false), cut(vec![own], true)]);
            edits
                .extend(partner.map(|(at, _, other)| cut(vec![own, (at, other - span.len() as Int)], false)));
        }
        edits
    }

    fn flatten(&self, item: usize, var: VarId, value: Int, parts: usize) -> Vec<Edit> {
        if let VarKind::Word(_) = self.model.vars[var].kind {
            let all = 0..value as usize;
            let spans = [all.clone()].into_iter().chain(spans(all.end, parts));
            return spans.map(|span| Edit::Letters { item, span }).collect();
        }
        if self.input.firsts[var] != Some(item) {
            return Vec::new();
        }
        let own = self.values_after(item).filter(|&(_, other, _)| other == var);
        let (mut places, values): (Vec<_>, Vec<_>) =
            [(item, value)].into_iter().chain(own.map(|(at, _, value)| (at, value))).unzip();
        places.push(self.input.items.len());
        let map = |span: Range<usize>, change| Edit::Map {
            var: Some(var),
            items: places[span.start]..places[span.end],
            change,
        };
        let least = values.iter().copied().min().unwrap_or(0);
        let mut changes = vec![ValueChange::To(0), ValueChange::To(2), ValueChange::Rank];
        // An earlier value may be a modulus.
        let earlier = self.input.items[..item].iter().rev().take(4).filter_map(|item| match item {
            Item::Value { value, .. } if *value > 1 => Some(ValueChange::Remainder(*value)),
            _ => None,
        });
        changes.extend(earlier.chain([10, 100].map(ValueChange::Remainder)));
        changes.extend([1_000_000, 1000, 10, 2].map(ValueChange::Divide));
        changes.extend(strides(least).map(ValueChange::Subtract));
        let whole = changes.into_iter().map(|change| map(0..values.len(), change));
        whole
            .chain(spans(values.len(), parts).into_iter().map(|span| map(span, ValueChange::To(0))))
            .collect()
    }

    fn swaps(&self, item: usize, var: VarId, value: Int) -> Vec<Edit> {
        const REACH: usize = 64;
        const TRIES: usize = 8;
        if self.model.vars[var].uniques.is_empty() {
            return Vec::new();
        }
        let later = self.values_after(item).take(REACH);
        let mut smaller: Vec<_> =
            later.filter(|&(_, other, less)| other == var && less.abs() < value.abs()).collect();
        smaller.sort_by_key(|&(.., less)| less.abs());
        smaller.into_iter().take(TRIES).map(|(at, _, less)| set(vec![(item, less), (at, value)])).collect()
    }

    /// Two values that depend on each other often cannot be lowered one at a time.
    fn pairs(&self, item: usize, value: Int) -> Vec<Edit> {
        let is_short = self.input.weight.0 <= 12;
        let mut edits = Vec::new();
        for (at, _, other) in self.values_after(item).take(8) {
            let common = value.abs().min(other.abs());
            let both = |a, b| set(vec![(item, a), (at, b)]);
            let less = |by: Int| both(value - by * value.signum(), other - by * other.signum());
            edits.extend(strides(common).map(less));
            edits.push(both(value / 2, other / 2));
            if is_short {
                edits.extend((0..25).map(|pair| both(pair / 5, pair % 5)));
            }
        }
        edits
    }
}
