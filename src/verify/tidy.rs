//! Tidy test files: UTF-8 with LF, no stray blanks, and one line break at the end.

use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use crate::base::encoding::Encoding;
use crate::base::error::{Action, IoContext, Result};
use crate::base::{clean, files};
use crate::compare::Mode;
use crate::engine::Reading;
use crate::message::{Message, msg};
use crate::problem::{CheckMethod, Problem, Test};

const CHUNK: usize = 128 << 10;

/// How much of a file's layout carries no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tidying {
    /// Every byte counts.
    Raw,
    /// Only the encoding and the kind of line end.
    Encoding,
    /// Also blanks at the ends of lines, and empty lines at the end.
    LineEnds,
    /// The same for an input of unknown shape. An empty line after a `0` may be an empty list.
    UnknownInput,
    /// An input that has exactly `lines` lines; with `single_spaces`, all other blanks too.
    Described { lines: usize, single_spaces: bool },
}

#[derive(Clone, Copy, Debug)]
pub enum Untidiness {
    ByteOrderMark,
    NotUtf8,
    CarriageReturns,
    CtrlZ,
    TrailingBlanks,
    Spacing,
    NoFinalBreak,
    EmptyLastLines,
}

impl Untidiness {
    pub fn to_message(self) -> Message {
        match self {
            Self::ByteOrderMark => msg!(verify_untidy_byte_order_mark),
            Self::NotUtf8 => msg!(verify_untidy_not_utf8),
            Self::CarriageReturns => msg!(verify_untidy_carriage_returns),
            Self::CtrlZ => msg!(verify_untidy_ctrl_z),
            Self::TrailingBlanks => msg!(verify_untidy_trailing_blanks),
            Self::Spacing => msg!(verify_untidy_spacing),
            Self::NoFinalBreak => msg!(verify_untidy_no_final_break),
            Self::EmptyLastLines => msg!(verify_untidy_empty_last_lines),
        }
    }
}

impl Tidying {
    pub fn of_answer(problem: &Problem, test: &Test) -> Self {
        match problem.check_method_of(test) {
            _ if problem.data.raw => Self::Raw,
            CheckMethod::Compare(Mode::Tokens | Mode::Lines | Mode::Float(_)) => Self::LineEnds,
            CheckMethod::Loose(loose) if loose.pattern.is_none() => Self::LineEnds,
            _ => Self::Encoding,
        }
    }

    /// A hash of a file's tidy form, and what was untidy.
    pub fn digest(self, problem: &Problem, path: &Path) -> Result<(blake3::Hash, Option<Untidiness>)> {
        let mut hasher = blake3::Hasher::new();
        let fault = self.copy(problem, path, &mut hasher)?;
        Ok((hasher.finalize(), fault))
    }

    /// Replaces `to` with the tidy form of `from`, which may be the same file.
    pub fn save(self, problem: &Problem, from: &Path, to: &Path) -> Result<()> {
        files::write_with(to, |file| self.copy(problem, from, file).map(drop).map_err(io::Error::other))
    }

    /// Writes the tidy form of a file, and says what was untidy about it, if anything.
    fn copy(self, problem: &Problem, path: &Path, out: &mut dyn Write) -> Result<Option<Untidiness>> {
        let mut file = files::open(path)?;
        if self == Self::Raw {
            return io::copy(&mut file, out).map(|_| None).cannot(Action::Read, path);
        }
        let reading = Reading::of(problem, path)?;
        let mut cleaning = reading.for_keeping();
        // Once converted, a file would no longer be what the settings say.
        cleaning.from.take_if(|_| reading.is_stated());
        let mut tidier =
            Tidier { out: BufWriter::new(out), tidying: self, line: Line::default(), lines: 0, fault: None };
        let copied = clean::copy(BufReader::with_capacity(CHUNK, file), cleaning, &mut tidier);
        let layout = copied.and_then(|_| tidier.finish()).cannot(Action::Read, path)?;
        Ok(match cleaning.from {
            Some(encoding) if encoding == Encoding::UTF_8 => Some(Untidiness::ByteOrderMark),
            Some(_) => Some(Untidiness::NotUtf8),
            None if cleaning.ctrl_z_at.is_some() => Some(Untidiness::CtrlZ),
            None if cleaning.carriage_returns => Some(Untidiness::CarriageReturns),
            None => layout,
        })
    }
}

