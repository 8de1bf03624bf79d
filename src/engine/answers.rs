//! Judging a submission that is a set of answer files. Nothing runs but the checker.
//!
//! A missing file costs its test. No mark rests on a file's name where that is in doubt: every other
//! reading of the names is judged too, and one that would change the mark hands it to a person.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use super::caption::named;
use super::data::TestData;
use super::job::{Job, Skipping};
use super::problem_data::ProblemData;
use super::run::memory_file;
use super::score::{GroupIndex, Tally};
use super::{Engine, Event, evidence, submission};
use crate::base::clean::{self, Cleaning, Content};
use crate::base::error::{Action, IoContext, Result};
use crate::base::{files, parallel, text, units};
use crate::message::{Joint, Message, msg};
use crate::problem::{AnswerNames, Claim, Problem, Rule, Sorted, Test};
use crate::results::{Judgement, Status, TestResult, Verdict};
use crate::source::SourceFile;

/// Files are tried on other tests than their names give this many times at most.
const MOST_TRIALS: usize = 1000;
const MOST_LISTED: usize = 8;

/// One submission's files, and what each test makes of the likeliest.
struct Marking<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    names: &'a AnswerNames,
    sorted: Sorted<'a>,
    /// `None` for a test without a file.
    results: Vec<Option<TestResult>>,
}

impl Engine {
    pub(super) fn judge_answers(&self, jobs: &[&Job], on_event: &(dyn Fn(Event) + Sync)) -> Vec<Judgement> {
        let threads = (self.settings.jobs / jobs.len().max(1)).max(1);
        parallel::map(jobs, self.settings.jobs, |job| {
            on_event(Event::Started(job));
            let judgement = match ProblemData::new(job.problem).obstacle() {
                Some(cause) => job.unjudged(Status::Error, cause),
                None => self.mark_answers(job, threads),
            };
            let unfinished =
                self.ensure_not_cancelled().err().map(|error| job.unjudged(Status::Error, error.message));
            job.under_own_name(unfinished.unwrap_or(judgement), None)
        })
    }

    fn mark_answers(&self, job: &Job, threads: usize) -> Judgement {
        let (problem, names) = (job.problem, AnswerNames::of(job.problem));
        let sorted = names.sort(job.source.answer_files().unwrap_or_default());
        let mut marking = Marking { engine: self, problem, names: &names, sorted, results: Vec::new() };
        marking.results = parallel::map(&Vec::from_iter(0..problem.tests.len()), threads, |&test| {
            marking.claims(test).first().map(|claim| marking.check(test, claim.file))
        });
        match marking.doubt() {
            Some(doubt) => job.unjudged(Status::Review, doubt),
            None => marking.conclude(job),
        }
    }

    fn check_file(&self, problem: &Problem, test: &Test, path: &Path) -> Result<TestResult> {
        self.ensure_not_cancelled()?;
        let (limit, size) = (problem.limits_of(test).output, files::open_with_metadata(path)?.1.len());
        if size > limit {
            let message = msg!(answers_file_too_large, size = units::size(size), limit = units::size(limit));
            return Ok(TestResult::new(Verdict::Ole, Some(message)));
        }
        let (data, output) = (TestData::inspect(problem, test, false)?, cleaned(problem, path)?);
        let mut result = self.check(problem, test, &data, &output)?;
        if result.verdict.is_failure() {
            evidence::add_output(&output, &mut result);
            evidence::add_test(result.evidence.get_or_insert_default(), &data)?;
        }
        Ok(result)
    }
}

impl<'a> Marking<'a> {
    fn claims(&self, test: usize) -> &[Claim<'a>] {
        &self.sorted.claims[self.names.file_of(test)]
    }

    fn wanted(&self, test: usize) -> &str {
        self.names.name(self.names.file_of(test))
    }

    fn check(&self, test: usize, file: &SourceFile) -> TestResult {
        if self.is_for_the_teacher(test) {
            let is_named = self.claims(test).iter().any(|own| own.file == file && !own.likeness.is_guess());
            let verdict = if is_named { Verdict::Ac } else { Verdict::Wa };
            return named(Ok(TestResult::new(verdict, None)), &self.problem.tests[test]);
        }
        let test = &self.problem.tests[test];
        named(self.engine.check_file(self.problem, test, &file.path), test)
    }

