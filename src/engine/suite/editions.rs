//! A suite's two editions: the whole, and the public one with the samples alone.

use crate::base::encoding::Choice;
use crate::base::error::Result;
use crate::base::units::MIB;
use crate::base::{files, paths, text};
use crate::os;
use crate::problem::{Problem, Suite, case_path};
use crate::source::suite::{Edition, Framework, SuiteFile};
use crate::syntax::Grammar;
use crate::syntax::suite::{switched_on, without_cases};

const MOST_FILE_BYTES: u64 = 64 * MIB;

/// The whole edition, still without its libraries, and the functions and classes that were switched on in it.
pub fn whole(problem: &Problem, suite: &Suite) -> Result<(Edition, Vec<String>)> {
    let (mut own, mut switched) = (Vec::new(), Vec::new());
    for file in &suite.files {
        let mut content = files::read(&file.path, MOST_FILE_BYTES)?;
        let is_code = is_code(&suite.framework, &file.name);
        if is_code || content.starts_with(b"#!") || file.name.ends_with(".sh") {
            let mut code =
                text::decode_as(&content, Choice::of_file(&content, problem.data.encoding).encoding);
            if is_code {
                let names;
                (code, names) = switched_on(&file.name, &code);
                switched.extend(names);
            }
            content = code.into_bytes();
        }
        let is_executable = content.starts_with(b"#!")
            || file.path.metadata().is_ok_and(|about| os::files::is_executable(&about));
        own.push(SuiteFile { name: file.name.clone(), content, is_executable });
    }

    let (framework, module) = (suite.framework.clone(), problem.building.harness.module.clone());
    Ok((
        Edition { framework, module, is_public: own.is_empty(), files: own, libraries: Vec::new() },
        switched,
    ))
}

fn is_code(framework: &Framework, name: &str) -> bool {
    framework
        .language()
        .is_some_and(|language| Grammar::of_file(name).is_some_and(|own| own.name() == language))
}

/// A file of data stays only if what is left of the code names it.
pub fn public(whole: &Edition, samples: &[&str], hidden: &[&str]) -> Edition {
    let (code, data): (Vec<&SuiteFile>, Vec<&SuiteFile>) =
        whole.files.iter().partition(|file| is_code(&whole.framework, &file.name));
    let texts: Vec<(&str, &str)> = code.iter().map(|file| (file.name.as_str(), file.text())).collect();
    let [samples, hidden] =
        [samples, hidden].map(|names| names.iter().map(|name| case_path(name)).collect::<Vec<_>>());
    let trimmed = without_cases(&texts, &samples, &hidden);

    let is_named = |file: &&SuiteFile| {
        let name = paths::name(file.name.as_ref());
        let starts = ['"', '\'', '/'].map(|before| format!("{before}{name}"));
        trimmed.iter().any(|text| starts.iter().any(|start| text.contains(start)))
    };
    let mut kept: Vec<SuiteFile> = data.into_iter().filter(is_named).cloned().collect();
    kept.extend(
        code.into_iter()
            .zip(trimmed)
            .map(|(file, text)| SuiteFile { content: text.into_bytes(), ..file.clone() }),
    );
    Edition { files: kept, is_public: true, ..whole.clone() }
}
