//! The class list, and finding students on it.

mod read;
mod resemblance;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

pub use resemblance::Resemblance;

use super::columns::WorkStatus;
use super::words::{self, Script, Words};
use crate::results::{Finding, Student};

/// A longer name is known only in the order in which it is written.
const MOST_NAME_PARTS: usize = 8;
/// A name that more students have is a placeholder, and weighing each of them for each file would take long.
const MOST_NAMESAKES: usize = 50;

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    pub notes: Vec<Finding>,
    /// What a Moodle worksheet says of each student's work.
    statuses: HashMap<usize, WorkStatus>,
    ids: Index,
    names: Index,
    groups: Index,
    platform_ids: HashMap<String, usize>,
    /// The platform's numbers and the logins of accounts with which teachers try their course.
    test_accounts: HashSet<String>,
    /// How many digits the student numbers have.
    id_lengths: BTreeSet<usize>,
}

/// From a key to the students who have it, in the roster's order.
#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn enter(&mut self, key: String, student: usize) {
        let holders = self.0.entry(key).or_default();
        if holders.last() != Some(&student) {
            holders.push(student);
        }
    }

    fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).filter(|_| !key.is_empty()).map_or(&[], Vec::as_slice)
    }
}

/// A run of words that is somebody's id or name.
pub struct StudentMention {
    pub words: Range<usize>,
    pub students: Vec<usize>,
    pub is_id: bool,
}

impl Roster {
    pub fn of(students: &[Student]) -> Self {
        let mut roster = Self::default();
        students.iter().for_each(|student| roster.add(student.clone()));
        roster
    }

    fn add(&mut self, student: Student) {
        let index = self.students.len();
        // A list without ids gives each student their name for one.
        for id in [&student.id]
            .into_iter()
            .chain(&student.other_ids)
            .filter(|id| Some(*id) != student.name.as_ref())
        {
            self.ids.enter(words::key(id), index);
            if let Some((user, _)) = id.split_once('@') {
                self.ids.enter(words::key(user), index);
            }
        }
        for name in rotations(student.name.as_deref().unwrap_or_default()) {
            words::keys_of_name(&name).into_iter().for_each(|key| self.names.enter(key, index));
        }
        self.platform_ids.extend(student.platform_id.clone().map(|number| (number, index)));
        let numbers = Words::of(&student.id).list.into_iter().filter(|word| word.script == Script::Digits);
        self.id_lengths.extend(numbers.map(|word| word.text.len()).filter(|&length| length >= 5));
        self.students.push(student);
    }

    pub fn with_platform_id(&self, number: &str) -> Option<usize> {
        self.platform_ids.get(number).copied()
    }

    /// The students whose id, login or mail address is this whole text.
    pub fn with_id(&self, text: &str) -> Vec<usize> {
        let holders = self.ids.get(&words::key(text));
        let is_exact = |student: &Student| {
            [&student.id]
                .into_iter()
                .chain(&student.other_ids)
                .any(|id| words::composed(id) == words::composed(text))
        };
        self.narrowed(holders, is_exact)
    }

    /// The students whose name is this whole text. Accents count only where they tell students apart.
    pub fn with_name(&self, text: &str) -> Vec<usize> {
        let keys = words::keys_of_name(text);
        let holders = keys.iter().map(|key| self.called(key)).find(|holders| !holders.is_empty());
        let is_exact = |student: &Student| {
            let spellings = rotations(student.name.as_deref().unwrap_or_default());
            spellings.iter().any(|name| words::accented_key(name) == words::accented_key(text))
        };
        self.narrowed(holders.unwrap_or_default(), is_exact)
    }

    fn called(&self, key: &str) -> &[usize] {
        Some(self.names.get(key)).filter(|holders| holders.len() <= MOST_NAMESAKES).unwrap_or_default()
    }

    fn narrowed(&self, holders: &[usize], is_exact: impl Fn(&Student) -> bool) -> Vec<usize> {
        let exact = holders.iter().copied().filter(|&at| holders.len() > 1 && is_exact(&self.students[at]));
        Some(exact.collect::<Vec<_>>()).filter(|exact| !exact.is_empty()).unwrap_or_else(|| holders.to_vec())
    }

    /// The one student whose id, or else whose name, is this whole text.
    pub fn exactly(&self, text: &str) -> Option<usize> {
        let holders = Some(self.with_id(text)).filter(|holders| !holders.is_empty());
        match holders.unwrap_or_else(|| self.with_name(text))[..] {
            [only] => Some(only),
            ref several => several.iter().copied().find(|&at| self.students[at].id == text),
        }
    }

    /// Every id and name among these words, even one that is only a part of a longer name.
    pub fn mentions(&self, words: &Words) -> Vec<StudentMention> {
        // A short number inside a word, as in `lab2`, is no id.
        let is_fragment = |range: &Range<usize>| {
            let first = &words.list[range.start];
            (words.is_glued(range.start) || words.is_glued(range.end))
                && !(first.script == Script::Digits && first.text.len() >= 5)
        };
        let ids = words.find(|range| {
            let is_known = !is_fragment(&range) && !self.ids.get(&words.key(range.clone())).is_empty();
            is_known.then(|| self.with_id(&words.typed(range)))
        });
        let names = words.find(|range| {
            let is_known = !self.called(&words.key(range.clone())).is_empty();
            is_known.then(|| self.with_name(&words.typed(range)))
        });
        let mention = |is_id| move |(words, students)| StudentMention { words, students, is_id };
        ids.into_iter().map(mention(true)).chain(names.into_iter().map(mention(false))).collect()
    }

    /// Whether a number is as long as the students' own.
    pub fn could_be_id(&self, number: &str) -> bool {
        words::is_number(number) && self.id_lengths.contains(&number.len())
    }

    /// The members of the group of this name.
    pub fn members(&self, group: &str) -> &[usize] {
        self.groups.get(&words::key(group))
    }

    pub fn has_groups(&self) -> bool {
        !self.groups.0.is_empty()
    }

    pub fn status(&self, student: usize) -> WorkStatus {
        self.statuses.get(&student).copied().unwrap_or_default()
    }

    pub fn is_test_account(&self, id: &str) -> bool {
        self.test_accounts.contains(id)
    }
}

/// The places of the students whose id or name is in one of these paths.
pub fn students_named_in(students: &[Student], paths: &[&str]) -> Vec<usize> {
    let roster = Roster::of(students);
    let mentions = paths.iter().flat_map(|path| roster.mentions(&Words::of(path)));
    mentions.flat_map(|mention| mention.students).collect()
}

/// Platforms put the family name first or last, so every rotation of the words is the name.
fn rotations(name: &str) -> Vec<String> {
    let parts: Vec<&str> = name.split([' ', ',']).filter(|part| !part.is_empty()).collect();
    let count = if parts.len() > MOST_NAME_PARTS { 1 } else { parts.len() };
    (0..count).map(|first| [&parts[first..], &parts[..first]].concat().join(" ")).collect()
}
