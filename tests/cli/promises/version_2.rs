//! All that release 1.1 stores and version 1 did not.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use super::{assert_kept, saved, stored, totals};
use crate::class::support::codes;
use crate::support::*;

const TOTALS: [&str; 3] = ["210.0", "143.0", "106.4"];
/// It has no recursion, and a variable that the compiler warns of.
const PLAIN_ADDER: &str = "download/hw1_002_attempt_2026-10-11-20-00-00_adder.c";

fn course() -> Option<Folder> {
    ["gcc", "make", "python3"].into_iter().all(have).then(|| stored("version-2"))
}

#[test]
fn its_problems_are_sound_and_their_settings_hold() {
    let Some(folder) = course() else { return };
    let report = folder.judge("check --strict --table --format json").exits(0).json();
    let (slugs, counts) = (column(&report["problems"], "slug"), column(&report["problems"], "tests"));
    assert_eq!(slugs.join(" "), "adder echo edges greet leap leaves mean pair shout sums");
    assert_eq!(counts.join(" "), "3 2 5 2 2 9 2 2 1 2");
    assert_eq!(column(&report["problems"][5]["table"]["solutions"], "score"), ["100.0", "40.0"]);

    let result = |problem: &str, name: &str, source: &str| {
        folder.write(name, source).report(&format!("run {problem} {name}"))["results"][0].take()
    };
    let silent = result("shout", "shout.c", "int main(void) { return 3; }");
    assert_verdict(&silent, "WA");
    assert_eq!(column(&silent["tests"], "title"), ["One line"]);
    assert_eq!(column(&silent["tests"], "hint"), ["Write to the second file."]);

    let leap = result("leap", "leap.py", "def is_leap(year):\n    return year % 4 == 0\n");
    assert_eq!(column(&leap["tests"], "verdict"), ["AC", "WA"]);
    assert_eq!(column(&leap["tests"], "sample"), ["true", "null"]);

    let jumps = "int add(int a, int b) { goto end; end: return b ? add(a + 1, b - 1) : a; }";
    assert_eq!(result("adder", "jumps.c", jumps)["score"], 50.0);
    assert_eq!(result("adder", "adder.py", "def add(a, b):\n    return a + b\n")["status"], "review");
}

#[test]
fn grading_again_follows_the_reviews_sheets() {
    let Some(folder) = course() else { return };
    let grade = "grade download --assignment hw1 --roster class.csv --out results --format json";
    let report = folder.judge(&format!("{grade} --compare results/report.json")).exits(0).json();
    assert_eq!((&report["class"]["changes"], codes(&report)), (&json!([]), vec![]));
    assert_eq!(totals(&report), TOTALS);
    let adder = &report["results"][2];
    assert_eq!(column(&adder["deductions"], "points"), ["50.0", "10.0"]);
    assert_eq!(column(&adder["grading"]["comments"], "text"), ["this is never used"]);
    assert_eq!(adder["grading"]["comments"][0]["place"]["line"], 1);

    // The report from before the review has open marks, and a file in doubt.
    let report = folder.judge(&format!("{grade} --compare before-review.json")).exits(0).json();
    assert_eq!(column(&report["class"]["changes"], "after"), ["110", "43", "86.4", "20"]);
}

/// Or a review of saved results would refuse to regrade, and say that the settings have changed.
#[test]
fn the_digests_of_its_settings_stay_the_same() {
    let Some(folder) = course() else { return };
    let digests = |report: &Value| column(&report["class"]["problems"], "settings_digest");
    let now = |args: &str| digests(&folder.report(&format!("grade download --dry-run {args}")));
    assert_eq!(now("--assignment hw1"), digests(&saved(&folder, "results/report.json")));
    assert_eq!(now("--assignment hw2"), Vec::from_iter(folder.read("hw2-digests.txt").lines()));
}

#[test]
fn its_shards_merge_with_all_their_fields_and_what_a_review_changed() {
    let folder = stored("version-2");
    let mut old = saved(&folder, "shards/report.json");
    // The values behind the messages are no promise, and similarity is worked out afresh.
    old.as_object_mut().unwrap().retain(|name, _| ["class", "results"].contains(&name.as_str()));
    let merge = "merge shards/shard-1-of-2.json shards/shard-2-of-2.json --out shards --format json";
    let report = folder.judge(merge).exits(0).json();
    assert_eq!(totals(&report), ["210.0", "143.0", "128.0"]);
    assert_kept(&old, &report, "report");

    fs::remove_file(folder.path("shards/.judge-merged")).unwrap();
    assert_eq!(totals(&folder.judge(merge).exits(0).json()), TOTALS);

    // This record is only the path of the file that `--adjustments` named.
    folder.write("own.csv", "student,problem,change,reason\n001,,+1,bonus\n");
    folder.write("shards/.judge-adjustments", folder.path("own.csv").to_str().unwrap());
    assert_eq!(totals(&folder.judge(merge).exits(0).json())[0], "211.0");
}

