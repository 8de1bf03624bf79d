use super::{echo_but, numbered_tests, score};
use crate::support::Folder;

#[test]
fn a_misplaced_key_is_told_where_it_belongs() {
    let rows = [
        (
            "problem.toml",
            "time = \"2s\"\n",
            "problem.toml:1: unknown key `time`",
            "it belongs under [limits]",
        ),
        (
            "problem.toml",
            "[limits]\ninput = \"n: 1..9\"\n",
            "problem.toml:2",
            "it belongs above the first [table]",
        ),
        ("problem.toml", "needs = []\n", "`needs`", "it belongs under [[groups]]"),
        (
            "problem.toml",
            "time_factor = 2\n",
            "`time_factor`",
            "it belongs in judge.toml, under [languages.NAME]",
        ),
        ("judge.toml", "compare = \"lines\"\n", "`compare`", "it belongs in problem.toml"),
    ];
    for (file, text, cause, advice) in rows {
        Folder::sum().write(file, text).judge("check").exits(2).says(cause).says(advice);
    }
}

#[test]
fn a_pattern_that_matches_nothing_stops_the_marking() {
    let folder = Folder::new();
    numbered_tests(&folder, "tests/", &["small/1", "large/1"]);
    let groups =
        "[[groups]]\nname = \"small\"\n[[groups]]\nname = \"large\"\ntests = [\"large\", \"small/*\"]\n";
    assert_eq!(score(folder.write("problem.toml", groups), ".", &[1]), 0.0);
    folder.write("problem.toml", groups.replace("small/", "smal/"));
    folder.judge("run echo.c").exits(2).says("`smal/*` in group `large` matches no test");
}

#[test]
fn an_empty_group_that_is_allowed_gives_no_points_away() {
    let folder = Folder::new();
    numbered_tests(&folder, "tests/", &["a/1"]);
    folder.write(
        "problem.toml",
        "allow = [\"empty-group\"]\n[[groups]]\nname = \"a\"\n[[groups]]\nname = \"b\"\n",
    );
    let result = folder.result("a.c", echo_but(&[1]));
    assert_eq!([&result["score"], &result["max_score"]], [0.0, 50.0]);
}

#[test]
fn a_solution_that_is_a_folder_is_reported() {
    let folder = Folder::sum();
    folder.write("solutions/wa/greedy/Main.java", "").judge("check").says("nothing in this folder is run");
}

#[test]
fn a_mistyped_folder_of_problems_is_named() {
    let folder = Folder::new();
    numbered_tests(&folder, "problems/p/", &["1"]);
    folder.write("judge.toml", "problems = \"problem\"\n").write("a.c", "");
    for command in ["check", "run a.c"] {
        folder.judge(command).exits(2).says("`problem`, does not exist").says("correct `problems`");
    }
}
