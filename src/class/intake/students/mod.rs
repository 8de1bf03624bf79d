//! From the names in paths to the students of the class.

mod clues;
mod unlisted;

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};

pub use clues::ClueKind;
use clues::{Person, RosterSearch, Support};

use super::facts::{Account, LabelKind, Who};
use super::resolver::Pick;
use crate::base::error::{Error, Result};
use crate::class::roster::Roster;
use crate::class::words;
use crate::message::msg;
use crate::results::Student;

/// Whose a file is. Students are known by their places in [`Students::all`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    Known(Vec<usize>, OwnerReason),
    /// It may be any of these.
    Unclear(Vec<usize>, Conflict),
    TestAccount,
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OwnerReason {
    Corrected,
    /// These agree with the roster.
    Clues(BTreeSet<ClueKind>),
    /// The roster lists the members of this group.
    Group(String),
    /// The account is this student's, but the name is that of a group whose members nothing lists.
    UnknownGroup(String),
    /// No roster has the student, but the path names them.
    Path,
}

/// Students appear by their labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    Namesakes(Vec<String>),
    Disagreement(Vec<String>),
    /// The other clues fit these students, but the roster lacks this id or name.
    Unlisted(Vec<String>, ClueKind, String),
    TwoAccounts(String),
}

pub struct Students<'a> {
    roster: Option<&'a Roster>,
    /// The roster's students in its order, then everyone else who handed something in.
    pub all: Vec<Student>,
    owners: HashMap<&'a Who, Owner>,
    /// The unlisted ones, by the spelling of their ids.
    unlisted: HashMap<String, usize>,
    /// Everyone, for the names that the teacher writes.
    index: OnceCell<Roster>,
}

