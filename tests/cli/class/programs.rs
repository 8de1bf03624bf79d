//! Programs of several files, and names that could mislead: each once earned a wrong mark.

use super::support::*;
use crate::support::*;

fn marks(folder: &Folder, args: &str) -> Vec<String> {
    let report = folder.judge(&format!("grade in --assignment hw3 --format json {args}")).exits(0).json();
    report["results"].as_array().unwrap().iter().map(|result| result["grading"]["mark"].to_string()).collect()
}

#[test]
fn scripts_may_import_each_other_or_merely_share_a_word() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder
        .write("in/amy/sum.py", SUM)
        .write("in/amy/max/main.py", format!("from builtins import sum  # sum\n{MAX}"));
    folder.write(
        "in/bob/sum.py",
        "BEST = max\nif __name__ == '__main__':\n    print(sum(map(int, input().split())))",
    );
    folder.write("in/bob/max.py", "from sum import BEST\nprint(BEST(map(int, input().split())))");
    folder
        .write("in/cy/sum.py", "from lib import adding\nadding.go()")
        .write("in/cy/lib/adding.py", "def go(): print(sum(map(int, input().split())))");
    assert_eq!(marks(&folder, ""), ["100.0", "100.0", "100.0", "100.0", "100.0", "null"]);
}

#[test]
fn c_programs_find_their_parts_wherever_they_lie() {
    let folder = course();
    let main = |include: &str| {
        format!("#include <stdio.h>\n#include {include}\n{}", SUM_C.replace("a + b", "add(a, b)"))
    };
    let add = "long add(long a, long b) { return a + b; }";
    folder
        .write("in/amy/sum.c", main("\"include/util.h\""))
        .write("in/amy/include/util.h", "long add(long, long);")
        .write("in/amy/src/util.c", add);
    folder.write("in/bob/sum.c", main("\"table.txt\"")).write("in/bob/table.txt", add);
    folder.write("in/cy/sum.c", main("<course/all>")).write("lib/course/all", add);
    folder.write("judge.toml", format!("include = ['lib']\n{}", folder.read("judge.toml")));
    assert_eq!(marks(&folder, "--problem sum"), ["100.0"; 3]);
}

#[test]
fn an_include_folder_round_the_set_offers_no_problem_and_no_other_students_work() {
    let folder = course();
    folder.write("judge.toml", format!("include = ['.']\n{}", folder.read("judge.toml")));
    for (student, header) in [("amy", "lib/open.h"), ("bob", "problems/sum/model.h"), ("cy", "in/amy/own.h")]
    {
        folder.write(header, format!("#error seen_by_{student}\n"));
        folder.write(format!("in/{student}/sum.c"), format!("#include \"{header}\"\nint main() {{}}\n"));
    }
    let report = folder.report("grade in --problem sum");
    let said = column(&report["results"], "compiler_output");
    assert_eq!(
        Vec::from_iter(said.iter().map(|own| own.contains("seen_by"))),
        [true, false, false],
        "{said:?}"
    );
}

#[test]
fn an_include_folder_offers_no_problem_wherever_that_lies() {
    // Beside the settings, behind a link, below `problems` when that is the include folder, and as a set by itself.
    for (include, problem, header) in [
        (".", "sum", "sum/model.h"),
        (".", "bank/sum", "problems/sum/model.h"),
        ("problems", "problems/sum", "sum/model.h"),
        (".", ".", "solutions/model.h"),
    ] {
        let folder = Folder::new();
        folder.write("judge.toml", format!("include = ['{include}']"));
        folder.write(format!("{problem}/tests/1.in"), "1 2\n").write(format!("{problem}/tests/1.ans"), "3\n");
        if problem == "bank/sum" {
            std::fs::create_dir(folder.path("problems")).unwrap();
            std::os::unix::fs::symlink("../bank/sum", folder.path("problems/sum")).unwrap();
        }
        for (student, header) in [("amy", "open.h"), ("bob", header)] {
            folder.write(format!("{include}/{header}"), "#error seen_by_student\n");
            folder.write(format!("in/{student}/sum.c"), format!("#include \"{header}\"\nint main() {{}}\n"));
        }
        let said = column(&folder.report("grade in")["results"], "compiler_output");
        assert!(said[0].contains("seen_by") && said[1].contains("No such file"), "{problem}: {said:?}");
    }
}

