//! The start and the end of a dialogue, in bounded memory.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::base::text;
use crate::message::{Joint, Message, msg};

const FIRST_LINES: usize = 40;
const LAST_LINES: usize = 10;
const LINE_BYTES: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Submission,
    Interactor,
}

struct Line {
    speaker: Speaker,
    start: Vec<u8>,
    is_ended: bool,
}

pub struct Transcript {
    first: Vec<Line>,
    last: VecDeque<Line>,
    left_out: usize,
    began: Instant,
    latest: Instant,
}

impl Transcript {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { first: Vec::new(), last: VecDeque::new(), left_out: 0, began: now, latest: now }
    }

    pub fn note(&mut self, speaker: Speaker, said: &[u8]) {
        self.latest = Instant::now();
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if self.last.back().is_none_or(|line| line.is_ended || line.speaker != speaker) {
                self.make_room();
                self.last.push_back(Line { speaker, start: Vec::new(), is_ended: false });
            }
            if let Some(line) = self.last.back_mut() {
                line.start.extend(piece.iter().take(LINE_BYTES + 1 - line.start.len()));
                line.is_ended = piece.ends_with(b"\n");
            }
        }
    }

    fn make_room(&mut self) {
        if self.last.len() < LAST_LINES {
            return;
        }
        match self.last.pop_front() {
            Some(line) if self.first.len() < FIRST_LINES => self.first.push(line),
            _ => self.left_out += 1,
        }
    }

    /// The time from the start to the last thing said.
    pub fn talked_for(&self) -> Duration {
        self.latest - self.began
    }

    /// `<` marks what the submission read, and `>` what it printed.
    pub fn shown(&self) -> Message {
        let show = |line: &Line| {
            let mark = if line.speaker == Speaker::Submission { '>' } else { '<' };
            Message::verbatim(format!(
                "{mark} {}",
                text::clip(text::from_bytes(&line.start).trim_end(), LINE_BYTES)
            ))
        };
        if self.last.is_empty() {
            return msg!(dialogue_empty);
        }
        let gap = (self.left_out > 0).then(|| msg!(dialogue_gap, count = self.left_out));
        Message::list(Joint::Lines, self.first.iter().map(show).chain(gap).chain(self.last.iter().map(show)))
    }
}
