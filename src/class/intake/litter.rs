//! What editors, build tools and operating systems leave among a student's files.

use std::path::Path;

use crate::base::{files, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Litter {
    /// A backup, a hidden file or an editor's scratch file, which may be a student's only copy.
    Copy,
    /// A file that lies loose in a tool's folder, where a student may have put it.
    InToolFolder,
    /// This many files of a tool's, which are never opened.
    Unopened(usize),
}

/// Folders that only their tools make.
const RESERVED: &str = ".git .svn .hg .idea .vs .gradle .mypy_cache .pytest_cache .ruff_cache __MACOSX \
    __pycache__ node_modules site-packages CMakeFiles";
const IN_TARGET: &str = "debug release doc tmp site classes test-classes surefire-reports";
const PREFIXES_IN_TARGET: &str = "rust- maven- generated- scala- x86_64- aarch64-";
const IN_ENVIRONMENT: &str = "bin include lib lib64 libs scripts share etc conda-meta";
const ENVIRONMENT_MARK: &str = "pyvenv.cfg";
const CACHE_MARK: &str = "CACHEDIR.TAG";

/// What Visual Studio Code runs when a few lines are selected.
const SCRATCH_STEM: &str = "tempCodeRunnerFile";

/// Whether its name and that of the folder round it show a folder to be a tool's. Such a one is never unpacked.
pub fn is_reserved(folder: &str, name: &str) -> bool {
    let is_build_output = || {
        IN_TARGET.split(' ').any(|known| known == name)
            || PREFIXES_IN_TARGET.split(' ').any(|start| name.starts_with(start) && !name.contains('.'))
    };
    RESERVED.split_whitespace().any(|known| known == name)
        || name.ends_with(".dSYM")
        || folder == "target" && is_build_output()
}

/// Whether a tool's mark beside a folder shows it to be the tool's. The marked folder itself is not:
/// a Python environment is often made in the very folder that holds the work.
pub fn is_marked(dir: &Path) -> bool {
    let (name, parent) = (paths::name(dir), dir.parent().unwrap_or(dir));
    let has = |mark: &str| parent.join(mark).symlink_metadata().is_ok();
    if has(ENVIRONMENT_MARK) || has("conda-meta") || paths::name(parent) == "venv" {
        return IN_ENVIRONMENT.split(' ').any(|known| known.eq_ignore_ascii_case(&name));
    }
    has(CACHE_MARK) || name.starts_with("cmake-build-")
}

pub fn is_mark(name: &str) -> bool {
    [ENVIRONMENT_MARK, CACHE_MARK].contains(&name)
}

pub fn is_copy(name: &str) -> bool {
    files::is_litter(name) || name.split(['.', '-']).next() == Some(SCRATCH_STEM)
}

/// The name of the file that this is a copy of: `sum.py` for `sum.py~`, `#sum.py#` or `.sum.py`.
pub fn original_name(name: &str) -> &str {
    let name = name.trim_start_matches(['.', '~', '#']).trim_end_matches(['~', '#']);
    let is_added =
        |(_, end): &(&str, &str)| ["bak", "orig"].iter().any(|known| known.eq_ignore_ascii_case(end));
    name.rsplit_once('.').filter(is_added).map_or(name, |(original, _)| original)
}
