//! The languages in force, and which one a file is in.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::health::Health;
use super::installed::Installed;
use super::{BuildError, elf};
use crate::base::error::{Error, IoContext, Result, suggest};
use crate::base::toml_file::Words;
use crate::base::{files, paths};
use crate::source::Source;
use crate::source::language::{LanguageTable, Layout};
use crate::syntax::{self, Import};

const EXECUTABLE: &str = "executable";
const SCRIPT: &str = "script";
const PLACEHOLDERS: [&str; 10] = [
    "source",
    "sources",
    "binary",
    "flags",
    "dir",
    "class",
    "libraries",
    "memory_mib",
    "heap_mib",
    "stack_kib",
];

pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub time_factor: f64,
    /// Bytes added to the memory limit, for the runtime itself.
    pub memory_extra: u64,
    /// Words on standard error that make a crash MLE.
    pub out_of_memory: Vec<String>,
    pub(super) table: LanguageTable,
    /// The user has a table for it.
    is_configured: bool,
    /// The built-in language that the user's table changes, if it does.
    pub(super) built_in: Option<Arc<Language>>,
    installed: OnceLock<Result<Arc<Installed>>>,
    /// Set once the example program has been tried.
    pub(super) health: OnceLock<Result<Health>>,
    /// Set once a submission has shown that commands which the example fails are sound.
    pub(super) shown_to_work: OnceLock<()>,
    /// What building the `warm_up` program left in the compiler's home folder.
    pub(super) warm_home: OnceLock<Result<PathBuf>>,
}

impl Language {
    fn new(name: String, table: LanguageTable) -> Result<Self> {
        let time_factor = table.time_factor.unwrap_or(1.0);
        if !(0.1..=100.0).contains(&time_factor) {
            return Err(Error::new(format!("`time_factor` of {name} is {time_factor}"))
                .advice("give a factor from 0.1 to 100"));
        }
        if words(&table.compile).is_empty() && words(&table.run).is_empty() {
            return Err(Error::new(format!("the language `{name}` has no command"))
                .advice("give it `compile`, `run` or both"));
        }
        let used =
            words(&table.compile).iter().chain(words(&table.run)).flat_map(|word| word.split('{').skip(1));
        let is_name = |name: &&str| {
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
        };
        if let Some(unknown) = used
            .filter_map(|rest| Some(rest.split_once('}')?.0))
            .filter(is_name)
            .find(|name| !PLACEHOLDERS.contains(name))
        {
            return Err(Error::new(format!("unknown placeholder `{{{unknown}}}`"))
                .advice(suggest(unknown, PLACEHOLDERS)));
        }
        Ok(Self {
            name,
            extensions: words(&table.extensions)
                .iter()
                .map(|extension| extension.trim_start_matches('.').to_lowercase())
                .collect(),
            time_factor,
            memory_extra: table.memory_extra.map_or(0, |size| size.0),
            out_of_memory: table.out_of_memory.clone().unwrap_or_default(),
            table,
            is_configured: false,
            built_in: None,
            installed: OnceLock::new(),
            health: OnceLock::new(),
            shown_to_work: OnceLock::new(),
            warm_home: OnceLock::new(),
        })
    }

    pub fn layout(&self) -> Layout {
        self.table.layout.unwrap_or_default()
    }

    pub fn is_executable(&self) -> bool {
        self.layout() == Layout::Executable
    }

    /// False for the built-in entries that only run a finished executable or a package's script.
    pub fn is_for_submissions(&self) -> bool {
        ![EXECUTABLE, SCRIPT].contains(&self.name.as_str())
    }

    pub(super) fn is_script(&self) -> bool {
        self.name == SCRIPT
    }

    /// Whether the words of `compile` are ours, which must give way to the user's flags.
    pub(super) fn has_built_in_compile(&self) -> bool {
        self.built_in.as_ref().is_some_and(|built_in| built_in.table.compile == self.table.compile)
            || !self.is_configured
    }

    /// `compile`, less those of our own words that would overrule or clash with the user's flags.
    pub(super) fn compile_command(&self) -> Vec<String> {
        let mut command = words(&self.table.compile).to_vec();
        let flags = if self.has_built_in_compile() { words(&self.table.flags) } else { &[] };
        if flags.iter().any(|flag| flag == "-Werror" || flag == "-pedantic-errors") {
            command.retain(|word| !word.starts_with("-Wno-"));
        }
        if flags.iter().any(|flag| flag.starts_with("--edition")) {
            command.retain(|word| !word.starts_with("--edition"));
        }
        command
    }

