//! Reading the rounds of a loop.

use super::reader::Place;
use super::{Checked, Item, Validator, error};
use crate::spec::InputError;
use crate::spec::expr::Int;
use crate::spec::model::{BlockId, Kind, Node, Rounds, Side, Target};
use crate::spec::state::with_value;

/// Rounds that read nothing are allowed, but a count of 10^18 of them must not hang the reader.
const MOST_IDLE_ROUNDS: usize = 1 << 20;

impl Validator<'_> {
    pub(super) fn repeat(&mut self, id: BlockId, body: &[Node]) -> Checked {
        let block = &self.model.blocks[id];
        let (fewest, most) = self.state.enter(id).map_err(|m| error(self.reader.place(), m))?;
        let item = self.items.as_mut().map(|items| {
            items.push(Item::Loop { block: id, starts: Vec::new() });
            items.len() - 1
        });
        let mut starts = Vec::new();
        let mut round = self.plain_rounds(id, body, most);
        loop {
            starts.extend(self.items.as_ref().map(Vec::len));
            let is_over = match &block.rounds {
                Rounds::Open { .. } => self.open_loop_is_over(id, round, (fewest, most))?,
                _ => round == most,
            };
            if is_over {
                break;
            }
            let offset = self.reader.offset();
            self.state.start_round(id, round).map_err(|m| error(self.reader.place(), m))?;
            self.nodes(body).map_err(|error| self.with_count(error, id, round, most))?;
            if self.reader.offset() == offset {
                self.idle_rounds += 1;
                if self.idle_rounds > MOST_IDLE_ROUNDS + offset {
                    let message = "over a million rounds of a loop read nothing".to_owned();
                    return Err(error(self.reader.place(), message));
                }
            }
            round += 1;
        }
        if let (Some(items), Some(item)) = (&mut self.items, item) {
            items[item] = Item::Loop { block: id, starts };
        }
        self.finish_loop(id)
    }

    /// Adds to "the input ends" how many rounds were due, for the innermost loop.
    #[cold]
    fn with_count(&self, mut error: Box<InputError>, id: BlockId, done: Int, due: Int) -> Box<InputError> {
        let block = &self.model.blocks[id];
        let is_short = error.message.ends_with("the input ends")
            || (block.is_array && error.message.ends_with("the line ends"));
        if let (true, Rounds::Counted { count, .. }) = (is_short, &block.rounds) {
            let due =
                if block.index.is_some() { due.to_string() } else { with_value(count, &due.to_string()) };
            error.message += &format!(" after {done} of {due}");
        }
        error
    }

    fn open_loop_is_over(&mut self, id: BlockId, done: Int, ends: (Int, Int)) -> Checked<bool> {
        let Rounds::Open { range, until } = &self.model.blocks[id].rounds else { return Ok(true) };
        let place = self.reader.place();
        let is_over = match until {
            Some(last) if self.reader.eat_line(last) => {
                self.lines += 1;
                true
            }
            Some(last) if self.reader.only_blanks_ahead() => {
                return Err(self.expected(&format!("the last line `{last}`")));
            }
            _ => self.reader.only_blanks_ahead(),
        };
        let beyond = |side, word: &str, rounds: Int, limit: Int| {
            let limit = with_value(range.end(side), &limit.to_string());
            Err(error(place, format!("rounds = {rounds}, {word} {limit}")))
        };
        let rounds = done + Int::from(!is_over);
        if rounds > ends.1 {
            return beyond(Side::High, "above", rounds, ends.1);
        }
        if is_over && rounds < ends.0 {
            return beyond(Side::Low, "below", rounds, ends.0);
        }
        for (side, end) in [(Side::Low, ends.0), (Side::High, ends.1)] {
            if is_over && rounds == end {
                self.mark(Target::Rounds(id, side));
            }
        }
        Ok(is_over)
    }

    fn finish_loop(&mut self, id: BlockId) -> Checked {
        self.state.leave(id).map_err(|flaw| {
            error(Place { line: flaw.line.unwrap_or(self.last_line), column: 1 }, flaw.message)
        })?;
        for (index, budget) in self.model.budgets.iter().enumerate() {
            if matches!(self.model.vars[budget.sum].kind, Kind::Sum { over, .. } if over == id)
                && self.state.eval(&budget.limit) == Ok(self.state.cells[budget.sum].value)
            {
                self.mark(Target::Budget(index));
            }
        }
        Ok(())
    }
}
