//! The files that a run leaves in its working folder: judging them, and keeping a reference's.

use std::io::{self, Seek};

use super::Engine;
use super::data::{DataFile, TestData};
use super::run::Run;
use super::trial::Trial;
use crate::base::error::{Action, IoContext, Result};
use crate::base::{files, scratch};
use crate::compare::{Loose, Mode};
use crate::message::msg;
use crate::problem::{CheckMethod, Problem, Test};
use crate::results::{Clue, TestResult, Verdict};
use crate::source::SourceFile;

impl Engine {
    /// The worst of `printed`, which is the result of the output, and those of the expected files.
    pub(super) fn check_left_files(
        &self,
        trial: Trial,
        run: &Run,
        printed: TestResult,
    ) -> Result<TestResult> {
        let mut worst = printed;
        for file in &trial.test.expected.files {
            // An undecided output needs no person if a file is wrong anyway.
            if worst.score == 0.0 && !worst.undecided {
                break;
            }
            let result = self.check_left_file(trial, run, file)?;
            if result.score < worst.score || (result.score == 0.0 && worst.undecided) {
                worst = about(file, result);
            } else {
                worst.layout_differs |= worst.verdict == Verdict::Ac && result.layout_differs;
            }
        }
        Ok(worst)
    }

    fn check_left_file(&self, trial: Trial, run: &Run, file: &SourceFile) -> Result<TestResult> {
        let Some(left) = run.left_file(&file.name) else {
            return Ok(TestResult::new(Verdict::Wa, Some(msg!(extras_file_missing))));
        };
        let Trial { problem, test, .. } = trial;
        let answer = Some(DataFile::beside_test(problem, &file.path, false)?);
        let data = TestData { input: DataFile::of(problem, &test.input)?, answer };
        self.check_by(&method_for(trial.checking(), file)?, problem, &data, &left)
    }
}

/// Copies of all the files that a run has made or changed.
pub(super) fn files_made_by(run: &Run, problem: &Problem, test: &Test) -> Result<Vec<SourceFile>> {
    let mut made = Vec::new();
    for file in keep_left_files(run, run.left_names(), &scratch::dir("left")?.keep())? {
        let hash = hash_before_run(problem, test, &file.name)?;
        let io = &problem.running.io;
        let is_stream = io.input.iter().chain(&io.output).any(|name| *name == file.name);
        if !is_stream && hash != files::hash_of(&file.path) {
            made.push(file);
        }
    }
    Ok(made)
}

/// Of the file that a run finds under this name, if there is one.
fn hash_before_run(problem: &Problem, test: &Test, name: &str) -> Result<Option<String>> {
    if let Some(given) = test.given.files.iter().find(|given| given.name == name) {
        return Ok(files::hash_of(DataFile::beside_test(problem, &given.path, false)?.path()?));
    }
    let harness = &problem.building.harness;
    let Some(provided) = harness.provided.iter().find(|file| file.name == name) else { return Ok(None) };
    Ok(Some(blake3::hash(&harness.as_provided(provided)?).to_hex().to_string()))
}

/// Copies into `folder` those of the named files that a run has left.
pub fn keep_left_files(run: &Run, names: Vec<String>, folder: &std::path::Path) -> Result<Vec<SourceFile>> {
    let mut kept = Vec::new();
    for name in names {
        let Some(mut left) = run.left_file(&name) else { continue };
        let path = folder.join(kept.len().to_string());
        let copy = left.rewind().and_then(|()| io::copy(&mut left, &mut std::fs::File::create(&path)?));
        copy.cannot(Action::Write, &path).map_err(scratch::as_machine_fault)?;
        kept.push(SourceFile { name, path });
    }
    Ok(kept)
}

/// As the output is compared, unless that would pass over what the file holds.
fn method_for(of_output: &CheckMethod, file: &SourceFile) -> Result<CheckMethod> {
    Ok(match of_output {
        _ if of_output.tools().is_empty() && !files::is_data_text(&file.path) => {
            CheckMethod::Compare(Mode::Exact)
        }
        CheckMethod::Loose(loose @ Loose { pattern: Some(pattern), .. })
            if pattern.misses(&files::read_text(&file.path)?).is_some() =>
        {
            CheckMethod::Loose(Loose { pattern: None, ..loose.clone() })
        }
        _ => of_output.clone(),
    })
}

fn about(file: &SourceFile, mut result: TestResult) -> TestResult {
    let name = file.name.as_str();
    result.message = Some(result.reason().map_statement(|fault| msg!(extras_in_file, name, fault)));
    result.evidence.get_or_insert_default().file = Some(file.name.clone());
    result.clue = Some(Clue::BesideOutput);
    result
}
