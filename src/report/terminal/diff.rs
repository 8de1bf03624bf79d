//! The lines round a first difference, as a diff.

use colored::Colorize;
use similar::{ChangeTag, TextDiff};

use super::WIDTH;
use crate::base::text;
use crate::results::Difference;

pub fn render(indent: usize, difference: &Difference) -> String {
    let visible = |line: &String| match text::one_line(line) {
        line if difference.whitespace_only => format!("{}¶\n", line.replace(' ', "·")),
        // Blanks that do not count should not show up as changes.
        _ => format!("{}\n", text::one_line(line.trim_end())),
    };
    let [expected, got] =
        [&difference.expected, &difference.got].map(|lines| lines.iter().map(visible).collect::<String>());
    let digits = (difference.expected_line.max(difference.got_line) + 5).to_string().len();
    let mut out = format!("{:indent$}{} {} {}\n", "", "diff:".dimmed(), "- expected".green(), "+ got".red());
    let diff = TextDiff::from_lines(&expected, &got);
    for change in diff.ops().iter().flat_map(|op| diff.iter_inline_changes(op)) {
        let (sign, number) = match change.tag() {
            ChangeTag::Delete => {
                ('-', difference.expected_line + change.old_index().unwrap_or_default() as u64)
            }
            ChangeTag::Insert => ('+', difference.got_line + change.new_index().unwrap_or_default() as u64),
            ChangeTag::Equal => (' ', difference.got_line + change.new_index().unwrap_or_default() as u64),
        };
        let paint = |piece: &str| match sign {
            '-' => piece.green(),
            '+' => piece.red(),
            _ => piece.normal(),
        };
        out.push_str(&format!(
            "{:indent$}  {} {} ",
            "",
            paint(&sign.to_string()),
            format!("{number:>digits$} |").dimmed()
        ));
        let mut room = WIDTH - indent - digits - 7;
        for (emphasised, piece) in change.iter_strings_lossy() {
            let piece = text::clip(piece.trim_end_matches('\n'), room);
            if let Some(left) = room.checked_sub(unicode_width::UnicodeWidthStr::width(piece.as_str())) {
                room = left;
                out.push_str(&if emphasised { paint(&piece).reversed() } else { paint(&piece) }.to_string());
            }
        }
        out.push('\n');
    }
    out
}
