//! What the problems are called, where there is no problem set and students handed in several programs each.

use std::collections::{BTreeMap, BTreeSet};

use super::intake::{Cell, Work};
use crate::base::{paths, text};
use crate::results::Student;

/// `works` were matched as if there were one problem. The result is empty if that seems true.
pub fn names(students: &[Student], works: &[Work]) -> Vec<String> {
    let has_several = |(_, work): &(&Student, &Work)| matches!(work.cells[..], [Cell::Review(..)]);
    let several: Vec<(&Student, Vec<&[String]>)> = students
        .iter()
        .zip(works)
        .filter(has_several)
        .map(|(student, work)| (student, work.program_paths()))
        .collect();
    if 4 * several.len() < students.len() {
        return Vec::new();
    }
    let recurring = |label: fn(&Student, &[String]) -> Option<String>| {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for (student, paths) in &several {
            let is_shared =
                |at: &usize| paths.iter().all(|path| path.len() > at + 1 && path[*at] == paths[0][*at]);
            let shared = (0..paths.first().map_or(0, |path| path.len())).take_while(is_shared).count();
            let labels: BTreeSet<String> =
                paths.iter().filter_map(|path| label(student, &path[shared..])).collect();
            labels.into_iter().for_each(|label| *counts.entry(label).or_default() += 1);
        }
        let names = counts.into_iter().filter(|(_, count)| *count >= 2 && 4 * count >= several.len());
        Some(names.map(|(name, _)| name).collect::<Vec<_>>()).filter(|names| names.len() >= 2)
    };
    let mut names = recurring(folder).or_else(|| recurring(file)).unwrap_or_default();
    // A class has more students than problems, so these folders were the problems.
    if names.len() > students.len() {
        names = students.iter().map(|student| student.id.clone()).collect();
    }
    names.sort_by(|a, b| text::natural_order(a, b));
    names
}

fn folder(student: &Student, path: &[String]) -> Option<String> {
    without_author(path.first().filter(|_| path.len() > 1)?, student)
}

fn file(student: &Student, path: &[String]) -> Option<String> {
    without_author(&paths::stem(path.last()?.as_ref()), student)
}

/// Platforms put long numbers and `LATE` beside the student's name.
fn without_author(name: &str, student: &Student) -> Option<String> {
    const GAPS: [char; 4] = ['_', '-', ' ', '+'];
    let (author, name) = (student.label().to_lowercase(), name.to_lowercase());
    let is_authors = |word: &str| {
        let is_number = word.len() >= 5 && word.bytes().all(|byte| byte.is_ascii_digit());
        is_number || word.is_empty() || word == "late" || author.split(GAPS).any(|own| own == word)
    };
    let words: Vec<&str> = name.split(GAPS).filter(|word| !is_authors(word)).collect();
    (!words.is_empty()).then(|| words.join("-"))
}
