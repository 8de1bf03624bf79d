//! Which file counts, what awaits review, and the teacher's corrections.

use super::support::{HALF, MAX, SUM, codes, course, dry_run, grades, handed_in, matched};
use crate::support::{SUM_C, column, have};

#[test]
fn a_doubt_awaits_review_and_is_listed_with_its_remedy() {
    let cases: [(&[&str], &str, [&str; 2]); 9] = [
        (&["ada/sum.c", "ada/sum_final.c"], "ambiguous-file", ["review", "missing"]),
        (&["ada/sum.c", "ada/sum.py"], "ambiguous-file", ["review", "missing"]),
        (&["ada/sum_or_max.c"], "ambiguous-file", ["review", "review"]),
        (&["ada/max/sum.c"], "ambiguous-file", ["review", "review"]),
        (&["ada/smu.c"], "unmatched-file", ["review", "review"]),
        (&["ada/sum.c.txt"], "unknown-language", ["review", "missing"]),
        (&["ada/max.kt"], "unknown-language", ["missing", "review"]),
        (&["ada/homework.docx"], "no-program", ["review", "review"]),
        (&["ada/work.zip"], "unreadable-file", ["review", "review"]),
    ];
    for (files, code, statuses) in cases {
        let report = handed_in(&[files, &["bo/"]].concat())
            .judge("grade in --assignment hw3 --format json")
            .exits(1)
            .json();
        assert_eq!(column(&report["results"], "status")[..2], statuses, "{files:?}");
        assert_eq!(column(&report["results"], "score")[..2], ["null", "null"]);
        assert_eq!(report["findings"][0]["code"], code, "{files:?}");
        assert!(report["findings"][0]["message"].as_str().unwrap().contains("; "), "{report:#}");
    }
}

#[test]
fn a_file_that_fits_two_problems_keeps_the_other_one_open() {
    let report = dry_run(&handed_in(&["ada/sum/sum.c", "ada/max/sum.c"]), "in");
    assert_eq!(matched(&report), ["ada sum sum.c"]);
    assert_eq!(codes(&report), ["ambiguous-file"]);
}

#[test]
fn with_one_problem_an_only_source_counts_under_any_name() {
    let folder = handed_in(&[
        "ada/未命名1.cpp",
        "ada/report.pdf",
        "bo/sum.c",
        "bo/max.c",
        "cy/max.c",
        "cy/extra.c",
        "di/max.c",
    ]);
    let report = dry_run(&folder, "in --problem sum");
    assert_eq!(matched(&report), ["ada sum 未命名1.cpp", "bo sum sum.c"]);
    assert_eq!(codes(&report), ["nothing-handed-in", "other-problem", "unmatched-file"]);
}

#[test]
fn an_unreadable_later_attempt_is_not_replaced_by_an_earlier_one() {
    let folder = handed_in(&[
        "hw_ada_attempt_2026-10-01-10-00-00_sum.c",
        "hw_ada_attempt_2026-10-02-10-00-00_all.zip",
    ]);
    assert_eq!(
        column(&folder.report("grade in --assignment hw3")["results"], "status"),
        ["review", "review"]
    );
}

#[test]
fn an_id_and_a_name_that_disagree_are_nobodys_work() {
    let folder = handed_in(&["00260101-周云帆/sum.c", "00260133-许知夏/sum.c", "00260199-许知夏天/"]);
    let report = folder.report("grade in --assignment hw3 --roster class.csv");
    assert_eq!(column(&report["results"], "status")[..6], ["review"; 6]);
    assert_eq!(
        codes(&report),
        ["ambiguous-student", "ambiguous-student", "not-on-roster", "nothing-handed-in"]
    );
    let report = dry_run(&handed_in(&["00260101-林晓舟/sum.c", "00260101-周云帆/max.c"]), "in");
    assert_eq!(report["class"]["students"].as_array().unwrap().len(), 2);
}

#[test]
fn a_source_counts_before_its_executable_and_a_lone_exe_awaits_review() {
    if !have("gcc") {
        return;
    }
    let folder = course();
    let mut exe = [&b"MZ\x90\0"[..], &[0; 124], b"PE\0\0"].concat();
    exe[0x3c] = 128;
    folder
        .write("in/ada/sum.c", SUM_C)
        .write("in/ada/sum.exe", &exe)
        .write("in/bo/sum.exe", &exe)
        .write("in/cy/notes.txt", "");
    assert!(
        folder.program("gcc").args(["-w", "in/ada/sum.c", "-o", "in/cy/sum"]).status().unwrap().success()
    );
    let report = folder.report("grade in --problem sum");
    assert_eq!(column(&report["results"], "language"), ["c", "null", "executable"]);
    assert_eq!(column(&report["results"], "score"), ["100.0", "null", "100.0"]);
    assert_eq!(codes(&report), ["cannot-run"]);
}

#[test]
fn a_link_to_the_reference_is_never_followed() {
    let folder = handed_in(&["ada/"]);
    folder.write("problems/sum/reference.py", SUM);
    std::os::unix::fs::symlink(folder.path("problems/sum/reference.py"), folder.path("in/ada/sum.py"))
        .unwrap();
    std::os::unix::fs::symlink(folder.path("problems/sum"), folder.path("in/bo")).unwrap();
    let report = folder.report("grade in --problem sum");
    assert_eq!(column(&report["results"], "status"), ["review", "review"]);
    assert!(!report.to_string().contains("a + b"));
}

