//! Luogu's test data: flat pairs, with `config.yml` keyed by file name.

use std::collections::BTreeMap;
use std::path::Path;

use super::package;
use super::yaml::Node;
use crate::base::error::{Error, Result, suggest};
use crate::base::units::{KIB, MIB};
use crate::base::{files, paths};
use crate::compare::Mode;
use crate::message::msg;
use crate::problem::pairs::{self, Place};
use crate::problem::{CheckMethod, Config, Group, Limits, Problem, Rule, Tool};
use crate::source::SourceFile;
use crate::syntax::Parsed;

const LIBRARY: &str = "interactive_lib.cpp";
const KEYS: [&str; 5] = ["timeLimit", "memoryLimit", "score", "subtaskId", "isPretest"];

/// Hydro takes the same file name, so the keys tell the two apart.
pub fn recognises(dir: &Path) -> bool {
    let names_a_test = |entry: &Node| {
        names_a_file(&entry.key) || KEYS.iter().any(|key| *key != "score" && entry.get(key).is_some())
    };
    // Hydro itself writes `config.yaml`, so a `config.yml` of mere comments is Luogu's.
    let is_luogu = |path: &Path| match Node::read(path).as_ref().map(Node::entries) {
        Ok([]) => paths::extension(path) == "yml" && Place::shared(dir).holds_tests(),
        entries => entries.is_ok_and(|entries| entries.iter().any(names_a_test)),
    };
    package::config_yaml(dir).map_or(files::find(dir, LIBRARY).is_some(), |path| is_luogu(&path))
}

fn names_a_file(key: &str) -> bool {
    ["in", "out", "ans"].contains(&paths::extension(Path::new(key)).as_str())
}

pub fn read(dir: &Path, config: &Config) -> Result<Problem> {
    let path = package::config_yaml(dir);
    let yaml = path.as_deref().map_or_else(|| Ok(Node::empty(dir)), Node::read)?;
    let usual = Limits { memory: 128 * MIB, output: config.limits.output, ..Limits::default() };
    let tool = |name| files::find(dir, name).map(|path| Tool::testlib(package::program(path, config)));
    let mut problem = package::start("Luogu", dir, usual, config);
    problem.origin.config = path;
    problem.checking.method =
        tool("checker.cpp").map_or(CheckMethod::Compare(Mode::Lines), CheckMethod::Checker);
    problem.authoring.validators = tool("validator.cpp").into_iter().collect();
    if let Some(library) = files::find(dir, LIBRARY) {
        let code = files::read_text(&library)?;
        let parsed = Parsed::of_file(LIBRARY, &code);
        let is_placeholder = parsed.is_some_and(|parsed| parsed.tokens().is_empty());
        match tool("checker.cpp") {
            Some(interactor) => problem.checking.method = CheckMethod::Interactive { interactor, then: None },
            None if is_placeholder => {
                return Err(Error::new(msg!(luogu_interactor_missing)).path(&library));
            }
            None => {}
        }
        if !is_placeholder {
            problem.building.allowed = Some(vec!["cpp".to_owned()]);
            problem
                .building
                .included
                .insert("cpp".to_owned(), vec![SourceFile { name: LIBRARY.to_owned(), path: library }]);
        }
    }
    pairs::read_tests(&mut problem, &Place::shared(dir))?;
    let subtasks = configure_tests(&mut problem, &yaml)?;
    add_groups(&mut problem, subtasks)?;
    package::settle_limits(&mut problem);
    package::note_other_inputs(&mut problem, dir, &msg!(luogu_test_in_folder));
    Ok(problem)
}

