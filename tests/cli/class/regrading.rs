//! Running again: the cache, `--compare`, interruptions and earlier results.

use std::process::Stdio;
use std::time::Duration;

use super::support::{HALF, MAX, SUM, course, grades};
use crate::support::{column, have};

const GRADE: &str = "grade in --assignment hw3 --roster class.csv --out out";

fn rerun(report: &serde_json::Value) -> Vec<String> {
    let results = report["results"].as_array().unwrap().iter();
    let tests =
        results.flat_map(|result| result["tests"].as_array().unwrap().iter().map(move |test| (result, test)));
    let name = |(result, test): (&serde_json::Value, &serde_json::Value)| {
        format!("{} {}", result["student"], test["name"]).replace('"', "")
    };
    tests.filter(|(_, test)| test["cached"] == false).map(name).collect()
}

#[test]
fn only_what_changed_runs_again_and_compare_says_why() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder
        .write("in/00260101/sum.py", SUM)
        .write("in/00260102/sum.py", HALF)
        .write("in/00260102/max.py", "print(2)");
    folder.write("problems/sum/tests/secret-negative.ans", "13\n").judge(GRADE).exits(0);
    let compare = format!("{GRADE} --compare out/report.json");
    assert!(rerun(&folder.report(GRADE)).is_empty());
    folder.judge(&compare).says("0 marks moved");

    folder.write("problems/sum/tests/secret-negative.ans", "5\n");
    let report = folder.report(&compare);
    assert_eq!(rerun(&report), ["00260101 secret-negative", "00260102 secret-negative"]);
    assert_eq!(column(&report["class"]["changes"], "after"), ["100", "50"]);
    assert_eq!(
        report["class"]["changes"][0]["reason"],
        "test secret-negative was changed and went from WA to AC"
    );

    folder.write("in/00260103/sum.py", SUM).write("in/00260102/max.py", MAX);
    let said = folder.judge(&compare).says("2 marks moved").says("00260102 max: 0 -> 100 (the file changed)");
    said.says("00260103 sum: not handed in -> 100 (handed in since)");
    folder.judge(&format!("{GRADE} --compare class.csv")).exits(2).says("this is not a report");
}

#[test]
fn an_interrupted_run_leaves_the_old_results_and_resumes() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("judge.toml", folder.read("judge.toml") + "[limits]\ntime = \"10s\"\n");
    let listed: String = (0..20).map(|student| format!("{student:02},\n")).collect();
    folder.write("class.csv", format!("id,name\n{listed}00260101,Ada\n00260102,Bo\n"));
    folder.write("in/00260101/sum.py", HALF).judge(GRADE).exits(0);
    let before = folder.read("out/report.json");
    let stored = || {
        let entries = walkdir::WalkDir::new(folder.cache()).into_iter().flatten();
        let contents = entries.filter_map(|entry| std::fs::read(entry.path()).ok());
        contents.filter(|content| memchr::memmem::find(content, b"verdict").is_some()).count()
    };
    let at_first = stored();
    for student in 0..20 {
        folder.write(format!("in/{student:02}/sum.py"), format!("{SUM}# {student}"));
    }
    folder.write("in/00260101/sum.py", SUM).write("in/00260102/sum.py", "import time\ntime.sleep(15)");
    let mut judge = folder.command(&format!("{GRADE} -j 1")).stdout(Stdio::null()).spawn().unwrap();
    while stored() == at_first && judge.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    rustix::process::kill_process(rustix::process::Pid::from_child(&judge), rustix::process::Signal::INT)
        .unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_eq!(folder.read("out/report.json"), before);

    let report = folder.write("in/00260102/sum.py", MAX).report(GRADE);
    assert!((3..22 * 3).contains(&rerun(&report).len()));
    assert!(grades(&folder)[20].starts_with("00260101,Ada,100,"));
}

#[test]
fn a_result_that_was_edited_is_kept_and_a_stale_page_is_not() {
    if !have("python3") {
        return;
    }
    let folder = course();
    let grade = "grade in --problem sum --out in/out";
    folder.write("in/ada/sum.py", SUM).write("in/bo/sum.py", SUM).judge(grade).exits(0);
    folder.write("in/out/grades.csv", "my own marks").write("in/out/feedback/letter.txt", "mine");
    std::fs::remove_dir_all(folder.path("in/bo")).unwrap();
    folder.judge(grade).exits(0).says("is kept as grades.kept-1.csv").says("1 student,");
    assert_eq!(folder.read("in/out/grades.kept-1.csv"), "my own marks");
    assert_eq!(folder.read("in/out/feedback/letter.txt"), "mine");
    assert!(
        folder.path("in/out/feedback/ada.html").exists() && !folder.path("in/out/feedback/bo.html").exists()
    );
}
