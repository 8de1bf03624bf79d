//! Whether the samples that a statement shows are the problem's sample tests.

use std::path::Path;

use crate::base::error::Result;
use crate::base::{files, text};
use crate::problem::{Problem, Test};
use crate::results::Finding;
use crate::verify::samples::{self, Sample};

/// Blanks at the ends of lines cannot be seen in a statement.
fn visible(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Where two texts first differ, in words.
fn difference(shown: &str, path: &Path) -> Result<Option<String>> {
    if path.metadata().is_ok_and(|file| file.len() > text::MAX_TEXT_BYTES) {
        return Ok(Some("the file is far longer".to_owned()));
    }
    let stored = text::read(path)?;
    let (shown, stored) = (visible(shown), visible(&stored));
    let quote =
        |line: Option<&&str>| line.map_or("nothing".to_owned(), |line| format!("`{}`", text::clip(line, 40)));
    let first = (0..shown.len().max(stored.len())).find(|&line| shown.get(line) != stored.get(line));
    Ok(first.map(|line| {
        format!("line {} is {} here and {} there", line + 1, quote(shown.get(line)), quote(stored.get(line)))
    }))
}

pub fn samples(problem: &Problem) -> Result<Vec<Finding>> {
    let Some(path) = problem.statement.as_ref().filter(|path| files::extension(path) == "md") else {
        return Ok(Vec::new());
    };
    if problem.foreign.is_some() || !problem.checking.is_batch() {
        return Ok(Vec::new());
    }
    let tests: Vec<&Test> = problem.tests.iter().filter(|test| test.sample).collect();
    let mut findings = Vec::new();
    for (number, Sample { input, output }) in samples::in_markdown(&text::read(path)?).iter().enumerate() {
        let differences =
            tests.iter().map(|test| difference(&input.content, &test.input)).collect::<Result<Vec<_>>>()?;
        let mismatch = if let Some(same) = differences.iter().position(Option::is_none) {
            let Some((output, answer)) = output.as_ref().zip(tests[same].answer.as_ref()) else { continue };
            let fault = format!("this output differs from the answer of test `{}`", tests[same].name);
            difference(&output.content, answer)?
                .map(|how| (output.line, format!("{fault}: {how}; correct one of the two")))
        } else if let Some((test, Some(how))) = tests.get(number).zip(differences.get(number)) {
            Some((
                input.line,
                format!("this input differs from test `{}`: {how}; correct one of the two", test.name),
            ))
        } else {
            let words = ["judge", "add", &problem.slug, &files::shown(path)];
            let command = shlex::try_join(words).unwrap_or_default();
            Some((
                input.line,
                format!("this input is not among the tests in tests/sample; `{command}` adds it"),
            ))
        };
        findings.extend(mismatch.map(|(line, message)| {
            Finding { line: Some(line), ..Finding::error("sample-mismatch", message) }
                .problem(&problem.slug)
                .path(path)
        }));
    }
    Ok(findings)
}
