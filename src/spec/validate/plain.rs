//! The quick way through integers that only a steady range governs. Most of most inputs is an
//! array of them, or lines of them.

use std::ops::RangeInclusive;

use super::{Validator, number};
use crate::spec::expr::Int;
use crate::spec::model::{BlockId, Node, Rounds, VarId, VarKind};

/// For fewer, making the columns costs more than they save.
const FEWEST_ROUNDS: u64 = 4;

struct Column {
    var: VarId,
    ends: (Int, Int),
    allowed: RangeInclusive<i64>,
    /// The byte that follows the value.
    separator: u8,
    least: i64,
    most: i64,
}

impl Validator<'_> {
    /// Takes a loop's rounds as far as they are faultless and single-spaced, and says how many.
    /// The last is left to the general path, which keeps the state that later rules read.
    pub(super) fn plain_rounds(&mut self, id: BlockId, body: &[Node], count: Int) -> Int {
        let wanted = u64::try_from(count - 1).unwrap_or(0);
        let Some(mut columns) = (wanted >= FEWEST_ROUNDS).then(|| self.columns(id, body)).flatten() else {
            return 0;
        };
        let is_line = matches!(body.last(), Some(Node::EndLine));
        let mut done = 0;
        self.scanner.skip_blanks();
        loop {
            let (ahead, before, mut taken) = (self.scanner.ahead(), done, 0);
            while done < wanted
                && let Some(length) = round(&mut columns, &ahead[taken..])
            {
                (done, taken) = (done + 1, taken + length);
            }
            if taken == 0 {
                break;
            }
            self.scanner.consume(taken);
            if is_line {
                self.lines += (done - before) as usize;
                self.scanner.count_lines((done - before) as usize);
            }
        }
        for column in columns.iter().filter(|column| column.least <= column.most) {
            self.mark_ends(column.var, column.least.into(), column.ends);
            self.mark_ends(column.var, column.most.into(), column.ends);
        }
        done.into()
    }

    fn columns(&self, id: BlockId, body: &[Node]) -> Option<Vec<Column>> {
        let (model, block) = (self.model, &self.model.blocks[id]);
        if block.index.is_some() || self.items.is_some() || !matches!(block.rounds, Rounds::Counted { .. }) {
            return None;
        }
        let (reads, last) = match body {
            [reads @ .., Node::EndLine] => (reads, b'\n'),
            reads => (reads, b' '),
        };
        let column = |node: &Node| {
            let Node::Read(own) = *node else { return None };
            let var = &model.vars[own];
            let is_plain = matches!(var.kind, VarKind::Number { most: 0, .. })
                && (var.checks.is_empty() && var.derived.is_empty() && var.uniques.is_empty())
                && (var.order.is_none() && var.graphs.is_empty())
                && var.range_vars().iter().all(|&limit| model.vars[limit].block != id);
            let ends = self.state.range(own).ok().filter(|_| is_plain)?;
            let short = |end: Int| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
            let allowed = short(ends.0)..=short(ends.1);
            Some(Column { var: own, ends, allowed, separator: b' ', least: i64::MAX, most: i64::MIN })
        };
        let mut columns: Vec<Column> = reads.iter().map(column).collect::<Option<_>>()?;
        columns.last_mut()?.separator = last;
        Some(columns)
    }
}

/// The length of the round that `ahead` starts with, if all of it is there and right.
#[inline(always)]
fn round(columns: &mut [Column], ahead: &[u8]) -> Option<usize> {
    let mut taken = 0;
    for column in columns {
        let (value, length) = number::short_integer(&ahead[taken..])?;
        if ahead.get(taken + length) != Some(&column.separator) || !column.allowed.contains(&value) {
            return None;
        }
        (column.least, column.most) = (column.least.min(value), column.most.max(value));
        taken += length + 1;
    }
    Some(taken)
}
