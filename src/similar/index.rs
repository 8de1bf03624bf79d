//! Every run of one to six words, with its weight and the programs that have it.
//!
//! A run weighs by its rarity: most if only two programs have it, and nothing if much of the class or the
//! starter code does. It is credited only with the rarity that its shorter runs lack, so that one odd word
//! counts once, and not again in each run that holds it. Longer runs are more, and each weighs less.

use std::ops::Range;

use super::parts::{IN_USE, Parts};
use super::program::Program;

pub const LONGEST_RUN: usize = 6;
/// What this share of a class has is everyone's.
const COMMON: f32 = 0.6;
/// A class is taken to have this many more programs, all unlike, since two of three prove no habit.
const UNSEEN: f32 = 4.0;
/// One changed word spoils six runs, so this allows a change in about every thirty.
const NEXT_TO_ALL: f32 = 0.8;

/// How rare it is that some of a class's teams have a thing, from 0 to 1. Most teams are one student.
#[derive(Clone, Copy)]
pub struct Rarity {
    pub teams: usize,
}

impl Rarity {
    pub fn of(self, holders: usize) -> f32 {
        let surprise = |holders: usize| (COMMON * (self.teams as f32 + UNSEEN) / holders as f32).ln();
        (surprise(holders.max(2)) / surprise(2)).max(0.0)
    }

    /// What more than half of a class has flags nobody, unless they are only three.
    fn is_minority(self, holders: usize) -> bool {
        holders <= (self.teams / 2).max(3)
    }

    /// A small class says little of which short runs are rare, so there the longer ones keep some weight.
    fn trust(self) -> f32 {
        let others = self.teams.saturating_sub(2) as f32;
        others / (others + UNSEEN)
    }
}

/// A run that several programs have.
pub struct Feature {
    pub weight: f32,
    /// Its rarity, if it is one of the longest runs and a minority has it. Summed, it counts the words of rare passages.
    pub extent: f32,
    holders: Range<u32>,
}

#[derive(Default)]
pub struct Entry {
    /// Each with the part that has it, in rising order.
    pub features: Vec<(u32, u8)>,
    /// The weight of each part, with the runs that no other program has.
    pub weights: Vec<f32>,
    /// For each word, the rarity of the longest run that starts there.
    pub rarities: Vec<f32>,
    /// How many words are in use and not the starter's.
    pub size: usize,
    /// How many of its longest runs are in use and not the starter's, and how many of those a majority has.
    runs: usize,
    majority_runs: usize,
}

impl Entry {
    /// Whether next to all of it is what more than half of the class has.
    pub fn is_the_majoritys(&self) -> bool {
        self.majority_runs as f32 > NEXT_TO_ALL * self.runs as f32
    }
}

pub struct Index {
    pub features: Vec<Feature>,
    /// One for each program.
    pub entries: Vec<Entry>,
    holders: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Occurrence {
    hash: u64,
    program: u32,
    part: u8,
    start: u32,
}

pub struct Corpus<'a> {
    pub programs: &'a [Program],
    pub parts: &'a [Parts],
    /// Each program's team. The programs of one team stand together.
    pub teams: &'a [usize],
    pub starter: &'a Program,
    pub rarity: Rarity,
}

impl Index {
    pub fn of(corpus: &Corpus) -> Self {
        let given = given_runs(corpus.starter, LONGEST_RUN);
        let entry = |(program, parts): (&Program, &Parts)| Entry {
            weights: vec![0.0; parts.functions.len()],
            rarities: vec![0.0; program.words.len()],
            size: own_size(program, parts, &given),
            ..Entry::default()
        };
        let entries = corpus.programs.iter().zip(corpus.parts).map(entry).collect();
        let mut index = Self { features: Vec::new(), entries, holders: Vec::new() };
        (1..=LONGEST_RUN).for_each(|length| index.add_runs(corpus, length));
        index
    }

    /// The programs that have a feature, in rising order.
    pub fn holders(&self, feature: &Feature) -> &[u32] {
        &self.holders[feature.holders.start as usize..feature.holders.end as usize]
    }

