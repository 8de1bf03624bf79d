//! Either some part is 1 and can be removed, or every part can be lowered by 1. So
//! p(n, k) = p(n - 1, k - 1) + p(n - k, k). O(nk).

use std::io;

fn partitions(n: usize, k: usize) -> u64 {
    let mut ways = vec![vec![0; k + 1]; n + 1];
    ways[0][0] = 1;
    for sum in 1..=n {
        for parts in 1..=k.min(sum) {
            ways[sum][parts] = ways[sum - 1][parts - 1] + ways[sum - parts][parts];
        }
    }
    ways[n][k]
}

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (n, k) = (next(), next());
    println!("{}", partitions(n, k));
}
