//! The folder in which a program is built.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::Plan;
use super::program::BINARY;
use crate::base::bytes::Bytes;
use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::scratch;
use crate::message::msg;
use crate::os;

/// Comes first on the `PATH` of a build script.
pub(super) const STAND_INS: &str = ".judge";

pub(super) fn staged_folder(plan: &Plan) -> Result<TempDir> {
    let dir = scratch::dir("program")?;
    if os::machine::forbids_programs(dir.path()) {
        return Err(Error::judge(msg!(toolchain_folder_forbids_programs)).path(std::env::temp_dir()));
    }

    plan.write_files(dir.path()).map_err(scratch::as_machine_fault)?;
    if plan.language.is_script() {
        // A link to `true` would not do: BusyBox and uutils go by the name that they are called by.
        write_stand_in(dir.path(), "chmod", "")?;
    }
    Ok(dir)
}

/// Has a build run this shell script in place of the program `name`.
pub(super) fn write_stand_in(dir: &Path, name: &str, script: &str) -> Result<()> {
    let path = dir.join(STAND_INS).join(name);
    fs::create_dir_all(dir.join(STAND_INS))
        .and_then(|()| fs::write(&path, format!("#!/bin/sh\n{script}")))
        .and_then(|()| os::files::give_all_rights(&path))
        .cannot(Action::Write, &path)
        .map_err(scratch::as_machine_fault)
}

/// A Pascal unit, or a Go package other than `main`, compiles without a word.
pub(super) fn holds_program(dir: &Path) -> bool {
    let start = fs::File::open(dir.join(BINARY)).and_then(|file| file.slice(0, 8));
    start.is_ok_and(|start| start != b"!<arch>\n")
}

/// The sandbox refuses `chmod`, so a linker cannot mark its own output.
pub(super) fn make_executable(dir: &Path) -> Result<()> {
    for entry in WalkDir::new(dir).into_iter().flatten() {
        os::files::give_all_rights(entry.path())
            .cannot(Action::MakeExecutable, entry.path())
            .map_err(scratch::as_machine_fault)?;
    }
    Ok(())
}
