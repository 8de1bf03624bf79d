//! Cleaning test data that was saved on Windows, in constant memory.

use std::io::{self, BufRead, BufReader, Read, Write};

use super::encoding::{ENOUGH_TO_GUESS, Encoding};

const CHUNK: usize = 128 << 10;
/// So much of a file's end is searched for Ctrl-Z. The oldest editors fill a block of 128 bytes with it.
const TAIL: usize = 256;

/// What one pass over a file shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    pub content: Content,
    pub carriage_returns: bool,
    pub ctrl_z_at: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Ascii,
    Utf8,
    /// The file states its encoding.
    Declared(Encoding),
    /// Not UTF-8, and with a zero byte.
    Binary,
    /// Text in some other encoding, as far as one can tell.
    Unknown,
}

/// What is done to a file to make it clean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cleaning {
    /// The encoding to convert from. For UTF-8 that drops the byte order mark.
    pub from: Option<Encoding>,
    pub carriage_returns: bool,
    /// The text ends at this byte.
    pub ctrl_z_at: Option<u64>,
}

impl Scan {
    /// What mends all that the scan found, and converts from this encoding.
    pub fn cleaning(self, from: Option<Encoding>) -> Cleaning {
        Cleaning { from, carriage_returns: self.carriage_returns, ctrl_z_at: self.ctrl_z_at }
    }
}

impl Cleaning {
    pub fn only_converting(from: Option<Encoding>) -> Self {
        Self { from, ..Self::default() }
    }

    pub fn is_needless(self) -> bool {
        self == Self::default()
    }
}

/// A text without the Ctrl-Z with which DOS editors and `copy` end it. One that ends the last line, before
/// its line break, is a part of that line.
pub fn before_ctrl_z(text: &[u8]) -> &[u8] {
    let content = text.iter().rposition(|byte| !b"\x1a\r\n".contains(byte)).map_or(0, |last| last + 1);
    let is_end = |&at: &usize| {
        let starts_line = at == 0 || b"\r\n".contains(&text[at - 1]);
        text[at] == 0x1a && starts_line
    };
    let last_run = text.iter().rposition(|&byte| byte != 0x1a).map_or(0, |last| last + 1);
    &text[..(content..text.len()).find(is_end).unwrap_or(last_run)]
}

/// Reads a file through once, handing each chunk to `each`.
pub fn scan(mut reader: impl Read, size_hint: u64, mut each: impl FnMut(&[u8])) -> io::Result<Scan> {
    let mut buffer = vec![0; size_hint.clamp(256, CHUNK as u64) as usize];
    let (mut first, mut declared, mut has_zero, mut carriage_returns) = (true, None, false, false);
    // Started at the first byte that is not ASCII, so that plain data pays nothing.
    let mut utf8 = None;
    let (mut size, mut tail) = (0, Vec::new());
    loop {
        let length = reader.read(&mut buffer)?;
        let chunk = &buffer[..length];
        each(chunk);
        size += length as u64;
        tail.extend_from_slice(&chunk[length.saturating_sub(TAIL)..]);
        tail.drain(..tail.len().saturating_sub(TAIL));
        if std::mem::take(&mut first) {
            declared = Encoding::declared_by(chunk);
        }
        carriage_returns = carriage_returns || memchr::memchr(b'\r', chunk).is_some();
        if declared.is_none() && (utf8.is_some() || !chunk.is_ascii()) {
            utf8.get_or_insert_with(|| Encoding::UTF_8.decoder()).feed(chunk);
            has_zero = has_zero || memchr::memchr(0, chunk).is_some();
        }
        if chunk.is_empty() {
            break;
        }
    }
    let content = match (declared, utf8) {
        (Some(encoding), _) => Content::Declared(encoding),
        (None, None) => Content::Ascii,
        (None, Some(utf8)) if utf8.is_faultless() => Content::Utf8,
        _ if has_zero => Content::Binary,
        _ => Content::Unknown,
    };
    // In UTF-16 that byte is half of many a character.
    let is_plain_text = content != Content::Binary && declared.is_none_or(|own| own == Encoding::UTF_8);
    let mark = (tail.len() - before_ctrl_z(&tail).len()) as u64;
    Ok(Scan { content, carriage_returns, ctrl_z_at: (is_plain_text && mark > 0).then(|| size - mark) })
}

