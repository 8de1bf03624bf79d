//! Built programs in the cache: only what the compiler made, since the plan has the rest.

use std::path::Path;

use walkdir::WalkDir;

use super::folder::staged_folder;
use super::{Plan, Program, Toolchain};
use crate::base::error::Result;
use crate::base::paths;
use crate::base::units::MIB;
use crate::source::language::words;

const MAX_CACHED_BYTES: u64 = 32 * MIB;

impl Toolchain {
    pub(super) fn fetch(&self, plan: &Plan) -> Result<Option<Program>> {
        let Some(archive) = self.cache.get(plan.key) else { return Ok(None) };
        let dir = staged_folder(plan)?;
        if tar::Archive::new(archive.as_slice()).unpack(dir.path()).is_err() {
            return Ok(None);
        }
        Ok(Some(Program::new(plan, dir)))
    }

    pub(super) fn store(&self, plan: &Plan, dir: &Path) {
        if (plan.project.is_some() || !words(&plan.language.table.compile).is_empty())
            && let Ok(archive) = pack(plan, dir)
        {
            self.cache.put(plan.key, &archive);
        }
    }
}

/// The regular files that the compiler made.
fn pack(plan: &Plan, dir: &Path) -> std::io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    let mut size = 0;
    for entry in WalkDir::new(dir).min_depth(1) {
        let entry = entry?;
        size += entry.metadata()?.len();
        if size > MAX_CACHED_BYTES || entry.file_type().is_symlink() {
            return Err(std::io::ErrorKind::Unsupported.into());
        }

        let name = entry.path().strip_prefix(dir).unwrap_or(entry.path());
        // A project's build may change its own files.
        let is_made = plan.project.is_some() || !plan.staged.contains(&paths::as_text(name));
        if entry.file_type().is_file() && is_made {
            archive.append_path_with_name(entry.path(), name)?;
        }
    }
    archive.into_inner()
}
