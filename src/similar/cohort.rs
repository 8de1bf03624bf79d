//! The programs for one problem in one language, and which pairs of them stand out.

use std::collections::BTreeMap;

use super::evidence::Census;
use super::index::{Corpus, Index, Rarity};
use super::parts::{self, Parts};
use super::program::Program;
use super::scores::{self, Score};
use super::work::Work;
use super::{Settings, passages};
use crate::base::{parallel, text};
use crate::results::{Cluster, Comparison, Likeness, Member, Pair, Passage, SharedTrace};

/// Where the median program has fewer words than this, about ten lines of C, honest solutions coincide.
const FEWEST_WORDS: usize = 40;
/// Up to this many they may, and do if a fifth of the class, and at least eight, have a twin.
const FEW_WORDS: usize = 70;
const FEWEST_WITH_TWINS: usize = 8;
/// A pair is flagged if it is this much more alike than the median program and its nearest, within bounds,
const LEAD: f64 = 0.3;
const THRESHOLDS: (f64, f64) = (0.45, 0.85);
/// and if it shares this many words of rare passages. Fewer will do if it differs in next to nothing.
const LEAST_EXTENT: f32 = 24.0;
const LEAST_EXTENT_OF_TWINS: f32 = 12.0;
const TWINS: f64 = 0.95;
/// Rare comments and names add to those words: their weight, times this.
const WORDS_OF_A_TRACE: f32 = 10.0;
/// Fewer who have only what most have are likelier to have handed back a starter than to have shared a copy.
const FEWEST_WIDESPREAD: usize = 4;
/// Up to this many programs, every pair is compared; with `--all`, up to the second.
const EVERY_PAIR: (usize, usize) = (64, 500);
/// Beyond that, each program is compared with this many.
const NEAREST: usize = 10;
const BINS: usize = 20;

pub struct Cohort<'a> {
    pub problem: &'a str,
    pub language: String,
    /// This year's come first, and those of one team stand together.
    pub works: Vec<&'a Work<'a>>,
    /// One for each work.
    pub programs: Vec<Program>,
    pub starter: &'a Program,
}

struct Scored {
    a: usize,
    b: usize,
    similarity: f64,
    extent: f32,
    score: Score,
}

