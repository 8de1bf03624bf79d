//! Rust's `#[test]`.
//!
//! A suite is what Cargo calls an integration test, and has `use adder::...`. One with `mod adder;`
//! is compiled with the submission's source instead.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::runner::{Pair, RunFolder, Runner, start_of, write_file, write_files};
use crate::base::error::Result;
use crate::base::text;
use crate::sandbox::{Command, Limits};
use crate::source::language::words;
use crate::source::suite::{CaseOutcome, Edition, Record, Records, SuiteFile};
use crate::syntax::suite::without_own_tests;
use crate::toolchain::{BuildError, Toolchain, step};

const BINARY: &str = if cfg!(windows) { "judge_suite.exe" } else { "judge_suite" };
/// Holds the files of a suite that has several, each as a module.
const COMMON_ROOT: &str = "judge_suite.rs";

pub(super) struct Rust;

impl Runner for Rust {
    fn build(&self, toolchain: &Toolchain, pair: Pair, dir: &Path) -> Result<(), BuildError> {
        let Pair { program, edition } = pair;
        let plan = &program.plan;
        let mut flags: Vec<OsString> = words(&plan.language.table.flags).iter().map(OsString::from).collect();
        if !flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"--edition")) {
            flags.extend(plan.staged.flags.iter().map(OsString::from));
        }
        flags.extend(["--test", "--cap-lints=allow", "-Copt-level=0", "-Cstrip=symbols"].map(OsString::from));
        if holds_submission(edition) {
            pair.copy_submission(dir)?;
            // They never count, so they need not compile.
            for file in plan.own_files() {
                if let Some(code) = without_own_tests(file.name, file.text) {
                    write_file(&dir.join(file.name), code.as_bytes(), false)?;
                }
            }
        } else {
            flags.extend(link_flags(pair));
        }

        let place = place_of(edition);
        write_files(&edition.files, &dir.join(place))?;
        let root = match roots(edition)[..] {
            [only] => format!("{place}{}", only.name),
            ref several => {
                let declare =
                    |file: &&SuiteFile| format!("#[path = {:?}] mod {};\n", file.name, module_of(file));
                let modules: String = several.iter().map(declare).collect();
                write_file(&dir.join(place).join(COMMON_ROOT), modules.as_bytes(), false)?;
                format!("{place}{COMMON_ROOT}")
            }
        };
        pair.compile(toolchain, step::compiler_command(plan, dir, &flags, &[root], BINARY), dir)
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
        write_files(pair.edition.files.iter().filter(|file| !file.name.ends_with(".rs")), &work)?;

        let mut command = pair.program.command(limits, &work);
        command.argv = vec![built.join(BINARY).into(), "--test-threads=1".into(), "--include-ignored".into()];
        command.argv.extend(selector.into_iter().flat_map(|name| ["--exact", name]).map(OsString::from));
        // A case has a thread of its own, whose stack would be far smaller than a program's.
        command.env.push(format!("RUST_MIN_STACK={}", limits.memory).into());
        Ok(command)
    }

    fn records(&self, pair: Pair, _: &RunFolder, stdout: &File) -> Records {
        let printed = text::from_bytes(&start_of(stdout));
        let own_cases = results(&printed).into_iter().filter(|(name, _)| !is_submissions(name, pair.edition));
        let record = |(name, has_passed): (&str, bool)| {
            let (outcome, message, trace) = match has_passed {
                true => (CaseOutcome::Passed, String::new(), String::new()),
                false => failure(&printed, name, pair.edition),
            };
            Record { outcome, name: name.to_owned(), selector: name.to_owned(), message, trace }
        };
        let is_complete =
            printed.trim_end().lines().last().is_some_and(|line| line.starts_with("test result: "));
        Records { all: own_cases.map(record).collect(), is_complete, fault: None }
    }
}

fn holds_submission(edition: &Edition) -> bool {
    let signs = [format!("mod {};", edition.module), format!("{}.rs\"", edition.module)];
    edition.files.iter().any(|file| signs.iter().any(|sign| file.text().contains(sign)))
}

/// Cargo names an integration test like its crate, so it lies apart where it can.
fn place_of(edition: &Edition) -> &'static str {
    if holds_submission(edition) { "" } else { "tests/" }
}

