//! `[[generate]]`: tests that are listed instead of stored.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::input;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::toml_file::{TomlFile, Words};
use crate::message::{Message, msg};
use crate::problem::{Authoring, Problem, Recipe, Test, pairs};
use crate::source::Source;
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
        let listing = Listing::new(spanned, file)?;
        for (index, recipe) in (0..).zip(listing.recipes(&problem.authoring)?) {
            let name = listing.name(index);
            if !names.insert(name.to_lowercase()) {
                return Err(listing.error(msg!(native_test_exists, name)));
            }
            let sample = pairs::is_sample(&name);
            let input = problem.origin.test_dir.join(format!("{name}.in"));
            problem.tests.push(Test { sample, recipe: Some(recipe), ..Test::new(name, input, None) });
        }
    }
    pairs::sort_tests(&mut problem.tests);
    Ok(())
}

/// A `[[generate]]` table in its file.
struct Listing<'a> {
    table: &'a GenerateTable,
    span: Range<usize>,
    file: &'a TomlFile,
    /// What the names of its tests start with.
    stem: String,
}

impl<'a> Listing<'a> {
    fn new(spanned: &'a Spanned<GenerateTable>, file: &'a TomlFile) -> Result<Self> {
        let table = spanned.get_ref();
        let listing = Self { table, span: spanned.span(), file, stem: table.name.replace('\\', "/") };

        let is_odd =
            |part: &str| part.is_empty() || files::is_litter(part) || part.contains(char::is_control);
        let is_too_deep = Path::new(&listing.stem).components().count() > files::MAX_DEPTH;
        if listing.stem.split('/').any(is_odd) || is_too_deep {
            return Err(listing.error(msg!(native_test_name_invalid)));
        }
        if table.count.is_some_and(|count| !(1..=MOST_TESTS).contains(&count)) {
            return Err(listing.error(msg!(native_count_out_of_range, most_tests = MOST_TESTS)));
        }
        Ok(listing)
    }

    fn error(&self, cause: Message) -> Error {
        self.file.error_at(&self.span, cause)
    }

    fn name(&self, index: u64) -> String {
        let is_numbered = self.table.count.is_some() || self.table.style == Some(StyleName::Bounds);
        if is_numbered { format!("{}-{}", self.stem, index + 1) } else { self.stem.clone() }
    }

    fn seed(&self, index: u64) -> u64 {
        u64::from(self.table.seed.unwrap_or(1)) + index
    }

    /// One for each of its tests, in order.
    fn recipes(&self, authoring: &Authoring) -> Result<Vec<Recipe>> {
        match (&self.table.args, &authoring.generator) {
            (Some(Words(args)), Some(generator)) => self.by_program(generator, args),
            (Some(_), None) => Err(self.error(msg!(native_args_without_generator))),
            (None, _) => self.by_description(authoring),
        }
    }

    fn by_program(&self, generator: &Source, args: &[String]) -> Result<Vec<Recipe>> {
        let count = self.table.count.unwrap_or(1);
        if self.table.style.is_some() || self.table.input.is_some() {
            return Err(self.error(msg!(native_style_with_generator)));
        }
        if count > 1 && !args.iter().any(|arg| arg.contains("{seed}")) {
            return Err(self.error(msg!(native_tests_all_alike)));
        }

        let recipe = |index| {
            let seed = self.seed(index).to_string();
            let args = args.iter().map(|arg| arg.replace("{seed}", &seed)).collect();
            Recipe::Program { source: Box::new(generator.clone()), args }
        };
        Ok((0..count).map(recipe).collect())
    }

    fn by_description(&self, authoring: &Authoring) -> Result<Vec<Recipe>> {
        let description = authoring.input.as_ref().ok_or_else(|| self.error(msg!(native_no_recipe)))?;
        let spec_of = |index| self.tightened(description, authoring, &self.name(index));
        let count = match (self.table.style, self.table.count) {
            (Some(StyleName::Bounds), Some(_)) => return Err(self.error(msg!(native_count_with_bounds))),
            (Some(StyleName::Bounds), None) => spec_of(0)?.bounds().len() as u64,
            (_, count) => count.unwrap_or(1),
        };

        // The name is part of the seed, so that two tables give different tests.
        let hash = blake3::hash(self.stem.as_bytes());
        let salt = hash.as_bytes()[..8].iter().fold(0, |salt, &byte| salt << 8 | u64::from(byte));
        let recipe = |index: u64| {
            let style = match self.table.style.unwrap_or(StyleName::Random) {
                StyleName::Tiny => Style::Tiny,
                StyleName::Random => Style::Random,
                StyleName::Bounds => Style::Bound(index as usize),
                StyleName::Largest => Style::Largest,
            };
            Ok(Recipe::Described { spec: spec_of(index)?, seed: salt ^ self.seed(index), style })
        };
        (0..count).map(recipe).collect()
    }

    /// The description under the bounds of the test's groups, and then under the table's own.
    fn tightened(&self, description: &Spec, authoring: &Authoring, test: &str) -> Result<Spec> {
        let mut spec = description.clone();
        for bounds in authoring.groups_of(test).filter_map(|group| group.bounds.as_ref()) {
            spec = spec.tightened(bounds).map_err(|error| self.error(error.to_message()))?;
        }
        match &self.table.input {
            Some(key) => input::tightened(Some(&spec), key, self.file),
            None => Ok(spec),
        }
    }
}
