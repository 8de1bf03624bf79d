mod base;
mod compare;
mod problem;
mod results;
mod spec;

fn main() {}
