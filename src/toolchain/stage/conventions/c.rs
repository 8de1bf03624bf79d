//! C and C++: the files that `#include` reaches, and the sources that may be linked in.

use std::collections::{HashMap, HashSet};

use super::Conventions;
use crate::base::error::Result;
use crate::base::paths;
use crate::source::language::Layout;
use crate::source::{SourceFile, include};
use crate::syntax::{self, Definition, Entry, Import};
use crate::toolchain::stage::Staged;
use crate::toolchain::stage::draft::{Call, Draft, File, Files, Role, TOP};
use crate::toolchain::stage::link::{self, Linker, Relation, Unit};
use crate::toolchain::stage::neighbours::{Neighbour, Neighbours, entry, parse};
use crate::toolchain::stage::places;

pub const CONVENTIONS: Conventions =
    Conventions { make_callable, ..Conventions::new(|language| language.layout() == Layout::C, gather) };

fn gather(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    follow_includes(draft, neighbours)?;
    let linker = Linker::new(neighbours, follow_includes, relations);
    let has_headers = draft.files.keys().any(|name| syntax::is_header(name));
    // This spares most programs the search of their folder.
    if (!neighbours.are_own() && !has_headers && linker.is_whole(draft)) || neighbours.may_hold_rivals(draft)
    {
        return Ok(());
    }
    let is_linkable = |other: &&Neighbour| {
        // g++ compiles a C file as C++.
        paths::extension(other.name.as_ref()) == "c" || neighbours.language.is_source(&other.name)
    };
    let unit = |other| {
        let file = neighbours.peek(other)?;
        let included = syntax::possible_includes(file.text()).into_iter();
        let names =
            included.filter_map(|import| Some(find(neighbours, &other.name, &import)?.name)).collect();
        Some(Unit::new(other, file, names, neighbours.language))
    };
    let units: Vec<Unit> = neighbours.all().iter().filter(is_linkable).filter_map(unit).collect();
    linker.link(draft, &units)
}

/// The driver's `main` is the one that is linked, and a helper that the author named like one of the teacher's stays theirs.
fn make_callable(files: &mut Files, staged: &Staged, _: &Call) {
    let given =
        staged.files_of(&[Role::Driver, Role::Provided]).filter(|(name, _)| staged.sources.contains(name));
    let taken: Vec<Definition> =
        given.filter_map(|(name, file)| parse(name, file)).flat_map(|code| code.definitions()).collect();
    let own = || files.iter().filter(|(_, file)| file.role == Role::Own && file.is_code);
    let definitions = own().filter_map(|(name, file)| parse(name, file)).flat_map(|code| code.definitions());
    let clashes = |own: &Definition| {
        !["main", "operator"].contains(&own.name.as_str())
            && !own.signature.contains("::")
            && taken.iter().any(|other| other.signature == own.signature)
    };
    let clashing: HashSet<String> = definitions.filter(clashes).map(|own| own.name).collect();

    for (name, file) in files.iter_mut().filter(|(_, file)| file.role == Role::Own && file.is_code) {
        let Some(code) = parse(name, file) else { continue };
        // A `main` that is renamed would lose its right to end without `return`, so that is the last resort.
        let is_included = staged.is_included_by_driver(name);
        let rename = |word: &str| {
            (clashing.contains(word) || (is_included && word == "main")).then(|| format!("own_{word}_"))
        };
        let mut text = code.renamed(&rename);
        if !is_included && !syntax::is_header(name) && code.names().contains("main") {
            text.push_str("\n\n#pragma weak main\n");
        }
        // What is not UTF-8 has no text here, and must keep its bytes.
        *file = match str::from_utf8(&file.content) {
            Ok(_) => file.with_text(text),
            Err(_) => File {
                content: [&file.content[..], b"\n\n#pragma weak main\n"].concat().into(),
                ..file.clone()
            },
        };
    }
}

fn relations(draft: &Draft, neighbours: &Neighbours, units: &[&Unit]) -> Vec<Relation> {
    let stem = |name: &str| places::stem(name).to_ascii_lowercase();
    let headers: HashSet<String> =
        draft.files.keys().filter(|name| syntax::is_header(name)).map(|name| stem(name)).collect();
    let mut by_place = HashMap::new();
    for Neighbour { name, .. } in neighbours.all().iter().filter(|other| syntax::is_header(&other.name)) {
        by_place.entry((places::folder(name), stem(name))).or_insert(name);
    }

    // Whether a source has the name of one of the program's headers: `src/util.c` for `include/util.h`.
    let is_twin = |name: &str| {
        let (folder, stem) = (places::folder(name), stem(name));
        headers.contains(&stem)
            && match by_place.get(&(folder, stem)) {
                Some(beside) => draft.contains(beside),
                None => neighbours.are_own() || folder == places::folder(&neighbours.main),
            }
    };
    let is_shared = |name: &String| {
        syntax::is_header(name) && draft.files.get(name).is_some_and(|own| !link::is_library(own))
    };
    let relation = |unit: &&Unit| {
        if is_twin(&unit.neighbour.name) {
            Relation::Implements
        } else if unit.includes.iter().any(is_shared) {
            Relation::SharesHeader
        } else {
            Relation::None
        }
    };
    units.iter().map(relation).collect()
}

