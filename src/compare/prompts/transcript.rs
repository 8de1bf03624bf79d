//! What a program printed, cut at the moments at which it read.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::compare::cursor::is_blank;
use crate::compare::pieces::{Piece, PieceKind, pieces};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transcript {
    pub input: Vec<u8>,
    /// The first is what it printed before its first read, even if that is nothing.
    pub stretches: Vec<Stretch>,
    /// How many bytes of the input it took.
    pub taken: usize,
    /// Every read was seen, and by then all that the program had printed.
    pub is_exact: bool,
    /// The program's text, in which its fixed words and numbers stand.
    #[serde(skip)]
    pub source: Arc<str>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stretch {
    pub text: String,
    /// How many bytes of input the program had when it next read; `None` if it read no more.
    pub typed: Option<usize>,
}

/// A line, or as much of one as lies in a stretch.
#[derive(Clone)]
pub struct Line<'a> {
    pub text: &'a str,
    pub pieces: Vec<Piece<'a>>,
    pub typed: Option<usize>,
    /// How many tokens of the input the program had begun.
    pub step: usize,
    /// It comes before the first read.
    pub is_opening: bool,
    /// Nothing but blanks follows it in its stretch.
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Prompt,
    Result,
    Unclear,
}

/// A line in lower case and without its numbers: what stays the same when it is printed again.
pub type Wording = String;

impl Transcript {
    /// A text of which nothing more is known.
    pub fn unwatched(text: String) -> Self {
        Self { stretches: vec![Stretch { text, typed: None }], ..Self::default() }
    }

    pub fn text(&self) -> String {
        self.stretches.iter().map(|stretch| stretch.text.as_str()).collect()
    }

    /// What it printed before its first read.
    pub(super) fn opening(&self) -> &str {
        self.stretches.first().filter(|first| first.typed.is_some()).map_or("", |first| &first.text)
    }

    /// The lines of each stretch.
    pub(super) fn lines(&self) -> Vec<Vec<Line<'_>>> {
        let token_starts = self.token_starts();
        let first_prompt = self.opening().rsplit('\n').next().unwrap_or_default();
        let mut all = Vec::new();
        for (index, Stretch { text, typed }) in self.stretches.iter().enumerate() {
            // A result without a line break runs into the next prompt.
            let is_repeated = typed.is_some() && !first_prompt.trim().is_empty();
            let body = text.strip_suffix(first_prompt).filter(|_| is_repeated).unwrap_or(text);
            let is_apart =
                first_prompt.starts_with(char::is_alphabetic) || body.ends_with(char::is_whitespace);
            let (body, prompt) = text.split_at(if is_apart { body.len() } else { text.len() });

            let step = token_starts.partition_point(|&start| start < typed.unwrap_or(usize::MAX));
            let is_opening = index == 0 && typed.is_some();
            let texts = body.split_inclusive('\n').chain(prompt.split_inclusive('\n'));
            let line =
                |text| Line { text, pieces: pieces(text), typed: *typed, step, is_opening, is_last: false };
            let mut lines: Vec<Line> = texts.map(line).collect();
            if let Some(last) = lines.iter_mut().rfind(|line| !line.is_blank()) {
                last.is_last = true;
            }
            all.push(lines);
        }
        all
    }

    pub(super) fn token_starts(&self) -> Vec<usize> {
        let starts_token =
            |&at: &usize| !is_blank(self.input[at]) && (at == 0 || is_blank(self.input[at - 1]));
        (0..self.input.len()).filter(starts_token).collect()
    }

    pub(super) fn givens(&self) -> Givens {
        let of = |text: &str| pieces(text).iter().map(|piece| piece.text.to_lowercase()).collect();
        Givens {
            input: of(&String::from_utf8_lossy(&self.input)),
            source: self.source.to_lowercase(),
            numbers: of(&self.source),
        }
    }
}

/// What a program can print without computing anything.
pub struct Givens {
    pub input: HashSet<String>,
    source: String,
    numbers: HashSet<String>,
}

impl Givens {
    /// Whether the line is made of the program's own text, of its input and of counters.
    pub fn explain(&self, line: &Line) -> bool {
        line.pieces.iter().all(|piece| {
            let text = piece.text.to_lowercase();
            let is_own = match piece.kind {
                PieceKind::Number => {
                    let size = text.trim_start_matches('-');
                    self.numbers.contains(&text)
                        || size.parse().is_ok_and(|count: usize| count <= line.step + 1)
                }
                // Within a longer word too: `\n` runs into the word after it.
                PieceKind::Word => self.source.contains(&text),
                PieceKind::Mark => true,
            };
            is_own || self.input.contains(&text)
        })
    }
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The cursor is left on it.
    pub fn is_open(&self) -> bool {
        !self.text.ends_with('\n')
    }

    pub fn is_bare_numbers(&self) -> bool {
        self.pieces.iter().all(|piece| piece.kind == PieceKind::Number)
    }

    pub fn wording(&self) -> Wording {
        let texts =
            self.pieces.iter().map(|piece| if piece.kind == PieceKind::Number { "0" } else { piece.text });
        texts.collect::<Vec<_>>().join(" ").to_lowercase()
    }
}

/// Line breaks stay, so that a message's line numbers are those of the whole text.
pub fn without_prompts(lines: &[(Line, Role)]) -> String {
    let kept = lines.iter().map(|(line, role)| match role {
        Role::Prompt if !line.is_blank() && !line.is_open() => "\n",
        Role::Prompt if !line.is_blank() => {
            if line.is_opening {
                ""
            } else {
                " "
            }
        }
        _ => line.text,
    });
    kept.collect()
}
