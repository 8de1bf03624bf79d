//! What this kernel offers, and the parts of the system that programs may read.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::sandbox::{Access, Grant};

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

/// The kernel's Landlock ABI, or 0 without Landlock. `JUDGE_LANDLOCK_ABI` lowers it, to try out
/// how an older kernel behaves.
pub fn landlock_abi() -> u32 {
    const ASK_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call takes a null pointer and a zero size, and only returns a number.
    let abi = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) };
    let most = std::env::var("JUDGE_LANDLOCK_ABI").ok().and_then(|abi| abi.parse().ok());
    u32::try_from(abi).unwrap_or(0).min(most.unwrap_or(u32::MAX))
}
