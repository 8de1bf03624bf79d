//! Pairing input files with their answers, however they are spelt.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Problem, Test};
use crate::base::error::Result;
use crate::base::{files, text};

const INPUT_WORDS: [&str; 5] = ["in", "input", "inputs", "inp", "dat"];
const ANSWER_WORDS: [&str; 11] =
    ["ans", "answer", "answers", "out", "output", "outputs", "ou", "expected", "sol", "res", "ok"];

#[derive(Default)]
struct Pair {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    name: String,
    /// Spelt `.in`, `.ans` or `.out`, and so a test's file even without its partner.
    certain: bool,
}

/// What a file's name says: whether it is an input, and of which test.
struct Reading {
    is_input: bool,
    name: String,
    certain: bool,
}

pub fn is_input(path: &Path) -> bool {
    files::extension(path) == "in"
}

pub fn holds_tests(dir: &Path, depth: usize) -> bool {
    pairs(dir, depth).is_ok_and(|pairs| pairs.values().any(|pair| !pair.inputs.is_empty()))
}

/// Adds the tests found down to `depth` levels below `dir`: samples first, then in natural order.
pub fn read_tests(problem: &mut Problem, dir: &Path, depth: usize) -> Result<()> {
    for (key, Pair { inputs, answers, name, .. }) in pairs(dir, depth)? {
        if let Some(twins) = [&inputs, &answers].into_iter().find(|twins| twins.len() > 1) {
            let message = format!(
                "{} belongs to the same test; remove or rename one of the two",
                files::name(&twins[1])
            );
            problem.add_flaw("ambiguous-test", &twins[0], message);
        }
        match (inputs.first(), answers.first()) {
            (Some(input), answer) => {
                let sample = ["sample/", "samples/"].iter().any(|start| key.starts_with(start));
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

fn pairs(dir: &Path, depth: usize) -> Result<BTreeMap<String, Pair>> {
    let mut paths = files::walk(dir, depth)?;
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    let mut pairs: BTreeMap<String, Pair> = BTreeMap::new();
    for path in paths {
        let Some(reading) = read_name(&files::as_text(path.strip_prefix(dir).unwrap_or(&path))) else {
            continue;
        };
        let pair = pairs.entry(reading.name.to_lowercase()).or_default();
        let side = if reading.is_input { &mut pair.inputs } else { &mut pair.answers };
        side.push(path);
        pair.certain |= reading.certain;
        if reading.is_input || pair.name.is_empty() {
            pair.name = reading.name;
        }
    }
    // `output1.out` answers `input1.in`.
    let orphans: Vec<String> =
        pairs.iter().filter(|(_, pair)| pair.inputs.is_empty()).map(|(key, _)| key.clone()).collect();
    for key in orphans {
        let partner = key.replace("output", "input");
        if pairs.get(&partner).is_some_and(|pair| pair.answers.is_empty())
            && let Some(orphan) = pairs.remove(&key)
        {
            pairs.entry(partner).or_default().answers = orphan.answers;
        }
    }
    // `1.in` and `1.ans` need no help from a `1.txt` of notes or a program called `1`.
    for side in pairs.values_mut().flat_map(|pair| [&mut pair.inputs, &mut pair.answers]) {
        let is_certain = |path: &PathBuf| ["in", "ans", "out"].contains(&files::extension(path).as_str());
        if side.iter().any(is_certain) {
            side.retain(is_certain);
        }
    }
    // A looser spelling counts once a whole pair is spelt so; then `input7.txt` alone is a fault.
    let shape = |key: &str| key.replace(|c: char| c.is_ascii_digit(), "");
    let is_whole = |pair: &Pair| !pair.certain && !pair.inputs.is_empty() && !pair.answers.is_empty();
    let in_use: BTreeSet<String> =
        pairs.iter().filter(|(_, pair)| is_whole(pair)).map(|(key, _)| shape(key)).collect();
    pairs.retain(|key, pair| pair.certain || in_use.contains(&shape(key)));
    Ok(pairs)
}

fn read_name(path: &str) -> Option<Reading> {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    // `in/1.txt` and `out/1.txt`: such a folder tells the role, and is no part of the name.
    let folder_role = folders.split('/').find_map(role_of);
    let prefix: String = folders
        .split('/')
        .filter(|folder| !folder.is_empty() && role_of(folder).is_none())
        .map(|folder| format!("{folder}/"))
        .collect();
    let reading =
        |is_input, name: &str, certain| Some(Reading { is_input, name: format!("{prefix}{name}"), certain });
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let extension = extension.to_lowercase();
    match extension.as_str() {
        "in" | "ans" | "out" => return reading(extension == "in", stem, true),
        "a" => return reading(false, stem, false),
        _ => {}
    }
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let base = if extension == "txt" { stem } else { file };
    let is_data = extension == "txt"
        || is_number(&extension)
        || role_of(extension.trim_end_matches(|c: char| c.is_ascii_digit())).is_some();
    match (without_role(base), folder_role) {
        _ if !is_data => None,
        (Some((is_input, name)), _) if !name.is_empty() => reading(is_input, &name, false),
        // `case1/input.txt`
        (Some((is_input, _)), _) => {
            prefix.strip_suffix('/').map(|name| Reading { is_input, name: name.to_owned(), certain: false })
        }
        (None, Some(is_input)) => reading(is_input, base, false),
        // Polygon's `01`, beside `01.a`.
        (None, None) => reading(true, file, false).filter(|_| is_number(file)),
    }
}

/// Whether a word means an input or an answer.
fn role_of(word: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    (is_among(&INPUT_WORDS) || is_among(&ANSWER_WORDS)).then(|| is_among(&INPUT_WORDS))
}

/// The role that the last telling word of a name gives, and the name without that word.
fn without_role(name: &str) -> Option<(bool, String)> {
    let mut pieces: Vec<&[u8]> =
        name.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()).collect();
    let (index, is_input) = pieces
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, piece)| Some((index, role_of(str::from_utf8(piece).ok()?)?)))?;
    pieces.remove(index);
    let rest = String::from_utf8_lossy(&pieces.concat()).replace("..", ".");
    Some((is_input, rest.trim_matches(['.', '-', '_', ' ']).to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(listing: &str) -> Vec<(String, usize, usize)> {
        let dir = tempfile::tempdir().unwrap();
        listing.split(' ').for_each(|name| files::write(&dir.path().join(name), "").unwrap());
        let pairs = pairs(dir.path(), 3).unwrap();
        pairs.into_values().map(|pair| (pair.name, pair.inputs.len(), pair.answers.len())).collect()
    }

    #[test]
    fn every_common_spelling_is_one_pair() {
        let spellings = [
            ("1.in 1.ans 1", "1"),
            ("A1.IN a1.OUT", "A1"),
            ("input1.txt output1.txt", "1"),
            ("input1.in output1.out", "input1"),
            ("in_1.txt ans_1.txt", "1"),
            ("1.in.txt 1.out.txt", "1"),
            ("1-input.txt 1-expected.txt", "1"),
            ("maze.in1 maze.ou1", "maze.1"),
            ("maze.in.1 maze.out.1", "maze.1"),
            ("input.001 output.001", "001"),
            ("01 01.a", "01"),
            ("1.dat 1.ans", "1"),
            ("1.in 1.sol", "1"),
            ("in/big.txt out/big.txt", "big"),
            ("in/1.in out/1.out", "1"),
            ("input/input00.txt output/output00.txt", "00"),
            ("case1/input.txt case1/output.txt", "case1"),
        ];
        for (listing, name) in spellings {
            assert_eq!(names(listing), [(name.to_owned(), 1, 1)], "{listing}");
        }
    }

    #[test]
    fn scratch_files_are_no_tests_but_a_gap_is_seen() {
        assert_eq!(names("input.txt output.txt input1.py output1.py notes.txt in2.txt libm.a 7"), []);
        assert_eq!(names("in1.txt out1.txt in2.txt"), [("1".to_owned(), 1, 1), ("2".to_owned(), 1, 0)]);
    }
}
