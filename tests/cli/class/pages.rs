//! `report.html` and the feedback pages.

mod browsing;
mod groups;
mod printing;
mod reading;

use super::support::{HALF, SUM, course};
use crate::support::{SUM_C, have};

#[test]
fn feedback_leaks_no_hidden_test_and_nobody_elses_work() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("in/ada/sum.py", "import sys\nline = input()\nprint(line)\nprint(line, file=sys.stderr)");
    folder
        .write("in/ada/max.py", "raise ValueError(input())")
        .write("in/bodo/sum.py", format!("{SUM}# written by me"));
    folder.judge("grade in --assignment hw3 --out out --locale zh").exits(0);
    let page = folder.read("out/feedback/ada.html");
    for secret in ["7310", "-4 9", "secret", "bodo", "written by me"] {
        assert!(!page.contains(secret), "{secret}");
        assert!(folder.read("out/report.html").contains(secret), "{secret}");
    }
    for shown in ["ValueError: 1 2", "答案错误", "期望输出", "stderr)"] {
        assert!(page.contains(shown), "{shown}");
    }
    folder.judge("grade in --assignment hw3 --out out --reveal all").exits(0);
    assert!(folder.read("out/feedback/ada.html").contains("7310461"));
}

#[test]
fn an_explanation_reaches_the_student_without_a_hidden_test() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("problems/sum/reference.py", SUM).write("in/ada/sum.py", HALF);
    folder.write("problems/sum/problem.toml", "input = \"a: -10000000..10000000  b: 0..1000\"\n");
    folder.judge("grade in --problem sum --out out --explain").exits(0);
    for page in ["out/feedback/ada.html", "out/report.html"] {
        assert!(folder.read(page).contains("A small input on which it fails"), "{page}");
    }
    assert!(!folder.read("out/feedback/ada.html").contains("-4 9"));
}

#[test]
fn a_student_is_told_why_tests_were_skipped() {
    let folder = course();
    folder
        .write("problems/sum/problem.toml", "[[groups]]\nname = 'all'\ntests = ['secret*']\npoints = 100\n");
    folder.write("in/ada/sum.c", "int main() {}").write("in/bo/sum.c", SUM_C);
    folder.judge("grade in --problem sum --out out").exits(0);
    let is_told = |id| folder.read(format!("out/feedback/{id}.html")).contains("after an earlier failure");
    assert_eq!(["ada", "bo"].map(is_told), [true, false]);
}
