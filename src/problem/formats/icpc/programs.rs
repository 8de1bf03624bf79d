//! An ICPC package's programs: files or folders, with the package's constants filled in.

use std::path::{Path, PathBuf};

use memchr::memmem;

use super::names;
use crate::base::error::{Error, Result};
use crate::base::{files, paths, scratch, text};
use crate::problem::formats::yaml::Node;
use crate::problem::formats::{languages, package};
use crate::problem::{Building, Config, Protocol, Scale, Tool};
use crate::source::{Source, SourceFile};
use crate::syntax::{Entry, Parsed};

/// The format's languages, installed here or not.
const SOURCES: [&str; 36] = [
    "c", "cc", "cpp", "cxx", "c++", "java", "py", "py2", "py3", "rs", "js", "kt", "cs", "go", "hs", "ml",
    "php", "pl", "rb", "scala", "lisp", "cl", "pas", "d", "fs", "jl", "lua", "nim", "swift", "ts", "zig",
    "sh", "adb", "dart", "ctd", "viva",
];

/// Files that lie beside programs and are none themselves.
const NOT_PROGRAMS: [&str; 14] =
    ["h", "hh", "hpp", "o", "exe", "class", "pyc", "md", "txt", "in", "out", "ans", "yaml", "pdf"];

pub struct PackagePrograms<'a> {
    dir: &'a Path,
    legacy: bool,
    config: &'a Config,
    /// Each as `{{name}}` and its value.
    constants: Vec<(String, String)>,
}

impl<'a> PackagePrograms<'a> {
    pub fn new(dir: &'a Path, yaml: &Node, legacy: bool, config: &'a Config) -> Result<Self> {
        let mut constants = Vec::new();
        for constant in yaml.get("constants").map_or(&[][..], Node::entries) {
            let name = &constant.key;
            let value = constant.get("value").unwrap_or(constant).text()?;
            constants.push((format!("{{{{{name}}}}}"), value.to_owned()));
            constants.push((format!("{{{{{name}.value}}}}"), value.to_owned()));
            for variant in constant.entries() {
                constants.push((format!("{{{{{name}.{}}}}}", variant.key), variant.text()?.to_owned()));
            }
        }
        Ok(Self { dir, legacy, config, constants })
    }

    pub fn set_languages(&self, rules: &mut Building, yaml: &Node) -> Result<()> {
        rules.prefers_pypy = true;
        let allowed = yaml.read_key("languages", Node::words)?.filter(|names| names != &["all"]);
        rules.allowed = allowed.map(|names| names.iter().map(|name| languages::our_name(name)).collect());
        for folder in
            names::list(&package::resolve(self.dir, "include")?)?.into_iter().filter(|path| path.is_dir())
        {
            let included = self.filled_files(names::files_below(&folder)?)?;
            rules.included.insert(languages::our_name(&paths::name(&folder)), included);
        }
        Ok(())
    }

    pub fn input_validators(&self) -> Result<Vec<Tool>> {
        let mut tools = Vec::new();
        for path in [
            list(&package::resolve(self.dir, "input_validators")?)?,
            list(&package::resolve(self.dir, "input_format_validators")?)?,
        ]
        .concat()
        {
            // Under their own interpreters, scripts for checktestdata and VIVA exit with 0, as testlib's validators do.
            let is_script = ["ctd", "viva"].contains(&paths::extension(&path).as_str());
            let tool = match paths::extension(&path) == "ctd" && !self.has_language_for("ctd") {
                true => self.tool(&path, Protocol::Icpc)?.map(|tool| Tool {
                    source: languages::written_in("checktestdata", tool.source.clone()),
                    ..tool
                }),
                false => self.tool(&path, if is_script { Protocol::Testlib } else { Protocol::Icpc })?,
            };
            tools.extend(tool.map(|tool| Tool { files: tool.source.parts.clone(), ..tool }));
        }
        Ok(tools)
    }

    /// Whether `judge.toml` says how to run such files.
    fn has_language_for(&self, extension: &str) -> bool {
        let mut lists = self.config.languages.values().filter_map(|(_, table)| table.extensions.as_ref());
        lists.any(|list| list.0.iter().any(|own| own.trim_start_matches('.') == extension))
    }

    pub fn output_validators(&self) -> Result<Vec<Tool>> {
        let single = package::resolve(self.dir, "output_validator")?;
        let paths = match list(&single)?.as_slice() {
            [] => list(&package::resolve(self.dir, "output_validators")?)?,
            [nested] if nested.is_dir() => vec![nested.clone()],
            _ => vec![single],
        };
        paths.iter().filter_map(|path| self.tool(path, Protocol::Icpc).transpose()).collect()
    }

    fn tool(&self, path: &Path, protocol: Protocol) -> Result<Option<Tool>> {
        let script = ["build", "run"].into_iter().find(|name| path.join(name).is_file());
        let source = self.source(path, script)?;
        let source = source
            .map(|source| if script.is_some() { languages::written_in("script", source) } else { source });
        Ok(source.map(|source| Tool::new(source, protocol, Scale::PassFail)))
    }

