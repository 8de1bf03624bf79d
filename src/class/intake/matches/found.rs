//! The `found` cell, such as `007|1.10||#1a2b.3c4d.sp`: the student, the problem and the lateness as
//! the judge wrote them, and a tail by which it knows its own `status` and `reason` again.
//! Older sheets have no tail.

use std::fmt;

use crate::report::csv;

/// In the tail, the letter of each value that [`Value::is_exact`].
const LETTERS: [char; 3] = ['s', 'p', 'l'];

#[derive(Clone, Default)]
pub struct Value {
    pub text: String,
    /// No spreadsheet program can have changed its cell, so any difference is the teacher's.
    pub is_exact: bool,
}

#[derive(Clone, Default)]
pub struct Found {
    /// The student, the problem and the lateness.
    pub values: [Value; 3],
    /// The [`checksum`]s of the status and the reason.
    pub checksums: Option<[String; 2]>,
}

impl Found {
    pub fn parse(cell: &str) -> Self {
        let (values, tail) =
            cell.rsplit_once("|#").filter(|(_, tail)| !tail.contains('|')).unwrap_or((cell, ""));
        let (checksums, exact) = match tail.split('.').collect::<Vec<_>>()[..] {
            [status, reason, exact] => (Some([status, reason].map(str::to_owned)), exact),
            _ => (None, ""),
        };
        // A student's id may hold a bar.
        let mut parts = values.rsplitn(3, '|');
        let [late, problem, student] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let texts = [student, problem, late];
        let value = |at: usize| Value { text: texts[at].to_owned(), is_exact: exact.contains(LETTERS[at]) };
        Self { values: std::array::from_fn(value), checksums }
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.iter().try_for_each(|value| write!(f, "{}|", value.text))?;
        let exact =
            self.values.iter().zip(LETTERS).filter(|(value, _)| value.is_exact).map(|(_, letter)| letter);
        write!(f, "#{}.{}", self.checksums.clone().unwrap_or_default().join("."), exact.collect::<String>())
    }
}

/// Blind to blanks and apostrophes, which come and go as a sheet is saved.
pub fn checksum(text: &str) -> String {
    let plain: String = text.chars().filter(|&c| !c.is_whitespace() && c != csv::GUARD).collect();
    blake3::hash(plain.as_bytes()).to_hex()[..4].to_owned()
}
