//! Shrinking an input of which nothing is known but what a validator accepts.
//!
//! A number is guessed to be a count where that many lines, cases, tokens or letters follow it.
//! Each edit removes some of them and lowers the count to match; the validator rejects the edits
//! that rest on a wrong guess.

use std::ops::Range;

use crate::spec::Tried;

/// Only lines of at most this many tokens are searched for counts.
const HEADER_TOKENS: usize = 5;
/// How many lines after a count the counted things may start.
const REACH: usize = 3;

type Lines = Vec<Vec<String>>;
/// A line, and a token in it.
type Place = (usize, usize);

#[derive(Clone)]
enum Edit {
    /// Removes lines that hold `units` of what `count` counts.
    Lines { lines: Range<usize>, count: Option<Place>, units: usize },
    /// Removes these tokens from each of `lines`.
    Tokens { lines: Range<usize>, tokens: Range<usize>, count: Option<Place> },
    /// Removes these letters from the first word of each of `lines`.
    Letters { lines: Range<usize>, letters: Range<usize>, count: Option<Place> },
    /// Sets the numbers among these tokens of a line.
    Set { line: usize, tokens: Range<usize>, value: i128 },
    /// Sets every number that equals `from`.
    SetEqual { from: i128, value: i128 },
}

/// Offers `test` ever smaller candidates, as `Spec::shrink` does; they need not be valid.
pub fn shrink(input: &str, batch: usize, mut test: impl FnMut(&[String]) -> Tried) {
    let mut best = parse(input);
    // Each pass takes pieces of a half, then a quarter, and so on; cuts come before lower numbers.
    let passes = [(2, true), (4, true), (16, true), (2, false), (64, true), (1024, true), (1024, false)];
    loop {
        let before = weight(&best);
        for (pieces, is_cut) in passes {
            let mut from = 0;
            loop {
                let edits = if is_cut { cuts(&best, pieces) } else { lowerings(&best, pieces) };
                match first_failing(&best, edits.get(from..).unwrap_or_default(), batch, &mut test) {
                    Err(Stopped) => return,
                    Ok(None) => break,
                    Ok(Some((index, smaller))) => {
                        // The edits just before it may apply anew.
                        (from, best) = ((from + index).saturating_sub(4), smaller);
                    }
                }
            }
        }
        if weight(&best) == before {
            return;
        }
    }
}

fn parse(input: &str) -> Lines {
    input.lines().map(|line| line.split_ascii_whitespace().map(str::to_owned).collect()).collect()
}

struct Stopped;

fn first_failing(
    best: &Lines,
    edits: &[Edit],
    batch: usize,
    test: &mut impl FnMut(&[String]) -> Tried,
) -> Result<Option<(usize, Lines)>, Stopped> {
    let heavy = weight(best);
    for (number, chunk) in edits.chunks(batch).enumerate() {
        let edited = chunk.iter().map(|edit| apply(best, edit));
        let mut lighter: Vec<(usize, Lines)> =
            (number * batch..).zip(edited).filter(|(_, lines)| weight(lines) < heavy).collect();
        let render = |lines: &Lines| lines.iter().map(|line| line.join(" ") + "\n").collect();
        match test(&lighter.iter().map(|(_, lines)| render(lines)).collect::<Vec<String>>()) {
            Tried::Fails(index) => return Ok(Some(lighter.swap_remove(index))),
            Tried::Stop => return Err(Stopped),
            Tried::NoneFails => {}
        }
    }
    Ok(None)
}

/// Lines and tokens, then the letters of words and the size of numbers.
fn weight(lines: &Lines) -> (usize, u128) {
    let size = |token: &String| number(token).map_or(token.len() as u128, i128::unsigned_abs);
    let count = lines.len() + lines.iter().map(Vec::len).sum::<usize>();
    (count, lines.iter().flatten().map(size).fold(0, u128::saturating_add))
}

/// Longer runs of digits, and those with a leading zero, are words.
fn number(token: &str) -> Option<i128> {
    token.parse().ok().filter(|_| token.len() <= 20 && (token.len() == 1 || !token.starts_with('0')))
}

/// `length` things in about `pieces` runs, the last run first.
fn runs(length: usize, pieces: usize) -> impl Iterator<Item = Range<usize>> {
    let step = length.div_ceil(pieces).max(1);
    (0..length).step_by(step).rev().map(move |start| start..length.min(start + step))
}

fn counts_in(lines: &Lines, line: usize) -> impl Iterator<Item = (Place, usize)> {
    let tokens = lines[line].iter().enumerate().filter(move |_| lines[line].len() <= HEADER_TOKENS);
    tokens.filter_map(move |(index, token)| Some(((line, index), token.parse().ok()?)))
}

