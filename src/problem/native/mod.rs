//! The native format: `problem.toml`, and files found by their names.

mod checking;
mod generate;
mod groups;
mod input;
mod keys;
mod programs;

use std::path::Path;

use super::{Authoring, Config, Problem, Tool, pairs};
use crate::base::error::Result;
use crate::base::files;
use crate::base::toml_file::TomlFile;
pub(super) use keys::{Compare, ProblemFile};

const FILE_NAME: &str = "problem.toml";

pub fn recognises(dir: &Path) -> bool {
    let has_inputs = |dir: &Path, depth| {
        files::walk(dir, depth).is_ok_and(|paths| paths.iter().any(|path| pairs::is_input(path)))
    };
    files::find(dir, FILE_NAME).is_some()
        || files::find(dir, "tests").is_some_and(|tests| has_inputs(&tests, files::MAX_DEPTH))
        || files::list(dir).is_ok_and(|paths| paths.iter().any(|path| pairs::is_input(path)))
}

pub fn read(dir: &Path, config: &Config) -> Result<Problem> {
    let path = files::find(dir, FILE_NAME);
    let file = match &path {
        Some(path) => TomlFile::read(path)?,
        None => TomlFile { path: dir.join(FILE_NAME), text: String::new() },
    };
    let keys: ProblemFile = file.parse()?;
    let mut problem = Problem {
        title: keys.title.clone(),
        aliases: keys.aliases.clone(),
        config: path,
        statement: files::find(dir, "statement.md"),
        io: keys.io(&file)?,
        raw: keys.raw,
        ignore_exit_code: keys.ignore_exit_code.unwrap_or(config.ignore_exit_code),
        processes: keys.processes,
        reference: programs::find(dir, "reference", config)?,
        generator: programs::find(dir, "generator", config)?,
        validators: programs::find(dir, "validator", config)?.map(Tool::testlib).into_iter().collect(),
        solutions: programs::solutions(dir, &keys.solutions, &file, config)?,
        checking: checking::read(dir, &keys, &file, config)?,
        authoring: authoring(&keys, &file, config)?,
        ..Problem::new(dir, keys.limits.over(config.limits, &file)?)
    };
    match files::find(dir, "tests").filter(|tests| tests.is_dir()) {
        Some(tests) => pairs::read_tests(&mut problem, &tests, files::MAX_DEPTH)?,
        None => pairs::read_tests(&mut problem, dir, 1)?,
    }
    generate::add_tests(&mut problem, &keys.generate, &file)?;
    groups::assign(&mut problem, &keys, &file)?;
    Ok(problem)
}

fn authoring(keys: &ProblemFile, file: &TomlFile, config: &Config) -> Result<Authoring> {
    let input = keys.input.as_ref().map(|key| input::description(key, file)).transpose()?;
    Ok(Authoring {
        allow: [&keys.allow[..], &config.allow].concat(),
        generator_args: Vec::new(),
        input_line: keys.input.as_ref().map(|key| file.line_of(&key.span())),
        groups: keys
            .groups
            .iter()
            .map(|table| groups::rules(table, input.as_ref(), file))
            .collect::<Result<_>>()?,
        input,
    })
}
