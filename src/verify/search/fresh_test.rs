//! A test that is made on the spot.

use std::fs::File;
use std::io::{self, Write};

use tempfile::{NamedTempFile, TempPath};

use crate::base::error::{Action, IoContext, Result};
use crate::base::scratch;
use crate::problem::Test;
use crate::results::TestResult;

/// A valid input, as a test whose files last as long as it does.
pub struct FreshTest {
    pub input: String,
    pub test: Test,
    pub answer_bytes: u64,
    /// The oracle broke a limit here, so only crashes and broken limits can be judged.
    pub is_too_hard: bool,
    files: Vec<TempPath>,
}

impl FreshTest {
    /// It takes its limits and its checker from `model`.
    pub(super) fn new(input: &str, model: &Test) -> Result<Self> {
        let file = temporary(|file| file.write_all(input.as_bytes()))?;
        let (name, path) = ("fresh".to_owned(), file.to_path_buf());
        let test = Test { name, input: path, answer: None, recipe: None, sample: false, ..model.clone() };
        Ok(Self { input: input.to_owned(), test, answer_bytes: 0, is_too_hard: false, files: vec![file] })
    }

    pub(super) fn set_answer(&mut self, output: &mut File) -> Result<()> {
        let answer = temporary(|file| {
            io::Seek::rewind(output)?;
            io::copy(output, file).map(|bytes| self.answer_bytes = bytes)
        })?;
        self.test.answer = Some(answer.to_path_buf());
        self.files.push(answer);
        Ok(())
    }
}

pub struct Failure {
    pub fresh: FreshTest,
    pub result: TestResult,
}

/// A file in the scratch folder that lasts until it is dropped.
pub fn temporary(fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<TempPath> {
    let folder = scratch::root()?;
    let write = || {
        let mut file = NamedTempFile::with_prefix_in("fresh-", folder)?;
        fill(file.as_file_mut())?;
        io::Result::Ok(file.into_temp_path())
    };
    write().cannot(Action::WriteTest, folder).map_err(scratch::as_machine_fault)
}

/// Equal for inputs that differ only in spacing.
pub fn fingerprint(input: &str) -> blake3::Hash {
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    blake3::hash(tokens.join(" ").as_bytes())
}
