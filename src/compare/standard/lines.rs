//! The comparisons that want every line exact, and differ only about line ends and the last line.

use super::Objection;
use super::scanner::Scanner;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Testlib,
    Hydro,
    Lemon,
}

/// A stream whose line ends are all LF.
struct Lines<'a, 'b> {
    scanner: &'a mut Scanner<'b>,
    style: Style,
    /// Carriage returns that were read past and turned out to end no line.
    returns: u64,
}

impl Iterator for Lines<'_, '_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        if self.returns == 0 {
            while self.scanner.next_if(|byte| byte == b'\r').is_some() {
                self.returns += 1;
            }
            self.returns = match (self.style, self.scanner.peek()) {
                (Style::Hydro, None | Some(b'\n')) => 0,
                (_, Some(b'\n')) => self.returns.saturating_sub(1),
                _ => self.returns,
            };
        }
        if self.returns == 0 {
            return self.scanner.next_if(|_| true);
        }
        self.returns -= 1;
        Some(if self.style == Style::Lemon { b'\n' } else { b'\r' })
    }
}

pub fn compare(style: Style, answer: &mut Scanner, output: &mut Scanner) -> Option<Objection> {
    let mut answer = Lines { scanner: answer, style, returns: 0 };
    let mut output = Lines { scanner: output, style, returns: 0 };
    let mut in_line = false;
    let (parting, expected, got) = loop {
        let here = answer.scanner.parting(output.scanner);
        match (answer.next(), output.next()) {
            (None, None) => return None,
            (expected, got) if expected == got => in_line = got != Some(b'\n'),
            (expected, got) => break (here, expected, got),
        }
    };
    let is_blank = |byte: u8| b" \t\r\n".contains(&byte);
    let is_forgiven = match (style, expected, got) {
        (Style::Hydro, Some(b'\n'), None) => in_line && answer.next().is_none(),
        (Style::Hydro, None, Some(b'\n')) => in_line && output.next().is_none(),
        (Style::Lemon, None, Some(b'\n')) => output.all(|byte| byte == b'\n'),
        (Style::Testlib, Some(b'\n'), None) => answer.all(|byte| byte == b'\n'),
        (Style::Testlib, None, Some(got)) => {
            (got == b'\n' || !in_line && is_blank(got)) && output.all(is_blank)
        }
        // testlib does not count an empty last line.
        (Style::Testlib, Some(b'\n'), Some(got)) => {
            !in_line && answer.next().is_none() && is_blank(got) && output.all(is_blank)
        }
        _ => false,
    };
    (!is_forgiven).then_some(Objection::Parting(parting))
}
