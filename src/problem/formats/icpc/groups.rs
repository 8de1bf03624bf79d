//! Scoring by the 2025-09 format: `max_score`, `score_aggregation` and `require_pass`.

use super::data::{self, DataFolder};
use crate::base::error::Result;
use crate::message::msg;
use crate::problem::formats::yaml::Node;
use crate::problem::{Group, Problem, Rule, Scale};

/// The keys that give this way of scoring away.
pub const KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];

pub fn scoring(problem: &mut Problem, root: &DataFolder) -> Result<()> {
    let top = |name| root.folders().find(|folder| folder.name == name);
    if let Some(sample) = top("sample") {
        data::set_worth(problem, &sample.tests(), 0.0, Scale::Points);
        problem.scoring.groups.push(Group::new("sample", sample.tests(), 0.0, Rule::Sum));
    }
    let Some(secret) = top("secret") else { return Ok(()) };
    let total = max_score(secret, Some(100.0))?;
    let overall = rule(secret, Rule::Sum)?;
    let mut parts: Vec<&DataFolder> = secret.folders().filter(|folder| folder.has_settings).collect();
    let grouped: usize = parts.iter().map(|folder| folder.tests().len()).sum();
    if parts.is_empty() || overall == Rule::All {
        parts = vec![secret];
        add(problem, secret, total, overall);
    } else if overall == Rule::Min {
        return Err(secret.own().unsupported(msg!(unsupported_icpc_minimum_of_groups)));
    } else if grouped < secret.tests().len() {
        return Err(secret.own().error(msg!(icpc_tests_outside_groups)));
    } else {
        for folder in &parts {
            if let Some(nested) = folder.folders().find_map(|inner| inner.setting(&KEYS)) {
                return Err(nested.unsupported(msg!(unsupported_icpc_nested_groups)));
            }
            add(problem, folder, max_score(folder, None)?, rule(folder, Rule::All)?);
        }
    }
    let first = problem.scoring.groups.len() - parts.len();
    for (index, folder) in parts.iter().enumerate() {
        for node in
            [secret, folder].into_iter().filter_map(|folder| key(folder, "require_pass", "require_pass"))
        {
            for name in node.words()? {
                let earlier = &problem.scoring.groups[..first + index];
                let need = earlier.iter().position(|group| group.name == name.trim_end_matches('/'));
                let need =
                    need.ok_or_else(|| node.unknown(&name, earlier.iter().map(|group| group.name.as_str())))?;
                problem.scoring.groups[first + index].needs.push(need);
            }
        }
    }
    problem.scoring.points = problem.scoring.points_of_groups();
    if problem.scoring.points > total + 1e-6 && key(secret, "max_score", "score").is_some() {
        let cause = msg!(icpc_points_above_total, points = problem.scoring.points, total);
        return Err(secret.own().error(cause));
    }
    Ok(())
}

fn add(problem: &mut Problem, folder: &DataFolder, points: f64, rule: Rule) {
    let tests = folder.tests();
    match rule {
        Rule::Sum => data::set_worth(problem, &tests, points / tests.len() as f64, Scale::Points),
        Rule::Min => data::set_worth(problem, &tests, points, Scale::Points),
        _ => {}
    }
    problem.scoring.groups.push(Group::new(&folder.name, tests, points, rule));
}

/// A key by its name, or by the name that drafts of the format gave it under `scoring`.
fn key<'a>(folder: &'a DataFolder, name: &str, in_drafts: &str) -> Option<&'a Node> {
    folder.own().get(name).or_else(|| folder.own().get("scoring")?.get(in_drafts))
}

fn max_score(folder: &DataFolder, default: Option<f64>) -> Result<f64> {
    let unbounded = |node: &Node| node.unsupported(msg!(unsupported_icpc_unbounded_score));
    match key(folder, "max_score", "score") {
        Some(node) if node.text()? == "unbounded" => Err(unbounded(node)),
        Some(node) => node.number(),
        None => default.ok_or_else(|| unbounded(folder.own())),
    }
}

fn rule(folder: &DataFolder, default: Rule) -> Result<Rule> {
    let rules = [("pass-fail", Rule::All), ("sum", Rule::Sum), ("min", Rule::Min)];
    key(folder, "score_aggregation", "aggregation").map_or(Ok(default), |node| node.choice(&rules))
}
