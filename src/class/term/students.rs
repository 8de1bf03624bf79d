//! Finding each student in the results of every assignment, which may come from different rosters or none.

use std::collections::HashSet;

use super::Column;
use super::saved::Saved;
use crate::base::error::{Error, Result};
use crate::class::roster::Roster;
use crate::class::words;
use crate::message::{Joint, Message, msg};
use crate::results::{Code, Finding, Mark, Student};

pub struct Register {
    pub students: Vec<Student>,
    /// By student and assignment.
    pub marks: Vec<Vec<Mark>>,
}

impl Register {
    pub fn of(columns: &[Column], findings: &mut Vec<Finding>) -> Result<Self> {
        let (mut students, mut marks) = (Vec::<Student>::new(), Vec::<Vec<Option<Mark>>>::new());
        for (column, saved) in
            columns.iter().enumerate().flat_map(|(at, own)| own.results.iter().map(move |saved| (at, saved)))
        {
            for (student, mark, found) in find_all(saved, &students) {
                let at = found.unwrap_or(students.len());
                if found.is_none() {
                    // Moodle numbers its students afresh for each assignment.
                    let platform_id = student.platform_id.clone().filter(|_| !saved.is_from_moodle());
                    students.push(Student { platform_id, ..student.clone() });
                    marks.push(vec![None; columns.len()]);
                }
                findings.extend(other_name(&students[at], student).map(|doubt| doubt.path(&saved.path)));
                learn(&mut students[at], student);

                // A roster of all sections lists a student in each, and their work lies in one.
                marks[at][column] = match (marks[at][column], mark) {
                    (None | Some(Mark::Missing), mark) | (Some(mark), Mark::Missing) => Some(mark),
                    _ => {
                        let (student, name) = (student.label(), &columns[column].about.name);
                        return Err(Error::new(msg!(term_marked_twice, student, name)).path(&saved.path));
                    }
                };
            }
        }

        for (at, column) in columns.iter().enumerate() {
            let absent = students.iter().zip(&marks).filter(|(_, marks)| marks[at].is_none());
            let absent: Vec<String> = absent.map(|(student, _)| student.label()).collect();
            let message =
                msg!(term_absent, name = column.about.name, who = Message::list(Joint::Comma, &absent));
            findings.extend((!absent.is_empty()).then(|| Finding::warning(Code::NotInResults, message)));
        }
        let or_missing =
            |marks: Vec<Option<Mark>>| marks.into_iter().map(|own| own.unwrap_or(Mark::Missing)).collect();
        Ok(Self { students, marks: marks.into_iter().map(or_missing).collect() })
    }
}

/// Each student of these results with their total, and their place among those known so far. Ids come
/// first, and no two students of one class become one.
fn find_all<'a>(saved: &'a Saved, known: &[Student]) -> Vec<(&'a Student, Mark, Option<usize>)> {
    let (roster, class) = (by_any_name(known), by_any_name(&saved.class.students));
    let only = |holders: Vec<usize>| (holders.len() == 1).then(|| holders[0]);
    let by_own_id = |student: &Student| known.iter().position(|own| own.id == student.id);
    let by_any_id = |student: &Student| {
        [&student.id].into_iter().chain(&student.other_ids).find_map(|id| only(roster.with_id(id)))
    };
    // A list finds `leeann` under Ann Lee, but not the other way round, so both lists are asked.
    let namesake_here = |own: &Student| Some(&class.students[only(class.with_name(name_of(own)))?].id);
    let namesakes_here: Vec<Option<&String>> = known.iter().map(namesake_here).collect();
    let by_name = |student: &Student| {
        namesake_here(student)?;
        let mut found = roster.with_name(name_of(student));
        if found.is_empty() {
            found.extend((0..known.len()).filter(|&at| namesakes_here[at] == Some(&student.id)));
        }
        // Under another id, the same name is another person.
        only(found).filter(|&at| has_only_a_name(student) || has_only_a_name(&known[at]))
    };

    let rows = saved.class.rows(&saved.results);
    let mut found: Vec<_> = rows.iter().map(|row| (row.student, row.total(), None)).collect();
    let mut taken = HashSet::new();
    for find in [&by_own_id as &dyn Fn(&Student) -> Option<usize>, &by_any_id, &by_name] {
        for (student, _, place) in found.iter_mut().filter(|(.., place)| place.is_none()) {
            *place = find(student).filter(|&at| taken.insert(at));
        }
    }
    found
}

fn name_of(student: &Student) -> &str {
    student.name.as_ref().unwrap_or(&student.id)
}

/// A list on which a student who has only a name is found by it.
fn by_any_name(students: &[Student]) -> Roster {
    let named = |own: &Student| {
        let name = own.name.clone().or(has_only_a_name(own).then(|| own.id.clone()));
        Student { name, ..own.clone() }
    };
    Roster::of(&students.iter().map(named).collect::<Vec<_>>())
}

/// Without a roster, a download may give nothing else.
fn has_only_a_name(student: &Student) -> bool {
    student.name.as_ref().map_or(!words::has_digit(&student.id), |name| *name == student.id)
}

/// Adds what only the later results say of a student.
fn learn(known: &mut Student, later: &Student) {
    if has_only_a_name(known) && !has_only_a_name(later) {
        let name = std::mem::replace(&mut known.id, later.id.clone());
        known.name = later.name.clone().or(Some(name));
    }
    known.name = known.name.take().or(later.name.clone());
    for id in [&later.id].into_iter().filter(|_| !has_only_a_name(later)).chain(&later.other_ids) {
        if *id != known.id && !known.other_ids.contains(id) {
            known.other_ids.push(id.clone());
        }
    }
}

/// Without a roster, an id may be a platform's number that is another student's next week.
fn other_name(known: &Student, later: &Student) -> Option<Finding> {
    let (before, now) = known.name.as_ref().zip(later.name.as_ref())?;
    let is_other = Roster::of(std::slice::from_ref(known)).with_name(now).is_empty();
    let doubt = || Finding::warning(Code::NamesMerged, msg!(term_other_name, id = known.id, before, now));
    is_other.then(|| doubt().student(&known.id))
}
