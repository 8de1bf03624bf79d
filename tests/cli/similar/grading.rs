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

#[test]
fn a_grading_says_what_it_has_not_compared() {
    let folder = course();
    let padding = "# padding\n".repeat(5000);
    folder.write("hw4/1002/runs.py", padding + &folder.read("hw4/1002/runs.py"));
    folder.write("hw4/1003/runs_final.py", "print(0)\n");
    let said = folder.judge("grade hw4 --out results").exits(1);
    let page = folder.read("results/report.html");
    for remark in ["1 hand-in awaits review, and was not compared", "1 long program was compared"] {
        assert!(said.stderr.contains(remark) && page.contains(remark), "{remark}: {}", said.stderr);
    }
}

#[test]
fn a_regrade_has_the_same_pairs_until_a_program_changes() {
    let folder = course();
    let first = folder.report("grade hw4");
    let again = folder.report("grade hw4");
    assert_eq!((&again["pairs"], &again["comparisons"]), (&first["pairs"], &first["comparisons"]));
    folder.write("hw4/1004/runs.py", folder.read("hw4/1002/runs.py"));
    assert_eq!(flagged(&folder.report("grade hw4")), ["runs 1002 1004"]);
}
