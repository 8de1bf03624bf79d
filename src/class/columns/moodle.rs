//! Moodle's grading worksheet. Every word in it is translated, but its columns keep their order:
//! the participant, the name and other ids (none under blind marking), the status, perhaps a group
//! and a marker, the grade, the maximum grade or the scale, and several more.

use std::collections::HashSet;

use jiff::SignedDuration;

use super::headings::{self, GROUP, ID, NAME, STATUS};
use super::trailing_number;
use crate::class::sheet::{self, Table};
use crate::class::words;
use crate::problem::deadline;
use crate::results::Late;

/// Where its columns are.
#[derive(Clone, Copy)]
pub struct Worksheet {
    pub name: Option<usize>,
    pub status: Option<usize>,
    pub group: Option<usize>,
    pub maximum: Option<usize>,
}

/// The rows below the headings.
#[derive(Clone, Copy)]
struct Body<'a> {
    table: &'a Table,
    top: usize,
}

impl Worksheet {
    pub fn find(table: &Table, top: usize, headings: &[String]) -> Option<Self> {
        let body = Body { table, top };
        let word = body.participant_word()?;
        let maximum = (3..headings.len()).rev().find(|&at| body.is_maximum(at));
        // The word alone proves a worksheet that the teacher has cut down.
        if !means_participant(word) && !body.has_the_shape(word, headings, maximum) {
            return None;
        }
        let grade = maximum.map_or(headings.len(), |at| at - 1);
        let status = headings::find(headings, STATUS, |at| at < grade).or_else(|| body.status(maximum? - 1));
        // A marker may stand there as well, but only in a marking workflow.
        let unheaded_group = |at: &usize| {
            maximum.is_some_and(|maximum| at + 1 < grade || *at < grade && !body.has_workflow(maximum))
        };
        let group =
            headings::find(headings, GROUP, |_| true).or(status.map(|at| at + 1).filter(unheaded_group));
        let is_blind = status == Some(1) || grade == 1;
        let name = headings::find(headings, NAME, |_| true).or((!is_blind).then_some(1));
        Some(Self { name, status, group, maximum })
    }

    /// The columns of student numbers and of mail addresses, by what they hold.
    pub fn identity(self, table: &Table, top: usize) -> (Option<usize>, Option<usize>) {
        let body = Body { table, top };
        let holding = |fits: fn(&str) -> bool| {
            (2..self.status.unwrap_or(0)).find(|&at| {
                let mut filled = body.cells(at).filter(|cell| !cell.is_empty());
                let mut seen = HashSet::new();
                filled.all(|cell| fits(cell) && seen.insert(cell)) && seen.len() * 2 > body.cells(at).count()
            })
        };
        let is_id =
            |cell: &str| words::has_digit(cell) && cell.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (holding(is_id), holding(|cell| cell.contains('@')))
    }
}

fn means_participant(word: &str) -> bool {
    ["participant", "参与者", "參與者"].contains(&word.trim().to_lowercase().as_str())
}

/// Whether a cell is one such as `Participant 12`.
pub fn is_participant(cell: &str) -> bool {
    trailing_number(cell).and_then(|number| cell.strip_suffix(number)).is_some_and(means_participant)
}

/// A status's state, and then its remarks. An editor may have made the dashes between them longer.
fn parts(status: &str) -> impl Iterator<Item = &str> + Clone {
    status.split(" - ").flat_map(|part| part.split(" – ")).flat_map(|part| part.split(" — "))
}

