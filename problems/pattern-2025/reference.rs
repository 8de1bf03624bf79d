//! Prints each digit straight from its row and column. O(hw).

use std::io;

const DIGITS: [char; 4] = ['2', '0', '2', '5'];

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let (height, width) = (next(), next());

    for row in 0..height {
        let line: String = (0..width).map(|column| DIGITS[(row + column) % DIGITS.len()]).collect();
        println!("{line}");
    }
}