impl<'a> Students<'a> {
    /// Each name comes once, with whether it is on a program: a loose paper makes no student.
    pub fn of(roster: Option<&'a Roster>, names: &[(&'a Who, bool)]) -> Self {
        let all = roster.map(|roster| roster.students.clone()).unwrap_or_default();
        let mut class =
            Self { roster, all, owners: HashMap::new(), unlisted: HashMap::new(), index: OnceCell::new() };
        let (loose, firm): (Vec<_>, Vec<_>) = names
            .iter()
            .copied()
            .partition(|(who, _)| matches!(who.form, LabelKind::FileName | LabelKind::Stray));
        let search = roster.map(|roster| RosterSearch::new(roster, names.iter().map(|(who, _)| *who)));
        if let Some((roster, search)) = roster.zip(search.as_ref()) {
            let found = names.iter().filter_map(|&(who, _)| Some((who, on_roster(who, roster, search)?)));
            class.owners.extend(found);
            class.settle_accounts();
        }
        class.admit_named(firm.iter().map(|(who, _)| *who));
        class.admit_loose(&loose, search.as_ref());
        class
    }

    pub fn owner(&self, who: &Who) -> Owner {
        self.owners.get(who).cloned().unwrap_or(Owner::Nobody)
    }

    pub fn listed(&self) -> usize {
        self.roster.map_or(0, |roster| roster.students.len())
    }

    /// The students whom the teacher named in a correction. Without a roster anyone may be named.
    pub fn named_by_hand(&mut self, cell: &[String]) -> Result<Vec<usize>> {
        let mut students = Vec::new();
        for text in cell {
            let pieces: Vec<&str> =
                text.split([',', '，', '、', '&', '/', ' ']).filter(|piece| !piece.is_empty()).collect();
            let people: Vec<&str> = text.split([',', '，', '、', '&']).map(str::trim).collect();
            let is_student =
                |piece: &&str| self.find(piece).is_some() || words::has_digit(piece) && !piece.contains(' ');
            let group = [people, pieces].into_iter().find(|group| group.iter().all(is_student));
            for id in group.filter(|_| self.find(text).is_none()).unwrap_or(vec![text]) {
                students.push(self.find_or_admit(id)?);
            }
        }
        Ok(students)
    }

    fn find(&self, text: &str) -> Option<usize> {
        let index = self.index.get_or_init(|| Roster::of(&self.all));
        let is_exact = |at: &usize| self.all[*at].id == text;
        (index.exactly(text).filter(is_exact))
            .or_else(|| self.roster?.exactly(text))
            .or_else(|| index.exactly(text))
    }

    fn find_or_admit(&mut self, id: &str) -> Result<usize> {
        match self.find(id) {
            Some(student) => Ok(student),
            None if self.roster.is_none() => {
                Ok(self.admit(Student { id: id.to_owned(), ..Student::default() }))
            }
            None => Err(Error::new(msg!(intake_not_one_of_roster, id))
                .advice(words::advice_on_id(id, self.all.iter().map(|student| student.id.as_str())))),
        }
    }

    /// Two accounts on the platform that fit one name on the roster cannot both be that student.
    fn settle_accounts(&mut self) {
        let holder = |who: &'a Who, owner: &Owner| match owner {
            Owner::Known(students, OwnerReason::Clues(_)) => Some((students[0], who.account.as_ref()?)),
            _ => None,
        };
        let mut accounts: HashMap<usize, Vec<&Account>> = HashMap::new();
        for (student, account) in self.owners.iter().filter_map(|(who, owner)| holder(who, owner)) {
            accounts.entry(student).or_default().push(account);
        }

        for (who, owner) in &mut self.owners {
            let Some((index, Account { number, .. })) = holder(who, owner) else { continue };
            let (student, accounts) = (&mut self.all[index], &accounts[&index]);
            if accounts.iter().all(|other| other.number == *number) {
                student.platform_id = Some(number.clone());
            } else if !Account::may_be_one_person(accounts) && student.platform_id.as_ref() != Some(number) {
                *owner = Owner::Unclear(vec![index], Conflict::TwoAccounts(student.label()));
            }
        }
    }

    /// A folder or a platform's entry that names nobody on the roster is a student of its own.
    fn admit_named(&mut self, names: impl Iterator<Item = &'a Who>) {
        let described =
            names.filter(|who| !self.owners.contains_key(who)).map(|who| (who, unlisted::describe(who)));
        let described: Vec<_> = described.filter(|(_, student)| !student.id.trim().is_empty()).collect();
        for (&(who, _), student) in described.iter().zip(unlisted::with_own_ids(&described)) {
            let index = self.admit(student);
            self.owners.insert(who, Owner::Known(vec![index], OwnerReason::Path));
        }
    }

    /// A file such as `ada_util.h` belongs to a student who has other work, before it makes a new one.
    fn admit_loose(&mut self, names: &[(&'a Who, bool)], on_roster: Option<&RosterSearch>) {
        let listed = self.listed();
        let with_work: HashSet<usize> = (self.owners.iter())
            .filter_map(|(who, owner)| match owner {
                Owner::Known(students, _) if who.form == LabelKind::Typed => Some(students[0]),
                _ => None,
            })
            .collect();
        let unlisted = Roster::of(&self.all[listed..]);
        let among_unlisted = RosterSearch::new(&unlisted, [].into_iter());
        for &(who, is_program) in names {
            if self.owners.contains_key(who) {
                continue;
            }
            let mut starts = on_roster.map(|search| search.at_start(&who.label)).unwrap_or_default();
            starts.retain(|student| !is_program || with_work.contains(student));
            let student = unlisted::describe(who);
            let (index, reason) = match (&starts[..], among_unlisted.person(who)) {
                (&[only], _) => (only, OwnerReason::Clues([ClueKind::Name].into())),
                (_, Pick::One(Person::Listed(index), _)) => (listed + index, OwnerReason::Path),
                _ if let [only] = among_unlisted.at_start(&who.label)[..] => {
                    (listed + only, OwnerReason::Path)
                }
                _ if who.form == LabelKind::Stray || student.id.trim().is_empty() => continue,
                _ if is_program || student.id != who.label => (self.admit(student), OwnerReason::Path),
                _ => continue,
            };
            self.owners.insert(who, Owner::Known(vec![index], reason));
        }
    }

    fn admit(&mut self, student: Student) -> usize {
        let index = *self.unlisted.entry(unlisted::spelling(&student.id)).or_insert(self.all.len());
        match self.all.get_mut(index) {
            Some(known) => {
                known.name = known.name.take().or(student.name);
                if known.id != student.id && !known.other_ids.contains(&student.id) {
                    known.other_ids.push(student.id);
                }
            }
            None => self.all.push(Student { off_roster: self.roster.is_some(), ..student }),
        }
        index
    }
}

/// `None` for somebody whom the roster lacks.
fn on_roster(who: &Who, roster: &Roster, search: &RosterSearch) -> Option<Owner> {
    let person = search.person(who);
    // The one member of a group whose account the platform names.
    let account = who.account.as_ref().filter(|account| !account.may_be_groups);
    let member = account.and_then(|account| roster.with_platform_id(&account.number));
    let group = [who.group.as_ref(), Some(&who.label), who.ids.first().filter(|_| who.label.is_empty())];
    let group = group.into_iter().flatten().find(|name| !roster.members(name).is_empty());
    let is_a_person = matches!(&person, Pick::One(_, support) if who.group.is_none() && support.kinds != [ClueKind::Account].into());
    if let Some(name) =
        group.filter(|_| !is_a_person && !matches!(who.form, LabelKind::FileName | LabelKind::Stray))
    {
        let members = roster.members(name).to_vec();
        return Some(match member.filter(|member| !members.contains(member)) {
            Some(outsider) => {
                let all = [members, vec![outsider]].concat();
                Owner::Unclear(all.clone(), Conflict::Disagreement(labels(&all, roster)))
            }
            None => Owner::Known(members, OwnerReason::Group(name.clone())),
        });
    }
    Some(match person {
        Pick::One(Person::Listed(student), support) => {
            let reason =
                who.group.clone().map_or(OwnerReason::Clues(support.kinds), OwnerReason::UnknownGroup);
            Owner::Known(vec![student], reason)
        }
        Pick::Tie(people, support) => unclear(people, &support, roster),
        _ if is_test_account(who, roster) => Owner::TestAccount,
        _ => Owner::Known(vec![member?], OwnerReason::UnknownGroup(who.label.clone())),
    })
}

fn unclear(people: Vec<Person>, support: &Support, roster: &Roster) -> Owner {
    let (mut students, mut unlisted) = (Vec::new(), None);
    for person in people {
        match person {
            Person::Listed(student) => students.push(student),
            Person::Unlisted(kind, text) => unlisted = Some((kind, text)),
        }
    }
    let labels = labels(&students, roster);
    let conflict = match unlisted {
        Some((kind, text)) => Conflict::Unlisted(labels, kind, text),
        None if support.is_undisputed => Conflict::Namesakes(labels),
        None => Conflict::Disagreement(labels),
    };
    Owner::Unclear(students, conflict)
}

fn is_test_account(who: &Who, roster: &Roster) -> bool {
    let mut ids = who.ids.iter().map(String::as_str).chain(who.number());
    ids.any(|id| roster.is_test_account(id))
}

fn labels(students: &[usize], roster: &Roster) -> Vec<String> {
    students.iter().map(|&at| roster.students[at].label()).collect()
}
