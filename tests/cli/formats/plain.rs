use super::{echo_but, numbered_tests, score, zip};
use crate::support::{Folder, column};

#[test]
fn pairs_are_found_wherever_other_tools_keep_them() {
    let layouts = [
        ["test/sample-1.in", "test/sample-1.out"],
        ["input1.txt", "output1.txt"],
        ["in/01.txt", "out/01.txt"],
        ["data/P1.IN", "data/P1.OUT"],
        ["testcases/input/input00.txt", "testcases/output/output00.txt"],
        ["tests/01", "tests/01.a"],
    ];
    let folder = Folder::new();
    for (index, files) in layouts.iter().enumerate() {
        files.iter().for_each(|name| _ = folder.write(format!("p{index}/{name}"), "1\r\n"));
        assert_eq!(
            [score(&folder, &format!("p{index}"), &[]), score(&folder, &format!("p{index}"), &[1])],
            [100.0, 0.0],
            "{files:?}"
        );
    }
    folder.judge("-C p0 run ../echo.c").exits(1).says("sample-1");
}

#[test]
fn a_format_without_a_reader_is_named_instead_of_misread() {
    let folder = Folder::new();
    numbered_tests(&folder, "", &["1"]);
    folder.write("problem.conf", "n_tests 1\n").write("a.c", echo_but(&[]));
    folder.judge("run a.c").exits(2).says("does not support UOJ's problem format");
}

#[test]
fn one_set_mixes_formats_folders_and_zips() {
    let folder = Folder::new();
    folder.write("judge.toml", "");
    numbered_tests(&folder, "problems/native/tests/", &["1"]);
    let kattis = [
        ("k/problem.yaml", "name: K\n"),
        ("k/.timelimit", "3"),
        ("k/data/secret/1.in", "1\n"),
        ("k/data/secret/1.ans", "1\n"),
    ];
    zip(&folder, "problems/kattis.zip", &kattis);
    zip(
        &folder,
        "problems/luogu.zip",
        &[("1.in", "1\n"), ("1.out", "1\n"), ("config.yml", "1.in: {score: 40}\n")],
    );
    let exported =
        |id| ["problem.yaml", "testdata/1.in", "testdata/1.out"].map(|name| format!("{id}/{name}"));
    let names = [exported("h1"), exported("h2")].concat();
    let files: Vec<_> = names
        .iter()
        .map(|name| (name.as_str(), if name.ends_with("yaml") { "title: H\n" } else { "1\n" }))
        .collect();
    zip(&folder, "problems/two.zip", &files);
    for slug in ["native", "kattis", "luogu", "h1", "h2"] {
        folder.write(format!("{slug}.c"), echo_but(&[]));
    }
    let report = folder.report("run native.c kattis.c luogu.c h1.c h2.c");
    assert_eq!(
        column(&report["results"], "score"),
        ["100.0", "100.0", "40.0", "100.0", "100.0"],
        "{report:#}"
    );
    assert_eq!(report["results"][1]["limits"]["time_ms"], 3000.0);
    folder.judge("run problems/luogu.zip h1.c").exits(0);
    folder.write("problems/broken.zip", "PK").judge("run broken h1.c").exits(2).says("broken.zip");
}

#[test]
fn tests_stay_found_when_a_problem_toml_or_a_test_is_added() {
    let folder = Folder::new();
    numbered_tests(&folder, "p/data/", &["1", "2", "3"]);
    folder.write("p/scratch.in", "1\n").write("p/scratch.out", "1\n").write("p/reference.c", echo_but(&[]));
    folder.write("new.txt", "4\n").judge("add p new.txt").exits(0);
    assert_eq!(score(&folder, "p", &[1]), 75.0);
    assert_eq!(score(folder.write("p/problem.toml", "points = 8\n"), "p", &[1]), 6.0);
    numbered_tests(&folder, "p/tests/sample/", &["1"]);
    folder
        .judge("run p echo.c")
        .exits(2)
        .says("p/data: this folder holds 4 tests, but only those in p/tests");
}

