//! JUnit 4 and 5.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::jars::{ASSERTJ, HAMCREST, JUNIT_4, JUNIT_5, VINTAGE};
use super::runner::{Pair, RunFolder, Runner, write_file, write_files};
use crate::base::error::Result;
use crate::base::{files, paths};
use crate::sandbox::{Command, Limits};
use crate::source::language::words;
use crate::source::suite::Edition;
use crate::syntax::{Grammar, Parsed, java::Outline};
use crate::toolchain::language::Language;
use crate::toolchain::{BuildError, Toolchain, step};

const REPORT: &str = include_str!("harness/Report.java");
const HARNESS_4: &str = include_str!("harness/JUnit4.java");
const HARNESS_5: &str = include_str!("harness/JUnit5.java");

/// A case runs for too short a time to gain from the optimising compiler.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

/// As under Maven and Gradle. Without it, a case that uses `assert` would always pass.
const WITH_ASSERTIONS: &str = "-ea";

pub(super) struct JUnit {
    pub version: u8,
}

impl Runner for JUnit {
    fn libraries(&self, edition: &Edition, _: &Language, own: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mentions = |name: &str| edition.files_ending_in(".java").any(|file| file.text().contains(name));
        let is_mixed = self.version == 5 && (mentions("org.junit.Test") || mentions("org.junit.*"));
        let wanted = [
            (JUNIT_5, self.version == 5),
            (JUNIT_4, self.version == 4 || is_mixed || mentions("org.junit.Assert")),
            (VINTAGE, is_mixed),
            (ASSERTJ, mentions("org.assertj")),
            (HAMCREST, mentions("org.hamcrest")),
        ];

        let mut jars = own.to_vec();
        for (library, _) in wanted.iter().filter(|(_, is_wanted)| *is_wanted) {
            let found: Vec<PathBuf> =
                library.find(own)?.into_iter().filter(|jar| !jars.contains(jar)).collect();
            jars.extend(found);
        }
        Ok(jars)
    }

    fn build(&self, toolchain: &Toolchain, pair: Pair, dir: &Path) -> Result<(), BuildError> {
        let harness = if self.version == 4 { HARNESS_4 } else { HARNESS_5 };
        let mut sources = vec![
            ("judge/Report.java".to_owned(), REPORT.to_owned()),
            (format!("judge/JUnit{}.java", self.version), harness.to_owned()),
        ];
        let package = adopted_package(pair).map(|package| format!("package {package}; ")).unwrap_or_default();
        let own = pair.edition.files_ending_in(".java");
        sources.extend(own.map(|file| (file.name.clone(), format!("{package}{}", file.text()))));
        for (name, text) in &sources {
            write_file(&dir.join(name), text.as_bytes(), false)?;
        }

        let plan = &pair.program.plan;
        let mut flags: Vec<OsString> = words(&plan.language.table.flags).iter().map(OsString::from).collect();
        flags.extend(["-Xlint:none".into(), "-cp".into(), class_path(pair, dir)]);
        let names: Vec<String> = sources.into_iter().map(|(name, _)| name).collect();
        pair.compile(toolchain, step::compiler_command(plan, dir, &flags, &names, ""), dir)
    }

    fn command(
        &self,
        pair: Pair,
        built: &Path,
        folder: &RunFolder,
        selector: Option<&str>,
        limits: Limits,
    ) -> Result<Command> {
        let work = folder.work();
        pair.copy_submission(&work)?;
        write_files(pair.edition.files.iter().filter(|file| !file.name.ends_with(".java")), &work)?;

        let temporary = OsString::from_iter(["-Djava.io.tmpdir=".into(), OsString::from(folder.temporary())]);
        let package = format!("-Djudge.package={}", adopted_package(pair).unwrap_or_default());
        let values = |name: &str| match name {
            "dir" => Some(vec![class_path(pair, built)]),
            "class" => Some(vec![
                QUICK_START.into(),
                WITH_ASSERTIONS.into(),
                temporary.clone(),
                package.clone().into(),
                format!("judge.JUnit{}", self.version).into(),
            ]),
            _ => None,
        };
        let mut command = pair.interpreter(limits, &work, &values);
        command.argv.extend([folder.report().into(), OsString::from(selector.unwrap_or_default())]);
        command.argv.extend(classes(built)?);
        Ok(command)
    }
}

/// An editor puts a student's class into a package of its own choice. A suite without one joins it there.
fn adopted_package(pair: Pair) -> Option<String> {
    let package_of = |text: &str| Outline::of(&Parsed::new(Grammar::named("java")?, text)?).package;
    let package = package_of(pair.program.plan.text())?;
    pair.edition.files_ending_in(".java").all(|file| package_of(file.text()).is_none()).then_some(package)
}

/// The submission comes last, so that no class of its own stands in for the suite's or JUnit's.
fn class_path(pair: Pair, built: &Path) -> OsString {
    let libraries = pair.edition.libraries.iter().map(PathBuf::as_path);
    let entries = [built].into_iter().chain(libraries).chain([pair.program.folder(), Path::new(".")]);
    std::env::join_paths(entries).unwrap_or_default()
}

/// The suite's classes, in a fixed order.
fn classes(built: &Path) -> Result<Vec<OsString>> {
    let mut found = files::walk(built, files::MAX_DEPTH)?;
    found.retain(|path| paths::extension(path) == "class");
    found.sort();

    let name = |path: &PathBuf| {
        let inside = path.strip_prefix(built).unwrap_or(path).with_extension("");
        inside.iter().collect::<Vec<_>>().join(".".as_ref())
    };
    Ok(found.iter().map(name).collect())
}
