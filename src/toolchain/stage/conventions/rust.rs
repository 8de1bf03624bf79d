//! Rust: the files that `mod` and `include!` reach.

use super::Conventions;
use crate::base::error::Result;
use crate::syntax::Import;
use crate::toolchain::stage::draft::Draft;
use crate::toolchain::stage::neighbours::{Neighbours, parse};
use crate::toolchain::stage::places;

pub const CONVENTIONS: Conventions =
    Conventions::new(|language| language.grammar().is_some_and(|grammar| grammar.name() == "rust"), gather);

fn gather(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    while let Some((name, file)) = draft.next_unread() {
        let text = file.text();
        if !file.is_code
            || !["mod", "include"].iter().any(|word| text.contains(word))
            || !neighbours.are_named_in(text)
        {
            continue;
        }
        for import in parse(&name, &file).map_or(vec![Import::Computed], |source| source.imports()) {
            let places = match import {
                Import::Module(module) => vec![format!("{module}.rs"), format!("{module}/mod.rs")],
                Import::File(path) => vec![path],
                Import::Computed => {
                    neighbours.take_all(draft, text)?;
                    continue;
                }
            };
            // The modules of `a.rs` lie in `a/`, unless it is the main file or was named by `#[path]`.
            let places =
                places.into_iter().flat_map(|place| [format!("{}/{place}", places::stem(&name)), place]);
            for place in places {
                let other =
                    places::normalise(&places::beside(&name, &place)).and_then(|path| neighbours.find(&path));
                if let Some(other) = other.filter(|other| neighbours.are_own() || other.name.ends_with(".rs"))
                {
                    neighbours.take(draft, other)?;
                    draft.keep_way(&name, &place);
                }
            }
        }
    }
    Ok(())
}
