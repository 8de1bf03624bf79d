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
        Self { abi: ABI::from(abi.min(SCOPES_SIGNALS) as i32), shared: HashMap::new() }
    }

    pub fn for_run(
        &mut self,
        grants: &[Grant],
        stdin: BorrowedFd,
        stdout: BorrowedFd,
    ) -> Result<ForRun, Trouble> {
        let all = AccessFs::from_all(self.abi);
        let read = AccessFs::from_read(self.abi);
        let write =
            all & !(AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo);
        let mut ruleset = Ruleset::default().handle_access(all).map_err(io::Error::other)?;
        let scopes = Scope::from_all(self.abi);
        if !scopes.is_empty() {
            ruleset = ruleset.scope(scopes).map_err(io::Error::other)?;
        }
        let rules = Option::<OwnedFd>::from(ruleset.create().map_err(io::Error::other)?);
        let rules = rules.ok_or_else(|| Trouble(msg!(sandbox_no_ruleset)))?;
        let of_files = AccessFs::from_file(self.abi);
        let allow_place = |place: &Place, access: BitFlags<AccessFs>| {
            allow(rules.as_fd(), place.file.as_fd(), if place.is_folder { access } else { access & of_files })
        };

        let null = [(OsStr::new(NULL_DEVICE), write)];
        let shared = grants
            .iter()
            .filter(|grant| grant.access == Access::Shared)
            .map(|grant| (grant.path.as_os_str(), read));
        for (path, access) in shared.chain(null) {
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
                allow_place(place, access)?;
            }
        }

        let mut granted = Vec::new();
        for grant in grants.iter().filter(|grant| grant.access != Access::Shared) {
            let place = locate(&grant.path).map_err(|error| {
                let (path, cause) = (grant.path.display().to_string(), error.to_string());
                Trouble(msg!(sandbox_grant_unreachable, path, cause))
            })?;
            allow_place(&place, if grant.access == Access::Write { write } else { read })?;
            granted.push(place);
        }

        // Opening /dev/stdin opens the file anew. Pipes and memory files have no name, and need no rule.
        for (stream, access) in [(stdin, AccessFs::ReadFile.into()), (stdout, write)] {
            let file = rustix::fs::fstat(stream)?;
            if FileType::from_raw_mode(file.st_mode) == FileType::RegularFile && file.st_nlink > 0 {
                allow(rules.as_fd(), stream, access & of_files)?;
            }
        }
        Ok(ForRun { rules, _granted: granted })
    }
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
