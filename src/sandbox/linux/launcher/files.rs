//! How much a run has added to the paths that it may write.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::process::Pid;
use walkdir::WalkDir;

use crate::base::units::KIB;
use crate::sandbox::{Access, Grant};

/// Even an empty file takes this much room, so the limit on bytes bounds the number of files too.
const ROOM_OF_AN_ENTRY: u64 = 4 * KIB;
/// So many files may be made under the smallest limit.
const FEW_ENTRIES: u64 = 64;

pub struct Writable<'a> {
    paths: Vec<&'a Path>,
    at_start: Contents,
}

#[derive(Default)]
struct Contents {
    bytes: u64,
    entries: u64,
    /// A folder cannot be listed, and so could hold anything.
    is_partial: bool,
}

impl<'a> Writable<'a> {
    /// Takes stock before the run starts.
    pub fn new(grants: &'a [Grant]) -> Self {
        let writable = grants.iter().filter(|grant| grant.access == Access::Write);
        let paths: Vec<&Path> = writable.map(|grant| Path::new(&grant.path)).collect();
        Self { at_start: Contents::of(&paths), paths }
    }

    pub fn growth(&self) -> u64 {
        Contents::of(&self.paths).bytes.saturating_sub(self.at_start.bytes)
    }

    pub fn exceeds(&self, limit: u64, program: Pid) -> bool {
        if self.paths.is_empty() {
            return false;
        }
        let now = Contents::of(&self.paths);
        now.is_partial
            || now.bytes + self.removed_but_open(program) > self.at_start.bytes + limit
            || now.entries > self.at_start.entries + FEW_ENTRIES.max(limit / ROOM_OF_AN_ENTRY)
    }

    /// A file keeps its room until it is closed.
    fn removed_but_open(&self, program: Pid) -> u64 {
        let open = fs::read_dir(format!("/proc/{}/fd", program.as_raw_pid())).into_iter().flatten().flatten();
        let is_here = |file: &Path| self.paths.iter().any(|path| file.starts_with(path));
        let here = open.filter(|entry| fs::read_link(entry.path()).is_ok_and(|file| is_here(&file)));
        let mut removed: Vec<(u64, u64)> = here
            .filter_map(|entry| fs::metadata(entry.path()).ok())
            .filter(|file| file.nlink() == 0)
            .map(|file| (file.ino(), file.len()))
            .collect();
        removed.sort_unstable();
        removed.dedup_by_key(|(inode, _)| *inode);
        removed.iter().map(|(_, bytes)| bytes).sum()
    }
}

impl Contents {
    fn of(paths: &[&Path]) -> Self {
        let mut contents = Self::default();
        for entry in paths.iter().flat_map(WalkDir::new) {
            contents.entries += 1;
            match entry.and_then(|entry| entry.metadata()) {
                Ok(file) if file.is_file() => contents.bytes += file.len(),
                Ok(_) => {}
                // The program may remove or replace a file while it is being counted.
                Err(error) => {
                    let kind = error.io_error().map(std::io::Error::kind);
                    contents.is_partial |=
                        !matches!(kind, Some(ErrorKind::NotFound | ErrorKind::NotADirectory));
                }
            }
        }
        contents
    }
}
