//! Text for a terminal: at most 80 columns, and as clear without colour as with it.

mod check;
mod class;
mod diff;
mod grid;
mod judgement;
mod search;
mod table;

use colored::{ColoredString, Colorize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub use check::check;
pub use class::class;
pub use judgement::{failure, judgement, limits, summary};
pub use search::{audit, stress};
pub use table::{Align, Cell, Table};

use crate::base::text;
use crate::results::{Finding, Severity, Verdict};

pub const WIDTH: usize = 80;

/// How much to show: `-q`, neither, or `-v`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Quiet,
    Normal,
    Verbose,
}

/// Text in its verdict's colour.
pub fn paint(verdict: Verdict, text: &str) -> ColoredString {
    match verdict {
        Verdict::Ac => text.green(),
        Verdict::Wa => text.red(),
        Verdict::Tle | Verdict::Mle | Verdict::Ole => text.yellow(),
        Verdict::Re | Verdict::Ce => text.magenta(),
        Verdict::Je => text.cyan().bold(),
        Verdict::Skip => text.dimmed(),
    }
}

/// A labelled paragraph of anyone's text, folded to the width; later lines hang under the first.
pub fn paragraph(indent: usize, label: ColoredString, body: &str) -> String {
    let mut out = format!("{:indent$}{label}", "");
    let mut column = indent + label.input.width();
    let hanging = indent + 2;
    for (number, line) in text::printable(body).lines().enumerate() {
        for (place, word) in line.split(' ').enumerate() {
            if (number > 0 && place == 0) || (column + 1 + word.width() > WIDTH && column > hanging) {
                out.push_str(&format!("\n{:hanging$}", ""));
                column = hanging;
            } else if column > indent {
                out.push(' ');
                column += 1;
            }
            for c in word.chars() {
                let width = c.width().unwrap_or(1);
                // Chinese has no spaces to fold at; a path or an address is better left whole.
                if width > 1 && column + width > WIDTH {
                    out.push_str(&format!("\n{:hanging$}", ""));
                    column = hanging;
                }
                out.push(c);
                column += width;
            }
        }
    }
    out + "\n"
}

/// A titled block of anyone's text, each line behind a bar and cut to the width.
pub fn block(indent: usize, title: &str, body: &str) -> String {
    let body = text::printable(body).replace('\t', "    ");
    let lines = body
        .lines()
        .map(|line| format!("{:indent$}  {} {}\n", "", "|".dimmed(), text::clip(line, WIDTH - indent - 4)));
    let title = format!("{title}:{}", if body.is_empty() { " (empty)" } else { "" });
    format!("{:indent$}{}\n{}", "", title.dimmed(), lines.collect::<String>())
}

pub fn finding(finding: &Finding) -> String {
    let label = |name: &str| format!("{name}[{}]:", finding.code).bold();
    let label = match finding.severity {
        Severity::Error => label("error").red(),
        Severity::Warning => label("warning").yellow(),
        Severity::Note => label("note").cyan(),
    };
    let numbers =
        finding.line.into_iter().chain(finding.column).map(|number| format!(":{number}")).collect::<String>();
    let place = finding
        .path
        .as_ref()
        .or(finding.problem.as_ref())
        .map_or_else(String::new, |place| format!("{place}{numbers}: "));
    let input = finding.input.as_ref().map_or_else(String::new, |input| {
        const MOST_LINES: usize = 20;
        let more = input.lines().nth(MOST_LINES).map(|_| "...");
        block(2, "input", &input.lines().take(MOST_LINES).chain(more).collect::<Vec<_>>().join("\n"))
    });
    paragraph(0, label, &format!("{place}{}", finding.message.worded())) + &input
}
