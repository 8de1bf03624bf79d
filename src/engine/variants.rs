//! No mark rests on a guess at what a program's files mean.
//!
//! A program that loses marks is judged again as each other program that its author may have meant:
//! with its strings in another encoding, with another of two files that define the same functions, or
//! with the data files that it names. The tests rule out a reading that would only garble its strings.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::ptr;
use std::sync::{Mutex, OnceLock};

use super::encoding::given_letters;
use super::{Engine, Job};
use crate::base::encoding::{Encoding, Guessed};
use crate::base::parallel::{self, lock};
use crate::base::{files, paths, text};
use crate::problem::Problem;
use crate::results::{Code, Finding, Judgement, Severity, Status, Verdict};
use crate::source::{Source, Variant};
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

/// Those of a problem's tests, read only if a program needs them.
type Letters = OnceLock<HashSet<char>>;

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
        let address = |at: usize| ptr::from_ref(jobs[at].problem).addr();
        let letters: HashMap<usize, Letters> =
            failed.iter().map(|&at| (address(at), Letters::new())).collect();
        let variants = parallel::map(&failed, self.settings.jobs, |&at| {
            self.variants_of(&jobs[at], &letters[&address(at)])
        });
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
            if let Some(question) = question(&retry.source.variant, &results[at], &result) {
                if result.score > results[at].score {
                    let Judgement { submission, language, .. } = result;
                    results[at] =
                        Judgement { submission, language, ..retry.unjudged(Status::Review, question) };
                }
            } else {
                results[at] = Judgement { variant: retry.source.variant.clone(), ..result };
                if let Ok(plan) = self.plan(retry.problem, &retry.source, Profile::Contest) {
                    self.source_guesses.correct(&retry.source, &plan);
                }
            }
        }
    }

    fn variants_of<'a>(&self, job: &Job<'a>, letters: &Letters) -> Vec<Job<'a>> {
        let plan = |source: &Source| self.plan(job.problem, source, Profile::Contest).ok();
        let Some(first) = plan(&job.source) else { return Vec::new() };
        let found = |plan: &Plan| plan.count_letters(letters.get_or_init(|| given_letters(job.problem)));
        // A wrong program can gain by a string that no longer matches its input, or by a stray sign that
        // becomes a letter. So a reading must keep what the code shares with the tests, and add to it to oust UTF-8.
        let is_plausible = |source: &Source| {
            let Some(other) = plan(source).filter(|other| other.key != first.key) else { return false };
            let gain = match source.variant {
                Variant::ReadAs(_) => usize::from(first.guesses().next().is_none()),
                Variant::Bytes => 0,
                _ => return true,
            };
            found(&other) >= found(&first) + gain
        };
        let sources = first.variants(&job.source).into_iter().map(|variant| job.source.as_variant(variant));
        sources.filter(is_plausible).map(|source| Job { source, ..*job }).collect()
    }

    /// For a program that gets no second try: the reading in which it shares the most letters with the tests.
    pub fn evident_reading(&self, problem: &Problem, source: &Source) -> Variant {
        let may_differ = files::read(&source.main, text::MAX_TEXT_BYTES).is_ok_and(|bytes| !bytes.is_ascii());
        let plan = |variant: &Variant| {
            self.toolchain.plan(&source.as_variant(variant.clone()), Profile::Contest).ok()
        };
        let first = may_differ.then(|| plan(&Variant::Likeliest)).flatten();
        let mut readings = first.map(|first| first.variants(source)).unwrap_or_default();
        readings.retain(|variant| matches!(variant, Variant::ReadAs(_)));
        if readings.is_empty() {
            return Variant::Likeliest;
        }
        let letters = given_letters(problem);
        // Of equals, the last is taken.
        let all = readings.into_iter().chain([Variant::Likeliest]);
        all.max_by_key(|variant| plan(variant).map(|plan| plan.count_letters(&letters))).unwrap_or_default()
    }
}

/// Orders results: by points, then by the tests passed, and a program that builds above one that does not.
fn merit(result: &Judgement) -> (Option<f64>, bool, usize, bool) {
    let passed = result.tests.iter().filter(|test| test.verdict == Verdict::Ac).count();
    (result.score, result.is_accepted(), passed, result.verdict != Some(Verdict::Ce))
}

/// What to ask where it is for a person to say whether the variant, which got `other`, is meant.
fn question(variant: &Variant, own: &Judgement, other: &Judgement) -> Option<String> {
    let [own_points, points] =
        [own, other].map(|result| (result.score.unwrap_or_default() * 100.0).round() / 100.0);
    match variant {
        Variant::Without(path) => {
            let name = paths::name(path);
            Some(format!(
                "another file defines the same functions as {name}; the program scores {own_points} with {name} and \
                 {points} with the other; remove or `ignore` the one that is not meant"
            ))
        }
        // A program that reads its author's copy of a sample passes that one test.
        Variant::WithData if !other.is_accepted() => Some(format!(
            "the program opens a file that was handed in with it, and scores {points} with that file and \
             {own_points} without; if it reads it in place of its input, `ignore` the file, or else set the mark"
        )),
        _ => None,
    }
}
