//! Languages without a grammar here: a file is taken if the program has its name among its words.
//! It is only put beside the program, so one too many does no harm.

use std::collections::HashSet;

use super::Conventions;
use crate::base::error::Result;
use crate::base::text;
use crate::toolchain::stage::draft::Draft;
use crate::toolchain::stage::neighbours::Neighbours;
use crate::toolchain::stage::places;

pub const CONVENTIONS: Conventions = Conventions::new(|_| true, gather);

fn gather(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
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
