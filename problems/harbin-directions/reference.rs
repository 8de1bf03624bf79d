//! Faces the first leg and follows the route itself, with one turn between legs: 2n - 1 steps.

use std::io::{self, BufWriter, Write};

fn is_right_turn(from: &str, to: &str) -> bool {
    matches!((from, to), ("N", "E") | ("E", "S") | ("S", "W") | ("W", "N"))
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || tokens.next().unwrap();
    let mut out = BufWriter::new(io::stdout().lock());

    let cases: usize = next().parse().unwrap();
    for _ in 0..cases {
        let legs: usize = next().parse().unwrap();
        let mut facing = next();
        writeln!(out, "{} {facing}", 2 * legs - 1)?;
        writeln!(out, "Z {}", next())?;
        for _ in 1..legs {
            let (direction, blocks) = (next(), next());
            if is_right_turn(facing, direction) {
                writeln!(out, "R")?;
            } else {
                writeln!(out, "L")?;
            }
            writeln!(out, "Z {blocks}")?;
            facing = direction;
        }
    }
    out.flush()
}
