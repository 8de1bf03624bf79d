//! The samples that a statement shows: a fenced block marked `input`, then one marked `output`.

use std::path::Path;

use crate::base::error::Result;
use crate::base::{files, text};
use crate::problem::{Problem, Test};
use crate::results::Finding;

struct Block {
    kind: String,
    line: usize,
    content: String,
}

fn fenced_blocks(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = markdown.lines().zip(1..);
    while let Some((opening, line)) = lines.next() {
        let start = opening.trim_start();
        let Some(mark) = ['`', '~']
            .into_iter()
            .find(|&mark| start.starts_with([mark; 3].iter().collect::<String>().as_str()))
        else {
            continue;
        };
        let info = start.trim_start_matches(mark);
        if info.contains('`') {
            continue;
        }
        let (fence, indent) = (&start[..start.len() - info.len()], &opening[..opening.len() - start.len()]);
        let closes = |text: &str| text.trim().starts_with(fence) && text.trim().chars().all(|c| c == mark);
        let body = lines.by_ref().map(|(text, _)| text).take_while(|text| !closes(text));
        let content = body.map(|text| format!("{}\n", text.strip_prefix(indent).unwrap_or(text))).collect();
        // Hydro numbers its samples: `input1`, `output1`.
        let kind = info.split_whitespace().next().unwrap_or_default().trim_end_matches(char::is_numeric);
        blocks.push(Block { kind: kind.to_lowercase(), line, content });
    }
    blocks
}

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
    let blocks = fenced_blocks(&text::read(path)?);
    let samples: Vec<&Test> = problem.tests.iter().filter(|test| test.sample).collect();
    let inputs = blocks.iter().enumerate().filter(|(_, block)| block.kind == "input");
    let mut findings = Vec::new();
    for (number, (position, input)) in inputs.enumerate() {
        let differences =
            samples.iter().map(|test| difference(&input.content, &test.input)).collect::<Result<Vec<_>>>()?;
        let mismatch = match differences.iter().position(Option::is_none) {
            Some(same) => {
                let later = blocks[position + 1..].iter().take_while(|block| block.kind != "input");
                let output = later.into_iter().find(|block| block.kind == "output");
                let Some((output, answer)) = output.zip(samples[same].answer.as_ref()) else { continue };
                let name = &samples[same].name;
                difference(&output.content, answer)?
                    .map(|how| (output.line, format!("this output differs from the answer of test `{name}`: {how}; correct one of the two")))
            }
            None => Some((
                input.line,
                match samples.get(number).zip(differences.get(number)) {
                    Some((test, Some(how))) => {
                        format!("this input differs from test `{}`: {how}; correct one of the two", test.name)
                    }
                    _ => {
                        "this input is not among the tests in tests/sample; add it with `judge add --sample`"
                            .to_owned()
                    }
                },
            )),
        };
        findings.extend(mismatch.map(|(line, message)| {
            Finding { line: Some(line), ..Finding::error("sample-mismatch", message) }
                .problem(&problem.slug)
                .path(path)
        }));
    }
    Ok(findings)
}
