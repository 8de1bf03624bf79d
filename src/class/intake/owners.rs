//! From the names in paths to the students of the class.

use std::collections::{HashMap, HashSet};

use super::labels;
use super::layout::Who;
use crate::base::text;
use crate::class::roster::{Named, Roster};
use crate::class::words::{self, Script, Words};
use crate::results::Student;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    Student(usize),
    /// It may be any of these, for this reason.
    Unclear(Vec<usize>, String),
    Nobody,
}

/// The roster's students in its order, then everyone else who handed something in.
pub struct Owners<'a> {
    roster: Option<&'a Roster>,
    pub students: Vec<Student>,
    found: HashMap<Who, Owner>,
    others: HashMap<String, usize>,
}

impl<'a> Owners<'a> {
    /// Each name comes with whether it is on a program, or on a folder: a loose paper makes no student.
    pub fn of(roster: Option<&'a Roster>, names: &[(&Who, bool)]) -> Self {
        let students = roster.map(|roster| roster.students.clone()).unwrap_or_default();
        let mut owners = Self { roster, students, found: HashMap::new(), others: HashMap::new() };
        let mut strangers: Vec<(&Who, bool, Student)> = Vec::new();
        let mut seen = HashSet::new();
        for &(who, is_work) in names.iter().filter(|name| seen.insert(**name)) {
            match roster.map_or(Owner::Nobody, |roster| look_up(roster, who)) {
                Owner::Nobody => strangers.push((who, is_work, describe(who))),
                owner => drop(owners.found.insert(who.clone(), owner)),
            }
        }
        strangers.retain(|(.., student)| !student.id.trim().is_empty());
        owners.part_namesakes();
        let (loose, mut firm): (Vec<_>, Vec<_>) = strangers.into_iter().partition(|(who, ..)| who.is_loose);
        part_shared_ids(&mut firm);
        for (who, _, student) in firm {
            let index = owners.admit(student);
            owners.found.insert(who.clone(), Owner::Student(index));
        }
        let listed = roster.map_or(0, |roster| roster.students.len());
        let known = Roster::of(&owners.students[listed..]);
        for (who, is_work, student) in loose {
            let has_id = labels::id_in(&Words::of(&who.label)).is_some();
            let owner = match known.find(&Words::of(&who.label)) {
                Named::One(index, _) => Owner::Student(listed + index),
                _ if is_work || has_id => Owner::Student(owners.admit(student)),
                _ => continue,
            };
            owners.found.insert(who.clone(), owner);
        }
        owners
    }

    pub fn owner(&self, who: &Who) -> Owner {
        self.found.get(who).cloned().unwrap_or(Owner::Nobody)
    }

    /// The student whom the teacher named in a correction. Without a roster anyone may be named.
    pub fn named_by_hand(&mut self, text: &str) -> Option<usize> {
        let same = |student: &Student| words::id_key(&student.id) == words::id_key(text);
        let known = self.students.iter().position(|student| student.id == text);
        let known =
            known.or_else(|| self.roster?.exactly(text)).or_else(|| self.students.iter().position(same));
        known.or_else(|| Roster::of(&self.students).exactly(text)).or_else(|| {
            self.roster.is_none().then(|| self.admit(Student { id: text.to_owned(), ..Student::default() }))
        })
    }

    /// Two accounts on the platform that fit one name on the roster cannot both be that student.
    fn part_namesakes(&mut self) {
        let mut accounts: HashMap<usize, HashSet<String>> = HashMap::new();
        for (who, owner) in &self.found {
            if let (Some(number), Owner::Student(index)) = (&who.platform_id, owner) {
                accounts.entry(*index).or_default().insert(number.clone());
            }
        }
        for (who, owner) in &mut self.found {
            let (Some(number), &Owner::Student(index)) = (&who.platform_id, &*owner) else { continue };
            let student = &mut self.students[index];
            if accounts[&index].len() == 1 {
                student.platform_id = Some(number.clone());
            } else if student.platform_id.as_ref() != Some(number) {
                *owner =
                    Owner::Unclear(vec![index], format!("two accounts have the name of {}", student.label()));
            }
        }
    }

