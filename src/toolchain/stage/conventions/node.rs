//! JavaScript: the files that `require` and `import` reach.

use std::collections::BTreeSet;

use super::Conventions;
use crate::base::error::Result;
use crate::base::text;
use crate::source::language::Layout;
use crate::syntax::{Import, StatementKind};
use crate::toolchain::stage::Staged;
use crate::toolchain::stage::draft::{Call, Draft, File, Files, Role, driver_in};
use crate::toolchain::stage::left_in::Script;
use crate::toolchain::stage::neighbours::{Neighbour, Neighbours, parse};
use crate::toolchain::stage::places;

pub const CONVENTIONS: Conventions = Conventions {
    make_callable,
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
    if draft.call.is_some() {
        mark_called_modules(draft);
    } else {
        mark_modules(draft);
    }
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

/// A called file has the name that its caller imports, so a manifest must say if it is an ES module.
fn mark_called_modules(draft: &mut Draft) {
    let is_module =
        |draft: &Draft, name: &str| parse(name, &draft.files[name]).is_some_and(|code| code.is_es_module());
    let stem = places::stem(draft.main()).to_owned();
    let mut extension = "js";
    if let Some(driver) = driver_in(&draft.files).cloned() {
        let is_written = |end: &&str| draft.files[&driver].text().contains(&format!("{stem}.{end}"));
        extension = ["mjs", "cjs"].into_iter().find(is_written).unwrap_or(extension);
        let own = if is_module(draft, &driver) { "mjs" } else { "cjs" };
        draft.rename(&driver, &places::beside(&driver, &format!("{}.{own}", places::stem(&driver))));
    }
    draft.rename_main(&format!("{stem}.{extension}"));

    if is_module(draft, draft.main()) {
        let manifest = places::beside(draft.main(), MANIFEST);
        draft.files.entry(manifest).or_insert_with(|| File::made(r#"{"type": "module"}"#));
    }
}

fn make_callable(files: &mut Files, staged: &Staged, call: &Call) {
    let is_authors = |name: &str| !name.contains("node_modules/") && !name.ends_with(".json");
    for (name, file) in staged.files_of(&[Role::Own]).filter(|(name, _)| is_authors(name)) {
        let Some(code) = parse(name, file).filter(|code| !code.has_errors()) else { continue };
        let script = Script::new(code.top_level_statements(), call);
        let mut text = without_tests(file.text(), &script, call);
        if *name == staged.main {
            text += &missing_exports(&script, call, code.is_es_module());
        }
        files.insert(name.clone(), file.with_text(text));
    }
}

/// The text in which the tests are blank, and the rest can neither print nor end the program as it is loaded.
fn without_tests(text: &str, script: &Script, call: &Call) -> String {
    const MUTE: &str = "const judgeProcess = globalThis.process, judgeSaved = [judgeProcess.stdout.write, judgeProcess.exit]; \
        judgeProcess.stdout.write = () => true; judgeProcess.exit = () => { throw 0; }; ";
    const UNMUTE: &str = "\n;[judgeProcess.stdout.write, judgeProcess.exit] = judgeSaved;\n";
    let Some(first) = script.statements.first() else { return text.to_owned() };
    let tests = script.tests(call.top_level);

    let (mut kept, mut from) = (format!("{};{}", &text[..first.span.start], MUTE), first.span.start);
    for statement in &script.statements {
        kept += &text[from..statement.span.start];
        from = statement.span.end;
        if tests.iter().any(|test| test.start == statement.start) {
            // An export may still name what it declared.
            let is_declaration =
                ["const", "let", "var"].iter().any(|word| text::words(statement.text).next() == Some(word));
            kept.extend(
                statement
                    .binds
                    .iter()
                    .filter(|_| is_declaration)
                    .map(|name| format!(";var {name}"))
                    .collect::<BTreeSet<_>>(),
            );
            kept.extend([";"].into_iter().chain(statement.text.matches('\n')));
        } else if matches!(statement.kind, StatementKind::Expression | StatementKind::Compound) {
            kept += &format!("try {{ {} }} catch {{}}", statement.text);
        } else {
            kept += statement.text;
        }
    }
    kept + &text[from..] + UNMUTE
}

/// Exports what the caller asks for, if the author has defined it and forgotten that.
fn missing_exports(script: &Script, call: &Call, is_es_module: bool) -> String {
    let own = script
        .statements
        .iter()
        .filter(|own| own.kind != StatementKind::Import && !own.text.contains("require("));
    let asked: BTreeSet<&str> =
        own.flat_map(|own| own.binds.iter().copied()).filter(|name| call.uses.contains(*name)).collect();
    let is_exported = |name: &str| {
        let mut exports = script
            .statements
            .iter()
            .filter(|own| own.text.starts_with("export") && !own.text.starts_with("export default"));
        exports.any(|own| own.binds.contains(name) || (own.binds.is_empty() && own.uses.contains(name)))
    };
    let export = |name: &str| match is_es_module {
        true if is_exported(name) => String::new(),
        true => format!("export {{ {name} }};\n"),
        false => format!(
            "try {{ if (module.exports.{name} === undefined) module.exports.{name} = {name}; }} catch {{}}\n"
        ),
    };
    asked.into_iter().map(export).collect()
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