/// The first of a file's lines that are not ASCII: as many as a guess at its encoding can use.
pub fn sample(reader: impl Read) -> io::Result<Vec<u8>> {
    let (mut reader, mut sample) = (BufReader::with_capacity(CHUNK, reader), Vec::new());
    loop {
        let start = sample.len();
        if start >= ENOUGH_TO_GUESS || reader.read_until(b'\n', &mut sample)? == 0 {
            return Ok(sample);
        }
        if sample[start..].is_ascii() {
            sample.truncate(start);
        }
    }
}

/// Copies a file, cleaned. Says whether all of its bytes meant something in the encoding.
pub fn copy(reader: impl Read, cleaning: Cleaning, writer: &mut impl Write) -> io::Result<bool> {
    let mut reader = reader.take(cleaning.ctrl_z_at.unwrap_or(u64::MAX));
    if cleaning.is_needless() {
        return io::copy(&mut reader, writer).map(|_| true);
    }
    let mut decoder = cleaning.from.map(Encoding::decoder);
    let (mut buffer, mut clean, mut returns) = (vec![0; CHUNK], Vec::new(), 0);
    loop {
        let length = reader.read(&mut buffer)?;
        let chunk = &buffer[..length];
        let bytes = decoder.as_mut().map_or(chunk, |decoder| decoder.feed(chunk).as_bytes());
        if cleaning.carriage_returns {
            clean.clear();
            end_lines_in_lf(bytes, &mut returns, &mut clean)?;
            writer.write_all(&clean)?;
        } else {
            writer.write_all(bytes)?;
        }
        if length == 0 {
            io::copy(&mut io::repeat(b'\n').take(returns), writer)?;
            return Ok(decoder.is_none_or(|decoder| decoder.is_faultless()));
        }
    }
}

/// `returns` counts the carriage returns that wait for the next byte.
fn end_lines_in_lf(bytes: &[u8], returns: &mut u64, clean: &mut Vec<u8>) -> io::Result<()> {
    for &byte in bytes {
        if byte == b'\r' {
            *returns += 1;
            continue;
        }
        // Carriage returns before LF belong to it; any other is an old Mac line end.
        if *returns > 0 && byte != b'\n' {
            io::copy(&mut io::repeat(b'\n').take(*returns), clean)?;
        }
        *returns = 0;
        clean.push(byte);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_and_line_ends_may_straddle_chunks() {
        let clean = "1 迷宫\n\n2\n".repeat(30_000);
        let crlf = clean.replace('\n', "\r\n");
        let variants = [
            (Encoding::UTF_8, crlf.clone(), Content::Utf8),
            (Encoding::UTF_8, clean.replace('\n', "\r"), Content::Utf8),
            (Encoding::UTF_8, format!("\u{feff}{clean}"), Content::Declared(Encoding::UTF_8)),
            (Encoding::UTF_16BE, format!("\u{feff}{crlf}"), Content::Declared(Encoding::UTF_16BE)),
            (Encoding::GBK, crlf, Content::Unknown),
        ];
        for (encoding, text, content) in variants {
            let (bytes, mut cleaned) = (encoding.encode(&text).unwrap(), Vec::new());
            let found = scan(&bytes[..], 0, |_| {}).unwrap();
            assert_eq!(found.content, content);
            assert!(copy(&bytes[..], found.cleaning(Some(encoding)), &mut cleaned).unwrap());
            assert!(cleaned == clean.as_bytes(), "{encoding}");
        }
    }

    #[test]
    fn bytes_that_mean_nothing_are_reported() {
        let cleaning = Cleaning::only_converting(Some(Encoding::GBK));
        assert!(!copy(&b"caf\xe9"[..], cleaning, &mut io::sink()).unwrap());
        assert_eq!(scan(&b"\xe9\0\xff"[..], 0, |_| {}).unwrap().content, Content::Binary);
    }
}
