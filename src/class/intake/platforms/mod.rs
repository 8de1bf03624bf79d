//! Recognising the platform that a download comes from. Each has a module that turns paths into facts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::facts::{Facts, Placed, Who};
use super::item::{self, Item};
use crate::base::error::Result;

/// Declares each module, and lists its `PLATFORM`.
macro_rules! platforms {
    ($($module:ident,)*) => {
        $(pub mod $module;)*
        const PLATFORMS: &[Platform] = &[$($module::PLATFORM),*];
    };
}

// Of two that explain a download equally well, the earlier counts.
platforms! {
    gradescope,
    moodle,
    blackboard,
    brightspace,
    autolab,
    canvas,
}

/// Stands for work that was typed into the platform instead of uploaded.
pub const TYPED_TEXT: &str = "(text on the platform)";

/// For each item of a download, what a platform's naming says of it.
type PlatformFacts = Vec<Option<Facts>>;

pub struct Platform {
    name: &'static str,
    /// Nobody would type such names by hand.
    is_unmistakable: bool,
    read: fn(&[Item]) -> Result<PlatformFacts>,
    /// The name under which its bulk upload takes feedback for the account that handed in this file.
    feedback_path: fn(&Placed, &Who) -> Option<String>,
}

pub fn feedback_path(platform: &str, file: &Placed, who: &Who) -> Option<String> {
    (PLATFORMS.iter().find(|own| own.name == platform)?.feedback_path)(file, who)
}

/// The platform that explains most of the download, and its facts. What it leaves open was added by hand.
pub fn recognise(items: &[Item]) -> Result<Option<(&'static str, PlatformFacts)>> {
    let mut fitting = Vec::new();
    for platform in PLATFORMS {
        let reading = (platform.read)(items)?;
        if platform.fits(items, &reading) {
            fitting.push((platform, reading));
        }
    }
    // A student's own file may be named like another platform's, but lies deeper.
    fitting.sort_by_key(|(_, reading)| (Reverse(reading.iter().flatten().count()), depth(reading)));
    let mut fitting = fitting.into_iter();
    let Some((platform, mut reading)) = fitting.next() else { return Ok(None) };
    // Another platform's entries must not pass for names typed by hand, so they name nobody.
    for (_, other) in fitting.filter(|(other, _)| other.is_unmistakable) {
        for (own, other) in reading.iter_mut().zip(other).filter(|(own, _)| own.is_none()) {
            *own = other.map(|facts| Facts { who: Vec::new(), ..facts });
        }
    }
    Ok(Some((platform.name, reading)))
}

impl Platform {
    fn fits(&self, items: &[Item], reading: &PlatformFacts) -> bool {
        let Some(depth) = depth(reading) else { return false };
        let (mut entries, mut others) = (HashSet::new(), HashSet::new());
        let mut people: HashMap<&[String], HashSet<_>> = HashMap::new();
        for (item, facts) in items.iter().zip(reading) {
            match facts.as_ref().and_then(|facts| Some((facts, facts.platform_depth?))) {
                Some((facts, at)) => {
                    entries.insert(&item.parts[..=at]);
                    people.entry(&item.parts[..at]).or_default().insert(&facts.who);
                }
                None if item.kind.is_work() => {
                    _ = others.insert(&item.parts[..item.parts.len().min(depth + 1)])
                }
                None => {}
            }
        }
        let is_at_the_top = depth <= item::shared_depth(items.iter().filter(|item| item.kind.is_work()));
        // Further down, a name may be one student's own file; a section holds several people's.
        let has_section = people.values().any(|people| people.len() > 1);
        match (self.is_unmistakable, is_at_the_top) {
            (true, true) => true,
            (true, false) => has_section || entries.len() > others.len(),
            (false, _) => (is_at_the_top || has_section) && entries.len() >= others.len(),
        }
    }
}

/// How many folders lie above the topmost entry.
fn depth(reading: &PlatformFacts) -> Option<usize> {
    reading.iter().flatten().filter_map(|facts| facts.platform_depth).min()
}

/// The facts of the first part of each path that `parse` understands; what lies below it is the student's.
fn by_entry(items: &[Item], parse: impl Fn(&Item, usize) -> Option<Facts>) -> PlatformFacts {
    let read = |item: &Item| {
        let (depth, mut facts) =
            (0..item.parts.len()).find_map(|depth| Some((depth, parse(item, depth)?)))?;
        facts.within.extend_from_slice(&item.parts[depth + 1..]);
        Some(Facts { platform_depth: Some(depth), ..facts })
    };
    items.iter().map(read).collect()
}

/// The length of what all these names share, up to and with a `_`.
fn shared_prefix<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let first = names.next()?;
    let mut cuts = first.rmatch_indices('_').map(|(at, _)| at + 1);
    cuts.find(|&cut| names.clone().all(|name| name.starts_with(&first[..cut])))
}
