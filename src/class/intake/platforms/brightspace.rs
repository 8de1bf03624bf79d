//! Brightspace: a folder `NUMBER-NUMBER - NAME - Sep 24, 2024 926 PM` for each attempt.
//!
//! Older versions put the same text, and another ` - `, before each file's name. Some sites add the
//! student number as a further piece, and a group's name stands before that of the member who handed in.

use std::collections::{HashMap, HashSet};

use jiff::civil::DateTime;

use super::{Platform, PlatformFacts, by_entry};
use crate::base::error::Result;
use crate::class::intake::facts::{Facts, Order, Who};
use crate::class::intake::item::Item;
use crate::class::words::{Script, Words, has_digit, is_number};
use crate::problem::deadline::Moment;

pub const PLATFORM: Platform = Platform {
    name: "Brightspace",
    is_unmistakable: true,
    read,
    feedback_path: |file, _| feedback_path(file.entry()?),
};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

struct Entry<'a> {
    numbers: [&'a str; 2],
    /// The pieces between the numbers and the time.
    person: Vec<&'a str>,
    time: &'a str,
    original: String,
}

fn read(items: &[Item]) -> Result<PlatformFacts> {
    let entries: Vec<Entry> =
        items.iter().filter_map(|item| item.parts.iter().find_map(|part| parse(part))).collect();
    let own = own_number(&entries);
    Ok(by_entry(items, |item, depth| {
        let entry = parse(&item.parts[depth])?;
        Some(Facts {
            who: vec![who(&entry.person, entry.numbers[own])],
            order: time(entry.time).map(Moment::Local).map(Order::at),
            within: Vec::from_iter(Some(entry.original).filter(|original| !original.is_empty())),
            ..Facts::default()
        })
    }))
}

fn parse(name: &str) -> Option<Entry<'_>> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (first, second) = numbers.split_once('-').filter(|(a, b)| is_number(a) && is_number(b))?;
    let pieces: Vec<&str> = rest.split(" - ").collect();
    let is_time =
        |piece: &str| piece.contains(' ') && Words::of(piece).list.iter().any(|word| is_year(&word.text));
    let at = (1..pieces.len()).find(|&at| is_time(pieces[at]))?;
    Some(Entry {
        numbers: [first, second],
        person: pieces[..at].to_vec(),
        time: pieces[at],
        original: pieces[at + 1..].join(" - "),
    })
}

/// Which of the two numbers stays with a student: no two names share it, and it changes least.
fn own_number(entries: &[Entry]) -> usize {
    let oddness = |&at: &usize| {
        let mut names: HashMap<&str, HashSet<&[&str]>> = HashMap::new();
        entries
            .iter()
            .for_each(|entry| _ = names.entry(entry.numbers[at]).or_default().insert(&entry.person));
        (names.values().any(|names| names.len() > 1), names.len())
    };
    usize::from(oddness(&1) < oddness(&0) && entries.iter().any(|entry| entry.person != entries[0].person))
}

fn who(pieces: &[&str], number: &str) -> Who {
    let is_id = |piece: &&str| {
        pieces.len() > 1
            && piece.is_ascii()
            && !piece.contains(' ')
            && (has_digit(piece) || *piece == piece.to_lowercase())
    };
    let (ids, names): (Vec<&str>, Vec<&str>) = pieces.iter().copied().partition(is_id);
    Who {
        ids: ids.into_iter().map(str::to_owned).collect(),
        group: names.first().filter(|_| names.len() > 1).map(|&group| group.to_owned()),
        ..Who::with_account(names.last().unwrap_or(&""), number)
    }
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && word.starts_with("20") && is_number(word)
}

/// The month and the day come in either order, and the clock has no colon.
fn time(text: &str) -> Option<DateTime> {
    let words = Words::of(text).list;
    let (date, rest) = words.split_at(words.iter().position(|word| is_year(&word.text))?);
    let month = date.iter().find_map(|word| MONTHS.iter().position(|month| word.text.starts_with(month)))?;
    let day = date.iter().find_map(|word| word.text.parse().ok())?;
    let (clock, half): (Vec<_>, Vec<_>) = rest[1..].iter().partition(|word| word.script == Script::Digits);
    let clock: u16 = clock.iter().map(|word| word.text.as_str()).collect::<String>().parse().ok()?;
    let hour = match half.iter().map(|word| word.text.as_str()).collect::<String>().as_str() {
        "am" => clock / 100 % 12,
        "pm" => clock / 100 % 12 + 12,
        "" => clock / 100,
        _ => return None,
    };
    let (year, hour) = (rest[0].text.parse().ok()?, i8::try_from(hour).ok()?);
    DateTime::new(year, month as i8 + 1, day, hour, (clock % 100) as i8, 0, 0).ok()
}

/// In the attempt's own folder, or beside its files under the same start.
fn feedback_path(entry: &str) -> Option<String> {
    let original = parse(entry)?.original;
    let separator = if original.is_empty() { "/" } else { "" };
    Some(format!("{}{separator}feedback.html", entry.strip_suffix(&original)?))
}
