//! What the teacher and the student are told of a failure or a doubt.

use crate::browser::Browser;
use crate::class::support::{SUM, course};
use crate::support::{Folder, SUM_C, have};

#[test]
fn a_long_input_a_checkers_answer_and_unopened_tests_are_accounted_for() {
    let folder = Folder::new();
    folder.write("judge.toml", "").write("problems/sum/problem.toml", "");
    folder.write("problems/sum/checker.c", "int main(void) { return 1; }");
    for number in 1..=5 {
        folder.write(
            format!("problems/sum/tests/{number}.in"),
            format!("40 {number}\n{}", "777\n".repeat(511)),
        );
        folder.write(format!("problems/sum/tests/{number}.ans"), format!("the-answer-{number}\n"));
    }
    folder.write("in/ada/sum.c", SUM_C).judge("grade in --out out").exits(0);
    let (report, feedback) = (folder.read("out/report.html"), folder.read("out/feedback/ada.html"));
    for shown in ["Input (the start of 2", "40 3\n777\n", "the-answer-3", "do not open: 2."] {
        assert!(report.contains(shown) && !feedback.contains(shown), "{shown}");
    }
}

#[test]
fn a_doubt_leads_to_its_student_its_source_and_its_remedy() {
    let Some(mut browser) = Browser::start().filter(|_| have("python3")) else { return };
    let folder = course();
    let mut executable = b"MZ\x90\0".to_vec();
    executable.resize(512, 0);
    folder.write("in/00260101/sum.exe", executable).write("in/00260101/max.py", "print(2)");
    folder.write("in/00260102/untitled.py", format!("{SUM}# which problem?\n"));
    folder.write("in/00260103/sum.c", "void main() { __builtin_puts(\"3\"); }");
    folder.judge("grade in --roster class.csv --assignment hw3 --out out").exits(1);

    browser.open(&folder.path("out/report.html"));
    assert_eq!(browser.texts("#attention .person")[..2], ["00260101 林晓舟", "00260102 周云帆"]);
    let said = browser.click("#attention .person[data-row='1']").texts("#detail").concat();
    for shown in ["周云帆", "# which problem?", "write its problem into matches.csv, or ignore"] {
        assert!(said.contains(shown), "{shown} in {said}");
    }

    let said =
        browser.resize(390, 800).open(&folder.path("out/feedback/00260101.html")).texts("main").concat();
    assert!(
        said.contains("sum.exe is a compiled program; hand in the source") && !said.contains(".csv"),
        "{said}"
    );
    let lowest = "Math.min(...[...document.querySelectorAll('a, summary')].map(own => own.offsetHeight))";
    assert_eq!(browser.eval(lowest), 44);

    browser.open(&folder.path("out/feedback/00260103.html"));
    assert!(browser.texts(".callout code").contains(&"int main()".to_owned()));
    let said = browser.texts("main").concat();
    assert!(
        !said.contains('`') && !said.contains("problem.toml") && !said.contains("ignore_exit_code"),
        "{said}"
    );
    assert!(!folder.read("out/feedback/00260102.html").contains("which problem?"));
}

#[test]
fn a_long_list_unfolds_and_sits_in_no_box() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = course();
    for number in 10..40 {
        folder.write(format!("in/pupil{number}/sum.c"), "int main() { __builtin_puts(\"0\"); }");
        folder.write(format!("in/pupil{number}/max.c"), "");
    }
    folder.judge("grade in --assignment hw3 --out out").exits(1);
    browser.open(&folder.path("out/report.html"));
    for list in ["#attention", "#same-failures"] {
        browser.eval(&format!("all('{list}')[0].scrollIntoView()"));
        browser.until(&format!("all('{list} .more')[0].checkVisibility({{ contentVisibilityAuto: true }})"));
        assert!(
            browser.click(&format!("{list} .more summary")).texts(&format!("{list} .person")).len() >= 30
        );
        let boxes = format!("all('{list} *').filter(own => own.scrollHeight > own.clientHeight + 8).length");
        assert_eq!(browser.eval(&boxes), 0, "{list}");
    }
}

#[test]
fn a_crash_on_a_hidden_test_is_marked_for_the_teacher_alone() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder.write("in/ada/sum.py", format!("{SUM}assert a > 0, a\n"));
    folder.judge("grade in --problem sum --out out").exits(0);
    let is_marked = |page| folder.read(page).contains("<p class=\"line-note RE\">");
    assert_eq!(["out/report.html", "out/feedback/ada.html"].map(is_marked), [true, false]);
}

#[test]
fn comments_and_deductions_stand_under_their_lines() {
    let Some(mut browser) = Browser::start().filter(|_| have("python3")) else { return };
    let folder = course();
    folder.write("problems/sum/problem.toml", "forbid = ['sum']\ndeduct = { rules = '20%' }\n");
    folder.write("in/ada/sum.py", "words = input().split()\nprint(sum(map(int, words)))\n");
    folder.write(
        "out/comments.csv",
        "student,problem,comment,points,line\nada,sum,<b>Name</b> it better,-5,1\n",
    );
    folder.judge("grade in --problem sum --out out").exits(0);

    browser.open(&folder.path("out/feedback/ada.html"));
    assert_eq!(browser.texts("[data-line='1'] + .comment"), ["-5 <b>Name</b> it better"]);
    assert_eq!(browser.texts("[data-line='2'] + .deduction code"), ["sum"]);
    assert!(browser.texts(".callout.deduction").concat().contains("20"));

    browser.open(&folder.path("out/report.html"));
    assert_eq!(browser.texts("#r0 td button"), ["75 deduction ❞"]);
    assert_eq!(browser.click("#r0 td button").texts("#detail .line-note").len(), 2);
}
