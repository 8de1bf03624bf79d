//! What this machine is and has.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod kernel;

use std::path::Path;
use std::time::Duration;

pub use kernel::{available_memory, cpu_model, forbids_programs, keeps_rules, own_binary};
use rustix::process::Resource;

pub fn name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// The CPU time that the calling thread has used.
#[allow(unsafe_code)]
pub fn thread_time() -> Duration {
    // SAFETY: the structure is plain numbers, and the call writes only to it.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut time);
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The largest stack that this process may give a program, if there is a bound that the user can lift.
/// That of macOS is fixed, so there the back end tells of it with each run.
pub fn stack_ceiling() -> Option<u64> {
    rustix::process::getrlimit(Resource::Stack).maximum.filter(|_| !cfg!(target_os = "macos"))
}

/// Free bytes on the file system that holds `path`.
pub fn free_space(path: &Path) -> u64 {
    // Some network and overlay file systems report no sizes at all.
    let sized = rustix::fs::statvfs(path).ok().filter(|disk| disk.f_blocks > 0);
    sized.map_or(u64::MAX, |disk| {
        if disk.f_files > 0 && disk.f_favail == 0 { 0 } else { disk.f_bavail * disk.f_frsize }
    })
}