fn link_flags(Pair { program, edition }: Pair) -> Vec<OsString> {
    let name = format!("lib{}.rlib", edition.module);
    let built = WalkDir::new(program.folder()).sort_by_file_name().into_iter().flatten();
    let library = built.map(walkdir::DirEntry::into_path).find(|path| path.ends_with(&name));
    let library = library.unwrap_or_else(|| PathBuf::from(&name));
    let with_path = |flag: String, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
    vec![
        with_path(format!("--extern={}=", edition.module), &library),
        with_path("-Ldependency=".to_owned(), &library.with_file_name("deps")),
    ]
}

/// The files at the top that no other takes in as a module.
fn roots(edition: &Edition) -> Vec<&SuiteFile> {
    let is_taken_in = |file: &SuiteFile| {
        let declaration = format!("mod {};", module_of(file));
        edition.files.iter().any(|other| other.name != file.name && other.text().contains(&declaration))
    };
    edition.files_ending_in(".rs").filter(|file| !file.name.contains('/') && !is_taken_in(file)).collect()
}

fn module_of(file: &SuiteFile) -> String {
    file.name.trim_end_matches(".rs").replace(|c: char| !c.is_alphanumeric(), "_")
}

/// Whether a case is one that the submission's author wrote.
fn is_submissions(name: &str, edition: &Edition) -> bool {
    holds_submission(edition)
        && name.split("::").take(2).any(|part| part == edition.module)
        && name.contains("::")
}

/// Each case's name and whether it passed, from `test NAME ... ok`. What a case writes to the stream
/// itself, and not through `print!`, comes before the last word.
fn results(printed: &str) -> Vec<(&str, bool)> {
    let mut found: Vec<(&str, Option<bool>)> = Vec::new();
    for line in printed.lines().take_while(|line| *line != "failures:") {
        if let Some((name, _)) = line.strip_prefix("test ").and_then(|rest| rest.split_once(" ... ")) {
            found.push((name.trim_end_matches(" - should panic"), None));
        }
        if let Some((_, has_passed)) =
            found.last_mut().filter(|_| line.ends_with("ok") || line.ends_with("FAILED"))
        {
            *has_passed = Some(line.ends_with("ok"));
        }
    }
    found.into_iter().filter_map(|(name, has_passed)| Some((name, has_passed?))).collect()
}

/// A failed case's outcome, message and place. A panic in the suite is a failed assertion.
fn failure(printed: &str, name: &str, edition: &Edition) -> (CaseOutcome, String, String) {
    let section = printed.split_once(&format!("---- {name} stdout ----\n")).map_or("", |(_, rest)| rest);
    let section =
        ["\n---- ", "\nfailures:\n"].iter().fold(section, |text, end| text.split(end).next().unwrap_or(text));
    let lines: Vec<&str> =
        section.lines().filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE")).collect();

    let panic =
        lines.iter().enumerate().rev().find_map(|(at, line)| Some((at, line.split_once(" panicked at ")?.1)));
    let Some((at, place)) = panic else { return (CaseOutcome::Failed, lines.join("\n"), String::new()) };
    let is_in_suite =
        edition.files.iter().any(|file| place.starts_with(&format!("{}{}:", place_of(edition), file.name)));
    let outcome = if is_in_suite { CaseOutcome::Failed } else { CaseOutcome::Crashed };
    (outcome, lines[at + 1..].join("\n"), format!("at {}", place.trim_end_matches(':')))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::fuzz;

    const PRINTED: &str = "test a::one ... ok\ntest 迷 - should panic ... FAILED\n\nfailures:\n\n---- 迷 stdout ----\ntest b ... ok\n";

    proptest::proptest! {
        #![proptest_config(fuzz::config(300))]

        #[test]
        fn damaged_output_passes_no_more_cases_than_it_says(printed in fuzz::damaged_text(&[PRINTED], &["test ", " ... "])) {
            let passed = results(&printed).into_iter().filter(|(_, has_passed)| *has_passed).count();
            assert!(passed <= printed.matches("ok").count().min(printed.matches(" ... ").count()));
        }
    }
}
