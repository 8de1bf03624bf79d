//! JavaScript: the files that `require` and `import` reach.

use super::Conventions;
use crate::base::error::Result;
use crate::source::language::Layout;
use crate::syntax::Import;
use crate::toolchain::stage::draft::{Draft, File};
use crate::toolchain::stage::neighbours::{Neighbour, Neighbours, parse};
use crate::toolchain::stage::places;

pub const CONVENTIONS: Conventions = Conventions {
    name_lone_file: mark_modules,
    ..Conventions::new(|language| language.layout() == Layout::Node, gather)
};

const MANIFEST: &str = "package.json";

fn gather(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    while let Some((name, file)) = draft.next_unread() {
        let text = file.text();
        let may_import = || {
            ["__dirname", "./", "import.meta", "'#", "\"#"].iter().any(|sign| text.contains(sign))
                || neighbours.are_named_in(text)
        };
        if neighbours.all().is_empty() || name.ends_with(".json") || !may_import() {
            continue;
        }
        for import in parse(&name, &file).map_or(vec![Import::Computed], |source| source.imports()) {
            match import {
                Import::File(path) => take_path(draft, neighbours, &name, &path)?,
                // The manifest says what `#name` stands for.
                Import::Module(package) if !package.starts_with('#') => {
                    take_package(draft, neighbours, &name, &package)?
                }
                _ => neighbours.take_all(draft, text)?,
            }
        }
    }
    // It says which files are ES modules. A program of one file shows that itself.
    if draft.files.len() > 1 {
        let manifests: Vec<&Neighbour> =
            draft.files.keys().filter_map(|name| manifest_of(neighbours, name)).collect();
        for manifest in manifests {
            neighbours.take(draft, manifest)?;
        }
    }
    mark_modules(draft);
    Ok(())
}

/// Makes an older node run `import` in a `.js` file, as a newer one does unasked.
fn mark_modules(draft: &mut Draft) {
    let is_module = |name: &str, file: &File| {
        let may_be = ["import", "export", "await"].iter().any(|word| file.text().contains(word));
        name.ends_with(".js") && may_be && parse(name, file).is_some_and(|source| source.is_es_module())
    };
    let main = draft.main().to_owned();
    let modules: Vec<String> = draft
        .files
        .iter()
        .filter(|(name, file)| is_module(name, file))
        .map(|(name, _)| name.clone())
        .collect();
    let scripts = draft.files.keys().filter(|name| name.ends_with(".js")).count();
    if modules.len() == scripts && modules.iter().any(|name| *name != main) {
        let folder = modules.iter().fold(places::folder(&main), |all, name| places::common_folder(all, name));
        draft.keep_folder(folder);
        draft
            .files
            .entry(format!("{folder}{MANIFEST}"))
            .or_insert_with(|| File::made(r#"{"type": "module"}"#));
    } else if modules.contains(&main) {
        draft.rename_main(&format!("{}.mjs", places::stem(&main)));
    }
}

fn take_path(draft: &mut Draft, neighbours: &Neighbours, from: &str, written: &str) -> Result<()> {
    let Some(path) = places::normalise(&places::beside(from, written)) else { return Ok(()) };
    let endings = ["", ".js", ".json", "/index.js", "/index.json"];
    let found = endings.iter().find_map(|end| neighbours.find(&format!("{path}{end}")));
    // A folder's manifest may name any of its files.
    let has_manifest = found.is_none() && neighbours.find(&format!("{path}/{MANIFEST}")).is_some();
    if has_manifest {
        take_folder(draft, neighbours, &format!("{path}/"))?;
    }
    if let Some(other) = found {
        neighbours.take(draft, other)?;
    }
    if has_manifest || found.is_some() {
        draft.keep_way(from, written);
    }
    Ok(())
}

fn take_package(draft: &mut Draft, neighbours: &Neighbours, from: &str, written: &str) -> Result<()> {
    let package: Vec<&str> = written.split('/').take(if written.starts_with('@') { 2 } else { 1 }).collect();
    let mut places = places::upwards(places::folder(from))
        .map(|folder| format!("{folder}node_modules/{}/", package.join("/")));
    let place = places.find(|place| neighbours.all().iter().any(|other| other.name.starts_with(place)));
    place.map_or(Ok(()), |place| take_folder(draft, neighbours, &place))
}

fn take_folder(draft: &mut Draft, neighbours: &Neighbours, folder: &str) -> Result<()> {
    let is_code = |name: &str| [".js", ".cjs", ".mjs", ".json"].iter().any(|end| name.ends_with(end));
    let mut inside =
        neighbours.all().iter().filter(|other| other.name.starts_with(folder) && is_code(&other.name));
    inside.try_for_each(|other| neighbours.take(draft, other).map(drop))
}

fn manifest_of<'a>(neighbours: &'a Neighbours, name: &str) -> Option<&'a Neighbour> {
    places::upwards(places::folder(name)).find_map(|folder| neighbours.find(&format!("{folder}{MANIFEST}")))
}
