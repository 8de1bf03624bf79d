//! What decides a problem's scores beside its tests, as text. Saved results hold its hash, and a review
//! regrades nobody once that differs, so a later release must write the same text for the same problem.
//!
//! Fields go by their names, and those that are off or empty are left out. A new field therefore changes
//! nothing as long as that is its default. No path and nothing measured is in it, so shards agree on it.

use std::time::Duration;

use serde_json::{Value, json};

use crate::base::files::hash_of;
use crate::problem::{CodeRule, Group, Problem};

pub fn of(problem: &Problem) -> String {
    let Problem { building, checking, scoring, .. } = problem;
    let mut running = problem.running.clone();
    if running.is_time_derived {
        running.limits.time = Duration::ZERO;
    }
    let written = |rules: &[CodeRule]| Vec::from_iter(rules.iter().map(|rule| rule.written.clone()));
    let group = |own: &Group| json!([own.name, own.tests, own.points, format!("{:?}", own.rule), own.needs]);
    let tools = checking.method.tools().into_iter().map(|tool| &tool.source.main);
    let given = building.harness.files().chain(building.included.values().flatten());
    let files = tools.chain(given.map(|file| &file.path));

    let mut settings = json!({
        "running": running,
        "method": checking.method,
        "ignore_exit_code": checking.ignore_exit_code,
        "raw": problem.data.raw,
        "groups": Vec::from_iter(scoring.groups.iter().map(group)),
        "whole_points": scoring.whole_points,
        "decimals": scoring.decimals,
        "forbid": written(&scoring.rules.forbidden),
        "require": written(&scoring.rules.required),
        "deduct": scoring.rules.charges,
        "languages": building.allowed,
        "source_limit": building.source_limit,
        "flags": building.harness.flags,
        "project": building.harness.project,
        "files": Vec::from_iter(files.map(|path| hash_of(path))),
    });
    keep_what_is_set(&mut settings);
    settings.sort_all_objects();
    settings.to_string()
}

/// Says whether anything is left.
fn keep_what_is_set(value: &mut Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Bool(true) | Value::Number(_) => true,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => {
            items.iter_mut().for_each(|item| _ = keep_what_is_set(item));
            !items.is_empty()
        }
        Value::Object(fields) => {
            fields.retain(|_, field| keep_what_is_set(field));
            !fields.is_empty()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_field_counts_only_once_it_is_set() {
        let with = |new: Value| {
            let mut settings = json!({ "tools": [{ "passes": 0, "new": new }] });
            keep_what_is_set(&mut settings);
            settings
        };
        let without = json!({ "tools": [{ "passes": 0 }] });
        for unset in [json!(null), json!(false), json!(""), json!([]), json!({ "inner": null })] {
            assert_eq!(with(unset), without);
        }
        for set in [json!(true), json!(0), json!("a"), json!([false]), json!({ "inner": 1 })] {
            assert_ne!(with(set), without);
        }
    }
}
