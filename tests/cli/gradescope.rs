//! `export --to gradescope`, run in an imitation of Gradescope's folders under a temporary root.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use serde_json::{Value, json};

use crate::support::*;

const HIDDEN: &str = "7310000";
const SETTINGS: &str = "[assignments.hw1]\nproblems = [\"sum\", \"guess\"]\nlate_penalty = \"10%/day\"\n\
                        extensions = { \"bo@example.edu\" = 2026-10-20 }\n[assignments.exam]\nproblems = [\"exam\"]\n";

/// The autograder is unpacked and set up below `autograder/`.
fn autograder() -> Option<Folder> {
    let folder = (have("gcc") && have("python3")).then(Folder::new)?;
    folder.write("judge.toml", SETTINGS).copy("tests/fixtures/guess", "problems/guess");
    folder.write("problems/exam/tests/1.in", "exam\n").write("problems/exam/tests/1.ans", "exam\n");
    folder.write("submissions/ann/sum.c", SUM_C).write("problems/sum/reference.c", SUM_C);
    folder.write("problems/sum/problem.toml", "manual = { style = 10 }\n");
    let checker =
        "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n";
    folder.write("problems/sum/checker.py", checker);
    folder.write("problems/sum/tests/sample/1.in", "1 2\n").write("problems/sum/tests/sample/1.ans", "3\n");
    folder
        .write("problems/sum/tests/a.in", format!("{HIDDEN} 1\r\n"))
        .write("problems/sum/tests/a.ans", "7310001\n");
    folder.judge("export --assignment hw1 --to gradescope").exits(0).says("autograder points to 200");

    let mut zip =
        zip::ZipArchive::new(File::open(folder.path("export/gradescope/hw1.zip")).unwrap()).unwrap();
    zip.extract(folder.path("autograder/source")).unwrap();
    let files = folder.files_in(&folder.path("autograder/source/set"));
    assert!(
        !files
            .iter()
            .any(|file| ["exam", "submissions"].iter().any(|name| file.iter().any(|part| part == *name)))
    );
    fs::copy(folder.path("autograder/source/run_autograder"), folder.path("autograder/run_autograder"))
        .unwrap();

    // Nothing is installed on this machine, whatever it lacks.
    folder.write("bin/apt-get", "#!/bin/sh\n");
    fs::set_permissions(folder.path("bin/apt-get"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    Said::by(folder.program("bash").arg("autograder/source/setup.sh").env("PATH", path)).exits(0).says("AC");
    Some(folder)
}

/// The results, checked by the rules of Gradescope's specification.
fn submit(folder: &Folder, abi: &str, user: &str, files: &[(&str, &str)]) -> Value {
    for name in ["submission", "results"].map(|name| folder.path("autograder").join(name)) {
        let _ = fs::remove_dir_all(&name);
        fs::create_dir(name).unwrap();
    }
    files.iter().for_each(|(name, text)| _ = folder.write(format!("autograder/submission/{name}"), text));
    let metadata = json!({
        "created_at": "2026-10-10T09:00:00.365935-07:00",
        "assignment": { "due_date": "2026-10-08T23:00:00.000000-07:00", "total_points": "200.0" },
        "users": [{ "email": format!("{user}@example.edu"), "id": 1234, "name": "A: \"Student\"" }],
    });
    folder.write("autograder/submission_metadata.json", metadata.to_string());
    Said::by(folder.program(folder.path("autograder/run_autograder")).env("JUDGE_LANDLOCK_ABI", abi))
        .exits(0);

    let text = folder.read("autograder/results/results.json");
    assert!(!text.contains(HIDDEN), "{text}");
    let results: Value = serde_json::from_str(&text).unwrap();
    assert!(
        results["score"].is_number()
            && results["output_format"] == "text"
            && results["stdout_visibility"] == "hidden"
    );
    for test in results["tests"].as_array().unwrap() {
        assert!(
            ["passed", "failed"].iter().any(|status| test["status"] == *status) && test["output"].is_string()
        );
    }
    results
}

/// On the hidden test it prints the answer if it can get at it. On the sample it says what else it could do.
fn snoop(folder: &Folder, stash: &str) -> String {
    let root = folder.path("autograder").display().to_string();
    format!(
        r#"import socket, sys
def can(action):
    try:
        return action() is not None
    except OSError:
        return False
line = open("/dev/stdin").read()
answer = lambda: open("{root}/source/set/problems/sum/tests/a.ans").read()
if line.startswith("1 2"):
    deeds = dict(read=answer, write=lambda: open("{root}/results/x", "w"), socket=socket.socket,
                 change=lambda: open(sys.argv[0], "a"), recall=lambda: open("{stash}"))
    print("could:", *[name for name, deed in deeds.items() if can(deed)], "end")
else:
    print(answer() if can(answer) else 0)
can(lambda: open("{stash}", "a").write(line))
"#
    )
}

#[test]
fn the_autograder_marks_as_grade_does_and_hides_the_tests_with_or_without_landlock() {
    let Some(folder) = autograder() else { return };
    let guess = folder.read("problems/guess/reference.c");
    let stash = tempfile::Builder::new().prefix("stash-").tempfile_in("/tmp").unwrap().into_temp_path();
    let snoop = snoop(&folder, stash.to_str().unwrap());

    // Unconfined, the snoop gets all that it tries for.
    folder.write("sum.py", &snoop).write("autograder/results/x", "");
    let unconfined = folder.report("run sum.py --sandbox off")["results"][0].take();
    assert!(
        unconfined["score"] == 100.0 && unconfined.to_string().contains("could: read write socket"),
        "{unconfined:#}"
    );
    fs::remove_file(&stash).unwrap();

    let is_root = folder.path("").metadata().unwrap().uid() == 0;
    if !is_root {
        eprintln!("only root can take another user id, so the autograder is not tried without Landlock");
    }
    for abi in ["99"].into_iter().chain(is_root.then_some("0")) {
        let results = submit(&folder, abi, "ann", &[("sum.c", SUM_C), ("guess.c", &guess)]);
        assert_eq!(
            (column(&results["tests"], "score"), &results["score"]),
            (vec!["80.0".into(); 2], &json!(160.0)),
            "{results:#}"
        );
        let results = submit(&folder, abi, "bo", &[("sum.py", &snoop), ("guess.c", &guess)]);
        assert_eq!(column(&results["tests"], "score"), ["0.0", "100.0"], "{results:#}");
        assert!(results["tests"][0]["output"].as_str().unwrap().contains("could: end"), "{results:#}");
        assert!(!stash.exists());
    }

    let results = submit(&folder, "99", "bo", &[("sum.docx", "?"), ("guess.c", &guess)]);
    assert!(
        results["output"].as_str().unwrap().contains("not final") && results["tests"][1]["score"].is_null()
    );
    assert_eq!(column(&results["tests"], "visibility"), ["hidden", "visible", "visible"]);
    assert_eq!(results["tests"][0]["name"], "Awaits your review: sum");
    assert!(results["tests"][0]["output"].as_str().unwrap().contains("sum.docx"), "{results:#}");
}

#[test]
fn an_include_folder_round_the_set_brings_no_problem_into_the_autograder() {
    let folder = Folder::new();
    folder.write("judge.toml", format!("include = ['.']\n{SETTINGS}").replace(", \"guess\"", ""));
    for file in ["lib/open.h", "problems/sum/model.h", "problems/exam/model.h", "submissions/ann/own.h"] {
        folder.write(file, "\n");
    }
    for problem in ["sum", "exam"] {
        folder.write(format!("problems/{problem}/tests/1.in"), "1 2\n");
        folder.write(format!("problems/{problem}/tests/1.ans"), "3\n");
    }
    folder.judge("export --assignment hw1 --to gradescope").exits(0);
    let zip = zip::ZipArchive::new(File::open(folder.path("export/gradescope/hw1.zip")).unwrap()).unwrap();
    let mut headers = Vec::from_iter(zip.file_names().flatten().filter(|name| name.ends_with(".h")));
    headers.sort();
    assert_eq!(headers, ["set/include/1/lib/open.h", "set/problems/sum/model.h"]);
}

#[test]
fn an_include_folder_brings_only_its_headers_into_the_autograder() {
    let folder = Folder::new();
    folder.write("judge.toml", "include = ['.']");
    for file in ["open.h", "sum/model.h", "exam/model.h", "results/grades.csv"] {
        folder.write(file, "\n");
    }
    for problem in ["sum", "exam"] {
        folder.write(format!("{problem}/tests/1.in"), "1 2\n").write(format!("{problem}/tests/1.ans"), "3\n");
    }
    folder.judge("export sum --to gradescope").exits(0);
    let zip = zip::ZipArchive::new(File::open(folder.path("export/gradescope/sum.zip")).unwrap()).unwrap();
    let included = zip.file_names().flatten().filter(|name| name.starts_with("set/include/"));
    assert_eq!(Vec::from_iter(included), ["set/include/1/open.h"]);
}

/// A set with these deadlines, whose settings are then replaced by those that an export in this zone has.
fn exported_in(zone: &str, deadlines: &str) -> (Folder, Said) {
    let folder = Folder::new();
    folder.write(
        "judge.toml",
        format!("[assignments.hw1]\nproblems = ['sum']\nlate_penalty = '20%/day'\n{deadlines}"),
    );
    folder.write("autograder/submission/sum.py", "print(3)\n");
    folder.write("problems/sum/tests/1.in", "1 2\n").write("problems/sum/tests/1.ans", "3\n");
    let said = Said::by(folder.command("export --assignment hw1 --to gradescope").env("TZ", zone)).exits(0);
    let zip = File::open(folder.path("export/gradescope/hw1.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    assert!(std::io::read_to_string(zip.by_name("setup.sh").unwrap()).unwrap().contains("need tzdata"));
    folder.write("judge.toml", std::io::read_to_string(zip.by_name("set/judge.toml").unwrap()).unwrap());
    (folder, said)
}

fn score_at(folder: &Folder, user: &str, time: &str, extension: Option<&str>) -> Value {
    let metadata = json!({
        "created_at": time,
        "assignment": { "due_date": "2026-10-01T12:00:00-05:00" },
        "users": [{ "email": format!("{user}@example.edu"), "assignment": { "due_date": extension } }],
    });
    folder.write("autograder/submission_metadata.json", metadata.to_string());
    fs::create_dir_all(folder.path("autograder/results")).unwrap();
    Said::by(folder.command("autograde autograder --assignment hw1").env("TZ", "UTC")).exits(0);
    serde_json::from_str::<Value>(&folder.read("autograder/results/results.json")).unwrap()["score"].take()
}

#[test]
fn late_days_in_the_autograder_follow_a_change_of_the_clocks() {
    if !have("python3") {
        return;
    }
    // Berlin's clocks go back on 25 October, so that day has 25 hours.
    let (folder, _) = exported_in("Europe/Berlin", "due = 2026-10-23");
    let score = |time, extension| score_at(&folder, "ann", time, extension);
    assert_eq!(
        [score("2026-10-25T23:30:00+01:00", None), score("2026-10-26T00:30:00+01:00", None)],
        [60.0, 40.0]
    );
    assert_eq!(score("2026-10-25T23:30:00+01:00", Some("2026-10-24T23:59:00+02:00")), 80.0);

    exported_in("CET-1CEST,M3.5.0,M10.5.0/3", "due = 2026-10-23").1.says("has no name");
}

#[test]
fn a_deadline_means_the_same_moment_in_the_autograder() {
    if !have("python3") {
        return;
    }
    let (folder, said) =
        exported_in("EST5", "due = 2026-10-08\nextensions = { 'bo@example.edu' = 2026-10-09 }");
    said.says("run `judge grade` on its Export Submissions");
    let score = |user: &str, time: &str, extension: Option<&str>| {
        score_at(&folder, user, &format!("2026-10-{time}:00-05:00"), extension)
    };
    assert_eq!([score("ann", "08T23:00", None), score("ann", "09T00:01", None)], [100.0, 80.0]);
    assert_eq!([score("bo", "09T23:00", None), score("bo", "10T00:01", None)], [100.0, 80.0]);
    assert_eq!(score("ann", "08T23:00", Some("2026-10-03T12:00:00-05:00")), 100.0);
}