#[test]
fn its_results_make_a_term() {
    let report = stored("version-2").judge("term results --format json").exits(0).json();
    assert_eq!(column(&report["term"]["assignments"], "weight"), ["3.0"]);
    assert_eq!(column(&report["term"]["students"], "total"), ["100.0", "68.1", "50.67"]);
}

#[test]
fn its_kit_judges_and_can_be_written_again() {
    let Some(folder) = course() else { return };
    for program in [
        "adder/reference.c",
        "greet/reference.py",
        "leap/reference.py",
        "mean/reference.py",
        "pair/reference.c",
        "shout/reference",
    ] {
        let (slug, _) = program.split_once('/').unwrap();
        let report = folder.report(&format!("-C kit run {slug} ../problems/{program}"));
        assert_eq!(column(&report["results"][0]["tests"], "verdict"), ["AC"], "{report:#}");
    }
    let answers = folder.report("-C kit run sums ../problems/sums/reference");
    assert_eq!(column(&answers["results"][0]["tests"], "verdict"), ["SKIP"; 2]);
    let plain = folder.report(&format!("-C kit run adder ../{PLAIN_ADDER}"));
    assert_eq!(column(&plain["results"][0]["deductions"], "code"), ["rules", "warnings"]);

    folder.judge("kit mean --out kit").exits(0);
    assert!(!folder.path("kit/problems/adder").exists());
}

#[test]
fn the_record_of_generated_copies_says_which_may_be_removed() {
    let Some(folder) = course() else { return };
    let settings = folder.read("problems/leaves/problem.toml").replace(", \"star\", \"caterpillar\"", "");
    folder.write("problems/leaves/problem.toml", settings).write("made/leaves/large/tree-star.in", "edited");
    folder.judge("gen leaves --out made").exits(0);
    let is_left = |shape| folder.path(format!("made/leaves/large/tree-{shape}.in")).exists();
    assert_eq!(["path", "star", "caterpillar"].map(is_left), [true, true, false]);
}

#[test]
fn its_autograders_settings_give_the_same_mark() {
    let Some(folder) = course() else { return };
    folder.write("judge.toml", folder.read("gradescope/judge.toml"));
    folder.write("autograder/submission/adder.c", folder.read(PLAIN_ADDER));
    folder.judge("autograde autograder --assignment hw1").exits(0);
    assert_eq!(saved(&folder, "autograder/results/results.json")["score"], 40.0);
}

/// The keys of a schema that none of these values has, such as `.groups.score`.
fn unused_keys(schema: &Value, values: &[&Value], place: &str) -> Vec<String> {
    let mut unused = Vec::new();
    for (key, own) in schema["properties"].as_object().into_iter().flatten() {
        let (found, place): (Vec<&Value>, _) =
            (values.iter().filter_map(|value| value.get(key)).collect(), format!("{place}.{key}"));
        unused.extend(if found.is_empty() { vec![place] } else { unused_keys(own, &found, &place) });
    }
    let items: Vec<&Value> = values.iter().filter_map(|value| value.as_array()).flatten().collect();
    let entries: Vec<&Value> =
        values.iter().filter_map(|value| value.as_object()).flat_map(|table| table.values()).collect();
    let forms = schema["anyOf"].as_array().into_iter().flatten().map(|form| (form, values));
    let inner = [(&schema["items"], &items[..]), (&schema["additionalProperties"], &entries[..])];
    for (schema, values) in forms.chain(inner).filter(|(schema, _)| schema.is_object()) {
        unused.extend(unused_keys(schema, values, place));
    }
    unused
}

#[test]
fn every_settings_key_is_in_a_frozen_fixture() {
    let folder = Folder::new();
    let releases = fs::read_dir(format!("{REPOSITORY}/tests/fixtures")).unwrap().map(Result::unwrap);
    let releases = releases.filter(|entry| entry.file_name().to_string_lossy().starts_with("version-"));
    let files: BTreeSet<_> = releases.flat_map(|entry| folder.files_in(&entry.path())).collect();
    for name in ["judge", "problem"] {
        let named = files.iter().filter(|path| path.ends_with(format!("{name}.toml")));
        let all: Vec<Value> =
            named.map(|path| toml::from_str(&fs::read_to_string(path).unwrap()).unwrap()).collect();
        let schema = folder.judge(&format!("schema {name}")).json();
        assert!(!unused_keys(&schema, &[], name).is_empty());
        let unused = unused_keys(&schema, &all.iter().collect::<Vec<_>>(), name);
        assert_eq!(unused, [""; 0], "use these in the fixtures of the coming release");
    }
}
