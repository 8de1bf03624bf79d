//! `driver`, `module`, `provided/`, `languages`, `flags`, `build` and `run`.

use std::path::{Component, Path};

use toml::Spanned;

use super::keys::ProblemFile;
use crate::base::error::{Error, Result, suggest};
use crate::base::toml_file::TomlFile;
use crate::base::{files, paths};
use crate::message::msg;
use crate::source::language::OneOrMore;
use crate::source::{Answers, Caller, Harness, Helpers, Project, Source, SourceFile, files_of};
use crate::syntax::{self, Grammar, Import, Parsed};

const CALLS: &str = "calls";
const DRIVER_LANGUAGES: [&str; 6] = ["c", "cpp", "java", "python", "rust", "javascript"];

pub fn read(dir: &Path, keys: &ProblemFile, file: &TomlFile) -> Result<Harness> {
    let mut harness = Harness {
        module: module(dir, keys, file)?,
        always_renames: keys.module.is_some(),
        provided: provided(dir)?,
        provided_text: Default::default(),
        callers: keys.driver.as_ref().map_or(Ok(Vec::new()), |key| callers(dir, key, file))?,
        answers: Answers::Unknown,
        flags: keys.flags.iter().map(|(language, flags)| (language.clone(), flags.0.clone())).collect(),
        project: project(keys, file)?,
    };
    let drivers: Vec<SourceFile> = harness.calling_files().cloned().collect();
    harness.provided.retain(|file| !drivers.iter().any(|driver| driver.path == file.path));

    if let (Some(key), Some(_)) = (&keys.driver, &harness.project)
        && harness.callers.contains(&Caller::Calls)
    {
        return Err(file.error_at(&key.span(), msg!(driver_calls_in_project)));
    }
    if harness.is_called() || harness.always_renames {
        ensure_module_is_free(&harness)?;
    }
    drivers.iter().try_for_each(|driver| ensure_nothing_is_withheld(driver, &harness))?;
    Ok(harness)
}

/// The names as they were typed. The engine knows which languages there are.
pub fn languages(keys: &ProblemFile, file: &TomlFile) -> Result<Option<Vec<String>>> {
    match &keys.languages {
        Some(key) if key.get_ref().all().is_empty() => {
            Err(file.error_at(&key.span(), msg!(driver_no_languages)))
        }
        key => Ok(key.as_ref().map(|key| key.get_ref().all().to_vec())),
    }
}

/// Whether the functions that the teacher wrote to answer calls can print.
pub fn answers(harness: &Harness, reference: Option<&Source>) -> Answers {
    let is_python = |path: &&Path| paths::extension(path) == "py";
    let reference =
        reference.filter(|own| harness.callers.contains(&Caller::Calls) && is_python(&&*own.main));
    let Some(reference) = reference else { return Answers::Unknown };

    let helpers = if let Helpers::Among(helpers) = &reference.helpers { &helpers[..] } else { &[] };
    let others = helpers.iter().chain(&harness.provided).map(|file| file.path.as_path());
    if others.chain([&*reference.main]).filter(is_python).any(has_printing_function) {
        Answers::MayBePrinted
    } else {
        Answers::Returned
    }
}

/// The lines with which its author tried it do not count, nor does a word in a comment.
fn has_printing_function(path: &Path) -> bool {
    let text = files::read_text(path).unwrap_or_default();
    let code = Grammar::named("python").and_then(|python| Parsed::new(python, &text));
    let statements = code.iter().flat_map(Parsed::top_level_statements);
    statements.filter(|own| own.holds_function).any(|own| {
        ["print", "pprint", "stdout"].iter().any(|name| own.uses.contains(name) || own.members.contains(name))
    })
}

fn module(dir: &Path, keys: &ProblemFile, file: &TomlFile) -> Result<String> {
    let is_plain = |c: char| c.is_alphanumeric() || c == '_';
    let Some(key) = &keys.module else {
        return Ok(paths::name(&std::path::absolute(dir).unwrap_or_default()).replace(|c| !is_plain(c), "_"));
    };
    let name = key.get_ref();
    if name.is_empty()
        || name.len() > 100
        || name.starts_with('-')
        || !name.chars().all(|c| is_plain(c) || c == '-')
    {
        return Err(file.error_at(&key.span(), msg!(driver_module_invalid, name)));
    }
    Ok(name.clone())
}

fn provided(dir: &Path) -> Result<Vec<SourceFile>> {
    let Some(folder) = files::find(dir, "provided").filter(|folder| folder.is_dir()) else {
        return Ok(Vec::new());
    };
    // The teacher's links are followed, and Cargo's hidden files are wanted too.
    let linked = files::walk(&folder, files::MAX_DEPTH)?;
    let mut all: Vec<SourceFile> =
        linked.iter().map(|path| SourceFile::below(&folder, path)).chain(files_of(&folder)?).collect();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all.dedup();
    Ok(all)
}

