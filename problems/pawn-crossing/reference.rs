//! The paths to a point are those to its two predecessors, or none if the horse guards it. O(nm).

use std::io;

type Point = (usize, usize);

fn is_guarded(point: Point, horse: Point) -> bool {
    let offset = (point.0.abs_diff(horse.0), point.1.abs_diff(horse.1));
    matches!(offset, (0, 0) | (1, 2) | (2, 1))
}

/// The count can pass 2^32, so it needs 64 bits.
fn count_paths(target: Point, horse: Point) -> u64 {
    // One row is enough: until it is updated, `paths[j]` holds the count for the row before.
    let mut paths = vec![0; target.1 + 1];
    paths[0] = 1;
    for i in 0..=target.0 {
        for j in 0..=target.1 {
            if is_guarded((i, j), horse) {
                paths[j] = 0;
            } else if j > 0 {
                paths[j] += paths[j - 1];
            }
        }
    }
    paths[target.1]
}

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let target = (next(), next());
    let horse = (next(), next());
    println!("{}", count_paths(target, horse));
}
