//! `[[generate]]`: tests that are listed instead of stored.

use std::collections::HashSet;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::input;
use crate::base::error::Result;
use crate::base::files;
use crate::base::toml_file::{TomlFile, Words};
use crate::message::{Message, msg};
use crate::problem::{Problem, Recipe, Test, pairs};
use crate::spec::{Spec, Style};

const MOST_TESTS: u64 = 10_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateTable {
    /// The test's name; several get `-1`, `-2` and so on.
    name: String,
    /// How many tests.
    count: Option<u64>,
    /// The first test's seed.
    seed: Option<u32>,
    /// The kind of input to make from the description.
    style: Option<StyleName>,
    /// Tighter bounds than the problem's.
    #[schemars(with = "Option<String>")]
    input: Option<Spanned<String>>,
    /// Arguments for the generator program; `{seed}` is filled in.
    args: Option<Words>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum StyleName {
    Tiny,
    Random,
    Bounds,
    Largest,
}

/// Adds the listed tests. The groups' rules must have been read.
pub fn add_tests(problem: &mut Problem, tables: &[Spanned<GenerateTable>], file: &TomlFile) -> Result<()> {
    let mut names: HashSet<String> = problem.tests.iter().map(|test| test.name.to_lowercase()).collect();
    for spanned in tables {
        problem.authoring.generator_args.extend(spanned.get_ref().args.clone().map(|args| args.0));
        for (name, recipe) in recipes(problem, spanned, file)? {
            if !names.insert(name.to_lowercase()) {
                let cause = msg!(native_test_exists, name);
                return Err(file.error_at(&spanned.span(), cause));
            }
            let sample = pairs::is_sample(&name);
            let input = problem.origin.test_dir.join(format!("{name}.in"));
            problem.tests.push(Test { sample, recipe: Some(recipe), ..Test::new(name, input, None) });
        }
    }
    pairs::sort_tests(&mut problem.tests);
    Ok(())
}

fn recipes(
    problem: &Problem,
    spanned: &Spanned<GenerateTable>,
    file: &TomlFile,
) -> Result<Vec<(String, Recipe)>> {
    let table = spanned.get_ref();
    let refuse = |message: Message| Err(file.error_at(&spanned.span(), message));
    let stem = table.name.replace('\\', "/");
    let is_odd = |part: &str| part.is_empty() || files::is_litter(part) || part.contains(char::is_control);
    if stem.split('/').any(is_odd) || Path::new(&stem).components().count() > files::MAX_DEPTH {
        return refuse(msg!(native_test_name_invalid));
    }
    if table.count.is_some_and(|count| !(1..=MOST_TESTS).contains(&count)) {
        return refuse(msg!(native_count_out_of_range, most_tests = MOST_TESTS));
    }
    let is_numbered = table.count.is_some() || table.style == Some(StyleName::Bounds);
    let name = |index: u64| if is_numbered { format!("{stem}-{}", index + 1) } else { stem.clone() };
    let seed = |index: u64| u64::from(table.seed.unwrap_or(1)) + index;
    let indices = 0..table.count.unwrap_or(1);

    if let Some(Words(args)) = &table.args {
        let Some(source) = &problem.authoring.generator else {
            return refuse(msg!(native_args_without_generator));
        };
        if table.style.is_some() || table.input.is_some() {
            return refuse(msg!(native_style_with_generator));
        }
        if indices.end > 1 && !args.iter().any(|arg| arg.contains("{seed}")) {
            return refuse(msg!(native_tests_all_alike));
        }
        let args = |index| args.iter().map(|arg| arg.replace("{seed}", &seed(index).to_string())).collect();
        let recipe = |index| Recipe::Program { source: Box::new(source.clone()), args: args(index) };
        return Ok(indices.map(|index| (name(index), recipe(index))).collect());
    }
    let Some(description) = &problem.authoring.input else {
        return refuse(msg!(native_no_recipe));
    };
    let spec_of = |name: &str| -> Result<Spec> {
        let mut spec = description.clone();
        for bounds in problem.authoring.groups_of(name).filter_map(|group| group.bounds.as_ref()) {
            spec =
                spec.tightened(bounds).map_err(|error| file.error_at(&spanned.span(), error.to_message()))?;
        }
        table.input.as_ref().map_or(Ok(spec.clone()), |key| input::tightened(Some(&spec), key, file))
    };
    let indices = match table.style {
        Some(StyleName::Bounds) if table.count.is_some() => {
            return refuse(msg!(native_count_with_bounds));
        }
        Some(StyleName::Bounds) => 0..spec_of(&name(0))?.bounds().len() as u64,
        _ => indices,
    };
    // The name is part of the seed, so that two tables give different tests.
    let salt = blake3::hash(stem.as_bytes()).as_bytes()[..8]
        .iter()
        .fold(0, |salt, &byte| salt << 8 | u64::from(byte));
    let recipe = |index: u64| {
        let style = match table.style.unwrap_or(StyleName::Random) {
            StyleName::Tiny => Style::Tiny,
            StyleName::Random => Style::Random,
            StyleName::Bounds => Style::Bound(index as usize),
            StyleName::Largest => Style::Largest,
        };
        Ok((name(index), Recipe::Described { spec: spec_of(&name(index))?, seed: salt ^ seed(index), style }))
    };
    indices.map(recipe).collect()
}
