use proptest::prelude::*;

use super::*;
use crate::base::fuzz::{config, damaged};
use crate::compare::tests::related_texts;

/// `A` for accepted, `W` for wrong and `B` for a bad answer file.
fn outcome(standard: Standard, answer: &str, output: &str) -> char {
    match standard.compare(&answer.as_bytes(), &output.as_bytes()).unwrap() {
        None => 'A',
        Some(Rejection::Wrong(_)) => 'W',
        Some(Rejection::BadAnswer(_)) => 'B',
    }
}

fn icpc(flags: &str) -> Standard {
    Standard::icpc(&flags.split_whitespace().map(str::to_owned).collect::<Vec<_>>()).unwrap()
}

#[test]
fn the_icpc_default_validator_follows_its_flags() {
    let rows = [
        ("", "Yes 1\n", " yES\x0c1", 'A'),
        ("", "1\n", "1.0\n", 'W'),
        ("", "1\n", "1 1\n", 'W'),
        ("", "", "\n", 'A'),
        ("case_sensitive", "Yes\n", "yes\n", 'W'),
        ("space_change_sensitive", "a b\n", "A b\n", 'A'),
        ("space_change_sensitive", "a b\n", "a  b\n", 'W'),
        ("space_change_sensitive", "a b\n", "a b", 'W'),
        ("float_tolerance 1e-3", "1000 x\n", "1.0009e3 X\n", 'A'),
        ("float_tolerance 1e-3", "1.5\n", "nan\n", 'W'),
        ("float_tolerance 1e-3", "16\n", "0x10\n", 'W'),
        ("float_absolute_tolerance 1e-3", "1000\n", "1000.9\n", 'W'),
        ("float_relative_tolerance 1e-3", "0\n", "0.0001\n", 'W'),
    ];
    for (flags, answer, output, expected) in rows {
        assert_eq!(outcome(icpc(flags), answer, output), expected, "{flags} {answer:?} {output:?}");
    }
    for flags in [&["float_tolerance"][..], &["float_tolerance", "-1"], &["ignore_case"]] {
        assert!(Standard::icpc(&flags.iter().map(|flag| flag.to_string()).collect::<Vec<_>>()).is_err());
    }
}

#[test]
fn testlib_checkers_keep_their_rules() {
    let rows = [
        ("wcmp", "a b\n", "\u{feff}a\nb", 'A'),
        ("wcmp", "a\n", "A\n", 'W'),
        ("lcmp", "a b\nc\n", " a  b \r\nc\n\n", 'A'),
        ("lcmp", "a\nb\n", "a\n\nb\n", 'W'),
        ("fcmp", "a\nb\n", "a\r\nb\n \n", 'A'),
        ("fcmp", "a\nb\n", "a\nb \n", 'W'),
        ("ncmp", "1 0\n", "1 -0\n", 'W'),
        ("ncmp", "1.5\n", "1.5\n", 'B'),
        ("uncmp", "1 2 2\n", "2 1 2\n", 'A'),
        ("uncmp", "1 2 2\n", "2 1 1\n", 'W'),
        ("icmp", "7 8\n", "7\n", 'A'),
        ("icmp", "2147483648\n", "2147483648\n", 'B'),
        ("hcmp", "123456789012345678901234567890\n", "123456789012345678901234567890", 'A'),
        ("rcmp6", "1000000 0\n", "1000001 1e-6\n", 'A'),
        ("rcmp6", "1\n", "1.000002\n", 'W'),
        ("rncmp", "1000000\n", "1000001\n", 'W'),
        ("yesno", "YES\n", "yEs\n", 'A'),
        ("yesno", "YES\n", "YES YES\n", 'W'),
        ("yesno", "", "", 'B'),
        ("nyesno", "YES NO\n", "yes\n", 'W'),
    ];
    for (name, answer, output, expected) in rows {
        assert_eq!(
            outcome(Standard::testlib(name).unwrap(), answer, output),
            expected,
            "{name} {answer:?} {output:?}"
        );
    }
}

