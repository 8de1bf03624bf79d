//! Answers whose layout is part of what they say, such as a pyramid or a table.

use std::io;

use crate::base::bytes::Bytes;

/// A layout shows within this much of an answer's start.
const START_BYTES: usize = 4 << 10;

/// Whether an answer is indented, aligned in columns, drawn in symbols or shaped like a triangle.
/// Values in rows, one space apart, are no layout: on most problems nobody minds where those break.
pub fn has_layout(answer: &dyn Bytes) -> io::Result<bool> {
    let start = answer.slice(0, START_BYTES)?;
    let start = String::from_utf8_lossy(&start);
    let mut lines: Vec<&str> = start.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    if answer.size()? > START_BYTES as u64 {
        lines.pop();
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_indented = || lines.iter().any(|line| indent(line) != indent(lines[0]));
    let is_aligned = || lines.iter().any(|line| line.trim_start().contains("  ") || line.contains('\t'));
    let is_drawn =
        || !start.contains(char::is_alphanumeric) && lines.iter().any(|line| line.chars().count() > 2);
    Ok(lines.len() > 1 && (is_indented() || is_aligned() || is_drawn() || is_triangle(&lines)))
}

/// Whether the lines grow evenly from one token or one character, or shrink to one.
fn is_triangle(lines: &[&str]) -> bool {
    let tokens: Vec<usize> = lines.iter().map(|line| line.split_ascii_whitespace().count()).collect();
    let characters: Vec<usize> = lines.iter().map(|line| line.chars().count()).collect();
    let is_staircase = |widths: &[usize]| {
        [1, 2].into_iter().any(|step| {
            let stairs = || (1..).step_by(step).take(widths.len());
            widths.iter().copied().eq(stairs()) || widths.iter().rev().copied().eq(stairs())
        })
    };
    // Three numbers often have one, two and three digits by chance.
    lines.len() > 2 && is_staircase(&tokens) || lines.len() > 3 && is_staircase(&characters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_is_told_from_plain_rows() {
        let shaped = [
            "  1\n1 2 1\n",
            "*\n**\n***\n",
            "1\n1 1\n1 2 1\n",
            "A\nBB\nCCC\nDDDD\n",
            "a b c\na b\na\n",
            "1   2\n10 20\n",
            "1\t2\n2\t4\n",
            "★★★\n★★★\n",
        ];
        for answer in shaped {
            assert!(has_layout(&answer.as_bytes()).unwrap(), "{answer:?}");
        }
        let plain = [
            "",
            "  7\n",
            "1 2\n3 4\n",
            "2\n5 6\n",
            "YES\nNO\nYES\n",
            "+\n-\n",
            "5\n25\n125\n",
            "Case 1:\n3 \n\nCase 2:\n4\n",
            "是是是\n否\n",
        ];
        for answer in plain {
            assert!(!has_layout(&answer.as_bytes()).unwrap(), "{answer:?}");
        }
    }
}