fn callers(dir: &Path, key: &Spanned<OneOrMore>, file: &TomlFile) -> Result<Vec<Caller>> {
    let error = |message| file.error_at(&key.span(), message);
    let (mut callers, mut languages) = (Vec::new(), Vec::new());
    for name in key.get_ref().all() {
        let is_calls = name.eq_ignore_ascii_case(CALLS);
        let path = dir.join(name);
        let is_inside =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let is_own_file = is_inside && path.is_file();
        if !is_calls && !is_own_file {
            let listed: Vec<String> = files::list(dir)?
                .iter()
                .filter(|path| Grammar::of_file(path).is_some())
                .map(|path| paths::name(path))
                .collect();
            let choices = suggest(name, listed.iter().map(String::as_str).chain([CALLS]));
            return Err(error(msg!(driver_not_found, name)).advice(choices));
        }

        let language = if is_calls { Some("python") } else { Grammar::of_file(name).map(Grammar::name) };
        let Some(language) =
            language.filter(|own| DRIVER_LANGUAGES.contains(own) && !syntax::is_header(name))
        else {
            return Err(error(msg!(driver_language_unsupported, name)));
        };
        if languages.contains(&language) {
            return Err(error(msg!(driver_twice, language)));
        }
        languages.push(language);
        callers.push(if is_calls {
            Caller::Calls
        } else {
            Caller::Driver(SourceFile { name: paths::name(&path), path })
        });
    }
    if callers.is_empty() { Err(error(msg!(driver_list_empty))) } else { Ok(callers) }
}

fn project(keys: &ProblemFile, file: &TomlFile) -> Result<Option<Project>> {
    if let Some(key) = keys.build.as_ref().filter(|key| key.get_ref().trim().is_empty()) {
        return Err(file.error_at(&key.span(), msg!(project_command_empty, key = "build")));
    }
    if let Some(key) = &keys.run {
        let words = &key.get_ref().0;
        let fault = match words.first().map(String::as_str) {
            None => Some(msg!(project_command_empty, key = "run")),
            Some(tool @ ("make" | "cmake" | "cargo")) => Some(msg!(project_run_builds, tool)),
            _ if words.iter().any(|word| ["&&", "|", "<", ">", ";"].contains(&word.as_str())) => {
                Some(msg!(project_run_is_no_shell))
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(file.error_at(&key.span(), fault));
        }
    }

    let build = keys.build.as_ref().map(|key| key.get_ref().trim().to_owned());
    let run = keys.run.as_ref().map(|key| key.get_ref().0.clone());
    Ok((build.is_some() || run.is_some()).then(|| Project { build, run: run.unwrap_or_default() }))
}

/// A file of the teacher's with the submission's name would be judged in its place.
pub fn ensure_module_is_free(harness: &Harness) -> Result<()> {
    let is_namesake = |file: &&SourceFile| {
        let is_source = Grammar::of_file(&file.name).is_some() && !syntax::is_header(&file.name);
        is_source
            && file.name.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(&harness.module))
    };
    match harness.files().find(is_namesake) {
        Some(file) => Err(Error::new(msg!(driver_module_taken, module = harness.module)).path(&file.path)),
        None => Ok(()),
    }
}

/// The reference would find a file that lies beside the driver, and no student would.
fn ensure_nothing_is_withheld(driver: &SourceFile, harness: &Harness) -> Result<()> {
    let text = files::read_text(&driver.path)?;
    let Some(code) = Parsed::of_file(&driver.name, &text) else {
        return Ok(());
    };
    let is_c = ["c", "cpp"].contains(&code.grammar.name());
    let is_used = |path: &Path| {
        let (name, stem) = (paths::name(path), paths::stem(path));
        if is_c {
            return code.imports().contains(&Import::File(name));
        }
        let is_imported = |import: &Import| matches!(import, Import::Module(own) | Import::File(own) if paths::stem(Path::new(own)) == stem);
        Grammar::of_file(path).map(Grammar::name) == Some(code.grammar.name())
            && (code.imports().iter().any(is_imported)
                || (code.grammar.name() == "java" && code.foreign_names().contains(&stem)))
    };
    let is_submission = |path: &Path| {
        paths::stem(path).eq_ignore_ascii_case(&harness.module) && !syntax::is_header(&paths::name(path))
    };

    let beside = files::list(driver.path.parent().unwrap_or(Path::new(".")))?;
    match beside
        .iter()
        .find(|path| !harness.replaces(&paths::name(path)) && !is_submission(path) && is_used(path))
    {
        Some(path) => Err(Error::new(msg!(driver_uses_withheld_file, driver = driver.name)).path(path)),
        None => Ok(()),
    }
}
