//! What the property tests share: fixed seeds, and files damaged at random.
//! `PROPTEST_CASES=1000000 cargo test --bin judge` turns them into a long fuzzing run.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Values that tend to break a parser, whatever its format.
const AWKWARD: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
    "\"",
    "'",
    "\\",
    "/",
    "..",
    ",",
    ";",
    ":",
    "=",
    "-",
    "#",
    "*",
    "<",
    ">",
    "&",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "%",
    "0",
    "-1",
    "0.5",
    "1e308",
    "1e-320",
    "nan",
    "inf",
    "4294967296",
    "9223372036854775807",
    "18446744073709551615",
    "99999999999999999999999999999999999999999",
    "迷",
    "İ",
    "ß",
    "１",
    "\u{3000}",
    "\u{feff}",
    "😀",
];

pub fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|n| n.parse().ok()).unwrap_or(cases);
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// One of the samples, after a few edits. `words` are the format's own keywords.
pub fn damaged<S: AsRef<[u8]>>(samples: &[S], words: &[&str]) -> impl Strategy<Value = Vec<u8>> + use<S> {
    let samples: Vec<Vec<u8>> = samples.iter().map(|sample| sample.as_ref().to_vec()).collect();
    let pieces: Vec<Vec<u8>> = AWKWARD.iter().chain(words).map(|piece| piece.as_bytes().to_vec()).collect();
    let piece = prop_oneof![7 => select(pieces), 1 => prop::collection::vec(any::<u8>(), 1..4)];
    let edits = prop::collection::vec((0..6u8, any::<Index>(), 0..24usize, piece), 1..4);
    (select(samples), edits).prop_map(|(mut bytes, edits)| {
        for (kind, at, length, piece) in edits {
            let at = at.index(bytes.len() + 1);
            let span = at..bytes.len().min(at + length);
            let (range, new) = match kind {
                0 => (at..at, piece),
                1 => (span, piece),
                2 => (at..at, bytes[span].to_vec()),
                3 => (run_around(&bytes, at, |byte| byte != b'\n'), Vec::new()),
                _ => (run_around(&bytes, at, |byte| byte.is_ascii_alphanumeric()), piece),
            };
            bytes.splice(range, new);
        }
        bytes
    })
}

/// As [`damaged`], for a parser of text.
pub fn damaged_text(samples: &[&'static str], words: &[&str]) -> impl Strategy<Value = String> + use<> {
    damaged(samples, words).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn run_around(bytes: &[u8], at: usize, belongs: impl Fn(u8) -> bool) -> std::ops::Range<usize> {
    let before = bytes[..at].iter().rev().take_while(|&&byte| belongs(byte)).count();
    at - before..at + bytes[at..].iter().take_while(|&&byte| belongs(byte)).count()
}