#[test]
fn late_may_stand_anywhere_in_a_students_work() {
    let report =
        dry_run(&handed_in(&["dan/sum_late.c", "dan/late/max.c", "eve_late/sum.c", "fay/sum.c"]), "in");
    assert_eq!(
        matched(&report),
        ["dan max max.c late", "dan sum sum_late.c late", "eve sum sum.c late", "fay sum sum.c"]
    );
}

#[test]
fn two_spellings_of_a_name_are_merged_in_the_open() {
    assert_eq!(codes(&dry_run(&handed_in(&["li-wei/sum.c", "li_wei/max.c"]), "in")), ["names-merged"]);
}

#[test]
fn a_position_never_takes_another_problems_name() {
    let folder = Folder::new();
    folder.write(
        "judge.toml",
        "[assignments.hw3]\nproblems = ['B', 'A']\n[assignments.twice]\nproblems = ['A', 'a']",
    );
    for (slug, answer) in [("A", "3"), ("B", "0")] {
        folder.write(format!("problems/{slug}/1.in"), "1 2").write(format!("problems/{slug}/1.ans"), answer);
    }
    assert_eq!(marks(folder.write("in/amy/A.c", SUM_C), "--problem A --out out"), ["100.0"]);
    folder.judge("grade in --assignment twice").exits(2).says("lists A twice");

    let graded = folder.read("out/report.json");
    folder.judge("run in/amy/A.c --out out").exits(0);
    assert!(folder.read("out/report.json") == graded && folder.path("out/run.json").exists());
}

#[test]
fn a_numbered_section_is_not_taken_for_a_problem() {
    let report = dry_run(&handed_in(&["1/00260101/B.c", "2/00260102/B.c", "2/00260103/2/1.c"]), "in");
    assert_eq!(matched(&report), ["00260102 max B.c"]);
    assert_eq!(codes(&report), ["ambiguous-file"; 2]);
}

#[test]
fn of_equal_copies_the_punctual_one_counts_and_other_helpers_make_another_program() {
    let folder = course();
    for name in ["ada.zip", "ada-late.zip"] {
        folder.write(format!("in/{name}"), zip(&[("sum.py", SUM.as_bytes())]));
    }
    for (place, helper) in [("first", "A = 1"), ("second", "A = 2")] {
        folder
            .write(format!("in/bo/{place}/sum.py"), "import util")
            .write(format!("in/bo/{place}/util.py"), helper);
    }
    let report = dry_run(&folder, "in");
    assert_eq!(matched(&report), ["ada sum sum.py"]);
    assert_eq!(codes(&report), ["ambiguous-file"; 2]);
    assert!(report.to_string().contains("(first/sum.py, second/sum.py)"), "{report:#}");
}

#[test]
fn a_test_or_a_generator_is_not_the_solution() {
    if !have("python3") {
        return;
    }
    let folder = course();
    folder
        .write("in/amy/sum/solution.py", SUM)
        .write("in/amy/sum/test_solution.py", "import solution\nprint('ok')");
    folder.write("in/bob/sum/main.py", SUM).write("in/bob/sum/gen_sum.py", "print(7, 8)");
    folder.write("in/cy/sum/main.py", SUM).write("in/cy/sum/tempCodeRunnerFile.py", "print(a");
    assert_eq!(marks(&folder, "--problem sum"), ["100.0"; 3]);
}

#[test]
fn the_parts_of_one_program_are_not_a_class() {
    let folder = course();
    folder
        .write("in/ada/sum/adder.py", "from parts import run\nrun()")
        .write("in/ada/sum/parts.py", "def run(): pass");
    assert_eq!(matched(&dry_run(&folder, "in")), ["ada sum adder.py"]);
}

#[test]
fn a_long_source_has_a_fingerprint() {
    let folder = course();
    folder
        .write("in/ada/sum.c", format!("{}{SUM_C}", "// padding\n".repeat(6000)))
        .write("in/bo/sum.c", SUM_C);
    let results = &folder.report("grade in --problem sum")["results"];
    assert!(results[0]["grading"]["fingerprint"].is_string());
    assert_eq!(results[0]["grading"]["fingerprint"], results[1]["grading"]["fingerprint"]);
}
