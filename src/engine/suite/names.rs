//! The names by which a suite and a program reach each other, and those that they share by chance.

use std::collections::HashSet;
use std::path::Path;

use crate::base::error::Error;
use crate::base::{paths, text};
use crate::engine::Engine;
use crate::engine::trial::Trial;
use crate::message::msg;
use crate::problem::{Case, Problem, case_path};
use crate::results::{TestResult, Verdict};
use crate::source::suite::{Edition, Framework, SuiteFile};
use crate::syntax::{Grammar, Import, Parsed};
use crate::toolchain::{BuildError, Plan, Profile};

/// Whether the suite, or code that is provided, names any part of the program. A command need not.
pub fn calls_program(edition: &Edition, plan: &Plan) -> bool {
    let mut names: HashSet<String> =
        plan.own_files().flat_map(|file| names_given(file.name, file.text)).collect();
    names.insert(edition.module.clone());
    let texts = edition.files.iter().map(SuiteFile::text).chain(plan.given_files().map(|(_, text)| text));
    matches!(edition.framework, Framework::Command(_))
        || texts.flat_map(text::words).any(|word| names.contains(word))
}

/// A student cannot know which names the hidden files use, so a failure that may come of one awaits review.
impl Engine {
    pub(super) fn excuse_case(&self, trial: Trial, case: &Case, result: TestResult) -> TestResult {
        if matches!(result.verdict, Verdict::Ac | Verdict::Je | Verdict::Skip) {
            return result;
        }
        let known = &trial.program.suite.of(&case.edition).namesake;
        let Some(name) = known.get_or_init(|| self.namesake(trial, &case.edition)) else { return result };
        TestResult {
            verdict: Verdict::Wa,
            undecided: true,
            message: Some(msg!(suite_namesake, name)),
            ..result
        }
    }

    /// A submission is built without any file that has the name of one of the suite's, and javac may miss it.
    pub(in crate::engine) fn excuse_build(&self, problem: &Problem, error: BuildError) -> BuildError {
        let missed = |said: &str| {
            let edition = &problem.tests.last()?.case.as_ref()?.edition;
            let expected = self.expected_names(problem, edition)?;
            let mut names =
                edition.files_ending_in(".java").flat_map(|file| names_given(&file.name, file.text()));
            names.find(|name| !expected.contains(name) && text::has_word(said, name))
        };
        let name = if let BuildError::Rejected(said) = &error { missed(said) } else { None };
        name.map_or(error, |name| BuildError::Review(Error::new(msg!(suite_namesake, name))))
    }

    /// A class or module of the submission's that the reference lacks, by whose name the suite means another.
    /// Either the suite's own has taken its place, or it hides a library's, as a class `Test` does JUnit's.
    fn namesake(&self, Trial { program, problem, .. }: Trial, edition: &Edition) -> Option<String> {
        let expected = self.expected_names(problem, edition)?;
        let suites: HashSet<String> =
            edition.files.iter().flat_map(|file| names_given(&file.name, file.text())).collect();
        let complaints = match self.toolchain.build_suite(program, edition) {
            Err(BuildError::Rejected(said)) => said,
            _ => String::new(),
        };
        let hides_one = |name: &str| {
            text::has_word(&complaints, name)
                && edition.files.iter().any(|file| text::has_word(file.text(), name))
        };
        let mut names = parsed_files(&program.plan).flat_map(|file| names_needed(&file));
        names.find(|name| !expected.contains(name) && (suites.contains(name) || hides_one(name)))
    }

    /// Those of the cases and of the reference. `None` where no name can clash, or nothing shows which.
    fn expected_names(&self, problem: &Problem, edition: &Edition) -> Option<HashSet<String>> {
        if matches!(edition.framework, Framework::Rust | Framework::Command(_)) {
            return None;
        }
        let reference = self.plan(problem, problem.authoring.reference.as_ref()?, Profile::Contest).ok()?;
        let mut names: HashSet<String> =
            problem.tests.iter().flat_map(|test| case_path(&test.name)).map(str::to_owned).collect();
        for file in parsed_files(&reference) {
            names.extend(file.own_names().into_iter().map(str::to_owned).chain(names_needed(&file)));
        }
        Some(names)
    }
}

fn parsed_files(plan: &Plan) -> impl Iterator<Item = Parsed<'_>> {
    plan.own_files().filter_map(|file| Parsed::of_file(file.name, file.text))
}

/// The names that must keep their meaning for this file: its classes in Java, and the modules that it imports in Python.
fn names_needed(file: &Parsed) -> Vec<String> {
    if file.grammar.name() == "java" {
        return file.definitions().into_iter().map(|class| class.name).collect();
    }
    let module = |import| match import {
        Import::Module(path) => text::words(&path).next().map(str::to_owned),
        _ => None,
    };
    file.imports().into_iter().filter_map(module).collect()
}

/// What other files know this one by: its classes in Java, and elsewhere its own name.
fn names_given(file_name: &str, code: &str) -> Vec<String> {
    match Grammar::of_file(file_name).map(Grammar::name) {
        None => Vec::new(),
        Some("java") => Parsed::of_file(file_name, code).iter().flat_map(names_needed).collect(),
        Some(_) => vec![paths::stem(Path::new(file_name))],
    }
}
