//! Scoring by the 2025-09 format: `max_score`, `score_aggregation` and `require_pass`.

use super::data::{self, Folder};
use crate::base::error::Result;
use crate::problem::formats::yaml::Node;
use crate::problem::{Group, Problem, Rule, Scale};

/// The keys that give this way of scoring away.
pub const KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];

pub fn scoring(problem: &mut Problem, root: &Folder) -> Result<()> {
    let top = |name| root.folders().find(|folder| folder.name == name);
    if let Some(sample) = top("sample") {
        data::set_worth(problem, &sample.tests(), 0.0, Scale::Points);
        problem.groups.push(Group::new("sample", sample.tests(), 0.0, Rule::Sum));
    }
    let Some(secret) = top("secret") else { return Ok(()) };
    let total = max_score(secret, Some(100.0))?;
    let overall = rule(secret, Rule::Sum)?;
    let mut parts: Vec<&Folder> = secret.folders().filter(|folder| folder.has_settings).collect();
    let grouped: usize = parts.iter().map(|folder| folder.tests().len()).sum();
    if parts.is_empty() || overall == Rule::All {
        parts = vec![secret];
        add(problem, secret, total, overall);
    } else if overall == Rule::Min {
        return Err(secret.own().unsupported("`score_aggregation: min` over groups"));
    } else if grouped < secret.tests().len() {
        return Err(secret
            .own()
            .error("secret/ holds both groups and tests outside them")
            .advice("move each test into a group"));
    } else {
        for folder in &parts {
            if let Some(nested) = folder.folders().find_map(|inner| inner.setting(&KEYS)) {
                return Err(nested.unsupported("scored groups inside a group"));
            }
            add(problem, folder, max_score(folder, None)?, rule(folder, Rule::All)?);
        }
    }
    let first = problem.groups.len() - parts.len();
    for (index, folder) in parts.iter().enumerate() {
        for node in
            [secret, folder].into_iter().filter_map(|folder| key(folder, "require_pass", "require_pass"))
        {
            for name in node.words()? {
                let earlier = &problem.groups[..first + index];
                let need = earlier.iter().position(|group| group.name == name.trim_end_matches('/'));
                let need =
                    need.ok_or_else(|| node.unknown(&name, earlier.iter().map(|group| group.name.as_str())))?;
                problem.groups[first + index].needs.push(need);
            }
        }
    }
    problem.points = problem.groups.iter().map(|group| group.points).sum();
    if problem.points > total + 1e-6 && key(secret, "max_score", "score").is_some() {
        let cause = format!("the groups add up to {} points, above the {total} of secret/", problem.points);
        return Err(secret.own().error(cause).advice("correct one or the other"));
    }
    Ok(())
}

fn add(problem: &mut Problem, folder: &Folder, points: f64, rule: Rule) {
    let tests = folder.tests();
    match rule {
        Rule::Sum => data::set_worth(problem, &tests, points / tests.len() as f64, Scale::Points),
        Rule::Min => data::set_worth(problem, &tests, points, Scale::Points),
        _ => {}
    }
    problem.groups.push(Group::new(&folder.name, tests, points, rule));
}

/// A key by its name, or by the name that drafts of the format gave it under `scoring`.
fn key<'a>(folder: &'a Folder, name: &str, in_drafts: &str) -> Option<&'a Node> {
    folder.own().get(name).or_else(|| folder.own().get("scoring")?.get(in_drafts))
}

fn max_score(folder: &Folder, default: Option<f64>) -> Result<f64> {
    let unbounded = |node: &Node| {
        node.unsupported("unbounded scores").advice("a mark needs a maximum; give `max_score` a number")
    };
    match key(folder, "max_score", "score") {
        Some(node) if node.text()? == "unbounded" => Err(unbounded(node)),
        Some(node) => node.number(),
        None => default.ok_or_else(|| unbounded(folder.own())),
    }
}

fn rule(folder: &Folder, default: Rule) -> Result<Rule> {
    let rules = [("pass-fail", Rule::All), ("sum", Rule::Sum), ("min", Rule::Min)];
    key(folder, "score_aggregation", "aggregation").map_or(Ok(default), |node| node.choice(&rules))
}
