//! The Landlock ruleset of one run.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
};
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
    shared: HashMap<OsString, Option<OwnedFd>>,
}

/// Keep it until the run has ended.
pub struct ForRun {
    pub rules: OwnedFd,
    /// A rule is tied to an inode, which some file systems make anew unless the file is held open.
    _granted: Vec<OwnedFd>,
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
        let mut ruleset = ruleset.create().map_err(io::Error::other)?;
        let mut allow = |file: BorrowedFd, access: BitFlags<AccessFs>| {
            (&mut ruleset).add_rule(PathBeneath::new(file, access)).map(drop).map_err(io::Error::other)
        };

        let null = [(OsStr::new(NULL_DEVICE), write)];
        let shared = grants
            .iter()
            .filter(|grant| grant.access == Access::Shared)
            .map(|grant| (grant.path.as_os_str(), read));
        for (path, access) in shared.chain(null) {
            if !self.shared.contains_key(path) {
                if self.shared.len() >= MOST_KEPT_OPEN {
                    self.shared.clear();
                }
                self.shared.insert(path.to_owned(), locate(path).ok());
            }
            if let Some(file) = &self.shared[path] {
                allow(file.as_fd(), access)?;
            }
        }

        let mut granted = Vec::new();
        for grant in grants.iter().filter(|grant| grant.access != Access::Shared) {
            let file = locate(&grant.path).map_err(|error| {
                let (path, cause) = (grant.path.display().to_string(), error.to_string());
                Trouble(msg!(sandbox_grant_unreachable, path, cause))
            })?;
            allow(file.as_fd(), if grant.access == Access::Write { write } else { read })?;
            granted.push(file);
        }

        // Opening /dev/stdin opens the file anew. Pipes and memory files have no name, and need no rule.
        for (stream, access) in [(stdin, AccessFs::ReadFile.into()), (stdout, write)] {
            let file = rustix::fs::fstat(stream)?;
            if FileType::from_raw_mode(file.st_mode) == FileType::RegularFile && file.st_nlink > 0 {
                allow(stream, access)?;
            }
        }
        Option::<OwnedFd>::from(ruleset)
            .map(|rules| ForRun { rules, _granted: granted })
            .ok_or_else(|| Trouble(msg!(sandbox_no_ruleset)))
    }
}

fn locate(path: &OsStr) -> io::Result<OwnedFd> {
    Ok(rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?)
}
