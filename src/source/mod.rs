//! A program as files on disk, and the settings of a language: what problems and the toolchain both speak of.

mod folder;
mod harness;
pub mod include;
pub mod language;
mod provided;
pub mod suite;

use std::path::{Path, PathBuf};

pub use folder::{files_of, is_build_file, is_in_build_folder, likeliest_main};
pub use harness::{Answers, Caller, Harness, Project, ProvidedText};

use crate::base::encoding::Encoding;
use crate::base::paths;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// The file that holds the entry point.
    pub main: PathBuf,
    /// The main file's path in its author's work, such as `sum/src/main.c`, where the disk has another.
    pub place: Option<String>,
    /// The encoding of its files, if the user states it. A BOM or a Python coding line comes first.
    pub encoding: Option<Encoding>,
    /// Files that are always built with it; one named like the main file replaces it.
    pub parts: Vec<SourceFile>,
    /// Files that join the build only if the program names them.
    pub helpers: Helpers,
    /// Folders searched for headers such as `testlib.h`.
    pub include: Vec<PathBuf>,
    /// The real paths of folders that are not searched, though they may lie inside one of those.
    pub private: Vec<PathBuf>,
    /// The language's name, where the extension is not to decide.
    pub language: Option<String>,
    /// The Java class to start, where the source is not to decide.
    pub entry: Option<String>,
    /// Flags such as `-std=gnu++20`, of which the first that builds it is used; none for the language's own.
    pub standards: Vec<&'static str>,
    pub variant: Variant,
    /// What the problem puts round it.
    pub harness: Harness,
    /// It is no program but the answers to an output-only problem: `helpers` has them, and `main` is where they lie.
    pub is_answers: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct SourceFile {
    /// The name by which the program knows the file, with `/`. A part's starts at the main file's
    /// folder, and a helper's where [`Source::place`] starts.
    pub name: String,
    /// A cache key takes its content, not where that lies.
    #[serde(skip)]
    pub path: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Helpers {
    /// Regular files in the main file's folder and below it.
    Beside,
    /// Only these: a student's other files, where the folder may hold other people's work.
    Among(Vec<SourceFile>),
}

/// One of the programs that an author may have meant by the same files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Likeliest,
    /// With this encoding for each file that it fits and whose own is not stated.
    ReadAs(Encoding),
    /// With the sources' bytes as they are, not converted to UTF-8.
    Bytes,
    /// Without this helper, so that another that defines the same functions is linked.
    Without(PathBuf),
    /// With the author's data files that it names. It may as well look for them only to test itself.
    WithData,
    /// With more or fewer of a called script's top-level statements.
    TopLevel(TopLevel),
}

/// How many of a called script's top-level statements are run. Those that evidently test it never are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TopLevel {
    Most,
    /// Those that seem to set up what its functions need.
    Likeliest,
    /// Of those, none after the last function that alters a global or may hide a built-in one.
    Least,
}

impl Source {
    pub fn new(main: impl Into<PathBuf>) -> Self {
        Self {
            main: main.into(),
            place: None,
            encoding: None,
            parts: Vec::new(),
            helpers: Helpers::Beside,
            include: Vec::new(),
            private: Vec::new(),
            language: None,
            entry: None,
            standards: Vec::new(),
            variant: Variant::Likeliest,
            harness: Harness::default(),
            is_answers: false,
        }
    }

    pub fn of_answers(place: &Path, files: Vec<SourceFile>) -> Self {
        Self { is_answers: true, helpers: Helpers::Among(files), ..Self::new(place) }
    }

    /// `None` for a program.
    pub fn answer_files(&self) -> Option<&[SourceFile]> {
        match &self.helpers {
            Helpers::Among(files) if self.is_answers => Some(files),
            _ => None,
        }
    }

    pub fn as_variant(&self, variant: Variant) -> Self {
        Self { variant, ..self.clone() }
    }

    /// Has one of the author's other files be the main one.
    pub fn make_main(&mut self, file: SourceFile) {
        let old =
            SourceFile { name: self.place.clone().unwrap_or_else(|| self.name()), path: self.main.clone() };
        if let Helpers::Among(others) = &mut self.helpers
            && !others.contains(&old)
        {
            others.push(old);
        }
        (self.main, self.place) = (file.path, Some(file.name));
    }

    /// The main file's own name.
    pub fn name(&self) -> String {
        paths::name(self.place.as_ref().map_or(&self.main, Path::new))
    }

    pub fn folder(&self) -> &Path {
        self.main.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }
}
