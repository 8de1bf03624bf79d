//! `judge export`.

use std::io::Read;

use crate::interactive::{HIDES, TWO_PASSES};
use crate::support::{Folder, Said, column, have};

const ECHO: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d 0\\n\", n); }\n";
const GROUPS: &str = "[[groups]]\nname = \"small\"\npoints = 30\n\n[[groups]]\nname = \"large\"\npoints = 70\nneeds = [\"small\"]\n";
const TARGETS: [&str; 3] = ["luogu", "hydro", "icpc"];

/// A set with one problem, `echo-it`, whose wrong solution fails only on the last test.
fn set(settings: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("judge.toml", "")
        .write("problems/echo-it/problem.toml", format!("title = \"回声: \\\"echo\\\"\"\n{settings}"));
    for (index, name) in ["sample/1", "small/1", "large/第一", "large/第二"].iter().enumerate() {
        let path = format!("problems/echo-it/tests/{name}");
        folder
            .write(format!("{path}.in"), format!("{index}\r\n"))
            .write(format!("{path}.ans"), format!("{index} 0\n"));
    }
    folder
        .write("problems/echo-it/reference.c", ECHO)
        .write("problems/echo-it/solutions/wa/last.c", ECHO.replace(", n)", ", n % 3)"));
    folder
}

fn zipped(folder: &Folder, zip: &str, name: &str) -> String {
    let mut text = String::new();
    let mut archive = zip::ZipArchive::new(std::fs::File::open(folder.path(zip)).unwrap()).unwrap();
    archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

#[test]
fn groups_keep_their_points_on_every_judge() {
    let folder = set(GROUPS);
    for target in TARGETS {
        let report = folder.judge(&format!("export --to {target} --format json")).exits(0).json();
        assert_eq!(column(&report["results"], "score"), ["100.0", "30.0"], "{report:#}");
    }
    assert_eq!(zipped(&folder, "export/luogu/echo-it.zip", "1.in"), "0\n");
    assert!(
        zipped(&folder, "export/luogu/echo-it.zip", "config.yml")
            .contains("5.in:\n  timeLimit: 1000\n  memoryLimit: 262144\n  score: 70\n  subtaskId: 2\n")
    );
    assert!(zipped(&folder, "export/hydro/echo-it.zip", "echo-it/testdata/config.yaml").contains("if: [2]"));
    assert!(folder.path("export/icpc/echoit/submissions/partially_accepted/last.c").exists());
}

#[test]
fn rounded_points_still_add_up() {
    let group = |(name, tests)| format!("[[groups]]\nname = \"{name}\"\ntests = [\"{tests}\"]\n");
    let groups = [("a", "small"), ("b", "*/第一"), ("c", "*/第二")].map(group).concat();
    let folder = set(&groups);
    for (target, partial) in TARGETS.into_iter().zip(["67.0", "67.0", "66.67"]) {
        let report = folder.report(&format!("export --to {target}"));
        assert_eq!(column(&report["results"], "score"), ["100.0", partial], "{report:#}");
    }
    set(&format!("points = 1\n{groups}")).judge("export --to hydro").exits(2).says("a group without points");
}

#[test]
fn output_that_a_checker_quotes_cannot_accept_itself() {
    let folder = set("");
    let checker = "import sys\nout, ans = (open(name).read() for name in sys.argv[2:4])\n\
        sys.exit(None if out == ans else 'wrong answer got:\\n' + out)\n";
    folder
        .write("problems/echo-it/checker.py", checker)
        .write("problems/echo-it/solutions/wa/sly.py", "print('points 1')");
    folder.judge("export --to icpc").exits(0).says("no verdict moved");
}

#[test]
fn a_verdict_that_moves_is_reported() {
    let folder = set("");
    folder.write("problems/echo-it/solutions/ac/column.c", ECHO.replace("%d 0", "%d\\n0"));
    folder.judge("export --to luogu").exits(1).says("column.c").says("AC here, but WA under Luogu's rules");
    assert!(
        column(&folder.report("export --to hydro")["findings"], "code").contains(&"verdict-moved".to_owned())
    );
    folder.judge("export --to icpc").exits(0).says("no verdict moved");
}

#[test]
fn nothing_is_replaced_unasked_and_an_export_is_reproducible() {
    let folder = set("");
    folder.judge("export --to icpc --out up").exits(0);
    let first = std::fs::read(folder.path("up/echoit.zip")).unwrap();
    folder.judge("export --to icpc --out up").exits(2).says("--force");
    folder.judge("export --to icpc --out up --force").exits(0);
    assert_eq!(std::fs::read(folder.path("up/echoit.zip")).unwrap(), first);
    folder
        .write("mine/echoit/problem.yaml", "name: Mine\n")
        .judge("export --to icpc --out mine --force")
        .exits(2)
        .says("in the way");
    folder.judge("export up/echoit --to luogu").exits(2).says("already a package");
}

#[test]
fn a_tolerance_travels_as_a_flag_or_a_checker() {
    let folder = set("compare = { float = 1e-3 }\n");
    folder.write("problems/echo-it/solutions/ac/near.c", ECHO.replace("%d 0", "%d 0.0009"));
    folder.write("problems/echo-it/solutions/wa/far.c", ECHO.replace("%d 0", "%d 0.002"));
    for target in TARGETS {
        assert_eq!(
            column(
                &folder.judge(&format!("export --to {target} --format json")).exits(0).json()["results"],
                "verdict"
            ),
            ["AC", "AC", "WA", "WA"]
        );
    }
}

#[test]
fn what_the_judge_cannot_take_is_refused_before_anything_is_written() {
    let folder = set("");
    folder
        .write("problems/echo-it/checker.py", "")
        .judge("export --to luogu")
        .exits(2)
        .says("only a C++ checker.cpp");
    folder.write("problems/echo-it/problem.toml", "files = { input = \"a.txt\", output = \"b.txt\" }\n");
    folder.judge("export --to hydro").exits(2).says("NAME.in and NAME.out");
    folder.judge("export --to icpc").exits(2).says("file I/O");
    assert!(!folder.path("export").exists());
}

const RUST_CHECKER: &str = r#"fn main() {
    let read = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap();
    let same = read(2).split_whitespace().eq(read(3).split_whitespace());
    eprintln!("{}", if same { "ok same" } else { "wrong answer they differ" });
    std::process::exit(i32::from(!same));
}"#;

