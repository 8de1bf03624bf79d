//! Putting a difference into words, and cutting out the lines round it.

use std::io;

use super::cursor::{Cursor, is_blank};
use super::{CHUNK, Parting};
use crate::base::bytes::Bytes;
use crate::base::text;
use crate::message::{Message, msg};
use crate::results::Difference;

const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 2;
/// How much of a line is kept, and how much of that lies before the difference.
const LINE_BYTES: usize = 64;
const LEAD_BYTES: u64 = 28;
const TOKEN_LEAD_BYTES: u64 = 14;

pub struct Mismatch {
    /// Such as "line 3, token 2: expected 12, got 11".
    pub message: Message,
    pub difference: Difference,
}

pub fn describe(
    answer: &dyn Bytes,
    output: &dyn Bytes,
    parting: Parting,
    whitespace_only: bool,
) -> io::Result<Mismatch> {
    let (expected, got) = (Place::find(answer, parting.answer)?, Place::find(output, parting.output)?);
    let place = if got.at_end()? { &expected } else { &got }.name(whitespace_only)?;
    let message = if whitespace_only {
        let (expected, got) = (expected.blank_or_token()?, got.blank_or_token()?);
        msg!(compare_whitespace_differs, place, expected, got)
    } else if output.size()? == 0 {
        msg!(compare_printed_nothing, expected = expected.token()?)
    } else {
        msg!(compare_differs, place, expected = expected.token()?, got = got.token()?)
    };

    let difference = Difference {
        expected_line: expected.first_line(),
        expected: expected.window()?,
        got_line: got.first_line(),
        got: got.window()?,
        whitespace_only,
    };
    Ok(Mismatch { message, difference })
}

/// Whether one side has a blank, or its end, at the parting.
pub fn touches_blank(answer: &dyn Bytes, output: &dyn Bytes, parting: Parting) -> io::Result<bool> {
    let blank = |bytes: &dyn Bytes, offset| io::Result::Ok(bytes.slice(offset, 1)?.into_iter().all(is_blank));
    Ok(blank(answer, parting.answer)? || blank(output, parting.output)?)
}

/// An offset in one side, with the lines that lead up to it.
struct Place<'a> {
    bytes: &'a dyn Bytes,
    offset: u64,
    line: u64,
    /// Where the last few lines start, the offset's own line last.
    starts: Vec<u64>,
}

impl<'a> Place<'a> {
    fn find(bytes: &'a dyn Bytes, offset: u64) -> io::Result<Self> {
        let mut place = Self { bytes, offset, line: 1, starts: vec![0] };
        for_chunks(bytes, 0, offset, &mut |base, chunk| {
            place.line += memchr::memchr_iter(b'\n', chunk).count() as u64;
            let known = place.starts.len();
            place.starts.extend(
                memchr::memrchr_iter(b'\n', chunk).take(LINES_BEFORE + 1).map(|at| base + at as u64 + 1),
            );
            place.starts[known..].reverse();
            place.starts.drain(..place.starts.len().saturating_sub(LINES_BEFORE + 1));
            true
        })?;
        Ok(place)
    }

    fn line_start(&self) -> u64 {
        self.starts.last().copied().unwrap_or_default()
    }

    fn first_line(&self) -> u64 {
        self.line + 1 - self.starts.len() as u64
    }

    fn at_end(&self) -> io::Result<bool> {
        Ok(self.offset >= self.bytes.size()?)
    }

    /// The line, and the token's number in it where that helps.
    fn name(&self, is_in_blanks: bool) -> io::Result<Message> {
        let (line, token) = (self.line, self.token_number()?);
        Ok(if token > 1 && !is_in_blanks {
            msg!(compare_line_and_token, line, token)
        } else {
            msg!(compare_line, line)
        })
    }

    fn token_number(&self) -> io::Result<u64> {
        let (mut starts, mut after_blank) = (0, true);
        for_chunks(self.bytes, self.line_start(), self.offset + 1, &mut |_, chunk| {
            starts += u64::from(after_blank && !is_blank(chunk[0]));
            starts += chunk
                .iter()
                .zip(&chunk[1..])
                .filter(|&(&before, &byte)| is_blank(before) & !is_blank(byte))
                .count() as u64;
            after_blank = is_blank(chunk[chunk.len() - 1]);
            true
        })?;
        Ok(starts)
    }

