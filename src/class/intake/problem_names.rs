//! Which problem a file's or a folder's name stands for.

use std::collections::HashMap;
use std::ops::Range;

use super::labels;
use crate::class::series::Numbered;
use crate::class::words::{self, Script, Words};
use crate::problem::Problem;
use crate::results::Class;

/// Words that go round a problem's number or letter, as in `problem_b` and `第2题`.
const FILLERS: &[&str] = &[
    "problem", "prob", "p", "q", "t", "task", "question", "ex", "exercise", "no", "第", "题", "习", "目",
    "问", "练",
];

/// The problems that are graded come first, then the rest of the set.
#[derive(Default)]
pub struct ProblemNames {
    pub slugs: Vec<String>,
    pub graded: usize,
    /// The assignment that gives the problems their letters and numbers.
    pub assignment: Option<Numbered>,
    spelt: HashMap<String, Vec<usize>>,
    keyed: HashMap<String, Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemMention {
    /// More than one where the name is ambiguous.
    pub problems: Vec<usize>,
    /// Only a letter or a small number, which may well mean something else.
    pub weak: bool,
}

impl ProblemNames {
    /// Those of a saved report. `set` is every problem at hand, for the names that the report lacks.
    pub fn of_saved(class: &Class, set: &[Problem]) -> Self {
        let mut names = Self::default();
        for graded in &class.problems {
            let known = set.iter().find(|problem| problem.slug == graded.slug);
            names.add(
                &graded.slug,
                known.into_iter().flat_map(Problem::names).chain(graded.title.as_deref()),
                true,
            );
        }
        for problem in set {
            if !names.slugs.contains(&problem.slug) {
                names.add(&problem.slug, problem.names(), false);
            }
        }
        names
    }

    /// Add the graded problems first: a name that one of them has is not given to any other.
    pub fn add<'a>(&mut self, slug: &str, names: impl IntoIterator<Item = &'a str>, graded: bool) {
        let index = self.slugs.len();
        self.slugs.push(slug.to_owned());
        self.graded += usize::from(graded);
        // A title such as `迷宫 (Maze paths)` is two names as well.
        let halves =
            |name: &'a str| name.split(['(', ')', '（', '）']).filter(|half| !is_weak(&words::key(half)));
        let names = names.into_iter().flat_map(|name| halves(name).chain([name]));
        for name in names.map(str::to_owned).chain([slug.to_owned()]) {
            for (map, key) in
                [(&mut self.spelt, name.trim().to_lowercase()), (&mut self.keyed, words::key(&name))]
            {
                let holders = map.entry(key).or_default();
                if !holders.contains(&index) && (graded || holders.is_empty()) {
                    holders.push(index);
                }
            }
        }
        self.keyed.remove("");
        self.spelt.remove("");
    }