#[test]
fn checkers_interactors_and_passes_travel() {
    let folder = set("");
    folder.write("problems/echo-it/checker.rs", RUST_CHECKER).copy("tests/fixtures/guess", "problems/guess");
    std::fs::remove_dir_all(folder.path("problems/guess/solutions/tle")).unwrap();
    folder
        .write("problems/hide/1.in", "hide 5\n")
        .write("problems/hide/problem.toml", "passes = 2\n")
        .write("problems/hide/reference.py", HIDES);
    folder.write("problems/hide/checker.py", format!("{TWO_PASSES}print('ok ', file=sys.stderr)\n"));
    for target in ["hydro", "icpc"] {
        let report = folder.judge(&format!("export --to {target} --format json")).exits(0).json();
        assert_eq!(column(&report["results"], "verdict"), ["AC", "WA", "AC", "RE", "WA", "AC"], "{report:#}");
    }
    let interactor = folder.read("problems/guess/interactor.c");
    std::fs::remove_file(folder.path("problems/guess/interactor.c")).unwrap();
    folder
        .write("problems/guess/interactor.cpp", interactor)
        .judge("export guess --to luogu")
        .exits(0)
        .says("交互题");
}

#[test]
fn problemtools_accepts_an_icpc_export() {
    if !have("verifyproblem") {
        return;
    }
    let folder = set(GROUPS);
    folder
        .write("problems/echo-it/checker.rs", RUST_CHECKER)
        .write("problems/echo-it/validator.py", "assert int(input()) < 9\n");
    folder.judge("export --to icpc").exits(0);
    Said::by(folder.program("verifyproblem").args([
        "export/icpc/echoit",
        "-p",
        "config",
        "data",
        "submissions",
    ]))
    .exits(0)
    .says("0 errors");
}
