//! File names cut into words, so that `MazePaths`, `maze_paths` and `maze-paths` are one name and
//! `20260101张三迷宫` falls apart into an id, a student and a problem.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;

use crate::base::error::suggest;
use crate::message::{Message, msg};

/// The most words that a name or an id is looked for in at once.
const LONGEST_PHRASE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Digits,
    Letters,
    /// A Chinese, Japanese or Korean character: each is a word.
    Ideograph,
}

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case, and without accents.
    pub text: String,
    pub script: Script,
    /// No blank or punctuation lies between it and the word before.
    pub joined: bool,
    span: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Words {
    original: String,
    pub list: Vec<Word>,
}

/// A full-width letter, digit or sign as its ASCII twin.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        _ => c,
    }
}

/// What two spellings of one name share.
pub fn key(text: &str) -> String {
    let words = Words::of(text);
    words.key(0..words.list.len())
}

/// As [`key`], but with the accents, which may be all that tells two people apart.
pub fn accented_key(text: &str) -> String {
    text.nfc().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The keys of a name as it is typed without accents: `Müller` as `Muller` or `Mueller`, `Lü` as `Lv`.
pub fn keys_of_name(name: &str) -> Vec<String> {
    const SPELT_OUT: [&[(char, &str)]; 2] =
        [&[('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ø', "oe"), ('å', "aa")], &[('ü', "v")]];
    let mut keys = vec![key(name)];
    if name.is_ascii() {
        return keys;
    }
    let lower = composed(name).to_lowercase();
    for table in SPELT_OUT {
        let spelt =
            key(&table.iter().fold(lower.clone(), |text, (letter, pair)| text.replace(*letter, pair)));
        if !keys.contains(&spelt) {
            keys.push(spelt);
        }
    }
    keys
}

/// macOS writes `é` as two characters, and other systems as one.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36F}').contains(&c)
}

fn push_without_accents(letter: char, text: &mut String) {
    for lower in letter.to_lowercase() {
        decompose_canonical(lower, |c| match c {
            'ß' => text.push_str("ss"),
            'æ' => text.push_str("ae"),
            'œ' => text.push_str("oe"),
            'þ' => text.push_str("th"),
            'ø' => text.push('o'),
            'ł' => text.push('l'),
            'đ' | 'ð' => text.push('d'),
            'ı' => text.push('i'),
            'ς' => text.push('σ'),
            _ if is_accent(c) => {}
            _ => text.push(c),
        });
    }
}

/// What an id keeps when a spreadsheet takes it for a number.
pub fn id_key(id: &str) -> String {
    let id: String = id.trim().chars().map(narrow).flat_map(char::to_lowercase).collect();
    if is_number(&id) { without_zeros(&id).to_owned() } else { id }
}

