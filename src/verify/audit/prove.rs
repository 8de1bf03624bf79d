//! Searching for inputs that expose the programs which pass every test.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::base::error::Result;
use crate::base::parallel::{self, lock};
use crate::message::msg;
use crate::results::{TestResult, Verdict};
use crate::toolchain::Program;
use crate::verify::search::{Found, FreshTest, Search, Tester, Watcher};

/// Every suspect gets a short search before any gets a longer one: so many inputs in all, and at
/// most this share of the time left.
const PASSES: [(usize, f64); 4] = [(150, 0.6), (600, 0.7), (2000, 0.8), (5000, 0.95)];
const SHRINK_TIME: Duration = Duration::from_secs(3);

pub struct Suspect<'a> {
    pub program: &'a Program,
    /// For a mutant, the program that it was made from.
    pub original: Option<&'a Program>,
}

pub struct Proof {
    pub fresh: Arc<FreshTest>,
    pub result: TestResult,
}

struct SuspectSearch<'a> {
    suspect: &'a Suspect<'a>,
    inputs: Search<'a>,
    /// How many of the known proofs it has been tried on.
    known: usize,
    proof: Option<Proof>,
}

pub struct Prover<'a> {
    tester: &'a Tester<'a>,
    deadline: Instant,
    /// An input that exposes one program often exposes others.
    known: Mutex<Vec<Arc<FreshTest>>>,
}

impl<'a> Prover<'a> {
    pub fn new(tester: &'a Tester<'a>, deadline: Instant) -> Self {
        Self { tester, deadline, known: Mutex::default() }
    }

    /// For each suspect its proof, if one is found, and the number of fresh inputs that it ran on.
    pub fn prove(
        &self,
        suspects: &'a [Suspect<'a>],
        seed: u64,
        watcher: Watcher,
    ) -> Result<Vec<(Option<Proof>, usize)>> {
        let jobs = self.tester.engine.settings.jobs;
        let threads = (jobs / suspects.len().max(1)).max(1);
        // With a seed each, the suspects cover more ground together.
        let search = |(index, suspect): (usize, &'a Suspect<'a>)| {
            let inputs =
                Search::new(self.tester, suspect.program, seed.wrapping_add((index as u64) << 32), threads);
            Mutex::new(SuspectSearch { suspect, inputs, known: 0, proof: None })
        };
        let searches: Vec<Mutex<SuspectSearch>> = suspects.iter().enumerate().map(search).collect();
        for (most, share) in PASSES {
            let open: Vec<_> = searches.iter().filter(|search| lock(search).proof.is_none()).collect();
            let end = Instant::now() + self.time_left().mul_f64(share);
            let waiting = AtomicUsize::new(open.len());
            let turns = parallel::map(&open, jobs, |search| {
                let waiting = waiting.fetch_sub(1, Relaxed);
                watcher(msg!(verify_progress_searching, waiting, most));
                let slice = end.saturating_duration_since(Instant::now()) / waiting.div_ceil(jobs) as u32;
                self.continue_search(&mut lock(search), Instant::now() + slice, most)
            });
            turns.into_iter().collect::<Result<()>>()?;
        }
        let conclude = |search: &Mutex<SuspectSearch>| {
            let mut search = lock(search);
            self.try_known(&mut search);
            (search.proof.take(), search.inputs.tried())
        };
        Ok(parallel::map(&searches, jobs, conclude))
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    fn continue_search(&self, search: &mut SuspectSearch, until: Instant, most: usize) -> Result<()> {
        self.try_known(search);
        while search.proof.is_none()
            && let Some(failure) = search.inputs.find(until, most, &|_| {})?
        {
            let fresh = search.inputs.shrink(failure, SHRINK_TIME.min(self.time_left()), &|_| {}).fresh;
            if let Some(result) = self.exposes(search.suspect, &fresh) {
                let fresh = Arc::new(fresh);
                lock(&self.known).push(Arc::clone(&fresh));
                search.proof = Some(Proof { fresh, result });
            }
        }
        Ok(())
    }

    fn try_known(&self, search: &mut SuspectSearch) {
        let new = lock(&self.known)[search.known..].to_vec();
        search.known += new.len();
        let expose =
            |fresh: Arc<FreshTest>| Some(Proof { result: self.exposes(search.suspect, &fresh)?, fresh });
        if search.proof.is_none() {
            search.proof = new.into_iter().take_while(|_| !self.time_left().is_zero()).find_map(expose);
        }
    }

    /// How the suspect fails on a test, if that is beyond doubt and the mutation's own doing.
    fn exposes(&self, suspect: &Suspect, fresh: &FreshTest) -> Option<TestResult> {
        let result = self.tester.failure_on(suspect.program, fresh)?;
        let is_sound = result.verdict != Verdict::Je
            && !fresh.is_too_hard
            && self.tester.is_beyond_doubt(suspect.program, fresh, &result)
            && suspect.original.is_none_or(|original| self.tester.failure_on(original, fresh).is_none());
        is_sound.then_some(result)
    }

    /// Few inputs that between them expose all these suspects, chosen greedily.
    pub fn cover(&self, holes: &[(&Suspect, &Proof)]) -> Result<Vec<Found>> {
        let known = lock(&self.known).clone();
        let closed_by = |fresh: &Arc<FreshTest>| -> BTreeSet<usize> {
            let closes = |(suspect, proof): &(&Suspect, &Proof)| {
                // Slow failures are not worth repeating for a slightly smaller set.
                let is_quick = proof.result.verdict != Verdict::Tle;
                Arc::ptr_eq(fresh, &proof.fresh) || (is_quick && self.exposes(suspect, fresh).is_some())
            };
            (0..holes.len()).filter(|&hole| closes(&holes[hole])).collect()
        };
        let closed = parallel::map(&known, self.tester.engine.settings.jobs, closed_by);
        let mut open: BTreeSet<usize> = (0..holes.len()).collect();
        let mut chosen = Vec::new();
        loop {
            let useful = known.iter().zip(&closed).filter(|(_, closes)| !closes.is_disjoint(&open));
            let best = useful.max_by_key(|(fresh, closes)| {
                (closes.intersection(&open).count(), Reverse(fresh.input.len()))
            });
            let Some((fresh, closes)) = best else { return Ok(chosen) };
            open.retain(|hole| !closes.contains(hole));
            chosen.push(fresh.found()?);
        }
    }
}
