//! Bare pairs of files, wherever other tools keep them: `test/`, `data/`, `in/` and `out/`.

use std::path::{Path, PathBuf};

use super::package;
use crate::base::error::Result;
use crate::base::files;
use crate::problem::{Config, Group, Problem, native, pairs};

const FOLDERS: [&str; 7] = ["tests", "test", "data", "testdata", "testcases", "cases", "samples"];

/// The settings of judges that we have no reader for. Their pairs alone would give other marks.
const UNREAD: [(&str, &str); 5] = [
    ("problem.conf", "UOJ"),
    ("data.yml", "SYZOJ"),
    ("init.yml", "DMOJ"),
    ("task.yaml", "CMS"),
    ("config.ini", "Vijos"),
];

pub fn recognises(dir: &Path) -> bool {
    native::recognises(dir) || test_folder(dir).is_some()
}

/// The folder that holds the tests, and how deep they lie.
fn test_folder(dir: &Path) -> Option<(PathBuf, usize)> {
    let is_split =
        ["in", "input", "inputs"].iter().any(|name| files::find(dir, name).is_some_and(|path| path.is_dir()));
    let named = FOLDERS
        .iter()
        .filter_map(|name| Some((files::find(dir, name).filter(|path| path.is_dir())?, files::MAX_DEPTH)));
    [(dir.to_owned(), 1 + usize::from(is_split))]
        .into_iter()
        .chain(named)
        .find(|(folder, depth)| pairs::holds_tests(folder, *depth))
}

pub fn read(dir: &Path, config: &Config) -> Result<Problem> {
    if let Some((path, judge)) =
        UNREAD.iter().find_map(|(name, judge)| Some((files::find(dir, name)?, judge)))
    {
        let advice = "to judge these tests by our rules, add a problem.toml with the limits and groups";
        return Err(package::unsupported(&format!("{judge}'s problem format")).path(path).advice(advice));
    }
    let mut problem = native::read(dir, config)?;
    if problem.tests.is_empty()
        && let Some((folder, depth)) = test_folder(dir)
    {
        pairs::read_tests(&mut problem, &folder, depth)?;
        problem.groups = vec![Group::equal_shares(&problem.tests, problem.points)];
    }
    Ok(problem)
}
