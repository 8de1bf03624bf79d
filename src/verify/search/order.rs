//! The order in which inputs are tried: rounds that each go from small to large.
//!
//! A lane of costly inputs gets fewer draws in later rounds. Cost is counted in bytes, never in
//! time, so that a seed gives the same inputs on every machine and with any `-j`.

/// Bytes of input and answer that take about as long as starting a program.
const BYTES_PER_START: u64 = 8 << 10;
const MOST_GROWTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Small,
    Corners,
    Bounds,
    Random,
    Largest,
    Generator,
}

/// All that decides one input.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub lane: Lane,
    /// How many draws the lane had before.
    pub turn: usize,
    pub seed: u64,
}

impl Draw {
    pub fn new(seed: u64, lane: Lane, turn: usize) -> Self {
        let hash = blake3::hash(&[seed, lane as u64, turn as u64].map(u64::to_le_bytes).concat());
        let seed = hash.as_bytes()[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        Self { lane, turn, seed }
    }
}

struct Account {
    lane: Lane,
    share: usize,
    turns: usize,
    bytes: u64,
}

pub struct Order {
    seed: u64,
    accounts: Vec<Account>,
    growth: usize,
}

impl Order {
    pub fn new(seed: u64, lanes: Vec<(Lane, usize)>) -> Self {
        let account = |(lane, share)| Account { lane, share, turns: 0, bytes: 0 };
        Self { seed, accounts: lanes.into_iter().map(account).collect(), growth: 1 }
    }

    pub fn next_round(&mut self) -> Vec<Draw> {
        let mut round = Vec::new();
        for account in self.accounts.iter_mut().filter(|account| account.share > 0) {
            let cost = 1 + account.bytes / account.turns.max(1) as u64 / BYTES_PER_START;
            let count = (account.share * self.growth).div_ceil(cost as usize);
            let turns = account.turns..account.turns + count;
            round.extend(turns.map(|turn| Draw::new(self.seed, account.lane, turn)));
            account.turns += count;
        }
        self.growth = (2 * self.growth).min(MOST_GROWTH);
        round
    }

    pub fn charge(&mut self, lane: Lane, bytes: u64) {
        for account in self.accounts.iter_mut().filter(|account| account.lane == lane) {
            account.bytes += bytes;
        }
    }
}
