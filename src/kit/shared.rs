//! What a kit has beside its problems: starter files, headers and `judge.toml`.

use std::path::{Path, PathBuf};

use toml::Table;

use super::mentions::{code_of, with_those_named};
use super::parcel::{Parcel, Purpose, portable, portable_name};
use crate::base::error::Result;
use crate::base::{files, paths};
use crate::export::read_table;
use crate::message::{Joint, Message, msg};
use crate::os::RealPath;
use crate::problem::Problem;
use crate::results::{Code, Finding};
use crate::session::Session;
use crate::source::language::words;
use crate::source::{SourceFile, include};

pub const STARTER: &str = "starter";
const INCLUDE: &str = "include";
/// Where other judges' packages keep what contestants may download.
const ATTACHMENTS: [(&str, &str); 2] = [("ICPC", "attachments"), ("CMS", "att")];

/// Each folder of starter files, with its place in the kit. Without an assignment, those of every assignment
/// whose problems are all in the kit.
pub fn starter_folders(session: &Session, problems: &[Problem]) -> Vec<(String, PathBuf)> {
    let is_in_kit = |name: &String| {
        session.set.find(name).is_ok_and(|entry| problems.iter().any(|problem| problem.slug == entry.slug))
    };
    let mut folders = Vec::new();
    for (name, assignment) in &session.set.config.assignments {
        let Some(folder) = assignment.starter.clone() else { continue };
        match &session.settings.assignment {
            Some(chosen) if chosen == name => folders.push((STARTER.to_owned(), folder)),
            None if assignment.problems.iter().all(is_in_kit) => {
                folders.push((format!("{STARTER}/{}", portable_name(name)), folder));
            }
            _ => {}
        }
    }
    for problem in problems {
        let named = ATTACHMENTS.iter().filter(|(format, _)| problem.origin.foreign == Some(*format));
        let found = named.filter_map(|(_, name)| files::find(&problem.origin.dir, name));
        folders.extend(found.map(|folder| (format!("{STARTER}/{}", portable_name(&problem.slug)), folder)));
    }
    folders
}

pub fn add_starter(parcel: &mut Parcel, place: &str, folder: &Path) -> Result<()> {
    let (top, mut all) = match folder.parent().filter(|_| folder.is_file()) {
        Some(parent) => (parent, vec![folder.to_owned()]),
        None => (folder, files::walk(folder, files::MAX_DEPTH)?),
    };
    all.sort();
    for path in &all {
        let name = SourceFile::below(top, path).name;
        parcel.copy(&portable(&format!("{place}/{name}")), path, Purpose::Starter)?;
        warn_of_link(parcel, path, top);
    }
    let note = Finding::note(Code::GivenOut, msg!(kit_starter_given, count = all.len()));
    parcel.findings.push(note.path(folder));
    Ok(())
}

/// The teacher may not have in mind what a link in a public folder leads to.
pub fn warn_of_link(parcel: &mut Parcel, path: &Path, home: &Path) {
    let (Ok(real), Ok(home)) = (path.real_path(), home.real_path()) else { return };
    if !real.starts_with(home) {
        let message = msg!(kit_link_followed, target = paths::shown(&real));
        parcel.findings.push(Finding::warning(Code::GivenOut, message).path(path));
    }
}

/// Adds the files of the set's `include` folders that a driver, a provided file or a starter file names.
pub fn add_headers(session: &Session, parcel: &mut Parcel, problems: &[Problem]) -> Result<Vec<PathBuf>> {
    let (mut headers, private) = (Vec::<SourceFile>::new(), session.set.private_folders(problems));
    for folder in session.set.config.include.iter().filter(|folder| folder.is_dir()) {
        for file in include::offered(folder, &private)? {
            if crate::syntax::is_header(&file.name) && !headers.iter().any(|first| first.name == file.name) {
                headers.push(file);
            }
        }
    }
    let is_built_with_students = |path: &PathBuf, purpose: Purpose| {
        let gives = |problem: &Problem| {
            problem.building.harness_in_any_language().files().any(|own| own.path == *path)
        };
        purpose == Purpose::Starter || problems.iter().any(gives)
    };
    let users: Vec<SourceFile> = (parcel.taken.iter())
        .filter(|(path, purpose)| !headers.is_empty() && is_built_with_students(path, *purpose))
        .map(|(path, _)| SourceFile { name: paths::name(path), path: path.clone() })
        .collect();

    let mut named = with_those_named(users.iter().collect(), headers.iter().collect(), &code_of);
    let named = named.split_off(users.len());
    for header in &named {
        parcel.copy(&format!("{INCLUDE}/{}", header.name), &header.path, Purpose::Judging)?;
    }
    if !named.is_empty() {
        let files = Message::list(Joint::Comma, named.iter().map(|header| paths::shown(&header.path)));
        let message = msg!(kit_given_out, what = msg!(kit_the_headers), files);
        parcel.findings.push(Finding::warning(Code::GivenOut, message));
    }
    Ok(named.into_iter().map(|header| header.path.clone()).collect())
}

/// The kit is tried on the teacher's machine, where such a path is found.
pub fn warn_of_local_commands(session: &Session, parcel: &mut Parcel) {
    for (language, (_, table)) in &session.set.config.languages {
        let mut all = words(&table.compile).iter().chain(words(&table.run));
        if let Some(path) = all.find(|word| Path::new(word).is_absolute()) {
            parcel.findings.push(Finding::warning(Code::NotTried, msg!(kit_local_command, language, path)));
        }
    }
}

/// Only the languages come from the teacher's file, and as values, so that none of its comments does.
pub fn settings(
    session: &Session,
    assigned: Option<(&str, &[Problem])>,
    has_headers: bool,
) -> Result<String> {
    let mut table = Table::from_iter([("version".to_owned(), 1.into())]);
    if has_headers {
        table.insert("include".to_owned(), vec![INCLUDE].into());
    }
    let teachers = session.set.config.file.as_deref().map(read_table).transpose()?;
    table.extend(
        teachers.and_then(|mut all| all.remove("languages")).map(|own| ("languages".to_owned(), own)),
    );
    if let Some((name, problems)) = assigned {
        let slugs: Vec<String> = problems.iter().map(|problem| portable_name(&problem.slug)).collect();
        let own = Table::from_iter([("problems".to_owned(), slugs.into())]);
        table.insert("assignments".to_owned(), Table::from_iter([(name.to_owned(), own.into())]).into());
    }
    Ok(table.to_string())
}
