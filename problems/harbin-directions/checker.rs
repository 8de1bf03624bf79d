//! Walks the contestant's instructions and applies the four rules of the statement.
//!
//! Run as `checker INPUT OUTPUT ANSWER`, in testlib's protocol. The answer file is not needed.

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::{env, fs, str};

/// Blocks east and blocks north of the start.
type Point = (i64, i64);

fn main() -> ExitCode {
    let mut files = env::args_os().skip(1).map(|path| fs::read(path).ok());
    let Some(ends) = files.next().flatten().and_then(|input| end_points(&input)) else {
        eprintln!("FAIL the input file is missing or is not a list of routes");
        return ExitCode::from(3);
    };
    let output = files.next().flatten().unwrap_or_default();
    match check(&ends, &output) {
        Ok(()) => {
            eprintln!("ok every walk stops where its route ends");
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("wrong answer {reason}");
            ExitCode::from(1)
        }
    }
}

/// Where each route of the input ends.
fn end_points(input: &[u8]) -> Option<Vec<Point>> {
    let mut tokens = tokens(input);
    let mut ends = Vec::new();
    for _ in 0..number(tokens.next(), 1..=10_000)? {
        let mut end = (0, 0);
        for _ in 0..number(tokens.next(), 1..=10)? {
            let direction = compass(tokens.next())?;
            end = walk(end, direction, number(tokens.next(), 1..=10)?);
        }
        ends.push(end);
    }
    Some(ends)
}

fn check(ends: &[Point], output: &[u8]) -> Result<(), String> {
    let mut tokens = tokens(output);
    for (case, &end) in (1..).zip(ends) {
        check_case(end, &mut tokens).map_err(|reason| format!("case {case}: {reason}"))?;
    }
    match tokens.next() {
        None => Ok(()),
        extra => Err(broken(1, "nothing may follow the last case", extra)),
    }
}

fn check_case<'a>(end: Point, tokens: &mut impl Iterator<Item = &'a [u8]>) -> Result<(), String> {
    let token = tokens.next();
    let count = number(token, 1..=20).ok_or_else(|| broken(1, "m must be 1 to 20", token))?;
    let token = tokens.next();
    let mut facing = compass(token).ok_or_else(|| broken(1, "f must be N, S, W or E", token))?;

    let mut here = (0, 0);
    for step in 1..=count {
        let wrong = |rule, need, found| {
            let need = format!("instruction {step} of {count} {need}");
            broken(rule, &need, found)
        };
        let must_walk = step % 2 == 1;
        let token = tokens.next();
        match (token, must_walk) {
            (Some(b"Z"), true) => {
                let token = tokens.next();
                let blocks =
                    number(token, 1..=100).ok_or_else(|| wrong(3, "must walk 1 to 100 blocks", token))?;
                here = walk(here, facing, blocks);
            }
            (Some(b"L"), false) => facing = (-facing.1, facing.0),
            (Some(b"R"), false) => facing = (facing.1, -facing.0),
            (Some(b"L" | b"R"), true) => return Err(wrong(2, "must be Z", token)),
            (Some(b"Z"), false) => return Err(wrong(2, "must be L or R", token)),
            _ => return Err(wrong(1, "must be Z, L or R", token)),
        }
    }
    if here != end {
        let (here, end) = (describe(here), describe(end));
        return Err(format!("rule 4: the walk stops at {here}, but the route ends at {end}"));
    }
    Ok(())
}

/// One block in the direction that the token names.
fn compass(token: Option<&[u8]>) -> Option<Point> {
    match token? {
        b"N" => Some((0, 1)),
        b"S" => Some((0, -1)),
        b"W" => Some((-1, 0)),
        b"E" => Some((1, 0)),
        _ => None,
    }
}

fn walk(from: Point, direction: Point, blocks: i64) -> Point {
    (from.0 + direction.0 * blocks, from.1 + direction.1 * blocks)
}

fn describe((east, north): Point) -> String {
    let across = if east < 0 { 'W' } else { 'E' };
    let along = if north < 0 { 'S' } else { 'N' };
    format!("({} {across}, {} {along})", east.abs(), north.abs())
}

/// Splits bytes, not text: an output need not be valid UTF-8.
fn tokens(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// A positive decimal within `range`, with no sign and no leading zero.
fn number(token: Option<&[u8]>, range: RangeInclusive<i64>) -> Option<i64> {
    let digits = token.filter(|token| matches!(token, [b'1'..=b'9', ..]))?;
    let value = str::from_utf8(digits).ok()?.parse().ok()?;
    range.contains(&value).then_some(value)
}

/// Names the broken rule, and quotes the token short and escaped, since it may be any garbage.
fn broken(rule: u8, need: &str, found: Option<&[u8]>) -> String {
    const SHOWN: usize = 20;
    let found = match found {
        None => "the end of the output".to_string(),
        Some(token) if token.len() > SHOWN => format!("\"{}...\"", token[..SHOWN].escape_ascii()),
        Some(token) => format!("\"{}\"", token.escape_ascii()),
    };
    format!("rule {rule}: {need}, found {found}")
}
