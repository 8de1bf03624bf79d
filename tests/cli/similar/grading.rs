//! A grading shows the same pairs, to the teacher alone.

use serde_json::json;

use super::{class, flagged};
use crate::support::*;

/// The copy and its original both overlook the last run.
pub fn course() -> Folder {
    let folder = class();
    folder.write("judge.toml", "[assignments.hw4]\nproblems = [\"runs\"]\nstarter = \"given\"\n");
    folder.write("problems/runs/tests/1.in", "5\n4 5 1 2 3\n").write("problems/runs/tests/1.ans", "3 6\n");
    folder.write("given/runs.py", "# remember where the best one starts\n");
    folder
}

#[test]
fn a_grading_has_the_pairs_with_their_wrong_outputs_and_so_has_a_merge() {
    let folder = course();
    let whole = folder.judge("grade hw4 --assignment hw4 --out whole --format json").exits(0).json();
    assert_eq!(flagged(&whole), ["runs 1001 1004"]);
    let evidence = &whole["pairs"][0]["evidence"];
    assert_eq!(column(evidence, "kind"), ["unused-function", "wrong-output", "misspelling"]);
    assert_eq!(evidence[1], json!({ "kind": "wrong-output", "test": "1", "text": "2 9", "others": 0 }));
    let alone = folder.report("similar hw4 --assignment hw4 --out whole");
    assert_eq!(alone["pairs"][0]["similarity"], whole["pairs"][0]["similarity"]);
    assert!(folder.read("whole/report.json").contains("\"command\":\"grade\""));
    let page = folder.read("whole/feedback/1001.html");
    assert!(!page.contains("1004") && !page.contains("imilar"));

    for shard in 1..=2 {
        folder.judge(&format!("grade hw4 --assignment hw4 --out parts --shard {shard}/2")).exits(0);
    }
    std::fs::remove_dir_all(folder.path("given")).unwrap();
    let merged = folder.report("merge parts/shard-1-of-2.json parts/shard-2-of-2.json");
    assert_eq!((&merged["pairs"], &merged["comparisons"]), (&whole["pairs"], &whole["comparisons"]));
}
