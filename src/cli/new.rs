//! `judge new`.

use std::path::PathBuf;

use super::Exit;
use super::options::Options;
use super::session::Session;
use crate::base::error::{Error, Result};
use crate::base::{files, paths, scratch, text};
use crate::message::msg;
use crate::report::terminal::Detail;
use crate::results::{Code, Finding, Report, Severity};
use crate::scaffold::{self, File, Language};
use crate::source::Source;

/// Start a problem: a small one that passes `check`, to change into your own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge new two-sum
  judge new 迷宫 --language python")]
pub struct Args {
    /// The problem's folder name, which students' files will carry
    slug: String,
    /// The language of its solutions [default: the first of these that is installed]
    #[arg(long, value_enum, value_name = "NAME")]
    language: Option<Language>,
}

pub fn execute(args: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let slug = args.slug.trim_end_matches('/');
    if slug.trim().is_empty()
        || files::is_litter(slug)
        || slug.contains(|c: char| c.is_control() || "/\\".contains(c))
    {
        return Err(Error::new(msg!(cli_new_bad_name, name = text::one_line(slug))));
    }
    let config = &session.set.config;
    let parent =
        if config.file.is_some() || config.problems.is_dir() { &config.problems } else { &config.root };
    if let Some(taken) = files::find(parent, slug) {
        return Err(Error::new(msg!(cli_new_exists)).path(taken));
    }
    let dir = parent.join(slug);
    let made = scaffold::problem(&dir, language(&session, args.language)?);
    let next = msg!(cli_new_next, folder = shlex::try_quote(&paths::shown(&dir)).unwrap_or_default())
        .worded()
        + "\n";
    write_and_tell(&session, "new", &made, &next)
}

/// The language that was asked for, or else the first that this machine has.
pub(super) fn language(session: &Session, asked: Option<Language>) -> Result<Language> {
    let folder = scratch::dir("probe")?;
    let is_installed = |language: &Language| {
        let (name, program) = language.example();
        let path: PathBuf = folder.path().join(name);
        files::write(&path, program).is_ok() && session.engine.missing_language(&Source::new(path)).is_none()
    };
    Ok(asked.or_else(|| Language::ALL.into_iter().find(is_installed)).unwrap_or(Language::Cpp))
}

pub(super) fn write_and_tell(session: &Session, command: &str, made: &[File], next: &str) -> Result<Exit> {
    scaffold::write(made)?;
    let mut report = Report::new(command);
    report.findings.extend(
        made.iter().map(|(path, _)| {
            Finding::new(Severity::Note, Code::FileWritten, msg!(cli_file_written)).path(path)
        }),
    );
    session.finish(&report, true, |_| {
        let list: String =
            made.iter().map(|(path, _)| format!("  {}\n", text::one_line(&paths::shown(path)))).collect();
        if session.options.detail() == Detail::Quiet {
            String::new()
        } else {
            format!("{}\n{list}\n{next}", msg!(cli_files_written).worded())
        }
    })
}
