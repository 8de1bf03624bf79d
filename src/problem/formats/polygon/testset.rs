//! A Polygon testset: its tests, how absent ones are generated, and its groups.

use std::path::{Path, PathBuf};

use roxmltree::Node;

use super::{ProblemXml, all, attribute, first};
use crate::base::error::{Error, Result, suggest};
use crate::base::paths;
use crate::message::msg;
use crate::problem::formats::package;
use crate::problem::{Group, Problem, Recipe, Rule, Test, Tool};
use crate::results::Severity;

const MOST_TESTS: usize = 10_000;

impl<'a> ProblemXml<'a> {
    pub(super) fn tests(&self, problem: &mut Problem, testset: Node<'a, 'a>) -> Result<()> {
        let listed = all(testset, "tests/test");
        let count = match first(testset, "test-count") {
            Some(_) => self.number(testset, "test-count")? as usize,
            None => listed.len(),
        };
        if count > MOST_TESTS {
            let cause = msg!(polygon_too_many_tests, count, most_tests = MOST_TESTS);
            return Err(self.locate(testset, Error::new(cause)));
        }
        if ![0, count].contains(&listed.len()) {
            let cause = msg!(polygon_count_mismatch, count, listed = listed.len());
            return Err(self.locate(testset, Error::new(cause)));
        }

        for number in 1..=count {
            let node = listed.get(number - 1).copied().unwrap_or(testset);
            let input = self.numbered(testset, "input-path-pattern", number)?;
            let answer =
                self.numbered(testset, "answer-path-pattern", number).ok().filter(|answer| answer.is_file());
            let recipe = match attribute(node, "cmd").filter(|_| !input.is_file()) {
                Some(command) => Some(self.generator(node, command)?),
                None => (answer.is_none() && input.is_file()).then_some(Recipe::Answer),
            };
            problem.tests.push(Test {
                recipe,
                sample: attribute(node, "sample") == Some("true"),
                weight: self.points(node)?.unwrap_or(0.0),
                validators: Some(validators_of(node, testset, &problem.authoring.validators)),
                ..Test::new(paths::name(&input), input, answer)
            });
        }

        let next = self.numbered(testset, "input-path-pattern", count + 1).ok().filter(|path| path.is_file());
        let message = msg!(polygon_test_beyond_count, count);
        problem.remarks.extend(next.map(|path| package::passed_over(Severity::Note, &path, message)));
        Ok(())
    }

    fn generator(&self, test: Node<'a, 'a>, command: &str) -> Result<Recipe> {
        if attribute(test, "from-file").is_some() {
            let error = package::unsupported(msg!(unsupported_polygon_multiple_generator));
            return Err(self.locate(test, error));
        }
        // The seed comes from the arguments, so they pass as they are, but for their quotes.
        let mut words =
            shlex::split(&command.replace('\\', "\\\\").replace('#', "\\#")).unwrap_or_default().into_iter();
        let name = words.next().unwrap_or_default();
        let stem =
            |node: Node<'a, 'a>| Some(paths::stem(Path::new(attribute(first(node, "source")?, "path")?)));
        let executables = all(self.root, "files/executables/executable");
        let generator = executables
            .into_iter()
            .find(|node| stem(*node).is_some_and(|stem| stem == name.trim_end_matches(".exe")));
        let missing = || self.locate(test, Error::new(msg!(polygon_generator_missing, name)));
        let source = Box::new(self.tool(generator.ok_or_else(missing)?)?);
        Ok(Recipe::Program { source, args: words.collect() })
    }

