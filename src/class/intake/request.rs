//! All that the intake knows beside the download.

use std::path::PathBuf;

use super::matches::Matches;
use super::pattern::Pattern;
use super::problem_names::ProblemNames;
use crate::base::encoding::Encoding;
use crate::cache::Derived;
use crate::class::lateness::Deadlines;
use crate::class::roster::Roster;
use crate::problem::{AnswerNames, CountingAttempt};
use crate::source::Harness;
use crate::toolchain::Languages;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub names: &'a ProblemNames,
    pub roster: Option<&'a Roster>,
    pub pattern: Option<&'a Pattern>,
    pub deadlines: &'a Deadlines,
    pub attempt: CountingAttempt,
    pub matches: &'a Matches,
    pub sources: SourceSettings<'a>,
    pub threads: usize,
}

/// What it takes to make a program of a student's files.
#[derive(Clone, Copy)]
pub struct SourceSettings<'a> {
    pub languages: &'a Languages,
    /// Of sources that do not state theirs.
    pub encoding: Option<Encoding>,
    /// The folders searched for headers.
    pub include: &'a [PathBuf],
    /// The problems, the set's submissions and the download, from which no header is taken.
    pub private: &'a [PathBuf],
    /// What each graded problem puts round a submission.
    pub harnesses: &'a [Harness],
    /// For each graded problem that is output-only, the files that it asks for.
    pub answers: &'a [Option<AnswerNames>],
    pub derived: &'a Derived,
}

impl<'a> SourceSettings<'a> {
    pub fn answer_names(self, problem: usize) -> Option<&'a AnswerNames> {
        self.answers.get(problem)?.as_ref()
    }

    /// The output-only problems.
    pub fn with_answer_names(self) -> impl Iterator<Item = (usize, &'a AnswerNames)> {
        self.answers.iter().enumerate().filter_map(|(problem, names)| Some((problem, names.as_ref()?)))
    }

    pub fn takes_project(&self, problem: usize) -> bool {
        self.harnesses.get(problem).is_some_and(|harness| harness.project.is_some())
    }

    /// Whether an answer to it needs no `main`.
    pub fn takes_functions(&self, problem: usize) -> bool {
        self.harnesses.get(problem).is_some_and(Harness::is_called)
    }
}
