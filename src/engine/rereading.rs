//! No mark rests on a guess at the encoding of what programs are given.
//!
//! A built-in comparison settles an answer's encoding by itself. An input, or the answer that a
//! checker reads, can only be tried: whoever fails a test that another encoding would change is
//! judged in that encoding too. The reference, if there is one, shows which encodings can be right.

use std::collections::HashSet;

use super::Engine;
use super::encoding::{Reading, given_files};
use super::job::{Job, Problems};
use super::second_try::{Decision, SecondTry, Standings};
use crate::base::clean::Content;
use crate::base::encoding::Encoding;
use crate::base::error::Result;
use crate::message::{Message, msg};
use crate::problem::{Problem, Test};
use crate::results::Judgement;

/// In UTF-8, programs get the bytes as they are.
const OTHER_ENCODINGS: [Encoding; 3] = [Encoding::GBK, Encoding::WINDOWS_1252, Encoding::UTF_8];

/// A problem with its tests read in another encoding than the guess.
struct Alternative {
    guess: Encoding,
    encoding: Encoding,
    problem: Problem,
    /// The names of the tests in which programs get other bytes.
    changed: HashSet<String>,
}

impl Alternative {
    /// None, unless the tests were read by a guess.
    fn all(original: &Problem) -> Vec<Self> {
        let Some(&guess) = original.data.guessed_encoding.get() else { return Vec::new() };
        let mut given = Vec::new();
        for (test, path) in given_files(original) {
            // A file that cannot be read is reported when its test is judged.
            let reading = Reading::of(original, path).ok().filter(|it| it.content != Content::Ascii);
            given.extend(reading.map(|reading| (&test.name, path, reading.cleaning)));
        }

        let alternative = |encoding| {
            let problem = original.read_as(encoding);
            let read_otherwise = given.iter().filter(|(_, path, own)| {
                Reading::of(&problem, path).is_ok_and(|other| other.cleaning != *own)
            });
            let changed: HashSet<String> = read_otherwise.map(|&(name, ..)| name.clone()).collect();
            (!changed.is_empty()).then_some(Self { guess, encoding, problem, changed })
        };
        OTHER_ENCODINGS.into_iter().filter_map(alternative).collect()
    }

    fn fails_a_changed_test(&self, result: &Judgement) -> bool {
        result.tests.iter().any(|test| test.verdict.is_failure() && self.changed.contains(&test.name))
    }

    /// What to make of a program that fails under the guess, and gets `other` here.
    fn weigh(&self, own: &Judgement, other: &Judgement) -> Decision {
        let passes = other.score.is_some() && other.score >= own.score && !self.fails_a_changed_test(other);
        // Where both the detector and a strict decoder say GBK, the other readings are hardly text.
        let is_plausible = self.guess != Encoding::GBK || self.encoding == Encoding::GBK;
        let is_better = other.score > own.score;
        let is_gbk_at_odds = self.encoding == Encoding::GBK && other.score != own.score;

        match (passes, is_plausible) {
            (true, true) => Decision::Replace,
            (true, false) if is_better => Decision::Ask(self.question(own, other)),
            (false, true) if is_better || is_gbk_at_odds => Decision::Ask(self.question(own, other)),
            _ => Decision::Keep,
        }
    }

    fn question(&self, own: &Judgement, other: &Judgement) -> Message {
        let points = |result: &Judgement| match result.score {
            Some(score) => msg!(engine_points, points = format!("{score:.0}")),
            None => msg!(engine_no_score),
        };
        msg!(
            engine_ask_encoding,
            guess = self.guess.to_string(),
            own_points = points(own),
            encoding = self.encoding.to_string(),
            points = points(other)
        )
    }
}

impl Engine {
    /// Corrects the results of every problem whose tests were read by a guess.
    pub(super) fn retry_in_other_encodings(&self, jobs: &[Job], standings: &mut Standings) {
        let problems = Problems::of(jobs);
        for (position, problem) in problems.all.iter().enumerate() {
            let alternatives = Alternative::all(problem);
            if alternatives.is_empty() {
                continue;
            }

            // Even where every program passes, the reference may show that they pass the wrong tests.
            let reference = self.judge_reference(problem);
            let own_jobs = problems.jobs_on(position);
            for alternative in &alternatives {
                if self.retry_in(alternative, reference.as_ref(), jobs, &own_jobs, standings) {
                    break;
                }
            }
        }
    }

    /// `reference` is the reference's result under the guess. Says whether it proves the alternative right.
    fn retry_in(
        &self,
        alternative: &Alternative,
        reference: Option<&Judgement>,
        jobs: &[Job],
        own_jobs: &[usize],
        standings: &mut Standings,
    ) -> bool {
        let fails = |result: &Judgement| alternative.fails_a_changed_test(result);
        let is_guess_wrong = reference.is_some_and(fails);
        let open = own_jobs.iter().filter(|&&job| is_guess_wrong || fails(standings.result(job)));
        let second_try =
            |&of: &usize| SecondTry { of, job: Job { problem: &alternative.problem, ..jobs[of].clone() } };
        let tries: Vec<SecondTry> = open.map(second_try).collect();

        let is_ruled_out = || self.judge_reference(&alternative.problem).is_none_or(|result| fails(&result));
        if tries.is_empty() || (reference.is_some() && is_ruled_out()) {
            return false;
        }
        standings.try_again(tries, &|_, own, other| match is_guess_wrong {
            true => Decision::Replace,
            false => alternative.weigh(&own.result, other),
        });
        is_guess_wrong
    }

    fn judge_reference(&self, problem: &Problem) -> Option<Judgement> {
        let job = Job::new(problem, problem.authoring.reference.clone()?);
        self.judge_as_read(&[job], &|_| {}).pop().filter(|result| !result.tests.is_empty())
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
