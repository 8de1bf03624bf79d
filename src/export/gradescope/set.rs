//! A problem set that has only the exported problems, with all that they need and no student's work.

use std::path::{Path, PathBuf};

use toml::Table;

use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::files;
use crate::export::contents::Contents;
use crate::message::Message;
use crate::os::RealPath;
use crate::problem::{Assignment, Config, Problem};
use crate::session::Session;
use crate::source::{SourceFile, include};

/// Its place in the zip.
pub const FOLDER: &str = "set";
/// The teacher's own steps for the autograder's build.
const OWN_SETUP: &str = "autograder-setup.sh";

/// `out` is where exports go. Like the submissions, it lies inside a problem that is a set by itself.
pub fn copy(session: &Session, problems: &[Problem], out: &Path) -> Result<Contents> {
    let config = &session.set.config;
    let left_out = [out, &config.root.join("export"), &config.submissions].map(|path| path.real_path().ok());
    let left_out: Vec<PathBuf> = left_out.into_iter().flatten().collect();
    let mut contents = Contents::default();

    for problem in problems {
        let dir = &problem.origin.dir.real_path().cannot(Action::Read, &problem.origin.dir)?;
        for path in files::walk(dir, files::MAX_DEPTH)? {
            if !left_out.iter().any(|inner| inner.starts_with(dir) && path.starts_with(inner)) {
                let name = SourceFile::below(dir, &path).name;
                contents.add_copy(format!("{FOLDER}/problems/{}/{name}", problem.slug), &path);
            }
        }
    }
    // Students' programs can read an include folder, and so whatever is copied with it.
    let private = [left_out, session.set.private_folders(problems)].concat();
    for (folder, place) in config.include.iter().zip(includes(config)).filter(|(folder, _)| folder.is_dir()) {
        for file in include::offered(folder, &private)? {
            contents.add_copy(format!("{FOLDER}/{place}/{}", file.name), &file.path);
        }
    }
    if let Some(script) = files::find(&config.root, OWN_SETUP) {
        contents.add(format!("{FOLDER}/{OWN_SETUP}"), files::read_text(&script)?);
    }
    contents.add(format!("{FOLDER}/judge.toml"), settings(session, problems)?.to_string());
    Ok(contents)
}

fn includes(config: &Config) -> impl Iterator<Item = String> {
    (1..=config.include.len()).map(|number| format!("include/{number}"))
}

/// The set's own settings, with its folders where the copy has them and no other assignment.
fn settings(session: &Session, problems: &[Problem]) -> Result<Table> {
    let config = &session.set.config;
    let mut table = config.file.as_deref().map(read_table).transpose()?.unwrap_or_default();
    table.remove("submissions");
    table.remove("problems");
    table.insert("include".into(), includes(config).collect::<Vec<_>>().into());

    let all = table.remove("assignments");
    let name = session.settings.assignment.as_ref();
    if let Some((name, mut own)) = name.and_then(|name| Some((name, all?.get(name)?.as_table()?.clone()))) {
        own.remove("starter");
        config.assignments.get(name).map_or(Ok(()), |assignment| fix_deadlines(assignment, &mut own))?;
        own.insert("problems".into(), problems.iter().map(|own| own.slug.clone()).collect::<Vec<_>>().into());
        table.insert("assignments".into(), Table::from_iter([(name.clone(), own.into())]).into());
    }
    Ok(table)
}

/// A deadline without a time zone is in this machine's, which is not Gradescope's.
fn fix_deadlines(assignment: &Assignment, table: &mut Table) -> Result<()> {
    let Some(due) = &assignment.due else { return Ok(()) };
    if due.checked()?.lacks_zone() {
        table.insert("due".into(), due.for_any_machine().into());
    }
    let Some(extensions) = table.get_mut("extensions").and_then(toml::Value::as_table_mut) else {
        return Ok(());
    };
    for (student, until) in assignment.extensions.iter().filter(|(_, until)| until.lacks_zone()) {
        extensions.insert(student.clone(), until.in_zone_of(due).for_any_machine().into());
    }
    Ok(())
}

pub fn read_table(file: &Path) -> Result<Table> {
    let refuse = |error: toml::de::Error| Error::new(Message::verbatim(error.message())).path(file);
    files::read_text(file)?.parse().map_err(refuse)
}
