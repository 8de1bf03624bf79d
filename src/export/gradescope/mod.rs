//! An autograder for Gradescope: this very binary, a copy of the problems, and two scripts.
//!
//! Unlike a package for another judge it translates nothing, so it holds any kind of problem.

mod set;

pub use set::read_table;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use super::contents::Contents;
use super::rejudge::{Exported, Rejudged, differences, runnable_solutions};
use crate::base::error::{Action, Error, IoContext, Result};
use crate::base::{files, scratch, units};
use crate::engine::Job;
use crate::message::{Locale, Message, msg};
use crate::os;
use crate::problem::deadline::Due;
use crate::problem::{Assignment, CountingAttempt, Problem, ProblemSet};
use crate::results::{Code, Finding};
use crate::session::Session;
use crate::toolchain;

pub const NAME: &str = "Gradescope";

/// Writes one zip for all the problems, once their solutions have been judged by its copies of them.
pub fn export(
    session: &Session,
    problems: &[Problem],
    out: &Path,
    force: bool,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Exported>> {
    if !cfg!(target_os = "linux") {
        return Err(Error::new(msg!(systems_gradescope_needs_linux)));
    }
    let name = match (&session.settings.assignment, problems) {
        (Some(assignment), _) => assignment.replace(['/', '\\'], "-"),
        (None, [only]) => only.slug.clone(),
        _ => "autograder".to_owned(),
    };
    let zip = out.join(format!("{name}.zip"));
    if zip.exists() && !force {
        return Err(Error::new(msg!(cli_export_exists)).path(zip));
    }

    let mut contents = set::copy(session, problems, out)?;
    let mut exported = rejudge(session, problems, &contents, findings)?;
    let binary = os::machine::own_binary().cannot(Action::Read, Path::new("judge"))?;
    contents.add_copy("judge", &binary);
    contents.add("run_autograder", include_str!("run_autograder.sh").replace("@OPTIONS@", &options(session)));
    contents.add("setup.sh", setup_script(session, problems)?);
    contents.write_zip(&zip)?;

    let note = |message| Finding::note(Code::ExportNote, message);
    findings.extend(notes(session, problems).into_iter().map(|message| note(message).path(&zip)));
    if deadline(session).is_some_and(Due::loses_clock_change) {
        findings.push(Finding::warning(Code::ExportNote, msg!(gradescope_clock_change)).path(&zip));
    }
    if !File::open(binary).is_ok_and(|binary| toolchain::is_static(&binary)) || !cfg!(target_arch = "x86_64")
    {
        findings.push(Finding::warning(Code::ExportNote, msg!(gradescope_binary)).path(&zip));
    }
    exported.iter_mut().for_each(|own| own.paths.push(zip.clone()));
    Ok(exported)
}

/// Opening the copies away from the originals shows whether they need a file that was left behind.
fn rejudge(
    session: &Session,
    problems: &[Problem],
    contents: &Contents,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Exported>> {
    let trial = scratch::dir("autograder")?;
    let source = trial.path().join("source");
    contents.write_folder(&source)?;
    let copies = ProblemSet::discover(&source.join(set::FOLDER))?;

    let mut exported = Vec::new();
    for problem in problems {
        let copy = copies.find(&problem.slug).and_then(|entry| session.ready(entry)).map_err(|error| {
            Error::new(msg!(gradescope_not_whole, cause = error.message.statement()))
                .path(&problem.origin.dir)
        })?;
        let mut solutions = Vec::new();
        for solution in runnable_solutions(&session.engine, problem, findings) {
            let mut results =
                session.judge(&[problem, &copy].map(|own| Job::new(own, solution.source.clone())));
            let (there, here) = (results.remove(1), results.remove(0));
            findings.extend(differences(NAME, &solution, &here, &there, true));
            solutions.push(Rejudged { name: solution.name, here, there });
        }
        exported.push(Exported { problem: problem.slug.clone(), paths: Vec::new(), solutions });
    }
    session.cancel.check()?;
    Ok(exported)
}

/// Those of this command that the autograder keeps.
fn options(session: &Session) -> String {
    let settings = &session.settings;
    let locale = if Locale::chosen() == Locale::Chinese { "zh" } else { "en" };
    let usual = [format!("--locale={locale}"), format!("--time-factor={}", settings.engine.time_factor)];
    let assignment = settings.assignment.iter().map(|name| format!("--assignment={name}"));
    let encoding = settings.encoding.iter().map(|encoding| format!("--encoding={encoding}"));
    shell_words(usual.into_iter().chain(assignment).chain(encoding))
}

fn setup_script(session: &Session, problems: &[Problem]) -> Result<String> {
    let need = |(tool, package): (String, String)| format!("need {}", shell_words([tool, package]));
    let needs: Vec<String> = packages(session, problems)?.into_iter().map(need).collect();
    let trial = |problem: &Problem| {
        format!("../judge run {} -- {}", options(session), shell_words([problem.slug.clone()]))
    };
    let trials: Vec<String> =
        problems.iter().filter(|own| own.authoring.reference.is_some()).map(trial).collect();
    Ok(include_str!("setup.sh").replace("@NEEDS@", &needs.join("\n")).replace("@TRIALS@", &trials.join("\n")))
}

/// A command and its Debian package, for each language that works here and that a student may use or a
/// problem has files in.
fn packages(session: &Session, problems: &[Problem]) -> Result<BTreeSet<(String, String)>> {
    let languages = session.engine.languages();
    let mut wanted = Vec::new();
    for problem in problems {
        let is_allowed =
            |name: &String| problem.building.allowed.as_ref().is_none_or(|all| all.contains(name));
        let allowed =
            languages.all().iter().filter(|own| !own.extensions.is_empty() && is_allowed(&own.name));
        let files = files::walk(&problem.origin.dir, files::MAX_DEPTH)?;
        wanted.extend(allowed.cloned().chain(files.iter().filter_map(|file| languages.by_extension(file))));
        wanted.extend(languages.named("pypy").ok().filter(|_| problem.building.prefers_pypy));
    }
    let make = ("make".to_owned(), "make".to_owned());
    // A framework has no command to look for, and none has its package's name, so it is always asked for.
    let suites = problems.iter().filter_map(|problem| problem.checking.suite.as_ref());
    let frameworks = suites.flat_map(|suite| suite.framework.debian_packages());
    // Nor have the time zones, which a container may lack.
    let zones = deadline(session).map(|_| "tzdata");
    let others = frameworks
        .copied()
        .chain(zones)
        .map(|package| (package.to_owned(), package.to_owned()))
        .chain([make]);
    Ok(wanted.iter().filter_map(|language| language.debian_package()).chain(others).collect())
}

fn notes(session: &Session, problems: &[Problem]) -> Vec<Message> {
    let points = units::points(problems.iter().map(|problem| problem.scoring.points).sum());
    let has_manual = problems.iter().any(|problem| !problem.scoring.manual.is_empty());
    let wants_best = assignment(session).is_some_and(|own| own.attempt == CountingAttempt::Best);
    let notes = [
        Some(msg!(gradescope_points, points)),
        Some(msg!(gradescope_open_marks)),
        has_manual.then(|| msg!(gradescope_manual)),
        wants_best.then(|| msg!(gradescope_attempt)),
    ];
    notes.into_iter().flatten().collect()
}

fn assignment(session: &Session) -> Option<&Assignment> {
    session.set.config.assignments.get(session.settings.assignment.as_ref()?)
}

fn deadline(session: &Session) -> Option<&Due> {
    assignment(session)?.due.as_ref()
}

fn shell_words(words: impl IntoIterator<Item = String>) -> String {
    let quoted = |word: String| shlex::try_quote(&word).unwrap_or_default().into_owned();
    words.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}
