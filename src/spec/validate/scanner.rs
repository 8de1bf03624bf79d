//! Tokens and lines from a stream, through one fixed buffer.

use std::io::{self, Read};

const BUFFER: usize = 64 * 1024;
/// This much of what comes next is always in view. No number or fixed word is longer.
const LOOKAHEAD: usize = 256;

#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Line,
    Input,
}

pub struct Scanner<'r> {
    source: &'r mut dyn Read,
    buffer: Vec<u8>,
    position: usize,
    filled: usize,
    /// The offset in the stream of the buffer's first byte.
    base: usize,
    exhausted: bool,
    line: usize,
    line_start: usize,
    /// A failed read looks like the end of the input until the caller asks for it here.
    pub failure: Option<io::Error>,
}

#[inline(always)]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

#[inline(always)]
pub fn ends_token(byte: u8) -> bool {
    is_blank(byte) || byte == b'\n'
}

impl<'r> Scanner<'r> {
    pub fn new(source: &'r mut dyn Read) -> Self {
        let mut scanner = Scanner {
            source,
            buffer: vec![0; BUFFER],
            position: 0,
            filled: 0,
            base: 0,
            exhausted: false,
            line: 1,
            line_start: 0,
            failure: None,
        };
        scanner.refill();
        scanner
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.copy_within(self.position..self.filled, 0);
        self.base += self.position;
        self.filled -= self.position;
        self.position = 0;
        while self.filled < LOOKAHEAD && !self.exhausted {
            match self.source.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => self.filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.exhausted) = (Some(error), true),
            }
        }
    }

    #[inline(always)]
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.position..self.filled]
    }

    /// The same bytes however the stream happens to be cut into reads.
    fn window(&self) -> &[u8] {
        &self.ahead()[..self.ahead().len().min(LOOKAHEAD)]
    }

    #[inline(always)]
    pub fn consume(&mut self, bytes: usize) {
        self.position += bytes;
        if self.filled - self.position < LOOKAHEAD && !self.exhausted {
            self.refill();
        }
    }

    pub fn offset(&self) -> usize {
        self.base + self.position
    }

    #[inline(always)]
    pub fn place(&self) -> Position {
        Position { line: self.line, column: self.offset() - self.line_start + 1 }
    }

    #[inline(always)]
    pub fn skip_blanks(&mut self) {
        while self.ahead().first().is_some_and(|&byte| is_blank(byte)) {
            self.consume(1);
        }
    }

    /// The token that starts here; empty at the end of a line.
    #[inline(always)]
    pub fn token(&self) -> &[u8] {
        let window = self.window();
        &window[..window.iter().position(|&byte| ends_token(byte)).unwrap_or(window.len())]
    }

    /// Moves to the next line, unless a token is left on this one. The input's end ends a line.
    #[inline(always)]
    pub fn end_line(&mut self) -> bool {
        self.skip_blanks();
        match self.ahead().first() {
            Some(b'\n') => {
                self.consume(1);
                self.count_lines(1);
                true
            }
            next => next.is_none(),
        }
    }

    /// Notes that so many line breaks were consumed, the last of them just now.
    #[inline(always)]
    pub fn count_lines(&mut self, breaks: usize) {
        (self.line, self.line_start) = (self.line + breaks, self.offset());
    }

    pub fn only_blanks_ahead(&self) -> bool {
        self.window().iter().all(|&byte| ends_token(byte))
    }

    /// Moves past the next line if it holds just the words of `text`.
    pub fn eat_line(&mut self, text: &str) -> bool {
        let window = self.window();
        let line = &window[..memchr::memchr(b'\n', window).unwrap_or(window.len())];
        let words = line.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty());
        if !words.eq(text.split(' ').map(str::as_bytes)) {
            return false;
        }
        self.consume(line.len());
        self.end_line()
    }

    /// What ends here, if no token starts here.
    pub fn end(&self) -> Option<End> {
        self.token().is_empty().then(|| if self.ahead().is_empty() { End::Input } else { End::Line })
    }
}

/// The start of a token, safe to show on a terminal.
pub fn printable(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(token);
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let shown: String = text.chars().take(40).map(escape).collect();
    if text.chars().nth(40).is_some() { shown + "..." } else { shown }
}
