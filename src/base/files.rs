//! Finding, reading and writing files without surprises.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::drafts::{self, DraftFile};
use super::encoding::Encoding;
use super::error::{Action, Error, IoContext, Result};
use super::paths::{name, stem};
use super::{text, units};
use crate::message::msg;
use crate::os;

/// How deep folders are searched.
pub const MAX_DEPTH: usize = 32;
/// The largest executable, and the most that the files of one program may have together.
pub const MAX_PROGRAM_BYTES: u64 = 256 * units::MIB;

/// Whether a file or folder is hidden, or was left by an archiver, a file manager or an editor.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with(['.', '~'])
        || (name.starts_with('#') && name.ends_with('#'))
        || ["~", ".bak", ".swp", ".orig", ":zone.identifier"].iter().any(|end| name.ends_with(end))
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// What lies directly in a folder, without litter, in natural order. A missing folder is empty.
pub fn list(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        entries => entries.cannot(Action::ListFolder, dir)?,
    };
    let mut named = Vec::new();
    for entry in entries {
        let path = entry.cannot(Action::ListFolder, dir)?.path();
        named.push((name(&path), path));
    }
    named.retain(|(name, _)| !is_litter(name));
    named.sort_by(|a, b| text::natural_order(&a.0, &b.0));
    Ok(named.into_iter().map(|(_, path)| path).collect())
}

/// The entry of a folder with this name, in any letter case.
pub fn find(dir: &Path, wanted: &str) -> Option<PathBuf> {
    let exact = dir.join(wanted);
    if exact.exists() {
        return Some(exact);
    }
    let mut entries = fs::read_dir(dir).ok()?.flatten();
    entries.find(|entry| entry.file_name().eq_ignore_ascii_case(wanted)).map(|entry| entry.path())
}

/// As [`find`], for many names: each folder is listed once.
#[derive(Default)]
pub struct Finder(HashMap<PathBuf, HashMap<OsString, PathBuf>>);

impl Finder {
    /// The entry beside a file that has its stem and this extension.
    pub fn beside(&mut self, file: &Path, extension: &str) -> Option<PathBuf> {
        let (dir, wanted) = (drafts::folder_of(file), format!("{}.{extension}", stem(file)));
        let list = || {
            let entries = fs::read_dir(dir).into_iter().flatten().flatten();
            entries.map(|entry| (entry.file_name().to_ascii_lowercase(), entry.path())).collect()
        };
        Some(dir.join(&wanted)).filter(|exact| exact.exists()).or_else(|| {
            let listed = self.0.entry(dir.to_owned()).or_insert_with(list);
            listed.get(&OsString::from(wanted.to_ascii_lowercase())).cloned()
        })
    }
}

/// Every file down to `depth` levels below a problem author's folder, without litter, in no
/// particular order. Links are followed, so this is not for a student's folder.
pub fn walk(dir: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(dir).min_depth(1).max_depth(depth).follow_links(true).into_iter();
    let mut found = Vec::new();
    for entry in entries.filter_entry(|entry| !is_litter(&name(entry.path()))) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => found.push(entry.into_path()),
            Ok(entry) if entry.file_type().is_dir() && entry.depth() == MAX_DEPTH => {
                return Err(Error::new(msg!(file_nested_too_deep, most = MAX_DEPTH)).path(entry.path()));
            }
            Ok(_) => {}
            // An editor's lock file is a link to nowhere.
            Err(error) if error.path().is_some_and(|path| path != dir && is_litter(&name(path))) => {}
            Err(error) => {
                let path = error.path().unwrap_or(dir).to_owned();
                // The walker's own wording repeats the path, and hides the cause.
                let cause = error.io_error().and_then(std::io::Error::raw_os_error);
                let error = cause.map_or_else(|| error.into(), std::io::Error::from_raw_os_error);
                return Err(error).cannot(Action::Read, &path);
            }
        }
    }
    Ok(found)
}

