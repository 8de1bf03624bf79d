//! Inputs that are most likely mistakes, in a problem that cannot say what a valid one is.
//!
//! A reference answers them all the same, with whatever its variables happen to hold.

use crate::base::bytes::Bytes;
use crate::base::error::{IoContext, Result};
use crate::base::files;
use crate::problem::{Problem, Test};
use crate::results::{Code, Finding};

/// Pasted text is short, and a file that is not text shows it early.
const SEARCHED_BYTES: usize = 1 << 20;

const STRAYS: [(&str, &str); 6] = [
    ("\0", "this is not a text file"),
    ("\u{1a}", "this line holds a Ctrl-Z"),
    ("\u{a0}", "this line holds a no-break space (U+00A0), as text from a web page may"),
    ("\u{3000}", "this line holds a full-width space (U+3000)"),
    ("\u{200b}", "this line holds a zero-width space (U+200B)"),
    ("\u{feff}", "this line holds a byte order mark (U+FEFF)"),
];

/// `test` has been tidied.
pub fn about(problem: &Problem, test: &Test) -> Result<Option<Finding>> {
    if problem.raw || problem.authoring.input.is_some() || !problem.validators_of(test).is_empty() {
        return Ok(None);
    }
    let start = files::open(&test.input)?.slice(0, SEARCHED_BYTES).cannot("read it", &test.input)?;
    let stray = STRAYS
        .iter()
        .find_map(|(stray, fault)| Some((memchr::memmem::find(&start, stray.as_bytes())?, *fault)));
    // The only test of a problem without input is empty.
    let is_blank = start.trim_ascii().is_empty() && !problem.tests.is_empty();
    Ok(stray.or(is_blank.then_some((0, "this file is empty"))).map(|(at, fault)| {
        let message = format!("{fault}; if that is meant, copy it among the tests and run `judge gen`");
        let line = 1 + memchr::memchr_iter(b'\n', &start[..at]).count();
        Finding { line: Some(line), ..Finding::error(Code::InvalidInput, message) }
    }))
}
