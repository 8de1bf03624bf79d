//! A test's files as programs get them: hashed for the cache, and cleaned where they need it.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tempfile::TempPath;

use super::encoding::{Certainty, Reading, is_cleaned_beside_test};
use crate::base::bytes::Bytes;
use crate::base::clean::{self, Cleaning, Content, Scan};
use crate::base::encoding::Encoding;
use crate::base::error::{Action, IoContext, Result};
use crate::base::units::MIB;
use crate::base::{files, scratch};
use crate::cache::{Cache, Key, KeyBuilder};
use crate::os::{self, Stamp};
use crate::problem::{Problem, Test};
use crate::source::SourceFile;

/// Below this size, hashing a file again is quicker than looking up its hash.
const REMEMBERED_FROM: u64 = MIB;
const COMPARED_BY_HASH_BELOW: usize = 1024;
/// The kinds of file whose scan is remembered, each by its position here.
const REMEMBERED: [Content; 4] = [Content::Ascii, Content::Utf8, Content::Binary, Content::Unknown];

pub struct TestData {
    pub input: DataFile,
    pub answer: Option<DataFile>,
}

impl TestData {
    /// Hashing is needed only for `key`.
    pub fn inspect(problem: &Problem, test: &Test, hash: bool) -> Result<Self> {
        let inspect = |path| DataFile::read(path, Some(problem), hash);
        Ok(Self { input: inspect(&test.input)?, answer: test.answer.as_deref().map(inspect).transpose()? })
    }

    /// As `inspect` with hashing, but a large file that has not changed is not read again.
    pub fn recall(problem: &Problem, test: &Test, cache: &Cache) -> Result<Self> {
        let recall = |path| DataFile::remember(path, Some(problem), cache);
        Ok(Self { input: recall(&test.input)?, answer: test.answer.as_deref().map(recall).transpose()? })
    }

    pub fn key(&self) -> Key {
        self.answer
            .iter()
            .fold(Key::of("data").key(self.input.key()), |key, answer| key.key(answer.key()))
            .finish()
    }

    /// Whether the files are still those that were hashed: someone may edit a test during a run.
    pub fn is_unchanged(&self) -> bool {
        self.answer.iter().chain([&self.input]).all(|file| Stamp::of(&file.original) == Some(file.stamp))
    }

    /// The answer, or an empty file where a checker needs none.
    pub fn answer_path(&self) -> Result<&Path> {
        self.answer.as_ref().map_or(Ok(Path::new(os::files::NULL_DEVICE)), DataFile::path)
    }
}

pub struct DataFile {
    original: PathBuf,
    digest: Key,
    size: u64,
    pub reading: Reading,
    /// A program might be unable to open the original, for its owner, its file system or its name, and gets a copy.
    is_foreign: bool,
    stamp: Stamp,
    copy: OnceLock<Result<TempPath>>,
    other_readings: OnceLock<Result<Vec<(Encoding, TempPath)>>>,
}

impl DataFile {
    /// One of a problem's test files, or a file that may become one. It is not hashed.
    pub fn of(problem: &Problem, path: &Path) -> Result<Self> {
        Self::read(path, Some(problem), false)
    }

    /// A file that programs get byte for byte.
    pub fn raw(path: &Path) -> Result<Self> {
        Self::read(path, None, false)
    }

    /// A file that a test gives or expects. Text is cleaned as an input is, but not in another judge's package.
    pub fn beside_test(problem: &Problem, path: &Path, hash: bool) -> Result<Self> {
        Self::read(path, is_cleaned_beside_test(problem, path).then_some(problem), hash)
    }

    /// Covers the files that a test gives or expects, and how they are read.
    pub fn key_of_all(problem: &Problem, all: &[SourceFile]) -> Result<Key> {
        let add = |key: KeyBuilder, file: &SourceFile| {
            Ok(key.key(Self::beside_test(problem, &file.path, true)?.key()))
        };
        all.iter().try_fold(Key::of("files"), add).map(KeyBuilder::finish)
    }

    /// The hash of a file's bytes. With a cache, a large file that has not changed is not read again.
    pub fn digest_of(path: &Path, cache: Option<&Cache>) -> Result<Key> {
        let file =
            cache.map_or_else(|| Self::read(path, None, true), |cache| Self::remember(path, None, cache));
        Ok(file?.digest)
    }

    fn read(path: &Path, problem: Option<&Problem>, hash: bool) -> Result<Self> {
        let (file, about) = files::open_with_metadata(path)?;
        let scanned = match problem {
            _ if !hash && problem.is_none_or(|problem| problem.data.raw) => {
                (blake3::hash(b""), Scan::default())
            }
            _ => scan(&file, &about, hash).cannot(Action::Read, path)?,
        };
        Self::new(path, problem, (&file, &about), scanned)
    }