/// What has been read but not yet written, since it may turn out to be the end of something.
#[derive(Default)]
struct Line {
    blanks: Vec<u8>,
    breaks: usize,
    has_content: bool,
    /// The last line with content holds a `0`, which may be a length, before its last token.
    has_zero: bool,
    /// The first two bytes of that token.
    token: Vec<u8>,
}

impl Line {
    fn note_zeros(&mut self, text: &[u8]) {
        let start = memchr::memrchr(b'\n', text).unwrap_or(0);
        for &byte in &text[start..] {
            match byte {
                b'\n' => (self.has_zero, self.token) = (false, Vec::new()),
                b' ' => {
                    self.has_zero |= self.token == b"0";
                    self.token.clear();
                }
                _ if self.token.len() < 2 => self.token.push(byte),
                _ => {}
            }
        }
    }
}

fn is_layout(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t') | (byte == b'\n')
}

/// How much of `bytes`, which start with content, is tokens with one space or line break between.
fn tidy_length(bytes: &[u8]) -> usize {
    const BLOCK: usize = 64;
    let is_break = |(&byte, &next): (&u8, &u8)| (byte == b'\t') | (is_layout(byte) & is_layout(next));
    // Without branches, a whole block is tested at once.
    let blocks = bytes.as_chunks::<BLOCK>().0.iter().zip(bytes[1..].as_chunks::<BLOCK>().0);
    let is_whole = |(own, next): &(&[u8; BLOCK], &[u8; BLOCK])| {
        !own.iter().zip(*next).fold(false, |any, pair| any | is_break(pair))
    };
    let sure = BLOCK * blocks.take_while(is_whole).count();
    let next = bytes[sure + 1..].iter().chain(b" ");
    bytes[sure..].iter().zip(next).position(is_break).map_or(bytes.len(), |length| sure + length)
}

struct Tidier<W: Write> {
    out: W,
    tidying: Tidying,
    line: Line,
    /// Line breaks written so far.
    lines: usize,
    fault: Option<Untidiness>,
}

impl<W: Write> Tidier<W> {
    fn write_breaks(&mut self, count: usize) -> io::Result<()> {
        self.lines += count;
        (0..count).try_for_each(|_| self.out.write_all(b"\n"))
    }

    fn drop_blanks(&mut self) {
        if !self.line.blanks.is_empty() {
            self.line.blanks.clear();
            self.fault.get_or_insert(Untidiness::TrailingBlanks);
        }
    }

    /// Writes tidy text that starts and ends within tokens, after the layout that was held back.
    fn content(&mut self, piece: &[u8]) -> io::Result<()> {
        let starts_line = self.line.breaks > 0 || !self.line.has_content;
        let breaks = std::mem::take(&mut self.line.breaks);
        self.write_breaks(breaks)?;
        if let Tidying::Described { single_spaces: true, .. } = self.tidying
            && !self.line.blanks.is_empty()
            && (starts_line || self.line.blanks != b" ")
        {
            self.line.blanks = if starts_line { Vec::new() } else { vec![b' '] };
            self.fault.get_or_insert(Untidiness::Spacing);
        }
        self.out.write_all(&self.line.blanks)?;
        if self.tidying == Tidying::UnknownInput {
            self.line.note_zeros(match (starts_line, self.line.blanks.is_empty()) {
                (true, _) => b"\n",
                (false, false) => b" ",
                (false, true) => b"",
            });
            self.line.note_zeros(piece);
        }
        self.line.blanks.clear();
        self.line.has_content = true;
        self.lines += memchr::memchr_iter(b'\n', piece).count();
        self.out.write_all(piece)
    }

    fn finish(mut self) -> io::Result<Option<Untidiness>> {
        self.drop_blanks();
        let least = usize::from(self.line.has_content);
        let wanted = match self.tidying {
            Tidying::Raw | Tidying::Encoding => 0,
            Tidying::Described { lines, .. } => lines.saturating_sub(self.lines),
            Tidying::UnknownInput if self.line.has_zero || self.line.token == b"0" => {
                self.line.breaks.max(least)
            }
            Tidying::UnknownInput | Tidying::LineEnds => least,
        };
        // A program that prints an empty line has printed its answer.
        let wanted = if least == 0 && self.line.breaks == 1 { wanted.max(1) } else { wanted };
        self.write_breaks(wanted)?;
        self.out.flush()?;
        Ok(self.fault.or(match self.line.breaks {
            breaks if breaks < wanted => Some(Untidiness::NoFinalBreak),
            breaks if breaks > wanted => Some(Untidiness::EmptyLastLines),
            _ => None,
        }))
    }
}