impl<'a> Body<'a> {
    fn cells(self, column: usize) -> impl Iterator<Item = &'a str> {
        let rows = (self.top + 1..self.table.rows.len()).filter(move |&row| !self.table.is_blank(row));
        rows.map(move |row| self.table.cell(row, column))
    }

    /// `Participant ` or `Teilnehmer/in`: what stands before the number in the first student's first cell.
    fn participant_word(self) -> Option<&'a str> {
        let first = self.cells(0).next()?;
        let word = first.strip_suffix(trailing_number(first)?)?;
        trailing_number(self.table.cell(self.top, 0)).is_none().then_some(word)
    }

    /// Student numbers such as `PB20260101`, logins such as `student1` and `Seat 1` are no participants.
    fn has_the_shape(self, word: &str, headings: &[String], maximum: Option<usize>) -> bool {
        let mut letters = word.chars().filter(|c| c.is_alphabetic());
        let is_a_word = word.trim().len() > 4
            && !words::has_digit(word)
            && letters.next().is_some_and(|first| !first.is_lowercase())
            && letters.next().is_some_and(|second| !second.is_uppercase());
        let mut seen = HashSet::new();
        let is_numbered = |cell: &'a str| {
            let number = cell.strip_prefix(word).filter(|number| words::is_number(number));
            number.is_some_and(|number| !number.starts_with('0') && seen.insert(number))
        };
        is_a_word
            && maximum.is_some()
            && headings.len() >= 6
            && !headings::is_one_of(&headings[1], ID)
            && headings::find(headings, NAME, |at| at != 1).is_none()
            && self.cells(0).all(is_numbered)
    }

    /// The same number or list of words in every row, after a column of grades.
    fn is_maximum(self, column: usize) -> bool {
        let Some(first) = self.cells(column).next() else { return false };
        let is_scale = first.contains('\n') || first.contains("    ");
        let is_grade =
            |cell: &str| cell.is_empty() || is_scale && first.contains(cell) || sheet::number(cell).is_some();
        (is_scale || sheet::number(first).is_some())
            && self.cells(column).all(|cell| cell == first)
            && self.cells(column - 1).all(is_grade)
    }

    /// Up to three columns before the grade. Its cells open with one of four states, and only they
    /// have remarks after a dash.
    fn status(self, grade: usize) -> Option<usize> {
        let opens_with_a_state = |at: &usize| {
            let states: HashSet<&str> = self.cells(*at).filter_map(|cell| parts(cell).next()).collect();
            let is_words =
                |state: &&str| !state.is_empty() && !state.contains('@') && !words::has_digit(state);
            // The names in a small class are as few, but differ from each other.
            let repeats = states.len() < self.cells(*at).count();
            states.len() <= 4 && states.iter().all(is_words) && (repeats || at + 1 == grade || *at > 1)
        };
        let mail = (1..grade).find(|&at| self.cells(at).any(|cell| cell.contains('@')));
        let near = || grade.saturating_sub(3).max(mail.unwrap_or(0) + 1)..grade;
        let has_remarks = |at: &usize| self.cells(*at).any(|cell| parts(cell).count() > 1);
        near().filter(has_remarks).find(opens_with_a_state).or_else(|| near().find(opens_with_a_state))
    }

    /// A workflow's state follows the maximum, and moves a yes or no to where a time would stand.
    fn has_workflow(self, maximum: usize) -> bool {
        self.cells(maximum + 2).any(|cell| cell.contains(char::is_alphabetic) && !words::has_digit(cell))
    }
}

/// What a cell such as `Submitted for grading - 1 day 2 hours late - Graded` says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorkStatus {
    /// The files are in the download, but the student never pressed the button that hands them in.
    pub is_draft: bool,
    /// Without `days` where the language's units of time are unknown.
    pub late: Option<Late>,
    /// By how much at least and at most, where the first unit is known. They differ if the second is not.
    pub delay: Option<[SignedDuration; 2]>,
    /// Moodle has an extension for the student, and counts the delay from its end.
    pub has_extension: bool,
}

impl WorkStatus {
    pub(super) fn read(cell: &str) -> Self {
        let mut parts = parts(cell);
        // In every language only a draft has a remark in brackets: `Draft (not submitted)`.
        let is_draft = parts.next().is_some_and(|state| state.contains(['(', '（']));
        let remark = parts.clone().find(|remark| is_delay(remark));
        let delay = remark.and_then(delay);
        let days = delay.map(|[least, _]| deadline::days_begun(least).max(1));
        let late = remark.map(|_| Late { days, penalty: 0.0 });
        Self { is_draft, late, delay, has_extension: parts.any(has_year) }
    }
}

