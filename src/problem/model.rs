//! A problem, whatever format it came from.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{Authoring, Checking, Group, LanguageRules, Limits, Recipe, Solution, TimeRule, Tool};
use crate::base::encoding::Encoding;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::source::{Source, SourceFile};
use crate::message::{Message, msg};
use crate::results::{Code, Finding};

#[derive(Clone, Debug)]
pub struct Problem {
    pub slug: String,
    pub title: Option<String>,
    /// Other names that a student's file may carry.
    pub aliases: Vec<String>,
    pub dir: PathBuf,
    /// Where a new test goes: beside the others.
    pub test_dir: PathBuf,
    /// The file that configures the problem, for messages.
    pub config: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    /// The name of the other judge's format that it is in. Such a package is never written to.
    pub foreign: Option<&'static str>,
    pub points: f64,
    pub limits: Limits,
    /// Set while the time limit is still to be derived from the solutions.
    pub time_rule: Option<TimeRule>,
    pub languages: LanguageRules,
    /// Limits for the checker, the validators and the generator.
    pub tool_limits: Limits,
    pub io: Io,
    pub checking: Checking,
    /// In the order in which they are judged.
    pub tests: Vec<Test>,
    /// How tests turn into points. A test in no group is judged and scores nothing.
    pub groups: Vec<Group>,
    /// Each group's score is rounded down.
    pub whole_points: bool,
    pub reference: Option<Source>,
    pub validators: Vec<Tool>,
    pub generator: Option<Source>,
    pub solutions: Vec<Solution>,
    /// Test files reach programs byte for byte.
    pub raw: bool,
    /// What the settings say that the test files are in.
    pub encoding: Option<Encoding>,
    /// The guess for the test files that need one. It is made when the first of them is read.
    pub guessed_encoding: Arc<OnceLock<Encoding>>,
    pub ignore_exit_code: bool,
    /// Submissions may start processes.
    pub processes: bool,
    /// Submissions may make files in their working folder.
    pub writes_files: bool,
    pub authoring: Authoring,
    /// Faults that forbid judging. They are collected rather than raised, so that `check` can
    /// list them all and `add` and `gen` can mend them.
    pub flaws: Vec<Finding>,
    /// What the reader passed over, for `check` to show.
    pub remarks: Vec<Finding>,
}

impl Problem {
    /// A problem with no tests and every default.
    pub fn new(dir: &Path, limits: Limits) -> Self {
        Self {
            slug: files::name(dir),
            title: None,
            aliases: Vec::new(),
            dir: dir.to_owned(),
            test_dir: dir.join("tests"),
            config: None,
            statement: None,
            foreign: None,
            points: 100.0,
            limits,
            time_rule: None,
            languages: LanguageRules::default(),
            tool_limits: Limits::FOR_TOOLS,
            io: Io::default(),
            checking: Checking::default(),
            tests: Vec::new(),
            groups: Vec::new(),
            whole_points: false,
            reference: None,
            validators: Vec::new(),
            generator: None,
            solutions: Vec::new(),
            raw: false,
            encoding: None,
            guessed_encoding: Arc::default(),
            ignore_exit_code: false,
            processes: false,
            writes_files: false,
            authoring: Authoring::default(),
            flaws: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// The slug, the aliases and the title.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = [&self.slug].into_iter().chain(&self.aliases).chain(&self.title);
        names.map(String::as_str).filter(|name| !name.trim().is_empty())
    }

    /// Gives it another slug, in its findings too.
    pub(super) fn renamed(mut self, slug: String) -> Self {
        for finding in self.flaws.iter_mut().chain(&mut self.remarks) {
            finding.problem = Some(slug.clone());
        }
        Self { slug, ..self }
    }

    /// The same problem, as if its settings named this encoding.
    pub fn read_as(&self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), guessed_encoding: Arc::default(), ..self.clone() }
    }

    pub fn limits_of(&self, test: &Test) -> Limits {
        test.limits.unwrap_or(self.limits)
    }

    pub fn checking_of<'a>(&'a self, test: &'a Test) -> &'a Checking {
        test.checking.as_ref().unwrap_or(&self.checking)
    }

    pub fn validators_of<'a>(&'a self, test: &'a Test) -> &'a [Tool] {
        test.validators.as_ref().unwrap_or(&self.validators)
    }

    /// The message must carry its remedy as advice, which a refused command shows as its help.
    pub fn add_flaw(&mut self, code: Code, path: &Path, message: Message) {
        self.flaws.push(Finding::error(code, message).problem(&self.slug).path(path));
    }
}

/// The files that a program reads and writes; `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Io {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Io {
    pub(super) fn new(input: Option<String>, output: Option<String>) -> Result<Self> {
        let is_plain =
            |name: &String| !["", ".", ".."].contains(&name.as_str()) && !name.contains(['/', '\\', '\0']);
        if !input.iter().chain(&output).all(is_plain) || (input.is_some() && input == output) {
            return Err(Error::new(msg!(problem_io_names)));
        }
        Ok(Self { input, output })
    }
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// How to make the files, where they need not exist yet.
    pub recipe: Option<Recipe>,
    /// Students may see it.
    pub sample: bool,
    /// Its share of a group that sums, relative to the group's other tests.
    pub weight: f64,
    /// Where they differ from the problem's.
    pub limits: Option<Limits>,
    /// Where it differs from the problem's.
    pub checking: Option<Checking>,
    /// Where they differ from the problem's.
    pub validators: Option<Vec<Tool>>,
    /// Arguments for the submission.
    pub args: Vec<String>,
    /// Files that the submission finds in its working folder.
    pub files: Vec<SourceFile>,
}

impl Test {
    pub fn new(name: impl Into<String>, input: impl Into<PathBuf>, answer: Option<PathBuf>) -> Self {
        Self {
            name: name.into(),
            input: input.into(),
            answer,
            recipe: None,
            sample: false,
            weight: 1.0,
            limits: None,
            checking: None,
            validators: None,
            args: Vec::new(),
            files: Vec::new(),
        }
    }
}
