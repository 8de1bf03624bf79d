//! The languages in force, and which one a file is in.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::elf;
use super::error::BuildError;
use super::language::{EXECUTABLE, Language};
use crate::base::error::{Action, Error, IoContext, Result, suggest};
use crate::base::parallel::lock;
use crate::base::{files, paths};
use crate::cache::Derived;
use crate::message::{Message, msg};
use crate::source::language::{LanguageTable, words};
use crate::source::{Helpers, Source, is_build_file, is_in_build_folder};
use crate::syntax::{self, Import};

type Tables = BTreeMap<String, LanguageTable>;

/// The keys that differ on this system.
const OF_THIS_SYSTEM: &str = cfg_select! {
    windows => include_str!("systems/windows.toml"),
    target_os = "macos" => include_str!("systems/macos.toml"),
    _ => "",
};

fn built_in_tables() -> Result<Tables> {
    let read = |text| {
        toml::from_str::<Tables>(text).map_err(|error| Error::judge(Message::verbatim(error.to_string())))
    };
    let mut tables = read(include_str!("languages.toml"))?;
    for (name, own) in read(OF_THIS_SYSTEM)? {
        let common = tables.remove(&name).unwrap_or_default();
        tables.insert(name, own.over(common));
    }
    tables.insert("pypy".to_owned(), tables["pypy"].clone().over(tables["python"].clone()));
    Ok(tables)
}

/// The language that a user's table makes. Its built-in table is taken out of `tables`.
fn configure(name: &str, own: &LanguageTable, tables: &mut Tables) -> Result<Language> {
    let base = tables.remove(name).filter(|_| !stands_alone(name, own));
    if base.is_none() && own.compile.is_none() && own.run.is_none() {
        let choices = suggest(name, tables.keys().map(String::as_str));
        let advice = msg!(toolchain_new_language_needs_command, choices);
        return Err(Error::new(msg!(toolchain_language_unknown, name)).advice(advice));
    }

    let table = own.clone().over(base.clone().unwrap_or_default());
    let built_in = base.map(|base| Language::new(name.to_owned(), base).map(Arc::new)).transpose()?;
    Language::configured(name.to_owned(), table, built_in)
}

/// Go and Pascal were not built in to version 1, so a whole table for one of them inherits nothing.
fn stands_alone(name: &str, own: &LanguageTable) -> bool {
    ["go", "pascal"].contains(&name)
        && own.extensions.is_some()
        && (own.compile.is_some() || own.run.is_some())
}

/// To GCC `.C` is C++, and on Windows it is C. A header such as `<iostream>` shows which is meant.
fn is_cpp_named_as_c(path: &Path) -> bool {
    let is_of_cpp = |import: &Import| matches!(import, Import::Module(header) if !header.contains('.') || header.ends_with("++.h"));
    path.extension().is_some_and(|extension| extension == "C")
        && files::read_text(path).is_ok_and(|code| syntax::possible_includes(&code).iter().any(is_of_cpp))
}

type NameAndFlags = (String, Vec<String>);

pub struct Languages {
    /// Those whose extensions the user set come first, and so win an extension.
    all: Vec<Arc<Language>>,
    /// Each language with the flags that a problem adds.
    flagged: Mutex<HashMap<NameAndFlags, Arc<Language>>>,
}

impl Languages {
    /// The built-in languages under the user's tables, each with its line in `file`.
    pub fn new(user: &BTreeMap<String, (usize, LanguageTable)>, file: &Path) -> Result<Self> {
        let mut tables = built_in_tables()?;
        let mut all = Vec::new();
        for (name, (line, own)) in user {
            let language = configure(name, own, &mut tables).map_err(|error| error.path(file).line(*line))?;
            all.insert(if own.extensions.is_some() { 0 } else { all.len() }, Arc::new(language));
        }
        for (name, table) in tables {
            all.push(Arc::new(Language::new(name, table)?));
        }
        Ok(Self { all, flagged: Mutex::default() })
    }

    /// Has them cache what they learn of sources. It must come before any is handed out.
    pub fn keeping(mut self, derived: &Derived) -> Self {
        self.all.iter_mut().filter_map(Arc::get_mut).for_each(|language| language.derived = derived.clone());
        self
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.all
    }

