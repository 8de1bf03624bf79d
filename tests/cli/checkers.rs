//! Each checker protocol, and each judge's scale of partial points.

use crate::support::{Folder, SUM_C, assert_verdict};

/// The verdict and score of a program that prints 3, under a checker in Python.
fn outcome(folder: &Folder, checker: &str) -> (String, Option<f64>) {
    let start = "import sys\nfrom sys import argv, exit\nread = lambda path: open(path).read().strip()\nsay = lambda text: print(text, file=sys.stderr)\n";
    folder.write("checker.py", format!("{start}{checker}\n"));
    let result = folder.result("a.c", SUM_C);
    (result["verdict"].as_str().unwrap().to_owned(), result["score"].as_f64())
}

#[track_caller]
fn assert_rows(folder: &Folder, rows: &[(&str, &str, Option<f64>)]) {
    for &(checker, verdict, score) in rows {
        assert_eq!(outcome(folder, checker), (verdict.to_owned(), score), "{checker}");
    }
}

#[test]
fn each_protocol_hands_over_its_files_in_its_own_order() {
    let files = "== ('1 2', '3', 'answer')";
    let checkers = [
        (
            "testlib",
            format!(
                "assert (read(argv[1]), read(argv[2]), read(argv[3])) {files}\nsay('points 0.25 ');exit(7)"
            ),
            25.0,
        ),
        (
            "icpc",
            format!(
                "assert (read(argv[1]), input(), read(argv[2])) {files}\nopen(argv[3] + 'score_multiplier.txt', 'w').write('0.5');exit(42)"
            ),
            50.0,
        ),
        (
            "lemon",
            format!(
                "assert (read(argv[1]), read(argv[2]), read(argv[3])) {files}\nopen(argv[5], 'w').write(str(int(argv[4]) - 30))"
            ),
            70.0,
        ),
        ("cms", format!("assert (read(argv[1]), read(argv[3]), read(argv[2])) {files}\nprint(0.125)"), 12.5),
        ("hustoj", format!("assert (read(argv[1]), read(argv[3]), read(argv[2])) {files}"), 100.0),
        (
            "syzoj",
            format!("assert (read('input'), read('user_out'), read('answer')) {files}\nprint(40)"),
            40.0,
        ),
        ("qduoj", "assert (read(argv[1]), read(argv[2])) == ('1 2', '3')\nexit(1)".to_owned(), 0.0),
    ];
    let folder = Folder::sum();
    folder.write("1.ans", "answer\n");
    for (protocol, checker, score) in checkers {
        folder.write("problem.toml", format!("protocol = \"{protocol}\"\n"));
        assert_rows(
            &folder,
            &[(&checker, if score == 100.0 { "AC" } else { "WA" }, Some(score)), ("1 / 0", "JE", None)],
        );
    }
}

#[test]
fn a_checker_that_breaks_its_protocol_is_je() {
    let folder = Folder::sum();
    assert_rows(
        &folder,
        &[
            ("say('FAIL bad answer');exit(3)", "JE", None),
            ("say('points 1.5');exit(7)", "JE", None),
            ("say('points nan');exit(7)", "JE", None),
            ("say('points 0,5');exit(7)", "JE", None),
            ("import threading;threading.Thread(target=lambda: 1 / 0).start()", "JE", None),
            ("say('ok Traceback (most recent call last)')", "AC", Some(100.0)),
        ],
    );
    assert_rows(&folder, &[("say('partially correct (1) few');exit(1)", "WA", Some(1.0))]);
    folder.write("problem.toml", "protocol = \"icpc\"\n");
    assert_rows(
        &folder,
        &[
            ("exit(0)", "JE", None),
            ("exit(43)", "WA", Some(0.0)),
            ("open(argv[3] + 'score.txt', 'w').write('1');exit(43)", "JE", None),
        ],
    );
    folder.write("problem.toml", "protocol = \"lemon\"\n");
    assert_rows(&folder, &[("pass", "JE", None), ("open(argv[5], 'w').write('101')", "JE", None)]);
}

#[test]
fn a_link_that_a_checker_leaves_is_not_followed() {
    let folder = Folder::sum();
    folder.write("problem.toml", "protocol = \"lemon\"\n").write("private.txt", "100");
    let link = format!("import os\nos.symlink({:?}, argv[5])", folder.path("private.txt"));
    assert_rows(&folder, &[(&link, "JE", None)]);
}

#[test]
fn hydro_goes_by_the_checkers_words_and_rounds_down() {
    let folder = Folder::sum();
    folder.write("config.yaml", "checker_type: testlib\nchecker: checker.py\nsubtasks: [{score: 7, cases: [{input: 1.in, output: 1.ans}]}]\n");
    assert_rows(
        &folder,
        &[
            ("say('ok fine')", "AC", Some(7.0)),
            ("pass", "WA", Some(0.0)),
            ("say('points 0.5 half');exit(7)", "WA", Some(3.0)),
            ("say('points 50 half');exit(7)", "WA", Some(3.0)),
            ("say('partially correct (90) most');exit(90)", "WA", Some(6.0)),
            ("say('wrong answer score(2) some');exit(1)", "WA", Some(2.0)),
        ],
    );
}

#[test]
fn a_standard_checker_needs_only_its_name() {
    let folder = Folder::sum();
    folder.write("1.ans", "3.0000001\n").write("problem.toml", "checker = \"rcmp6\"\n");
    assert_verdict(&folder.result("a.c", SUM_C), "AC");
    folder
        .write("problem.toml", "checker = \"rcmp9\"\n")
        .judge("run a.c")
        .exits(1)
        .says("expected 3.0000001, got 3");
    folder.write("problem.toml", "checker = \"ncmp\"\n").judge("run a.c").exits(3).says("reads an integer");
    folder
        .write("problem.toml", "\nchecker = \"rcmp7\"\n")
        .judge("run a.c")
        .exits(2)
        .says("problem.toml:2")
        .says("did you mean `rcmp");
}

#[test]
fn keys_that_contradict_the_files_are_refused() {
    let folder = Folder::sum();
    folder.write("a.c", SUM_C);
    folder.write("problem.toml", "passes = 2\n").judge("run a.c").exits(2).says("the problem has neither");
    folder.write("checker.py", "");
    folder
        .write("problem.toml", "checker = \"wcmp\"\n")
        .judge("run a.c")
        .exits(2)
        .says("checker.py judges the output");
    folder
        .write("problem.toml", "protocol = \"lemno\"\n")
        .judge("run a.c")
        .exits(2)
        .says("did you mean `lemon`?");
    folder
        .write("problem.toml", "protocol = \"lemon\"\npasses = 2\n")
        .judge("run a.c")
        .exits(2)
        .says("neither interactors nor passes");
}

#[test]
fn testlib_is_taken_from_an_include_folder_or_else_explained() {
    let folder = Folder::new();
    folder.write("judge.toml", "").write("a.c", SUM_C);
    folder
        .write("problems/p/1.in", "1 2\n")
        .write("problems/p/1.out", "3\n")
        .write("problems/p/config.yml", "1.in: {score: 100}\n");
    folder.write("problems/p/checker.cpp", "#include \"testlib.h\"\nint main() { return VERDICT; }\n");
    folder.judge("run p a.c").exits(3).says("github.com/MikeMirzayanov/testlib");
    folder.write("judge.toml", "include = [\"lib\"]\n").write("lib/testlib.h", "#define VERDICT 0\n");
    folder.judge("run p a.c").exits(0);
}