/// Gives each test its score and its limits, and returns the tests of each subtask.
fn configure_tests(problem: &mut Problem, yaml: &Node) -> Result<BTreeMap<u64, Vec<usize>>> {
    let mut stated = vec![None; problem.tests.len()];
    let mut subtask_of = vec![0; problem.tests.len()];
    let mut limits = vec![problem.running.limits; problem.tests.len()];
    for entry in yaml.entries() {
        let index = test_named_by(entry, problem)?;
        problem.remarks.extend(entry.map()?.strange_keys(&KEYS));
        if let Some(node) = entry.get("timeLimit") {
            limits[index].time =
                package::time_limit(node.number()? / 1000.0).map_err(|error| node.locate(error))?;
        }
        if let Some(node) = entry.get("memoryLimit") {
            limits[index].memory =
                package::memory_limit(node.number()? * KIB as f64).map_err(|error| node.locate(error))?;
        }
        stated[index] = entry.read_key("score", Node::number)?.or(stated[index]);
        subtask_of[index] = entry.read_key("subtaskId", Node::whole)?.unwrap_or(subtask_of[index]);
    }

    let mut subtasks: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    for (index, score) in package::whole_shares(&stated, 100.0).into_iter().enumerate() {
        (problem.tests[index].weight, problem.tests[index].limits) = (score, Some(limits[index]));
        subtasks.entry(subtask_of[index]).or_default().push(index);
    }
    Ok(subtasks)
}

fn test_named_by(entry: &Node, problem: &Problem) -> Result<usize> {
    let stem = paths::stem(Path::new(&entry.key));
    let names = || problem.tests.iter().map(|test| test.name.as_str());
    let unknown = || entry.error(msg!(luogu_test_unknown, name = entry.key)).advice(suggest(&stem, names()));
    names().position(|name| name.eq_ignore_ascii_case(&stem)).ok_or_else(unknown)
}

fn add_groups(problem: &mut Problem, subtasks: BTreeMap<u64, Vec<usize>>) -> Result<()> {
    // Where every test carries its subtask's whole score, and those make 100, only the minimum makes sense.
    let scores: Vec<Vec<f64>> = subtasks
        .values()
        .map(|tests| tests.iter().map(|&index| problem.tests[index].weight).collect())
        .collect();
    let are_even = scores.iter().all(|scores| scores.iter().all(|&score| score == scores[0]));
    let bundled = are_even && scores.iter().map(|scores| scores[0]).sum::<f64>() == 100.0;
    let usual_rule = if bundled { Rule::Min } else { Rule::Sum };
    let commented = match &problem.origin.config {
        Some(path) => commented_rules(path, &subtasks)?,
        None => BTreeMap::new(),
    };

    let is_alone = subtasks.len() == 1;
    for ((id, tests), scores) in subtasks.into_iter().zip(scores) {
        let name = if is_alone { String::new() } else { format!("subtask {id}") };
        let rule = commented.get(&id).copied().unwrap_or(usual_rule);
        let points = match rule {
            Rule::Min => scores.into_iter().fold(f64::MAX, f64::min),
            _ => scores.iter().sum(),
        };
        problem.scoring.groups.push(Group::new(name, tests, points, rule));
    }
    problem.scoring.points = problem.scoring.points_of_groups();
    Ok(())
}

/// How a subtask is scored is set on Luogu's web page. A comment `# subtask 2: min` can tell us.
fn commented_rules(config: &Path, subtasks: &BTreeMap<u64, Vec<usize>>) -> Result<BTreeMap<u64, Rule>> {
    let mut rules = BTreeMap::new();
    for (index, line) in files::read_text(config)?.to_lowercase().lines().enumerate() {
        let said = || {
            let rest = line.trim().strip_prefix('#')?.trim().strip_prefix("subtask")?;
            let (id, word) = rest.split_once([':', '：'])?;
            Some((id.trim().parse::<u64>().ok()?, word.trim()))
        };
        let refuse = |error: Error| Err(error.path(config).line(index + 1));
        match said() {
            Some((id, "min" | "sum")) if !subtasks.contains_key(&id) => {
                return refuse(Error::new(msg!(luogu_subtask_empty, id)));
            }
            Some((id, "min")) => _ = rules.insert(id, Rule::Min),
            Some((id, "sum")) => _ = rules.insert(id, Rule::Sum),
            Some((_, "max")) => {
                return refuse(package::unsupported(msg!(unsupported_luogu_maximum)));
            }
            // Any other comment is the author's own.
            _ => {}
        }
    }
    Ok(rules)
}
