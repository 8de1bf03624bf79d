//! A program as files on disk, before anything is known of its language.

use std::path::{Path, PathBuf};

use super::files;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// The file that holds the entry point.
    pub main: PathBuf,
    /// Files that are always built with it; one named like the main file replaces it.
    pub parts: Vec<SourceFile>,
    /// Files that join the build only if the program names them.
    pub helpers: Helpers,
    /// Folders searched for headers such as `testlib.h`.
    pub include: Vec<PathBuf>,
    /// The language's name, where the extension is not to decide.
    pub language: Option<String>,
    /// The Java class to start, where the source is not to decide.
    pub entry: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceFile {
    /// The name by which the program knows the file: relative to the main file's folder, with `/`.
    pub name: String,
    pub path: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Helpers {
    /// Regular files in the main file's folder and below it.
    Beside,
    /// Only these: a student's other files, where the folder may hold other people's work.
    Among(Vec<SourceFile>),
}

impl Source {
    pub fn new(main: impl Into<PathBuf>) -> Self {
        Self {
            main: main.into(),
            parts: Vec::new(),
            helpers: Helpers::Beside,
            include: Vec::new(),
            language: None,
            entry: None,
        }
    }

    /// The main file's own name.
    pub fn name(&self) -> String {
        files::name(&self.main)
    }

    pub fn folder(&self) -> &Path {
        self.main.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }
}
