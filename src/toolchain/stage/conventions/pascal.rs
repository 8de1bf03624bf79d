//! Pascal: the units that a program uses, and what `{$I name}` includes. Pascal knows no letter case.

use std::collections::HashSet;

use super::Conventions;
use crate::base::error::Result;
use crate::base::text;
use crate::source::language::Layout;
use crate::toolchain::stage::draft::{Draft, File};
use crate::toolchain::stage::neighbours::Neighbours;
use crate::toolchain::stage::places;

pub const CONVENTIONS: Conventions = Conventions::new(|language| language.layout() == Layout::Pascal, gather);

fn gather(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    // `math.pas` would stand in the way of `uses math`.
    let own = places::stem(draft.main()).to_owned();
    if uses_unit(&draft.files[draft.main()], &own) {
        draft.rename_main(&format!("{own}.lpr"));
    }

    while let Some((name, file)) = draft.next_unread() {
        take_what_it_uses(draft, neighbours, &name, &file.text().to_lowercase())?;
    }
    Ok(())
}

fn uses_unit(file: &File, unit: &str) -> bool {
    let code = file.text().to_lowercase();
    let lists = code.split("uses").skip(1).filter_map(|rest| rest.split(';').next());
    lists.flat_map(text::words).any(|used| used.eq_ignore_ascii_case(unit))
}

/// `code` is the text of the file `name`, in lower case.
fn take_what_it_uses(draft: &mut Draft, neighbours: &Neighbours, name: &str, code: &str) -> Result<()> {
    let words: HashSet<&str> = text::words(code).collect();
    let directives = ["{$i ", "{$include "].iter().flat_map(|start| code.split(start).skip(1));
    let included: Vec<&str> =
        directives.filter_map(|rest| Some(rest.split_once('}')?.0.trim().trim_matches('\''))).collect();

    for other in neighbours.all() {
        let way = places::relative(name, &other.name).to_lowercase();
        let is_included =
            included.iter().any(|written| way == *written || way.strip_suffix(".inc") == Some(written));
        let is_named = text::words(places::stem(&way)).all(|word| words.contains(word));
        let Some(found) = (is_included || is_named).then(|| neighbours.peek(other)).flatten() else {
            continue;
        };

        let place = if is_included && (found.is_code || neighbours.are_own()) {
            // The compiler tries each name in lower case too.
            places::normalise(&places::beside(name, &way)).unwrap_or_default()
        } else if !found.is_code || !is_unit(&found) {
            continue;
        } else if code.contains(&way) {
            // For `uses A in 'lib/A.pas'`.
            other.name.clone()
        } else {
            places::beside(&neighbours.main, places::file_name(&way))
        };
        draft.add(&place, found)?;
    }
    Ok(())
}

fn is_unit(file: &File) -> bool {
    ["unit", "implementation"]
        .iter()
        .all(|key| text::words(file.text()).any(|word| word.eq_ignore_ascii_case(key)))
}
