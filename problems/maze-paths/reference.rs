//! Backtracking: close a cell on the way in, and open it again on the way out.

use std::io;

type Cell = (usize, usize);

/// Counts the paths over open cells. `open` has a closed border, so no step leaves it.
fn count_paths(open: &mut [Vec<bool>], here: Cell, finish: Cell) -> u32 {
    let (x, y) = here;
    // This comes before the test for arrival, because the finish may be an obstacle.
    if !open[x][y] {
        return 0;
    }
    if here == finish {
        return 1;
    }
    open[x][y] = false;
    let mut paths = 0;
    for neighbour in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
        paths += count_paths(open, neighbour, finish);
    }
    open[x][y] = true;
    paths
}

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (rows, columns, obstacles) = (next(), next(), next());
    let start = (next(), next());
    let finish = (next(), next());

    let mut open = vec![vec![false; columns + 2]; rows + 2];
    for row in &mut open[1..=rows] {
        row[1..=columns].fill(true);
    }
    for _ in 0..obstacles {
        let (x, y) = (next(), next());
        open[x][y] = false;
    }
    println!("{}", count_paths(&mut open, start, finish));
}
