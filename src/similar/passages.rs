//! The lines that two programs have in common, leaving out the starter's and what is everyone's.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::index::LONGEST_RUN;
use super::program::Program;
use crate::results::{Lines, Passage};

/// A run that one program repeats more often is matched with its first few places only.
const MOST_REPEATS: usize = 16;
const FEWEST_RUNS: usize = 3;
/// Passages that lie this close in both programs are shown as one.
const GAP_LINES: u32 = 2;

/// For each word, the file and the hash of the run that starts there, if that counts and is not yet matched.
type Runs = Vec<Option<(usize, u64)>>;

/// Each program comes with the rarity of the run at each of its words.
pub fn between(a: (&Program, &[f32]), b: (&Program, &[f32])) -> Vec<Passage> {
    let (mut in_a, mut in_b) = (runs(a), runs(b));
    let mut found = Vec::new();
    for (Reverse(length), start_a, start_b) in matches(&in_a, &in_b) {
        // A longer match may have taken its ends.
        let is_free = |at: &usize| in_a[start_a + at].is_some() && in_b[start_b + at].is_some();
        let skipped = (0..length).find(is_free).unwrap_or(length);
        let length = (skipped..length).take_while(is_free).count();
        if length >= FEWEST_RUNS {
            let (a, b) = (
                take(a.0, &mut in_a, start_a + skipped, length),
                take(b.0, &mut in_b, start_b + skipped, length),
            );
            found.push(Passage { a, b });
        }
    }
    joined(found)
}

fn runs((program, rarities): (&Program, &[f32])) -> Runs {
    let mut runs = vec![None; program.words.len()];
    for (piece, start, hash) in program.runs(LONGEST_RUN) {
        runs[start] = (rarities[start] > 0.0).then_some((program.pieces[piece].file, hash));
    }
    runs
}

/// Each longest stretch of equal runs: its length and its starts, the longest first.
fn matches(a: &Runs, b: &Runs) -> Vec<(Reverse<usize>, usize, usize)> {
    let hash = |runs: &Runs, at: usize| Some(runs.get(at).copied()??.1);
    let are_equal = |in_a, in_b| hash(a, in_a).is_some() && hash(a, in_a) == hash(b, in_b);
    let mut places: HashMap<u64, Vec<usize>> = HashMap::new();
    (0..b.len())
        .filter_map(|at| Some((hash(b, at)?, at)))
        .for_each(|(run, at)| places.entry(run).or_default().push(at));
    let mut found = Vec::new();
    // Where a program repeats one line throughout, every start would else be followed to its end.
    let mut budget = 2 * MOST_REPEATS * a.len();
    for in_a in 0..a.len() {
        let places = hash(a, in_a).and_then(|run| places.get(&run)).into_iter().flatten().take(MOST_REPEATS);
        for &in_b in places.filter(|&&in_b| !are_equal(in_a.wrapping_sub(1), in_b.wrapping_sub(1))) {
            let length = (0..budget).take_while(|at| are_equal(in_a + at, in_b + at)).count();
            budget -= length;
            found.extend((length >= FEWEST_RUNS).then_some((Reverse(length), in_a, in_b)));
        }
    }
    found.sort_unstable();
    found
}

fn take(program: &Program, runs: &mut Runs, start: usize, length: usize) -> Lines {
    let file = runs[start].map_or(0, |(file, _)| file);
    runs[start..start + length].fill(None);
    let lines = program.words[start..start + length + LONGEST_RUN - 1].iter().map(|word| word.line);
    Lines { file, first: lines.clone().min().unwrap_or(1), last: lines.max().unwrap_or(1) }
}

fn joined(mut passages: Vec<Passage>) -> Vec<Passage> {
    let touch =
        |x: &Lines, y: &Lines| x.file == y.file && x.first.max(y.first) <= x.last.min(y.last) + GAP_LINES;
    let both =
        |x: &Lines, y: &Lines| Lines { file: x.file, first: x.first.min(y.first), last: x.last.max(y.last) };
    passages.sort_by_key(|passage| (passage.a.file, passage.a.first));
    passages.dedup_by(|next, kept| {
        let is_one = touch(&next.a, &kept.a) && touch(&next.b, &kept.b);
        if is_one {
            *kept = Passage { a: both(&next.a, &kept.a), b: both(&next.b, &kept.b) };
        }
        is_one
    });
    passages
}
