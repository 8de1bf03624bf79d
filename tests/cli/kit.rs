//! `judge kit`, and `judge run` in what it writes.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::starters::kinds;
use crate::support::*;

const MARKER: &str = "xyzzyplugh";
const SUM: &str = "print(sum(map(int, input().split())))\n";

/// A set with the problems `sum` and `other`, and an assignment with a starter.
fn small_set() -> Folder {
    let folder = Folder::new();
    folder.write("judge.toml", "[assignments.hw3]\nproblems = [\"sum\", \"other\"]\nstarter = \"start\"\n");
    folder.write("start/sum.py", "# Your code.\n");
    for slug in ["sum", "other"] {
        let files = [
            ("problem.toml", ""),
            ("statement.md", "Add.\n"),
            ("reference.py", SUM),
            ("tests/sample/1.in", "1 2\n"),
            ("tests/sample/1.ans", "3\n"),
            ("tests/big.in", "1000000 2000000 3000000 4000000 5000000\n"),
            ("tests/big.ans", "15000000\n"),
        ];
        for (name, text) in files {
            folder.write(format!("problems/{slug}/{name}"), text);
        }
    }
    folder
}

fn names_in(folder: &Folder, dir: &str) -> Vec<String> {
    let top = folder.path(dir);
    let mut names: Vec<String> = folder
        .files_in(&top)
        .iter()
        .map(|path| path.strip_prefix(&top).unwrap().display().to_string())
        .collect();
    names.sort();
    names
}

fn assert_unmarked(folder: &Folder, dir: &str) {
    for name in names_in(folder, dir) {
        let content =
            String::from_utf8_lossy(&fs::read(folder.path(dir).join(&name)).unwrap()).to_lowercase();
        assert!(!content.contains(MARKER) && !name.contains(MARKER), "{name}");
    }
}

fn codes(report: &Value) -> Vec<String> {
    column(&report["findings"], "code")
}

#[test]
fn no_kind_of_problem_gives_away_a_hidden_file() {
    let folder = Folder::new();
    let settings =
        format!("# {MARKER}\ninclude = [\"include\"]\n[languages.python] # {MARKER}\ntime_factor = 4\n");
    folder.write("judge.toml", settings).write("include/secret.h", MARKER).write("roster.csv", MARKER);
    let kinds = kinds(&folder);
    for kind in &kinds {
        let made = |language: &str| {
            folder.judge(&format!("new {kind} --kind {kind} --language {language}")).code == 0
        };
        assert!(made("python") || made("c"), "{kind}");
    }

    let mut marked = 0;
    for name in names_in(&folder, "problems") {
        let (kind, within) = name.split_once('/').unwrap();
        let is_public =
            ["tests/sample/", "checker.", "interactor.", "driver.", "provided/", "suite/test_samples"]
                .iter()
                .any(|start| within.starts_with(start));
        let is_task = kind == "answers" && (within.ends_with(".in") || within.contains("/sample/"));
        let line = match within.rsplit('.').next().unwrap() {
            _ if is_public || is_task => continue,
            "md" => format!("<!-- {MARKER} -->"),
            "c" | "h" => format!("// {MARKER}"),
            // A suite loses its comments anyway.
            "py" => format!("'{MARKER}'"),
            _ => format!("# {MARKER}"),
        };
        let path = format!("problems/{name}");
        folder.write(&path, format!("{}\n{line}\n", folder.read(&path)));
        folder.write(format!("problems/{kind}/notes-{MARKER}.txt"), MARKER);
        marked += 1;
    }
    assert!(marked > 5 * kinds.len());
    // Generated tests follow the reference, which has changed.
    folder.judge("gen");

    let report = folder.report("kit --out kit");
    assert!(codes(&report).contains(&"file-written".to_owned()), "{report:#}");
    assert!(!codes(&report).contains(&"not-tried".to_owned()), "{report:#}");
    assert_unmarked(&folder, "kit");
    let names = names_in(&folder, "kit");
    for kind in &kinds {
        assert!(names.contains(&format!("statements/{kind}.html")), "{kind}");
    }
    assert!(
        !names
            .iter()
            .any(|name| ["reference", "solutions", "hidden", ".lock"].iter().any(|word| name.contains(word)))
    );
    let findings = report["findings"].as_array().unwrap();
    for (kind, what) in [("checker", "the checker"), ("interactive", "the interactor")] {
        let tells = |own: &&Value| own["problem"] == kind && own["code"] == "given-out";
        assert!(findings.iter().find(tells).unwrap()["message"].as_str().unwrap().contains(what));
    }
    assert!(folder.read("kit/judge.toml").contains("time_factor = 4"));
}

