//! Text as people save it, and text made safe to show.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::path::Path;

use encoding_rs::{Encoding, GB18030, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::encoding::Choice;
use super::error::Result;
use super::files;

/// The largest configuration file or source that is read whole.
pub const MAX_TEXT_BYTES: u64 = 16 << 20;

/// Reads a text file in any common encoding, with LF line ends.
pub fn read(path: &Path) -> Result<String> {
    Ok(decode(&files::read(path, MAX_TEXT_BYTES)?))
}

/// A file's text in the encoding that it states, or else in the likeliest.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, Choice::of_file(bytes, None).encoding)
}

/// A file's text without a byte order mark, and with every line ending in LF.
pub fn decode_as(bytes: &[u8], encoding: super::encoding::Encoding) -> String {
    let text = encoding.decode(bytes);
    // DOS editors end a file with Ctrl-Z.
    let text = text.strip_suffix('\x1a').unwrap_or(&text);
    if !text.contains('\r') {
        return text.to_owned();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Decodes bytes that carry no BOM, such as a file name: UTF-8, GBK or else Windows-1252.
pub fn decode_name(bytes: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        GB18030
            .decode_without_bom_handling_and_without_replacement(bytes)
            .filter(|_| !Accents::default().after(bytes).are_western())
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
    })
}

/// Tells Windows-1252 from GBK where both would do, as for `Müller`: an accented letter stands
/// alone in a word of plain ones, and Chinese does not.
#[derive(Clone, Copy, Default)]
pub struct Accents {
    previous: u8,
    /// Plain letters that must follow an accent at the start of a word.
    owed: u8,
    refuted: bool,
}

impl Accents {
    pub fn after(mut self, bytes: &[u8]) -> Self {
        for &byte in bytes {
            self.refuted |= (self.owed > 0 && !byte.is_ascii_alphabetic())
                || (!byte.is_ascii() && !self.previous.is_ascii());
            if self.refuted {
                break;
            }
            let starts_word = !byte.is_ascii() && !self.previous.is_ascii_alphabetic();
            self.owed = if starts_word { 2 } else { self.owed.saturating_sub(1) };
            self.previous = byte;
        }
        self
    }

    pub fn are_western(self) -> bool {
        !self.refuted && self.owed == 0
    }
}

/// The encoding that the start of a file gives away: by its BOM, or by UTF-16's alternating zeros.
pub fn announced_encoding(start: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(start) {
        return Some(encoding);
    }
    let plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match *start {
        [a, 0, b, 0, ..] if plain(a) && plain(b) => Some(UTF_16LE),
        [0, a, 0, b, ..] if plain(a) && plain(b) => Some(UTF_16BE),
        _ => None,
    }
}

/// Any bytes as text: what is not UTF-8 is written as `\xFF`.
pub fn from_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// Text that cannot drive a terminal: control and direction characters become escapes.
/// Line ends and tabs stay.
pub fn printable(text: &str) -> String {
    escape(text, &['\n', '\t'])
}

/// As [`printable`], on a single line.
pub fn one_line(text: &str) -> String {
    escape(text, &[])
}

fn escape(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if kept.contains(&c) => shown.push(c),
            '\n' | '\r' | '\t' => shown.extend(c.escape_default()),
            _ if c.is_control() => shown.push_str(&format!("\\x{:02X}", c as u32)),
            '\u{200b}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                shown.extend(c.escape_unicode());
            }
            _ => shown.push(c),
        }
    }
    shown
}

/// Cuts text to `columns` terminal cells, ending in `...` where something was cut.
pub fn clip(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut room = columns.saturating_sub(3);
    let fits = |c: &char| room.checked_sub(c.width().unwrap_or(1)).map(|left| room = left).is_some();
    text.chars().take_while(fits).chain("...".chars()).collect()
}

/// Names the first character that only looks like an ASCII blank or sign, and says what to do.
pub fn lookalike(line: &str) -> Option<String> {
    let is_lookalike = |c: &char| {
        matches!(c, '！'..='～' | '\u{a0}' | '\u{3000}' | '\u{200b}') || "“”‘’【】《》。–−".contains(*c)
    };
    let found = line.chars().find(is_lookalike)?;
    Some(format!("the character `{found}` (U+{:04X}); retype it in plain ASCII", found as u32))
}

/// `1 test`, `2 tests`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The candidate that `name` most likely misspells.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&name, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Orders names with their numbers by value, so that 2 comes before 10.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|x, y| x.is_ascii_digit() && y.is_ascii_digit()).map(|piece| {
            if !piece[0].is_ascii_digit() {
                return (piece[0], 0, &piece[..0]);
            }
            let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', digits.len(), digits)
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// The identifiers and numbers in a text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "a = \"从起点走到终点的迷宫\"\nb\n";
        let utf16: Vec<u8> = text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&utf16), text);
        assert_eq!(decode(&[b"\xff\xfe", &utf16[..]].concat()), text);
        assert_eq!(decode(&GB18030.encode(text).0), text);
        assert_eq!(decode(format!("\u{feff}{}", text.replace('\n', "\r")).as_bytes()), text);
        assert_eq!(decode(b"caf\xe9\n"), "café\n");
    }

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["10", "2", "a10", "a9", "02", "a/1", "99999999999999999999999"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["02", "2", "10", "99999999999999999999999", "a/1", "a9", "a10"]);
    }

    #[test]
    fn shown_text_cannot_drive_a_terminal() {
        assert_eq!(printable(&from_bytes(b"\x1b[2J\xff\r\n")), "\\x1B[2J\\xFF\\r\n");
        assert_eq!(clip("迷宫迷宫迷宫", 8), "迷宫...");
    }
}