    /// A kit has only the samples' answers. Of any other file, the name is all that it can check.
    fn is_for_the_teacher(&self, test: usize) -> bool {
        self.problem.origin.kit.is_some() && !self.problem.tests[test].sample
    }

    fn score(&self, test: usize) -> f64 {
        self.results[test].as_ref().map_or(0.0, |result| result.score)
    }

    /// Nobody need hand in a sample's answer, unless that earns points of its own.
    fn is_optional(&self, test: usize) -> bool {
        let tests = &self.problem.tests;
        let mut groups = self.problem.scoring.groups.iter().filter(|group| group.tests.contains(&test));
        tests[test].sample
            && tests.iter().any(|other| !other.sample)
            && groups.all(|group| {
                let has_others = group.tests.iter().any(|&other| !tests[other].sample);
                group.points == 0.0 || has_others && matches!(group.rule, Rule::All | Rule::Min)
            })
    }

    /// The tests that count, and have no file.
    fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.results.len()).filter(|&test| self.results[test].is_none() && !self.is_optional(test))
    }

    /// Why a person must give the mark, if so.
    fn doubt(&mut self) -> Option<Message> {
        self.drop_inputs();
        let mut tests = 0..self.results.len();
        tests
            .find_map(|test| self.rival(test))
            .or_else(|| self.unconfirmed_guess())
            .or_else(|| self.stray())
            .or_else(|| self.misplaced())
    }

    /// An input that came back under a name such as `input3.txt` answers nothing.
    fn drop_inputs(&mut self) {
        for (at, test) in self.problem.tests.iter().enumerate() {
            let is_input = |claim: &Claim| {
                claim.likeness.is_guess()
                    && files::quick_hash_of(&claim.file.path) == files::quick_hash_of(&test.input)
            };
            if self.results[at].is_some() && self.score(at) == 0.0 && self.claims(at).iter().all(is_input) {
                self.results[at] = None;
            }
        }
    }

    /// A second file for one test matters if it scores more, or if it is as likely and scores less.
    fn rival(&self, test: usize) -> Option<Message> {
        let (first, others) = self.claims(test).split_first()?;
        let matters = |other: &&Claim| {
            let (own, is_as_likely) = (self.score(test), other.likeness == first.likeness);
            (is_as_likely || own < 1.0) && {
                let score = self.check(test, other.file).score;
                score > own || is_as_likely && score < own
            }
        };
        let other = others.iter().find(matters)?;
        let (first, second) = (text::one_line(&first.file.name), text::one_line(&other.file.name));
        Some(msg!(answers_two_files, first, second, wanted = self.wanted(test)))
    }

    /// A guess holds if it earns points, or if one at a file that is named in the same way does.
    fn unconfirmed_guess(&self) -> Option<Message> {
        let guess = |test: usize| {
            let claim = self.claims(test).first().filter(|claim| claim.likeness.is_guess())?;
            self.results[test].as_ref().map(|_| (test, claim.file))
        };
        let style = |file: &SourceFile| file.name.replace(|c: char| c.is_ascii_digit(), "");
        let (earning, idle): (Vec<_>, Vec<_>) =
            (0..self.results.len()).filter_map(guess).partition(|&(test, _)| self.score(test) > 0.0);
        let confirmed: HashSet<String> = earning.into_iter().map(|(_, file)| style(file)).collect();
        let (test, file) = idle.into_iter().find(|(_, file)| !confirmed.contains(&style(file)))?;
        Some(msg!(answers_guess_fails, name = text::one_line(&file.name), wanted = self.wanted(test)))
    }

    fn misnamed(&self) -> impl Iterator<Item = &'a SourceFile> {
        self.sorted.strays.iter().copied().filter(|file| self.names.has_answer_ending(&file.name))
    }

    /// A file that fits no test matters if it is an answer and a test lacks one, or if it would earn points.
    fn stray(&self) -> Option<Message> {
        let name = |file: &SourceFile| text::one_line(&file.name);
        if let Some((file, test)) = self.misnamed().next().zip(self.missing().next()) {
            return Some(msg!(answers_stray_beside_gap, name = name(file), wanted = self.wanted(test)));
        }
        let open = (0..self.results.len()).filter(|&test| self.score(test) < 1.0 && !self.is_optional(test));
        let (open, strays) = (Vec::from_iter(open), &self.sorted.strays);
        if open.len() * strays.len() > MOST_TRIALS {
            return Some(msg!(answers_too_many_strays, count = strays.len()));
        }
        let mut trials = strays.iter().flat_map(|&file| open.iter().map(move |&test| (file, test)));
        let (file, test) = trials.find(|&(file, test)| self.check(test, file).score > self.score(test))?;
        Some(msg!(answers_stray_scores, name = name(file), wanted = self.wanted(test)))
    }

    /// A file that fails its own test may be meant for one without a file: the student counted from
    /// another number, or used a name that a sample has.
    fn misplaced(&self) -> Option<Message> {
        let failed =
            (0..self.results.len()).filter(|&own| self.results[own].is_some() && self.score(own) == 0.0);
        let missing = Vec::from_iter(self.missing());
        let mut trials: Vec<(usize, usize)> =
            failed.flat_map(|own| missing.iter().map(move |&test| (own, test))).collect();
        // Where not all can be tried, a neighbour is the likeliest.
        trials.sort_by_key(|&(own, test)| own.abs_diff(test));
        let file = |own: usize| self.claims(own)[0].file;
        let (own, test) = trials
            .into_iter()
            .take(MOST_TRIALS)
            .find(|&(own, test)| self.check(test, file(own)).score > 0.0)?;
        let name = text::one_line(&file(own).name);
        Some(msg!(answers_file_misplaced, name, taken = self.wanted(own), wanted = self.wanted(test)))
    }

    fn conclude(self, job: &Job) -> Judgement {
        let index = GroupIndex::of(self.problem);
        // Checking is cheap, and a student wants to know of every file.
        let skipping = if job.skipping == Skipping::FailFast { job.skipping } else { Skipping::Never };
        let mut tally = Tally::new(self.problem, &index, skipping);
        let absent = |test| match self.is_optional(test) {
            true => TestResult::new(Verdict::Ac, None),
            false => {
                TestResult::new(Verdict::Wa, Some(msg!(answers_file_missing, wanted = self.wanted(test))))
            }
        };
        for (test, result) in self.results.iter().enumerate() {
            tally.record(test, result.clone().unwrap_or_else(|| absent(test)));
        }

        let mut judgement = submission::scored(job, tally.finish());
        let is_unjudged = |&test: &usize| match self.results[test] {
            None => self.is_optional(test),
            Some(_) => self.is_for_the_teacher(test),
        };
        for test in (0..self.results.len()).filter(is_unjudged) {
            judgement.tests[test] =
                named(Ok(TestResult::new(Verdict::Skip, None)), &self.problem.tests[test]);
        }
        let missing = listed(self.missing().map(|test| self.wanted(test)));
        let unused = listed(self.misnamed().map(|file| file.name.as_str()));
        judgement.hints.extend(missing.map(|files| msg!(answers_hint_missing, files)));
        judgement.hints.extend(unused.map(|files| msg!(answers_hint_unused, files)));
        judgement
    }
}

fn listed<'n>(names: impl Iterator<Item = &'n str>) -> Option<Message> {
    let mut names: Vec<String> = names.map(text::one_line).collect();
    names.dedup();
    if names.len() > MOST_LISTED {
        names.splice(MOST_LISTED.., ["...".to_owned()]);
    }
    (!names.is_empty()).then(|| Message::list(Joint::Comma, names))
}

/// A file as a program would have printed it: editors and shells add CRLF, byte order marks and UTF-16.
fn cleaned(problem: &Problem, path: &Path) -> Result<File> {
    let scan = clean::scan(files::open(path)?, u64::MAX, |_| {}).cannot(Action::Read, path)?;
    let cleaning = match scan.content {
        _ if problem.data.raw => Cleaning::default(),
        Content::Binary => Cleaning::default(),
        Content::Declared(encoding) => scan.cleaning(Some(encoding)),
        _ => scan.cleaning(None),
    };
    let mut output = memory_file()?;
    clean::copy(files::open(path)?, cleaning, &mut output).cannot(Action::Read, path)?;
    Ok(output)
}
