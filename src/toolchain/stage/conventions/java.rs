//! Java: each file where `javac` wants it, and the files that declare the classes which a program names.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::Conventions;
use crate::base::error::Result;
use crate::base::text;
use crate::os::RealPath;
use crate::source::language::Layout;
use crate::syntax::java::Outline;
use crate::syntax::{self, Grammar, Import, Parsed};
use crate::toolchain::stage::draft::{Draft, File, Role, driver_in};
use crate::toolchain::stage::neighbours::{Neighbour, Neighbours};
use crate::toolchain::stage::places;

pub const CONVENTIONS: Conventions =
    Conventions { name_lone_file, ..Conventions::new(|language| language.layout() == Layout::Java, gather) };

struct Candidate<'a> {
    neighbour: &'a Neighbour,
    file: File,
    /// The words after `class` and the like, in comments too: enough to tell which files are worth parsing.
    hints: HashSet<String>,
    outline: OnceCell<Outline>,
}

fn gather(draft: &mut Draft, neighbours: &Neighbours) -> Result<()> {
    let code = (Grammar::named("java"), draft.files[draft.main()].text());
    let main = neighbours.language.ask("outline", code, Outline::of).unwrap_or_default();
    join_package(draft, &main);
    name_files(draft, &main);
    if let Some(driver) = driver_in(&draft.files) {
        let driver = outline(&draft.files[driver]);
        draft.class = qualified(&driver, driver.mains.first().map_or("Main", String::as_str));
    }
    if neighbours.may_hold_rivals(draft) {
        return Ok(());
    }

    let levels = main.package.as_deref().map_or(0, |package| levels_to_root(neighbours, package));
    let from_root = (levels > 0).then(|| neighbours.below(levels));
    let others = from_root.as_deref().unwrap_or_else(|| neighbours.all()).iter();
    let others =
        others.filter(|other| neighbours.language.is_source(&other.name) && !draft.has_taken(&other.file));
    let candidates: Vec<Candidate> =
        others.filter_map(|other| Some(Candidate::new(other, neighbours.peek(other)?))).collect();
    if candidates.is_empty() {
        return Ok(());
    }
    // What javac is given at first. It finds a class in a file of that name by itself, and only if it needs it.
    let mut first = draft.sources.clone();
    let mut declared: HashSet<String> =
        draft.files.values().flat_map(|file| classes(&outline(file))).collect();
    // Unit tests are not among the files, so the classes that they name are taken here.
    let tested = draft
        .call
        .clone()
        .filter(|_| driver_in(&draft.files).is_none())
        .map(|call| call.uses)
        .unwrap_or_default();
    for candidate in
        candidates.iter().filter(|candidate| candidate.hints.iter().any(|name| tested.contains(name)))
    {
        let other = candidate.outline.get_or_init(|| outline(&candidate.file));
        let is_new = !classes(other).iter().any(|class| declared.contains(class));
        let name = helper_name(draft, other, &candidate.neighbour.name);
        if is_new && candidate.belongs(other, neighbours) && draft.add(&name, candidate.file.clone())? {
            declared.extend(classes(other));
            first.push(name.clone());
            draft.sources.push(name);
        }
    }

    while let Some((_, file)) = draft.next_unread() {
        let Some(source) = parse(&file) else { continue };
        let user = User::of(&source);
        for candidate in
            candidates.iter().filter(|candidate| candidate.hints.iter().any(|name| user.may_mean(name)))
        {
            let other = candidate.outline.get_or_init(|| outline(&candidate.file));
            let is_new = !classes(other).iter().any(|class| declared.contains(class));
            let is_reflected = classes(other).iter().any(|class| user.strings.contains(&class.as_str()));
            if !is_new || !(user.names_one_of(other) || is_reflected) || !candidate.belongs(other, neighbours)
            {
                continue;
            }
            let name = helper_name(draft, other, &candidate.neighbour.name);
            if draft.add(&name, candidate.file.clone())? {
                declared.extend(classes(other));
                first.extend(is_reflected.then(|| name.clone()));
                draft.sources.push(name);
            }
        }
    }
    if first != draft.sources {
        draft.attempts = vec![first, draft.sources.clone()];
    }
    Ok(())
}