    pub(super) fn installed(&self) -> Result<Arc<Installed>> {
        self.installed.get_or_init(|| Installed::find(self).map(Arc::new)).clone()
    }
}

pub(super) fn words(key: &Option<Words>) -> &[String] {
    key.as_ref().map_or(&[], |words| &words.0)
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

pub struct Languages {
    /// Those whose extensions the user set come first, and so win an extension.
    all: Vec<Arc<Language>>,
}

impl Languages {
    /// The built-in languages under the user's tables, each with its line in `file`.
    pub fn new(user: &BTreeMap<String, (usize, LanguageTable)>, file: &Path) -> Result<Self> {
        let mut tables: BTreeMap<String, LanguageTable> = toml::from_str(include_str!("languages.toml"))
            .map_err(|error| Error::judge(error.to_string()))?;
        tables.insert("pypy".to_owned(), tables["pypy"].clone().over(tables["python"].clone()));
        let mut all = Vec::new();
        for (name, (line, own)) in user {
            let in_file = |error: Error| error.path(file).line(*line);
            let base = tables.remove(name).filter(|_| !stands_alone(name, own));
            if base.is_none() && own.compile.is_none() && own.run.is_none() {
                let advice = format!(
                    "{} A new language needs `compile` or `run`",
                    suggest(name, tables.keys().map(String::as_str)).worded()
                );
                return Err(in_file(Error::new(format!("unknown language `{name}`")).advice(advice)));
            }
            let table = own.clone().over(base.clone().unwrap_or_default());
            let built_in = base.map(|base| Language::new(name.clone(), base).map(Arc::new)).transpose()?;
            let language = Language {
                is_configured: true,
                built_in,
                ..Language::new(name.clone(), table).map_err(in_file)?
            };
            all.insert(if own.extensions.is_some() { 0 } else { all.len() }, Arc::new(language));
        }
        for (name, table) in tables {
            all.push(Arc::new(Language::new(name, table)?));
        }
        Ok(Self { all })
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.all
    }

    pub fn named(&self, name: &str) -> Result<Arc<Language>> {
        let by_name = self.all.iter().find(|language| language.name.eq_ignore_ascii_case(name)).cloned();
        // `c++` and `py` are what people type.
        by_name.or_else(|| self.by_extension(Path::new(&format!("a.{name}")))).ok_or_else(|| {
            Error::new(format!("unknown language `{name}`"))
                .advice(suggest(name, self.all.iter().map(|language| language.name.as_str())))
        })
    }

    /// The language that a file's extension names, in any letter case.
    pub fn by_extension(&self, path: &Path) -> Option<Arc<Language>> {
        let extension = paths::extension(path);
        self.all.iter().find(|language| language.extensions.contains(&extension)).cloned()
    }

    /// The language of a source. An executable is known by its content, whatever its name.
    pub fn of(&self, source: &Source) -> Result<Arc<Language>, BuildError> {
        let path = &source.main;
        let mut start = Vec::new();
        files::open(path)?.take(256).read_to_end(&mut start).cannot("read it", path)?;
        match elf::runs_here(&start) {
            Some(Ok(())) => return Ok(self.named(EXECUTABLE)?),
            Some(Err(kind)) => {
                let cause = format!("this is {kind}, which cannot run on this machine");
                return Err(BuildError::Review(
                    Error::new(cause).path(path).advice("ask for the source code"),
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
        self.by_extension(path).or_else(|| self.by_shebang(&start)).ok_or_else(|| {
            let known: Vec<&str> =
                self.all.iter().flat_map(|language| &language.extensions).map(String::as_str).collect();
            let cause = match paths::extension(path).as_str() {
                "" => "the file has no extension and is no executable".to_owned(),
                extension => format!("no language has the extension .{extension}"),
            };
            let advice = format!("use one of .{}, or add the language to judge.toml", known.join(" ."));
            Error::new(cause).path(path).advice(advice).into()
        })
    }

    fn by_shebang(&self, start: &[u8]) -> Option<Arc<Language>> {
        let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?);
        let interpreter =
            line.split_whitespace().map(|word| paths::name(Path::new(word))).find(|word| word != "env")?;
        self.all
            .iter()
            .find(|language| {
                words(&language.table.run)
                    .first()
                    .is_some_and(|tool| paths::name(Path::new(tool)) == interpreter)
            })
            .cloned()
    }
}
