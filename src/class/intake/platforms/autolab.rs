//! Autolab: `ADDRESS_VERSION_HANDIN`, where the last is the same for all.
//!
//! The address goes before the last two pieces, so the hand-in name `hw_1.c` gives `VERSION_ADDRESS_hw_1.c`.

use std::collections::HashSet;

use super::{Platform, PlatformFacts, by_entry, shared_prefix};
use crate::base::error::Result;
use crate::class::intake::facts::{Facts, Order, Series, Who};
use crate::class::intake::item::Item;
use crate::class::words::is_number;

pub const PLATFORM: Platform =
    Platform { name: "Autolab", is_unmistakable: false, read, feedback_path: |_, _| None };

struct Entry<'a> {
    version: i64,
    /// After any pieces of the hand-in name but its last two.
    address: &'a str,
    hand_in: &'a str,
    is_version_first: bool,
}

fn read(items: &[Item]) -> Result<PlatformFacts> {
    let entries: Vec<Entry> =
        items.iter().filter_map(|item| item.parts.iter().find_map(|part| parse(part))).collect();
    if entries.iter().any(|entry| entry.hand_in != entries[0].hand_in) {
        return Ok(Vec::new());
    }
    let addresses: HashSet<&str> =
        entries.iter().filter(|entry| entry.is_version_first).map(|entry| entry.address).collect();
    let shared = shared_prefix(addresses.iter().copied()).filter(|_| addresses.len() > 1).unwrap_or(0);
    Ok(by_entry(items, |item, depth| {
        let entry = parse(&item.parts[depth])?;
        let (start, address) = entry.address.split_at_checked(shared)?;
        Some(Facts {
            who: vec![Who { possible_ids: vec![entry.address.to_owned()], ..Who::with_id(address) }],
            within: vec![format!("{start}{}", entry.hand_in)],
            order: Some(Order::numbered(Series::Recorded, entry.version)),
            ..Facts::default()
        })
    }))
}

fn parse(name: &str) -> Option<Entry<'_>> {
    let domain = name.find('@')?;
    let (before, after) = name.split_at(domain + name[domain..].find('_')?);
    let (second_last, last) = after[1..].split_once('_').filter(|(_, last)| !last.contains('_'))?;
    let leading = before.split_once('_').filter(|(version, _)| is_number(version) && version.len() <= 3);
    Some(match leading {
        Some((version, address)) => {
            Entry { version: version.parse().ok()?, address, hand_in: &after[1..], is_version_first: true }
        }
        None => Entry {
            version: second_last.parse().ok()?,
            address: before,
            hand_in: last,
            is_version_first: false,
        },
    })
}
