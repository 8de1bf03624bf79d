//! Applies the four rules of the statement, in O(n + k) memory: an n × n table would not fit.
//!
//! Run as `checker INPUT OUTPUT ANSWER`, in testlib's protocol. The answer file is not needed.

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::{env, fs, str};

/// A row and a column, counted from 1.
type Cell = (usize, usize);

/// What the rules need to know about one row or column.
#[derive(Clone, Copy, Default)]
struct Line {
    count: usize,
    gcd: usize,
}

impl Line {
    fn add(&mut self, value: usize) {
        self.count += 1;
        self.gcd = gcd(value, self.gcd);
    }
}

fn main() -> ExitCode {
    let mut files = env::args_os().skip(1).map(|path| fs::read(path).ok());
    let Some((n, k)) = files.next().flatten().and_then(|input| sizes(&input)) else {
        eprintln!("FAIL the input file is missing or does not hold n and k within their ranges");
        return ExitCode::from(3);
    };
    let output = files.next().flatten().unwrap_or_default();
    match check(n, k, &output) {
        Ok(()) => {
            eprintln!("ok {k} numbers placed");
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("wrong answer {reason}");
            ExitCode::from(1)
        }
    }
}

fn sizes(input: &[u8]) -> Option<(usize, usize)> {
    let mut tokens = tokens(input);
    let n = number(tokens.next(), 2..=200_000)?;
    let k = number(tokens.next(), 2 * n..=n.saturating_mul(n).min(1_000_000))?;
    Some((n, k))
}

fn check(n: usize, k: usize, output: &[u8]) -> Result<(), String> {
    let cells = read_cells(n, k, output)?;
    check_distinct(&cells)?;
    check_lines(n, &cells)
}

/// Rule 1. The cell of the number v is at index v - 1.
fn read_cells(n: usize, k: usize, output: &[u8]) -> Result<Vec<Cell>, String> {
    let mut tokens = tokens(output);
    let mut cells = Vec::with_capacity(k);
    for value in 1..=k {
        let mut coordinate = |name| {
            let token = tokens.next();
            number(token, 1..=n).ok_or_else(|| {
                let found = quote(token);
                format!("rule 1: the {name} of number {value} must be 1 to {n}, found {found}")
            })
        };
        cells.push((coordinate("row")?, coordinate("column")?));
    }
    match tokens.next() {
        None => Ok(cells),
        extra => Err(format!("rule 1: nothing may follow the cell of number {k}, found {}", quote(extra))),
    }
}

/// Rule 2. Sorting brings the numbers that share a cell together.
fn check_distinct(cells: &[Cell]) -> Result<(), String> {
    let mut placed: Vec<(&Cell, usize)> = cells.iter().zip(1..).collect();
    placed.sort_unstable();
    for pair in placed.windows(2) {
        let ((cell, first), (other, second)) = (pair[0], pair[1]);
        if cell == other {
            return Err(format!("rule 2: numbers {first} and {second} share the cell {cell:?}"));
        }
    }
    Ok(())
}

/// Rules 3 and 4.
fn check_lines(n: usize, cells: &[Cell]) -> Result<(), String> {
    let mut rows = vec![Line::default(); n];
    let mut columns = rows.clone();
    for (value, &(row, column)) in (1..).zip(cells) {
        rows[row - 1].add(value);
        columns[column - 1].add(value);
    }
    for (name, lines) in [("row", &rows), ("column", &columns)] {
        if let Some((i, line)) = (1..).zip(lines).find(|(_, line)| line.count < 2) {
            return Err(format!("rule 3: {name} {i} must hold at least 2 numbers, but holds {}", line.count));
        }
    }
    for (i, (row, column)) in (1..).zip(rows.iter().zip(&columns)) {
        if row.gcd != column.gcd {
            return Err(format!(
                "rule 4: row {i} has gcd {}, but column {i} has gcd {}",
                row.gcd, column.gcd
            ));
        }
    }
    Ok(())
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 {
        a
    } else {
        gcd(b, a % b)
    }
}

/// Splits bytes, not text: an output need not be valid UTF-8.
fn tokens(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// A positive decimal within `range`, with no sign and no leading zero.
fn number(token: Option<&[u8]>, range: RangeInclusive<usize>) -> Option<usize> {
    let digits = token.filter(|token| matches!(token, [b'1'..=b'9', ..]))?;
    let value = str::from_utf8(digits).ok()?.parse().ok()?;
    range.contains(&value).then_some(value)
}

/// Shows a token short and escaped, since it may be any garbage.
fn quote(token: Option<&[u8]>) -> String {
    const SHOWN: usize = 20;
    match token {
        None => "the end of the output".to_string(),
        Some(token) if token.len() > SHOWN => format!("\"{}...\"", token[..SHOWN].escape_ascii()),
        Some(token) => format!("\"{}\"", token.escape_ascii()),
    }
}
