//! Reading what AddressSanitizer and our leak finder print. A program can print the same, with a hidden
//! test's input in it, so nothing is kept but a kind of ours and places, which are checked against its files.

use serde::{Deserialize, Serialize};

use crate::message::{Message, msg};

const MOST_CALLS: usize = 64;

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Clean,
    Faulty(Fault),
    Unknown,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: Kind,
    /// Files and lines, the innermost call first.
    pub calls: Vec<(String, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Leak,
    OutOfBounds,
    UseAfterFree,
    UseAfterScope,
    DoubleFree,
    BadFree,
    Overlap,
    BadAccess,
}

/// Parts of the sanitizer's names for errors. The first match counts.
const KINDS: [(&str, Kind); 12] = [
    ("-buffer-", Kind::OutOfBounds),
    ("container-overflow", Kind::OutOfBounds),
    ("negative-size", Kind::OutOfBounds),
    ("use-after-free", Kind::UseAfterFree),
    ("stack-use-after", Kind::UseAfterScope),
    ("double-free", Kind::DoubleFree),
    ("attempting free", Kind::BadFree),
    ("-mismatch", Kind::BadFree),
    ("param-overlap", Kind::Overlap),
    ("unknown-crash", Kind::BadAccess),
    ("SEGV", Kind::BadAccess),
    ("BUS", Kind::BadAccess),
];

impl Kind {
    /// `has_line` if it will stand beside a line of the program.
    pub fn message(self, has_line: bool) -> Message {
        match self {
            Self::Leak if has_line => msg!(deduct_leak_here),
            Self::Leak => msg!(deduct_leak),
            Self::OutOfBounds => msg!(deduct_out_of_bounds),
            Self::UseAfterFree => msg!(deduct_use_after_free),
            Self::UseAfterScope => msg!(deduct_use_after_scope),
            Self::DoubleFree => msg!(deduct_double_free),
            Self::BadFree => msg!(deduct_bad_free),
            Self::Overlap => msg!(deduct_overlap),
            Self::BadAccess => msg!(deduct_bad_access),
        }
    }
}

pub fn read(stderr: &str) -> Outcome {
    // A stack that the checks have filled, or memory that they have used up, is no fault of the program's.
    if let Some((_, report)) =
        stderr.rsplit_once("AddressSanitizer: ").filter(|_| stderr.contains("==ABORTING"))
    {
        let whole = stderr.rsplit_once("ERROR: AddressSanitizer: ").map_or(report, |(_, whole)| whole);
        let name = whole.lines().next().unwrap_or_default();
        let kind = KINDS.iter().find(|(sign, _)| name.contains(sign));
        return kind
            .map_or(Outcome::Unknown, |&(_, kind)| Outcome::Faulty(Fault { kind, calls: calls(whole) }));
    }
    let Some((_, report)) = stderr.rsplit_once("\njudge-memory: ") else { return Outcome::Unknown };
    match report.lines().next() {
        Some("clean") => Outcome::Clean,
        Some("leak") => Outcome::Faulty(Fault { kind: Kind::Leak, calls: calls(report) }),
        _ => Outcome::Unknown,
    }
}

/// From lines such as `#1 sum.c:7`, the form that the sanitizer is told to use.
fn calls(report: &str) -> Vec<(String, usize)> {
    let frames =
        report.lines().filter_map(|line| Some(line.trim_start().strip_prefix('#')?.split_once(' ')?.1));
    frames.filter_map(place).take(MOST_CALLS).collect()
}

fn place(frame: &str) -> Option<(String, usize)> {
    let (file, line) = frame.rsplit_once(':')?;
    Some((file.to_owned(), line.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::fuzz::{config, damaged_text};

    const REPORTS: [&str; 4] = [
        "note\njudge-memory: clean\n",
        "\njudge-memory: leak\n    #0 <null>:0\n    #1 my sum.c:7\n",
        "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x60\n    #0 sum.c:9\n\
            SUMMARY: AddressSanitizer: heap-use-after-free sum.c:9 in main\n==1==ABORTING\n",
        "==1==ERROR: AddressSanitizer: stack-overflow on address 0x7f\n    #0 sum.c:2\n==1==ABORTING\n",
    ];

    #[test]
    fn only_a_finished_search_is_clean() {
        let faulty = |kind, calls: &[(&str, usize)]| {
            Outcome::Faulty(Fault {
                kind,
                calls: calls.iter().map(|&(file, line)| (file.to_owned(), line)).collect(),
            })
        };
        let expected = [
            Outcome::Clean,
            faulty(Kind::Leak, &[("<null>", 0), ("my sum.c", 7)]),
            faulty(Kind::UseAfterFree, &[("sum.c", 9)]),
            Outcome::Unknown,
        ];
        assert_eq!(REPORTS.map(read), expected);
        assert_eq!(read(""), Outcome::Unknown);
    }

    proptest! {
        #![proptest_config(config(1000))]

        #[test]
        fn a_damaged_report_is_clean_only_if_it_says_so(stderr in damaged_text(&REPORTS, &["#", ":", "é"])) {
            prop_assert!(read(&stderr) != Outcome::Clean || stderr.contains("judge-memory: clean"));
        }
    }
}
