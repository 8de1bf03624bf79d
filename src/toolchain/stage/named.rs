//! Languages without a grammar here: a file is taken if the program has its name among its words.
//! It is only put beside the program, so one too many does no harm.

use std::collections::HashSet;

use super::draft::{Draft, File};
use super::neighbours::Neighbours;
use super::places;
use crate::base::error::Result;
use crate::base::text;

pub fn gather(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    let folder = places::folder(&neighbours.main);
    while let Some((_, file)) = draft.next_unread() {
        let words: HashSet<&str> = text::words(file.text()).collect();
        for other in neighbours.sources() {
            // A file in a folder goes by the folder's name.
            let top = other.name.strip_prefix(folder).and_then(|inside| inside.split('/').next());
            if top.is_some_and(|top| text::words(places::stem(top)).all(|word| words.contains(word))) {
                neighbours.take(draft, other)?;
            }
        }
    }
    Ok(())
}

/// Takes units, and what `{$I name}` includes. Pascal knows no letter case.
pub fn gather_pascal(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    // `math.pas` would stand in the way of `uses math`.
    let own = places::stem(draft.main()).to_owned();
    if draft.files[draft.main()].text().to_lowercase().split("uses").skip(1).any(|rest| {
        text::words(rest.split(';').next().unwrap_or_default()).any(|unit| unit.eq_ignore_ascii_case(&own))
    }) {
        draft.rename_main(&format!("{own}.lpr"));
    }
    while let Some((name, file)) = draft.next_unread() {
        let lower = file.text().to_lowercase();
        let words: HashSet<&str> = text::words(&lower).collect();
        let directives = ["{$i ", "{$include "].iter().flat_map(|start| lower.split(start).skip(1));
        let included: Vec<&str> =
            directives.filter_map(|rest| Some(rest.split_once('}')?.0.trim().trim_matches('\''))).collect();
        for other in neighbours.all() {
            let way = places::relative(&name, &other.name).to_lowercase();
            let is_included =
                included.iter().any(|written| way == *written || way.strip_suffix(".inc") == Some(written));
            let is_named = text::words(places::stem(&way)).all(|word| words.contains(word));
            let Some(found) = (is_included || is_named).then(|| neighbours.peek(other)).flatten() else {
                continue;
            };
            // The compiler tries each name in lower case too.
            if is_included && (found.is_code || neighbours.are_own()) {
                draft.add(&places::normalise(&places::beside(&name, &way)).unwrap_or_default(), found)?;
            } else if found.is_code && is_unit(&found) {
                // For `uses A in 'lib/A.pas'`.
                if lower.contains(&way) {
                    draft.add(&other.name, found)?;
                } else {
                    draft.add(&places::beside(&neighbours.main, places::file_name(&way)), found)?;
                }
            }
        }
    }
    Ok(())
}

fn is_unit(file: &File) -> bool {
    ["unit", "implementation"]
        .iter()
        .all(|key| text::words(file.text()).any(|word| word.eq_ignore_ascii_case(key)))
}
