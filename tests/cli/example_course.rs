//! The example course is sound, and its students get the marks in `expected/ASSIGNMENT.csv`.

use serde_json::Value;

use crate::support::*;

/// A row of an expected sheet. Where there is no mark, the status stands in its place.
fn row(result: &Value) -> String {
    let text = |field: &str| result[field].as_str().unwrap();
    let mark = result["grading"]["mark"].as_f64().filter(|_| text("status") == "judged");
    // A judged result has no mark while it awaits the points that a person gives.
    let mark = mark.map_or(text("status").replace("judged", "review"), |mark| mark.to_string());
    format!("{},{},{mark}", text("student"), text("problem"))
}

#[test]
fn it_passes_a_strict_check_and_gives_the_expected_marks() {
    if !["gcc", "make", "python3"].into_iter().all(have) {
        return;
    }
    let folder = Folder::new();
    folder.copy("examples/course", "");
    folder.judge("check --strict").exits(0).says("0 errors, 0 warnings");

    let settings: toml::Table = folder.read("judge.toml").parse().unwrap();
    let assignments = settings["assignments"].as_table().unwrap();
    assert_eq!(assignments.len(), folder.files_in(&folder.path("expected")).len());
    for name in assignments.keys() {
        let report =
            folder.report(&format!("grade submissions/{name} --assignment {name} --roster roster.csv"));
        let rows: Vec<String> = report["results"].as_array().unwrap().iter().map(row).collect();
        let expected = folder.read(format!("expected/{name}.csv"));
        assert_eq!(rows, expected.lines().skip(1).collect::<Vec<_>>(), "{name}: {report:#}");
    }
}