    /// The rarities are those of the runs one word shorter, until this replaces them.
    fn add_runs(&mut self, corpus: &Corpus, length: usize) {
        let given = given_runs(corpus.starter, length);
        let mut rarities: Vec<Vec<f32>> =
            self.entries.iter().map(|own| vec![0.0; own.rarities.len()]).collect();
        let occurrences = occurrences(corpus, length);
        let mut holders: Vec<Occurrence> = Vec::new();
        for same in occurrences.chunk_by(|a, b| a.hash == b.hash) {
            holders.clear();
            holders.extend(same.chunk_by(|a, b| a.program == b.program).map(|own| own[0]));
            let team = |own: &Occurrence| corpus.teams[own.program as usize];
            let teams = holders.chunk_by(|a, b| team(a) == team(b)).count();
            if given.binary_search(&same[0].hash).is_ok() {
                continue;
            }
            let (rarity, is_minority) = (corpus.rarity.of(teams), corpus.rarity.is_minority(teams));
            if length == LONGEST_RUN {
                self.count_runs(same, is_minority);
            }
            if rarity == 0.0 {
                continue;
            }
            same.iter().for_each(|own| rarities[own.program as usize][own.start as usize] = rarity);

            let shorter = self.entries[same[0].program as usize].rarities[same[0].start as usize..].iter();
            let credited = shorter.take(2).fold(0.0, |most, own| own.max(most));
            let weight = (rarity.powi(2) - corpus.rarity.trust() * credited.powi(2)).max(0.0) / length as f32;
            let is_passage = length == LONGEST_RUN && is_minority;
            self.add_feature(&holders, weight, if is_passage { rarity } else { 0.0 });
        }
        self.entries.iter_mut().zip(rarities).for_each(|(entry, rarities)| entry.rarities = rarities);
    }

    fn count_runs(&mut self, same: &[Occurrence], is_minority: bool) {
        for own in same.iter().filter(|own| own.part == IN_USE) {
            let entry = &mut self.entries[own.program as usize];
            entry.runs += 1;
            entry.majority_runs += usize::from(!is_minority);
        }
    }

    fn add_feature(&mut self, holders: &[Occurrence], weight: f32, extent: f32) {
        for holder in holders {
            self.entries[holder.program as usize].weights[usize::from(holder.part)] += weight;
        }
        if holders.len() > 1 {
            let (id, start) = (self.features.len() as u32, self.holders.len() as u32);
            holders.iter().for_each(|own| self.entries[own.program as usize].features.push((id, own.part)));
            self.holders.extend(holders.iter().map(|own| own.program));
            self.features.push(Feature { weight, extent, holders: start..self.holders.len() as u32 });
        }
    }
}

fn occurrences(corpus: &Corpus, length: usize) -> Vec<Occurrence> {
    let mut all = Vec::with_capacity(corpus.programs.iter().map(|program| program.words.len()).sum());
    for (at, (program, parts)) in (0..).zip(corpus.programs.iter().zip(corpus.parts)) {
        let occurrence = |(piece, start, hash)| Occurrence {
            hash,
            program: at,
            part: parts.of_piece[piece],
            start: start as u32,
        };
        all.extend(program.runs(length).map(occurrence));
    }
    all.sort_unstable_by_key(|own| {
        u128::from(own.hash) << 64 | u128::from(own.program) << 8 | u128::from(own.part)
    });
    all
}

fn given_runs(starter: &Program, length: usize) -> Vec<u64> {
    let mut hashes: Vec<u64> = starter.runs(length).map(|(_, _, hash)| hash).collect();
    hashes.sort_unstable();
    hashes
}

fn own_size(program: &Program, parts: &Parts, given: &[u64]) -> usize {
    let mut is_own = vec![false; program.words.len()];
    for (piece, part) in program.pieces.iter().zip(&parts.of_piece) {
        is_own[piece.words.clone()].fill(*part == IN_USE);
    }
    for (_, start, _) in program.runs(LONGEST_RUN).filter(|(_, _, hash)| given.binary_search(hash).is_ok()) {
        is_own[start..start + LONGEST_RUN].fill(false);
    }
    is_own.into_iter().filter(|is_own| *is_own).count()
}