fn follow_includes(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    while let Some((name, file)) = draft.next_unread() {
        let may_matter = |import: &Import| {
            !matches!(import, Import::Module(_)) || find(neighbours, &name, import).is_some()
        };
        let possible = syntax::possible_includes(file.text());
        if !possible.iter().any(may_matter) {
            continue;
        }
        let parsed = (!link::is_library(&file)).then(|| neighbours.language.imports_of(&name, &file));
        for import in parsed.flatten().unwrap_or(possible) {
            if import == Import::Computed {
                // The name that a macro stands for is among the program's strings.
                let texts: Vec<File> = draft.files.values().cloned().collect();
                let strings: HashSet<&str> = texts.iter().flat_map(|file| file.text().split('"')).collect();
                for header in strings.into_iter().filter(|string| syntax::is_header(string)) {
                    include(draft, neighbours, &name, &Import::File(header.to_owned()))?;
                }
            } else {
                include(draft, neighbours, &name, &import)?;
            }
        }
    }
    Ok(())
}

fn include(draft: &mut Draft, neighbours: &Neighbours, from: &str, import: &Import) -> Result<()> {
    // Where the compiler will look.
    let (written, expected) = match import {
        Import::File(written) => (written, places::normalise(&places::beside(from, written))),
        Import::Module(written) => (written, places::normalise(written).map(|name| format!("{TOP}{name}"))),
        Import::Computed => return Ok(()),
    };
    let Some(expected) = expected.filter(|_| !written.starts_with('/')) else { return Ok(()) };
    let name = if draft.contains(&expected) {
        expected.clone()
    } else {
        let Some(other) = find(neighbours, from, import) else { return Ok(()) };
        let file = neighbours.read(&other.file)?;
        // Beside a source, another whole program is someone else's work.
        if !neighbours.are_own()
            && !syntax::is_header(&other.name)
            && entry(&other.name, &file) == Entry::Main
        {
            return Ok(());
        }
        draft.add(&other.name, file)?;
        other.name
    };
    if matches!(import, Import::File(_)) {
        draft.keep_way(from, &paths::with_slashes(written.clone()));
    }
    if name != expected && name != format!("{TOP}{written}") {
        draft.forwards.insert(expected, name.clone());
    }
    // A source that is included must not be compiled a second time.
    if let Some(at) = draft.sources.iter().position(|source| *source == name).filter(|&at| at > 0) {
        draft.sources.remove(at);
    }
    Ok(())
}

/// The file that an `#include` means.
fn find(neighbours: &Neighbours, from: &str, import: &Import) -> Option<Neighbour> {
    match import {
        Import::File(written) => {
            // Windows takes a backslash for a slash, and any letter case.
            let written = written.replace('\\', "/");
            let at = |file: &str| {
                let name = places::normalise(&places::beside(file, &written))
                    .filter(|_| !written.starts_with('/'))?;
                let in_any_case =
                    || neighbours.all().iter().find(|other| other.name.eq_ignore_ascii_case(&name));
                let is_allowed =
                    |other: &&Neighbour| neighbours.are_own() || paths::extension(&other.file.path) != "json";
                neighbours
                    .find(&name)
                    .or_else(in_any_case)
                    .filter(is_allowed)
                    .cloned()
                    .or_else(|| neighbours.header_above(&name))
            };
            // A makefile usually adds the main file's folder, and `include` beside or above it.
            let mut usual =
                ["", "include/", "../include/"].iter().map(|way| places::beside(&neighbours.main, way));
            at(from)
                .or_else(|| anywhere(neighbours, from, &written))
                .or_else(|| usual.find_map(|folder| at(&folder)))
                .or_else(|| in_include_folders(neighbours, from, &written))
        }
        Import::Module(written) => in_include_folders(neighbours, "", written).or_else(|| {
            let is_meant = |other: &Neighbour| other.name.ends_with(&format!("/{written}"));
            anywhere(neighbours, from, written).filter(|other| syntax::is_header(written) && is_meant(other))
        }),
        Import::Computed => None,
    }
}

/// A student's file of this name in another folder. An `-I` in their project found it, or the
/// platform has lost their folders.
fn anywhere(neighbours: &Neighbours, from: &str, written: &str) -> Option<Neighbour> {
    let own = if neighbours.are_own() { neighbours.all() } else { &[] };
    let has_name =
        |other: &&Neighbour| places::file_name(&other.name).eq_ignore_ascii_case(places::file_name(written));
    let rank = |other: &&Neighbour| {
        (!other.name.ends_with(&format!("/{written}")), places::distance(from, &other.name))
    };
    own.iter().filter(has_name).min_by_key(rank).cloned()
}

/// A header in one of the folders that `include` lists. One of those may name another beside itself.
fn in_include_folders(neighbours: &Neighbours, from: &str, written: &str) -> Option<Neighbour> {
    let beside = from.strip_prefix(TOP).map(|from| places::beside(from, written));
    beside.as_deref().into_iter().chain([written]).find_map(|written| {
        let (name, source) = (places::normalise(written)?, neighbours.source);
        let path =
            source.include.iter().find(|own| include::offers(own, &name, &source.private))?.join(&name);
        Some(Neighbour { name: format!("{TOP}{name}"), file: SourceFile { name, path } })
    })
}
