// Mistake: searches from (1, 1) again for every free cell.
use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (n, k) = (next(), next());

    let mut out = BufWriter::new(io::stdout().lock());
    let mut used = HashSet::new();
    for index in 0..k {
        let cell = if index < 2 * n {
            let row = index / 2;
            row * n + (row + index % 2) % n
        } else {
            (0..n * n).find(|cell| !used.contains(cell)).unwrap()
        };
        used.insert(cell);
        writeln!(out, "{} {}", cell / n + 1, cell % n + 1)?;
    }
    out.flush()
}
