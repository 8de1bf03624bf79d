//! What a number shows under its format, and what the text that a cell shows means.

use crate::base::error::{Error, Result};
use crate::base::text;
use crate::class::words;
use crate::message::msg;

/// Why a cell can be neither a mark nor an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFault {
    Date,
    Error,
    Formula,
}

impl CellFault {
    pub fn refusal(self, shown: &str) -> Error {
        let shown = text::clip(shown, 40);
        Error::new(match self {
            Self::Date => msg!(sheet_cell_is_date, shown),
            Self::Error => msg!(sheet_cell_is_error, shown),
            Self::Formula => msg!(sheet_cell_is_formula, shown),
        })
    }
}

/// A mark, or a change to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Points(f64),
    Percent(f64),
}

impl Amount {
    /// `most` is what a percentage is of.
    pub fn points(self, most: f64) -> f64 {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => (most * percent).round() / 100.0,
        }
    }

    pub fn read(cell: &str) -> Result<Self> {
        let percent = cell.strip_suffix(['%', '％', '﹪']).and_then(number).map(Self::Percent);
        percent.or(number(cell).map(Self::Points)).ok_or_else(|| match cell {
            _ if cell.starts_with('=') => CellFault::Formula.refusal(cell),
            _ if is_like_a_date(cell) => CellFault::Date.refusal(cell),
            _ => Error::new(msg!(sheet_not_points, cell)),
        })
    }
}

/// A number of points as it may be typed: `7.5`, `7,5`, `+2`, `−2`, `５分`, `1,000.00`. `1,000` is none.
pub fn number(cell: &str) -> Option<f64> {
    const LARGEST: f64 = 1e9;
    let narrow = |c| match words::narrow(c) {
        '−' | '–' | '﹣' => '-',
        '。' => '.',
        c => c,
    };
    let mut plain: String = cell.trim_end_matches('分').trim().chars().map(narrow).collect();
    if let Some(digits) = plain.strip_prefix(['+', '-']) {
        plain = format!("{}{}", &plain[..1], digits.trim_start());
    }
    let marks: Vec<usize> = plain.match_indices([',', '.']).map(|(at, _)| at).collect();
    match marks[..] {
        [at] if plain[at..].starts_with(',') && plain.len() == at + 4 => return None,
        [at, next] if next == at + 4 && plain[at..=at] != plain[next..=next] => drop(plain.remove(at)),
        _ => {}
    }
    plain.replace(',', ".").parse().ok().filter(|value: &f64| value.abs() < LARGEST)
}

/// `2026-01-02`, `1/2`, `8:30`, `02. Jan`, `Jan-26` or `1月2日`: how a CSV file shows a date.
pub(super) fn is_like_a_date(cell: &str) -> bool {
    let parts: Vec<&str> =
        cell.split(['-', '/', ':', '.', ' ', '年', '月', '日']).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().filter(|part| words::is_number(part)).count();
    let months = parts.iter().filter(|part| is_month(part)).count();
    let others = parts.iter().filter(|part| !["AM", "PM"].contains(part)).count() - numbers - months;
    numbers > 0 && numbers + months > 1 && others == 0 && !cell.ends_with('-')
}

/// In the languages that are written with Latin letters, nearly all begin with one of these.
pub(super) fn is_month(word: &str) -> bool {
    const MONTHS: &str = "jan ene gen feb fév fev mar mär mrz apr abr avr may mai mag mei jun jui giu jul lug \
                          aug ago aoû sep set oct okt ott out nov dec dez déc dic";
    let word = word.to_lowercase();
    word.chars().all(char::is_alphabetic) && MONTHS.split(' ').any(|month| word.starts_with(month))
}

/// `#N/A`, `#DIV/0!`, `#NAME?` and `Err:502`, in any language. `####` is a column that was too narrow.
pub(super) fn is_error(cell: &str) -> bool {
    let is_code = |code: &str| {
        !code.contains(|c: char| c.is_lowercase() || c == ' ')
            && (code.ends_with(['!', '?']) || ["N/A", "NV", "N/D"].contains(&code) || code.starts_with("##"))
    };
    cell.strip_prefix('#').is_some_and(is_code) || cell.strip_prefix("Err:").is_some_and(words::is_number)
}

/// Whether Excel has saved an id of twelve digits or more as `2.02601E+11`.
pub fn is_rounded(id: &str) -> bool {
    id.to_lowercase().split_once("e+").is_some_and(|(digits, _)| number(digits).is_some())
}

/// An id that the teacher typed into a sheet.
pub fn typed_id(id: &str) -> Result<&str> {
    if is_rounded(id) {
        return Err(Error::new(msg!(sheet_typed_id_rounded, id)));
    }
    Ok(id)
}

/// A workbook's number under a format code. A percentage gets its sign, and an id under `00000000`
/// or `"PB"0000` is as its owner sees it. Decimals that the format hides are kept.
pub(super) fn formatted(value: f64, format: &str) -> String {
    let pattern = pattern(format);
    let zeros = pattern.iter().filter(|part| **part == Part::Code('0')).count();
    let is_mask = pattern.iter().all(|part| matches!(part, Part::Code('0' | '-') | Part::Literal(_)))
        && pattern.last() == Some(&Part::Code('0'));
    if let Some(whole) = full_share(format) {
        format!("{}%", plain(value * (100.0 / whole)))
    } else if is_mask && zeros > 1 && words::is_number(&plain(value)) {
        masked(&format!("{:0>zeros$}", plain(value)), &pattern)
    } else {
        plain(value)
    }
}

/// For a format that shows a percentage, the number that it shows as 100%.
pub(super) fn full_share(format: &str) -> Option<f64> {
    let pattern = pattern(format);
    let has_sign = pattern.iter().any(|part| matches!(part, Part::Literal('%' | '％')));
    pattern.contains(&Part::Code('%')).then_some(1.0).or(has_sign.then_some(100.0))
}

/// To the 15 digits that a spreadsheet shows, so that 7% is not 7.000000000000001%.
pub(super) fn plain(value: f64) -> String {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    match value.abs() {
        EXACT_BELOW.. => format!("{value:.5E}").replace('E', "E+"),
        _ if value.fract() == 0.0 => value.to_string(),
        _ => format!("{value:.14e}").parse().unwrap_or(value).to_string(),
    }
}

#[derive(PartialEq)]
enum Part {
    Code(char),
    Literal(char),
}

/// The format's first section, without colours, conditions and padding.
fn pattern(format: &str) -> Vec<Part> {
    let (mut parts, mut rest) = (Vec::new(), format.chars());
    while let Some(next) = rest.next() {
        match next {
            ';' => break,
            '"' => parts.extend(rest.by_ref().take_while(|&c| c != '"').map(Part::Literal)),
            '\\' => parts.extend(rest.next().map(Part::Literal)),
            '[' => _ = rest.find(|&c| c == ']'),
            '_' | '*' => _ = rest.next(),
            ' ' => {}
            code => parts.push(Part::Code(code)),
        }
    }
    parts
}

/// `digits` has one for each zero of the mask, or more, which go to the first.
fn masked(digits: &str, mask: &[Part]) -> String {
    let (mut shown, mut rest) = (String::new(), digits);
    for (at, part) in mask.iter().enumerate() {
        match part {
            Part::Code('0') => {
                let later = mask[at + 1..].iter().filter(|part| **part == Part::Code('0')).count();
                let own;
                (own, rest) = rest.split_at(rest.len() - later);
                shown.push_str(own);
            }
            Part::Code(c) | Part::Literal(c) => shown.push(*c),
        }
    }
    shown
}