impl Cohort<'_> {
    pub fn compare(&self, settings: Settings) -> (Comparison, Vec<Pair>) {
        let (programs, starter, teams) = (&self.programs[..], self.starter, self.teams());
        let rarity = Rarity { teams: teams.last().map_or(0, |last| last + 1) };
        let asked_for = parts::asked_for(programs, starter);
        let parts = parallel::map(programs, settings.threads, |program| Parts::of(program, &asked_for));
        let index = Index::of(&Corpus { programs, parts: &parts, teams: &teams, starter, rarity });
        let census = Census::of(&self.works, programs, &teams, starter, rarity);

        let scored = parallel::map(&self.candidates(&index, settings), settings.threads, |&(a, b)| {
            let score = Score::of(&index, a, b);
            let traces = census.weight_of_traces(&programs[a], &programs[b]);
            Scored {
                a,
                b,
                similarity: score.similarity(traces),
                extent: score.extent + WORDS_OF_A_TRACE * traces,
                score,
            }
        });
        let mut comparison = self.survey(&index, &scored);
        let stands_out = |pair: &Scored| {
            let least = if pair.similarity >= TWINS { LEAST_EXTENT_OF_TWINS } else { LEAST_EXTENT };
            !comparison.too_small && pair.similarity >= comparison.threshold && pair.extent >= least
        };
        let wanted: Vec<&Scored> = scored.iter().filter(|pair| settings.all || stands_out(pair)).collect();
        let pairs = parallel::map(&wanted, settings.threads, |pair| match stands_out(pair) {
            true => self.flagged(pair, &index, &parts, &census),
            false => self.pair(pair),
        });
        comparison.clusters = self.clusters(scored.iter().filter(|pair| stands_out(pair)));
        (comparison, pairs)
    }

    fn teams(&self) -> Vec<usize> {
        let teams = self.works.chunk_by(|a, b| a.is_in_team_with(b)).enumerate();
        teams.flat_map(|(team, works)| std::iter::repeat_n(team, works.len())).collect()
    }

    fn current(&self) -> usize {
        self.works.partition_point(|work| work.author.earlier.is_none())
    }

    /// In each, the first is this year's, and else the one with the lower id.
    fn candidates(&self, index: &Index, settings: Settings) -> Vec<(usize, usize)> {
        let (count, current) = (self.works.len(), self.current());
        let partners = |&own: &usize| {
            let may_pair = |other: usize| other != own && !self.works[own].is_in_team_with(self.works[other]);
            let others = match count <= if settings.all { EVERY_PAIR.1 } else { EVERY_PAIR.0 } {
                true => (own..count).filter(|&other| may_pair(other)).collect(),
                false => scores::nearest(index, own, NEAREST, may_pair),
            };
            let id = |at: usize| &self.works[at].author.student;
            let comes_first =
                |other: usize| other < current && text::natural_order(id(other), id(own)).is_lt();
            others
                .into_iter()
                .map(|other| if comes_first(other) { (other, own) } else { (own, other) })
                .collect::<Vec<_>>()
        };
        let mut pairs = parallel::map(&Vec::from_iter(0..current), settings.threads, partners).concat();
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// What is usual in this class.
    fn survey(&self, index: &Index, scored: &[Scored]) -> Comparison {
        let mut highest = vec![0.0_f64; self.works.len()];
        for (own, similarity) in
            scored.iter().flat_map(|pair| [pair.a, pair.b].map(|own| (own, pair.similarity)))
        {
            highest[own] = highest[own].max(similarity);
        }
        highest.truncate(self.current());
        highest.sort_by(f64::total_cmp);
        let mut distribution = vec![0; BINS];
        highest.iter().for_each(|own| distribution[Comparison::bin_of(*own, BINS)] += 1);
        let usual = highest[(highest.len() - 1) / 2];

        // A starter that is handed back untouched says nothing of the task's size.
        let mut sizes: Vec<usize> =
            index.entries.iter().map(|own| own.size).filter(|size| *size > 0).collect();
        sizes.sort_unstable();
        let with_twins = highest.iter().filter(|own| **own >= TWINS).count();
        let coincide = with_twins >= FEWEST_WITH_TWINS.max(highest.len() / 5);
        let fewest_words = if coincide { FEW_WORDS } else { FEWEST_WORDS };
        let too_small = sizes.get(sizes.len() / 2).is_none_or(|median| *median < fewest_words);
        Comparison {
            problem: self.problem.to_owned(),
            language: self.language.clone(),
            programs: highest.len(),
            earlier: self.works.len() - highest.len(),
            too_small,
            widespread: if too_small { Vec::new() } else { self.widespread(index) },
            threshold: ((usual + LEAD).clamp(THRESHOLDS.0, THRESHOLDS.1) * 100.0).round() / 100.0,
            distribution,
            clusters: Vec::new(),
        }
    }

    /// This year's students whose programs no pair can show, since most of the class has the same.
    fn widespread(&self, index: &Index) -> Vec<String> {
        let programs = self.works.iter().zip(&index.entries);
        let common = programs.filter(|(_, entry)| entry.size >= FEWEST_WORDS && entry.is_the_majoritys());
        let authors: Vec<_> = common.map(|(work, _)| &work.author).collect();
        if authors.len() < FEWEST_WIDESPREAD {
            return Vec::new();
        }
        let current = authors.into_iter().filter(|own| own.earlier.is_none());
        let mut students: Vec<String> = current.map(|own| own.student.clone()).collect();
        students.sort_by(|a, b| text::natural_order(a, b));
        students
    }

    fn pair(&self, pair: &Scored) -> Pair {
        let (a, b) = (&self.works[pair.a].author, &self.works[pair.b].author);
        Pair {
            problem: self.problem.to_owned(),
            language: self.language.clone(),
            a: a.student.clone(),
            b: b.student.clone(),
            earlier: b.earlier.clone(),
            similarity: pair.similarity,
            ..Pair::default()
        }
    }

    fn flagged(&self, pair: &Scored, index: &Index, parts: &[Parts], census: &Census) -> Pair {
        let Scored { a, b, .. } = *pair;
        let texts = |own: usize| self.works[own].sources.iter().map(|source| &source.text);
        let identical = texts(a).eq(texts(b)).then_some(SharedTrace {
            what: Likeness::Identical,
            others: None,
            lines: None,
        });
        let unused = pair.score.unused.iter().filter_map(|&(in_a, in_b)| {
            let function = |own: usize, part: u8| {
                Some(&self.programs[own].functions[parts[own].functions[usize::from(part)]?])
            };
            let (a, b) = (function(a, in_a)?, function(b, in_b)?);
            let what = Likeness::UnusedFunction { a: a.name.clone(), b: b.name.clone() };
            Some(SharedTrace { what, others: None, lines: Some(Passage { a: a.place, b: b.place }) })
        });
        let evidence = (identical.into_iter().chain(unused))
            .chain(census.wrong_outputs(self.works[a], self.works[b]))
            .chain(census.traces(&self.programs[a], &self.programs[b]));
        let runs = |own: usize| (&self.programs[own], &index.entries[own].rarities[..]);
        Pair {
            flagged: true,
            passages: passages::between(runs(a), runs(b)),
            evidence: evidence.collect(),
            ..self.pair(pair)
        }
    }

    /// The programs that flagged pairs link, the largest cluster first.
    fn clusters<'s>(&self, flagged: impl Iterator<Item = &'s Scored>) -> Vec<Cluster> {
        let mut links: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for pair in flagged {
            links.entry(pair.a).or_default().push(pair.b);
            links.entry(pair.b).or_default().push(pair.a);
        }
        let mut clusters = Vec::new();
        while let Some((first, mut pending)) = links.pop_first() {
            let mut members = vec![first];
            while let Some(next) = pending.pop() {
                let Some(linked) = links.remove(&next) else { continue };
                members.push(next);
                pending.extend(linked);
            }
            members.sort_unstable();
            let member = |own: usize| Member {
                author: self.works[own].author.clone(),
                sources: self.works[own].sources.to_vec(),
            };
            clusters.push(Cluster { members: members.into_iter().map(member).collect() });
        }
        clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.members.len()));
        clusters
    }
}
