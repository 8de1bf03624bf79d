//! A test's files as programs get them: hashed for the cache, and cleaned where they need it.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use std::time::UNIX_EPOCH;

use tempfile::TempPath;

use crate::base::clean::{self, Dirt};
use crate::base::error::{IoContext, Result};
use crate::base::units::MIB;
use crate::base::{files, scratch};
use crate::cache::{Cache, Key};
use crate::problem::{Problem, Test};

/// Below this size, hashing a file again is quicker than looking up its hash.
const REMEMBERED_FROM: u64 = MIB;

pub struct TestData {
    pub input: DataFile,
    pub answer: Option<DataFile>,
}

impl TestData {
    /// Hashing is needed only for `key`.
    pub fn inspect(problem: &Problem, test: &Test, hash: bool) -> Result<Self> {
        let inspect = |path| DataFile::inspect(path, problem.raw, hash);
        Ok(Self { input: inspect(&test.input)?, answer: test.answer.as_deref().map(inspect).transpose()? })
    }

    /// As `inspect` with hashing, but a large file that has not changed is not read again.
    pub fn recall(problem: &Problem, test: &Test, cache: &Cache) -> Result<Self> {
        let recall = |path| DataFile::recall(path, problem.raw, cache);
        Ok(Self { input: recall(&test.input)?, answer: test.answer.as_deref().map(recall).transpose()? })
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
        let (file, about) = files::open_with_metadata(path)?;
        let (digest, dirt) = if raw && !hash {
            (blake3::hash(b""), Dirt::default())
        } else {
            scan(&file, &about, hash).cannot("read it", path)?
        };
        Self::new(path, &about, digest, if raw { Dirt::default() } else { dirt })
    }

    pub fn recall(path: &Path, raw: bool, cache: &Cache) -> Result<Self> {
        let (file, about) = files::open_with_metadata(path)?;
        // A file system's clock is coarse: a fresh file could change again and keep its stamp.
        let has_settled = || UNIX_EPOCH.elapsed().is_ok_and(|now| now.as_secs() as i64 - about.ctime() > 2);
        let key = (about.len() >= REMEMBERED_FROM && has_settled()).then(|| {
            Key::of("digest of a clean file")
                .value(&(path, about.dev(), about.mtime(), stamp(&about)))
                .finish()
        });
        let known = key.and_then(|key| blake3::Hash::from_slice(&cache.get(key)?).ok());
        let (digest, dirt) = known
            .map_or_else(|| scan(&file, &about, true), |digest| Ok((digest, Dirt::default())))
            .cannot("read it", path)?;
        if let Some(key) = key.filter(|_| known.is_none() && dirt.is_clean()) {
            cache.put(key, digest.as_bytes());
        }
        Self::new(path, &about, digest, if raw { Dirt::default() } else { dirt })
    }

    fn new(path: &Path, about: &Metadata, digest: blake3::Hash, dirt: Dirt) -> Result<Self> {
        Ok(Self {
            original: std::path::absolute(path).cannot("read it", path)?,
            digest: digest.into(),
            dirt,
            is_foreign: needs_roots_power(path, about),
            stamp: stamp(about),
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

fn scan(file: &File, about: &Metadata, hash: bool) -> io::Result<(blake3::Hash, Dirt)> {
    let mut hasher = blake3::Hasher::new();
    // The known length saves the read that would only find the end.
    let dirt = clean::inspect(file.take(about.len()), about.len(), |chunk| {
        if hash {
            hasher.update(chunk);
        }
    })?;
    Ok((hasher.finalize(), dirt))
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
    static IS_ROOT: LazyLock<bool> = LazyLock::new(|| rustix::process::geteuid().is_root());
    *IS_ROOT && !(allows(file, 4) && (file.uid() == 0 || can_reach()))
}