/// The teacher's files without a package join the one that the author's editor chose. A driver
/// gives up the name of its class, such as `Main`, if the author has left in a class of that name.
fn join_package(draft: &mut Draft, main: &Outline) {
    let package = main.package.as_ref().filter(|package| package.split('.').all(is_name));
    for name in draft.required.clone() {
        let file = &draft.files[&name];
        let Some(code) = parse(file).filter(|_| file.role != Role::Own) else { continue };
        let own = Outline::of(&code);
        let is_taken = |class: &str| {
            file.role == Role::Driver
                && [&own, main].iter().all(|file| file.types.iter().any(|own| own == class))
                && own.mains.iter().any(|own| own == class)
        };
        let mut text = code.renamed(&|class| is_taken(class).then(|| format!("{class}_driver")));
        if let Some(package) = package.filter(|_| own.package.is_none()) {
            text.insert_str(0, &format!("package {package}; "));
        }

        let file = file.with_text(text);
        let place = helper_name(draft, &outline(&file), &name);
        draft.files.insert(name.clone(), file);
        draft.rename(&name, &place);
    }
}

/// What a file of the program takes from outside itself.
struct User<'a> {
    package: Option<String>,
    imports: Vec<Import>,
    names: HashSet<&'a str>,
    /// The classes that it declares, nested ones too.
    own: HashSet<&'a str>,
    /// Its strings, if it uses reflection.
    strings: Vec<&'a str>,
}

impl<'a> User<'a> {
    fn of(source: &Parsed<'a>) -> Self {
        let names = source.names();
        let reflects = names.contains("forName") || names.contains("loadClass");
        let declarations = source.nodes().filter(|node| syntax::java::is_type(*node));
        Self {
            package: Outline::of(source).package,
            imports: source.imports(),
            own: declarations
                .filter_map(|node| Some(source.text_of(node.child_by_field_name("name")?)))
                .collect(),
            strings: if reflects { source.string_contents() } else { Vec::new() },
            names,
        }
    }

    fn may_mean(&self, class: &str) -> bool {
        let is_quoted = self.strings.iter().any(|string| string.rsplit('.').next() == Some(class));
        is_quoted || (self.names.contains(class) && !self.own.contains(class))
    }

    fn names_one_of(&self, other: &Outline) -> bool {
        let is_visible = other.package == self.package
            || other.package.as_ref().is_some_and(|own| own.split('.').all(|part| self.names.contains(part)));
        // After `import java.util.Stack`, no `Stack` of the author's is meant.
        let is_from_library = |class: &str| {
            let is_it = |path: &str| path.starts_with("java.") && path.rsplit('.').next() == Some(class);
            other.package.is_none()
                && self.imports.iter().any(|import| matches!(import, Import::Module(path) if is_it(path)))
        };
        is_visible && other.types.iter().any(|class| self.may_mean(class) && !is_from_library(class))
    }
}

impl<'a> Candidate<'a> {
    fn new(neighbour: &'a Neighbour, file: File) -> Self {
        let words: Vec<&str> =
            file.text().split(|c: char| !is_name_part(c)).filter(|word| !word.is_empty()).collect();
        let declaring =
            words.windows(2).filter(|pair| ["class", "interface", "enum", "record"].contains(&pair[0]));
        let hints =
            declaring.map(|pair| pair[1]).chain([places::stem(&neighbour.name)]).map(str::to_owned).collect();
        Self { neighbour, file, hints, outline: OnceCell::new() }
    }

    /// Beside a source, another whole program is someone else's, unless javac itself would find it by its name.
    fn belongs(&self, outline: &Outline, neighbours: &Neighbours) -> bool {
        let name = &self.neighbour.name;
        let is_in_place = places::folder(name) == places::folder(&neighbours.main)
            || outline.package.as_ref().is_some_and(|package| {
                places::folder(name).ends_with(&format!("/{}/", package.replace('.', "/")))
            });
        let is_findable = outline.types.iter().any(|own| own == places::stem(name));
        !outline.is_compact
            && (neighbours.are_own() || (is_in_place && (outline.mains.is_empty() || is_findable)))
    }
}