    pub fn named(&self, name: &str) -> Result<Arc<Language>> {
        let by_name = self.all.iter().find(|language| language.name.eq_ignore_ascii_case(name)).cloned();
        // `c++` and `py` are what people type.
        by_name.or_else(|| self.by_extension(Path::new(&format!("a.{name}")))).ok_or_else(|| {
            Error::new(msg!(toolchain_language_unknown, name))
                .advice(suggest(name, self.all.iter().map(|language| language.name.as_str())))
        })
    }

    /// A language with the flags that a problem has for it. A name that is no language's is an error.
    pub(super) fn with_flags(
        &self,
        language: Arc<Language>,
        all: &BTreeMap<String, Vec<String>>,
    ) -> Result<Arc<Language>> {
        let mut flags = Vec::new();
        for (name, own) in all {
            if self.named(name)?.usual_extension() == language.usual_extension() {
                flags.extend(own.iter().cloned());
            }
        }
        if flags.is_empty() {
            return Ok(language);
        }

        let mut flagged = lock(&self.flagged);
        let key = (language.name.clone(), flags);
        if let Some(known) = flagged.get(&key) {
            return Ok(Arc::clone(known));
        }
        let changed = Arc::new(Language::with_flags(&language, &key.1)?);
        flagged.insert(key, Arc::clone(&changed));
        Ok(changed)
    }

    /// The language that a file's extension names, in any letter case.
    pub fn by_extension(&self, path: &Path) -> Option<Arc<Language>> {
        let extension = paths::extension(path);
        self.all.iter().find(|language| language.extensions.contains(&extension)).cloned()
    }

    /// The language of a source. An executable is known by its content, whatever its name.
    pub fn of(&self, source: &Source) -> Result<Arc<Language>, BuildError> {
        let path = &source.main;
        if source.is_answers {
            return Err(Error::new(msg!(answers_cannot_run)).path(path).into());
        }
        let mut start = Vec::with_capacity(256);
        files::open(path)?.take(256).read_to_end(&mut start).cannot(Action::Read, path)?;
        match elf::runs_here(&start) {
            Some(Ok(())) => return Ok(self.named(EXECUTABLE)?),
            Some(Err(kind)) => {
                return Err(BuildError::Review(
                    Error::new(msg!(toolchain_foreign_executable, kind)).path(path),
                ));
            }
            None => {}
        }
        if let Some(name) = &source.language {
            return self.named(name).map_err(|error| BuildError::NotInstalled(error.path(path)));
        }
        if is_cpp_named_as_c(path) {
            return Ok(self.named("cpp")?);
        }
        let language =
            self.of_project(source).or_else(|| self.by_extension(path)).or_else(|| self.by_shebang(&start));
        language.ok_or_else(|| self.no_language_for(path).into())
    }

    /// Where the main file is a build file: the language of most of the sources. Scripts beside native code only serve it.
    fn of_project(&self, source: &Source) -> Option<Arc<Language>> {
        let Helpers::Among(files) = &source.helpers else { return None };
        let names = files
            .iter()
            .map(|file| &file.name)
            .filter(|name| is_build_file(&source.name()) && !is_in_build_folder(name));
        let found: Vec<Arc<Language>> = names.filter_map(|name| self.by_extension(Path::new(name))).collect();
        let count =
            |language: &&Arc<Language>| found.iter().filter(|other| Arc::ptr_eq(other, language)).count();
        self.all
            .iter()
            .filter(|language| count(language) > 0)
            .min_by_key(|language| (language.table.run.is_some(), std::cmp::Reverse(count(language))))
            .cloned()
    }

    fn no_language_for(&self, path: &Path) -> Error {
        let cause = match paths::extension(path).as_str() {
            "" => msg!(toolchain_no_extension),
            extension => msg!(toolchain_extension_unknown, extension),
        };
        let known = self.all.iter().flat_map(|language| &language.extensions);
        let extensions = known.map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(" ");
        Error::new(cause).path(path).advice(msg!(toolchain_use_known_extension, extensions))
    }

    fn by_shebang(&self, start: &[u8]) -> Option<Arc<Language>> {
        let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?);
        let interpreter =
            line.split_whitespace().map(|word| paths::name(Path::new(word))).find(|word| word != "env")?;
        self.all
            .iter()
            .filter(|language| language.is_for_submissions())
            .find(|language| {
                words(&language.table.run)
                    .first()
                    .is_some_and(|tool| paths::name(Path::new(tool)) == interpreter)
            })
            .cloned()
    }
}
