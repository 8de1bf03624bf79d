//! Lays 1 to 2n on the staircase (1,1), (1,2), (2,2), ..., (n,n), (n,1). Every row and column then
//! holds two consecutive numbers or the number 1, so its gcd is 1 whatever joins it. The other
//! numbers fill the free cells row by row. O(k) time, and no table.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (n, k) = (next(), next());

    let steps = |row| [(row, row), (row, row % n + 1)];
    let staircase = (1..=n).flat_map(steps);
    let free_cells = (1..=n)
        .flat_map(|row| (1..=n).map(move |column| (row, column)))
        .filter(|cell| !steps(cell.0).contains(cell));

    let mut out = BufWriter::new(io::stdout().lock());
    for (row, column) in staircase.chain(free_cells).take(k) {
        writeln!(out, "{row} {column}")?;
    }
    out.flush()
}