#[test]
fn hydro_and_lemon_keep_their_rules() {
    let rows = [
        (Standard::HydroStrict, "a\nb\n", "a\r\nb", 'A'),
        (Standard::HydroStrict, "a\n", "a\n\n", 'W'),
        (Standard::HydroStrict, "a\n", "a \n", 'W'),
        (Standard::LemonLines, "a\nb\n", "a\rb\r\n\n", 'A'),
        (Standard::LemonLines, "a\n", "a", 'W'),
        (Standard::LemonTokens, "1 2\n", "1  2 \n\n", 'A'),
        (Standard::LemonTokens, "1 2\n", "1\n2\n", 'W'),
        (Standard::LemonReals(1e-3), "1000 nan\n", "1000.9 -nan\n", 'A'),
        (Standard::LemonReals(1e-3), "1\n", "nan\n", 'W'),
        (Standard::DiffSpaceChange, " a b\nc\n", "\ta  b \r\nc", 'A'),
        (Standard::DiffSpaceChange, "a\n", " a\n", 'W'),
        (Standard::DiffSpaceChange, "a\n", "a\n\n", 'W'),
    ];
    for (standard, answer, output, expected) in rows {
        assert_eq!(outcome(standard, answer, output), expected, "{standard:?} {answer:?} {output:?}");
    }
}

#[test]
fn a_token_of_any_length_is_compared_whole() {
    let long = "7".repeat(1 << 20);
    for standard in [icpc("float_tolerance 0.5"), Standard::testlib("hcmp").unwrap()] {
        assert_eq!(outcome(standard, &format!("{long}12\n"), &format!("{long}12")), 'A');
        assert_eq!(outcome(standard, &format!("{long}12\n"), &format!("{long}13")), 'W');
        assert_eq!(outcome(standard, &format!("{long}12\n"), &format!("{long} 12")), 'W');
    }
}

/// Each comparison as it would be written with both texts in memory.
fn models(answer: &str, output: &str) -> Vec<(Standard, bool)> {
    let alike = |form: fn(&str) -> Vec<String>| form(answer) == form(output);
    let tokens = |text: &str| text.split_whitespace().map(str::to_owned).collect();
    let tokens_by_line = |text: &str| {
        text.trim_end().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    };
    let hydro_lines = |text: &str| {
        let text = text.trim_end_matches('\r');
        text.split_terminator('\n').map(|line| line.trim_end_matches('\r').to_owned()).collect()
    };
    let squeezed_lines = |text: &str| {
        let squeeze = |line: &str| format!("x{line}").split_whitespace().collect::<Vec<_>>().join(" ");
        text.split_terminator('\n').map(squeeze).collect()
    };
    let close = |(a, b): (&str, &str)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => (a - b).abs() <= 0.25,
        _ => a == b,
    };
    let (expected, got) = (answer.split_whitespace(), output.split_whitespace());
    let are_close = expected.clone().count() == got.clone().count() && expected.zip(got).all(close);
    vec![
        (icpc(""), alike(tokens)),
        (icpc("space_change_sensitive"), answer == output),
        (icpc("float_absolute_tolerance 0.25"), are_close),
        (Standard::testlib("wcmp").unwrap(), alike(tokens)),
        (Standard::testlib("lcmp").unwrap(), alike(tokens_by_line)),
        (Standard::HydroStrict, alike(hydro_lines)),
        (Standard::DiffSpaceChange, alike(squeezed_lines)),
    ]
}

const TEXTS: [&str; 4] = ["1 -2\n30\n", "YES\nno\n", "0.5 1e3\r\n", "7"];

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn agrees_with_the_models((answer, output) in related_texts()) {
        for (standard, accepts) in models(&answer, &output) {
            prop_assert_eq!(outcome(standard, &answer, &output) == 'A', accepts, "{:?}", standard);
        }
    }

    /// No output can turn its own WA into a JE, or make the message long or unsafe to print.
    #[test]
    fn any_output_to_a_sound_answer_gets_a_verdict(answer in damaged(&TEXTS, &[]), output in damaged(&TEXTS, &[])) {
        let others = [Standard::LemonLines, Standard::LemonTokens, Standard::LemonReals(1e-3), Standard::HydroStrict];
        for standard in Standard::testlib_names().filter_map(Standard::testlib).chain(others) {
            let (answer, output) = (answer.as_slice(), output.as_slice());
            match (standard.compare(&answer, &answer)?, standard.compare(&answer, &output)?) {
                (None, Some(Rejection::Wrong(Mismatch { message, .. }))) => {
                    let message = message.worded();
                    prop_assert!(message.len() < 400 && !message.contains(char::is_control), "{}", message);
                }
                (None, Some(Rejection::BadAnswer(cause))) => prop_assert!(false, "{:?}: {:?}", standard, cause),
                // These read only the answer's first token, and want no second one.
                (Some(Rejection::Wrong(_)), _) => {
                    let is_single = matches!(standard, Standard::Testlib(Testlib::Tokens { single: true, .. }));
                    prop_assert!(is_single, "{:?}", standard);
                }
                _ => {}
            }
        }
    }
}
