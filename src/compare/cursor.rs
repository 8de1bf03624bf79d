//! Buffered reading from any place in a file or a slice.

use std::io;

use crate::base::bytes::Bytes;

/// Space, tab, line feed, vertical tab, form feed or carriage return.
pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || (b'\t'..=b'\r').contains(&byte)
}

pub struct Cursor<'a> {
    bytes: &'a dyn Bytes,
    size: u64,
    buffer: Vec<u8>,
    /// The offset of the buffer's first byte.
    base: u64,
    position: usize,
    filled: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a dyn Bytes, chunk: usize) -> io::Result<Self> {
        let size = bytes.size()?;
        Ok(Self {
            bytes,
            size,
            buffer: vec![0; size.min(chunk as u64) as usize],
            base: 0,
            position: 0,
            filled: 0,
        })
    }

    pub fn starting_at(self, offset: u64) -> Self {
        Self { base: offset, position: 0, filled: 0, ..self }
    }

    pub fn offset(&self) -> u64 {
        self.base + self.position as u64
    }

    /// The next bytes; empty only at the end.
    #[inline]
    pub fn fill(&mut self) -> io::Result<&[u8]> {
        if self.position == self.filled && self.offset() < self.size {
            self.base = self.offset();
            self.position = 0;
            self.filled = self.bytes.read_from(self.base, &mut self.buffer)?;
        }
        Ok(&self.buffer[self.position..self.filled])
    }

    pub fn advance(&mut self, length: usize) {
        self.position += length;
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.fill()?.first().copied())
    }

    #[inline]
    pub fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) -> io::Result<()> {
        while self.peek()?.is_some_and(&skipped) {
            self.position += 1;
        }
        Ok(())
    }

    /// Moves past the token in or at whose end the cursor stands, and returns all of it;
    /// `None` if it is longer than `most`.
    pub fn take_token(&mut self, most: usize) -> io::Result<Option<Vec<u8>>> {
        let tail = |bytes: &[u8]| bytes.rsplit(|&byte| is_blank(byte)).next().unwrap_or_default().to_vec();
        let mut token = tail(&self.buffer[..self.position]);
        if token.len() == self.position && self.base > 0 {
            let from = self.offset().saturating_sub(most as u64 + 1);
            token = tail(&self.bytes.slice(from, (self.offset() - from) as usize)?);
        }
        while let Some(byte) = self.peek()?.filter(|&byte| !is_blank(byte) && token.len() <= most) {
            token.push(byte);
            self.position += 1;
        }
        Ok((token.len() <= most).then_some(token))
    }
}
