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
