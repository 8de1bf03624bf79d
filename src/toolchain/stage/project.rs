//! A project's files: all that its author handed in, less what an earlier build left there.

use super::draft::{Draft, File};
use super::neighbours::{Neighbour, Neighbours};
use super::places;
use crate::base::error::Result;
use crate::base::text;
use crate::source::{Caller, SourceFile, is_build_file};

/// How executables, object files, libraries and Java classes start.
const PRODUCTS: [&[u8]; 6] =
    [b"\x7fELF", b"!<arch>\n", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"\x64\x86"];

pub fn gather(neighbours: &Neighbours) -> Result<Draft> {
    let source = neighbours.source;
    let main = Neighbour {
        name: neighbours.main.clone(),
        file: SourceFile { name: source.name(), path: source.main.clone() },
    };
    let others = if neighbours.are_own() { neighbours.all() } else { &[] };
    let mut own: Vec<&Neighbour> = [&main].into_iter().chain(others).collect();
    let built_in = build_folders(&own);
    own.retain(|file| file.name == main.name || !built_in.iter().any(|folder| file.name.starts_with(folder)));

    let mut given = Vec::new();
    for file in teachers_files(neighbours) {
        given.push((&file.name, read(neighbours, file)?));
    }
    let build_files = given.iter().filter(|(name, _)| is_build_file(name)).map(|(_, file)| file.text());
    let commands = source.harness.project.iter().flat_map(|project| project.build.iter().chain(&project.run));
    let recipe = build_files.chain(commands.map(String::as_str)).collect::<Vec<_>>().join("\n");

    let root = root(&own, neighbours, &recipe);
    let place = main_place(&own, neighbours, root, &recipe);
    let mut draft = Draft::new(place, super::read_main(neighbours)?);
    for (name, file) in given {
        draft.add(name, file)?;
    }
    for other in &own[1..] {
        let Some(name) = other.name.strip_prefix(root) else { continue };
        // A large document beside the code is no reason to refuse it.
        let Ok(file) = read(neighbours, &other.file) else { continue };
        if !PRODUCTS.iter().any(|start| file.content.starts_with(start)) && !draft.has_taken(&other.file) {
            draft.add(&usual_spelling(name), file)?;
        }
    }
    draft.keep_folder("");
    Ok(draft)
}

/// Unit tests are left out, as in any submission's own build.
fn teachers_files<'a>(neighbours: &'a Neighbours) -> impl Iterator<Item = &'a SourceFile> {
    let harness = &neighbours.source.harness;
    let drivers = harness.callers.iter().filter_map(|caller| match caller {
        Caller::Driver(file) => Some(file),
        _ => None,
    });
    harness.provided.iter().chain(drivers)
}

/// Make takes a carriage return for a part of a name, and a BOM for a target.
fn read(neighbours: &Neighbours, source: &SourceFile) -> Result<File> {
    let file = neighbours.read(source)?;
    let is_recipe =
        is_build_file(&source.name) || [".mk", ".sh"].iter().any(|end| source.name.ends_with(end));
    let is_clean = str::from_utf8(&file.content).is_ok_and(|text| !text.contains(['\r', '\u{feff}']));
    if !is_recipe || is_clean {
        return Ok(file);
    }
    let content = text::decode(&file.content).replace("\r\n", "\n");
    Ok(File { content: content.into_bytes().into(), ..file })
}

/// Windows and macOS find a build file in any letter case.
fn usual_spelling(name: &str) -> String {
    let usual = ["Makefile", "CMakeLists.txt", "Cargo.toml"]
        .into_iter()
        .find(|own| own.eq_ignore_ascii_case(places::file_name(name)));
    usual
        .filter(|_| places::file_name(name) != "makefile")
        .map_or_else(|| name.to_owned(), |usual| places::beside(name, usual))
}

/// The folders and files that CMake and Cargo made on the author's machine, which hold paths of that machine.
fn build_folders(own: &[&Neighbour]) -> Vec<String> {
    let has = |name: String| own.iter().any(|file| file.name == name);
    let mut made = Vec::new();
    for file in own {
        let beside = |name: &str| places::beside(&file.name, name);
        match places::file_name(&file.name) {
            "Cargo.toml" => made.push(beside("target/")),
            "CMakeCache.txt" if has(beside("CMakeLists.txt")) => {
                made.extend(["CMakeCache.txt", "CMakeFiles/", "Makefile"].map(beside));
            }
            "CMakeCache.txt" => made.push(beside("")),
            _ => {}
        }
    }
    made
}

/// The folder of the outermost build file, or else the one that holds all the code.
fn root<'a>(own: &[&'a Neighbour], neighbours: &Neighbours, recipe: &str) -> &'a str {
    let names = || own.iter().map(|file| file.name.as_str());
    if let Some(build_file) =
        names().filter(|name| is_build_file(name)).min_by_key(|name| name.matches('/').count())
    {
        return places::folder(build_file);
    }
    let code = names().filter(|name| neighbours.is_code(name));
    let common = code.fold(places::folder(&own[0].name), places::common_folder);
    // The teacher's recipe may expect a folder such as `src`, in which all the code happens to lie.
    let is_expected = |folder: &&str| {
        let name = places::file_name(folder.trim_end_matches('/'));
        name != "_"
            && (text::has_word(recipe, name) && recipe.contains(&format!("{name}/"))
                || (name == "src" && (is_for_cargo(neighbours) || text::has_word(recipe, name))))
    };
    let expected = places::upwards(common).filter(is_expected).last().filter(|_| neighbours.are_own());
    expected.map_or(common, |folder| places::folder(folder.trim_end_matches('/')))
}

/// A project of one source gets the name that the teacher's recipe knows.
fn main_place(own: &[&Neighbour], neighbours: &Neighbours, root: &str, recipe: &str) -> String {
    let main = &own[0].name;
    let place = main.strip_prefix(root).unwrap_or(places::file_name(main));
    let harness = &neighbours.source.harness;
    let is_alone = !own[1..].iter().any(|other| {
        !harness.replaces(&other.name)
            && (is_build_file(&other.name) || neighbours.language.is_source(&other.name))
    });
    let is_known = text::has_word(recipe, places::stem(place)) && !harness.replaces(place);
    if is_alone && is_for_cargo(neighbours) && !place.contains('/') {
        let is_library = harness.is_called() || harness.replaces("src/main.rs");
        return if is_library { "src/lib.rs" } else { "src/main.rs" }.to_owned();
    }
    if !is_alone
        || is_known
        || is_for_cargo(neighbours)
        || neighbours.language.is_source("a.java") && !place.starts_with("reference.")
    {
        return place.to_owned();
    }
    places::beside(place, &super::main_name(&harness.module, &neighbours.source.name(), neighbours.language))
}

fn is_for_cargo(neighbours: &Neighbours) -> bool {
    neighbours.source.harness.replaces("Cargo.toml")
}
