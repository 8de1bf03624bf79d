//! The flags with which a Java program starts sooner, once `jvm` has shown that they work here.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::base::units::{GIB, KIB};
use crate::sandbox::{Access, Command, Grant, Leeway};

/// From 32 GiB on, a heap has wider pointers than the archive was made for.
const LARGEST_MEMORY_LIMIT: u64 = 30 * GIB;
/// An archive at a random address has each of its pointers rewritten, in every run.
const IN_PLACE: [&str; 2] = ["-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"];
/// A method is compiled after 2048 calls and not 256, which spares those that only start the JVM.
pub(super) const COMPILE_LATER: &str = "-XX:Tier0InvokeNotifyFreqLog=11";
/// With more to read, so many of the library's methods get busy that compiling later would cost time.
const TINY_INPUT: u64 = KIB;

/// The flags work here, and so does the archive if there is one.
pub(super) struct Proven {
    pub archive: Option<PathBuf>,
    pub leeway: Leeway,
}

/// What one program may start with.
#[derive(Clone)]
pub struct QuickStart {
    pub(super) proven: Arc<OnceLock<Proven>>,
    pub(super) may_use_archive: bool,
}

impl QuickStart {
    pub fn apply(&self, command: &mut Command) {
        let Some(Proven { archive, .. }) = self.proven.get() else { return };
        let suits = self.may_use_archive && command.limits.memory <= LARGEST_MEMORY_LIMIT;
        start_with(archive.as_deref().filter(|_| suits), command);
    }

    /// Of a run that has ended. One that began before the flags were proven may get it too, which costs only time.
    pub fn leeway(&self) -> Option<Leeway> {
        self.proven.get().map(|proven| proven.leeway)
    }

    pub fn suit_to_input(&self, command: &mut Command, input: &Path) {
        if self.proven.get().is_some() && fs::metadata(input).is_ok_and(|input| input.len() <= TINY_INPUT) {
            add_flags(command, [COMPILE_LATER]);
        }
    }
}

pub(super) fn start_with(archive: Option<&Path>, command: &mut Command) {
    add_flags(command, IN_PLACE);
    if let Some(archive) = archive {
        add_flags(command, ["-Xshare:auto".into(), flag_with_path("-XX:SharedArchiveFile=", archive)]);
        command.grants.push(Grant::new(archive, Access::Read));
    }
}

/// They come after the table's own, which keep the JVM's words out of the answer.
pub(super) fn add_flags(command: &mut Command, flags: impl IntoIterator<Item = impl Into<OsString>>) {
    if let Some(end) = command.argv.iter().position(|word| word == "-cp") {
        command.argv.splice(end..end, flags.into_iter().map(Into::into));
    }
}

pub(super) fn flag_with_path(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}
