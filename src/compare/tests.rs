//! Holds the streaming comparison to a naive model, for every chunk boundary.

use proptest::prelude::*;

use super::*;
use crate::base::fuzz::config;

const FLOAT: Tolerance = Tolerance { absolute: 0.1, relative: 0.1, exact_integers: false };
const MODES: [Mode; 5] = [
    Mode::Tokens,
    Mode::Lines,
    Mode::Exact,
    Mode::Float(FLOAT),
    Mode::Float(Tolerance { exact_integers: true, ..FLOAT }),
];

fn model(mode: Mode, answer: &str, output: &str) -> bool {
    let tokens = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let lines =
        |text: &str| text.trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
    match mode {
        Mode::Exact => answer == output,
        Mode::Tokens => tokens(answer) == tokens(output),
        Mode::Lines => lines(answer) == lines(output),
        Mode::Float(tolerance) => {
            let (answer, output) = (tokens(answer), tokens(output));
            answer.len() == output.len()
                && answer
                    .iter()
                    .zip(&output)
                    .all(|(a, b)| a == b || tolerance.accepts(a.as_bytes(), b.as_bytes()))
        }
    }
}

/// Two texts that are mostly alike, so that right and wrong outputs both come up often.
pub fn related_texts() -> impl Strategy<Value = (String, String)> {
    let piece = prop_oneof![
        6 => "[01.a \n]{1,4}".prop_map(|same| (same.clone(), same)),
        3 => ("[ \t\r\n]{0,2}", "[ \t\r\n]{0,2}"),
        1 => ("[01.]{0,2}", "[01.]{0,2}"),
    ];
    prop::collection::vec(piece, 0..7).prop_map(|pieces| pieces.into_iter().unzip())
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn agrees_with_the_model_at_every_chunk_size((answer, output) in related_texts()) {
        let (a, b) = (answer.as_bytes(), output.as_bytes());
        for mode in MODES {
            let whole = first_difference(mode, &a, &b)?;
            prop_assert_eq!(whole.is_none(), model(mode, &answer, &output), "{:?}", mode);
            for chunk in 1..=a.len().max(b.len()) {
                prop_assert_eq!(first_difference_in_chunks(mode, &a, &b, chunk)?, whole, "{:?}, chunks of {}", mode, chunk);
            }
            if let Some(mismatch) = compare(mode, &a, &b)? {
                prop_assert_eq!(mismatch.difference.whitespace_only, model(Mode::Tokens, &answer, &output));
            }
        }
    }

    #[test]
    fn finds_one_changed_byte_anywhere_in_a_long_text(at in 0..1500usize, chunk in 200..900usize) {
        let answer = vec![b'7'; 1500];
        let mut output = answer.clone();
        output[at] = b'x';
        let parting = first_difference_in_chunks(Mode::Tokens, &answer.as_slice(), &output.as_slice(), chunk)?;
        prop_assert_eq!(parting, Some(Parting { answer: at as u64, output: at as u64 }));
    }
}

fn message(mode: Mode, answer: &str, output: &str) -> Option<String> {
    compare(mode, &answer.as_bytes(), &output.as_bytes()).unwrap().map(|mismatch| mismatch.message.worded())
}

#[test]
fn messages_name_the_line_and_the_token() {
    let cases = [
        (Mode::Tokens, "12\n", "11\n", "line 1: expected 12, got 11"),
        (Mode::Tokens, "1\n2 3 45\n", "1\n2  3 4\n", "line 2, token 3: expected 45, got 4"),
        (Mode::Tokens, "1\n2\n", "1\n", "line 2: expected 2, got the end of the output"),
        (Mode::Tokens, "1\n", "1 2\n", "line 1, token 2: expected the end of the output, got 2"),
        (Mode::Tokens, "02\n", "", "the program printed nothing; expected 02"),
        (
            Mode::Lines,
            "1 2\n",
            "1\n2\n",
            "line 1: only whitespace differs: expected a space, got the end of the line",
        ),
        (
            Mode::Exact,
            "1\n",
            "1\r\n",
            "line 1: only whitespace differs: expected the end of the line, got a carriage return",
        ),
    ];
    for (mode, answer, output, expected) in cases {
        assert_eq!(message(mode, answer, output).as_deref(), Some(expected));
    }
}

#[test]
fn only_finite_decimals_are_numbers() {
    let mode = Mode::Float(Tolerance { absolute: 1e-6, relative: 1e-6, exact_integers: false });
    for (answer, output) in [
        ("0", "-0.0"),
        ("0.5", "0.500001"),
        ("0.5", "+.5"),
        ("1500", "1.5E3"),
        ("1e9", "1000000999"),
        ("nan", "nan"),
    ] {
        assert_eq!(message(mode, answer, output), None, "{answer} {output}");
    }
    for (answer, output) in [
        ("1.5", "nan"),
        ("1.5", "inf"),
        ("inf", "1e999"),
        ("nan", "NaN"),
        ("16", "0x10"),
        ("0.5", "0.5000011"),
        ("1.5", "1,5"),
    ] {
        assert!(message(mode, answer, output).is_some(), "{answer} {output}");
    }
}

#[test]
fn the_window_is_small_and_centred_on_the_difference() {
    let answer = format!("a\nb\nc\n{}5 {}\nd\ne\nf\n", "迷 ".repeat(100_000), "9 ".repeat(100_000));
    let output = answer.replace('5', "6");
    let Mismatch { message, difference } =
        compare(Mode::Tokens, &answer.as_bytes(), &output.as_bytes()).unwrap().unwrap();
    assert_eq!(message.worded(), "line 4, token 100001: expected 5, got 6");
    assert_eq!(difference.got_line, 2);
    assert_eq!(
        difference.got,
        ["b", "c", &format!("...{}6{} ...", "迷 ".repeat(7), " 9".repeat(17)), "d", "e"]
    );
}
