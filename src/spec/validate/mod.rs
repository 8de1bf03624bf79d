//! Reads an input along its description, in one pass.
//!
//! Which values stand on which line is strict. Extra blanks, CR and empty lines at the end are let
//! through: they make a file untidy, not wrong.

mod number;
mod reader;

use std::io::{self, Read};

use super::expr::Int;
use super::model::{Alphabet, BlockId, Kind, Model, Node, Rounds, Side, Target, VarId};
use super::state::{State, with_value};
use super::{InputError, Reached, Valid};
use reader::{Place, Reader, ends_token, printable};

/// Rounds that read nothing are allowed, but a count of 10^18 of them must not hang the reader.
const MOST_IDLE_ROUNDS: usize = 1 << 20;

/// One step of an input's structure, in reading order.
pub enum Item {
    Value {
        var: VarId,
        value: Int,
        offset: usize,
    },
    /// The positions of the first item of each round, and lastly of the item after the loop.
    Loop {
        block: BlockId,
        starts: Vec<usize>,
    },
    Choice(usize),
}

type Checked<T = ()> = Result<T, Box<InputError>>;

#[cold]
fn error(place: Place, message: String) -> Box<InputError> {
    Box::new(InputError { line: place.line, column: place.column, message })
}

pub fn stream(model: &Model, input: &mut dyn Read) -> io::Result<Result<Valid, InputError>> {
    let mut validator = Validator::new(model, input, None);
    let outcome = validator.whole();
    match validator.reader.failure.take() {
        Some(failure) => Err(failure),
        None => Ok(outcome
            .map(|()| Valid { reached: validator.reached(), lines: validator.lines })
            .map_err(|error| *error)),
    }
}

/// Validates `text`, and gives its structure.
pub fn outline(model: &Model, text: &str) -> Result<Vec<Item>, InputError> {
    let mut bytes = text.as_bytes();
    let mut validator = Validator::new(model, &mut bytes, Some(Vec::new()));
    validator.whole().map_err(|error| *error)?;
    Ok(validator.items.unwrap_or_default())
}

struct Validator<'a> {
    model: &'a Model,
    state: State<'a>,
    reader: Reader<'a>,
    /// For each variable, whether it reached each end of its range or each entry of its list.
    marks: Vec<Vec<bool>>,
    other_marks: Vec<Target>,
    word: Vec<u8>,
    /// The line of the latest value, where a rule about a whole loop is reported.
    last_line: usize,
    lines: usize,
    idle_rounds: usize,
    items: Option<Vec<Item>>,
}

impl<'a> Validator<'a> {
    fn new(model: &'a Model, input: &'a mut dyn Read, items: Option<Vec<Item>>) -> Self {
        let marks = model.vars.iter().map(|var| match &var.kind {
            Kind::List(words) => vec![false; words.len()],
            _ => vec![false; 2],
        });
        Validator {
            model,
            state: State::new(model),
            reader: Reader::new(input),
            marks: marks.collect(),
            other_marks: Vec::new(),
            word: Vec::new(),
            last_line: 1,
            lines: 0,
            idle_rounds: 0,
            items,
        }
    }

    fn reached(&self) -> Reached {
        let bounds = self.model.bounds().into_iter().enumerate();
        let reached = bounds.filter(|(_, bound)| match bound.target {
            Target::End(var, side) => self.marks[var][side as usize],
            Target::Entry(var, position) => self.marks[var][position],
            other => self.other_marks.contains(&other),
        });
        reached.map(|(position, _)| position).collect()
    }

    fn mark(&mut self, target: Target) {
        if !self.other_marks.contains(&target) {
            self.other_marks.push(target);
        }
    }

    #[cold]
    fn expected(&self, what: &str) -> Box<InputError> {
        let found = self.reader.found();
        let but = if found.starts_with("the") { "but " } else { "" };
        error(self.reader.place(), format!("expected {what}, {but}{found}"))
    }

    fn whole(&mut self) -> Checked {
        self.nodes(&self.model.body)?;
        while !self.reader.ahead().is_empty() {
            if !self.reader.end_line() {
                return Err(self.expected("the end of the input"));
            }
        }
        Ok(())
    }

    fn nodes(&mut self, nodes: &[Node]) -> Checked {
        for node in nodes {
            match node {
                Node::Read(var) => self.value(*var)?,
                Node::EndLine if self.reader.end_line() => self.lines += 1,
                Node::EndLine => return Err(self.expected("the end of the line")),
                Node::Loop(block, body) => self.repeat(*block, body)?,
                Node::Literal(word) => {
                    self.choose(std::iter::once(word), "")?;
                    self.reader.consume(word.len());
                }
                Node::OneOf(choices) => {
                    let chosen = self.choose(choices.iter().map(|(word, _)| word), "")?;
                    if let Some(items) = &mut self.items {
                        items.push(Item::Choice(chosen));
                    }
                    self.nodes(&choices[chosen].1)?;
                }
            }
        }
        Ok(())
    }