#[test]
fn a_class_gets_the_teachers_verdicts_on_the_samples() {
    let folder = Folder::new();
    folder.copy("examples/course", "course");
    folder.judge("-C course kit --out ../kit --locale zh").exits(0).says("9 道题");
    assert!(folder.read("kit/README.md").contains("judge run leap-year leap-year.py --locale zh"));

    let outcome = |result: &Value| {
        let samples = result["tests"].as_array().unwrap().iter().filter(|test| test["sample"] == true);
        let verdicts: Vec<Value> = samples.map(|test| test["verdict"].clone()).collect();
        let broken =
            result["deductions"].as_array().is_some_and(|all| all.iter().any(|own| own["code"] == "rules"));
        (verdicts, broken, result["limits"].clone())
    };
    folder.write("course/submissions/prompts/1003/wrong/median.py", "input('A number? ')\nprint(1000)\n");
    folder.write("course/submissions/checker/1003/wrong/two-factors.py", "print(7, 1000)\n");
    let mut seen = Vec::new();
    let is_tried = |name: &&String| name.ends_with(".py") && !name.contains("/1001/");
    for name in names_in(&folder, "course/submissions").iter().filter(is_tried) {
        let [here, there] = ["course", "kit"].map(|set| {
            let slug = name.rsplit('/').next().unwrap().trim_end_matches(".py");
            folder.report(&format!(
                "-C {set} run {slug} {}",
                folder.path("course/submissions").join(name).display()
            ))
        });
        assert_eq!(outcome(&here["results"][0]), outcome(&there["results"][0]), "{name}");
        assert!(!codes(&there).contains(&"unmatched-file".to_owned()), "{name}: {there:#}");
        seen.extend(outcome(&there["results"][0]).0);
    }
    assert!(seen.contains(&"AC".into()) && seen.contains(&"WA".into()), "{seen:?}");
    folder.judge("-C kit grade ../course/submissions/program").exits(2).says("gives no marks");
}

#[test]
fn a_name_is_warned_of_just_where_grade_would_not_match_it() {
    let folder = small_set();
    folder.judge("kit --assignment hw3 --out kit").exits(0);
    assert_eq!(folder.read("kit/starter/sum.py"), "# Your code.\n");
    let names = ["sum.py", "Sum_final.py", "A.py", "hw3-1.py", "main.py", "other.py", "B.py"];
    for (number, name) in names.iter().enumerate() {
        folder.write(format!("submissions/2026000{number}/{name}"), SUM);
    }
    let graded = folder.report("grade --assignment hw3 --dry-run");
    for (number, name) in names.iter().enumerate() {
        let rows = graded["class"]["matches"].as_array().unwrap();
        let row =
            rows.iter().find(|row| row["file"].as_str().unwrap().ends_with(&format!("{number}/{name}")));
        assert_eq!(row.unwrap()["problem"] == "sum", number < 4, "{name}");

        let report = folder.write(format!("kit/{name}"), SUM).report(&format!("-C kit run sum {name}"));
        assert_verdict(&report["results"][0], "AC");
        assert_eq!(codes(&report).contains(&"unmatched-file".to_owned()), number >= 4, "{name}: {report:#}");
    }
    folder.judge("-C kit run sum B.py").exits(0).says("it would count for other").says("name it `sum.py`");
    folder.write("kit/sum/main.py", SUM).judge("-C kit run sum sum/main.py").says("within its folder `sum`");

    // The one problem of this kit is graded with another.
    folder.judge("kit sum --out part").exits(0);
    folder.write("part/main.py", SUM).judge("-C part run main.py").exits(0).says("would not be matched");
}

