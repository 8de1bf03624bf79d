//! Functions and projects in a class's download.

use super::{C_ADD, C_DRIVER, PYTHON_ADD, PYTHON_DRIVER, adder, assert_unmarked, driven_by, judged};
use crate::support::{Folder, SUM_C, assert_verdict, have};

const MAKEFILE: &str = "calc: app.c\n\t$(CC) -o $@ $<\n";

/// `student problem mark` for each result.
fn marks(folder: &Folder) -> Vec<String> {
    folder.write("judge.toml", "problems = '.'\n");
    let report = folder.report("grade in");
    let line = |result: &serde_json::Value| {
        let mark = if result["status"] == "judged" { &result["grading"]["mark"] } else { &result["status"] };
        format!("{} {} {mark}", result["student"], result["problem"]).replace('"', "")
    };
    report["results"].as_array().unwrap_or_else(|| panic!("{report:#}")).iter().map(line).collect()
}

fn with_sum(folder: Folder) -> Folder {
    folder.write("sum/problem.toml", "").write("sum/tests/1.in", "1 2\n").write("sum/tests/1.ans", "3\n");
    folder
}

#[test]
fn a_project_with_several_programs_is_one_submission() {
    if !have("make") || !have("zip") {
        return;
    }
    let folder = with_sum(adder("build = 'make'\nrun = './calc'\n"));
    let project = |dir: &str, code: &str| {
        folder.write(format!("{dir}/Makefile"), MAKEFILE).write(format!("{dir}/app.c"), code);
        folder.write(format!("{dir}/demo.c"), "int main(void) { return 1; }");
        folder.write(format!("{dir}/plot.py"), "print(1)");
    };
    // Loose beside another answer; named, with a part called like another problem; zipped under any name.
    project("in/1001", SUM_C);
    folder.write("in/1001/sum.c", SUM_C);
    project("in/1002/adder", SUM_C);
    folder.write("in/1002/adder/sum.c", "int sum;").write("in/1002/sum.c", SUM_C);
    project("mine", SUM_C);
    folder.write("in/1003/sum.c", SUM_C);
    assert!(folder.program("zip").args(["-qrm", "in/1003/week.zip", "mine"]).status().unwrap().success());
    // Nothing says which of two counts.
    project("in/1004/adder/first", SUM_C);
    project("in/1004/adder/second", &SUM_C.replace("a + b", "a - b"));
    folder.write("in/1004/sum.c", SUM_C);

    let marks = marks(&folder);
    let expected = ["100.0", "100.0", "100.0", "review"].into_iter().zip(1001..);
    let expected = expected.flat_map(|(mark, id)| [format!("{id} adder {mark}"), format!("{id} sum 100.0")]);
    assert_eq!(marks, expected.collect::<Vec<_>>());
}

#[test]
fn the_answer_counts_and_not_the_driver_or_a_trial_program_beside_it() {
    let folder = with_sum(adder("driver = ['driver.c', 'driver.py']\nmodule = 'plus'\n"));
    folder.write("adder/driver.c", C_DRIVER).write("adder/driver.py", PYTHON_DRIVER.replace("adder", "plus"));
    folder.write("in/1001/adder/mine.c", C_ADD).write("in/1001/adder/driver.c", C_DRIVER);
    folder
        .write("in/1002/plus.py", PYTHON_ADD)
        .write("in/1002/main.py", "import plus\nprint(plus.add(4, 4))");
    folder.write("in/1003/adder/mine.py", PYTHON_ADD).write("in/1003/adder/main.py", "import mine\nprint(1)");
    for id in 1001..=1003 {
        folder.write(format!("in/{id}/sum.c"), SUM_C);
    }
    let marks: Vec<String> = marks(&folder).into_iter().filter(|line| line.contains("adder")).collect();
    assert_eq!(marks, ["1001 adder 100.0", "1002 adder 100.0", "1003 adder review"]);
}

#[test]
fn work_in_another_language_awaits_review_but_the_reference_may_be_in_any() {
    let python = "print(sum(map(int, input().split())))\n";
    let folder = adder("languages = ['C']\n");
    folder
        .write("adder/reference.py", python)
        .write("in/1001/adder.c", SUM_C)
        .write("in/1002/adder.py", python);
    assert_eq!(marks(&folder), ["1001 adder 100.0", "1002 adder review"]);
    folder.judge("check adder").exits(0);
    folder.judge("export adder --to icpc --out out").exits(2).says("`languages`");

    let folder = driven_by("driver.py", PYTHON_DRIVER);
    folder.write("adder/problem.toml", "driver = 'driver.py'\nlanguages = 'py'\n");
    assert_verdict(&judged(&folder, "a.py", PYTHON_ADD), "AC");
    assert_unmarked(&judged(&folder, "a.c", C_ADD), "review", "takes only python, not c");
}
