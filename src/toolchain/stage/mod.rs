//! Gathering the files of a build. The compiler sees these copies and nothing else of the user's,
//! so they are all that the cache key has to cover, and all that `#include` can reach.

mod helpers;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use super::Language;
use super::java::Outline;
use crate::base::code::is_header;
use crate::base::error::{Error, IoContext, Result};
use crate::base::language::Layout;
use crate::base::source::{Source, SourceFile};
use crate::base::units::MIB;
use crate::base::{files, text};
use crate::cache::Key;

/// The main file is built under this name, so that no name of the user's reaches a command line.
pub const PLAIN_STEM: &str = "judge_main";
const MAX_EXECUTABLE_BYTES: u64 = 256 * MIB;
const MAX_FILES: usize = 1000;

#[derive(Clone)]
pub struct Staged {
    pub main: String,
    /// What the compiler is given, the main file first.
    pub sources: Vec<String>,
    /// The Java class to start.
    pub class: String,
    files: BTreeMap<String, Vec<u8>>,
}

impl super::Plan {
    /// The files that the compiler is given, the main one first.
    pub fn sources(&self) -> &[String] {
        &self.staged.sources
    }

    /// The files that are built with the main one, under the names by which it knows them.
    pub fn helpers(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let Staged { files, main, .. } = &self.staged;
        files
            .iter()
            .filter(move |(name, _)| *name != main)
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }
}

impl Staged {
    pub fn read(source: &Source, language: &Language) -> Result<Self> {
        if language.is_executable() {
            return Ok(Self::single(PLAIN_STEM.to_owned(), files::read(&source.main, MAX_EXECUTABLE_BYTES)?));
        }
        let replacement = source.parts.iter().find(|part| part.name == source.name());
        let main_text = text::read(replacement.map_or(&source.main, |part| &part.path))?;
        // The parts of a program may refer to its main file by name.
        let own_name = (!source.parts.is_empty()).then(|| source.name());
        let mut staged = Self::of_text(&main_text, own_name, &files::extension(&source.main), language);
        if let Some(entry) = &source.entry {
            staged.class.clone_from(entry);
        }
        for part in source.parts.iter().filter(|part| part.name != source.name()) {
            let added = staged.add(part, language)?;
            staged.sources.extend(added.filter(|name| is_source(name, language)));
        }
        staged.add_helpers(source, language)?;
        Ok(staged)
    }

    pub fn of_text(text: &str, own_name: Option<String>, extension: &str, language: &Language) -> Self {
        let usual = language
            .extensions
            .first()
            .map_or(if language.layout() == Layout::Python { "py" } else { extension }, String::as_str);
        let is_module = || {
            extension == "mjs"
                || text.lines().any(|line| line.starts_with("import ") || line.starts_with("import{"))
        };
        let name = match language.layout() {
            Layout::Java => {
                let outline = Outline::of(text);
                return Self {
                    class: outline.main_class(),
                    ..Self::single(outline.file_name("Main"), text.into())
                };
            }
            Layout::Node if is_module() => format!("{PLAIN_STEM}.mjs"),
            _ => own_name.unwrap_or_else(|| format!("{PLAIN_STEM}.{usual}")),
        };
        Self::single(name, as_utf8_source(text, language))
    }

    fn single(name: String, content: Vec<u8>) -> Self {
        Self {
            main: name.clone(),
            sources: vec![name.clone()],
            class: String::new(),
            files: [(name, content)].into(),
        }
    }

    /// The same program with another text in its main file.
    pub fn with_main_text(&self, text: &str) -> Self {
        let mut staged = self.clone();
        staged.files.insert(self.main.clone(), text.into());
        staged
    }

    pub fn main_text(&self) -> &str {
        self.text_of(&self.main)
    }

    fn text_of(&self, name: &str) -> &str {
        self.files.get(name).and_then(|content| str::from_utf8(content).ok()).unwrap_or_default()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub fn key(&self) -> Key {
        let names = Key::of("files").value(&(&self.sources, &self.class));
        self.files.iter().fold(names, |key, (name, content)| key.bytes(name).bytes(content)).finish()
    }

    /// Every file may be executed: one can be a script, or the program itself.
    pub fn write_to(&self, dir: &Path) -> Result<()> {
        for (name, content) in &self.files {
            let path = dir.join(name);
            fs::create_dir_all(path.parent().unwrap_or(dir))
                .and_then(|()| fs::write(&path, content))
                .and_then(|()| fs::set_permissions(&path, fs::Permissions::from_mode(0o700)))
                .cannot("write it", &path)?;
        }
        Ok(())
    }

    /// Adds a file and returns its name here, unless that name is taken or leads outside.
    fn add(&mut self, file: &SourceFile, language: &Language) -> Result<Option<String>> {
        if self.files.len() >= MAX_FILES {
            return Err(Error::new(format!("the program has more than {MAX_FILES} files"))
                .path(&file.path)
                .advice("hand in fewer"));
        }
        let Some(mut name) = normalise(Path::new(&file.name)) else { return Ok(None) };
        let mut content = files::read(&file.path, text::MAX_TEXT_BYTES)?;
        if is_source(&name, language) || is_header(&name) {
            let text = text::decode(&content);
            if language.layout() == Layout::Java {
                name = Outline::of(&text).file_name(&files::stem(&file.path));
            }
            content = as_utf8_source(&text, language);
        }
        if self.contains(&name) {
            return Ok(None);
        }
        self.files.insert(name.clone(), content);
        Ok(Some(name))
    }
}

fn is_source(name: &str, language: &Language) -> bool {
    let extension = files::extension(Path::new(name));
    language.extensions.contains(&extension) || (language.layout() == Layout::Python && extension == "py")
}

/// The text is UTF-8 by now, so a Python line that declares another encoding must not count.
fn as_utf8_source(text: &str, language: &Language) -> Vec<u8> {
    let declares = |number: usize, line: &str| {
        number < 2
            && line.trim_start().starts_with('#')
            && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(
            |(number, line)| {
                if language.layout() == Layout::Python && declares(number, line) { "#\n" } else { line }
            },
        )
        .collect::<String>()
        .into_bytes()
}

/// A relative path without `.` and `..`, or `None` if it leads out of its folder.
fn normalise(path: &Path) -> Option<String> {
    let mut inside = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => inside.push(name),
            Component::ParentDir if inside.pop() => {}
            Component::CurDir => {}
            _ => return None,
        }
    }
    Some(files::as_text(inside))
}