#[test]
fn links_and_copies_of_hidden_files_are_refused() {
    let folder = small_set();
    let refuses = |place: &str, why: &str| {
        folder.judge("kit --assignment hw3 --out kit").exits(2).says(why);
        assert!(!folder.path("kit").exists());
        fs::remove_file(folder.path(place)).unwrap();
    };
    folder.write("roster.csv", "id\n1\n");
    fs::create_dir(folder.path("problems/sum/provided")).unwrap();
    fs::create_dir(folder.path("problems/sum/tests/sample/1.files")).unwrap();
    let links = [
        ("start/a.txt", "problems/other/reference.py"),
        ("start/a.txt", "roster.csv"),
        ("start/a.txt", "judge.toml"),
        ("problems/sum/provided/data.txt", "problems/sum/tests/big.ans"),
        ("problems/sum/tests/sample/1.files/data.txt", "problems/sum/tests/big.in"),
    ];
    for (place, target) in links {
        symlink(folder.path(target), folder.path(place)).unwrap();
        refuses(place, "which is hidden");
    }
    folder.write("start/mine.py", format!("\u{feff}{}\r\n", SUM.replace(", ", ",")));
    refuses("start/mine.py", "it is a copy of");
    folder.write("start/data.txt", folder.read("problems/sum/tests/big.in"));
    refuses("start/data.txt", "it is a copy of");

    folder.write("problems/sum/tests/big.expected/plot.svg", "<svg></svg>");
    folder.write("problems/sum/statement.md", "![](tests/big.expected/plot.svg)\n");
    refuses("problems/sum/statement.md", "belongs to a hidden test");
}

#[test]
fn an_include_folder_round_the_set_gives_out_no_namesake_of_a_header() {
    let folder = Folder::new();
    folder.write("judge.toml", "include = ['.']").write("open.h", "#define OPEN\n");
    for problem in ["sum", "exam"] {
        folder.write(format!("problems/{problem}/tests/sample/1.in"), "1 2\n");
        folder.write(format!("problems/{problem}/tests/sample/1.ans"), "3\n");
    }
    folder.write("problems/sum/reference.c", SUM_C);
    folder.write("problems/sum/provided/add.h", "#include \"open.h\"\n#include \"own.h\"\n");
    folder.write("problems/exam/own.h", "int model;\n").write("submissions/ann/own.h", "int anns;\n");
    folder.judge("kit sum --out ../kit").exits(0);
    assert_eq!(folder.files_in(&folder.path("../kit/include")).len(), 1);
    assert!(folder.path("../kit/include/open.h").exists());
}

#[test]
fn a_suite_gives_out_only_the_files_of_its_samples() {
    let folder = Folder::new();
    let case = |name: &str, body: &str| format!("    def {name}(self):\n        self.assertEqual({body})\n");
    let head =
        "import unittest\nfrom twice import twice\nfrom helper import TWO\nclass T(unittest.TestCase):\n";
    let (sample, hidden) = (case("test_shown", "twice(1), TWO"), case("test_kept", "twice(4), 8"));
    folder.write("judge.toml", "");
    folder.write("problems/twice/problem.toml", "suite = \"suite\"\nsamples = [\"test_shown\"]\n");
    folder.write("problems/twice/reference.py", "def twice(n):\n    return 2 * n\n");
    folder
        .write("problems/twice/suite/helper.py", "TWO = 2\n")
        .write("problems/twice/suite/data.txt", MARKER);
    folder.write("problems/twice/suite/test_a.py", format!("{head}{sample}{hidden}"));
    folder.judge("kit --out kit").exits(2).says("test_a.py").says("mixes sample and hidden cases");

    folder.write("problems/twice/suite/test_a.py", format!("{head}{sample}"));
    folder.write("problems/twice/suite/test_b.py", format!("print('{MARKER}')\n{head}{hidden}"));
    folder.judge("kit --out kit").exits(0);
    assert_eq!(names_in(&folder, "kit/problems/twice/suite"), ["helper.py", "test_a.py"]);
    assert_unmarked(&folder, "kit");
    folder
        .write("kit/twice.py", "def twice(n):\n    return n\n")
        .judge("-C kit run twice.py")
        .exits(1)
        .says("1 != 2");
}

