use proptest::prelude::*;

use super::*;
use crate::base::fuzz::{config, damaged_text};

/// The pieces that are in use, in no particular order, with `$` for each own name.
fn plain(language: &str, text: &str) -> Vec<String> {
    let shown =
        |word: &Word| if word.kind == WordKind::OwnName { "$".to_owned() } else { word.text.to_string() };
    let pieces = Plain::of(&[(Grammar::named(language), text)]).pieces;
    let used = pieces.iter().filter(|piece| piece.owner != Owner::Nobody);
    let mut all: Vec<String> =
        used.map(|piece| Vec::from_iter(piece.words.iter().map(shown)).join(" ")).collect();
    all.sort();
    all
}

fn in_c(body: &str) -> Vec<String> {
    plain("c", &format!("int f(int a, int b) {{ {body} return a; }}"))
}

#[test]
fn the_usual_rewrites_change_nothing() {
    for (first, second) in [
        ("for (int i = 0; i < b; i++) a *= 2;", "long k; k = 0; while (b > k) { a = 2 * a; k = k + 1; }"),
        ("if (!b) g(); else h();", "if (b) { h(); } else { g(); }"),
        ("if (a >= b) g(); else h();", "if (b > a) h(); else g();"),
        ("for (;;) g(1e3);", "do { g((long) 1000L); } while (1);"),
        ("g();", "int x = 1, y; y = x + a; if (y) x++; g(); if (0) h();"),
        ("if (b) { return 1; }", "if (b) { return 1; g(); }"),
    ] {
        assert_eq!(in_c(first), in_c(second), "{second}");
    }
}

#[test]
fn what_a_program_does_is_kept() {
    for (first, second) in [
        ("a = min(a, b);", "a = max(a, b);"),
        ("a = a - b;", "a = b - a;"),
        ("if (a < b) g();", "if (a <= b) g();"),
        ("int x = g();", "int x = h();"),
        ("int x = 1, y = x; a = y;", "int x = 2, y = x; a = y;"),
        ("goto end; end: g();", "goto end; end: h();"),
    ] {
        assert_ne!(in_c(first), in_c(second), "{second}");
    }
    let reduce =
        |name| plain("python", &format!("from operator import *\na = [1]\nprint(reduce({name}, a))"));
    assert_ne!(reduce("add"), reduce("mul"));
    let java = "class A { int f(int a) { int max = Math.max(a, 1); return max; } }";
    assert_eq!(plain("java", java), ["$ = Math max ( $ 1 return $"]);
}

const PROGRAMS: [(&str, &str); 7] = [
    ("c", include_str!("../../../tests/fixtures/disguises/copy.c")),
    ("cpp", include_str!("../../../tests/fixtures/disguises/copy.cpp")),
    ("java", include_str!("../../../tests/fixtures/disguises/copy.java")),
    ("python", include_str!("../../../tests/fixtures/disguises/copy.py")),
    ("rust", include_str!("../../../tests/fixtures/disguises/original.rs")),
    ("go", include_str!("../../../tests/fixtures/disguises/copy.go")),
    ("javascript", include_str!("../../../tests/fixtures/disguises/copy.js")),
];

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn any_text_has_a_plain_form_on_its_own_lines(
        (language, text) in (0..PROGRAMS.len()).prop_flat_map(|at| {
            (Just(PROGRAMS[at].0), damaged_text(&[PROGRAMS[at].1], &["else", "for", "=", "{", "#define x "]))
        })
    ) {
        let plain = Plain::of(&[(Grammar::named(language), &text), (None, &text)]);
        let words = Vec::from_iter(plain.pieces.iter().flat_map(|piece| &piece.words));
        prop_assert!(words.len() <= 4 * text.len());
        prop_assert!(words.iter().all(|word| (1..=text.split('\n').count()).contains(&(word.line as usize))));
    }
}
