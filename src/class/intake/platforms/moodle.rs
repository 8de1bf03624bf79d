//! Moodle: `NAME_NUMBER_assignsubmission_file/ORIGINAL`, or flat with `_` for `/`.
//!
//! For a team, the name and the number are the group's; the default group has no number.
//! Under blind marking, every name is the word for a participant.

use std::collections::HashSet;

use super::{Platform, PlatformFacts, by_entry};
use crate::base::error::Result;
use crate::class::intake::facts::{Account, Facts, LabelKind, Scope, Who};
use crate::class::intake::item::Item;
use crate::class::words::is_number;

pub const PLATFORM: Platform = Platform {
    name: "Moodle",
    is_unmistakable: true,
    read,
    feedback_path: |file, who| feedback_path(file.entry()?, who),
};

fn read(items: &[Item]) -> Result<PlatformFacts> {
    let mut reading = by_entry(items, |item, depth| parse(&item.parts[depth]));
    let people = || reading.iter().flatten().flat_map(|facts| &facts.who);
    // Older versions repeat the number after the word.
    let word =
        |who: &'_ Who| who.label.trim_end_matches(who.number().unwrap_or_default()).trim().to_lowercase();
    let words: HashSet<String> = people().map(word).collect();
    let numbers: HashSet<_> = people().map(Who::number).collect();
    if words.len() == 1 && (numbers.len() > 1 || words.contains("participant")) {
        reading
            .iter_mut()
            .flatten()
            .flat_map(|facts| &mut facts.who)
            .for_each(|who| who.form = LabelKind::Anonymous);
    }
    Ok(reading)
}

fn parse(entry: &str) -> Option<Facts> {
    let (person, rest) = entry.split_once("_assignsubmission_")?;
    let (name, account) = match person.rsplit_once('_').filter(|(_, number)| is_number(number)) {
        Some((name, number)) => (
            name,
            Some(Account { number: number.to_owned(), may_be_groups: true, scope: Scope::Download(None) }),
        ),
        None => (person, None),
    };
    let original = rest.split_once('_').map(|(_, original)| original).filter(|original| !original.is_empty());
    Some(Facts {
        who: vec![Who { form: LabelKind::Name, account, ..Who::typed(name) }],
        within: original.into_iter().map(str::to_owned).collect(),
        ..Facts::default()
    })
}

/// The importer cuts a folder's name at `_`, so the name must hold none. Before 4.1 it wants one at the end.
fn feedback_path(entry: &str, who: &Who) -> Option<String> {
    let is_older = entry.split_once("_assignsubmission_")?.1.contains('_');
    let name = who.label.replace(['_', '\\'], " ");
    Some(format!(
        "{name}_{}_assignsubmission_file{}/feedback.html",
        who.number()?,
        if is_older { "_" } else { "" }
    ))
}
