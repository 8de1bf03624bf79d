//! What this machine is and has.

use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::fs::{MemfdFlags, StatVfsMountFlags};
use rustix::process::Resource;

use crate::base::units::{GIB, KIB};

/// The kernel's Landlock ABI, or 0 without Landlock. `JUDGE_LANDLOCK_ABI` lowers it, to try out
/// how an older kernel behaves.
pub fn landlock_abi() -> u32 {
    const ASK_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call takes a null pointer and a zero size, and only returns a number.
    let abi = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) };
    let most = std::env::var("JUDGE_LANDLOCK_ABI").ok().and_then(|abi| abi.parse().ok());
    u32::try_from(abi).unwrap_or(0).min(most.unwrap_or(u32::MAX))
}

/// Bytes that new programs can take: the machine's free memory, or a container's smaller limit.
pub fn available_memory() -> u64 {
    let free = field("/proc/meminfo", &["MemAvailable"])
        .and_then(|text| text.trim_end_matches(" kB").parse::<u64>().ok());
    let container = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"]
        .iter()
        .filter_map(|path| fs::read_to_string(path).ok()?.trim().parse::<u64>().ok());
    container.fold(free.map_or(4 * GIB, |kib| kib * KIB), u64::min)
}

pub fn cpu_model() -> String {
    field("/proc/cpuinfo", &["model name", "CPU part"]).unwrap_or_else(|| std::env::consts::ARCH.to_owned())
}

pub fn name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// The largest stack that this process may give a program, if there is a bound.
pub fn stack_ceiling() -> Option<u64> {
    rustix::process::getrlimit(Resource::Stack).maximum
}

/// Free bytes on the file system that holds `path`.
pub fn free_space(path: &Path) -> u64 {
    // Some network and overlay file systems report no sizes at all.
    let sized = rustix::fs::statvfs(path).ok().filter(|disk| disk.f_blocks > 0);
    sized.map_or(u64::MAX, |disk| {
        if disk.f_files > 0 && disk.f_favail == 0 { 0 } else { disk.f_bavail * disk.f_frsize }
    })
}

pub fn forbids_programs(path: &Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|disk| disk.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

/// Whether a Landlock rule on a file there is known to hold. On a Windows drive in WSL2 (9p), a
/// folder that Docker Desktop shares, or FUSE, a program may be refused a file that it was granted.
pub fn keeps_rules(path: &Path) -> bool {
    const EXT4: u32 = 0xef53;
    const XFS: u32 = 0x5846_5342;
    const BTRFS: u32 = 0x9123_683e;
    const F2FS: u32 = 0xf2f5_2010;
    const ZFS: u32 = 0x2fc1_2fc1;
    const BCACHEFS: u32 = 0xca45_1a4e;
    const TMPFS: u32 = 0x0102_1994;
    const OVERLAY: u32 = 0x794c_7630;
    const SQUASHFS: u32 = 0x7371_7368;
    const NFS: u32 = 0x6969;
    const KNOWN: [u32; 10] = [EXT4, XFS, BTRFS, F2FS, ZFS, BCACHEFS, TMPFS, OVERLAY, SQUASHFS, NFS];
    rustix::fs::statfs(path).is_ok_and(|disk| KNOWN.contains(&(disk.f_type as u32)))
}

/// Lets us read, write and execute a file that a finished program made. A link is left alone.
pub fn give_all_rights(path: &Path) -> io::Result<()> {
    if fs::symlink_metadata(path)?.is_file() {
        fs::set_permissions(path, Permissions::from_mode(0o700))?;
    }
    Ok(())
}

/// A symbolic link: unlike a hard one, it gives a program no right to the file beyond its grants.
pub fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

/// A nameless file in memory: nothing to clean up, and no disk to fill or wait for.
pub fn memory_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("output", MemfdFlags::CLOEXEC)?.into())
}

/// The first value of a `name: value` file under one of `names`.
fn field(path: &str, names: &[&str]) -> Option<String> {
    BufReader::with_capacity(512, File::open(path).ok()?).lines().map_while(Result::ok).find_map(|line| {
        let (name, value) = line.split_once(':')?;
        names.contains(&name.trim()).then(|| value.trim().to_owned())
    })
}