#[test]
fn inherited_cases_belong_to_their_classes_file_and_a_shared_helper_is_named() {
    let folder = Folder::new();
    let base = "from twice import twice\nclass Base:\n    def test_it(self):\n        self.assertEqual(twice(self.n), self.n + self.n)\n";
    let head = "import unittest\nfrom base import Base\nfrom table import ROWS\n";
    let class =
        |name: &str, row: usize| format!("class {name}(Base, unittest.TestCase):\n    n = ROWS[{row}]\n");
    folder.write("judge.toml", "");
    folder.write("problems/twice/problem.toml", "suite = \"suite\"\nsamples = [\"Shown\"]\n");
    folder.write("problems/twice/reference.py", "def twice(n):\n    return 2 * n\n");
    folder
        .write("problems/twice/suite/base.py", base)
        .write("problems/twice/suite/table.py", "ROWS = [1, 4]\n");
    folder
        .write("problems/twice/suite/test_a.py", format!("{head}{}{}", class("Shown", 0), class("Kept", 1)));
    folder.judge("kit --out kit").exits(2).says("mixes sample and hidden cases");

    folder.write("problems/twice/suite/test_a.py", format!("{head}{}", class("Shown", 0)));
    folder.write("problems/twice/suite/test_b.py", format!("{head}{}", class("Kept", 1)));
    folder.judge("kit --out kit").exits(0).says("hidden cases use these files too");
    assert_eq!(names_in(&folder, "kit/problems/twice/suite"), ["base.py", "table.py", "test_a.py"]);
}

#[test]
fn a_rust_sample_keeps_its_name_without_the_hidden_file() {
    if !have("rustc") {
        return;
    }
    let folder = Folder::new();
    let case = |name: &str| format!("use twice::*;\n#[test]\nfn {name}() {{ assert_eq!(double(1), 2); }}\n");
    folder.write("judge.toml", "");
    folder.write("problems/twice/problem.toml", "suite = \"suite\"\nsamples = [\"shown\"]\n");
    folder.write("problems/twice/reference.rs", "pub fn double(n: i32) -> i32 { 2 * n }\n");
    folder.write("problems/twice/suite/a.rs", case("shown")).write("problems/twice/suite/b.rs", case(MARKER));
    folder.judge("kit --out kit").exits(0).says("1 of your programs");
    assert_unmarked(&folder, "kit");
}

