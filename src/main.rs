mod base;
mod compare;
mod problem;
mod results;

fn main() {}
