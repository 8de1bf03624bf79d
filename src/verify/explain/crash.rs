//! Reading what a sanitizer or a language's runtime said as a program died.

use super::Cause;
use crate::base::text;

pub const STACK: &str = "stack overflow: the recursion is too deep or never ends, or a local array is huge";
const INDEX: &str = "index out of bounds";
const DIVISION: &str = "division by zero";
const NULL: &str = "use of a null or wild pointer";
const NO_INPUT: &str = "the program reads more input than there is";
const NO_FILE: &str = "a file cannot be opened; use the input and output that the problem names";

/// What a report may hold, and what that means. The first match counts.
const SIGNS: [(&str, &str); 38] = [
    ("signed integer overflow", "signed integer overflow"),
    ("negation of", "signed integer overflow"),
    ("attempt to shift", "a shift by more bits than the type has"),
    ("attempt to subtract with overflow", "integer overflow in a subtraction (an unsigned value below 0?)"),
    ("with overflow", "integer overflow"),
    ("out of bounds", INDEX),
    ("out of range for slice", INDEX),
    ("__n < this->size()", INDEX),
    ("__pos <= size()", INDEX),
    ("std::out_of_range", INDEX),
    ("stack-buffer-", "access outside a local array"),
    ("global-buffer-", "access outside a global array"),
    ("heap-buffer-", "access outside a vector or an allocated block"),
    ("insufficient space", "access outside an array"),
    ("!this->empty()", "an element is taken from an empty container"),
    ("!empty()", "an element is taken from an empty container"),
    ("division by zero", DIVISION),
    ("divide by zero", DIVISION),
    ("divisor of zero", DIVISION),
    ("shift exponent", "a shift by a negative number of bits, or by more than the type has"),
    ("left shift of", "a left shift that overflows, or of a negative number"),
    ("without returning a value", "the function ends without returning a value"),
    ("variable length array bound", "an array whose length is not positive"),
    ("not a valid value for type", "a variable is read before it is set"),
    ("use-after-", "memory is used after it was freed or went out of scope"),
    ("double-free", "memory is freed twice"),
    ("stack-overflow", STACK),
    ("overflowed its stack", STACK),
    ("null pointer", NULL),
    ("SEGV on unknown address", NULL),
    ("allocation-size-too-big", "the program asks for far too much memory"),
    ("out of memory", "the program asks for far too much memory"),
    ("std::length_error", "a container is given a negative or huge size"),
    ("ParseIntError", "text that is no number of this type is parsed as one"),
    ("on a `None` value", "unwrap of None"),
    ("on an `Err` value", "unwrap of an error"),
    ("ssertion", "an assertion failed"),
    ("terminate called", "an exception is not caught"),
];

/// The exceptions that may be named, since any other name may be the program's own output.
const EXCEPTIONS: [(&str, &str); 31] = [
    ("IndexError", INDEX),
    ("KeyError", "a missing key"),
    ("ZeroDivisionError", DIVISION),
    ("ValueError", "a value of the wrong form, often input split or converted wrongly"),
    ("EOFError", NO_INPUT),
    ("StopIteration", "an iterator has no more items"),
    ("RecursionError", "stack overflow: the recursion never ends, or needs sys.setrecursionlimit"),
    ("TypeError", "a value of the wrong type"),
    ("NameError", "an unknown name"),
    ("ReferenceError", "an unknown name"),
    ("UnboundLocalError", "a variable is read before it is set"),
    ("AttributeError", "an unknown attribute"),
    ("OverflowError", "a number too large"),
    ("AssertionError", "an assertion failed"),
    ("ModuleNotFoundError", "a module that is not installed"),
    ("MemoryError", "out of memory"),
    ("FileNotFoundError", NO_FILE),
    ("PermissionError", NO_FILE),
    ("FileNotFoundException", NO_FILE),
    ("ArrayIndexOutOfBoundsException", INDEX),
    ("StringIndexOutOfBoundsException", INDEX),
    ("IndexOutOfBoundsException", INDEX),
    ("NullPointerException", "use of null"),
    ("ArithmeticException", "division by zero, or an inexact result"),
    ("NumberFormatException", "text that is no number of this type is parsed as one"),
    ("InputMismatchException", "the next token is no value of this type"),
    ("NoSuchElementException", "the input or a collection has no more items"),
    ("NegativeArraySizeException", "an array of negative length"),
    ("StackOverflowError", STACK),
    ("OutOfMemoryError", "out of memory"),
    ("RangeError", "a value out of range, or a stack overflow"),
];

