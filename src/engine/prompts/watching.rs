//! Running a program once more with its input typed, to see where in its output it reads.
//!
//! A file would be read ahead in one go, so the input is typed a character at a time. The judged run
//! keeps its file and its limits; this one counts only if it prints the same.

use std::sync::Arc;
use std::time::Duration;

use walkdir::WalkDir;

use super::buffering::Buffering;
use crate::base::bytes::Bytes;
use crate::base::encoding::Encoding;
use crate::base::error::{Action, IoContext, Result};
use crate::base::units::MIB;
use crate::base::{files, paths};
use crate::compare::prompts::{Stretch, Transcript};
use crate::engine::Engine;
use crate::engine::trial::Trial;
use crate::sandbox::{MOST_PIECE_BYTES, Printout, Streams, Typing};
use crate::toolchain::Program;

/// The most input that is typed, and the most output in which prompts are sought.
pub const MOST_BYTES: u64 = 4 * MIB;
/// After this many pieces the input goes a word at a time, and after `MOST_WORDS` in blocks.
const MOST_CHARACTERS: usize = 500;
const MOST_WORDS: usize = 2500;
/// The program sleeps while it waits for the typist.
const TYPING_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Characters,
    /// For a program that takes whatever one read gives it for a whole line.
    Lines,
}

/// A typed run, still in bytes.
pub struct Watched {
    input: Vec<u8>,
    pub output: Vec<u8>,
    /// At each read, how many bytes had been typed and how many printed.
    reads: Vec<(usize, usize)>,
    taken: usize,
    is_exact: bool,
    source: Arc<str>,
}

impl Engine {
    /// `None` if no typed run ends as one on a file does and prints what `is_usual` accepts.
    pub(super) fn watch(&self, trial: Trial, is_usual: &dyn Fn(&[u8]) -> bool) -> Result<Option<Watched>> {
        let path = trial.data.input.path()?;
        let input = trial.data.input.open()?.slice(0, MOST_BYTES as usize + 1).cannot(Action::Read, path)?;
        if input.len() as u64 > MOST_BYTES {
            return Ok(None);
        }

        let buffering = Buffering::of(&trial.program.language);
        let tries = [(Pace::Characters, buffering.terminal), (Pace::Lines, false)];
        for (pace, terminal) in tries {
            let pieces = cut(&input, pace);
            let typing = Typing { pieces: pieces.iter().map(|piece| piece.to_vec()).collect(), terminal };
            let Some(printout) = self.type_into(trial, typing, buffering.env)? else { continue };
            if !is_usual(&printout.output) {
                continue;
            }

            let mut ends = vec![0];
            ends.extend(
                pieces.iter().scan(0, |end, piece| Some(*end + piece.len()).inspect(|&next| *end = next)),
            );
            let typed_before = |read: usize| ends.get(read).copied().unwrap_or(input.len());
            let source = source_of(trial.program);
            let saw_each_read = printout.is_exact && pace == Pace::Characters && pieces.len() <= MOST_WORDS;
            return Ok(Some(Watched {
                reads: printout
                    .lengths
                    .iter()
                    .enumerate()
                    .map(|(read, &printed)| (typed_before(read), printed))
                    .collect(),
                taken: typed_before(printout.lengths.len()),
                is_exact: saw_each_read && !buffering.may_hold_back(&source),
                output: printout.output,
                input,
                source,
            }));
        }
        Ok(None)
    }

    fn type_into(&self, trial: Trial, typing: Typing, env: &[&str]) -> Result<Option<Printout>> {
        let setup = self.set_up_run(trial, trial.data.input.path()?)?;
        let mut command = setup.command.clone();
        command.env.extend(env.iter().map(Into::into));
        command.limits.cpu *= 2;
        command.limits.wall += TYPING_TIME;
        command.limits.output = command.limits.output.min(MOST_BYTES);

        let terminal = typing.terminal;
        let running = match self.sandbox.start(command, Streams::Typed(typing)) {
            // A container may have no terminals.
            Err(_) if terminal => return Ok(None),
            running => running?,
        };
        let outcome = running.wait(trial.cancel)?;
        let has_exited = outcome.exit_code().is_some();
        Ok(outcome.printout.filter(|_| has_exited))
    }
}

impl Watched {
    pub fn transcript(&self, encoding: Encoding) -> Transcript {
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut start = 0;
        let reads = self.reads.iter().map(|&(typed, printed)| (Some(typed), printed));
        for (typed, end) in reads.chain([(None, self.output.len())]) {
            // A program that copies its input byte by byte reads in the middle of a character.
            let text = encoding.decode(&self.output[start..end]);
            let is_whole = typed.is_none() || !text.ends_with(char::REPLACEMENT_CHARACTER);
            if stretches.is_empty() || end > start && is_whole {
                stretches.push(Stretch { text: text.to_string(), typed });
                start = end;
            }
        }
        let Self { taken, is_exact, .. } = *self;
        Transcript { input: self.input.clone(), stretches, taken, is_exact, source: Arc::clone(&self.source) }
    }
}

fn cut(mut input: &[u8], pace: Pace) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while !input.is_empty() {
        let block = &input[..input.len().min(MOST_PIECE_BYTES)];
        let through = |is_last: fn(&u8) -> bool| block.iter().position(is_last).map(|at| at + 1);
        let length = match pace {
            _ if pieces.len() >= MOST_WORDS => None,
            Pace::Lines => through(|&byte| byte == b'\n'),
            Pace::Characters if pieces.len() >= MOST_CHARACTERS => through(u8::is_ascii_whitespace),
            Pace::Characters => Some(1 + block[1..].iter().take_while(|&&byte| byte & 0xC0 == 0x80).count()),
        };
        let (piece, rest) = input.split_at(length.unwrap_or(block.len()));
        pieces.push(piece);
        input = rest;
    }
    pieces
}

/// The text of a program's source files; nothing for one that was handed in built.
pub fn source_of(program: &Program) -> Arc<str> {
    let extension = paths::extension(program.main_name.as_ref());
    let entries = WalkDir::new(program.folder()).sort_by_file_name().into_iter().flatten();
    let sources = entries.filter(|entry| {
        let own = paths::extension(entry.path());
        entry.file_type().is_file()
            && !program.language.is_executable()
            && (own == extension || own.starts_with('h'))
    });
    sources.filter_map(|entry| files::read_text(entry.path()).ok()).collect::<String>().into()
}
