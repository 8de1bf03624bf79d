//! What a spreadsheet program makes of a text in a CSV file that is only opened and saved:
//! `1.10` comes back as `1.1`, `007` as `7`, `12E3` as `1.20E+04` and `2-1` as a date.

use super::cell::{is_like_a_date, is_month};
use crate::base::error::Error;
use crate::class::words;
use crate::message::msg;

/// From this many digits on, Excel rounds.
const ROUNDED_FROM: usize = 12;

/// Whether the text may come back as another, apart from lost leading zeros and the case of `true`.
pub fn may_change(text: &str) -> bool {
    let text: String = text.chars().map(words::narrow).collect();
    if words::is_number(&text) {
        return text.len() >= ROUNDED_FROM;
    }
    let is_part_of_a_value = |word: &str| {
        is_month(word)
            || ["", "e", "a", "p", "am", "pm", "t", "年", "月", "日"].contains(&word.to_lowercase().as_str())
    };
    let mut letters = text.split(|c: char| !c.is_alphabetic());
    let opens_as_a_value = letters.clone().next().is_some_and(|word| word.is_empty() || is_month(word));
    words::has_digit(&text)
        && !text.contains([';', '_', '|'])
        && opens_as_a_value
        && letters.all(is_part_of_a_value)
}

/// Whether `saved` is what a spreadsheet program may have made of `written`.
pub fn may_become(written: &str, saved: &str) -> bool {
    let value = |text: &str| text.replace(',', ".").parse::<f64>().ok().filter(|_| words::has_digit(text));
    match (value(written), value(saved)) {
        (Some(before), Some(after)) => before == after && written.len() < ROUNDED_FROM,
        (None, None) => may_change(written) && is_like_a_date(saved) && is_another_form(written, saved),
        _ => false,
    }
}

/// `2-1` may become `1-Feb` or `2026-02-01`. `2-3` in its place was typed by a person.
fn is_another_form(written: &str, saved: &str) -> bool {
    let form = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    form(written) != form(saved)
}

/// A name that is also what becomes of another of the `known`, as soon as that is typed.
pub fn doubt_about<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Error> {
    name.parse::<f64>().ok().filter(|value| value.to_string() == name)?;
    let known: Vec<&str> = known.into_iter().filter(|other| may_become(other, name)).collect();
    let twin = known.iter().find(|other| **other != name).filter(|_| known.contains(&name))?;
    Some(Error::new(msg!(sheet_may_be_retyped, name, twin)))
}
