//! Finding JUnit and its companions where people have them: with the problem, on `CLASSPATH`, in the
//! system's folder, or in Maven's or Gradle's store.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::error::{Error, Result};
use crate::base::{paths, text};
use crate::message::msg;

pub(super) struct Library {
    pub name: &'static str,
    /// Each jar that it needs, by the names that the jar may have, without the version.
    needs: &'static [&'static [&'static str]],
    /// Taken if they are there.
    extras: &'static [&'static str],
    /// The folders of its groups in Maven's store.
    groups: &'static [&'static str],
    debian_package: &'static str,
}

/// It holds all of JUnit 5 and 4.
const STANDALONE: &str = "junit-platform-console-standalone";

pub(super) const JUNIT_4: Library = Library {
    name: "JUnit 4",
    needs: &[&["junit4", "junit", STANDALONE], &["hamcrest", "hamcrest-all", "hamcrest-core", STANDALONE]],
    extras: &["hamcrest-library"],
    groups: &["junit", "org/hamcrest"],
    debian_package: "junit4",
};

pub(super) const JUNIT_5: Library = Library {
    name: "JUnit 5",
    needs: &[
        &["junit-jupiter-api", STANDALONE],
        &["junit-jupiter-engine", STANDALONE],
        &["junit-platform-commons", STANDALONE],
        &["junit-platform-engine", STANDALONE],
        &["junit-platform-launcher", STANDALONE],
        &["opentest4j", STANDALONE],
    ],
    extras: &["junit-jupiter-params", "apiguardian-api", "univocity-parsers"],
    groups: &["org/junit/jupiter", "org/junit/platform", "org/opentest4j", "org/apiguardian"],
    debian_package: "junit5",
};

/// Lets JUnit 5 run the cases of JUnit 4.
pub(super) const VINTAGE: Library = Library {
    name: "JUnit Vintage",
    needs: &[&["junit-vintage-engine", STANDALONE]],
    extras: &[],
    groups: &["org/junit/vintage"],
    debian_package: "junit5",
};

pub(super) const ASSERTJ: Library = Library {
    name: "AssertJ",
    needs: &[&["assertj-core"]],
    extras: &["byte-buddy"],
    groups: &["org/assertj", "net/bytebuddy"],
    debian_package: "libassertj-core-java",
};

pub(super) const HAMCREST: Library = Library {
    name: "Hamcrest",
    needs: &[&["hamcrest", "hamcrest-all", "hamcrest-core", STANDALONE]],
    extras: &["hamcrest-library"],
    groups: &["org/hamcrest"],
    debian_package: "libhamcrest-java",
};

impl Library {
    /// Its jars, all from one place, so that their versions fit together. `own` are the problem's jars.
    pub(super) fn find(&self, own: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let home = std::env::home_dir().unwrap_or_default();
        let in_store = |store: &str, separator: &str| {
            let folders =
                self.groups.iter().map(|group| home.join(store).join(group.replace('/', separator)));
            folders.flat_map(|folder| jars_below(&folder)).collect()
        };
        let places: [&dyn Fn() -> Vec<PathBuf>; 5] = [
            &|| own.to_vec(),
            &on_class_path,
            &|| jars_below(Path::new("/usr/share/java")),
            &|| in_store(".m2/repository", "/"),
            &|| in_store(".gradle/caches/modules-2/files-2.1", "."),
        ];
        let missing =
            || Error::judge(msg!(suite_library_missing, name = self.name, package = self.debian_package));
        places.iter().find_map(|jars| self.among(&jars())).ok_or_else(missing)
    }

    fn among(&self, jars: &[PathBuf]) -> Option<Vec<PathBuf>> {
        let newest = |name: &&str| {
            let versions = jars.iter().filter(|jar| is_version_of(name, &paths::stem(jar)));
            versions.max_by(|a, b| text::natural_order(&paths::stem(a), &paths::stem(b))).cloned()
        };
        let needed: Option<Vec<PathBuf>> =
            self.needs.iter().map(|names| names.iter().find_map(newest)).collect();
        Some(needed?.into_iter().chain(self.extras.iter().filter_map(newest)).collect())
    }
}

fn is_version_of(name: &str, stem: &str) -> bool {
    let is_version = |rest: &str| {
        rest.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let holds_classes = !stem.ends_with("-sources") && !stem.ends_with("-javadoc");
    holds_classes && stem.strip_prefix(name).is_some_and(|rest| rest.is_empty() || is_version(rest))
}

fn on_class_path() -> Vec<PathBuf> {
    let class_path = std::env::var_os("CLASSPATH").unwrap_or_default();
    let entries = std::env::split_paths(&class_path).filter_map(|entry| std::path::absolute(entry).ok());
    let jars = entries.flat_map(|entry| match entry.parent() {
        Some(folder) if entry.ends_with("*") => jars_below(folder),
        _ if entry.is_file() => vec![entry],
        _ => Vec::new(),
    });
    jars.collect()
}

pub fn jars_below(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).max_depth(4).sort_by_file_name().into_iter().flatten();
    entries
        .map(walkdir::DirEntry::into_path)
        .filter(|path| paths::extension(path) == "jar" && path.is_file())
        .collect()
}
