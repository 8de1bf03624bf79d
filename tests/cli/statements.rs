//! `judge statement`, what `check` says of a statement, and statements in exports.

use base64::Engine;

use crate::browser::Browser;
use crate::export::zipped;
use crate::support::*;

/// One pixel.
const PNG: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 90 30\"><text y=\"20\">drawn</text>\
                   <script>top.ran = 1</script></svg>";
const SETTINGS: &str = "title = \"Sum\"\ninput = \"\"\"\nn: 1..2*10^5\na[n]: -10^9..10^9\n\"\"\"\n\
                        limits = { time = \"1.5s\" }\n\
                        [[groups]]\nname = \"small\"\npoints = 30\ninput = \"n: 1..100  a: 1..9 distinct\"\n\
                        [[groups]]\nname = \"large\"\nneeds = [\"small\"]\n";
const ENGLISH: &str = r#"# Sums & more

Print $ \sum_{i=1}^n a_i \in \Z $ for 50% of $5 or $6.[^why] <!-- sort them first -->

![A map](img/Map.png)

| x | meaning |
|---|---|
| $|a_i|$ | `a|b` |

<center><b>Bold $x^2$</b></center>

$$\begin{cases} \displaystyle {\color{#6a5acd} 1} & \text{if $x \gt 0$} \\ \verb!a_b! & \text{``else''} \end{cases}$$

## Input

A line with $n$ ($1 \le n \le 2 \times 10^5$), then the $a_i$ ($|a_i| \le 10^9$).

### Sample Input 1
```
3
1 2 3
```
### Sample Output 1
```
6
```

[^why]: A footnote.
"#;
const CHINESE: &str = "# 求和\n\n给定一些整数，\n请输出它们的和。**注意：**可能很大。\n\n{{samples}}\n\n## 数据范围\n\n\
                       对于 $30\\%$ 的数据，$n \\le 100$。对于全部数据，1≤n≤200000。时间限制 1.5 秒，内存限制 256 MB。\n";

fn png() -> Vec<u8> {
    base64::engine::general_purpose::STANDARD.decode(PNG).unwrap()
}

fn set() -> Folder {
    let folder = Folder::new();
    folder.write("judge.toml", "").write("problems/sum/problem.toml", SETTINGS);
    folder.write("problems/sum/statement.md", ENGLISH).write("problems/sum/img/map.png", png());
    folder.write("problems/sum/reference.py", "input()\nprint(sum(map(int, input().split())))\n");
    for (name, input, answer) in [
        ("sample/1", "3\n1 2 3\n", "6\n"),
        ("sample/2", "2\n4 5\n", "9\n"),
        ("small/1", "1\n7\n", "7\n"),
        ("large/1", "1\n987654\n", "987654\n"),
    ] {
        folder.write(format!("problems/sum/tests/{name}.in"), input);
        folder.write(format!("problems/sum/tests/{name}.ans"), answer);
    }
    folder
}

#[test]
fn a_sample_in_a_comment_does_not_bring_the_comment_to_light() {
    let folder = set();
    let statement = "# Sum\n\n<!--\n```input1\n1\n987654\n```\n\nwent to the hidden tests\n-->\n\n\
                     <!-- not here:\n{{samples}}\nsort them first\n-->\n\n\
                     Add them. <!-- nor here:\n{{samples}}\nuse a heap\n-->\n\nThe end.\n";
    folder.write("problems/sum/statement.md", statement);
    folder.judge("statement --out pages").exits(0);
    let page = folder.read("pages/sum.html");
    assert!(page.contains("The end.") && page.contains("1 2 3"), "{page}");
    for note in ["987654", "went to the", "sort them", "use a heap"] {
        assert!(!page.contains(note), "{note}");
    }
}

/// Each finding of this code as `severity line message`.
fn found(folder: &Folder, command: &str, code: &str) -> Vec<String> {
    let report = folder.report(command);
    let own = report["findings"].as_array().unwrap().iter().filter(|finding| finding["code"] == code);
    let shown = |own: &serde_json::Value| {
        format!("{} {} {}", own["severity"].as_str().unwrap(), own["line"], own["message"].as_str().unwrap())
    };
    own.map(shown).collect()
}

#[track_caller]
fn assert_starts(found: &[String], starts: &[&str]) {
    let agree =
        found.len() == starts.len() && found.iter().zip(starts).all(|(own, start)| own.starts_with(start));
    assert!(agree, "{found:#?}");
}

#[track_caller]
fn assert_holds(text: &str, present: &[&str], absent: &[&str]) {
    present.iter().for_each(|piece| assert!(text.contains(piece), "{piece} is not in\n{text}"));
    absent.iter().for_each(|piece| assert!(!text.contains(piece), "{piece} is in\n{text}"));
}

#[test]
fn pages_show_the_statement_with_the_problems_own_limits_samples_and_subtasks() {
    let folder = set();
    let gbk = encoding_rs::GBK.encode(&CHINESE.replace('\n', "\r\n")).0.into_owned();
    folder.write("problems/sum/statement.zh.md", gbk).write("problems/bare/problem.toml", "");
    folder.write("problems/sum/img/a.svg", SVG).write(
        "problems/sum/statement.md",
        format!(
            "{ENGLISH}\n<script>top.ran = 1</script>\n\n<img src=\"img/a.svg\" onload=\"top.ran = 1\"> \
         [go](javascript:top.ran=1) <iostream> a<b and c>d\n"
        ),
    );
    folder
        .judge("statement --out out --title 'Final <1>'")
        .exits(0)
        .says("out/booklet.zh.html")
        .says("no statement");
    assert_holds(
        &folder.read("out/booklet.html"),
        &[],
        &["987654", "sort them", "<script", "onload", "javascript:"],
    );

    assert_holds(&folder.read("out/sum.html"), &["<mtable"], &["class=\"unread\""]);

    let Some(mut browser) = Browser::start() else { return };
    browser.open(&folder.path("out/sum.html"));
    assert_eq!(browser.texts("h1, h2, h3"), ["Sums & more", "Input", "More samples", "Subtasks"]);
    assert_eq!(browser.texts("dd"), ["1.5 s", "256 MiB", "100"]);
    let samples = "[...document.querySelectorAll('.sample pre')].map(own => own.textContent).join('|')";
    assert_eq!(browser.eval(samples), "3\n1 2 3|6|2\n4 5|9");
    assert_eq!(browser.eval("[...document.images].map(own => own.naturalWidth > 0).join()"), "true,true");
    assert_eq!(browser.eval("typeof ran"), "undefined");
    assert_eq!(
        browser.eval("document.querySelectorAll('td math, strong math, p msubsup, p munderover').length"),
        5
    );
    let text = browser.texts("article").concat();
    assert_holds(
        &text,
        &["50% of $5 or $6.", "a|b", "<iostream> a<b and c>d", "A footnote.", "all different"],
        &[],
    );
    browser.resize(360, 700);
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= 360"), true);

    browser.resize(1280, 800).open(&folder.path("out/sum.zh.html"));
    assert_eq!(browser.texts("h1, dt, strong"), ["求和", "时间限制", "内存限制", "分值", "注意："]);
    assert_holds(&browser.texts("article").concat(), &["给定一些整数，请输出", "样例 2"], &["更多样例"]);
    browser.open(&folder.path("out/booklet.zh.html"));
    assert_eq!(browser.texts("h1"), ["Final <1>", "bare", "求和"]);
}

#[test]
fn what_cannot_be_shown_is_named_and_nothing_outside_the_problem_is_read() {
    let folder = set();
    folder.write("outside.png", png());
    std::os::unix::fs::symlink(folder.path("outside.png"), folder.path("problems/sum/link.png")).unwrap();
    let lines = [
        "![](../../outside.png)".to_owned(),
        format!("![]({})", folder.path("outside.png").display()),
        "![](link.png)".to_owned(),
        "![](https://example.org/a.png)".to_owned(),
        "![](none.png)".to_owned(),
        "![](tests/large/1.in)".to_owned(),
        r"$\input{tests/large/1.in}$".to_owned(),
        // The converter panics on this one.
        r"$\begin{matrix} \textstyle a & b \end{matrix}$".to_owned(),
        format!("${}$", "{".repeat(5000)),
        "{{sample}}".to_owned(),
        format!("${}x{}$ {}", "{".repeat(1900), "}".repeat(1900), "<b>".repeat(5000)),
        "> ".repeat(5000),
    ];
    folder.write("problems/sum/statement.md", lines.join("\n\n"));
    let faults = found(&folder, "statement --out out", "statement-fault");
    let causes = [
        "within",
        "within",
        "within",
        "on the web",
        "no picture",
        "no PNG",
        "formula",
        "formula",
        "longer",
        "samples",
    ];
    assert_eq!(faults.len(), causes.len(), "{faults:#?}");
    for (index, (fault, cause)) in faults.iter().zip(causes).enumerate() {
        assert!(
            fault.starts_with(&format!("warning {} ", 2 * index + 1)) && fault.contains(cause),
            "{fault}"
        );
    }
    assert_holds(&folder.read("out/sum.html"), &[], &["<img", "987654"]);
    assert_starts(&found(&folder, "check", "statement-fault"), &["note"; 10]);
}

#[test]
fn only_its_own_files_are_replaced() {
    let folder = set();
    folder.judge("statement --out out").exits(0);
    folder.judge("statement --out out").exits(0);
    folder.write("out/booklet.html", "mine").judge("statement --out out").exits(2).says("--force");
    assert_eq!(folder.read("out/booklet.html"), "mine");
    folder.judge("statement --out out --force").exits(0);
    folder.write("problems/booklet/problem.toml", "").judge("statement --out out").exits(2).says("two pages");
}

#[test]
fn each_kind_of_problem_shows_its_samples_and_no_hidden_test() {
    let folder = Folder::new();
    folder.write("judge.toml", "");
    for kind in ["interactive", "command-line", "suite", "function"] {
        folder.judge(&format!("new {kind} --kind {kind} --language python")).exits(0);
    }
    assert_starts(&found(&folder, "statement --out out", "statement-fault"), &[]);
    let page = |kind: &str| folder.read(format!("out/{kind}.html"));
    assert_holds(&page("interactive"), &["Your program prints", "! 6", "<math"], &["1 2 3"]);
    assert_holds(&page("command-line"), &["numbers.txt sum.txt", "File sum.txt afterwards"], &[]);
    assert_holds(&page("suite"), &["def test_three(self):\n    self.assertEqual("], &["Sample 2"]);
    assert_holds(&page("function"), &["total([1, 2, 3])", "functions only"], &[]);
    assert_holds(&page("booklet"), &[], &["1000000000", "-7"]);

    folder.judge("export interactive --to icpc").exits(0);
    let dialogue = folder.read("export/icpc/interactive/data/sample/1-1.interaction");
    assert!(dialogue.starts_with("<3\n>? 0\n"), "{dialogue}");
}

#[test]
fn an_output_only_problem_has_no_limits_to_show() {
    let folder = set();
    folder.write("problems/sum/problem.toml", "answers_only = true\n").judge("statement --out out").exits(0);
    assert_holds(&folder.read("out/sum.html"), &["output only", "Sample 2"], &["Time limit", "987654"]);
}

#[test]
fn pdfs_come_from_an_installed_browser() {
    let folder = set();
    let mut without = folder.command("statement --out out --pdf");
    Said::by(without.env("JUDGE_BROWSER", "no-such-browser")).exits(3).says("out/sum.html").says("no PDF");
    Said::by(without.env("JUDGE_BROWSER", "false")).exits(3).says("made no PDF");
    if !have("chromium") || !have("pdftotext") {
        return;
    }
    folder.judge("statement --out 'out #1' --pdf --title Final").exits(0).says("sum.pdf");
    let text = folder.program("pdftotext").args(["out #1/booklet.pdf", "-"]).output().unwrap().stdout;
    let text = String::from_utf8(text).unwrap();
    let (cover, rest) = text.split_once('\x0c').unwrap();
    assert_holds(cover, &["Final", "Sums & more"], &["Sample"]);
    assert_holds(rest, &["Problem A", "Sample 2"], &["file://"]);
}

#[test]
fn check_holds_the_statements_figures_against_the_settings() {
    let folder = set();
    folder.write("problems/sum/statement.zh.md", CHINESE);
    let mismatches = || found(&folder, "check", "statement-mismatch");
    assert_starts(&mismatches(), &[]);

    folder.write(
        "problems/sum/statement.md",
        "Time limit: 2 seconds\n\n$0 \\le N \\le 10^5$, $|a_i| < 10^9$\n",
    );
    folder.write("problems/sum/statement.zh.md", CHINESE.replace("256", "128").replace("le 100", "le 50"));
    assert_starts(
        &mismatches(),
        &[
            "warning 1 the statement gives a time limit of 2 seconds, but the problem's is 1.5 s",
            "warning 3 the statement says n ≤ 100000, but `input` in problem.toml says n ≤ 200000",
            "warning 3 the statement says a ≤ 999999999,",
            "note 3 the statement says n ≥ 0,",
            "note 10 the statement gives a memory limit of 128 MB",
            "note 10 the statement says n ≤ 50 for a subtask, but the group small has n ≤ 100",
        ],
    );
}

#[test]
fn exports_carry_the_statement_and_its_pictures() {
    let folder = set();
    for target in ["hydro", "luogu", "icpc"] {
        folder.judge(&format!("export --to {target}")).exits(0);
    }
    let hydro = zipped(&folder, "export/hydro/sum.zip", "sum/problem.md");
    assert_holds(
        &hydro,
        &["![A map](file://map.png)", "```input2\n2\n4 5\n```", "| small | 30 |"],
        &["sort them"],
    );
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(folder.path("export/hydro/sum.zip")).unwrap()).unwrap();
    assert_eq!(zip.by_name("sum/additional_file/map.png").unwrap().size(), png().len() as u64);
    assert_holds(
        &folder.read("export/luogu/sum.statement.md"),
        &["(sum.statement.map.png)", "**Sample Input 2**"],
        &[],
    );
    assert_eq!(std::fs::read(folder.path("export/luogu/sum.statement.map.png")).unwrap(), png());
    let tex = || folder.read("export/icpc/sum/problem_statement/problem.en.tex");
    assert_holds(
        &tex(),
        &["\\problemname{Sums \\& more}", "\\section*{Input}", "{map.png}"],
        &["verbatim", "sort them"],
    );

    let own = "\\problemname{Own}\n\\includegraphics[width=1cm]{img/map}\n\\input{../../judge.toml}\n";
    folder
        .write("problems/sum/statement.tex", own)
        .judge("export --to icpc --force")
        .exits(0)
        .says("not in the package");
    assert_eq!(tex(), own);
    assert!(folder.path("export/icpc/sum/problem_statement/img/map.png").is_file());
}

fn verify_statement(folder: &Folder) {
    if have("verifyproblem") && have("lualatex") {
        let mut verify = folder.program("verifyproblem");
        Said::by(verify.args(["export/icpc/sum", "-p", "config", "statement"])).exits(0).says("0 errors");
    }
}

#[test]
fn problemtools_typesets_an_exported_statement() {
    if !have("chromium") {
        return;
    }
    let folder = set();
    folder
        .write("problems/sum/a.svg", SVG)
        .write("problems/sum/statement.md", format!("{ENGLISH}\n![](a.svg)\n"));
    folder.judge("export --to icpc").exits(0);
    assert!(folder.path("export/icpc/sum/problem_statement/a-svg.pdf").is_file());
    verify_statement(&folder);
}

#[test]
#[ignore = "needs a Chinese font, such as Debian's fonts-noto-cjk"]
fn problemtools_typesets_chinese() {
    let folder = set();
    std::fs::remove_file(folder.path("problems/sum/statement.md")).unwrap();
    folder.write("problems/sum/statement.zh.md", CHINESE).judge("export --to icpc").exits(0);
    verify_statement(&folder);
}

#[test]
fn a_statement_without_text_gets_a_note() {
    let folder = set();
    for (text, command) in [("", "check"), ("# Sums\n \n", "statement --out out")] {
        folder.write("problems/sum/statement.md", text);
        assert_starts(&found(&folder, command, "statement-fault"), &["note null the statement has no text"]);
    }
}

#[test]
fn a_percent_sign_hides_nothing_and_a_formula_without_dollars_is_named() {
    let folder = set();
    let lines = [
        r"Print ($x % y$). $%a remark$",
        "$$\nz % a remark\n$$",
        r"Here \(a \le b\).",
        "\\[\nx\n\\]",
        r"And \[x^2\].",
        r"But a\[i\] and `\(a\)` are text.",
    ];
    folder.write("problems/sum/statement.md", lines.join("\n\n"));
    assert_starts(
        &found(&folder, "statement --out out", "statement-fault"),
        &["warning 7 a formula between", "warning 9 a formula between", "warning 13 a formula between"],
    );
    assert_holds(
        &folder.read("out/sum.html"),
        &["<span class=\"unbroken\">(<math>", "<mi>y</mi></math>).</span>"],
        &["a remark"],
    );

    folder.judge("export --to luogu --out luogu").exits(0);
    assert_holds(
        &folder.read("luogu/sum.statement.md"),
        &[r"$x \% y$", "z % a remark", r"$1 \le a_i \le 9$"],
        &[],
    );
}

#[test]
fn each_booklet_may_have_a_title_of_its_own() {
    let folder = set();
    folder.write("problems/sum/statement.zh.md", CHINESE);
    folder.judge("statement --out out --title zh=决赛 --title E=mc").exits(0);
    assert_holds(&folder.read("out/booklet.html"), &["<h1>E=mc</h1>"], &["决赛"]);
    assert_holds(&folder.read("out/booklet.zh.html"), &["<h1>决赛</h1>"], &["E=mc"]);
}
