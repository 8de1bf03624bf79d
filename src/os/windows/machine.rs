//! What this machine is and has.

use std::io;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::{GetCurrentThread, GetThreadTimes};

use super::wide::wide;

pub fn own_binary() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Bytes that new programs can take.
pub fn available_memory() -> u64 {
    let mut memory = MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the call fills in the structure, which states its own size.
    let is_known = unsafe { GlobalMemoryStatusEx(&mut memory) } != 0;
    if is_known { memory.ullAvailPhys } else { 4 << 30 }
}

pub fn cpu_model() -> String {
    std::env::var("PROCESSOR_IDENTIFIER").unwrap_or_else(|_| std::env::consts::ARCH.to_owned())
}

pub fn name() -> String {
    std::env::var("COMPUTERNAME").unwrap_or_default()
}

/// The CPU time that the calling thread has used.
pub fn thread_time() -> Duration {
    let [mut made, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: a thread's handle to itself is always open, and the call writes only to the locals that it is given.
    unsafe { GetThreadTimes(GetCurrentThread(), &mut made, &mut ended, &mut kernel, &mut user) };
    let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

/// Each executable states its own stack, and the system sets no bound.
pub fn stack_ceiling() -> Option<u64> {
    None
}

/// Free bytes on the drive that holds the folder `path`.
pub fn free_space(path: &Path) -> u64 {
    let mut free = 0;
    // SAFETY: the name ends in a zero, and the call writes only to the local that it is given.
    let is_known =
        unsafe { GetDiskFreeSpaceExW(wide(path).as_ptr(), &mut free, null_mut(), null_mut()) } != 0;
    if is_known { free } else { u64::MAX }
}

/// A policy that does so shows only when a program is started, as an error of the judge's.
pub fn forbids_programs(_path: &Path) -> bool {
    false
}

/// Where there are no rules, no file system breaks one.
pub fn keeps_rules(_path: &Path) -> bool {
    true
}
