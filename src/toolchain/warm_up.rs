//! A compiler's own cache, such as Go's, filled once and shared without trusting any submission.
//!
//! Only the build of the language's `warm_up` program ever writes the shared files. Every other
//! compile gets a home folder of its own, with links to them that it can read but not write through.

use std::fs;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::compile::{Way, flags};
use super::folder::staged_folder;
use super::program::BINARY;
use super::step::{LIMITS, compiler_command, home_variables, machine_fault, said};
use super::{BuildError, Language, Plan, Toolchain};
use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::scratch;
use crate::cache::Key;
use crate::message::msg;
use crate::os;
use crate::sandbox::{Access, Command, Grant, Limits};

/// The part of a home folder that is kept.
const CACHE: &str = ".cache";

impl Toolchain {
    /// Moves a compile to a prepared home folder, if its language has a `warm_up`. Keep it until the end.
    pub(super) fn give_warm_home(
        &self,
        plan: &Plan,
        command: &mut Command,
    ) -> Result<Option<TempDir>, BuildError> {
        let language = &plan.language;
        let Some(text) = &language.table.warm_up else { return Ok(None) };
        let shared = language.warm_home.get_or_init(|| self.warm_home(language, text)).clone()?;
        let home = scratch::dir("home")?;
        link_all(&shared, home.path())
            .cannot(Action::WriteHere, home.path())
            .map_err(scratch::as_machine_fault)?;
        move_home(command, home.path());
        command.grants.push(Grant::new(shared, Access::Read));
        Ok(Some(home))
    }

    fn warm_home(&self, language: &Arc<Language>, text: &str) -> Result<PathBuf> {
        let plan = self.plan_text(text, language)?;
        let key = Key::of("warm home").key(plan.key).finish();
        let home = scratch::dir("warm")?;
        let mut archive = os::files::memory_file().cannot(Action::HoldOutput, home.path())?;
        if self.cache.read(key, &mut archive) {
            let unpacked = archive.rewind().and_then(|()| tar::Archive::new(archive).unpack(home.path()));
            unpacked.cannot(Action::WriteHere, home.path()).map_err(scratch::as_machine_fault)?;
        } else if self.build_in(home.path(), &plan)?
            && let Ok(archive) = pack(home.path())
        {
            self.cache.put(key, &archive);
        }
        Ok(home.keep())
    }

    /// Says whether the program was built. If it is merely rejected, compiles start with less.
    fn build_in(&self, home: &Path, plan: &Plan) -> Result<bool> {
        let dir = staged_folder(plan)?;
        let flags = flags(plan, Way::default());
        let mut command = compiler_command(plan, dir.path(), &flags, &plan.staged.sources, BINARY);
        command.limits = Limits { cpu: 10 * LIMITS.cpu, wall: 10 * LIMITS.wall, ..LIMITS };
        move_home(&mut command, home);
        let outcome = self.run_step(&command, None)?;
        if outcome.stopped.is_some() {
            // Each submission would run into the same limit, and get CE for it.
            let (language, ending) = (&plan.language.name, outcome.description());
            return Err(Error::judge(msg!(toolchain_warm_up_stopped, language, ending)));
        }
        machine_fault(&outcome, &said(&outcome, dir.path(), command.limits), dir.path())
            .map_or(Ok(outcome.succeeded()), Err)
    }
}

fn move_home(command: &mut Command, home: &Path) {
    let old = home_variables(Path::new(&command.cwd));
    command.env.retain(|variable| !old.contains(variable));
    command.env.extend(home_variables(home));
    command.grants.push(Grant::new(home, Access::Write));
}

fn pack(home: &Path) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    archive.append_dir_all(CACHE, home.join(CACHE))?;
    archive.into_inner()
}

/// Small files are copied, since a compiler rewrites its own notes, such as when it last tidied up.
fn link_all(shared: &Path, home: &Path) -> io::Result<()> {
    const COPIED_UP_TO: u64 = 64;
    for entry in WalkDir::new(shared.join(CACHE)).into_iter().flatten() {
        let own = home.join(entry.path().strip_prefix(shared).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(own)?;
        } else if entry.metadata()?.len() <= COPIED_UP_TO {
            fs::copy(entry.path(), own)?;
        } else {
            os::files::link(entry.path(), &own)?;
        }
    }
    Ok(())
}
