//! The parts of the system that programs may read.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use super::{Access, Grant};

/// Installed software, and the few files that language runtimes read at start-up.
const SYSTEM: [&str; 18] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/timezone",
    "/etc/locale.alias",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// Shared grants for the system and for `more` paths, with links resolved.
pub fn system_grants(more: impl IntoIterator<Item = PathBuf>) -> Vec<Grant> {
    let resolve = |path: PathBuf| path.canonicalize().ok();
    let system: BTreeSet<PathBuf> = SYSTEM.iter().map(PathBuf::from).filter_map(resolve).collect();
    // Each grant costs every run a little time, and many of these are links into `/usr`.
    let outermost =
        system.iter().filter(|path| !path.ancestors().skip(1).any(|above| system.contains(above)));
    let all: BTreeSet<PathBuf> = outermost.cloned().chain(more.into_iter().filter_map(resolve)).collect();
    all.into_iter().map(|path| Grant::new(path, Access::Shared)).collect()
}

/// Replaces each shared grant that covers a hidden path by grants for everything round that path.
pub fn without_hidden(grants: Vec<Grant>, hidden: &BTreeSet<PathBuf>) -> Vec<Grant> {
    let mut kept = Vec::with_capacity(grants.len());
    let mut pending = grants;
    while let Some(grant) = pending.pop() {
        let path = Path::new(&grant.path);
        let next = || hidden.range::<Path, _>((Bound::Included(path), Bound::Unbounded)).next();
        match (grant.access == Access::Shared).then(next).flatten().filter(|secret| secret.starts_with(path))
        {
            None => kept.push(grant),
            Some(secret) if secret == path => {}
            Some(_) => {
                // A link may lead into the hidden path; what it leads to has a grant of its own or none.
                let entries = fs::read_dir(path).into_iter().flatten().flatten();
                let real = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
                pending.extend(real.map(|entry| Grant::new(entry.path(), Access::Shared)));
            }
        }
    }
    kept
}
