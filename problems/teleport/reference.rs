//! Only a jump's length modulo L matters, so there are at most L different jumps. A breadth-first
//! search tries each of them from each position. O(n² + L²).

use std::collections::VecDeque;
use std::io;

fn distinct_jumps(values: &[usize], ring: usize) -> Vec<usize> {
    let mut possible = vec![false; ring];
    for (index, x) in values.iter().enumerate() {
        for y in &values[index..] {
            possible[(x + y) % ring] = true;
        }
    }
    (0..ring).filter(|&jump| possible[jump]).collect()
}

/// Positions count from 0 here, so the walk goes from 0 to `ring - 1`.
fn fewest_jumps(jumps: &[usize], ring: usize) -> Option<u32> {
    let mut distance = vec![None; ring];
    distance[0] = Some(0);
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((position, taken)) = queue.pop_front() {
        for jump in jumps {
            let landing = (position + jump) % ring;
            if distance[landing].is_none() {
                distance[landing] = Some(taken + 1);
                queue.push_back((landing, taken + 1));
            }
        }
    }
    distance[ring - 1]
}

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (count, ring) = (next(), next());
    let values: Vec<usize> = (0..count).map(|_| next()).collect();

    match fewest_jumps(&distinct_jumps(&values, ring), ring) {
        Some(jumps) => println!("{jumps}"),
        None => println!("-1"),
    }
}
