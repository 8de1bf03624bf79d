//! The lines round a first difference, as a diff for any medium to draw.

use serde::Serialize;
use similar::DiffTag;
use similar::algorithms::{Capture, Replace, lcs};

use crate::base::text;
use crate::results::Difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Expected,
    Got,
    Both,
}

#[derive(Serialize)]
pub struct Line {
    pub side: Side,
    pub number: u64,
    /// Each with whether it is a part that differs.
    pub pieces: Vec<(bool, String)>,
}

pub fn lines(difference: &Difference) -> Vec<Line> {
    let visible = |line: &String| match difference.whitespace_only {
        true => format!("{}¶", text::one_line(line).replace(' ', "·")),
        // Blanks that do not count should not show up as changes.
        false => text::one_line(line.trim_end()),
    };
    let [expected, got] =
        [&difference.expected, &difference.got].map(|lines| lines.iter().map(visible).collect::<Vec<_>>());
    let mut lines = Vec::new();
    for (tag, old, new) in operations(&expected, &got) {
        let mut add = |side, first: u64, own: &[String], others: &[String]| {
            for (index, line) in own.iter().enumerate() {
                lines.push(Line {
                    side,
                    number: first + index as u64,
                    pieces: pieces(line, others.get(index)),
                });
            }
        };
        let (first_old, first_new) =
            (difference.expected_line + old.start as u64, difference.got_line + new.start as u64);
        let (old, new) = (&expected[old], &got[new]);
        if tag == DiffTag::Equal {
            add(Side::Both, first_new, new, &[]);
        } else {
            add(Side::Expected, first_old, old, new);
            add(Side::Got, first_new, new, old);
        }
    }
    lines
}

/// A line in pieces, marking the words that its counterpart lacks.
fn pieces(line: &str, counterpart: Option<&String>) -> Vec<(bool, String)> {
    let Some(counterpart) = counterpart else { return vec![(false, line.to_owned())] };
    let words = |line: &str| -> Vec<String> {
        let is_blank = |c: &char| " ·¶".contains(*c);
        line.chars()
            .collect::<Vec<_>>()
            .chunk_by(|a, b| !is_blank(a) && !is_blank(b))
            .map(String::from_iter)
            .collect()
    };
    let own = words(line);
    let parts = operations(&own, &words(counterpart)).into_iter().filter(|(_, range, _)| !range.is_empty());
    parts.map(|(tag, range, _)| (tag != DiffTag::Equal, own[range].concat())).collect()
}

/// The window is a few short lines, so the plainest algorithm will do; `TextDiff` would compile
/// all of them into the binary.
fn operations(
    old: &[String],
    new: &[String],
) -> Vec<(DiffTag, std::ops::Range<usize>, std::ops::Range<usize>)> {
    let mut hook = Replace::new(Capture::new());
    let Ok(()) = lcs::diff(&mut hook, old, 0..old.len(), new, 0..new.len());
    hook.into_inner().ops().iter().map(|op| op.as_tag_tuple()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_that_differ_are_marked() {
        let [expected, got] =
            [["a", "1 22 3"], ["a", "1 23 3"]].map(|lines| lines.map(String::from).to_vec());
        let lines =
            lines(&Difference { expected_line: 7, expected, got_line: 7, got, whitespace_only: false });
        assert_eq!(
            lines.iter().map(|line| (line.side, line.number)).collect::<Vec<_>>(),
            [(Side::Both, 7), (Side::Expected, 8), (Side::Got, 8)]
        );
        assert_eq!(
            lines[2].pieces,
            [(false, "1 ".to_owned()), (true, "23".to_owned()), (false, " 3".to_owned())]
        );
    }
}
