//! Which of a problem's callers suits a submission, and by what name it knows that.

use std::path::Path;

use super::error::BuildError;
use super::language::Language;
use super::stage;
use crate::base::error::Error;
use crate::base::{files, paths};
use crate::message::{Joint, Message, msg};
use crate::source::language::Layout;
use crate::source::{
    Caller, Helpers, Source, SourceFile, files_of, is_build_file, is_in_build_folder, likeliest_main,
};
use crate::syntax::{Entry, Grammar, Import, Parsed};

/// The source with one caller at most, and with the file that this calls as its main one.
pub fn choose(source: &Source, language: &Language) -> Result<Source, BuildError> {
    let mut source = source.clone();
    if source.harness.project.is_some() {
        source = whole_project(source, language)?;
    } else if is_build_file(&source.name()) {
        source = start_at_code(source, language);
    }
    if source.harness.callers == [Caller::AmongProvided] {
        return Ok(among_provided(source, language));
    }
    if source.harness.is_called() {
        let caller = source.harness.callers.iter().find(|caller| suits(caller, language)).cloned();
        source.harness.callers = vec![caller.ok_or_else(|| no_driver(&source, language))?];
        prefer_module(&mut source, language);
    }
    // Python would find its own module of that name first, or lose it.
    if source.harness.callers == [Caller::Calls] && stage::is_pythons_own(&source.harness.module, language) {
        source.harness.module.push('_');
    }
    Ok(source)
}

/// A lone source stands for its folder if a build file lies there, unless that is a problem's own folder.
fn whole_project(mut source: Source, language: &Language) -> Result<Source, BuildError> {
    if language.is_executable() {
        return Err(BuildError::Review(Error::new(msg!(project_is_executable))));
    }
    if source.helpers == Helpers::Beside {
        let names: Vec<String> = files::list(source.folder())?.iter().map(|path| paths::name(path)).collect();
        if names.iter().any(|name| is_build_file(name))
            && !names.iter().any(|name| name.eq_ignore_ascii_case("problem.toml"))
        {
            source.helpers = Helpers::Among(files_of(source.folder())?);
        }
    }
    Ok(start_at_code(source, language))
}

/// The main file is the one that hints and mutants are about, so it must be code.
fn start_at_code(mut source: Source, language: &Language) -> Source {
    let Helpers::Among(others) = &source.helpers else { return source };
    let is_own_code = |name: &str| language.is_source(name) && !source.harness.replaces(name);
    let code = others.iter().filter(|file| is_own_code(&file.name) && !is_in_build_folder(&file.name));
    if let Some(main) = likeliest_main(code).filter(|_| !is_own_code(&source.name())).cloned() {
        source.make_main(main);
    }
    source
}

fn suits(caller: &Caller, language: &Language) -> bool {
    match caller {
        Caller::Driver(file) => language.is_source(&file.name),
        Caller::Calls => language.layout() == Layout::Python,
        Caller::Tests(_) | Caller::AmongProvided => true,
    }
}

fn no_driver(source: &Source, language: &Language) -> BuildError {
    let name = |caller: &Caller| match caller {
        Caller::Driver(file) => Grammar::of_file(&file.name).map(Grammar::name),
        _ => Some("python"),
    };
    let called = Message::list(Joint::Or, source.harness.callers.iter().filter_map(name));
    BuildError::Review(Error::new(msg!(driver_for_other_language, called, language = language.name)))
}

/// Beside the file that is asked for, a student may hand in a main program that tries it.
fn prefer_module(source: &mut Source, language: &Language) {
    let is_module = |name: &str| {
        language.is_source(name) && paths::stem(Path::new(name)).eq_ignore_ascii_case(&source.harness.module)
    };
    let Helpers::Among(others) = &source.helpers else { return };
    if is_module(&source.name()) || source.harness.project.is_some() {
        return;
    }
    let is_replaced = source.harness.replaces(&source.name());
    let is_own = |file: &&SourceFile| language.is_source(&file.name) && !source.harness.replaces(&file.name);
    let named = others.iter().filter(|file| is_module(&file.name)).min_by_key(|file| file.name.len());
    if let Some(file) = named.or_else(|| others.iter().find(is_own).filter(|_| is_replaced)).cloned() {
        source.make_main(file);
    }
}

/// A package's files are built with the submission as they are, unless one of them is a driver.
fn among_provided(mut source: Source, language: &Language) -> Source {
    let included = std::mem::take(&mut source.harness.provided);
    source.parts.retain(|part| !included.iter().any(|file| file.name == part.name));

    let submission = files::read_text(&source.main).unwrap_or_default();
    let submission = language.grammar().and_then(|grammar| Parsed::new(grammar, &submission));
    let sources = included.iter().filter(|file| language.is_source(&file.name));
    let found = sources.filter_map(|file| {
        Some((file, module_called_by(file, submission.as_ref()?, &included, &source, language)?))
    });
    match found.min_by_key(|(file, _)| !paths::stem(&file.path).to_lowercase().contains("main")) {
        Some((driver, module)) => {
            source.harness.module = module;
            source.harness.callers = vec![Caller::Driver(driver.clone())];
            source.harness.provided = included.iter().filter(|file| *file != driver).cloned().collect();
        }
        None => {
            source.harness.callers.clear();
            source.parts.extend(included);
        }
    }
    source
}

/// The name by which `file` knows the submission, if it is a driver.
fn module_called_by(
    file: &SourceFile,
    submission: &Parsed,
    included: &[SourceFile],
    source: &Source,
    language: &Language,
) -> Option<String> {
    let text = files::read_text(&file.path).ok()?;
    let code = Parsed::new(submission.grammar, &text)
        .filter(|code| !matches!(code.entry(), Entry::Absent | Entry::Optional))?;
    let stem = |name: &str| paths::stem(Path::new(name));
    let own_name = if source.name() == file.name { "submission".to_owned() } else { stem(&source.name()) };

    let modules = |code: &Parsed| -> Vec<String> {
        let module = |import: Import| match import {
            Import::Module(name) if language.layout() != Layout::Node => {
                name.split('.').next().map(str::to_owned)
            }
            Import::File(path) => Some(stem(&path)),
            _ => None,
        };
        code.imports().into_iter().filter_map(module).collect()
    };
    let is_included = |module: &String| {
        included.iter().any(|other| stem(other.name.split('/').next().unwrap_or_default()) == *module)
    };
    match language.layout() {
        Layout::C => {
            let is_source = |path: &String| language.is_source(path) && !is_included(&stem(path));
            let includes = code
                .imports()
                .into_iter()
                .filter_map(|import| if let Import::File(path) = import { Some(path) } else { None });
            Some(includes.into_iter().find(is_source).map_or(own_name, |path| stem(&path)))
        }
        Layout::Java => {
            let names_it =
                submission.definitions().iter().any(|class| code.foreign_names().contains(&class.name));
            (names_it || submission.entry() == Entry::Absent).then_some(own_name)
        }
        // What the submission imports is a library, even if it can also be started.
        _ if modules(submission).contains(&stem(&file.name)) => None,
        _ => {
            let is_missing = |module: &String| {
                !module.is_empty() && !is_included(module) && !stage::is_pythons_own(module, language)
            };
            let missing: Vec<String> = modules(&code).into_iter().filter(is_missing).collect();
            missing.iter().find(|module| **module == own_name).or(missing.first()).cloned()
        }
    }
}