fn name_lone_file(draft: &mut Draft) {
    let main = outline(&draft.files[draft.main()]);
    name_files(draft, &main);
}

/// Moves the main file and its parts to where `javac` wants them, and settles the class to start.
fn name_files(draft: &mut Draft, main: &Outline) {
    let is_preferred = |class: &&String| Some(*class) == main.public_type.as_ref() || *class == "Main";
    let class = if main.is_compact {
        // The file is the class, and must not be named like one that it declares or uses.
        let is_used = text::has_word(draft.files[draft.main()].text(), "Main");
        if is_used { "CompactMain" } else { "Main" }
    } else {
        let with_main = main.mains.iter().find(is_preferred).or(main.mains.first());
        let class = with_main.or(main.public_type.as_ref()).or(main.types.first());
        class.map(String::as_str).filter(|class| is_name(class)).unwrap_or("Main")
    };
    draft.class = qualified(main, class);
    // The other files of the folder keep their names from it.
    let folder = places::folder(draft.main()).to_owned();
    let inside: Vec<String> =
        draft.files.keys().filter(|name| !draft.sources.contains(name)).cloned().collect();
    for name in inside {
        draft.rename(&name, name.strip_prefix(&folder).unwrap_or(&name));
    }
    let outermost = main.types.iter().find(|own| class == *own || class.starts_with(&format!("{own}$")));
    let name = if main.is_compact { format!("{class}.java") } else { file_name(main, outermost) };
    let own_name = draft.main().to_owned();
    draft.rename(&own_name, &name);
    for part in draft.sources.split_off(1) {
        draft.sources.push(part.clone());
        let own = outline(&draft.files[&part]);
        draft.rename(&part, &helper_name(draft, &own, &part));
    }
    draft.keep_folder("");
}

/// How many folders lie between a source and the top of its packages, if it lies where its package says.
fn levels_to_root(neighbours: &Neighbours, package: &str) -> usize {
    let lies_there =
        || neighbours.source.folder().real_path().is_ok_and(|own| own.ends_with(package.replace('.', "/")));
    if !neighbours.are_own() && lies_there() { package.split('.').count() } else { 0 }
}

/// The path that `javac` insists on. Without a public class, the file is named after `class`.
fn file_name(outline: &Outline, class: Option<&String>) -> String {
    let class = outline.public_type.as_ref().or(class).map(String::as_str).filter(|class| is_name(class));
    format!("{}.java", qualified(outline, class.unwrap_or("Main")).replace('.', "/"))
}

/// A file without a public class keeps its name, which decides whether `javac` finds it by itself.
fn helper_name(draft: &Draft, outline: &Outline, own_name: &str) -> String {
    let own = file_name(outline, Some(&places::stem(own_name).to_owned()));
    if own == own_name || !draft.contains(&own) {
        return own;
    }
    file_name(outline, Some(&format!("Helper{}", draft.files.len())))
}

fn classes(outline: &Outline) -> Vec<String> {
    outline.types.iter().map(|class| qualified(outline, class)).collect()
}

fn qualified(outline: &Outline, class: &str) -> String {
    let package = outline.package.as_ref().filter(|package| package.split('.').all(is_name));
    package.map_or_else(|| class.to_owned(), |package| format!("{package}.{class}"))
}

/// Anything else is a compile error, and must not become a path or a word of a command.
fn is_name(word: &str) -> bool {
    (1..=200).contains(&word.len()) && word.chars().all(is_name_part)
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn outline(file: &File) -> Outline {
    parse(file).map(|source| Outline::of(&source)).unwrap_or_default()
}

fn parse(file: &File) -> Option<Parsed<'_>> {
    Parsed::new(Grammar::named("java")?, file.text())
}
