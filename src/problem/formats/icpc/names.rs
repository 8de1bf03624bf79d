//! The format's rule for names: a file or folder that breaks it is as good as absent.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::error::Result;
use crate::base::{files, paths};
use crate::message::msg;
use crate::problem::formats::package;
use crate::results::{Finding, Severity};
use crate::source::SourceFile;

/// Where a missing file can change a mark, and where it only leaves `check` less to run.
const FOLDERS: [(&str, Severity); 8] = [
    ("data/sample", Severity::Warning),
    ("data/secret", Severity::Warning),
    ("include", Severity::Warning),
    ("output_validator", Severity::Warning),
    ("output_validators", Severity::Warning),
    ("input_validators", Severity::Note),
    ("input_format_validators", Severity::Note),
    ("submissions", Severity::Note),
];

fn is_allowed(name: &str) -> bool {
    // The format lists this extension for C++, against its own rule.
    let name = name.strip_suffix(".c++").unwrap_or(name);
    !name.starts_with(['.', '-']) && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}

/// What lies directly in a folder.
pub fn list(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::list(dir)?;
    paths.retain(|path| is_allowed(&paths::name(path)));
    Ok(paths)
}

/// Every file below a folder.
pub fn files_below(dir: &Path) -> Result<Vec<SourceFile>> {
    let mut found = package::files_below(dir)?;
    found.retain(|file| file.name.split('/').all(is_allowed));
    Ok(found)
}

/// A finding for each test, program or folder of them that its name leaves out.
pub fn left_out(dir: &Path) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for (name, severity) in FOLDERS {
        let walk = WalkDir::new(package::resolve(dir, name)?).min_depth(1).max_depth(files::MAX_DEPTH);
        let mut entries = walk.follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let Ok(entry) = entry else { continue };
            if is_allowed(&paths::name(entry.path())) {
                continue;
            }
            if entry.file_type().is_dir() {
                entries.skip_current_dir();
            }
            if looks_meant(entry.path(), name.starts_with("data/")) {
                findings.push(package::passed_over(severity, entry.path(), msg!(icpc_name_ignored)));
            }
        }
    }
    Ok(findings)
}

/// Whether the author may have meant it to count. Among test data, an input speaks for its whole test.
fn looks_meant(path: &Path, is_data: bool) -> bool {
    let name = paths::name(path);
    let is_input = paths::extension(path) == "in";
    let is_given_to_programs = path.ancestors().skip(1).any(|folder| paths::extension(folder) == "files");
    match name.strip_prefix('.') {
        // macOS writes `._1.in` beside `1.in`.
        Some(hidden) => is_data && is_input && !hidden.starts_with(['_', '#']),
        None if files::is_litter(&name) => false,
        None => {
            !is_data
                || is_input
                || is_given_to_programs
                || (path.is_dir() && paths::extension(path) != "files")
        }
    }
}