    fn remember(path: &Path, problem: Option<&Problem>, cache: &Cache) -> Result<Self> {
        let (file, about) = files::open_with_metadata(path)?;
        let stamp = Stamp::of_open(&file, &about);
        let key = (about.len() >= REMEMBERED_FROM && stamp.has_settled())
            .then(|| Key::of("scan of a file that needs no cleaning").value(&(path, stamp)).finish());
        let known = key.and_then(|key| {
            let entry = cache.get(key)?;
            let (&kind, digest) = entry.split_first()?;
            let scan = Scan { content: *REMEMBERED.get(usize::from(kind))?, ..Scan::default() };
            Some((blake3::Hash::from_slice(digest).ok()?, scan))
        });
        let (digest, scan) =
            known.map_or_else(|| scan(&file, &about, true), Ok).cannot(Action::Read, path)?;
        if let Some(key) = key.filter(|_| known.is_none() && scan.cleaning(None).is_needless())
            && let Some(kind) = REMEMBERED.iter().position(|content| *content == scan.content)
        {
            cache.put(key, &[&[kind as u8], &digest.as_bytes()[..]].concat());
        }
        Self::new(path, problem, (&file, &about), (digest, scan))
    }

    fn new(
        path: &Path,
        problem: Option<&Problem>,
        (file, about): (&File, &Metadata),
        (digest, scan): (blake3::Hash, Scan),
    ) -> Result<Self> {
        let reading = problem.map(|problem| Reading::after(scan, problem, path, file)).transpose();
        let original = std::path::absolute(path).cannot(Action::Read, path)?;
        let is_foreign = os::files::needs_roots_power(path, about)
            || !os::machine::keeps_rules(path)
            || !os::files::suits_any_program(&original);
        Ok(Self {
            original,
            digest: digest.into(),
            size: about.len(),
            reading: reading.cannot(Action::Read, path)?.unwrap_or_default(),
            other_readings: OnceLock::new(),
            is_foreign,
            stamp: Stamp::of_open(file, about),
            copy: OnceLock::new(),
        })
    }

    /// Covers the bytes, and how they are read.
    fn key(&self) -> Key {
        Key::of("file").key(self.digest).value(&self.reading).finish()
    }

    /// Whether a small output is known to be this very file, which then need not be opened.
    pub fn is_known_to_equal(&self, output: &File) -> bool {
        let mut bytes = [0; COMPARED_BY_HASH_BELOW];
        // A file that was not hashed has the hash of an empty one.
        self.reading.cleaning.is_needless()
            && self.size < COMPARED_BY_HASH_BELOW as u64
            && output.read_from(0, &mut bytes).is_ok_and(|size| {
                size as u64 == self.size && Key::from(blake3::hash(&bytes[..size])) == self.digest
            })
    }

    /// The absolute path of the clean content.
    pub fn path(&self) -> Result<&Path> {
        if self.reading.cleaning.is_needless() && !self.is_foreign {
            return Ok(&self.original);
        }
        self.copy
            .get_or_init(|| Ok(self.write_copy(self.reading.cleaning)?.0))
            .as_deref()
            .map_err(Clone::clone)
    }

    pub fn open(&self) -> Result<File> {
        let path = self.path()?;
        File::open(path).cannot(Action::Read, path)
    }

    /// Clean copies in the other encodings that the file may be in.
    pub fn other_readings(&self) -> Result<&[(Encoding, TempPath)]> {
        let Reading { content, cleaning, certainty } = self.reading;
        let read = || {
            let mut copies = Vec::new();
            let rarer = Encoding::OF_TEXTS.into_iter().filter(|_| certainty != Certainty::Known);
            for encoding in Encoding::USUAL.into_iter().chain(rarer) {
                if !matches!(content, Content::Declared(_))
                    && encoding != cleaning.from.unwrap_or(Encoding::UTF_8)
                {
                    let (copy, is_text) = self.write_copy(Cleaning { from: Some(encoding), ..cleaning })?;
                    copies.extend(is_text.then_some((encoding, copy)));
                }
            }
            Ok(copies)
        };
        self.other_readings.get_or_init(read).as_deref().map_err(Clone::clone)
    }

    /// Also says whether all of the bytes meant something.
    fn write_copy(&self, cleaning: Cleaning) -> Result<(TempPath, bool)> {
        let (original, folder) = (files::open(&self.original)?, scratch::root()?);
        let write = || {
            let mut copy = BufWriter::new(tempfile::NamedTempFile::with_prefix_in("data-", folder)?);
            let is_text = clean::copy(&original, cleaning, &mut copy)?;
            copy.flush()?;
            io::Result::Ok((copy.into_inner()?.into_temp_path(), is_text))
        };
        write().cannot(Action::CopyTest, folder).map_err(scratch::as_machine_fault)
    }
}

fn scan(file: &File, about: &Metadata, hash: bool) -> io::Result<(blake3::Hash, Scan)> {
    let mut hasher = blake3::Hasher::new();
    // The known length saves the read that would only find the end.
    let scan = clean::scan(file.take(about.len()), about.len(), |chunk| {
        if hash {
            hasher.update(chunk);
        }
    })?;
    Ok((hasher.finalize(), scan))
}
