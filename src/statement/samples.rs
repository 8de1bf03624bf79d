//! What a page shows of a problem's sample tests.

use std::path::Path;

use crate::base::encoding::Choice;
use crate::base::error::Result;
use crate::base::units::{self, KIB};
use crate::base::{files, paths, text};
use crate::message::{Locale, Message, msg};
use crate::problem::{Problem, Test, case_path};
use crate::source::{Caller, SourceFile};
use crate::syntax::Parsed;

/// A larger file is named and not printed.
const MOST_BYTES: u64 = 8 * KIB;

#[derive(Clone)]
pub struct Sample {
    pub title: Option<String>,
    pub panes: Vec<Pane>,
    /// It is one of the problem's tests, and not only written in the statement.
    pub is_test: bool,
}

#[derive(Clone)]
pub struct Pane {
    pub role: Role,
    pub text: String,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Role {
    Arguments,
    Input,
    Calls,
    GivenFile(String),
    Output,
    Results,
    LeftFile(String),
    ExitCode,
    /// Lines that the program reads start with `<`, and those that it prints with `>`.
    Dialogue,
    Case,
}

impl Role {
    pub fn label(&self) -> Message {
        match self {
            Self::Arguments => msg!(statement_pane_arguments),
            Self::Input => msg!(statement_pane_input),
            Self::Calls => msg!(statement_pane_calls),
            Self::GivenFile(name) => msg!(statement_pane_given_file, name),
            Self::Output => msg!(statement_pane_output),
            Self::Results => msg!(statement_pane_results),
            Self::LeftFile(name) => msg!(statement_pane_left_file, name),
            Self::ExitCode => msg!(statement_pane_exit_code),
            Self::Dialogue => msg!(statement_pane_dialogue),
            Self::Case => msg!(statement_pane_case),
        }
    }
}

impl Sample {
    pub fn text_of(&self, roles: &[Role]) -> Option<&str> {
        self.panes.iter().find(|pane| roles.contains(&pane.role)).map(|pane| pane.text.as_str())
    }
}

/// The input of an interactive problem is the interactor's secret, and the reference's questions
/// would give its method away. So only a dialogue that the author wrote is shown.
pub fn of(problem: &Problem, locale: Locale) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for test in problem.tests.iter().filter(|test| test.sample) {
        let panes = match dialogue_beside(test)? {
            Some(text) => vec![Pane { role: Role::Dialogue, text }],
            None if !problem.checking.method.is_batch() => continue,
            None if test.case.is_some() => vec![Pane { role: Role::Case, text: case_code(test) }],
            None => panes(problem, test, locale)?,
        };
        samples.push(Sample { title: test.caption.title.clone(), panes, is_test: true });
    }
    // In an ICPC package, a dialogue needs no input beside it.
    let others = files::list(&problem.origin.dir.join("data").join("sample"))?.into_iter();
    for path in
        others.filter(|own| paths::extension(own) == "interaction" && !own.with_extension("in").exists())
    {
        let panes = vec![Pane { role: Role::Dialogue, text: files::read_text(&path)? }];
        samples.push(Sample { title: None, panes, is_test: true });
    }
    Ok(samples)
}

pub fn dialogue_beside(test: &Test) -> Result<Option<String>> {
    let path = test.input.with_extension("interaction");
    path.is_file().then(|| files::read_text(&path)).transpose()
}

fn panes(problem: &Problem, test: &Test, locale: Locale) -> Result<Vec<Pane>> {
    let pane = |role, path: &Path| Ok(Pane { role, text: content(problem, path, locale)? });
    let named = |role: fn(String) -> Role, own: &[SourceFile]| -> Result<Vec<Pane>> {
        own.iter().map(|file| pane(role(file.name.clone()), &file.path)).collect()
    };
    // An ICPC package may have other files to show than those that it judges by.
    let shown = |path: &Path, endings: &[&str]| {
        let mut others = endings.iter().map(|ending| test.input.with_extension(ending));
        others
            .find(|other| problem.origin.foreign == Some("ICPC") && other.is_file())
            .unwrap_or(path.to_owned())
    };
    let (input, output) = match problem.building.harness.callers.contains(&Caller::Calls) {
        true => (Role::Calls, Role::Results),
        false => (Role::Input, Role::Output),
    };

    let mut panes = Vec::from_iter(test.given.typed_args().map(|text| Pane { role: Role::Arguments, text }));
    let input = pane(input, &shown(&test.input, &["in.statement"]))?;
    if !input.text.is_empty() || test.given.is_empty() {
        panes.push(input);
    }
    panes.extend(named(Role::GivenFile, &test.given.files)?);
    if let Some(answer) = &test.answer {
        let output = pane(output, &shown(answer, &["ans.statement", "out"]))?;
        if !output.text.is_empty() || test.expected.is_empty() {
            panes.push(output);
        }
    }
    panes.extend(named(Role::LeftFile, &test.expected.files)?);
    panes.extend(test.expected.exit.map(|code| Pane { role: Role::ExitCode, text: code.to_string() }));
    Ok(panes)
}

fn content(problem: &Problem, path: &Path, locale: Locale) -> Result<String> {
    let size = files::open_with_metadata(path)?.1.len();
    if size > MOST_BYTES || !files::is_text(path) {
        return Ok(msg!(statement_file_not_shown, name = paths::name(path), size = units::size(size))
            .worded_in(locale));
    }
    let bytes = files::read(path, MOST_BYTES)?;
    Ok(text::decode_as(&bytes, Choice::of_file(&bytes, problem.data.encoding).encoding))
}

/// The function of a suite's sample, or else its name. It comes from the edition that holds no hidden case.
fn case_code(test: &Test) -> String {
    let path = case_path(&test.name);
    let editions = test.case.iter().map(|case| &case.edition).filter(|edition| edition.is_public);
    let mut found = Vec::new();
    for file in editions.flat_map(|edition| &edition.files) {
        let Some(parsed) = Parsed::of_file(&file.name, file.text()) else {
            continue;
        };
        for node in parsed.nodes().filter(|node| node.child_by_field_name("body").is_some()) {
            if node.child_by_field_name("name").map(|name| parsed.text_of(name)) == path.last().copied() {
                let indent =
                    &file.text()[node.start_byte() - node.start_position().column..node.start_byte()];
                found.push(parsed.text_of(node).replace(&format!("\n{indent}"), "\n"));
            }
        }
    }
    // A case with parameters shares its function with others, which may be hidden.
    match <[String; 1]>::try_from(found) {
        Ok([code]) if !test.name.contains('[') => code,
        _ => test.name.clone(),
    }
}
