// Mistake: marks the guarded points without asking whether they lie inside the table.
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (n, m, x, y) = (next(), next(), next(), next());

    let mut guarded = [[false; 21]; 21];
    for (dx, dy) in [(0, 0), (1, 2), (2, 1)] {
        for i in [x - dx, x + dx] {
            guarded[i][y - dy] = true;
            guarded[i][y + dy] = true;
        }
    }
    let mut paths = [0u64; 21];
    paths[0] = 1;
    for row in &guarded[..=n] {
        for j in 0..=m {
            if row[j] {
                paths[j] = 0;
            } else if j > 0 {
                paths[j] += paths[j - 1];
            }
        }
    }
    println!("{}", paths[m]);
}