fn has_year(remark: &str) -> bool {
    remark.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() > 3)
}

/// Of the remarks with a number, a delay is the one without a colon: `overdue by:` and an
/// extension's time of day have one.
fn is_delay(remark: &str) -> bool {
    words::has_digit(remark)
        && !(remark.contains([':', '：']) || remark.contains("early") || has_year(remark))
}

/// `1 day 2 hours late`: one or two numbers, each with its unit.
fn delay(remark: &str) -> Option<[SignedDuration; 2]> {
    /// How the units begin, and their seconds.
    const UNITS: [(&[&str], i64); 4] = [
        (
            &["day", "tag", "jour", "día", "dia", "giorn", "dag", "hari", "дн", "ден", "天", "日", "일"],
            86_400,
        ),
        (&["h", "stund", "or", "uur", "uren", "jam", "час", "小", "時", "시"], 3600),
        (&["min", "мин", "分", "분"], 60),
        (&["se", "сек", "秒", "초"], 1),
    ];
    let is_digit = |c: char| c.is_ascii_digit();
    let numbers = remark.split(|c| !is_digit(c)).filter(|number| !number.is_empty());
    let units = remark.trim_start_matches(|c| !is_digit(c)).split(is_digit).filter(|unit| !unit.is_empty());
    let mut amounts = numbers.zip(units.chain([""])).map(|(number, unit)| {
        let unit = unit.trim_start().to_lowercase();
        let (_, length) =
            UNITS.iter().find(|(starts, _)| starts.iter().any(|start| unit.starts_with(start)))?;
        Some((number.parse::<i64>().ok()?, *length))
    });
    let (count, unit) = amounts.next()??;
    let rest = match amounts.next() {
        None => [0; 2],
        Some(Some((count, smaller))) if smaller < unit => [count * smaller; 2],
        // Whatever its unit, the second amount is less than one of the first's.
        Some(_) => [1, (unit - 1).max(1)],
    };
    Some(rest.map(|rest| SignedDuration::from_secs(count * unit + rest)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::fuzz;

    const LATE: [&str; 2] =
        ["Submitted for grading - 2 days 3 hours late - Graded", "已提交 - 1 天 2 小时之后"];

    proptest::proptest! {
        #![proptest_config(fuzz::config(300))]

        #[test]
        fn a_damaged_status_gives_days_only_if_it_has_a_number(cell in fuzz::damaged_text(&LATE, &[" - ", " days", "年"])) {
            let days = WorkStatus::read(&cell).late.and_then(|late| late.days);
            assert!(days.is_none() || cell.contains(char::is_numeric));
        }
    }

    #[test]
    fn a_status_gives_its_delay_in_any_language() {
        let days = |cell| WorkStatus::read(cell).late.map(|late| late.days);
        assert_eq!(days("Submitted for grading - 2 days late - Graded"), Some(Some(2)));
        assert_eq!(days("Zur Bewertung abgegeben - 36 Tage 10 Stunden zu spät -  - "), Some(Some(37)));
        assert_eq!(days("Remis pour évaluation - en retard de 3 heures 5 min"), Some(Some(1)));
        assert_eq!(days("已提交 - 1 天 2 小时之后"), Some(Some(2)));
        assert_eq!(days("Palautettu - 2 päivää myöhässä"), Some(None));
        assert_eq!(days("No submission - Assignment is overdue by: 3 days"), None);
        assert_eq!(days("Submitted for grading - Extension granted until: 9 October 2026, 11:59 PM"), None);
        assert!(
            WorkStatus::read("草稿（尚未繳交）").is_draft
                && !WorkStatus::read("Submitted - Graded (twice)").is_draft
        );
    }
}