/// Opens a regular file. A named pipe or a device is refused instead of waited for.
pub fn open(path: &Path) -> Result<File> {
    open_with_metadata(path).map(|(file, _)| file)
}

pub fn open_with_metadata(path: &Path) -> Result<(File, fs::Metadata)> {
    let file = os::files::open_without_waiting(path).cannot(Action::Read, path)?;
    let about = file.metadata().cannot(Action::Read, path)?;
    if !about.is_file() {
        return Err(Error::new(msg!(file_not_regular)).path(path));
    }
    Ok((file, about))
}

/// Opens what a program wrote, if that is a regular file. The judge is outside the sandbox, so it
/// follows no link.
pub fn open_written(path: &Path) -> Option<File> {
    let file = os::files::open_without_following(path).ok()?;
    file.metadata().ok()?.is_file().then_some(file)
}

/// Reads a whole file, refusing one above `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let (file, about) = open_with_metadata(path)?;
    let size = about.len();
    if size > limit {
        let cause = msg!(file_too_large, size = units::size(size), limit = units::size(limit));
        return Err(Error::new(cause).path(path));
    }
    // By itself, a file would ask the system for its size and position again.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(u64::MAX).read_to_end(&mut bytes).cannot(Action::Read, path)?;
    Ok(bytes)
}

/// Reads a text file in any common encoding, with LF line ends.
pub fn read_text(path: &Path) -> Result<String> {
    read_text_up_to(path, text::MAX_TEXT_BYTES)
}

/// As [`read_text`], with another limit.
pub fn read_text_up_to(path: &Path, limit: u64) -> Result<String> {
    read(path, limit).map(text::decode_owned)
}

/// Whether a file states a text encoding, or else has no zero byte near its start.
pub fn is_text(path: &Path) -> bool {
    start_of(path).is_some_and(|start| Encoding::declared_by(&start).is_some() || !start.contains(&0))
}

/// [`text::is_data_text`] of a file's start.
pub fn is_data_text(path: &Path) -> bool {
    start_of(path).is_some_and(|start| text::is_data_text(&start))
}

fn start_of(path: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    open(path).ok()?.take(64 << 10).read_to_end(&mut start).ok().map(|_| start)
}

/// The standard input of a program that is given none.
pub fn empty() -> Result<File> {
    let path = Path::new(os::files::NULL_DEVICE);
    File::open(path).cannot(Action::Read, path)
}

/// The hash of a file's content, or `None` if it cannot be read.
pub fn hash_of(path: &Path) -> Option<String> {
    Some(blake3::Hasher::new().update_reader(open(path).ok()?).ok()?.finalize().to_hex().to_string())
}

/// As [`hash_of`], for a file that is refused if it is huge. Of such a one, only the size and the start count.
pub fn quick_hash_of(path: &Path) -> Option<String> {
    let (file, about) = open_with_metadata(path).ok()?;
    let (mut hasher, mut most) = (blake3::Hasher::new(), MAX_PROGRAM_BYTES);
    if about.len() > most {
        hasher.update(&about.len().to_le_bytes());
        most = units::MIB;
    }
    Some(hasher.update_reader(file.take(most)).ok()?.finalize().to_hex().to_string())
}

/// An error if another program keeps the file from being replaced or removed.
pub fn ensure_not_held(path: &Path) -> Result<()> {
    if os::files::is_held(path) { Err(Error::new(msg!(windows_file_held)).path(path)) } else { Ok(()) }
}

/// Replaces a file in one step, making its folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(bytes.as_ref()))
}

/// As [`write`], for content that is streamed.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    draft(path, fill)?.put_in_place().cannot(Action::Write, path)
}

/// The first half of [`write_with`], for files that must appear together.
pub fn draft(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<DraftFile> {
    let dir = drafts::folder_of(path);
    fs::create_dir_all(dir).cannot(Action::MakeFolder, dir)?;
    let mut draft = DraftFile::beside(path).cannot(Action::Write, path)?;
    fill(draft.file()).cannot(Action::Write, path)?;
    Ok(draft)
}
