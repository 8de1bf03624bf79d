//! `report.html` and the feedback pages.

use super::support::{HALF, MAX, SUM, course};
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
    for shown in ["ValueError: 1 2", "答案错误", "期望输出", "print(line)"] {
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

/// Works the page as a teacher would, and leaves what it saw in the title.
const TEACHER: &str = r##"<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const ids = () => all("#grid tbody tr:not([hidden]) a").map((link) => link.textContent).join();
const groups = (section) => all(`${section} .members`).map((group) => [...group.children].map((one) => one.textContent).join()).join(";");
const seen = [document.title.split(" ")[0], groups("#same-failures"), groups("#same-programs")];
for (const _ of [1, 2]) { all("#grid thead button")[1].click(); seen.push(ids()); }
search.value = "wa"; search.oninput(); seen.push(ids());
all("#r1 td button")[0].click();
seen.push(detail.open, all("dialog .diff .got")[0].textContent, all("dialog .tests tr").length, all("dialog .code")[0].textContent.includes("<img"));
next.click();
seen.push(document.getElementById("detail-title").textContent.split(" ")[0], all("img").length);
document.title = seen.join(" | ");
</script>"##;

#[test]
fn the_report_sorts_searches_groups_and_opens_in_a_browser() {
    if !have("python3") || !have("chromium") {
        return;
    }
    let folder = course();
    let hostile = "# </script><img src=x onerror=\"document.title='run'\"><!--\n";
    folder
        .write("in/ada/sum.py", SUM)
        .write("in/bo/sum.py", format!("{HALF}{hostile}"))
        .write("in/di/max.py", MAX);
    folder.write("in/cy/sum.py", "print(sum(abs(int(x)) for x in input().split()))");
    folder.write("in/ed/sum.py", "# mine\nx,y=map(int,input().split())\n\nprint(x+y)");
    folder.judge("grade in --assignment hw3 --out out").exits(0);
    folder.write("worked.html", folder.read("out/report.html") + TEACHER);
    let mut browser = folder.program("chromium");
    browser.args([
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--dump-dom",
    ]);
    let page = browser
        .arg(format!("--user-data-dir={}", folder.path("profile").display()))
        .arg(folder.path("worked.html"))
        .output()
        .unwrap();
    let page = String::from_utf8_lossy(&page.stdout);
    let title =
        page.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>")).map(|(title, _)| title);
    assert_eq!(
        title,
        Some(
            "hw3 | bo,cy | ada,ed | ada,ed,bo,cy,di | bo,cy,ada,ed,di | bo,cy | true | 113 | 4 | true | cy | 0"
        )
    );
}
