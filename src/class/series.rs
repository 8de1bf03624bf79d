//! Which assignment of the term a name stands for: `hw3`, `Homework 3` and 第三次作业 are one.

use super::words::{self, Words};

/// The words of one line name the same series.
const SERIES: [&[&str]; 2] = [&["hw", "homework", "assignment", "作业"], &["lab", "实验"]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbered {
    series: usize,
    pub number: usize,
}

impl Numbered {
    /// From a whole name; what follows in brackets does not count.
    pub fn of(name: &str) -> Option<Self> {
        Self::from_key(&words::key(name.split(['(', '（']).next()?))
    }

    /// Whether a file's or a folder's name mentions another assignment of this series.
    pub fn is_contradicted_by(self, name: &str) -> bool {
        let words = Words::of(name);
        let mentioned = words.find(|range| Self::from_key(&words.key(range)));
        // 第三次作业2 holds 作业2 as well.
        mentioned.iter().any(|(_, other)| other.series == self.series)
            && !mentioned.iter().any(|(_, other)| *other == self)
    }

    fn from_key(key: &str) -> Option<Self> {
        let number = |word: &&str| {
            let after = || key.strip_prefix('第')?.strip_suffix(word)?.strip_suffix('次');
            let number = key.strip_prefix(word).or_else(after)?;
            // A longer number is a student's or a date.
            number.parse().ok().filter(|&number| number < 100).or_else(|| words::numeral(number))
        };
        (0..)
            .zip(SERIES)
            .find_map(|(series, words)| Some(Self { series, number: words.iter().find_map(number)? }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_number_of_the_same_series_contradicts() {
        let contradicts = |name| Numbered::of("hw3").unwrap().is_contradicted_by(name);
        assert_eq!(["hw2", "Homework 2-3", "第二次作业"].map(contradicts), [true; 3]);
        assert_eq!(["hw3-2", "第三次作业2", "lab2", "hw_20260101", "2"].map(contradicts), [false; 5]);
    }
}
