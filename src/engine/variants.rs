//! No mark rests on a guess at what a program's files mean.
//!
//! A program that loses marks is judged again as each other program that its author may have meant:
//! with its strings in another encoding, or with another of two files that define the same functions.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Mutex;

use super::{Engine, Job};
use crate::base::encoding::{Encoding, Guessed};
use crate::base::files;
use crate::base::parallel::{self, lock};
use crate::base::source::{Source, Variant};
use crate::results::{Code, Finding, Judgement, Severity, Status, Verdict};
use crate::toolchain::{Plan, Profile};

/// For each main file, those of its program's files that were read by a guess, by name.
#[derive(Default)]
pub struct SourceGuesses(Mutex<BTreeMap<PathBuf, Vec<(String, Encoding)>>>);

impl SourceGuesses {
    pub fn record(&self, source: &Source, plan: &Plan) {
        lock(&self.0).entry(source.main.clone()).or_insert_with(|| plan.guesses().collect());
    }

    /// Names the reading that counted in place of the first.
    fn correct(&self, source: &Source, plan: &Plan) {
        lock(&self.0).insert(source.main.clone(), plan.guesses().collect());
    }

    /// One note for each encoding, since a whole class may use it.
    pub fn notes(&self) -> Vec<Finding> {
        const MOST_NAMED: usize = 3;
        let guesses: Vec<(String, Encoding)> = lock(&self.0).values().flatten().cloned().collect();
        let mut by_encoding: BTreeMap<String, (Encoding, usize, BTreeSet<String>)> = BTreeMap::new();
        for (name, encoding) in guesses {
            let (_, count, names) =
                by_encoding.entry(encoding.to_string()).or_insert((encoding, 0, BTreeSet::new()));
            *count += 1;
            names.insert(name);
        }
        let note = |(encoding, count, names): (Encoding, usize, BTreeSet<String>)| {
            let named: Vec<String> = names.into_iter().take(MOST_NAMED).collect();
            let more = if count > named.len() {
                format!(" and {} more", count - named.len())
            } else {
                String::new()
            };
            let guessed = if count == 1 { Guessed::File } else { Guessed::Sources };
            Finding::new(
                Severity::Note,
                Code::GuessedEncoding,
                format!("{}{more}: {}", named.join(", "), guessed.note(encoding)),
            )
        };
        by_encoding.into_values().map(note).collect()
    }
}

impl Engine {
    /// Puts a variant's result in the place of each that it betters. `judge` judges jobs as they are given.
    pub(super) fn try_variants(
        &self,
        jobs: &[Job],
        results: &mut [Judgement],
        judge: impl Fn(&[Job]) -> Vec<Judgement>,
    ) {
        let failed: Vec<usize> = (0..jobs.len())
            .filter(|&at| results[at].status == Status::Judged && !results[at].is_accepted())
            .collect();
        let variants = parallel::map(&failed, self.settings.jobs, |&at| self.variants_of(&jobs[at]));
        let (owners, retries): (Vec<usize>, Vec<Job>) = failed
            .into_iter()
            .zip(variants)
            .flat_map(|(at, all)| all.into_iter().map(move |job| (at, job)))
            .unzip();
        if retries.is_empty() {
            return;
        }
        for ((at, retry), result) in owners.into_iter().zip(&retries).zip(judge(&retries)) {
            if results[at].status != Status::Judged || merit(&result) <= merit(&results[at]) {
                continue;
            }
            if let Variant::Without(path) = &retry.source.variant {
                if result.score > results[at].score {
                    results[at] = in_doubt(retry, &results[at], &result, &files::name(path));
                }
            } else {
                results[at] = result;
                if let Ok(plan) = self.plan(retry.problem, &retry.source, Profile::Contest) {
                    self.source_guesses.correct(&retry.source, &plan);
                }
            }
        }
    }

    fn variants_of<'a>(&self, job: &Job<'a>) -> Vec<Job<'a>> {
        let plan = self.plan(job.problem, &job.source, Profile::Contest);
        let variants = plan.map(|plan| plan.variants(&job.source)).unwrap_or_default();
        variants
            .into_iter()
            .map(|variant| Job { source: Source { variant, ..job.source.clone() }, ..*job })
            .collect()
    }
}

/// Orders results: by points, then by the tests passed, and a program that builds above one that does not.
fn merit(result: &Judgement) -> (Option<f64>, bool, usize, bool) {
    let passed = result.tests.iter().filter(|test| test.verdict == Verdict::Ac).count();
    (result.score, result.is_accepted(), passed, result.verdict != Some(Verdict::Ce))
}

/// Which of two files is the old copy is for a person to say.
fn in_doubt(job: &Job, with: &Judgement, without: &Judgement, name: &str) -> Judgement {
    let points = |result: &Judgement| (result.score.unwrap_or_default() * 100.0).round() / 100.0;
    let message = format!(
        "another file defines the same functions as {name}; the program scores {} with {name} and {} with the other; \
         remove or `ignore` the one that is not meant",
        points(with),
        points(without)
    );
    Judgement {
        submission: with.submission.clone(),
        language: with.language.clone(),
        ..job.unjudged(Status::Review, message)
    }
}