    /// Which of `words` comes next.
    #[inline(always)]
    fn choose<'w>(&mut self, words: impl Iterator<Item = &'w String> + Clone, name: &str) -> Checked<usize> {
        self.reader.skip_blanks();
        let token = self.reader.token();
        // Words are short, and a call to `memcmp` for each would cost more than the comparison.
        let is_next = |word: &String| word.len() == token.len() && word.bytes().eq(token.iter().copied());
        words.clone().position(is_next).ok_or_else(|| {
            let list = words.map(String::as_str).collect::<Vec<_>>().join("|");
            match name {
                "" => self.expected(&format!("`{list}`")),
                _ => self.expected(&format!("{name} ({list})")),
            }
        })
    }

    #[inline(always)]
    fn value(&mut self, id: VarId) -> Checked {
        let var = &self.model.vars[id];
        self.reader.skip_blanks();
        let (place, offset) = (self.reader.place(), self.reader.offset());
        let here = |message| error(place, message);
        let (low, high) = self.state.range(id).map_err(here)?;
        let value = match &var.kind {
            Kind::List(words) => {
                let position = self.choose(words.iter(), &var.name)?;
                self.reader.consume(words[position].len());
                self.marks[id][position] = true;
                position as Int
            }
            Kind::Word(alphabet) => self.word(id, alphabet, low)?,
            _ => self.number(id)?,
        };
        if value <= low || value >= high {
            if value < low || value > high {
                return Err(here(self.state.out_of_range(id, value)));
            }
            if !matches!(var.kind, Kind::List(_)) {
                self.mark_ends(id, value, (low, high));
            }
        }
        self.state.advance(id);
        self.state.set(id, value, &self.word).map_err(here)?;
        self.state.accept(id, place.line).map_err(here)?;
        self.last_line = place.line;
        if let Some(items) = &mut self.items {
            items.push(Item::Value { var: id, value, offset });
        }
        Ok(())
    }

    /// Under a group, only the group's own bounds count as reached.
    #[inline(always)]
    fn mark_ends(&mut self, var: VarId, value: Int, mut ends: (Int, Int)) {
        if let [_, .., last] = &self.model.vars[var].ranges[..] {
            ends = self.state.ends(last).unwrap_or(ends);
        }
        self.marks[var][Side::Low as usize] |= value == ends.0;
        self.marks[var][Side::High as usize] |= value == ends.1;
    }

    #[inline(always)]
    fn number(&mut self, id: VarId) -> Checked<Int> {
        let var = &self.model.vars[id];
        let Kind::Number { fewest, most } = var.kind else { return Ok(0) };
        if most == 0
            && let Some((value, length)) = number::short_integer(self.reader.ahead())
        {
            self.reader.consume(length);
            return Ok(value.into());
        }
        let token = self.reader.token();
        if token.is_empty() {
            return Err(self.expected(&var.name));
        }
        let value = number::decimal(token, fewest, most).map_err(|fault| {
            error(self.reader.place(), format!("{} = {} {fault}", var.name, printable(token)))
        })?;
        self.reader.consume(token.len());
        Ok(value)
    }

    /// Reads a word and gives its length. Its text is kept only if a rule looks at it.
    fn word(&mut self, id: VarId, alphabet: &Alphabet, shortest: Int) -> Checked<Int> {
        let var = &self.model.vars[id];
        let is_kept = var.derived.iter().any(|&d| !matches!(self.model.vars[d].kind, Kind::Sum { .. }));
        self.word.clear();
        let (mut read, mut length) = (0, 0);
        loop {
            let ahead = self.reader.ahead();
            let run = ahead.iter().position(|&byte| !alphabet.holds[usize::from(byte)]);
            let letters = &ahead[..run.unwrap_or(ahead.len())];
            if let Some(last) = letters.iter().rposition(|&byte| byte != b' ') {
                length = read + last + 1;
            }
            if is_kept {
                self.word.extend_from_slice(letters);
            }
            read += letters.len();
            let is_over = run.is_some() || ahead.is_empty();
            self.reader.consume(letters.len());
            if is_over {
                break;
            }
        }
        self.word.truncate(length);
        if self.reader.ahead().first().is_some_and(|&byte| !ends_token(byte)) {
            let rest = String::from_utf8_lossy(self.reader.token());
            let letter = printable(rest.chars().take(1).collect::<String>().as_bytes());
            let message = format!("{} holds `{letter}`, outside {}", var.name, alphabet.text);
            return Err(error(self.reader.place(), message));
        }
        if length == 0 && shortest > 0 {
            return Err(self.expected(&var.name));
        }
        Ok(length as Int)
    }

    fn repeat(&mut self, id: BlockId, body: &[Node]) -> Checked {
        let block = &self.model.blocks[id];
        let (fewest, most) = self.state.enter(id).map_err(|m| error(self.reader.place(), m))?;
        let item = self.items.as_mut().map(|items| {
            items.push(Item::Loop { block: id, starts: Vec::new() });
            items.len() - 1
        });
        let mut starts = Vec::new();
        let mut round: Int = 0;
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
