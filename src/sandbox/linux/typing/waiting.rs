//! Whether a program waits for its input, read from `/proc`.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use libc::c_long;

/// Bounds the look at a program that starts processes without end.
const MOST_THREADS: usize = 1024;

const READS: [c_long; 2] = [libc::SYS_read, libc::SYS_readv];
#[cfg(target_arch = "x86_64")]
const OLDER_POLLS: &[c_long] = &[libc::SYS_poll, libc::SYS_select, libc::SYS_epoll_wait];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_POLLS: &[c_long] = &[];
const POLLS: [c_long; 4] =
    [libc::SYS_ppoll, libc::SYS_pselect6, libc::SYS_epoll_pwait, libc::SYS_epoll_pwait2];

#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    /// A thread is blocked in a read of the input.
    Reading,
    /// All threads sleep, and one waits for events, among which input may be.
    Idle,
    Other,
}

enum Thread {
    Reading,
    Polling,
    Asleep,
    Busy,
}

/// Of the program that this launcher runs, and of the processes that it has started.
pub fn activity(launcher: u32, input: &File) -> io::Result<Activity> {
    let input = input.metadata()?;
    let mut processes = children(Path::new(&format!("/proc/{launcher}/task/{launcher}")))?;
    let (mut is_polling, mut is_busy, mut seen) = (false, false, 0);
    while let Some(process) = processes.pop().filter(|_| seen < MOST_THREADS) {
        for thread in fs::read_dir(process.join("task")).into_iter().flatten().flatten() {
            let folder = thread.path();
            match state(&folder, &input) {
                Thread::Reading => return Ok(Activity::Reading),
                Thread::Polling => is_polling = true,
                Thread::Busy => is_busy = true,
                Thread::Asleep => {}
            }
            processes.extend(children(&folder).unwrap_or_default());
            seen += 1;
        }
    }
    Ok(if is_polling && !is_busy { Activity::Idle } else { Activity::Other })
}

fn children(thread: &Path) -> io::Result<Vec<PathBuf>> {
    let ids = fs::read_to_string(thread.join("children"))?;
    Ok(ids.split_whitespace().map(|id| Path::new("/proc").join(id)).collect())
}

fn state(thread: &Path, input: &fs::Metadata) -> Thread {
    // The name may hold anything, so the state is found from its closing bracket.
    let stat = fs::read(thread.join("stat")).unwrap_or_default();
    match memchr::memrchr(b')', &stat).and_then(|end| stat.get(end + 2)) {
        Some(b'S') => {}
        Some(b'Z') => return Thread::Asleep,
        _ => return Thread::Busy,
    }
    // A system that forbids tracing hides the call.
    let Ok(call) = fs::read_to_string(thread.join("syscall")) else { return Thread::Polling };

    let mut fields = call.split_whitespace();
    let Some(number) = fields.next().and_then(|number| number.parse().ok()) else { return Thread::Busy };
    let descriptor = fields.next().and_then(|hex| u32::from_str_radix(hex.strip_prefix("0x")?, 16).ok());
    let is_input = |descriptor: u32| {
        let file = fs::metadata(thread.join(format!("fd/{descriptor}")));
        file.is_ok_and(|file| (file.dev(), file.ino()) == (input.dev(), input.ino()))
    };
    if READS.contains(&number) && descriptor.is_some_and(is_input) {
        Thread::Reading
    } else if POLLS.contains(&number) || OLDER_POLLS.contains(&number) {
        Thread::Polling
    } else {
        Thread::Asleep
    }
}
