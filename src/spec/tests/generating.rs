//! What each style promises.

use super::*;
use crate::message::Message;
use crate::spec::{GenerateError, Style};

fn some(description: &str, style: Style, seeds: u64, wanted: impl Fn(&[i128]) -> bool) -> bool {
    let spec = spec(description);
    (0..seeds).any(|seed| wanted(&numbers(&spec.generate(seed, style).unwrap())))
}

/// Lock files hold hashes of generated tests, so these four styles must never change their output.
#[test]
fn a_seed_gives_the_same_input_for_ever() {
    let tree = "t: 1..9\nrepeat t\n  n: 1..99\n  s: [a-c]{n}\n  p[n]: 0.0..1.0 sorted\n  repeat n-1\n    u: 1..n  v: 1..n\n    require tree(u, v)\nrequire sum(n) <= 200";
    let mut hasher = blake3::Hasher::new();
    for description in [MAZE, GRID, RING, tree] {
        for style in [Style::Tiny, Style::Random, Style::Bound(1), Style::Largest] {
            hasher.update(spec(description).generate(7, style).unwrap().as_bytes());
        }
    }
    assert_eq!(&hasher.finalize().to_hex()[..16], "28e639125facc5c8");
}

#[test]
fn largest_takes_sizes_and_parameters_to_their_bounds() {
    assert_eq!(spec(GRID).generate(0, Style::Largest).unwrap(), "200000 1000000\n");
    assert!(spec(RING).generate(0, Style::Largest).unwrap().starts_with("2000 2000\n"));
    let cases = "t: 1..100\nrepeat t\n  n: 1..500\n  a[n]: 1..9\nrequire sum(n) <= 1500";
    assert!(some(cases, Style::Largest, 1, |values| values[0] == 3 && values.len() == 1504));
    let area = "n: 1..1000  m: 1..1000\nrequire n*m <= 2000\ng[n][m]: 0..1";
    assert!(some(area, Style::Largest, 1, |values| values.len() == 2002));
}

#[test]
fn tiny_is_tiny() {
    assert!(!some(RING, Style::Tiny, 50, |values| values.len() > 7 || values.iter().any(|&v| v > 10)));
}

#[test]
fn corners_hold_the_usual_coincidences() {
    let array = |wanted: fn(&[i128]) -> bool| {
        some(RING, Style::Corners, 1500, |values| values.len() > 7 && wanted(&values[2..]))
    };
    assert!(array(|a| a.iter().all(|&v| v == 100_000_000)));
    assert!(array(|a| a.iter().all(|&v| v == a[0]) && a[0] > 1000 && a[0] < 99_000_000));
    assert!(array(|a| a.iter().filter(|&&v| v != a[1]).count() == 1));
    assert!(array(|a| a.iter().all(|v| v % 2 == 0) && a[0] != a[1] && a[1] != a[2]));
    assert!(array(|a| a.iter().filter(|&v| v % 2 == 1).count() == 1 && a[1] != a[2]));
    assert!(array(|a| a.contains(&(1 << 26)) && a.contains(&((1 << 26) - 1))));
    assert!(array(|a| a.is_sorted_by(|x, y| x > y)));
    assert!(some(RING, Style::Corners, 1500, |v| v[1] > 9
        && v.len() > 5
        && v[2..].iter().all(|a| a % v[1] == 0)));
    assert!(some("n: 1..20  m: 1..20  x: 0..20  y: 0..20", Style::Corners, 5000, |v| v == [20, 20, 0, 20]));
}

#[test]
fn extreme_joins_the_largest_sizes_with_patterns() {
    assert!(some(RING, Style::Extreme, 60, |values| {
        let distinct: std::collections::HashSet<_> = values.iter().collect();
        values[..2] == [2000, 2000] && distinct.len() > 1000 && values.iter().all(|v| v % 2 == 0)
    }));
}

#[test]
fn trees_come_as_paths_and_stars() {
    let tree = "n: 2..100\nrepeat n-1\n  u: 1..n  v: 1..n\n  require tree(u, v)";
    for degree in [2, 99] {
        assert!(some(tree, Style::Extreme, 60, |values| {
            let degrees = (1..=100).map(|vertex| values[1..].iter().filter(|&&v| v == vertex).count());
            values[0] == 100 && degrees.max() == Some(degree)
        }));
    }
}

#[test]
fn an_impossible_description_is_an_error() {
    let impossible = [
        "n: 1..5\nrequire n > 5",
        "a[5]: 1..4 distinct",
        "n: 1..9  m: n+1..n",
        "repeat 3\n  u: 1..3  v: 1..3\n  require tree(u, v)",
        "a[10^15]: 1..2",
        "a[3]: 1..2\nrequire sum(a) == 7",
    ];
    for description in impossible {
        let result = spec(description).generate(0, Style::Random);
        assert!(matches!(result, Err(GenerateError::Unsatisfied(_))), "{description}");
    }
}

#[test]
fn a_bound_that_the_rules_shut_out_is_named() {
    let result = spec("l: 1..9  r: 1..9\nrequire l < r").generate(0, Style::Bound(1));
    assert_eq!(result, Err(GenerateError::Unreached(Message::verbatim("l = 9"))));
}
