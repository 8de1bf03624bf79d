//! No mark rests on a guess at the encoding of what programs are given.
//!
//! A built-in comparison settles an answer's encoding by itself. An input, or the answer that a
//! checker reads, can only be tried: whoever fails a test that another encoding would change is
//! judged in that encoding too. The reference, if there is one, shows which encodings can be right.

use std::collections::HashSet;
use std::ptr;

use super::encoding::{Reading, given_files};
use super::{Engine, Job};
use crate::base::clean::Content;
use crate::base::encoding::Encoding;
use crate::base::error::Result;
use crate::problem::{Problem, Test};
use crate::results::{Judgement, Status};

/// In UTF-8, programs get the bytes as they are.
const OTHER_ENCODINGS: [Encoding; 3] = [Encoding::GBK, Encoding::WINDOWS_1252, Encoding::UTF_8];

/// A problem with its tests read in another encoding than the guess.
struct Alternative {
    encoding: Encoding,
    problem: Problem,
    /// The names of the tests in which programs get other bytes.
    changed: HashSet<String>,
}

impl Alternative {
    fn all(original: &Problem) -> Vec<Self> {
        let mut given = Vec::new();
        for (test, path) in given_files(original) {
            // A file that cannot be read is reported when its test is judged.
            let reading = Reading::of(original, path).ok().filter(|it| it.content != Content::Ascii);
            given.extend(reading.map(|reading| (&test.name, path, reading.cleaning)));
        }
        let alternative = |encoding| {
            let problem = original.read_as(encoding);
            let changed: HashSet<String> = given
                .iter()
                .filter(|(_, path, own)| {
                    Reading::of(&problem, path).is_ok_and(|other| other.cleaning != *own)
                })
                .map(|&(name, ..)| name.clone())
                .collect();
            (!changed.is_empty()).then_some(Self { encoding, problem, changed })
        };
        OTHER_ENCODINGS.into_iter().filter_map(alternative).collect()
    }

    fn fails_a_changed_test(&self, result: &Judgement) -> bool {
        result.tests.iter().any(|test| test.verdict.is_failure() && self.changed.contains(&test.name))
    }

    /// What to make of a program that fails under the guess, and gets `other` here.
    fn weigh(&self, guess: Encoding, own: &Judgement, other: &Judgement) -> Outcome {
        let passes = other.score.is_some() && other.score >= own.score && !self.fails_a_changed_test(other);
        // Where both the detector and a strict decoder say GBK, the other readings are hardly text.
        let is_plausible = guess != Encoding::GBK || self.encoding == Encoding::GBK;
        let is_gbk_at_odds = self.encoding == Encoding::GBK && other.score != own.score;
        match (passes, is_plausible) {
            (true, true) => Outcome::Replace,
            (true, false) if other.score > own.score => Outcome::Ask,
            (false, true) if other.score > own.score || is_gbk_at_odds => Outcome::Ask,
            _ => Outcome::Keep,
        }
    }
}

enum Outcome {
    Keep,
    Replace,
    Ask,
}

impl Engine {
    /// Corrects the results of every problem whose tests were read by a guess.
    pub(super) fn reread(&self, jobs: &[Job], results: &mut [Judgement]) {
        let mut seen = HashSet::new();
        for problem in jobs.iter().map(|job| job.problem) {
            if let Some(&guess) = problem.data.guessed_encoding.get()
                && seen.insert(ptr::from_ref(problem))
            {
                let all = jobs.iter().zip(results.iter_mut());
                self.reread_problem(
                    problem,
                    guess,
                    all.filter(|(job, _)| ptr::eq(job.problem, problem)).collect(),
                );
            }
        }
    }

    fn reread_problem(&self, problem: &Problem, guess: Encoding, mut entries: Vec<(&Job, &mut Judgement)>) {
        let judge_reference = |problem: &Problem| {
            let job = Job::new(problem, problem.authoring.reference.clone()?);
            self.judge_as_read(&[job], &|_| {}).pop().filter(|result| !result.tests.is_empty())
        };
        let mut questions: Vec<Option<Judgement>> = vec![None; entries.len()];
        let alternatives = Alternative::all(problem);
        let reference = if alternatives.is_empty() { None } else { judge_reference(problem) };
        for alternative in &alternatives {
            let fails = |result: &Judgement| alternative.fails_a_changed_test(result);
            if reference.is_some()
                && judge_reference(&alternative.problem).is_none_or(|result| fails(&result))
            {
                continue;
            }
            let is_proven = reference.as_ref().is_some_and(fails);
            let open: Vec<usize> =
                (0..entries.len()).filter(|&at| is_proven || fails(entries[at].1)).collect();
            let again = |&at: &usize| {
                let Job { source, skipping, .. } = entries[at].0;
                Job { problem: &alternative.problem, source: source.clone(), skipping: *skipping }
            };
            let others = self.judge_as_read(&open.iter().map(again).collect::<Vec<_>>(), &|_| {});
            for (at, other) in open.into_iter().zip(others) {
                let own = &mut *entries[at].1;
                match if is_proven { Outcome::Replace } else { alternative.weigh(guess, own, &other) } {
                    Outcome::Keep => {}
                    Outcome::Replace => (*own, questions[at]) = (other, None),
                    Outcome::Ask => questions[at] = Some(question(guess, own, alternative.encoding, &other)),
                }
            }
            if is_proven {
                break;
            }
        }
        for ((_, result), question) in entries.into_iter().zip(questions) {
            if let Some(question) = question {
                *result = question;
            }
        }
    }

    /// Makes the generated tests. If they are not those of the lock file, the guess may be to blame.
    pub(super) fn generate_as_locked(&self, problem: &mut Problem) -> Result<()> {
        let listed = problem.tests.iter().any(Test::is_generated).then(|| problem.clone());
        let outcome = self.generate(problem);
        let Some(listed) = listed.filter(|_| problem.data.guessed_encoding.get().is_some()) else {
            return outcome;
        };
        let is_sound = |made: &Problem| made.flaws.len() <= listed.flaws.len();
        if outcome.is_ok() && is_sound(problem) {
            return outcome;
        }
        for encoding in OTHER_ENCODINGS {
            let mut other = listed.read_as(encoding);
            if self.generate(&mut other).is_ok() && is_sound(&other) {
                *problem = other;
                return Ok(());
            }
        }
        outcome
    }
}

fn question(guess: Encoding, own: &Judgement, encoding: Encoding, other: &Judgement) -> Judgement {
    let points =
        |result: &Judgement| result.score.map_or("no score".to_owned(), |score| format!("{score:.0}"));
    let message = format!(
        "the tests do not state their encoding: this program gets {} if they are in {guess}, and {} if in {encoding}; name it in problem.toml, as in encoding = \"gbk\"",
        points(own),
        points(other)
    );
    Judgement {
        submission: own.submission.clone(),
        language: own.language.clone(),
        ..Judgement::unjudged(&own.problem, own.max_score, Status::Review, Some(message.into()))
    }
}