    fn admit(&mut self, mut student: Student) -> usize {
        let spelt: Vec<String> = text::words(&student.id.replace('_', " ")).map(str::to_lowercase).collect();
        let key = if spelt.is_empty() { student.id.clone() } else { spelt.join(" ") };
        let index = *self.others.entry(key).or_insert(self.students.len());
        match self.students.get_mut(index) {
            Some(known) => {
                known.name = known.name.take().or(student.name);
                if known.id != student.id && !known.other_ids.contains(&student.id) {
                    known.other_ids.push(student.id);
                }
            }
            None => {
                student.off_roster = self.roster.is_some();
                self.students.push(student);
            }
        }
        index
    }
}

fn look_up(roster: &Roster, who: &Who) -> Owner {
    let by_number = who.platform_id.as_deref().and_then(|number| roster.with_platform_id(number));
    let by_id = who.ids.iter().find_map(|id| roster.exactly(id));
    if let Some(index) = by_number {
        return Owner::Student(index);
    }
    // A platform set up in English writes 周云帆 as `云帆 周`.
    let swapped = || {
        who.label.rsplit_once(' ').and_then(|(given, family)| roster.exactly(&format!("{family} {given}")))
    };
    let by_label = roster.exactly(&who.label).or_else(swapped).map(|index| Named::One(index, Vec::new()));
    match (by_id, by_label.unwrap_or_else(|| roster.find(&Words::of(&who.label)))) {
        (Some(id), Named::One(name, _)) if id != name => {
            let both = [id, name].map(|index| roster.students[index].label()).join(" or ");
            Owner::Unclear(vec![id, name], format!("the name points to {both}"))
        }
        (Some(index), _) => Owner::Student(index),
        (None, Named::One(index, _)) => Owner::Student(index),
        (None, Named::Unclear(indices, reason)) => Owner::Unclear(indices, reason),
        (None, Named::Nobody) => match who.ids.first() {
            Some(id) => look_up(roster, &Who::called(id)),
            None => Owner::Nobody,
        },
    }
}

/// The student that a name in a path describes.
fn describe(who: &Who) -> Student {
    let mut words = Words::of(&who.label);
    let (id, name) = match (who.ids.first(), labels::id_in(&words)) {
        (Some(id), _) => (id.clone(), who.label.clone()),
        (None, Some(range)) if !who.is_id => {
            let id = words.typed(range.clone());
            words.remove(range);
            let chinese = words.list.iter().position(|word| word.script == Script::Ideograph);
            let name = match chinese {
                Some(start) => {
                    let rest = words.list[start + 1..].iter();
                    words.typed(
                        start
                            ..start
                                + 1
                                + rest
                                    .take_while(|word| word.joined && word.script == Script::Ideograph)
                                    .count(),
                    )
                }
                None if who.is_loose => String::new(),
                None => words.typed(words.all()),
            };
            (id, name)
        }
        _ => (who.label.clone(), String::new()),
    };
    Student {
        id,
        name: Some(name).filter(|name| !name.is_empty()),
        platform_id: who.platform_id.clone(),
        other_ids: who.ids.iter().skip(1).cloned().collect(),
        ..Student::default()
    }
}

/// Keeps apart two people who would get one id: namesakes on a platform, or a mistyped number.
fn part_shared_ids(strangers: &mut [(&Who, bool, Student)]) {
    let mut holders: HashMap<String, Vec<Student>> = HashMap::new();
    for (.., student) in &*strangers {
        holders.entry(student.id.to_lowercase()).or_default().push(student.clone());
    }
    let names_differ = |a: &Student, b: &Student| {
        let keys = a.name.as_deref().map(words::key).zip(b.name.as_deref().map(words::key));
        keys.is_some_and(|(a, b)| !a.contains(&b) && !b.contains(&a))
    };
    for (.., student) in strangers {
        let twins = &holders[&student.id.to_lowercase()];
        if let Some(number) = &student.platform_id
            && twins.iter().any(|twin| twin.platform_id.as_ref().is_some_and(|other| other != number))
        {
            student.name.get_or_insert(student.id.clone());
            student.id = format!("{}_{number}", student.id);
        } else if twins.iter().any(|twin| names_differ(student, twin)) {
            student.id = format!("{}-{}", student.id, student.name.take().unwrap_or_default());
        }
    }
}