    /// The program in a file or a folder; `entry` names a folder's main file or class.
    pub fn source(&self, path: &Path, entry: Option<&str>) -> Result<Option<Source>> {
        let mut all = match path.is_dir() {
            true => names::files_below(path)?,
            false => vec![SourceFile { name: paths::name(path), path: path.to_owned() }],
        };
        let Some(main) = (if path.is_dir() { main_file(&all, entry)? } else { Some(0) }) else {
            return Ok(None);
        };
        all.swap(0, main);
        let mut parts = self.filled_files(all)?;
        let main = parts.remove(0);
        // Parts are named from the main file's folder.
        if let Some((folder, _)) = main.name.rsplit_once('/') {
            let prefix = format!("{folder}/");
            parts.iter_mut().for_each(|part| {
                part.name = part.name.strip_prefix(&prefix).unwrap_or(&part.name).to_owned()
            });
        }
        let language = self.language(&main.path)?;
        let entry = entry.filter(|_| paths::extension(&main.path) == "java").map(str::to_owned);
        let source = Source { parts, entry, ..package::program(main.path, self.config) };
        Ok(Some(match language {
            Some(name) => languages::written_in(name, source),
            None => source,
        }))
    }

    /// The language, where the format reads an extension differently than we do.
    fn language(&self, main: &Path) -> Result<Option<&'static str>> {
        let asks_for_python2 = || {
            let code = files::read_text(main)?;
            Ok::<_, Error>(
                code.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2")),
            )
        };
        let language = match main.extension().and_then(|extension| extension.to_str()) {
            Some("C" | "c++") => "cpp",
            Some("py3") => "python",
            Some("py2") => "python2",
            Some("py") if self.legacy && asks_for_python2()? => "python2",
            _ => return Ok(None),
        };
        Ok(Some(language))
    }

    /// A settings file, with the constants filled in.
    pub fn settings(&self, path: &Path) -> Result<Node> {
        let file = SourceFile { name: paths::name(path), path: path.to_owned() };
        Node::read(&self.filled_files(vec![file])?[0].path)
    }

    /// The files themselves, or copies of them all if one names a constant.
    fn filled_files(&self, originals: Vec<SourceFile>) -> Result<Vec<SourceFile>> {
        if self.constants.is_empty() {
            return Ok(originals);
        }
        let contents = originals
            .iter()
            .map(|file| files::read(&file.path, text::MAX_TEXT_BYTES))
            .collect::<Result<Vec<_>>>()?;
        let filled: Vec<Vec<u8>> = contents.iter().map(|bytes| self.fill(bytes)).collect();
        if filled == contents {
            return Ok(originals);
        }
        // Each copy keeps its place in the package, so that messages about it can be placed.
        let folder = scratch::dir("package")?.keep().join(paths::name(self.dir));
        let copy = |(file, bytes): (SourceFile, Vec<u8>)| {
            let path = folder.join(paths::below(self.dir, &file.path));
            files::write(&path, bytes).map(|()| SourceFile { path, ..file })
        };
        originals.into_iter().zip(filled).map(copy).collect()
    }

    fn fill(&self, mut rest: &[u8]) -> Vec<u8> {
        let mut filled = Vec::with_capacity(rest.len());
        while let Some(start) = memmem::find(rest, b"{{") {
            let named = self.constants.iter().find(|(name, _)| rest[start..].starts_with(name.as_bytes()));
            let (length, value) = named.map_or((1, "{"), |(name, value)| (name.len(), value));
            filled.extend(rest[..start].iter().chain(value.as_bytes()));
            rest = &rest[start + length..];
        }
        filled.extend(rest);
        filled
    }
}

/// The files and folders in a folder that may be programs.
pub fn list(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = names::list(dir)?;
    paths.retain(|path| {
        let name = paths::name(path);
        let is_note = ["readme", "makefile", "license"].contains(&name.to_lowercase().as_str());
        !is_note && (path.is_dir() || !NOT_PROGRAMS.contains(&paths::extension(path).as_str()))
    });
    Ok(paths)
}

fn main_file(all: &[SourceFile], entry: Option<&str>) -> Result<Option<usize>> {
    let is_entry = |file: &SourceFile| {
        entry.is_some_and(|entry| {
            file.name == entry || Some(paths::stem(&file.path).as_str()) == entry.rsplit('.').next()
        })
    };
    let exact = all.iter().position(|file| Some(file.name.as_str()) == entry);
    let sources: Vec<usize> = (0..all.len())
        .filter(|&index| SOURCES.contains(&paths::extension(&all[index].path).as_str()))
        .collect();
    let called = |stem: &str| {
        sources.iter().copied().find(|&index| paths::stem(&all[index].path).eq_ignore_ascii_case(stem))
    };
    let named = exact.or(sources.iter().copied().find(|&index| is_entry(&all[index])));
    if let Some(index) = named.or_else(|| called("__main__")).or_else(|| called("main")) {
        return Ok(Some(index));
    }
    let entries = sources.iter().map(|&index| entry_of(&all[index].path)).collect::<Result<Vec<_>>>()?;
    for wanted in [Entry::Main, Entry::TopLevel] {
        if let Some(place) = entries.iter().position(|entry| *entry == wanted) {
            return Ok(Some(sources[place]));
        }
    }
    // A language that the format does not list may still be one that `judge.toml` defines.
    let other = || all.iter().position(|file| !NOT_PROGRAMS.contains(&paths::extension(&file.path).as_str()));
    Ok(sources.first().copied().or_else(other))
}

/// Whether a source starts a program. Without a grammar, a word must tell: `main`, or Pascal's `program`.
fn entry_of(path: &Path) -> Result<Entry> {
    let code = files::read_text(path)?;
    let starts = |word: &str| ["main", "program"].iter().any(|start| start.eq_ignore_ascii_case(word));
    Ok(match Parsed::of_file(path, &code) {
        Some(parsed) => parsed.entry(),
        None if text::words(&code).any(starts) => Entry::Main,
        None => Entry::Absent,
    })
}
