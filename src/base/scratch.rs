//! The one temporary folder of this process.
//!
//! The folder is locked for as long as the process lives, so the next run can tell one that a
//! killed judge left behind from one that is in use, and sweep it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::error::{Action, Error, Fault, IoContext, Result};
use super::paths::SCRATCH_PREFIX;
use super::units::MIB;
use crate::message::msg;
use crate::os::{self, RealPath};

static ROOT: OnceLock<Result<PathBuf>> = OnceLock::new();
static LOCK: Mutex<Option<File>> = Mutex::new(None);

/// The folder, made on first use and removed when the process ends.
pub fn root() -> Result<&'static Path> {
    ROOT.get_or_init(|| create().map_err(as_machine_fault))
        .as_ref()
        .map(PathBuf::as_path)
        .map_err(Error::clone)
}

/// A new empty folder, removed when it is dropped (or, after `keep`, when the process ends).
pub fn dir(purpose: &str) -> Result<TempDir> {
    let root = root()?;
    TempDir::with_prefix_in(format!("{purpose}-"), root)
        .cannot(Action::MakeTemporaryFolder, root)
        .map_err(as_machine_fault)
}

/// Whether a file lies in a folder that [`dir`] made for this purpose.
pub fn is_for(purpose: &str, file: &Path) -> bool {
    let below = root().ok().and_then(|root| file.strip_prefix(root).ok());
    below.and_then(|below| below.to_str()?.split_once('-')).is_some_and(|(own, _)| own == purpose)
}

/// Trouble in the temporary folder is never the fault of what is being judged.
pub fn as_machine_fault(error: Error) -> Error {
    let advice = match error.fault {
        Fault::Judge => msg!(file_temporary_disk_full),
        Fault::Input => msg!(file_temporary_unusable),
    };
    Error { fault: Fault::Judge, ..error }.advice(advice)
}

/// An error if the disk is full. A short output is then no fault of the program's.
pub fn ensure_room_for_output() -> Result<()> {
    if os::machine::free_space(root()?) < MIB {
        let error = Error::judge(msg!(run_output_cut_short)).path(os::files::temporary_folder());
        return Err(as_machine_fault(error));
    }
    Ok(())
}

/// Removes the folder; called once, on the way out.
pub fn remove() {
    if let Some(Ok(path)) = ROOT.get() {
        // A class leaves a folder for each student, and removing files is slow.
        let folders: Vec<PathBuf> =
            fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        super::parallel::map(&folders, (folders.len() / 32).min(4), |folder| {
            fs::remove_dir_all(folder).is_ok()
        });
        // On Windows the lock is a file in the folder.
        drop(super::parallel::lock(&LOCK).take());
        // After Ctrl-C another thread may still be adding a file.
        for _ in 0..20 {
            if remove_tree(path) {
                break;
            }
        }
    }
}

/// Removes the folders of judges that were killed.
pub fn sweep() {
    let Ok(entries) = fs::read_dir(os::files::temporary_folder()) else { return };
    for entry in entries
        .flatten()
        .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(SCRATCH_PREFIX.as_bytes()))
    {
        let mine = entry.metadata().is_ok_and(|folder| folder.is_dir() && os::files::is_ours(&folder));
        if mine
            && let Ok(folder) = os::files::folder_lock(&entry.path())
            && folder.try_lock().is_ok()
            && !remove_tree(&entry.path())
        {
            drop(folder);
            let _ = fs::remove_dir(entry.path());
        }
    }
}

fn create() -> Result<PathBuf> {
    let parent = os::files::temporary_folder();
    let attempt = || loop {
        let path = os::files::private_temporary_folder(SCRATCH_PREFIX, &parent)?;
        // Another judge may sweep the folder before it is locked; then take a new one.
        let folder = match os::files::folder_lock(&path) {
            Err(_) if !path.exists() => continue,
            folder => folder?,
        };
        // A file system without locks cannot be swept either, so the folder is safe there too.
        let _ = folder.lock();
        if let Ok(path) = path.real_path() {
            *super::parallel::lock(&LOCK) = Some(folder);
            return std::io::Result::Ok(path);
        }
    };
    attempt().cannot(Action::MakeTemporaryFolder, &parent)
}

fn remove_tree(path: &Path) -> bool {
    if fs::remove_dir_all(path).is_ok() || !path.exists() {
        return true;
    }
    // A build script may have made a folder that cannot be written.
    for entry in WalkDir::new(path).into_iter().flatten().filter(|entry| entry.file_type().is_dir()) {
        let _ = os::files::give_all_rights(entry.path());
    }
    fs::remove_dir_all(path).is_ok()
}
