//! A test's files as programs get them: hashed for the cache, and cleaned where they need it.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tempfile::TempPath;

use crate::base::clean::{self, Dirt};
use crate::base::error::{IoContext, Result};
use crate::base::{files, scratch};
use crate::cache::Key;
use crate::problem::{Problem, Test};

pub struct TestData {
    pub input: DataFile,
    pub answer: Option<DataFile>,
}

impl TestData {
    /// Hashing is needed only for `key`, and costs a fifth of a second a gigabyte.
    pub fn inspect(problem: &Problem, test: &Test, hash: bool) -> Result<Self> {
        let inspect = |path| DataFile::inspect(path, problem.raw, hash);
        Ok(Self { input: inspect(&test.input)?, answer: test.answer.as_deref().map(inspect).transpose()? })
    }

    pub fn key(&self) -> Key {
        self.answer
            .iter()
            .fold(Key::of("data").key(self.input.digest), |key, answer| key.key(answer.digest))
            .finish()
    }

    /// Whether the files are still those that were hashed: someone may edit a test during a run.
    pub fn is_unchanged(&self) -> bool {
        self.answer
            .iter()
            .chain([&self.input])
            .all(|file| file.original.metadata().is_ok_and(|now| stamp(&now) == file.stamp))
    }

    /// The answer, or an empty file where a checker needs none.
    pub fn answer_path(&self) -> Result<&Path> {
        self.answer.as_ref().map_or(Ok(Path::new("/dev/null")), DataFile::path)
    }
}

pub struct DataFile {
    original: PathBuf,
    digest: Key,
    dirt: Dirt,
    /// Programs run without root's power to read other people's files, so they get a copy.
    is_foreign: bool,
    stamp: [i64; 4],
    copy: OnceLock<Result<TempPath>>,
}

impl DataFile {
    pub fn inspect(path: &Path, raw: bool, hash: bool) -> Result<Self> {
        let file = files::open(path)?;
        let about = file.metadata().cannot("read it", path)?;
        let mut hasher = blake3::Hasher::new();
        let feed = |chunk: &[u8]| {
            if hash {
                hasher.update(chunk);
            }
        };
        let dirt = if raw && !hash {
            Dirt::default()
        } else {
            clean::inspect(&file, about.len(), feed).cannot("read it", path)?
        };
        Ok(Self {
            original: std::path::absolute(path).cannot("read it", path)?,
            digest: hasher.finalize().into(),
            dirt: if raw { Dirt::default() } else { dirt },
            is_foreign: needs_roots_power(path, &about),
            stamp: stamp(&about),
            copy: OnceLock::new(),
        })
    }

    pub fn digest(&self) -> Key {
        self.digest
    }

    /// The absolute path of the clean content.
    pub fn path(&self) -> Result<&Path> {
        if self.dirt.is_clean() && !self.is_foreign {
            return Ok(&self.original);
        }
        self.copy.get_or_init(|| self.write_copy()).as_deref().map_err(Clone::clone)
    }

    pub fn open(&self) -> Result<File> {
        let path = self.path()?;
        File::open(path).cannot("read it", path)
    }

    fn write_copy(&self) -> Result<TempPath> {
        let (mut original, folder) = (files::open(&self.original)?, scratch::root()?);
        let mut write = || {
            let mut copy = BufWriter::new(tempfile::NamedTempFile::with_prefix_in("data-", folder)?);
            if self.dirt.is_clean() {
                io::copy(&mut original, &mut copy)?;
            } else {
                clean::copy_clean(&original, self.dirt, &mut copy)?;
            }
            copy.flush()?;
            io::Result::Ok(copy.into_inner()?.into_temp_path())
        };
        write().cannot("copy a test here", folder).map_err(scratch::as_machine_fault)
    }
}

fn stamp(file: &Metadata) -> [i64; 4] {
    [file.ino() as i64, file.len() as i64, file.ctime(), file.ctime_nsec()]
}

/// Whether this is root, reading a file that only its capabilities let it read.
fn needs_roots_power(path: &Path, file: &Metadata) -> bool {
    let allows =
        |about: &Metadata, bit: u32| about.mode() & if about.uid() == 0 { bit << 6 } else { bit } != 0;
    let can_reach = || {
        path.canonicalize().is_ok_and(|real| {
            real.ancestors().skip(1).all(|dir| dir.metadata().is_ok_and(|about| allows(&about, 1)))
        })
    };
    rustix::process::geteuid().is_root() && !(allows(file, 4) && (file.uid() == 0 || can_reach()))
}
