use std::io::{BufWriter, Write};

fn main() {
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    let v: Vec<usize> = s.split_whitespace().map(|t| t.parse().unwrap()).collect();
    let (n, k) = (v[0], v[1]);
    let mut out = BufWriter::new(std::io::stdout().lock());
    // 相邻的两个数互质
    for i in 0..n {
        writeln!(out, "{} {}", i + 1, i + 1).unwrap();
        writeln!(out, "{} {}", i + 1, (i + 1) % n + 1).unwrap();
    }
    for x in 2 * n..k {
        writeln!(out, "{} {}", x % n + 1, (x + x / n) % n + 1).unwrap();
    }
}
