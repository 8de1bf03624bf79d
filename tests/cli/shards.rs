//! `--shard` and `judge merge`.

use serde_json::Value;

use crate::support::*;

fn class() -> Folder {
    let folder = Folder::new();
    for slug in ["add", "plus", "sum"] {
        folder
            .write(format!("problems/{slug}/reference.c"), SUM_C)
            .write(format!("problems/{slug}/solutions/wa/zero.c"), "int main(void) {}");
        folder
            .write(format!("problems/{slug}/tests/1.in"), "1 2\n")
            .write(format!("problems/{slug}/tests/1.ans"), "3\n");
    }
    for (student, source) in
        [("01", SUM_C), ("02", "int main(void) {}"), ("03", "nope"), ("04", SUM_C), ("05", SUM_C)]
    {
        folder
            .write(format!("submissions/{student}/sum.c"), source)
            .write(format!("submissions/{student}/add.c"), SUM_C);
    }
    folder
        .write("submissions/04/stray.c", "int main(void) { return 1; }")
        .write("roster.csv", "id\n01\n02\n03\n04\n05\n06\n");
    folder.write("adjust.csv", "student,problem,mark,reason\n04,plus,70,on paper\n");
    folder
}

/// Without what differs between any two runs.
fn timeless(mut value: Value) -> Value {
    if let Some(object) = value.as_object_mut() {
        object.retain(|key, _| {
            !["cpu_ms", "wall_ms", "memory_kib", "cached", "machine"].contains(&key.as_str())
        });
        object.values_mut().for_each(|inner| *inner = timeless(inner.take()));
    } else if let Some(array) = value.as_array_mut() {
        array.iter_mut().for_each(|inner| *inner = timeless(inner.take()));
    }
    value
}

#[test]
fn merged_shards_give_all_that_a_single_grading_does() {
    let folder = class();
    let grade = "grade --roster roster.csv --adjustments adjust.csv";
    let single = folder.judge(&format!("{grade} --out one"));
    for index in [3, 1, 4, 2] {
        folder.judge(&format!("{grade} --out many --shard {index}/4")).says(&format!("Shard {index} of 4"));
    }
    let shards = [2, 4, 1, 3].map(|index| format!("many/shard-{index}-of-4.json")).join(" ");
    assert_eq!(folder.judge(&format!("merge {shards} --out many")).exits(0).stdout, single.stdout);
    let report =
        |dir: &str| serde_json::from_str::<Value>(&folder.read(format!("{dir}/report.json"))).unwrap();
    assert_eq!(timeless(report("many")), timeless(report("one")));
    assert_eq!(report("many")["results"][0]["machine"], report("one")["machines"][0]["name"]);
    assert_eq!(folder.read("many/grades.csv"), folder.read("one/grades.csv"));
    let names = |dir: &str| -> std::collections::BTreeSet<_> {
        let files = folder
            .files_in(&folder.path(dir))
            .into_iter()
            .map(|path| path.file_name().unwrap().to_str().unwrap().to_owned());
        files.filter(|name| !name.starts_with("shard-") && name != ".judge-merged").collect()
    };
    assert_eq!(names("many"), names("one"));
}

#[test]
fn merged_shards_give_a_single_checks_report() {
    let folder = class();
    folder.write("problems/plus/tests/1.ans", "4\n");
    let codes = [1, 2].map(|index| folder.judge(&format!("check --shard {index}/2 --out many")).code);
    assert_eq!(codes, [0, 1]);
    let merge = "merge many/shard-2-of-2.json many/shard-1-of-2.json";
    assert_eq!(timeless(folder.report(merge)), timeless(folder.report("check")));
    assert_eq!(folder.judge(merge).exits(0).stdout, folder.judge("check").exits(1).stdout);
    folder.judge(&format!("{merge} --format junit")).says("<failure");
}

