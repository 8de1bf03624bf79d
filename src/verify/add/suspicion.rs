//! Inputs that are most likely mistakes, in a problem that cannot say what a valid one is.
//!
//! A reference answers them all the same, with whatever its variables happen to hold.

use crate::base::bytes::Bytes;
use crate::base::error::{Action, IoContext, Result};
use crate::base::files;
use crate::message::{Message, msg};
use crate::problem::{Problem, Test};
use crate::results::{Code, Finding};

/// Pasted text is short, and a file that is not text shows it early.
const SEARCHED_BYTES: usize = 1 << 20;

type Describe = fn() -> Message;

const STRAYS: [(&str, Describe); 6] = [
    ("\0", || msg!(verify_not_text)),
    ("\u{1a}", || msg!(verify_stray_ctrl_z)),
    ("\u{a0}", || msg!(verify_stray_no_break_space)),
    ("\u{3000}", || msg!(verify_stray_full_width_space)),
    ("\u{200b}", || msg!(verify_stray_zero_width_space)),
    ("\u{feff}", || msg!(verify_stray_byte_order_mark)),
];

/// `test` has been tidied.
pub fn about(problem: &Problem, test: &Test) -> Result<Option<Finding>> {
    if problem.data.raw || problem.authoring.input.is_some() || !problem.validators_of(test).is_empty() {
        return Ok(None);
    }
    let start = files::open(&test.input)?.slice(0, SEARCHED_BYTES).cannot(Action::Read, &test.input)?;
    let stray = STRAYS
        .iter()
        .find_map(|(stray, fault)| Some((memchr::memmem::find(&start, stray.as_bytes())?, fault())));
    // The only test of a problem without input is empty, and a command-line program may read nothing.
    let is_blank =
        start.trim_ascii().is_empty() && !problem.tests.is_empty() && !problem.running.writes_files;
    Ok(stray.or_else(|| is_blank.then(|| (0, msg!(verify_file_empty)))).map(|(at, fault)| {
        let message = fault.with_advice(msg!(verify_copy_if_meant));
        let line = 1 + memchr::memchr_iter(b'\n', &start[..at]).count();
        Finding { line: Some(line), ..Finding::error(Code::InvalidInput, message) }
    }))
}
