//! The programs in a native problem: reference, checker and the like, and `solutions/`.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;

use super::keys::SolutionTable;
use crate::base::error::{Error, Result, suggest};
use crate::base::files;
use crate::base::source::Source;
use crate::base::toml_file::TomlFile;
use crate::problem::{Config, Expectation, Solution};
use crate::results::Verdict;

/// Files that lie beside programs and are none themselves.
const NOT_PROGRAMS: [&str; 17] = [
    "h", "hh", "hpp", "o", "obj", "exe", "class", "pyc", "pdb", "md", "txt", "in", "out", "ans", "log",
    "toml", "lock",
];

const FOLDERS: [Verdict; 7] =
    [Verdict::Ac, Verdict::Wa, Verdict::Tle, Verdict::Mle, Verdict::Ole, Verdict::Re, Verdict::Ce];

fn programs_in(dir: &Path, config: &Config) -> Result<Vec<Source>> {
    let mut paths = files::list(dir)?;
    paths.retain(|path| !NOT_PROGRAMS.contains(&files::extension(path).as_str()) && path.is_file());
    // `checker` beside `checker.cpp` was compiled from it by hand.
    let is_built = |path: &Path| {
        path.extension().is_none()
            && paths.iter().any(|other| other != path && other.with_extension("") == path)
    };
    Ok(paths
        .iter()
        .filter(|path| !is_built(path))
        .map(|path| Source { include: config.include.clone(), ..Source::new(path) })
        .collect())
}

/// The one program called `role`, in whatever language.
pub fn find(dir: &Path, role: &str, config: &Config) -> Result<Option<Source>> {
    let mut found = programs_in(dir, config)?
        .into_iter()
        .filter(|source| files::stem(&source.main).eq_ignore_ascii_case(role));
    match (found.next(), found.next()) {
        (Some(first), Some(second)) => Err(Error::new(format!("{} is a second {role}", second.name()))
            .path(&first.main)
            .advice("keep one of the two")),
        (only, _) => Ok(only),
    }
}

pub fn solutions(
    dir: &Path,
    tables: &BTreeMap<String, Spanned<SolutionTable>>,
    file: &TomlFile,
    config: &Config,
) -> Result<Vec<Solution>> {
    let root = files::find(dir, "solutions").unwrap_or_else(|| dir.join("solutions"));
    let mut solutions = Vec::new();
    for folder in [root.clone()].into_iter().chain(files::list(&root)?) {
        let filed_as =
            FOLDERS.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(&files::name(&folder)));
        for source in programs_in(&folder, config)? {
            let name = files::as_text(source.main.strip_prefix(&root).unwrap_or(&source.main));
            let table = tables.get(&name).map(Spanned::get_ref);
            let listed = table.and_then(|table| table.expect.clone()).filter(|verdicts| !verdicts.is_empty());
            let verdicts = listed.or(filed_as.map(|verdict| vec![verdict])).ok_or_else(|| {
                let advice = "move it to solutions/ac, wa, tle, mle, ole, re or ce, or give it `expect` in problem.toml";
                Error::new("no verdict is expected of this solution").path(&source.main).advice(advice)
            })?;
            let score = table.and_then(|table| table.score).map(|points| (points.0, points.0));
            solutions.push(Solution {
                name,
                source,
                expectation: Expectation { verdicts, score, ..Expectation::default() },
            });
        }
    }
    let names = || solutions.iter().map(|solution| solution.name.as_str());
    if let Some((name, table)) = tables.iter().find(|(name, _)| !names().any(|known| known == *name)) {
        return Err(file
            .error_at(&table.span(), format!("there is no solution `{name}`"))
            .advice(suggest(name, names())));
    }
    Ok(solutions)
}