#[test]
fn settings_inside_the_data_folder_count() {
    let folder = Folder::new();
    for data in ["p/data", "q/testdata"] {
        numbered_tests(&folder, &format!("{data}/"), &["1", "2"]);
        folder.write(format!("{data}/config.yml"), "1.in: {score: 10}\n");
        assert_eq!(score(&folder, &data[..1], &[1]), 90.0);
    }
    numbered_tests(&folder, "r/data/", &["1"]);
    folder.write("r/data/problem.conf", "").judge("run r echo.c").exits(2).says("UOJ's problem format");
}

#[test]
fn a_checker_under_another_name_is_not_passed_over() {
    for name in ["spj.cc", "checker.exe", "Checker.cpp.txt", "tests/checker.cpp", "interactor/main.c"] {
        let folder = Folder::new();
        numbered_tests(&folder, "tests/", &["checker"]);
        assert_eq!(score(&folder, ".", &[]), 100.0);
        folder.write(name, "").judge("run echo.c").exits(2).says("would not be used");
        folder.write("problem.toml", "compare = \"tokens\"\n").judge("run echo.c").exits(0);
    }
}

#[test]
fn problems_inside_an_archive_are_not_written_to_and_need_their_own_names() {
    let folder = Folder::new();
    let reference = echo_but(&[]);
    let files = [("a/1.in", "1\n"), ("a/1.ans", "1\n"), ("a/reference.c", &reference), ("b/1.in", "1\n")];
    zip(&folder, "problems/both.zip", &files);
    folder.write("new.txt", "2\n").judge("add a new.txt").exits(2).says("packed");
    numbered_tests(&folder, "problems/a/", &["1"]);
    folder.judge("run a").exits(2).says("a second problem called `a`");
}

#[test]
fn the_file_that_a_lone_one_is_told_to_get_makes_it_a_pair() {
    let folder = Folder::new();
    folder
        .write("echo.c", echo_but(&[]))
        .write("tests/1.in.txt", "1\n")
        .judge("run echo.c")
        .exits(2)
        .says("add 1.ans");
    folder
        .write("tests/1.ans", "1\n")
        .write("tests/2.out.txt", "2\n")
        .judge("run echo.c")
        .exits(2)
        .says("add 2.in,");
    assert_eq!(score(folder.write("tests/2.in", "2\n"), ".", &[2]), 50.0);
}

#[test]
fn a_stray_input_hides_no_problem_beside_it() {
    let folder = Folder::new();
    folder.judge("new two-sum --language c").exits(0);
    folder.write("new.in", "1\n5\n").judge("check").exits(0).says("ok two-sum");
    folder.write("new.ans", "5\n").write("a.c", echo_but(&[]));
    assert_eq!(folder.report("run a.c")["results"][0]["problem"], "work");
}

#[test]
fn programs_beside_a_package_in_the_data_folder_are_not_lost() {
    let folder = Folder::new();
    numbered_tests(&folder, "p/data/", &["1", "2"]);
    folder.write("p/data/config.yaml", "time: 2s\n");
    folder.write("p/reference.c", echo_but(&[])).write("p/solutions/ac/wrong.c", echo_but(&[1]));
    folder.judge("run p").exits(0).says("reference.c");
    folder.judge("check p").exits(1).says("wrong-verdict");
    folder.write("p/checker.c", "").judge("run p").exits(2).says("p/data do not use this program");
}

#[test]
fn inputs_may_wait_beside_the_tests() {
    let folder = Folder::new();
    numbered_tests(&folder, "p/tests/", &["1"]);
    folder.write("p/a.in", "5\n").write("p/b.in", "6\n");
    assert_eq!(score(&folder, "p", &[]), 100.0);
    folder.write("p/a.ans", "5\n").write("p/b.ans", "6\n");
    folder.judge("run p echo.c").exits(2).says("this folder holds 2 tests");
}