fn cuts(lines: &Lines, pieces: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    // In a long list of like lines, only the first can be a header.
    let is_header = |&line: &usize| line < REACH || lines[line].len() != lines[line - 1].len();
    for (place, count) in (0..lines.len()).filter(is_header).take(64).flat_map(|line| counts_in(lines, line))
    {
        for starts in blocks(lines, place.0, count) {
            edits.extend(runs(starts.len() - 1, pieces).map(|run| Edit::Lines {
                lines: starts[run.start]..starts[run.end],
                count: Some(place),
                units: run.len(),
            }));
        }
    }
    let shape = |line: usize| (lines[line].len(), lines[line].first().filter(|_| lines[line].len() == 1));
    let length = |line: usize| shape(line).1.map_or(shape(line).0, String::len);
    let mut start = 0;
    while start < lines.len() {
        // Lines of one length lose the same columns together: a grid, or parallel arrays.
        let end = (start..lines.len()).find(|&line| length(line) != length(start)).unwrap_or(lines.len());
        let headers = (start.saturating_sub(REACH)..=start).chain((start > REACH).then_some(0));
        let counts =
            headers.flat_map(|line| counts_in(lines, line)).filter(|(_, count)| *count == length(start));
        let counts: Vec<Option<Place>> = counts.map(|(place, _)| Some(place)).collect();
        for count in if counts.is_empty() { vec![None] } else { counts } {
            // A header may be as long as the lines that it counts.
            let rows = count.map_or(start, |(line, _)| start.max(line + 1))..end;
            edits.extend(runs(length(start), pieces).map(|run| match shape(start).1 {
                Some(_) => Edit::Letters { lines: rows.clone(), letters: run, count },
                None => Edit::Tokens { lines: rows.clone(), tokens: run, count },
            }));
        }
        start = end;
    }
    edits.extend(runs(lines.len(), pieces.min(16)).map(|lines| Edit::Lines { lines, count: None, units: 0 }));
    edits
}

/// The ways in which the lines after `header` can be `count` things: where each starts, and the end.
fn blocks(lines: &Lines, header: usize, count: usize) -> Vec<Vec<usize>> {
    let total = lines.len();
    let mut ways = Vec::new();
    if count == 0 || count > total {
        return ways;
    }
    let alike =
        |range: Range<usize>| lines[range.clone()].iter().all(|line| line.len() == lines[range.start].len());
    // A line each, or the edges of a tree: just after the header, or at the very end.
    for count in [count, count - 1] {
        for start in
            (header + 1..=header + 2).chain(total.checked_sub(count).filter(|&start| start > header + 2))
        {
            let end = start + count;
            if count > 0 && (end == total || (end < total && alike(start..end))) {
                ways.push((start..=end).collect());
            }
        }
    }
    // Cases up to the end of the input: of a fixed length, or with a count of their own.
    let fixed = (2..=4).map(|length| (None, length));
    for (token, more) in fixed.chain((0..3).flat_map(|token| (0..3).map(move |more| (Some(token), more)))) {
        let next = |&start: &usize| {
            let line = lines.get(start)?;
            let own = token.map_or(Some(0), |token: usize| line.get(token)?.parse::<usize>().ok())?;
            own.checked_add(start + more).filter(|&end| end > start)
        };
        let starts: Vec<usize> = std::iter::successors(Some(header + 1), next).take(count + 1).collect();
        if starts.get(count) == Some(&total) && !ways.contains(&starts) {
            ways.push(starts);
        }
    }
    ways
}

fn lowerings(lines: &Lines, pieces: usize) -> Vec<Edit> {
    const MOST_EDITS: usize = 20_000;
    let mut edits = Vec::new();
    for (line, tokens) in lines.iter().enumerate() {
        for run in runs(tokens.len(), pieces) {
            let Some(from) = number(&tokens[run.start]).filter(|_| edits.len() < MOST_EDITS) else {
                continue;
            };
            let mut values = vec![0, 1];
            if run.len() == 1 {
                values.extend([2, from / 1000, from / 10, from / 2, from - from / 8, from - from.signum()]);
            }
            values.sort_by_key(|value: &i128| value.abs());
            values.dedup();
            for value in values.into_iter().filter(|value| run.len() > 1 || value.abs() < from.abs()) {
                edits.push(Edit::Set { line, tokens: run.clone(), value });
                // Values that fail by being equal must go down together.
                edits.extend((run.len() == 1 && pieces > 2).then_some(Edit::SetEqual { from, value }));
            }
        }
    }
    edits
}