#[test]
fn a_command_that_only_the_teacher_may_have_is_warned_of() {
    let folder = small_set();
    folder.write(
        "judge.toml",
        "[languages.own]\nextensions = [\"own\"]\nrun = [\"/opt/own/run\", \"{source}\"]\n",
    );
    folder.judge("kit sum --out kit").exits(0).says("which students may not have");
    assert!(folder.read("kit/README.md").contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_packages_checker_takes_only_what_it_names_and_is_proven() {
    let folder = Folder::new();
    let checker =
        |rule: &str| format!("import sys, rule\n# See notes.txt.\nsys.exit(42 if {rule} else 43)\n");
    let files = [
        ("problem.yaml", "name: Sum\nvalidation: custom\n"),
        ("data/sample/1.in", "1 2\n"),
        ("data/sample/1.ans", "3\n"),
        ("data/secret/1.in", "2 2\n"),
        ("data/secret/1.ans", &format!("4 {MARKER}\n")),
        ("submissions/accepted/a.py", &format!("{SUM}# {MARKER}\n")),
        ("submissions/wrong_answer/b.py", "print(0)\n"),
        ("output_validators/v/main.py", &checker("rule.holds()")),
        (
            "output_validators/v/rule.py",
            "import sys\ndef holds():\n    return input() == open(sys.argv[2]).read().split()[0]\n",
        ),
        ("output_validators/v/notes.txt", MARKER),
        ("output_validators/v/table.py", &format!("WORD = '{MARKER}'\n")),
    ];
    for (name, text) in files {
        folder.write(format!("sum/{name}"), text);
    }
    folder
        .judge("kit sum --out kit")
        .exits(0)
        .says("2 of your programs")
        .says("students can read the checker");
    assert_unmarked(&folder, "kit");
    let [here, there] =
        ["run sum a.py", "-C kit run ../a.py"].map(|run| folder.write("a.py", SUM).report(run));
    assert_verdict(&there["results"][0], "AC");
    assert_eq!(here["results"][0]["limits"], there["results"][0]["limits"]);

    // No text shows that it needs this file, so only the proof can.
    let hidden_use = checker("open('notes' + '.txt') and rule.holds()");
    folder.write("sum/output_validators/v/main.py", hidden_use);
    folder.judge("kit sum --out second").exits(2).says("no kit was written");
    assert!(!folder.path("second").exists());
}

#[test]
fn an_output_only_kit_has_the_inputs_and_checks_the_names() {
    let folder = small_set();
    folder.write("problems/sum/problem.toml", "answers_only = true\n");
    folder.judge("kit sum --out kit").exits(0).says("output-only");
    assert_eq!(names_in(&folder, "kit/problems/sum/tests"), ["big.in", "sample/1.ans", "sample/1.in"]);

    let verdicts = || column(&folder.report("-C kit run sum answers")["results"][0]["tests"], "verdict");
    folder.write("kit/answers/sample/1.out", "3\n");
    assert_eq!(verdicts(), ["AC", "WA"]);
    folder.write("kit/answers/big.out", "0\n").write("kit/answers/sample/1.out", "4\n");
    assert_eq!(verdicts(), ["WA", "SKIP"]);
}

#[test]
fn a_second_run_leaves_nothing_stale_and_spares_what_is_not_ours() {
    let folder = small_set();
    folder.write("kit/README.md", "mine").judge("kit --out kit").exits(2).says("--force");
    assert_eq!(names_in(&folder, "kit"), ["README.md"]);
    folder.judge("kit --out kit --force").exits(0);
    assert!(folder.path("kit/starter/hw3/sum.py").exists());

    folder.write("kit/notes.txt", "mine").judge("kit sum --out kit").exits(0).says("notes.txt");
    folder.judge("kit sum --out fresh").exits(0);
    fs::remove_file(folder.path("kit/notes.txt")).unwrap();
    assert_eq!(names_in(&folder, "kit"), names_in(&folder, "fresh"));
    assert!(!folder.path("kit/problems/other").exists());

    folder
        .write("kit/problems/sum/tests/sample/1.in", "9\n")
        .judge("kit other --out kit")
        .exits(2)
        .says("changed");
    for out in [".", "..", "problems/kit", "problems/sum/kit", "start/kit"] {
        folder.judge(&format!("kit --force --out {out}")).exits(2).says("must lie apart");
    }
}

#[test]
fn a_damaged_kit_is_refused_with_the_cause() {
    let folder = small_set();
    folder.judge("kit sum --out kit").exits(0);
    let (path, run) = ("kit/problems/sum/judge-kit.json", "-C kit run sum.py");
    let json = folder.write("kit/sum.py", SUM).read(path);
    folder
        .write(path, format!("\u{feff}{}", json.replace('\n', "\r\n")))
        .judge(run)
        .exits(0)
        .says("only the samples");
    folder
        .write(path, json.replace("\"version\": 1", "\"version\": 2"))
        .judge(run)
        .exits(2)
        .says("later release");
    folder.write(path, json.replace("tests/sample/1.in", "../1.in")).judge(run).exits(2).says("leads out");
    folder
        .write(path, json.replace("\"raw\"", "\"later\": 1, \"raw\""))
        .judge(run)
        .exits(2)
        .says("another release");

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut lines: Vec<&str> = json.lines().collect();
        lines.remove(random.usize(..lines.len()));
        let said = folder.write(path, lines.join("\n")).judge(run);
        assert!([0, 2].contains(&said.code), "{}", said.stderr);
    }
}