impl<W: Write> Write for Tidier<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.tidying == Tidying::Encoding {
            return self.out.write(bytes);
        }
        let mut rest = bytes;
        while let Some(&first) = rest.first() {
            let length = if is_layout(first) { 1 } else { tidy_length(rest) };
            match first {
                b'\n' => {
                    self.drop_blanks();
                    self.line.breaks += 1;
                }
                b' ' | b'\t' => self.line.blanks.push(first),
                _ => self.content(&rest[..length])?,
            }
            rest = &rest[length..];
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::base::fuzz::config;

    /// What the manual says of tidy text, said line by line.
    fn model(text: &str, tidying: Tidying) -> String {
        let words = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let mut lines: Vec<String> = match tidying {
            Tidying::Described { single_spaces: true, .. } => text.split('\n').map(words).collect(),
            _ => text.split('\n').map(|line| line.trim_end().to_owned()).collect(),
        };
        let filled = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        let has_zero = filled > 0 && lines[filled - 1].split_ascii_whitespace().any(|word| word == "0");
        let count = match tidying {
            Tidying::Described { lines, .. } => lines,
            Tidying::UnknownInput if has_zero => filled.max(lines.len() - 1),
            _ => filled,
        };
        lines.resize(count, String::new());
        lines.iter().map(|line| format!("{line}\n")).collect()
    }

    proptest! {
        #![proptest_config(config(1000))]

        #[test]
        fn the_tidy_form_is_the_same_however_the_text_is_cut(
            pieces in prop::collection::vec(select(&["0", "1", "迷", " ", " ", "\t", "\n", "\n", "long"][..]), 0..16),
            kind in 0..4,
            cut in 1..200_usize,
        ) {
            let text = format!("{}7{}", pieces[..pieces.len() / 4].concat(), pieces[pieces.len() / 4..].concat());
            let text = text.replace("long", &"10 2\n3 ".repeat(10));
            let described = |single_spaces| Tidying::Described { lines: text.trim_end().lines().count() + cut % 2, single_spaces };
            let tidying = [Tidying::LineEnds, Tidying::UnknownInput, described(true), described(false)][kind as usize];
            for size in [cut, 1 + cut % 3] {
                let mut out = Vec::new();
                let mut tidier = Tidier { out: &mut out, tidying, line: Line::default(), lines: 0, fault: None };
                text.as_bytes().chunks(size).for_each(|chunk| tidier.write_all(chunk).unwrap());
                let fault = tidier.finish().unwrap();
                let out = String::from_utf8(out).unwrap();
                prop_assert_eq!(fault.is_some(), out != text);
                prop_assert_eq!(out, model(&text, tidying));
            }
        }
    }

    fn tidied(bytes: &[u8], tidying: Tidying) -> (String, bool) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let mut out = Vec::new();
        let fault =
            tidying.copy(&Problem::new(file.path(), Default::default()), file.path(), &mut out).unwrap();
        assert_eq!(fault.is_some(), out != bytes, "a fault is named exactly when something changes");
        (String::from_utf8(out).unwrap(), fault.is_some())
    }

    #[test]
    fn only_layout_without_meaning_is_changed() {
        let described = |lines| Tidying::Described { lines, single_spaces: true };
        let cases: [(&[u8], Tidying, &str); 10] = [
            (b"\xef\xbb\xbf1  2 \r\n\r\n3", Tidying::LineEnds, "1  2\n\n3\n"),
            (b"1 \r\n\r\n", Tidying::Encoding, "1 \n\n"),
            (b"1 \r\n", Tidying::Raw, "1 \r\n"),
            (b" 1\t 2\n\n\n", described(1), "1 2\n"),
            (b"1\n", described(2), "1\n\n"),
            (b"0 5\n\n", Tidying::UnknownInput, "0 5\n\n"),
            (b"0\n10\n\n", Tidying::UnknownInput, "0\n10\n"),
            (b"  *\n * *\n", Tidying::UnknownInput, "  *\n * *\n"),
            (b"\n", Tidying::LineEnds, "\n"),
            (b"", Tidying::LineEnds, ""),
        ];
        for (bytes, tidying, expected) in cases {
            assert_eq!(tidied(bytes, tidying).0, expected);
            assert!(!tidied(expected.as_bytes(), tidying).1, "{expected:?} is tidy");
        }
    }
}
