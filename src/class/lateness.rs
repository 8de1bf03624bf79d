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

    /// How late work is by Moodle's worksheet, which counts from the deadline that Moodle knows. The days
    /// are unknown if they depend on a part of the delay that could not be read.
    pub fn lateness_by(&self, status: WorkStatus) -> Option<Late> {
        let Some(delay) = status.delay else { return status.late };
        let extended = self.extension.as_ref().zip(self.due.as_ref()).filter(|_| !status.has_extension);
        let allowed = extended.map(|(until, due)| until.after(due)).unwrap_or_default() + self.grace;
        let [fewest, most] = delay.map(|delay| deadline::days_begun(delay - allowed));
        if fewest == most { Late::by(most) } else { Some(Late::default()) }
    }

    /// Whether the extension covers work that is only known to be late. The teacher is told that it did.
    pub fn excuses(&self, late: Late) -> bool {
        late.days.is_none() && self.extension.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Those of Ada, who has two more days, and of Bo. Both have a quarter of an hour of grace.
    fn deadlines() -> [Deadline; 2] {
        let settings = "problems = []\ndue = '2026-10-08T12:00Z'\ngrace = '15min'\n\
                        extensions = { ada = '2026-10-10T12:00' }";
        let assignment: Assignment = toml::from_str(settings).unwrap();
        let students = ["ada", "bo"].map(|id| Student { id: id.to_owned(), ..Student::default() });
        let (all, warnings) = Deadlines::new(None, Some(&assignment)).unwrap().of(&students);
        assert!(warnings.is_empty());
        [all[0].clone(), all[1].clone()]
    }

    #[test]
    fn days_count_from_the_end_of_the_grace() {
        let at = |time: &str| {
            deadlines().map(|own| own.lateness_at(Moment::Exact(time.parse().unwrap())).unwrap())
        };
        assert_eq!(at("2026-10-08T12:15Z"), [None, None]);
        assert_eq!(at("2026-10-10T12:16Z"), [Late::by(1), Late::by(3)]);
    }

    #[test]
    fn moodles_delay_is_shortened_by_an_extension_that_moodle_does_not_know() {
        let by = |minutes, has_extension| {
            let delay = Some([SignedDuration::from_mins(minutes); 2]);
            deadlines()
                .map(|own| own.lateness_by(WorkStatus { delay, has_extension, ..WorkStatus::default() }))
        };
        const TWO_DAYS: i64 = 2 * 24 * 60;
        assert_eq!(by(TWO_DAYS + 15, false), [None, Late::by(2)]);
        assert_eq!(by(TWO_DAYS + 16, false), [Late::by(1), Late::by(3)]);
        assert_eq!(by(16, true), [Late::by(1), Late::by(1)]);
    }

    #[test]
    fn only_an_extension_excuses_and_only_a_delay_of_unknown_length() {
        let excused = |days| deadlines().map(|own| own.excuses(Late { days, penalty: 0.0 }));
        assert_eq!([excused(None), excused(Some(1))], [[true, false], [false, false]]);
    }
}
