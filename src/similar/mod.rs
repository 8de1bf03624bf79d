//! Finding programs that are alike, and what else speaks of a common origin. It changes no mark.
//!
//! 1. `program` keeps each program's plain form, and `parts` sets its unused code apart.
//! 2. `index` weighs every short run of words by how few programs have it, and `scores` compares each
//!    program with those that share the most weight with it.
//! 3. `cohort` decides which pairs stand out. Those get their `passages` and their `evidence`.

mod cohort;
mod evidence;
mod index;
mod parts;
mod passages;
mod program;
mod scores;
mod work;

use std::collections::BTreeMap;

pub use work::{Task, Work};

use crate::base::parallel;
use crate::results::{Comparison, Pair, SourceText};
use cohort::Cohort;
use program::Program;

#[derive(Clone, Copy)]
pub struct Settings {
    /// Give the pairs that are not flagged too.
    pub all: bool,
    pub threads: usize,
}

/// Compares the programs of each task that are in one language. The most similar pairs come first.
pub fn compare(tasks: &[Task], settings: Settings) -> (Vec<Comparison>, Vec<Pair>) {
    let (mut comparisons, mut pairs) = (Vec::new(), Vec::new());
    for task in tasks {
        let mut by_language: BTreeMap<String, Vec<&Work>> = BTreeMap::new();
        for work in &task.works {
            by_language.entry(work.language()).or_default().push(work);
        }
        for (language, mut works) in by_language {
            if works.iter().all(|work| work.author.earlier.is_some()) {
                continue;
            }
            works.sort_by_key(|work| (&work.author.earlier, work.team));
            let programs = parallel::map(&works, settings.threads, |work| Program::of(work.sources));
            let given: Vec<&SourceText> =
                task.starter.iter().filter(|own| work::language(own) == language).collect();
            let starter = Program::of(&given);
            let cohort = Cohort { problem: task.problem, language, works, programs, starter: &starter };
            let (comparison, found) = cohort.compare(settings);
            comparisons.push(comparison);
            pairs.extend(found);
        }
    }
    pairs.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
    (comparisons, pairs)
}