/// `main` is the name that the program's main file has in messages.
pub fn cause(stderr: &str, main: &str) -> Option<Cause> {
    if let Some((_, report)) = stderr.rsplit_once("Traceback (most recent call last):") {
        let frame = format!("{main}\", line ");
        let line = report.rsplit_once(&frame).and_then(|(_, rest)| leading_number(rest));
        return Some(exception(report.lines().find(|line| line.starts_with(char::is_alphabetic))?, line));
    }
    if let Some((_, report)) = stderr.split_once("Exception in thread \"") {
        return Some(exception(report.lines().next()?.split_once("\" ")?.1, line_in(report, main)));
    }
    if stderr.contains("\nNode.js v") {
        let is_thrown = |line: &&str| line.split(':').next().is_some_and(|name| name.ends_with("Error"));
        return Some(exception(stderr.lines().find(is_thrown)?, line_in(stderr, main)));
    }
    native(stderr, main)
}

fn exception(said: &str, line: Option<usize>) -> Cause {
    let (path, message) = said.split_once(": ").unwrap_or((said, ""));
    let name = path.trim().rsplit('.').next().unwrap_or_default();
    let what = match EXCEPTIONS.iter().find(|(known, _)| *known == name) {
        _ if message == "Maximum call stack size exceeded" => STACK.to_owned(),
        Some((known, meaning)) => format!("{known}: {meaning}"),
        None => "an exception is not caught".to_owned(),
    };
    let with_values = match (what.starts_with(name), message) {
        (true, "") => None,
        (true, _) => Some(format!("{what} ({})", quoted(message))),
        (false, _) => Some(format!("{what} ({})", quoted(said))),
    };
    Cause { line, what, with_values }
}

fn native(stderr: &str, main: &str) -> Option<Cause> {
    const OPENINGS: [&str; 6] = [
        ": runtime error: ",
        "ERROR: AddressSanitizer",
        "panicked at ",
        "overflowed its stack",
        "Assertion ",
        "terminate called",
    ];
    let opening = OPENINGS.iter().filter_map(|opening| stderr.find(opening)).min()?;
    let report = &stderr[stderr[..opening].rfind('\n').map_or(0, |end| end + 1)..];
    let mut lines = report.lines();
    let first = lines.next()?;
    // Rust gives the place on one line and the reason on the next.
    let panic = first.contains("panicked at ").then(|| lines.next()).flatten();
    let said = panic.or(first.split_once(": runtime error: ").map(|(_, said)| said));
    let sign = SIGNS.iter().find(|(sign, _)| said.unwrap_or(first).contains(sign));
    let what = match (sign, panic) {
        (Some((_, meaning)), _) => meaning,
        (None, Some(_)) => "the program panics",
        (None, None) => "undefined behaviour",
    };
    let with_values = said.map(|said| match said.starts_with(what) || said.starts_with("index ") {
        true => quoted(said),
        false => format!("{what} ({})", quoted(said)),
    });
    Some(Cause { line: line_in(report, main), what: what.to_owned(), with_values })
}

/// The first line of the program's own that a report mentions.
fn line_in(report: &str, main: &str) -> Option<usize> {
    report.split(&format!("{main}:")).skip(1).find_map(leading_number)
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn quoted(said: &str) -> String {
    text::clip(&text::one_line(said.trim()), 160)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::fuzz::{config, damaged_text};

    const REPORTS: [&str; 6] = [
        "Traceback (most recent call last):\n  File \"/w/main\", line 3, in <module>\n    a[9]\nIndexError: SECRET\n",
        "Exception in thread \"main\" java.lang.ArithmeticException: SECRET\n\tat Main.f(main:3)\n",
        "/w/main:3\nthrow e;\n\nRangeError: SECRET\n    at f (/w/main:3:1)\n\nNode.js v20\n",
        "SECRET\nmain:3:9: runtime error: index SECRET out of bounds\n",
        "thread 'main' panicked at main:3:5:\nattempt to add with overflow SECRET\n",
        "==1==ERROR: AddressSanitizer: heap-buffer-overflow SECRET\n    #0 in main main:3\n",
    ];

    #[test]
    fn each_kind_of_report_gives_its_line() {
        for report in REPORTS {
            assert_eq!(cause(report, "main").and_then(|cause| cause.line), Some(3), "{report}");
        }
    }

    proptest! {
        #![proptest_config(config(3000))]

        /// `what` is shown to a student even for a hidden test, whose input the program may print.
        #[test]
        fn nothing_that_a_program_printed_gets_into_our_own_words(
            stderr in damaged_text(&REPORTS, &["SECRET", "SECRETError", ": ", "\u{1b}[2J", "panicked at "]),
        ) {
            let Some(Cause { what, with_values, .. }) = cause(&stderr, "main") else { return Ok(()) };
            let general = ["an exception is not caught", "the program panics", "undefined behaviour"];
            let is_named = EXCEPTIONS.iter().any(|(name, meaning)| what == format!("{name}: {meaning}"));
            let mut meanings = SIGNS.iter().map(|(_, meaning)| meaning).chain(&general);
            prop_assert!(is_named || meanings.any(|meaning| what == *meaning));
            prop_assert!(!with_values.unwrap_or_default().contains(|c: char| c.is_control() && c != '\t'));
        }
    }
}
