//! A diff in a terminal.

use colored::{Color, Colorize};
use unicode_width::UnicodeWidthStr;

use super::WIDTH;
use crate::base::text;
use crate::message::msg;
use crate::report::diff::{self, Side};
use crate::results::Difference;

pub fn render(indent: usize, difference: &Difference) -> String {
    let lines = diff::lines(difference);
    let digits = lines.iter().map(|line| line.number.to_string().len()).max().unwrap_or(1);
    let title = msg!(terminal_diff).worded().dimmed();
    let (expected, got) = (msg!(terminal_expected).worded(), msg!(terminal_got).worded());
    let (expected, got) = (format!("- {expected}").green(), format!("+ {got}").red());
    let mut out = format!("{:indent$}{title} {expected} {got}\n", "");
    for line in lines {
        let (sign, colour) = match line.side {
            Side::Expected => ("-", Some(Color::Green)),
            Side::Got => ("+", Some(Color::Red)),
            Side::Both => (" ", None),
        };
        let paint = |piece: &str| colour.map_or(piece.normal(), |colour| piece.color(colour));
        out +=
            &format!("{:indent$}  {} {} ", "", paint(sign), format!("{:>digits$} |", line.number).dimmed());
        let mut room = WIDTH - indent - digits - 7;
        for (differs, piece) in line.pieces {
            let piece = text::clip(&piece, room);
            let Some(left) = room.checked_sub(piece.width()) else { break };
            room = left;
            out += &if differs { paint(&piece).reversed() } else { paint(&piece) }.to_string();
        }
        out.push('\n');
    }
    out
}
