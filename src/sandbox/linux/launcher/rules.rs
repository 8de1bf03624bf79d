//! The Landlock ruleset of one run.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use landlock::{ABI, Access as _, AccessFs, BitFlags, Ruleset, RulesetAttr, Scope};
use rustix::fs::{FileType, Mode, OFlags};

use super::Trouble;
use crate::message::msg;
use crate::os::files::NULL_DEVICE;
use crate::sandbox::{Access, Grant};

/// From this ABI on, Landlock itself keeps signals inside a run.
pub const SCOPES_SIGNALS: u32 = 6;

const MOST_KEPT_OPEN: usize = 128;

pub struct Rules {
    abi: ABI,
    /// Shared grants recur in every run, so they are looked up once.
    shared: HashMap<OsString, Option<Place>>,
    /// A ruleset that no run has had, and the shared paths that are all it allows so far.
    prepared: Option<(Vec<OsString>, OwnedFd)>,
}

/// Keep it until the run has ended.
pub struct ForRun {
    pub rules: OwnedFd,
    /// A rule is tied to an inode, which some file systems make anew unless the file is held open.
    _granted: Vec<Place>,
}

struct Place {
    file: OwnedFd,
    is_folder: bool,
}

impl Rules {
    pub fn new(abi: u32) -> Self {
        // Later ABIs add only what the seccomp filter already refuses.
        Self { abi: ABI::from(abi.min(SCOPES_SIGNALS) as i32), shared: HashMap::new(), prepared: None }
    }

    /// Starts on the next run's ruleset while the judge reads an outcome. That run most likely has these grants again.
    pub fn prepare(&mut self, grants: &[Grant]) {
        let paths = || shared_paths(grants).cloned().collect();
        self.prepared = self.with_shared(grants).ok().map(|rules| (paths(), rules));
    }

    pub fn for_run(
        &mut self,
        grants: &[Grant],
        stdin: BorrowedFd,
        stdout: BorrowedFd,
    ) -> Result<ForRun, Trouble> {
        let prepared = self.prepared.take().filter(|(paths, _)| paths.iter().eq(shared_paths(grants)));
        let rules = prepared.map_or_else(|| self.with_shared(grants), |(_, rules)| Ok(rules))?;
        let (read, write) = self.read_and_write();

        let mut granted = Vec::new();
        for grant in grants.iter().filter(|grant| grant.access != Access::Shared) {
            let place = locate(&grant.path).map_err(|error| {
                let (path, cause) = (grant.path.display().to_string(), error.to_string());
                Trouble(msg!(sandbox_grant_unreachable, path, cause))
            })?;
            place.allow(rules.as_fd(), if grant.access == Access::Write { write } else { read }, self.abi)?;
            granted.push(place);
        }

        // Opening /dev/stdin opens the file anew. Pipes and memory files have no name, and need no rule.
        for (stream, access) in [(stdin, AccessFs::ReadFile.into()), (stdout, write)] {
            let file = rustix::fs::fstat(stream)?;
            if FileType::from_raw_mode(file.st_mode) == FileType::RegularFile && file.st_nlink > 0 {
                allow(rules.as_fd(), stream, access & AccessFs::from_file(self.abi))?;
            }
        }
        Ok(ForRun { rules, _granted: granted })
    }

    /// A new ruleset that allows the shared ones among these grants.
    fn with_shared(&mut self, grants: &[Grant]) -> Result<OwnedFd, Trouble> {
        let mut ruleset =
            Ruleset::default().handle_access(AccessFs::from_all(self.abi)).map_err(io::Error::other)?;
        let scopes = Scope::from_all(self.abi);
        if !scopes.is_empty() {
            ruleset = ruleset.scope(scopes).map_err(io::Error::other)?;
        }
        let rules = Option::<OwnedFd>::from(ruleset.create().map_err(io::Error::other)?);
        let rules = rules.ok_or_else(|| Trouble(msg!(sandbox_no_ruleset)))?;

        let (read, write) = self.read_and_write();
        let null = [(OsStr::new(NULL_DEVICE), write)];
        for (path, access) in shared_paths(grants).map(|path| (path.as_os_str(), read)).chain(null) {
            let place = match self.shared.get(path) {
                Some(known) => known,
                None => {
                    if self.shared.len() >= MOST_KEPT_OPEN {
                        self.shared.clear();
                    }
                    &*self.shared.entry(path.to_owned()).or_insert(locate(path).ok())
                }
            };
            if let Some(place) = place {
                place.allow(rules.as_fd(), access, self.abi)?;
            }
        }
        Ok(rules)
    }

    fn read_and_write(&self) -> (BitFlags<AccessFs>, BitFlags<AccessFs>) {
        let special = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo;
        (AccessFs::from_read(self.abi), AccessFs::from_all(self.abi) & !special)
    }
}

impl Place {
    fn allow(&self, ruleset: BorrowedFd, access: BitFlags<AccessFs>, abi: ABI) -> io::Result<()> {
        let access = if self.is_folder { access } else { access & AccessFs::from_file(abi) };
        allow(ruleset, self.file.as_fd(), access)
    }
}

fn shared_paths(grants: &[Grant]) -> impl Iterator<Item = &OsString> {
    grants.iter().filter(|grant| grant.access == Access::Shared).map(|grant| &grant.path)
}

fn locate(path: &OsStr) -> io::Result<Place> {
    let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    Ok(Place { is_folder: FileType::from_raw_mode(rustix::fs::fstat(&file)?.st_mode).is_dir(), file })
}

/// Adds a rule. Unlike the library's call, it does not ask again what kind of file this is, and never allocates.
pub fn allow(ruleset: BorrowedFd, file: BorrowedFd, access: BitFlags<AccessFs>) -> io::Result<()> {
    #[repr(C, packed)]
    struct PathBeneath {
        allowed: u64,
        file: libc::c_int,
    }
    const PATH_BENEATH: libc::c_int = 1;
    let rule = PathBeneath { allowed: access.bits(), file: file.as_raw_fd() };
    // SAFETY: the structure has the kernel's layout and outlives the call.
    match unsafe { libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), PATH_BENEATH, &rule, 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
