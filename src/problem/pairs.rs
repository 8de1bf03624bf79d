//! Pairing input files with their answers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Problem, Test};
use crate::base::error::Result;
use crate::base::{files, text};

#[derive(Default)]
struct Pair {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

pub fn is_input(path: &Path) -> bool {
    files::extension(path) == "in"
}

/// Adds the tests found down to `depth` levels below `dir`: samples first, then in natural order.
pub fn read_tests(problem: &mut Problem, dir: &Path, depth: usize) -> Result<()> {
    let mut pairs: BTreeMap<String, Pair> = BTreeMap::new();
    for path in files::walk(dir, depth)? {
        let name = files::as_text(path.strip_prefix(dir).unwrap_or(&path).with_extension("")).to_lowercase();
        match files::extension(&path).as_str() {
            "in" => pairs.entry(name).or_default().inputs.push(path),
            "ans" | "out" => pairs.entry(name).or_default().answers.push(path),
            _ => {}
        }
    }
    for (key, Pair { mut inputs, mut answers }) in pairs {
        inputs.sort();
        answers.sort();
        if let Some(twins) = [&inputs, &answers].into_iter().find(|twins| twins.len() > 1) {
            let message = format!(
                "{} belongs to the same test; remove or rename one of the two",
                files::name(&twins[1])
            );
            problem.add_flaw("ambiguous-test", &twins[0], message);
        }
        match (inputs.first(), answers.first()) {
            (Some(input), answer) => {
                let name = files::as_text(input.strip_prefix(dir).unwrap_or(input).with_extension(""));
                let sample = key.starts_with("sample/") || key.starts_with("samples/");
                problem.tests.push(Test { sample, ..Test::new(name, input, answer.cloned()) });
            }
            // Beside sources, `a.out` is a compiler's output and `maze.out` a program's.
            (None, Some(answer))
                if dir == problem.dir
                    && files::extension(answer) == "out"
                    && !key.ends_with(|c: char| c.is_ascii_digit()) => {}
            (None, Some(answer)) => {
                let message =
                    format!("this answer has no input; add {}.in, or remove the answer", files::stem(answer));
                problem.add_flaw("missing-input", answer, message);
            }
            (None, None) => {}
        }
    }
    sort_tests(&mut problem.tests);
    Ok(())
}

pub fn sort_tests(tests: &mut [Test]) {
    tests.sort_by(|a, b| b.sample.cmp(&a.sample).then_with(|| text::natural_order(&a.name, &b.name)));
}
