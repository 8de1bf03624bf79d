//! Packages that are archives.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::base::archive::{self, Allowance, Links, Rules};
use crate::base::error::{Error, IoContext, Result};
use crate::base::units::GIB;
use crate::base::{files, parallel, scratch};

const MOST_BYTES: u64 = 8 * GIB;

/// Where each archive was unpacked, so that none is unpacked twice.
static UNPACKED: Mutex<BTreeMap<PathBuf, Result<PathBuf>>> = Mutex::new(BTreeMap::new());

/// An archive's name without its ending, if the path is one.
pub fn archive_stem(path: &Path) -> Option<String> {
    archive::stem(&files::name(path)).filter(|_| path.is_file()).map(str::to_owned)
}

/// The folder that holds an archive's content, below any folders that merely wrap it.
pub fn unpack(path: &Path) -> Result<PathBuf> {
    let unpack = || {
        // Under the archive's own name, so that messages about its files can be placed.
        let mut dir = scratch::dir("package")?.keep().join(path.file_name().unwrap_or_default());
        std::fs::create_dir(&dir).cannot("make this folder", &dir)?;
        let ignore = |_: &str, name: &str| files::is_litter(name) && name != ".timelimit";
        let left_out = archive::unpack(
            path,
            &dir,
            Rules { links: Links::Inside, ignore },
            &mut Allowance::new(MOST_BYTES, 200_000),
        )?;
        if !left_out.is_empty() {
            return Err(Error::new("the archive holds two files of one name")
                .path(path)
                .advice("pack it again"));
        }
        while let [only] = files::list(&dir)?.as_slice()
            && only.is_dir()
            && !["data", "tests", "test", "testdata"].contains(&files::name(only).to_lowercase().as_str())
        {
            dir.clone_from(only);
        }
        Ok(dir)
    };
    parallel::lock(&UNPACKED).entry(path.to_owned()).or_insert_with(unpack).clone()
}
