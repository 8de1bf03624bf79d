//! A Java source tree is built without Maven or Gradle, so it may fail for want of what they would supply.

use std::path::Path;

use regex::Regex;

use super::located::located_errors;
use super::{BuildError, Language, Plan, Toolchain};
use crate::base::error::Error;
use crate::base::{files, paths};
use crate::message::{Message, msg};
use crate::source::Source;
use crate::source::language::Layout;

const BUILD_FILES: [&str; 3] = ["pom.xml", "build.gradle", "build.gradle.kts"];
/// How they name a release of Java.
const RELEASE: &str = r"(?:(?:release|source|java\.version)>\s*|JavaLanguageVersion\.of\(|VERSION_)(\d+)";

impl Toolchain {
    /// A question for the teacher in place of a rejection that the author's own machine would not give.
    pub fn excuse_java_tree(&self, error: BuildError, source: &Source, plan: &Plan) -> BuildError {
        let language = &plan.language;
        let (BuildError::Rejected(said), Layout::Java) = (&error, language.layout()) else { return error };
        // A folder may be known by its makefile, and a plan may be shared with another author's copy.
        let is_code = language.is_source(&source.name());
        let main = if is_code { Some(&*source.main) } else { plan.own_files().find_map(|file| file.path) };
        let Some(recipe) = main.and_then(build_file_of) else { return error };
        let cause = missing_library(said).or_else(|| self.missing_release(&recipe, language));
        cause.map_or(error, |cause| BuildError::Review(Error::new(cause)))
    }

    fn missing_release(&self, recipe: &str, language: &Language) -> Option<Message> {
        let wanted: usize = Regex::new(RELEASE).ok()?.captures(recipe)?[1].parse().ok()?;
        let (version, _) = self.version(language).ok()??;
        let installed: usize = version.split([' ', '.', '-']).find_map(|word| word.parse().ok())?;
        (wanted > installed).then(|| msg!(project_needs_newer_java, wanted, installed))
    }
}

/// The text of the one beside the tree's `src`.
fn build_file_of(main: &Path) -> Option<String> {
    let main = std::path::absolute(main).ok()?;
    let root = main.ancestors().find(|folder| paths::name(folder) == "src")?.parent()?;
    BUILD_FILES.iter().find_map(|name| files::read_text(&root.join(name)).ok())
}

fn missing_library(said: &str) -> Option<Message> {
    let is_foreign = |text: &str| {
        let package = text.strip_prefix("package ").and_then(|rest| rest.strip_suffix(" does not exist"));
        // javac says the same of `system.out`, but that is in no import.
        package.is_some_and(|package| !package.starts_with("java.") && is_imported(package, said))
    };
    let error = located_errors(said).into_iter().find(|error| is_foreign(&error.text))?;
    Some(msg!(project_needs_library, said = error.text))
}

fn is_imported(package: &str, said: &str) -> bool {
    said.lines().any(|line| line.trim_start().starts_with("import ") && line.contains(package))
}
