//! The encoding of a sheet that is text. A list of two names is too short for any detector, but the
//! judge knows what such a list is likely to say: a heading, a problem's title, a name in the download.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use crate::base::encoding::{self, Choice, Encoding};
use crate::results::Class;

/// So much of a sheet, and so many of its words, are enough to tell.
const SAMPLE_BYTES: usize = 64 << 10;
const SAMPLE_WORDS: usize = 200;

#[derive(Clone, Default)]
pub struct EncodingClues {
    stated: Option<Encoding>,
    /// In lower case, one to a line.
    expected: String,
}

#[derive(Clone, Copy)]
pub struct Guess {
    pub encoding: Encoding,
    /// In this encoding the sheet has a word that was expected.
    pub is_confirmed: bool,
}

impl EncodingClues {
    pub fn new(stated: Option<Encoding>) -> Self {
        Self { stated, expected: String::new() }
    }

    pub fn expect(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        for text in texts.into_iter().filter(|text| !text.as_ref().is_ascii()) {
            self.expected.extend(text.as_ref().nfc().flat_map(char::to_lowercase).chain(['\n']));
        }
    }

    pub fn expect_class(&mut self, class: &Class) {
        self.expect(class.students.iter().flat_map(|student| student.name.iter().chain([&student.id])));
        self.expect(class.problems.iter().flat_map(|problem| problem.title.iter().chain([&problem.slug])));
        self.expect([&class.title]);
    }

    /// The encoding, and the guess that the teacher is to be told of.
    pub(super) fn choose(&self, bytes: &[u8]) -> (Encoding, Option<Guess>) {
        let choice = Choice::of_file(bytes, self.stated);
        let is_plainly_utf8 =
            choice.encoding == Encoding::UTF_8 && !Encoding::OF_NAMES.iter().any(|other| other.covers(bytes));
        if !choice.is_guess || is_plainly_utf8 {
            return (choice.encoding, None);
        }
        let line_end = bytes.iter().skip(SAMPLE_BYTES).position(|&byte| byte == b'\n');
        let sample = line_end.map_or(bytes, |end| &bytes[..SAMPLE_BYTES + end]);
        let readings = encoding::readings(sample, [choice.encoding].into_iter().chain(Encoding::OF_NAMES));
        let scored = readings.iter().map(|(encoding, text)| (*encoding, self.expected_words(text)));
        // Of equals the last counts, and that is to be the detector's.
        let best = scored.rev().filter(|(_, words)| *words > 0).max_by_key(|(_, words)| *words);
        let encoding = best.map_or(choice.encoding, |(encoding, _)| encoding);
        (encoding, (encoding != Encoding::UTF_8).then_some(Guess { encoding, is_confirmed: best.is_some() }))
    }

    /// A wrong reading often falls apart into short words, and those prove nothing.
    fn expected_words(&self, text: &str) -> usize {
        let tells = |word: &&str| !word.is_ascii() && word.chars().count() > 1 && word.len() > 3;
        let words = text.split(|c: char| !c.is_alphabetic()).filter(tells).take(SAMPLE_WORDS);
        let words: HashSet<String> = words.map(str::to_lowercase).collect();
        words.iter().filter(|word| self.expected.contains(*word)).count()
    }
}
