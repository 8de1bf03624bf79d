//! What the commands that judge have in common: the problem set, the engine, and the ending.

use std::path::Path;

use super::options::Options;
use super::progress::Progress;
use super::{Exit, output};
use crate::base::error::{Error, Result};
use crate::engine::{Engine, Job};
use crate::message::msg;
use crate::problem::{Entry, Problem, ProblemSet};
use crate::results::{Code, Judgement, Report};

pub struct Session<'a> {
    pub options: &'a Options,
    pub set: ProblemSet,
    pub engine: Engine,
}

impl<'a> Session<'a> {
    pub fn open(options: &'a Options) -> Result<Self> {
        let set = ProblemSet::discover(Path::new("."))?;
        let engine = Engine::new(&set.config, options.settings())?;
        Ok(Self { options, set, engine })
    }

    /// The problems that `names` or `--assignment` pick, or else all.
    pub fn select(&self, names: &[String]) -> Result<Vec<Entry>> {
        self.set.select(names, self.options.assignment.as_deref())
    }

    /// As `select`, but within a problem's folder that problem stands for all.
    pub fn here_or_all(&self, names: &[String]) -> Result<Vec<Entry>> {
        match self.set.enclosing(Path::new(".")) {
            Some(here) if names.is_empty() && self.options.assignment.is_none() => {
                Ok(vec![self.set.open(&here)])
            }
            _ => self.select(names),
        }
    }

    /// Splits `[PROBLEM] FILE...`: the first word is the problem unless it is a file that is no package.
    pub fn split_targets<'t>(
        &self,
        targets: &'t [std::path::PathBuf],
    ) -> (Option<String>, &'t [std::path::PathBuf]) {
        let Some((first, rest)) = targets.split_first() else { return (None, targets) };
        let name = crate::base::paths::as_text(first);
        let is_problem = || self.select(std::slice::from_ref(&name)).is_ok();
        let looks_like_source = self.engine.languages().by_extension(first).is_some();
        // An executable is often named after its problem: alone, it is the file.
        let is_file = looks_like_source
            || (first.is_file() && ((rest.is_empty() && first.extension().is_none()) || !is_problem()));
        if is_file { (None, targets) } else { (Some(name), rest) }
    }

    /// The problem with this name, or else the one that `file` or the current folder tells.
    pub fn entry(&self, name: Option<&str>, file: Option<&Path>) -> Result<Entry> {
        let by_name = |name: String| self.select(&[name]).map(|mut entries| entries.remove(0));
        match (name, file.filter(|_| self.options.assignment.is_some())) {
            (Some(name), _) => by_name(name.to_owned()),
            (None, Some(file)) => {
                by_name(crate::base::paths::stem(file)).or_else(|_| self.set.infer(Some(file)))
            }
            (None, None) => self.set.infer(file),
        }
    }

    /// A problem that can be judged: read, prepared, and without flaws.
    pub fn ready(&self, entry: Entry) -> Result<Problem> {
        let mut problem = entry.problem?;
        self.engine.prepare(&mut problem)?;
        let Some(flaw) = problem.flaws.first() else { return Ok(problem) };
        let advice = flaw.message.advice().unwrap_or_else(|| msg!(cli_see_check));
        Err(Error {
            path: flaw.path.clone().map(Into::into),
            line: flaw.line,
            ..Error::new(flaw.message.clone()).advice(advice)
        })
    }

    pub fn judge(&self, jobs: &[Job]) -> Vec<Judgement> {
        let progress = Progress::start(&msg!(progress_judging).worded(), self.options);
        self.engine.judge(jobs, &|event| progress.on_event(event))
    }

    /// A report that names this machine and what is amiss with it. Make it after the work.
    pub fn report(&self, command: &str) -> Report {
        Report {
            machines: vec![self.engine.machine()],
            findings: self.engine.findings(),
            ..Report::new(command)
        }
    }

    /// Prints the report, saves it under `--out`, and gives the exit code. `holds` is what exit 0 means.
    pub fn finish(
        &self,
        report: &Report,
        holds: bool,
        human: impl FnOnce(&Report) -> String,
    ) -> Result<Exit> {
        output::show(report, self.options, human)?;
        if let Some(dir) = &self.options.out {
            output::save_json(report, dir)?;
        }
        Ok(Exit::of(report, holds))
    }
}

impl Exit {
    /// Work that could not be done outranks a plain failure.
    pub fn of(report: &Report, holds: bool) -> Self {
        if report.has_judge_error() {
            Self::JudgeError
        } else if report.has(Code::BadInput) {
            Self::Usage
        } else if holds {
            Self::Success
        } else {
            Self::Failure
        }
    }
}