/// What to do about an unknown student. A number that is nearly right is another student's.
pub fn advice_on_id<'a>(id: &str, known: impl IntoIterator<Item = &'a str>) -> Message {
    if has_digit(id) { msg!(intake_check_the_id) } else { suggest(id, known) }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number that one character such as 三 or ③ stands for.
pub fn numeral(text: &str) -> Option<usize> {
    let place = |numerals: &str| numerals.chars().position(|numeral| text.chars().eq([numeral]));
    place("零一二三四五六七八九十").or_else(|| place("⓪①②③④⑤⑥⑦⑧⑨⑩"))
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn without_zeros(digits: &str) -> &str {
    &digits[digits.bytes().take_while(|&digit| digit == b'0').count().min(digits.len() - 1)..]
}

impl Words {
    pub fn of(text: &str) -> Self {
        let original = composed(text);
        let mut list: Vec<Word> = Vec::new();
        for (at, wide) in original.char_indices() {
            let script = match narrow(wide) {
                '0'..='9' => Script::Digits,
                c if !c.is_alphanumeric() && !is_accent(c) => continue,
                '\u{2E80}'.. => Script::Ideograph,
                _ => Script::Letters,
            };
            let joined = list.last().is_some_and(|last| last.span.end == at);
            if !(joined
                && script != Script::Ideograph
                && list.last().is_some_and(|last| last.script == script))
            {
                list.push(Word { text: String::new(), script, joined, span: at..at });
            }
            if let Some(word) = list.last_mut() {
                match script {
                    Script::Letters if !wide.is_ascii() => push_without_accents(narrow(wide), &mut word.text),
                    _ => word.text.push(narrow(wide).to_ascii_lowercase()),
                }
                word.span.end = at + wide.len_utf8();
            }
        }
        Self { original, list }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn all(&self) -> Range<usize> {
        0..self.list.len()
    }

    /// A run of words without separators and leading zeros. Numbers stay apart: `1-2` is not `12`.
    pub fn key(&self, range: Range<usize>) -> String {
        let mut key = String::new();
        for word in &self.list[range] {
            if word.script != Script::Digits {
                key.push_str(&word.text);
                continue;
            }
            if key.ends_with(|c: char| c.is_ascii_digit()) {
                key.push('.');
            }
            key.push_str(without_zeros(&word.text));
        }
        key
    }

    /// A run of words as it was typed; a `/`, which no file's name holds, stands for whatever was taken out.
    pub fn typed(&self, range: Range<usize>) -> String {
        let mut text = String::new();
        for index in range.clone() {
            if index > range.start {
                text.push_str(self.gap_before(index));
            }
            text.push_str(&self.original[self.list[index].span.clone()]);
        }
        text
    }

    /// What stands between a word and the one before it.
    pub fn gap_before(&self, index: usize) -> &str {
        let gap = &self.original[self.list[index - 1].span.end..self.list[index].span.start];
        if gap.contains(char::is_alphanumeric) { "/" } else { gap }
    }

    /// Whether a run of words begins and ends where a reader would see a break.
    pub fn stands_alone(&self, range: &Range<usize>) -> bool {
        let breaks_at = |index: usize| {
            let pair = self.list.get(index.wrapping_sub(1)).zip(self.list.get(index));
            pair.is_none_or(|(before, after)| !after.joined || before.script != after.script)
        };
        breaks_at(range.start) && breaks_at(range.end)
    }

    /// Whether a word runs on from the one before it, as the `1` of `student1` does.
    pub fn is_glued(&self, index: usize) -> bool {
        let pair = self.list.get(index.wrapping_sub(1)).zip(self.list.get(index));
        pair.is_some_and(|(a, b)| b.joined && a.script != Script::Ideograph && b.script != Script::Ideograph)
    }

    pub fn is_ideographic(&self) -> bool {
        self.list.iter().all(|word| word.script == Script::Ideograph)
    }

    /// The runs of words that `look_up` knows, without those that lie inside a longer one.
    pub fn find<T>(&self, look_up: impl Fn(Range<usize>) -> Option<T>) -> Vec<(Range<usize>, T)> {
        let mut found: Vec<(Range<usize>, T)> = Vec::new();
        for start in self.all() {
            let covered = found.last().map_or(0, |(range, _)| range.end).max(start);
            let mut ends = (covered + 1..=self.list.len().min(start + LONGEST_PHRASE)).rev();
            found.extend(ends.find_map(|end| Some((start..end, look_up(start..end)?))));
        }
        found
    }

    pub fn remove(&mut self, range: Range<usize>) {
        let start = range.start;
        self.list.drain(range);
        if let Some(next) = self.list.get_mut(start) {
            next.joined = false;
        }
    }

    /// Takes out what `find` found.
    pub fn remove_all<T>(&mut self, found: &[(Range<usize>, T)]) {
        let mut end = usize::MAX;
        for (range, _) in found.iter().rev() {
            self.remove(range.start..range.end.min(end));
            end = range.start;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_a_key() {
        for name in ["MazePaths2", "maze_paths-02", "ＭＡＺＥ paths ２"] {
            assert_eq!(key(name), "mazepaths2");
        }
        assert_ne!(key("p1-2"), key("p12"));
        assert_eq!([id_key("00260101"), id_key("000"), id_key("PB007")], ["260101", "0", "pb007"]);
    }

    #[test]
    fn accents_count_only_in_the_accented_key() {
        assert_eq!(
            ["Jose\u{301} Weiß", "Łukasz Ørn", "İpek", "한"].map(key),
            ["joseweiss", "lukaszorn", "ipek", "한"]
        );
        assert_eq!(accented_key("JOSE\u{301} Lü"), "josélü");
        assert_eq!(keys_of_name("LU\u{308} Wei"), ["luwei", "luewei", "lvwei"]);
    }
}
