//! The results folder. A run's files are all written aside first and then moved into place, so
//! earlier results are replaced only by complete new ones.
//!
//! A ledger holds the hash of each file as it was written. One that a person has changed since,
//! or that the judge never wrote, is kept under another name instead of being overwritten. It also
//! lists the problems, so that one week's marks and adjustments are not taken for another's.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::sheet::shared;
use crate::base::error::{Error, IoContext, Result};
use crate::base::files::hash_of;
use crate::base::parallel::lock;
use crate::base::{files, paths};
use crate::os::interrupt;
use crate::results::{Code, Finding, Severity};

pub const LEDGER: &str = ".judge-results";
/// Stands in the place of the hash on the ledger's line for a problem.
const PROBLEM: &str = "problem";
const STAGING: &str = ".judge-new";

/// A file's name and the hash of its content.
type Entries = BTreeSet<(String, String)>;

pub struct Output {
    dir: PathBuf,
    earlier: Entries,
    problems: Vec<String>,
    written: Mutex<Entries>,
    _lock: File,
}

impl Output {
    pub fn open(dir: &Path, problems: Vec<String>) -> Result<Self> {
        fs::create_dir_all(dir).cannot("make this folder", dir)?;
        let folder = File::open(dir).cannot("open this folder", dir)?;
        if matches!(folder.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::new("another judge is writing its results here")
                .path(dir)
                .advice("wait for it to end"));
        }
        // What a killed run left behind.
        let _ = fs::remove_dir_all(dir.join(STAGING));
        fs::create_dir(dir.join(STAGING))
            .and_then(|()| fs::remove_dir(dir.join(STAGING)))
            .cannot("write here", dir)?;
        let ledger = fs::read_to_string(dir.join(LEDGER)).unwrap_or_default();
        let lines = ledger.lines().filter_map(|line| line.split_once(' '));
        let (graded, entries): (Vec<_>, Vec<_>) = lines.partition(|(hash, _)| *hash == PROBLEM);
        let graded: Vec<&str> = graded.into_iter().map(|(_, slug)| slug).collect();
        if !graded.is_empty() && !problems.iter().any(|slug| graded.contains(&slug.as_str())) {
            return Err(Error::new(format!("this folder holds the marks for {}", graded.join(", ")))
                .path(dir)
                .advice("give each assignment its own folder with --out"));
        }
        let inside =
            entries.into_iter().filter(|(_, name)| name.split('/').all(|part| !["", ".."].contains(&part)));
        let earlier = inside.map(|(hash, name)| (name.to_owned(), hash.to_owned())).collect();
        Ok(Self { dir: dir.to_owned(), earlier, problems, written: Mutex::default(), _lock: folder })
    }

    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let hash = blake3::hash(bytes).to_hex().to_string();
        if hash_of(&self.dir.join(name)).as_ref() == Some(&hash) {
            lock(&self.written).insert((name.to_owned(), hash));
            return Ok(());
        }
        self.add_with(name, |out| out.write_all(bytes))
    }

    pub fn add_with(&self, name: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.dir.join(STAGING).join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.dir))?;
            let mut out = BufWriter::with_capacity(1 << 16, File::create(&path)?);
            fill(&mut out)?;
            out.flush()
        };
        write().cannot("write it", &self.dir.join(name))?;
        lock(&self.written).insert((name.to_owned(), hash_of(&path).unwrap_or_default()));
        Ok(())
    }

    /// Moves everything into place, and removes what the last run wrote and this one did not.
    /// Says which files were kept under another name, and which filled sheets were removed.
    pub fn commit(self) -> Result<Vec<Finding>> {
        let written = std::mem::take(&mut *lock(&self.written));
        let is_ours = |name: &String| {
            hash_of(&self.dir.join(name)).map(|hash| self.earlier.contains(&(name.clone(), hash)))
        };
        let names: BTreeSet<&String> = written.iter().map(|(name, _)| name).collect();
        let staged: Vec<&String> =
            names.iter().copied().filter(|name| self.dir.join(STAGING).join(name).exists()).collect();
        let edited: Vec<&String> =
            staged.iter().copied().filter(|name| is_ours(name) == Some(false)).collect();
        let stale = self
            .earlier
            .iter()
            .map(|(name, _)| name)
            .filter(|name| !names.contains(name) && is_ours(name) == Some(true));
        let stale: BTreeSet<&String> = stale.collect();

        let _uninterrupted = interrupt::defer();
        // Should the judge be killed halfway, the files of both runs are known for its own.
        self.write_ledger(self.earlier.union(&written))?;
        let mut findings: Vec<Finding> =
            edited.into_iter().map(|name| keep_aside(&self.dir.join(name))).collect::<Result<_>>()?;
        for name in staged {
            let path = self.dir.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.dir))
                .and_then(|()| fs::rename(self.dir.join(STAGING).join(name), &path))
                .cannot("replace it", &path)?;
        }
        for path in stale.into_iter().map(|name| self.dir.join(name)) {
            fs::remove_file(&path).cannot("remove it", &path)?;
            if path.parent() == Some(&self.dir) {
                let message = "this copy held the earlier marks, and was removed; --fill writes it afresh";
                findings.push(Finding::warning(Code::StaleResult, message).path(&path));
            }
        }
        self.write_ledger(written.iter())?;
        Ok(findings)
    }

    fn write_ledger<'a>(&self, entries: impl Iterator<Item = &'a (String, String)>) -> Result<()> {
        let problems = self.problems.iter().map(|slug| format!("{PROBLEM} {slug}\n"));
        let entries = entries.map(|(name, hash)| format!("{hash} {name}\n"));
        files::write(&self.dir.join(LEDGER), problems.chain(entries).collect::<String>())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.dir.join(STAGING));
    }
}

/// Refuses results that would mix with the download, or hide a part of it: the intake passes over them.
pub(super) fn check_apart(download: &Path, out: Option<&Path>) -> Result<()> {
    let is_a_sheet =
        |path: &PathBuf| ["csv", "xlsx", "xls", "ods", "json"].contains(&paths::extension(path).as_str());
    let holds_work = |out: &Path| {
        !out.join(LEDGER).exists()
            && !files::walk(out, files::MAX_DEPTH).is_ok_and(|all| all.iter().all(is_a_sheet))
    };
    let cause = match (download.canonicalize(), out.and_then(|out| out.canonicalize().ok())) {
        (Ok(download), Some(out)) if out == download => "--out names the download itself",
        (Ok(download), Some(out)) if out.starts_with(&download) && holds_work(&out) => {
            "--out names a folder of the download that may hold a student's work"
        }
        (Ok(download), Some(out)) if download.starts_with(out.join("feedback")) => {
            "the download lies where --out puts the feedback pages"
        }
        _ if download.join(LEDGER).exists() => {
            let advice = format!(
                "if it is the download, move {LEDGER}, feedback/ and the grades and reports out of it"
            );
            let cause = "this folder holds the results of a run, as an earlier --out named it";
            return Err(Error::new(cause).path(download).advice(advice));
        }
        _ => return Ok(()),
    };
    Err(Error::new(cause)
        .path(out.unwrap_or(download))
        .advice("give the results a folder of their own, such as --out results"))
}

fn keep_aside(path: &Path) -> Result<Finding> {
    let free = shared::name_to_keep(path);
    fs::rename(path, &free).cannot("move it aside", path)?;
    let message = format!(
        "this file had been changed by hand, and is kept as {}; marks that should survive a regrade go into adjustments.csv",
        paths::name(&free)
    );
    Ok(Finding::new(Severity::Warning, Code::EditedResult, message).path(path))
}