#[test]
fn a_program_may_have_several_files() {
    if !["gcc", "javac", "python3", "rustc"].into_iter().all(have) {
        return;
    }
    let c_main = |head: &str| {
        format!(
            "#include <stdio.h>\n{head}\nint main() {{ int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }}"
        )
    };
    let add = "int add(int a, int b) { return a + b; }";
    let java = "public class Main { public static void main(String[] x) { var in = new java.util.Scanner(System.in); \
        System.out.println(Sum.of(in.nextInt(), in.nextInt())); } }";
    let rust = "mod input; fn main() { println!(\"{}\", input::line().split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum::<i32>()) }";
    let folder = course();
    for (name, text) in [
        ("00260101/sum.c", c_main("#include \"util.h\"").as_str()),
        ("00260101/util.h", "int add(int, int);"),
        ("00260101/util.c", add),
        ("00260102/sum/main.c", &c_main("int add(int, int);")),
        ("00260102/sum/impl.c", add),
        ("00260103/Main.java", java),
        ("00260103/Sum.java", "public class Sum { static int of(int a, int b) { return a + b; } }"),
        ("00260104/sum.py", "from tools.io import numbers\nprint(sum(numbers()))"),
        ("00260104/tools/__init__.py", ""),
        ("00260104/tools/io.py", "def numbers(): return map(int, input().split())"),
        ("00260105/sum/src/main.rs", rust),
        (
            "00260105/sum/src/input.rs",
            "pub fn line() -> String { std::io::stdin().lines().next().unwrap().unwrap() }",
        ),
        ("00260107/sum.py", "import sum_tools\nprint(sum_tools.total(input()))"),
        ("00260107/sum_tools.py", "def total(line): return sum(map(int, line.split()))"),
        ("00260106_sum.c", &c_main("#include \"util.h\"")),
        ("00260106_util.h", add),
    ] {
        folder.write(format!("in/{name}"), text);
    }
    let report = folder.judge("grade in --assignment hw3 --format json").exits(0).json();
    assert_eq!(column(&report["results"], "verdict"), [["AC", "null"]; 7].concat(), "{report:#}");
    assert_eq!(column(&report["results"][0]["grading"]["sources"], "name"), ["sum.c", "util.c", "util.h"]);
}

#[test]
fn corrections_are_honoured_and_the_rest_is_matched_afresh() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder
        .write("in/00260101/one.py", SUM)
        .write("in/00260101/max.txt", MAX)
        .write("in/00260101/junk.py", "1");
    folder.write("in/zyf/sum.py", SUM).write("in/00260103/sum_v1.py", HALF);
    let grade = "grade in --assignment hw3 --roster class.csv --out out";
    folder.judge(&format!("{grade} --dry-run")).exits(1).says("zyf is not on the roster");
    assert!(!folder.path("out/grades.csv").exists());
    // As Excel saves it: in GBK, and without the leading zeros.
    let sheet = folder.read("out/matches.csv").replace('\u{feff}', "").replace(",00260", ",260");
    let sheet = sheet
        .replace("one.py,260101,,", "one.py,260101,求和,")
        .replace("junk.py,260101,,", "junk.py,260101,ignore,");
    let sheet = sheet
        .replace("max.txt,260101,,,", "max.txt,260101,B,2,Python")
        .replace("sum.py,zyf,", "sum.py,周云帆,");
    folder.write("out/matches.csv", encoding_rs::GBK.encode(&sheet).0).write("in/00260103/sum_v2.py", SUM);
    for _ in 0..2 {
        folder.judge(grade).exits(0);
        assert_eq!(
            grades(&folder),
            [
                "00260101,林晓舟,100,100,200,max: 2 days late",
                "00260102,周云帆,100,not handed in,100,",
                "00260103,许知夏,100,not handed in,100,sum: attempt 2 of 2"
            ]
        );
    }
    folder.write("out/matches.csv", sheet.replace("求和", "summ"));
    folder.judge(grade).exits(2).says("matches.csv:4: unknown problem `summ`").says("did you mean `sum`?");
}

#[test]
fn a_doubt_says_what_is_most_likely_meant() {
    let folder = handed_in(&["00260101/T1.c", "00260109-旁听生/sum.c", "main.c"]);
    folder.write("class.csv", "id,name\n00260101,林晓舟\n");
    let said = folder.judge("grade in --roster class.csv --dry-run").exits(1).says("count with --assignment");
    said.says("main.c: its path names no student").says("旁听生 is not on the roster; add");
}

#[test]
fn choosing_one_of_two_misnamed_files_settles_both() {
    let folder = handed_in(&["00260101-林晓舟/summ.c", "00260101-林晓舟/sumn.c", "00260102/max.c"]);
    let rows = "00260101-林晓舟/summ.c,,sum\n00260102/max.c,林晓舟; 00260101,\n";
    let report =
        dry_run(folder.write("own.csv", format!("file,student,problem\n{rows}")), "in --matches own.csv");
    assert_eq!(matched(&report), ["00260101 max max.c", "00260101 sum summ.c"]);
    assert_eq!(codes(&report), ["passed-over"]);
    assert_eq!(column(&report["class"]["matches"], "status"), ["counts", "passed-over", "counts"]);
}

#[test]
fn a_long_id_survives_excel_or_is_refused() {
    let folder = handed_in(&["202601010101/sum.c", "202601010102/sum.c"]);
    let first = matched(&dry_run(&folder, "in --out out"));
    let sheet = folder.read("out/matches.csv");
    assert!(sheet.contains("sum.c,'202601010101,sum,"), "{sheet}");
    assert_eq!(matched(&dry_run(&folder, "in --out out")), first);
    assert_eq!(folder.read("out/matches.csv"), sheet);
    folder.write("out/matches.csv", sheet.replace("'202601010101", "2.02601E+11"));
    let said = folder.judge("grade in --assignment hw3 --dry-run --out out").exits(2);
    said.says("matches.csv:2: the id `2.02601E+11` has lost its last digits");
}