fn apply(lines: &Lines, edit: &Edit) -> Lines {
    let mut edited = lines.clone();
    let mut lower = |count: Option<Place>, by: usize| {
        if let Some((line, token)) = count {
            edited[line][token] = (number(&lines[line][token]).unwrap_or_default() - by as i128).to_string();
        }
    };
    match edit.clone() {
        Edit::Lines { lines, count, units } => {
            lower(count, units);
            edited.drain(lines);
        }
        Edit::Tokens { lines, tokens, count } => {
            lower(count, tokens.len());
            for line in edited.get_mut(lines).into_iter().flatten().filter(|line| line.len() >= tokens.end) {
                line.drain(tokens.clone());
            }
        }
        Edit::Letters { lines, letters, count } => {
            lower(count, letters.len());
            for line in edited.get_mut(lines).into_iter().flatten() {
                if let Some(word) = line.first_mut().filter(|word| word.get(letters.clone()).is_some()) {
                    word.replace_range(letters.clone(), "");
                }
                line.retain(|word| !word.is_empty());
            }
        }
        Edit::Set { line, tokens, value } => {
            for token in edited[line][tokens].iter_mut().filter(|token| number(token).is_some()) {
                *token = value.to_string();
            }
        }
        Edit::SetEqual { from, value } => {
            for token in edited.iter_mut().flatten().filter(|token| number(token) == Some(from)) {
                *token = value.to_string();
            }
        }
    }
    edited
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::fuzz::{config, damaged_text};
    use crate::spec::{Spec, Style};

    const INPUTS: [&str; 4] =
        ["3\n5 -7 100\n", "2 3\n.#.\n迷宫\n", "2\n1\n4 4\n2\n007 1\n+2 3\n", "3 2\n\n1 2\n2 3\n"];

    proptest! {
        #![proptest_config(config(150))]

        #[test]
        fn whatever_fails_the_search_ends_and_offers_only_lighter_inputs(
            input in damaged_text(&INPUTS, &["1", "2", "3", "\n2\n", "-99999999999999999999"]),
            mut failing: u64,
        ) {
            let weigh = |input: &str| weight(&parse(input));
            let mut best = weigh(&input);
            shrink(&input, 2, |candidates| {
                assert!(candidates.len() <= 2 && candidates.iter().all(|input| weigh(input) < best));
                let fails = failing % 2 == 1;
                failing /= 2;
                let Some(last) = candidates.last().filter(|_| fails) else { return Tried::NoneFails };
                best = weigh(last);
                Tried::Fails(candidates.len() - 1)
            });
        }
    }

    /// Shrinks a large input, with the description serving only as the validator.
    fn shrunk(description: &str, fails: impl Fn(&str) -> bool) -> String {
        let spec = Spec::parse(description).unwrap();
        let inputs = (0..).map(|seed| spec.generate(seed, Style::Largest).unwrap());
        let mut best = inputs.take(100).find(|input| fails(input)).unwrap();
        shrink(&best.clone(), 4, |candidates| {
            let is_valid = |input: &str| spec.validate(input.as_bytes()).unwrap().is_ok();
            let Some(index) = candidates.iter().position(|input| is_valid(input) && fails(input)) else {
                return Tried::NoneFails;
            };
            best.clone_from(&candidates[index]);
            Tried::Fails(index)
        });
        best
    }

    #[test]
    fn counts_follow_what_they_count() {
        let has_large = |input: &str| input.split_whitespace().any(|token| number(token) >= Some(900));
        for (description, smallest) in [
            ("n: 1..200\na[n]: 1..1000", "1\n900\n"),
            ("n: 1..200\nrepeat n\n  x: 1..5  y: 1..1000", "1\n1 900\n"),
            ("n: 1..50\na[n]: 1..9\nb[n]: 1..1000", "1\n1\n900\n"),
            ("t: 1..30\nrepeat t\n  n: 1..9\n  a[n]: 1..1000", "1\n1\n900\n"),
            ("t: 1..30\nrepeat t\n  n: 1..9\n  repeat n\n    x: 0..1  y: 1..1000", "1\n1\n0 900\n"),
            ("n: 1..9  m: 1..12\nrepeat n\n  a[m]: 1..1000", "1 1\n900\n"),
        ] {
            assert_eq!(shrunk(description, has_large), smallest, "{description}");
        }
    }

    #[test]
    fn a_word_without_letters_is_gone() {
        let edit = Edit::Letters { lines: 0..2, letters: 0..2, count: None };
        assert_eq!(apply(&parse("ab\ncd 3\n"), &edit), parse("\n3\n"));
    }

    #[test]
    fn words_lose_letters() {
        let mut best = String::new();
        shrink("2 6\n..#...\n......\n", 2, |candidates| {
            let fails = |input: &String| {
                let rows: Vec<&str> = input.lines().skip(1).collect();
                let fits = |row: &&str| input.starts_with(&format!("{} {}\n", rows.len(), row.len()));
                input.contains('#') && !rows.is_empty() && rows.iter().all(fits)
            };
            candidates.iter().position(fails).map_or(Tried::NoneFails, |index| {
                best.clone_from(&candidates[index]);
                Tried::Fails(index)
            })
        });
        assert_eq!(best, "1 1\n#\n");
    }
}