    pub(super) fn groups(&self, problem: &mut Problem, testset: Node<'a, 'a>) -> Result<()> {
        let listed = all(testset, "tests/test");
        let declared = all(testset, "groups/group");
        let mut names: Vec<&str> = Vec::new();
        let of_tests = listed.iter().map(|test| attribute(*test, "group").unwrap_or_default());
        for name in of_tests.chain(declared.iter().filter_map(|group| attribute(*group, "name"))) {
            names.extend((!names.contains(&name)).then_some(name));
        }

        for name in &names {
            let tests: Vec<usize> = (0..listed.len())
                .filter(|&index| attribute(listed[index], "group").unwrap_or_default() == *name)
                .collect();
            let sum: f64 = tests.iter().map(|&index| problem.tests[index].weight).sum();
            let mut group = Group::new(*name, tests, sum, Rule::Sum);
            if let Some(&node) = declared.iter().find(|group| attribute(**group, "name") == Some(name)) {
                self.apply_points_policy(&mut group, node)?;
                group.needs = self.dependencies(node, &names)?;
            }
            problem.scoring.groups.push(group);
        }
        share_out_points(problem);
        Ok(())
    }

    fn apply_points_policy(&self, group: &mut Group, node: Node<'a, 'a>) -> Result<()> {
        match attribute(node, "points-policy") {
            None | Some("each-test") => Ok(()),
            Some("complete-group") => {
                group.rule = Rule::Min;
                group.points = self.points(node)?.filter(|_| group.points == 0.0).unwrap_or(group.points);
                Ok(())
            }
            Some(policy) => {
                let error = package::unsupported(msg!(unsupported_polygon_points_policy, policy));
                Err(self.locate(node, error))
            }
        }
    }

    /// The groups that one needs, as positions among `names`.
    fn dependencies(&self, group: Node<'a, 'a>, names: &[&str]) -> Result<Vec<usize>> {
        let position = |need: &str| {
            let unknown =
                || Error::new(msg!(polygon_group_unknown, need)).advice(suggest(need, names.to_vec()));
            names.iter().position(|name| *name == need).ok_or_else(|| self.locate(group, unknown()))
        };
        let listed = all(group, "dependencies/dependency").into_iter();
        listed.filter_map(|need| attribute(need, "group")).map(position).collect()
    }

    /// The path that a pattern such as `tests/%02d` gives a test.
    fn numbered(&self, testset: Node<'a, 'a>, pattern: &str, number: usize) -> Result<PathBuf> {
        let node = self.child(testset, pattern)?;
        let fill = |pattern: &str| {
            let (before, rest) = pattern.split_once('%')?;
            let (width, after) = rest.split_once('d')?;
            let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
            Some(format!("{before}{number:0width$}{after}"))
        };
        let name = fill(node.text().unwrap_or_default().trim())
            .ok_or_else(|| Error::new(msg!(polygon_pattern_invalid)));
        name.and_then(|name| package::resolve(self.dir, &name)).map_err(|error| self.locate(node, error))
    }

    fn points(&self, node: Node<'a, 'a>) -> Result<Option<f64>> {
        attribute(node, "points").map(|points| self.as_number(node, points)).transpose()
    }
}

/// Sets full marks, and tells a checker what each test is worth. Without points, every test must pass.
fn share_out_points(problem: &mut Problem) {
    let total: f64 = problem.scoring.points_of_groups();
    if total == 0.0 {
        problem.tests.iter_mut().for_each(|test| test.weight = 1.0);
        problem.scoring.groups =
            vec![Group::new("", 0..problem.tests.len(), problem.scoring.points, Rule::All)];
        return;
    }

    problem.scoring.points = total;
    for group in &mut problem.scoring.groups {
        for &index in &group.tests {
            let test = &mut problem.tests[index];
            let worth =
                if group.rule == Rule::Min && test.weight == 0.0 { group.points } else { test.weight };
            test.check_method = problem.checking.method.for_test_worth(worth);
        }
    }
}

/// The validators, told the test's testset and group.
fn validators_of<'a>(test: Node<'a, 'a>, testset: Node<'a, 'a>, validators: &[Tool]) -> Vec<Tool> {
    let mut args = vec!["--testset", attribute(testset, "name").unwrap_or("tests")];
    args.extend(attribute(test, "group").into_iter().flat_map(|group| ["--group", group]));
    let args: Vec<String> = args.into_iter().map(str::to_owned).collect();
    validators.iter().map(|tool| Tool { args: args.clone(), ..tool.clone() }).collect()
}
