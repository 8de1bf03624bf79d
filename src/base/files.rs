//! Finding, reading and writing files without surprises.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::encoding::Encoding;
use super::error::{Error, IoContext, Result};
use super::names::without_controls;
use super::{interrupt, scratch, text, units};
use crate::message::msg;

/// How deep folders are searched.
pub const MAX_DEPTH: usize = 32;

/// Whether a file or folder is hidden, or was left by an archiver, a file manager or an editor.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with(['.', '~'])
        || (name.starts_with('#') && name.ends_with('#'))
        || ["~", ".bak", ".swp", ".orig", ":zone.identifier"].iter().any(|end| name.ends_with(end))
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// A path as text on one line, whatever the encoding of its name.
pub fn as_text(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    let guessed = || {
        let names = path.as_os_str().as_encoded_bytes().split(|&byte| byte == b'/');
        names.map(|name| Encoding::of_lone_name(name).decode(name)).collect::<Vec<_>>().join("/")
    };
    without_controls(path.to_str().map_or_else(guessed, str::to_owned))
}

pub fn name(path: &Path) -> String {
    as_text(path.file_name().unwrap_or_default())
}

pub fn stem(path: &Path) -> String {
    as_text(path.file_stem().unwrap_or_default())
}

/// The extension in lower case, or an empty string.
pub fn extension(path: &Path) -> String {
    as_text(path.extension().unwrap_or_default()).to_lowercase()
}

/// A path as messages show it: relative to the current folder where it lies below that.
pub fn shown(path: &Path) -> String {
    if let Some(inside) = scratch::inside_package(path) {
        return as_text(inside);
    }
    static CURRENT: OnceLock<PathBuf> = OnceLock::new();
    let current = CURRENT.get_or_init(|| std::env::current_dir().unwrap_or_default());
    match path.strip_prefix(current) {
        Ok(rest) if rest.as_os_str().is_empty() => ".".to_owned(),
        Ok(rest) => as_text(rest),
        Err(_) => as_text(path),
    }
}

/// What lies directly in a folder, without litter, in natural order. A missing folder is empty.
pub fn list(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        entries => entries.cannot("list this folder", dir)?,
    };
    let mut named = Vec::new();
    for entry in entries {
        let path = entry.cannot("list this folder", dir)?.path();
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
                return Err(error).cannot("read it", &path);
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
    let file =
        File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).cannot("read it", path)?;
    let about = file.metadata().cannot("read it", path)?;
    if !about.is_file() {
        return Err(Error::new(msg!(file_not_regular)).path(path));
    }
    Ok((file, about))
}

/// Opens what a program wrote, if that is a regular file. The judge is outside the sandbox, so it
/// follows no link.
pub fn open_written(path: &Path) -> Option<File> {
    let file =
        File::options().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path).ok()?;
    file.metadata().ok()?.is_file().then_some(file)
}

/// The standard input of a program that is given none.
pub fn empty() -> Result<File> {
    let path = Path::new("/dev/null");
    File::open(path).cannot("read it", path)
}

/// Reads a whole file, refusing one above `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let (mut file, about) = open_with_metadata(path)?;
    let size = about.len();
    if size > limit {
        let cause = msg!(file_too_large, size = units::size(size), limit = units::size(limit));
        return Err(Error::new(cause).path(path));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).cannot("read it", path)?;
    Ok(bytes)
}

/// The hash of a file's content, or `None` if it cannot be read.
pub fn hash_of(path: &Path) -> Option<String> {
    Some(blake3::Hasher::new().update_reader(open(path).ok()?).ok()?.finalize().to_hex().to_string())
}

/// Replaces a file in one step, making its folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(bytes.as_ref()))
}

/// As [`write`], for content that is streamed.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let dir = path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(dir).cannot("make this folder", dir)?;
    let _uninterrupted = interrupt::defer();
    let write = || {
        let mut draft = tempfile::Builder::new()
            .prefix(".judge-")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(dir)?;
        if let Ok(old) = fs::metadata(path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file_mut())?;
        draft.persist(path).map(drop).map_err(io::Error::from)
    };
    write().cannot("write it", path)
}
