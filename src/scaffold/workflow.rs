//! `judge init` and `judge new`. Neither replaces a file.

use std::path::{Path, PathBuf};

use super::origin::install_arguments;
use super::{Ci, File, Language, problem, set};
use crate::base::error::{Error, IoContext, Result};
use crate::base::{files, scratch, text};
use crate::message::msg;
use crate::os::{self, interrupt};
use crate::session::Session;
use crate::source::Source;

pub struct Started {
    pub written: Vec<PathBuf>,
    /// Otherwise the set was there, and got only the CI files.
    pub is_new_set: bool,
    /// A CI job was written that does not know where to install the judge from.
    pub ci_lacks_source: bool,
}

/// Starts a problem set in `root`, or adds only the CI files to one that is there.
pub fn init(
    session: &Session,
    root: Option<&Path>,
    language: Option<Language>,
    ci: &[Ci],
) -> Result<Started> {
    let existing = files::find(root.unwrap_or(Path::new(".")), "judge.toml");
    let root = root.unwrap_or(Path::new(""));
    let mut made = match &existing {
        Some(config) if ci.is_empty() => return Err(Error::new(msg!(cli_init_exists)).path(config)),
        Some(_) => Vec::new(),
        None => set(root, language.map_or_else(|| first_installed(session, &Language::ALL), Ok)?),
    };

    let ci = if ci.is_empty() { &[Ci::Github] } else { ci };
    let source = install_arguments().unwrap_or_default();
    made.extend(ci.iter().filter_map(|kind| kind.file(root, &source)));
    Ok(Started {
        written: write(made)?,
        is_new_set: existing.is_none(),
        ci_lacks_source: source.is_empty() && (ci.contains(&Ci::Github) || ci.contains(&Ci::Gitlab)),
    })
}

/// Gives the problem's folder, and the files in it.
pub fn new_problem(
    session: &Session,
    name: &str,
    language: Option<Language>,
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let slug = name.trim_end_matches(std::path::is_separator);
    let is_unfit = |c: char| c.is_control() || "/\\".contains(c);
    if slug.trim().is_empty() || files::is_litter(slug) || slug.contains(is_unfit) {
        return Err(Error::new(msg!(cli_new_bad_name, name = text::one_line(slug))));
    }
    let config = &session.set.config;
    let is_in_set = config.file.is_some() || config.problems.is_dir();
    let parent = if is_in_set { &config.problems } else { &config.root };
    if let Some(taken) = files::find(parent, slug) {
        return Err(Error::new(msg!(cli_new_exists)).path(taken));
    }

    let dir = parent.join(slug);
    let language = language.map_or_else(|| first_installed(session, &Language::ALL), Ok)?;
    let written = write(problem(&dir, language))?;
    Ok((dir, written))
}

/// The first of these languages that this machine has, or else the very first.
fn first_installed(session: &Session, languages: &[Language]) -> Result<Language> {
    let folder = scratch::dir("probe")?;
    let is_installed = |language: &&Language| {
        let (name, program) = language.example();
        let path = folder.path().join(name);
        files::write(&path, program).is_ok() && session.engine.missing_language(&Source::new(path)).is_none()
    };
    Ok(*languages.iter().find(is_installed).unwrap_or(&languages[0]))
}

/// Writes all the files, or none if one is in the way.
fn write(made: Vec<File>) -> Result<Vec<PathBuf>> {
    if let Some((path, _)) = made.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::new(msg!(scaffold_file_exists)).path(path));
    }
    let _uninterrupted = interrupt::defer();
    for (path, content) in &made {
        files::write(path, content)?;
        if content.starts_with("#!") {
            os::files::make_executable(path).cannot("make it executable", path)?;
        }
    }
    Ok(made.into_iter().map(|(path, _)| path).collect())
}
