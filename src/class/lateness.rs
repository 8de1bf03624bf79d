//! Each student's own deadline: the assignment's or an extension, and the grace after it.

use jiff::SignedDuration;

use super::columns::WorkStatus;
use super::roster::Roster;
use crate::base::error::{Error, Result};
use crate::message::msg;
use crate::problem::Assignment;
use crate::problem::deadline::{self, Due, Moment};
use crate::results::{Code, Finding, Late, Student};

/// The deadlines of a whole class.
#[derive(Clone, Default)]
pub struct Deadlines {
    pub due: Option<Due>,
    pub grace: SignedDuration,
    /// Each with the student as the teacher wrote them.
    extensions: Vec<(String, Due)>,
}

/// The deadline of one student.
#[derive(Clone, Default)]
pub struct Deadline {
    due: Option<Due>,
    pub extension: Option<Due>,
    grace: SignedDuration,
}

impl Deadlines {
    /// `due` stands in for the assignment's.
    pub fn new(due: Option<&Due>, assignment: Option<&Assignment>) -> Result<Self> {
        let due = due.or(assignment.and_then(|own| own.due.as_ref())).map(Due::checked).transpose()?;
        let extension = |(student, until): (&String, &Due)| {
            let due = due.ok_or_else(|| Error::new(msg!(extension_without_deadline)))?;
            Ok((student.clone(), until.in_zone_of(due).checked()?.clone()))
        };
        let extensions = assignment.into_iter().flat_map(|own| &own.extensions);
        Ok(Self {
            due: due.cloned(),
            grace: assignment.map(|own| own.grace.0).unwrap_or_default(),
            extensions: extensions.map(extension).collect::<Result<_>>()?,
        })
    }

    /// One for each student, and a warning for each extension that helps nobody.
    pub fn of(&self, students: &[Student]) -> (Vec<Deadline>, Vec<Finding>) {
        let usual = Deadline { due: self.due.clone(), extension: None, grace: self.grace };
        let (mut deadlines, mut doubts) = (vec![usual; students.len()], Vec::new());
        let roster = Roster::of(students);

        for (student, until) in &self.extensions {
            let Some(own) = roster.exactly(student).map(|at| &mut deadlines[at]) else {
                doubts.push(msg!(extension_for_nobody, student));
                continue;
            };
            match own.last_moment().filter(|last| until.after(last).is_negative()) {
                Some(last) => doubts.push(msg!(extension_too_early, student, due = last.to_string())),
                None => own.extension = Some(until.clone()),
            }
        }
        (deadlines, doubts.into_iter().map(|doubt| Finding::warning(Code::IdleExtension, doubt)).collect())
    }
}

impl Deadline {
    fn last_moment(&self) -> Option<&Due> {
        self.extension.as_ref().or(self.due.as_ref())
    }

    /// How late work is that came at this moment. `None` without a deadline.
    pub fn lateness_at(&self, moment: Moment) -> Option<Option<Late>> {
        Some(Late::by(self.last_moment()?.days_late(moment.earlier_by(self.grace))))
    }

    /// How late work is by Moodle's worksheet, which counts from the deadline that Moodle knows.
    pub fn lateness_by(&self, status: WorkStatus) -> Option<Late> {
        let Some(delay) = status.delay else { return status.late };
        let extended = self.extension.as_ref().zip(self.due.as_ref()).filter(|_| !status.has_extension);
        let allowed = extended.map(|(until, due)| until.after(due)).unwrap_or_default() + self.grace;
        Late::by(deadline::days_begun(delay - allowed))
    }

    /// Whether the extension covers work that is only known to be late. The teacher is told that it did.
    pub fn excuses(&self, late: Late) -> bool {
        late.days.is_none() && self.extension.is_some()
    }
}
