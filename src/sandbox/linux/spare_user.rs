//! Confinement without Landlock, for a judge that is root in a container of its own, as on Gradescope.
//!
//! Students' programs and compilers run under a user id that owns nothing, behind the usual seccomp
//! filter. A run's grants are lent to that id, and taken back when it ends. Whoever starts the judge
//! must see to the rest: the tests lie in a folder that only root can enter, the umask is 077, the cache
//! is inside the temporary folder, and one program runs at a time.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown, lchown};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use rustix::process::{Gid, Uid};
use walkdir::WalkDir;

use crate::sandbox::{Access, Grant};

const VARIABLE: &str = "JUDGE_SPARE_UID";
/// Where anyone may leave a file.
const COMMON_FOLDERS: [&str; 5] = ["/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock"];

/// The number is its group's too. It needs no account.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SpareUser(pub u32);

/// What one run may touch. Drop it when the run has ended.
pub struct Loan {
    user: SpareUser,
    paths: Vec<PathBuf>,
    /// In seconds, by the file system's coarse clock.
    since: i64,
}

impl SpareUser {
    pub fn asked_for() -> Option<Self> {
        let id = std::env::var(VARIABLE).ok()?.parse().ok()?;
        (id > 0 && rustix::process::geteuid().is_root()).then_some(Self(id))
    }

    /// For a launcher, while it has one thread. There is no way back.
    pub fn assume(self) -> io::Result<()> {
        // rustix reads this once, from a file in `/proc` that is root's from here on.
        let _ = rustix::param::clock_ticks_per_second();
        let (user, group) = (Uid::from_raw(self.0), Gid::from_raw(self.0));
        rustix::thread::set_thread_groups(&[])?;
        rustix::thread::set_thread_res_gid(group, group, group)?;
        rustix::thread::set_thread_res_uid(user, user, user)?;
        // Its programs have the same id, and must not reach its memory or its socket through `/proc`.
        Ok(rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?)
    }

    pub fn lend(self, grants: &[Grant], streams: &[BorrowedFd]) -> io::Result<Loan> {
        let since = UNIX_EPOCH.elapsed().map_or(0, |now| now.as_secs() as i64 - 1);
        let mut loan = Loan { user: self, paths: Vec::new(), since };
        for grant in grants.iter().filter(|grant| grant.access != Access::Shared) {
            let path = Path::new(&grant.path);
            loan.paths.push(path.to_owned());
            open_way_to(path)?;
            for entry in WalkDir::new(path) {
                let entry = entry?;
                self.lend_entry(entry.path(), &entry.path().symlink_metadata()?, grant.access)?;
            }
        }
        streams.iter().try_for_each(|stream| self.lend_stream(&stream.try_clone_to_owned()?.into()))?;
        Ok(loan)
    }

    /// What it may only read stays root's, and is opened to the group.
    fn lend_entry(self, path: &Path, about: &Metadata, access: Access) -> io::Result<()> {
        if about.is_symlink() {
            return Ok(());
        }
        let own = about.mode() & 0o700;
        lchown(path, (access == Access::Write).then_some(self.0), Some(self.0))?;
        fs::set_permissions(path, Permissions::from_mode(own | (own & 0o500) >> 3))
    }

    /// Opening `/dev/stdin` opens the file anew. A copy of a test has a name that nobody can guess or list.
    fn lend_stream(self, stream: &File) -> io::Result<()> {
        let about = stream.metadata()?;
        let rights = if about.is_file() { 0o4 } else { 0o6 };
        if about.mode() & rights == rights {
            return Ok(());
        }
        fchown(stream, None, Some(self.0))?;
        stream.set_permissions(Permissions::from_mode(about.mode() & 0o700 | rights << 3))
    }
}

/// Lets anyone pass through the temporary folders above a path, but not list them.
fn open_way_to(path: &Path) -> io::Result<()> {
    let temporary = std::env::temp_dir().canonicalize()?;
    for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(&temporary)) {
        let mode = folder.metadata()?.mode();
        if mode & 0o011 != 0o011 {
            fs::set_permissions(folder, Permissions::from_mode(mode | 0o011))?;
        }
    }
    Ok(())
}

impl Loan {
    fn take_back(&self) {
        for entry in self.paths.iter().flat_map(WalkDir::new).flatten() {
            let Ok(about) = entry.path().symlink_metadata() else { continue };
            if about.gid() == self.user.0
                && lchown(entry.path(), Some(0), Some(0)).is_ok()
                && !about.is_symlink()
            {
                let _ = fs::set_permissions(entry.path(), Permissions::from_mode(about.mode() & 0o700));
            }
        }
    }

    /// Else a program could keep a hidden input there, and print it when it is given a sample.
    fn remove_leftovers(&self, folder: &Path) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, Ok(about)) = (entry.path(), entry.metadata()) else { continue };
            if about.uid() == self.user.0 && about.ctime() >= self.since {
                let _ = if about.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
            } else if about.is_dir() && about.mode() & 0o002 != 0 {
                self.remove_leftovers(&path);
            }
        }
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.take_back();
        COMMON_FOLDERS.iter().for_each(|folder| self.remove_leftovers(Path::new(folder)));
    }
}