    /// The token at the offset, cut short on either side.
    fn token(&self) -> io::Result<Message> {
        let from = self.offset.saturating_sub(TOKEN_LEAD_BYTES).max(self.line_start());
        let near = self.bytes.slice(from, 2 * TOKEN_LEAD_BYTES as usize + 1)?;
        let at = ((self.offset - from) as usize).min(near.len());
        let start = near[..at].iter().rposition(|&byte| is_blank(byte)).map_or(0, |blank| blank + 1);
        let end = near[at..].iter().position(|&byte| is_blank(byte)).map_or(near.len(), |blank| at + blank);
        if start == end {
            return self.blank_or_token();
        }
        let cut_before = start == 0 && from > self.line_start();
        let cut_after = end == near.len() && from + (end as u64) < self.bytes.size()?;
        Ok(msg!(compare_text, text = text::one_line(&excerpt(&near[start..end], cut_before, cut_after))))
    }

    fn blank_or_token(&self) -> io::Result<Message> {
        Ok(match self.bytes.slice(self.offset, 1)?.first() {
            None => msg!(compare_end_of_output),
            Some(b'\n') => msg!(compare_end_of_line),
            Some(b'\r') => msg!(compare_carriage_return),
            Some(b'\t') => msg!(compare_tab),
            Some(&byte) if is_blank(byte) => msg!(compare_space),
            Some(_) => self.token()?,
        })
    }

    /// The offset's line and its neighbours.
    fn window(&self) -> io::Result<Vec<String>> {
        let size = self.bytes.size()?;
        // Where each line starts, and where the last one ends, counting its line feed.
        let mut bounds = self.starts.clone();
        let wanted = bounds.len() + LINES_AFTER + 1;
        for_chunks(self.bytes, self.offset, size, &mut |base, chunk| {
            let room = wanted - bounds.len();
            bounds.extend(memchr::memchr_iter(b'\n', chunk).take(room).map(|at| base + at as u64 + 1));
            bounds.len() < wanted
        })?;
        if bounds.len() < wanted && bounds.last() != Some(&size) {
            bounds.push(size + 1);
        }

        bounds.windows(2).map(|line| self.shortened_line(line[0], line[1] - 1)).collect()
    }

    /// The start of a line; or, of the offset's own long line, the part round the offset.
    fn shortened_line(&self, start: u64, end: u64) -> io::Result<String> {
        let is_long =
            end - start > LINE_BYTES as u64 || self.offset.saturating_sub(start) > LINE_BYTES as u64 / 2;
        let is_centred = start == self.line_start() && is_long;
        let from = if is_centred { self.offset.saturating_sub(LEAD_BYTES).max(start) } else { start };

        let length = (end.saturating_sub(from) as usize).min(LINE_BYTES);
        Ok(excerpt(&self.bytes.slice(from, length)?, from > start, from + (length as u64) < end))
    }
}

/// Text with `...` for what was cut, and without the halves of characters that cutting leaves.
fn excerpt(mut bytes: &[u8], cut_before: bool, cut_after: bool) -> String {
    if cut_before {
        bytes = &bytes[bytes.iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count()..];
    }
    if cut_after && let Some(last) = bytes.utf8_chunks().last() {
        bytes = &bytes[..bytes.len() - last.invalid().len()];
    }
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}{}{}", dots(cut_before), text::from_bytes(bytes), dots(cut_after))
}

/// Hands `each` the non-empty chunks of a range with their offsets, for as long as it wants more.
fn for_chunks(
    bytes: &dyn Bytes,
    from: u64,
    to: u64,
    each: &mut dyn FnMut(u64, &[u8]) -> bool,
) -> io::Result<()> {
    let mut cursor = Cursor::new(bytes, CHUNK)?.starting_at(from);
    loop {
        let base = cursor.offset();
        let chunk = cursor.fill()?;
        let length = (chunk.len() as u64).min(to.saturating_sub(base)) as usize;
        if length == 0 || !each(base, &chunk[..length]) {
            return Ok(());
        }
        cursor.advance(length);
    }
}
