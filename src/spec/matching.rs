//! Whether a word fits a pattern. All ways through the pattern are followed at once, so nothing is
//! tried twice, and a count such as `{n}` costs no more than the letters that it covers.

use std::collections::{BTreeMap, BTreeSet};

use super::eval::Values;
use super::expr::{ArithmeticFault, Int, gcd};
use super::model::{Alphabet, Piece, Range};

/// Positions in the word, in ascending order.
type Places = Vec<usize>;

/// With more places than this and more rounds still to go, it pays to go by places and not by rounds.
const MANY: usize = 64;
/// Steps that a group's remaining rounds may be expected to take once going by places has failed.
const MOST_BY_ROUNDS: Int = 100_000_000;

pub fn fits(piece: &Piece, word: &[u8], values: &Values) -> Result<bool, ArithmeticFault> {
    let before = values.memory.work();
    let ends = Matcher { word, values }.ends(piece, vec![0])?;
    values.memory.refund(((values.memory.work() - before) as usize).min(64 * (word.len() + 1)));
    Ok(ends.last() == Some(&word.len()))
}

/// The fewest and the most times that a piece comes.
pub fn times(range: &Range, values: &Values) -> Result<(Int, Int), ArithmeticFault> {
    Ok((range.low.expr.eval(values)?.max(0), range.high.expr.eval(values)?))
}

struct Matcher<'a> {
    word: &'a [u8],
    values: &'a Values<'a>,
}

impl Matcher<'_> {
    /// Where the piece can end, if it starts at one of `starts`.
    fn ends(&self, piece: &Piece, starts: Places) -> Result<Places, ArithmeticFault> {
        self.values.memory.spend(1 + starts.len())?;
        match piece {
            Piece::Letter(alphabet) => self.runs(alphabet, (1, 1), starts),
            Piece::Sequence(pieces) => {
                pieces.iter().try_fold(starts, |starts, piece| self.ends(piece, starts))
            }
            Piece::Choice(pieces) => {
                let mut ends = Places::new();
                for piece in pieces {
                    ends.extend(self.ends(piece, starts.clone())?);
                }
                // This sort merges runs that are in order already.
                ends.sort();
                ends.dedup();
                Ok(ends)
            }
            Piece::Repeated(piece, range) => match (&**piece, times(range, self.values)?) {
                (_, (fewest, most)) if fewest > most => Ok(Vec::new()),
                (Piece::Letter(alphabet), times) => self.runs(alphabet, times, starts),
                (piece, times) => self.rounds(piece, times, starts),
            },
        }
    }

    fn runs(
        &self,
        alphabet: &Alphabet,
        times: (Int, Int),
        starts: Places,
    ) -> Result<Places, ArithmeticFault> {
        let [fewest, most] = [times.0, times.1].map(|times| times.min(self.word.len() as Int + 1) as usize);
        let (mut reach, mut ends) = (0, Places::new());
        for start in starts {
            reach = reach.max(start);
            let ahead = &self.word[reach..self.word.len().min(start + most)];
            let run = ahead.iter().take_while(|&&letter| alphabet.holds[usize::from(letter)]).count();
            self.values.memory.spend(run)?;
            reach += run;
            ends.extend((start + fewest).max(ends.last().map_or(0, |last| last + 1))..=reach);
        }
        Ok(ends)
    }

    fn rounds(
        &self,
        piece: &Piece,
        (fewest, most): (Int, Int),
        mut places: Places,
    ) -> Result<Places, ArithmeticFault> {
        let mut has_tried_counts = false;
        for done in 0..fewest {
            if places.len() > MANY
                && fewest - done > MANY as Int
                && !std::mem::replace(&mut has_tried_counts, true)
                && let Some(last) = self.by_counts(piece, fewest - done, &places)?
            {
                places = last;
                break;
            }
            let before = self.values.memory.work();
            let next = self.ends(piece, places.clone())?;
            // Only a round that takes a letter changes anything.
            let rounds_left = (fewest - done).min(self.word.len() as Int);
            if has_tried_counts
                && Int::from(self.values.memory.work() - before) * rounds_left > MOST_BY_ROUNDS
            {
                return Err(ArithmeticFault::TooManyWays);
            }
            if std::mem::replace(&mut places, next) == places {
                break;
            }
        }
        let mut ends: BTreeSet<usize> = places.iter().copied().collect();
        for _ in fewest..most {
            places = self.ends(piece, places)?;
            places.retain(|&end| ends.insert(end));
            if places.is_empty() {
                break;
            }
        }
        Ok(ends.into_iter().collect())
    }

    /// Where the piece ends after just so many rounds. Each place is visited once, with the numbers of
    /// rounds that lead to it. `None` if those are not evenly spaced, or if that is no quicker.
    fn by_counts(
        &self,
        piece: &Piece,
        rounds: Int,
        starts: &Places,
    ) -> Result<Option<Places>, ArithmeticFault> {
        let mut reached: BTreeMap<usize, Counts> =
            starts.iter().map(|&start| (start, Counts::NONE_YET)).collect();
        let mut last = Places::new();
        while let Some((place, mut counts)) = reached.pop_first() {
            let before = self.values.memory.work();
            let ends = self.ends(piece, vec![place])?;
            if Int::from(self.values.memory.work() - before) > rounds {
                return Ok(None);
            }
            // Empty rounds make up any number.
            if ends.first() == Some(&place) {
                counts = Counts::new(counts.low, rounds, 1);
            }
            last.extend((counts.high == rounds).then_some(place));

            let Some(next) = counts.after_one_more(rounds) else { continue };
            for end in ends.into_iter().filter(|&end| end > place) {
                let known = reached.entry(end).or_insert(next);
                let Some(both) = known.with(next) else { return Ok(None) };
                *known = both;
            }
        }
        Ok(Some(last))
    }
}

/// Evenly spaced numbers of rounds.
#[derive(Clone, Copy)]
struct Counts {
    low: Int,
    high: Int,
    /// 0 if there is only one.
    step: Int,
}

impl Counts {
    const NONE_YET: Self = Self { low: 0, high: 0, step: 0 };

    fn new(low: Int, high: Int, step: Int) -> Self {
        Self { low, high, step: if low == high { 0 } else { step } }
    }

    /// Those that are still at most `rounds`, if any are.
    fn after_one_more(self, rounds: Int) -> Option<Self> {
        let high = if self.high < rounds { self.high } else { self.high - self.step };
        (self.low < rounds).then(|| Self::new(self.low + 1, high + 1, self.step))
    }

    /// `None` if the two are not evenly spaced together.
    fn with(self, other: Self) -> Option<Self> {
        let spacings = [self.step, other.step, self.low - other.low].map(Int::unsigned_abs);
        let step = spacings.into_iter().fold(0, gcd) as Int;
        let both = Self::new(self.low.min(other.low), self.high.max(other.high), step);
        let has_no_gaps = |own: Self| own.step == 0 || own.step == step;
        let is_all = |own: Self| (own.low, own.high, own.step) == (both.low, both.high, step);
        let touch = self.low <= other.high + step && other.low <= self.high + step;
        (is_all(self) || is_all(other) || has_no_gaps(self) && has_no_gaps(other) && touch).then_some(both)
    }
}