#[test]
fn a_missing_repeated_or_mismatched_shard_is_refused() {
    let folder = class();
    let shard = |args: &str, file: &str| {
        folder.write(file, folder.judge(&format!("{args} --format json")).stdout);
    };
    let refusals = |files: &str| {
        column(
            &folder.judge(&format!("merge {files} --out results --format json")).exits(1).json()["findings"],
            "code",
        )
    };
    shard("grade --shard 1/2", "1.json");
    shard("grade --shard 2/2", "2.json");
    assert_eq!(refusals("1.json"), ["shard-missing"]);
    assert_eq!(refusals("1.json 2.json 1.json"), ["shard-repeated"]);
    for other in ["grade", "grade --shard 2/3"] {
        shard(other, "other.json");
        assert_eq!(refusals("1.json other.json"), ["shard-mismatch", "shard-missing"], "{other}");
    }
    for other in [
        "check --shard 2/2",
        "grade --shard 2/2 --time-factor 2",
        "grade --shard 2/2 --adjustments adjust.csv",
    ] {
        shard(other, "other.json");
        assert_eq!(refusals("1.json other.json"), ["shard-mismatch"], "{other}");
    }
    for (file, content) in [
        ("problems/sum/tests/1.ans", "4\n"),
        ("problems/sum/problem.toml", "[limits]\ntime = 2"),
        ("submissions/01/sum.c", "changed"),
    ] {
        shard("grade --shard 1/2", "1.json");
        folder.write(file, content);
        shard("grade --shard 2/2", "2.json");
        assert_eq!(refusals("1.json 2.json"), ["shard-mismatch"], "{file}");
    }
    assert!(!folder.path("results").exists());
    folder.judge("grade --shard 0/2").exits(2).says("I from 1 to N");
    folder.judge("merge roster.csv").exits(2).says("roster.csv:1: this is not a report");
}

#[test]
fn merge_follows_the_adjustments_of_today_and_takes_none_back() {
    let folder = Folder::new();
    folder.write("problems/sum/tests/1.in", "1 2\n").write("problems/sum/tests/1.ans", "3\n");
    folder.write("submissions/ada/sum.c", SUM_C).write("submissions/bo-late/sum.c", SUM_C);
    let grade = "grade --late-penalty 50% --out out";
    let shard = |more: &str| {
        (1..=2).for_each(|index| drop(folder.judge(&format!("{grade} --shard {index}/2 {more}"))))
    };
    let merge = "merge out/shard-1-of-2.json out/shard-2-of-2.json --out out";
    let totals = || column(&folder.report(merge)["class"]["students"], "total");
    let sheet = |rows: &str| format!("student,problem,mark,change,reason\n{rows}");
    shard("");
    folder.write("out/adjustments.csv", sheet("ada,,,+5%,why\nbo,sum,,-10,why\n"));
    assert_eq!(totals(), ["105.0", "40.0"]);
    // A regrade in between, by a file that lies elsewhere.
    folder.write("other.csv", sheet("bo,sum,80,,why\n")).write("out/adjustments.csv", sheet(""));
    folder.judge(&format!("{grade} --adjustments other.csv")).exits(0);
    assert_eq!(totals(), ["100.0", "80.0"]);
    shard("--adjustments other.csv");
    folder.write("other.csv", sheet("")).judge(merge).exits(0).says("warning[adjustment-kept]");
    assert_eq!(totals(), ["100.0", "80.0"]);
    folder.write("other.csv", sheet("bo,sum,,+1,why\n"));
    assert_eq!(totals(), ["100.0", "51.0"]);
    // Version 1 did not record what lateness costs under a mark by hand.
    for shard in ["out/shard-1-of-2.json", "out/shard-2-of-2.json"] {
        folder.write(shard, folder.read(shard).replace("late_percent", "unknown"));
    }
    folder.judge(merge).exits(2).says("run the shards again");
    folder.judge(grade).exits(0).says("the last run read this file");
}