    /// Every slug, alias and title, in lower case.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.spelt.keys().map(String::as_str)
    }

    /// The problem that this whole text names.
    pub fn exactly(&self, text: &str) -> Option<ProblemMention> {
        let key = words::key(text);
        let by_slug = self.slugs[..self.graded].iter().position(|slug| slug == text).map(|index| vec![index]);
        let by_name =
            || self.spelt.get(&text.trim().to_lowercase()).or_else(|| self.keyed.get(&key)).cloned();
        Some(ProblemMention { problems: by_slug.or_else(by_name)?, weak: is_weak(&key) })
    }

    /// The problem that a name mentions. `own` is the student's id and name, which it may hold too.
    pub fn in_name(&self, name: &str, own: &Words) -> Option<ProblemMention> {
        // The `(1)` that a browser adds to a second copy is no problem's number, unless nothing else is.
        let first_copy = name.trim_end_matches([')', '）']).rsplit_once(['(', '（']);
        let first_copy = first_copy.filter(|(_, count)| words::is_number(count));
        self.exactly(name)
            .or_else(|| self.among_words(first_copy?.0, own))
            .or_else(|| self.among_words(name, own))
    }

    fn among_words(&self, name: &str, own: &Words) -> Option<ProblemMention> {
        let mut words = Words::of(name);
        let is_own = |word: &words::Word| own.list.iter().any(|own| own.text == word.text);
        let strong = self.strong_in(&words);
        let mentions = strong.iter().filter(|(range, _)| !words.list[range.clone()].iter().all(is_own));
        Self::joined(mentions).or_else(|| {
            // Beside a student number stands the student's name, even where no roster gives it.
            let has_id = labels::id_in(&words).is_some();
            labels::take_remarks(&mut words);
            words
                .list
                .retain(|word| !is_own(word) || word.script != Script::Ideograph && is_weak(&word.text));
            labels::take_versions(&mut words);
            self.weak_in(words.clone()).or_else(|| self.take_weak(&mut words).filter(|_| has_id))
        })
    }

    /// Takes the problem's name out of a label, but leaves the runs of words that name the student.
    pub fn take_strong(&self, words: &mut Words, student: &[Range<usize>]) -> Option<ProblemMention> {
        let mut found = self.strong_in(words);
        found
            .retain(|(range, _)| !student.iter().any(|own| own.start <= range.start && range.end <= own.end));
        words.remove_all(&found);
        Self::joined(found.iter())
    }

    /// Takes a problem's letter or number off the end of a label, or else off its start.
    pub fn take_weak(&self, words: &mut Words) -> Option<ProblemMention> {
        let count = words.list.len();
        let at = |index: usize| self.weak(&words.key(index..index + 1));
        let is_filler =
            |index: usize| words.list.get(index).is_some_and(|word| FILLERS.contains(&&*word.text));
        let last = (1..count).rev().find(|&index| at(index).is_some() || !is_filler(index));
        let first = (0..count.saturating_sub(1)).find(|&index| at(index).is_some() || !is_filler(index));
        // In `3_4.c` either number may be the student's.
        if count == 2 && at(0).is_some() && at(1).is_some() {
            return None;
        }
        let (mut range, mention) =
            last.into_iter().chain(first).find_map(|index| Some((index..index + 1, at(index)?)))?;
        while range.start > 0 && is_filler(range.start - 1) {
            range.start -= 1;
        }
        while is_filler(range.end) {
            range.end += 1;
        }
        if range.len() == count || words.is_glued(range.start) || words.is_glued(range.end) {
            return None;
        }
        words.remove(range);
        Some(mention)
    }

    /// The problem whose letter or number is all that these words say.
    pub fn weak_in(&self, mut words: Words) -> Option<ProblemMention> {
        words.list.retain(|word| word.script != Script::Digits || word.text.len() < 5);
        self.weak(&words.key(words.all())).or_else(|| {
            words.list.retain(|word| !FILLERS.contains(&&*word.text));
            let key = words.key(words.all());
            let glued = || {
                FILLERS.iter().filter(|filler| filler.len() > 3).find_map(|filler| key.strip_prefix(filler))
            };
            // In the third assignment, `3-1` is the first problem.
            let after_week = || key.strip_prefix(&format!("{}.", self.assignment?.number));
            let in_digits = words::numeral(&key).map(|number| number.to_string());
            self.weak(&key).or_else(|| self.weak(glued().or_else(after_week).or(in_digits.as_deref())?))
        })
    }

    /// Whether a name is a problem's letter or number, as `T1` is, while no problem has one.
    pub fn lacks_position(&self, name: &str, own: &Words) -> bool {
        let mut words = Words::of(name);
        let is_id = |word: &words::Word| word.script == Script::Digits && word.text.len() >= 5;
        words.list.retain(|word| !is_id(word) && !own.list.iter().any(|own| own.text == word.text));
        labels::take_remarks(&mut words);
        let has_filler = words.list.iter().any(|word| FILLERS.contains(&&*word.text));
        words.list.retain(|word| !FILLERS.contains(&&*word.text));
        let key = words.key(words.all());
        let is_letter = ('a'..='z').take(self.slugs.len()).any(|letter| key.chars().eq([letter]));
        (has_filler || is_letter || words::is_number(&key))
            && !key.is_empty()
            && is_weak(&key)
            && !self.keyed.keys().any(|key| is_weak(key))
    }

    fn weak(&self, key: &str) -> Option<ProblemMention> {
        self.keyed
            .get(key)
            .filter(|_| is_weak(key))
            .map(|problems| ProblemMention { problems: problems.clone(), weak: true })
    }

    fn strong_in(&self, words: &Words) -> Vec<(Range<usize>, &Vec<usize>)> {
        words.find(|range| {
            let key = words.key(range);
            self.keyed.get(&key).filter(|_| !is_weak(&key))
        })
    }

    fn joined<'a>(found: impl Iterator<Item = &'a (Range<usize>, &'a Vec<usize>)>) -> Option<ProblemMention> {
        let mut problems: Vec<usize> = found.flat_map(|(_, problems)| problems.iter().copied()).collect();
        problems.sort_unstable();
        problems.dedup();
        (!problems.is_empty()).then_some(ProblemMention { problems, weak: false })
    }
}

fn is_weak(key: &str) -> bool {
    key.chars().count() <= 1 || words::is_number(key) && key.len() <= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_matches_only_the_problem_that_it_means() {
        let mut names = ProblemNames::default();
        names.add("maze", ["迷宫 (Maze paths)", "P1605", "1", "A", "第一题"], true);
        names.add("maze-2", ["2", "B"], true);
        names.assignment = Numbered::of("hw3");
        let found =
            |name: &str| names.in_name(name, &Words::of("20260101 林晓舟")).map(|found| found.problems);
        for name in [
            "MAZE",
            "MazePaths",
            "p1605",
            "林晓舟迷宫问题",
            "a",
            "problemA",
            "T1",
            "hw3-1",
            "20260101_林晓舟_01",
            "第一题",
            "3-1",
            "题目一",
            "1 (2)",
            "q1_final",
        ] {
            assert_eq!(found(name), Some(vec![0]), "{name}");
        }
        for name in ["maze_2", "my maze2 final", "第2题"] {
            assert_eq!(found(name), Some(vec![1]), "{name}");
        }
        for name in ["amazed", "P16050", "lab1", "main-1", "a_b", "12"] {
            assert_eq!(found(name), None, "{name}");
        }
    }
}
