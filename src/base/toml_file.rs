//! Reading a TOML file, with errors that give the line and the nearest known key.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::encoding::{self, Choice, Encoding};
use super::error::{Error, Result, suggest};
pub use super::toml_values::{FORMAT_VERSION, Version, Words, as_typed, refusal};
use super::{files, text, toml_values};
use crate::message::{Message, msg};

#[derive(Clone, Copy)]
pub struct SizeLimit {
    pub bytes: u64,
    /// The parser takes over a kilobyte for each table, and a table needs only one of these signs.
    pub signs: usize,
}

const USUAL_LIMIT: SizeLimit = SizeLimit { bytes: 4 << 20, signs: 250_000 };

impl SizeLimit {
    fn admits(self, bytes: &[u8]) -> bool {
        bytes.len() as u64 <= self.bytes
            && bytes.iter().filter(|byte| b"=,.[{".contains(byte)).count() <= self.signs
    }
}

/// Another tool's settings, such as Cargo's. `None` if they cannot be read, which that tool will say.
pub fn foreign_table(text: &str) -> Option<toml::Table> {
    USUAL_LIMIT.admits(text.as_bytes()).then(|| toml::from_str(text).ok())?
}

pub struct TomlFile {
    pub path: PathBuf,
    pub text: String,
    /// The encoding that it was read in, if the user is to be told of that guess.
    pub guess: Option<Encoding>,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_in(path, None)
    }

    /// A file that is not UTF-8 is in the encoding that its own `encoding` key names, or else in `stated`.
    pub fn read_in(path: &Path, stated: Option<Encoding>) -> Result<Self> {
        Self::read_up_to(path, stated, USUAL_LIMIT)
    }

    pub fn read_up_to(path: &Path, stated: Option<Encoding>, limit: SizeLimit) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Key {
            encoding: Encoding,
        }
        let bytes = files::read(path, limit.bytes)?;
        if !limit.admits(&bytes) {
            return Err(Error::new(msg!(limits_toml_signs, most = limit.signs)).path(path));
        }
        // Line by line, since the whole may not parse until it is read rightly.
        let own = || {
            let lines = bytes.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"encoding"));
            lines.filter_map(|line| toml::from_str::<Key>(String::from_utf8_lossy(line).trim()).ok()).next()
        };
        let stated = own().map(|key| key.encoding).or(stated).filter(|_| str::from_utf8(&bytes).is_err());
        let choice = Choice::of_file(&bytes, stated);
        Ok(Self {
            path: path.to_owned(),
            text: text::decode_as(&bytes, choice.encoding),
            guess: choice.doubtful(),
        })
    }

    /// Stands for a file that does not exist.
    pub fn empty(path: PathBuf) -> Self {
        Self { path, text: String::new(), guess: None }
    }

    /// What else a text from this file may say, where its encoding is a guess.
    pub fn other_readings(&self, text: &str) -> Vec<String> {
        let Some(bytes) = self.guess.and_then(|guess| guess.encode(text)) else { return Vec::new() };
        let readings = encoding::readings(&bytes, Encoding::USUAL).into_iter();
        readings.map(|(_, other)| other.into_owned()).filter(|other| other != text).collect()
    }

    /// Adds to an error about this file that the guess at its encoding may be the cause.
    pub fn with_guess(&self, error: Error) -> Error {
        let Some(guess) = self.guess.filter(|_| error.path.as_ref() == Some(&self.path)) else {
            return error;
        };
        Error {
            message: error.message.with_further_advice(msg!(guess_of_settings, encoding = guess)),
            ..error
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.parse_advising(&|_| None)
    }

    /// `on_unknown_key` may give better advice for such a key than the nearest known one.
    pub fn parse_advising<T: DeserializeOwned>(
        &self,
        on_unknown_key: &dyn Fn(&str) -> Option<Message>,
    ) -> Result<T> {
        // A newer file's unknown keys are best explained by its version.
        #[derive(serde::Deserialize)]
        struct Header {
            #[serde(default, rename = "version")]
            _version: Version,
        }
        let explain = |error: toml::de::Error| self.explain(&error, on_unknown_key);
        toml::from_str(&self.text)
            .map_err(explain)
            .map_err(|error| toml::from_str::<Header>(&self.text).err().map_or(error, explain))
    }

    /// The 1-based line on which a span starts.
    pub fn line_of(&self, span: &Range<usize>) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..span.start.min(self.text.len())]).count()
    }

    pub fn error_at(&self, span: &Range<usize>, cause: Message) -> Error {
        Error::new(cause).path(&self.path).line(self.line_of(span))
    }

    fn explain(&self, error: &toml::de::Error, on_unknown_key: &dyn Fn(&str) -> Option<Message>) -> Error {
        let span = error.span().unwrap_or_default();
        let said = error.message().trim();
        let message = toml_values::take_refusal(said)
            .or_else(|| unknown_name(said, on_unknown_key))
            .unwrap_or_else(|| Message::verbatim(said.replace('\n', ", ")));

        let line = self.text.lines().nth(self.line_of(&span) - 1).unwrap_or_default();
        match message.advice() {
            Some(_) => self.error_at(&span, message),
            None => self.error_at(&span, message).advice(syntax_advice(line)),
        }
    }
}

/// Serde gives the unknown name and the known ones in its words alone, each between backticks.
fn unknown_name(said: &str, on_unknown_key: &dyn Fn(&str) -> Option<Message>) -> Option<Message> {
    let mut quoted = said.split('`').skip(1).step_by(2);
    let name = quoted.next()?;
    let nearest = suggest(name, quoted);

    if said.starts_with("unknown field") {
        Some(msg!(toml_unknown_key, name).with_advice(on_unknown_key(name).unwrap_or(nearest)))
    } else {
        said.starts_with("unknown variant").then(|| msg!(toml_unknown_value, name).with_advice(nearest))
    }
}

fn syntax_advice(line: &str) -> Message {
    match text::first_lookalike(line) {
        Some(character) => msg!(toml_line_has_lookalike, character),
        None if line.contains('\\') => msg!(toml_backslash),
        None => msg!(toml_correct_line, line = text::clip(line.trim(), 60)),
    }
}
