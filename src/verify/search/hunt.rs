//! Running one program on fresh inputs until it fails.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::order::{Draw, Lane, Order};
use super::{Bench, Failure, Watcher, first};
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::message::msg;

use crate::base::units::MIB;
use crate::results::{Code, Finding, Severity, Verdict};
use crate::toolchain::Program;

/// After this many rounds without a new input, there is taken to be none left.
const BARREN_ROUNDS: usize = 3;
/// What an input counts as that was too hard for the oracle.
const TOO_HARD_BYTES: u64 = 16 * MIB;

/// A search that can be taken up again where it stopped.
pub struct Hunt<'a> {
    pub(super) bench: &'a Bench<'a>,
    pub(super) program: &'a Program,
    pub(super) threads: usize,
    pub(super) seed: u64,
    order: Order,
    /// The rest of the round.
    pending: Vec<Draw>,
    drawn: usize,
    /// Each input's earliest position; a later copy is skipped.
    seen: Mutex<HashMap<blake3::Hash, usize>>,
    /// The round's inputs by position, with what each cost.
    charges: Mutex<Vec<(blake3::Hash, usize, Lane, u64)>>,
    barren_rounds: usize,
    tried: AtomicUsize,
}

impl<'a> Hunt<'a> {
    pub fn new(bench: &'a Bench<'a>, program: &'a Program, seed: u64, threads: usize) -> Self {
        let mut order = Order::new(seed, bench.inputs.lanes());
        let (seen, charges, tried) = Default::default();
        let pending = order.next_round();
        Self {
            bench,
            program,
            threads,
            seed,
            order,
            pending,
            drawn: 0,
            seen,
            charges,
            barren_rounds: 0,
            tried,
        }
    }

    /// The number of inputs that the program has run on.
    pub fn tried(&self) -> usize {
        self.tried.load(Relaxed)
    }

    pub fn is_exhausted(&self) -> bool {
        self.barren_rounds >= BARREN_ROUNDS
    }

    /// Searches until the deadline, or until `most` inputs have been tried.
    pub fn find(&mut self, deadline: Instant, most: usize, watcher: Watcher) -> Result<Option<Failure>> {
        while Instant::now() < deadline && self.tried() < most && !self.is_exhausted() {
            let count = self.pending.len().min(most - self.tried());
            let (found, started) = first(count, self.threads, deadline, |index| {
                watcher(&msg!(verify_progress_inputs, count = self.tried()).worded());
                self.attempt(self.pending[index], self.drawn + index).transpose()
            });
            self.pending.drain(..started);
            self.drawn += started;
            if self.pending.is_empty() {
                self.start_round();
            }
            if let Some((_, failure)) = found {
                return failure.map(Some);
            }
        }
        Ok(None)
    }

    fn start_round(&mut self) {
        let (seen, charges) = (lock(&self.seen), std::mem::take(&mut *lock(&self.charges)));
        self.barren_rounds = if charges.is_empty() { self.barren_rounds + 1 } else { 0 };
        // Two threads may have run one input; it is charged once, so that the order stays the same.
        for (_, _, lane, bytes) in charges.into_iter().filter(|(hash, position, ..)| seen[hash] == *position)
        {
            self.order.charge(lane, bytes);
        }
        self.pending = self.order.next_round();
    }

    fn attempt(&self, draw: Draw, position: usize) -> Result<Option<Failure>> {
        let bench = self.bench;
        let input = match bench.inputs.make(bench.engine, bench.problem, draw) {
            Ok(Some(input)) => input,
            Ok(None) => return Ok(None),
            Err(error) => {
                let finding = Finding::from_error(Code::GeneratorFails, &error);
                bench.pass_over(Finding { severity: Severity::Warning, ..finding }, None);
                return Ok(None);
            }
        };
        let hash = blake3::hash(input.as_bytes());
        let earliest =
            *lock(&self.seen).entry(hash).and_modify(|at| *at = position.min(*at)).or_insert(position);
        if earliest < position {
            return Ok(None);
        }
        let case = match bench.case(&input)? {
            Ok(case) => case,
            Err(reason) => {
                reason.into_iter().for_each(|finding| bench.pass_over(finding, Some(&input)));
                return Ok(None);
            }
        };
        let bytes = if case.is_too_hard { TOO_HARD_BYTES } else { input.len() as u64 + case.answer_bytes };
        lock(&self.charges).push((hash, position, draw.lane, bytes));
        if case.is_too_hard {
            bench.note_too_hard(&case);
        }
        let Some(result) = bench.trial(self.program, &case) else {
            self.tried.fetch_add(1, Relaxed);
            return Ok(None);
        };
        if let Some(doubt) = (result.verdict == Verdict::Wa).then(|| bench.doubt(&case)).flatten() {
            bench.pass_over(doubt, Some(&input));
            return Ok(None);
        }
        self.tried.fetch_add(1, Relaxed);
        Ok(Some(Failure { case, result }))
    }
}
