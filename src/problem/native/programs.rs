//! The programs in a native problem: reference, checker and the like, and `solutions/`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use toml::Spanned;

use super::keys::SolutionTable;
use crate::base::encoding::Encoding;
use crate::base::error::{Error, Result, suggest};
use crate::base::toml_file::TomlFile;
use crate::base::{files, paths};
use crate::message::msg;
use crate::problem::{Config, Expectation, Problem, Solution};
use crate::results::{Code, Finding, Verdict};
use crate::source::Source;

/// Files that lie beside programs and are none themselves.
const NOT_PROGRAMS: [&str; 17] = [
    "h", "hh", "hpp", "o", "obj", "exe", "class", "pyc", "pdb", "md", "txt", "in", "out", "ans", "log",
    "toml", "lock",
];

/// The verdicts that a solution can be filed under.
pub const FOLDERS: [Verdict; 7] =
    [Verdict::Ac, Verdict::Wa, Verdict::Tle, Verdict::Mle, Verdict::Ole, Verdict::Re, Verdict::Ce];

/// What lies in a folder, and which of that are programs.
pub struct Programs {
    pub listed: Vec<PathBuf>,
    sources: Vec<Source>,
}

impl Programs {
    pub fn list(dir: &Path, config: &Config) -> Result<Self> {
        let listed = files::list(dir)?;
        let mut paths: Vec<&PathBuf> = listed.iter().collect();
        paths.retain(|path| !NOT_PROGRAMS.contains(&paths::extension(path).as_str()) && path.is_file());
        // `checker` beside `checker.cpp` was compiled from it by hand.
        let built: HashSet<PathBuf> = paths
            .iter()
            .filter(|path| path.extension().is_some())
            .map(|path| path.with_extension(""))
            .collect();
        paths.retain(|path| path.extension().is_some() || !built.contains(*path));
        let source = |path| Source { include: config.include.clone(), ..Source::new(path) };
        Ok(Self { sources: paths.into_iter().map(source).collect(), listed })
    }

    /// The problem's own programs were saved by the same hand as its tests.
    pub fn saved_in(mut self, encoding: Option<Encoding>) -> Self {
        self.sources.iter_mut().for_each(|source| source.encoding = encoding);
        self
    }

    /// The one program called `role`, in whatever language.
    pub fn find(&self, role: &str) -> Result<Option<Source>> {
        let mut found =
            self.sources.iter().filter(|source| paths::stem(&source.main).eq_ignore_ascii_case(role));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                Err(Error::new(msg!(native_second_program, file = second.name(), role)).path(&first.main))
            }
            (only, _) => Ok(only.cloned()),
        }
    }
}

pub fn add_solutions(
    problem: &mut Problem,
    dir: &Path,
    tables: &BTreeMap<String, Spanned<SolutionTable>>,
    file: &TomlFile,
    config: &Config,
) -> Result<()> {
    let root = files::find(dir, "solutions").unwrap_or_else(|| dir.join("solutions"));
    let solutions = &mut problem.authoring.solutions;
    for folder in [root.clone()].into_iter().chain(files::list(&root)?) {
        let filed_as =
            FOLDERS.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(&paths::name(&folder)));
        let Programs { listed, sources } = Programs::list(&folder, config)?;
        // Beside a program, a folder without a main file may hold its modules.
        let has_main = |dir: &Path| {
            files::list(dir)
                .is_ok_and(|paths| paths.iter().any(|path| paths::stem(path).eq_ignore_ascii_case("main")))
        };
        let is_program =
            |path: &&PathBuf| folder != root && path.is_dir() && (sources.is_empty() || has_main(path));
        for inner in listed.iter().filter(is_program) {
            let message = msg!(native_solution_is_folder);
            problem.remarks.push(Finding::warning(Code::SkippedProgram, message).path(inner));
        }
        for source in sources {
            let name = paths::as_text(source.main.strip_prefix(&root).unwrap_or(&source.main));
            let table = tables.get(&name).map(Spanned::get_ref);
            let listed = table.and_then(|table| table.expect.clone()).filter(|verdicts| !verdicts.is_empty());
            let verdicts = listed
                .or(filed_as.map(|verdict| vec![verdict]))
                .ok_or_else(|| Error::new(msg!(native_solution_unlabelled)).path(&source.main))?;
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
            .error_at(&table.span(), msg!(native_solution_unknown, name))
            .advice(suggest(name, names())));
    }
    Ok(())
}
