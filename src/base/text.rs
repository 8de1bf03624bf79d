//! Text as people save it, and text made safe to show.

use std::cmp::Ordering;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::clean;
use super::encoding::{Choice, Encoding};
use crate::message::{Message, msg};

/// The largest configuration file or source that is read whole.
pub const MAX_TEXT_BYTES: u64 = 16 << 20;

/// A file's text in the encoding that it states, or else in the likeliest.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, Choice::of_file(bytes, None).encoding)
}

/// As [`decode`], without a copy where nothing changes.
pub fn decode_owned(bytes: Vec<u8>) -> String {
    let is_plain =
        Encoding::declared_by(&bytes).is_none() && memchr::memchr2(b'\r', b'\x1a', &bytes).is_none();
    if !is_plain {
        return decode(&bytes);
    }
    String::from_utf8(bytes).unwrap_or_else(|other| decode(other.as_bytes()))
}

/// Whether a program's data is text. Unlike a source or an input it may well be binary: small numbers of two bytes
/// look like UTF-16, so that needs its byte order mark, and a short file need have no zero, so any odd control code tells.
pub fn is_data_text(bytes: &[u8]) -> bool {
    let is_text = |bytes: &[u8]| !bytes.iter().any(|byte| matches!(byte, 0..=8 | 14..=25));
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((marked, _)) => is_text(marked.decode_with_bom_removal(bytes).0.as_bytes()),
        None => is_text(bytes),
    }
}

/// A file's text without a byte order mark, and with every line ending in LF.
pub fn decode_as(bytes: &[u8], encoding: Encoding) -> String {
    let text = encoding.decode(bytes);
    let text = &text[..clean::before_ctrl_z(text.as_bytes()).len()];
    if !text.contains('\r') {
        return text.to_owned();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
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

/// As [`one_line`], cut to `columns` terminal cells.
pub fn short_line(text: &str, columns: usize) -> String {
    clip(&one_line(text), columns)
}

/// Names the first character that only looks like an ASCII blank or sign, and says what to do.
pub fn first_lookalike(line: &str) -> Option<Message> {
    let is_lookalike = |c: &char| {
        matches!(c, '！'..='～' | '\u{a0}' | '\u{3000}' | '\u{200b}') || "“”‘’【】《》。–−".contains(*c)
    };
    let found = line.chars().find(is_lookalike)?;
    Some(msg!(text_lookalike, found, code = format!("{:04X}", found as u32)))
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

/// The number that a text starts with.
pub fn leading_number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The identifiers and numbers in a text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether one of its [`words`] is this one.
pub fn has_word(text: &str, wanted: &str) -> bool {
    words(text).any(|word| word == wanted)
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
        assert_eq!(decode(&Encoding::GBK.encode(text).unwrap()), text);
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
