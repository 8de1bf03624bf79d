//! Whom a name or an id that is not on the roster may have been meant for.

use std::collections::BTreeSet;

use super::{Index, Roster};
use crate::class::words::{Script, Words};

/// Among more look-alikes than this, none is a likely guess.
const MOST_GUESSES: usize = 3;
const LONGEST_ID: usize = 24;

pub struct Resemblance<'a> {
    roster: &'a Roster,
    /// By each word of a name.
    words: Index,
    /// By each id, and by what is left of it without any one character.
    shortened_ids: Index,
}

impl<'a> Resemblance<'a> {
    pub fn new(roster: &'a Roster) -> Self {
        let (mut words, mut shortened_ids) = (Index::default(), Index::default());
        for (index, student) in roster.students.iter().enumerate() {
            let name = Words::of(student.name.as_deref().unwrap_or_default());
            name.list.into_iter().for_each(|word| words.enter(word.text, index));
            shortened(&student.id).for_each(|id| shortened_ids.enter(id, index));
        }
        Self { roster, words, shortened_ids }
    }

    /// The students whose name lies within this one, or holds every word of it.
    pub fn by_name(&self, name: &str) -> Vec<usize> {
        let mut words = Words::of(name);
        let mut alike: BTreeSet<usize> =
            self.roster.mentions(&words).into_iter().flat_map(|mention| mention.students).collect();
        words.list.retain(|word| word.script != Script::Digits);
        let holders = || words.list.iter().map(|word| self.words.get(&word.text));
        let rarest = holders().min_by_key(|holders| holders.len()).unwrap_or_default();
        let has_all = |student: &&usize| holders().all(|holders| holders.binary_search(student).is_ok());
        alike.extend(rarest.iter().filter(has_all).take(MOST_GUESSES + 1));
        if alike.len() > MOST_GUESSES { Vec::new() } else { alike.into_iter().collect() }
    }

    /// The one student whose id is a slip of the finger away, and whose name does not speak against it.
    pub fn by_id(&self, id: &str, name: Option<&str>) -> Option<usize> {
        let fits = |&at: &usize| {
            let known = &self.roster.students[at];
            let names = known.name.as_deref().zip(name);
            strsim::damerau_levenshtein(&known.id, id) == 1
                && names.is_none_or(|(a, b)| a.is_ascii() != b.is_ascii() || strsim::levenshtein(a, b) < 2)
        };
        let near: BTreeSet<usize> =
            shortened(id).flat_map(|id| self.shortened_ids.get(&id).to_vec()).collect();
        let mut fitting = near.into_iter().filter(fits);
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

/// Two ids that are one slip apart share one of these.
fn shortened(id: &str) -> impl Iterator<Item = String> {
    let without = |(at, c): (usize, char)| format!("{}{}", &id[..at], &id[at + c.len_utf8()..]);
    id.char_indices().take(LONGEST_ID).map(without).chain([id.to_owned()])
}
