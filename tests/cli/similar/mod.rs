//! `judge similar`, and the same pairs in a grading.

mod grading;
mod matching;
mod page;
mod scores;

use serde_json::Value;

use crate::support::*;

/// Six programs for one problem in `hw4/`. That of 1004 is a disguised copy of that of 1001.
fn class() -> Folder {
    let folder = Folder::new();
    folder.copy("tests/fixtures/manual/algorithms/hw4", "hw4");
    folder
}

/// Each flagged pair as `problem a b`.
fn flagged(report: &Value) -> Vec<String> {
    let pairs = report["pairs"].as_array().unwrap_or_else(|| panic!("{report:#}"));
    let words = |pair: &Value| ["problem", "a", "b"].map(|field| pair[field].as_str().unwrap()).join(" ");
    let mut found: Vec<String> = pairs.iter().filter(|pair| pair["flagged"] == true).map(words).collect();
    found.sort();
    found
}
