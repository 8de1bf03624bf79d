use super::{echo_but, score};
use crate::support::{Folder, have};

/// A package whose tests hold 1, 2 and 3.
fn package(folder: &Folder, judging: &str, tests: &str, checker: &str) {
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="echo">
  <judging input-file="" output-file="" {judging}>
    <testset name="tests">
      <time-limit>2000</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      {tests}
    </testset>
  </judging>
  <files><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
  <assets>{checker}
    <solutions><solution tag="main"><source path="solutions/main.c" type="c.gcc"/></solution></solutions>
  </assets>
</problem>"#
    );
    folder
        .write("p/problem.xml", xml)
        .write("p/solutions/main.c", echo_but(&[]))
        .write("p/files/gen.py", "import sys\nprint(sys.argv[2])\n");
    for number in 1..=3 {
        folder
            .write(format!("p/tests/0{number}"), format!("{number}\r\n"))
            .write(format!("p/tests/0{number}.a"), format!("{number}\r\n"));
    }
}

const NAMED: &str =
    r#"<checker name="std::ncmp.cpp"><source path="files/check.cpp" type="cpp.g++17"/></checker>"#;

#[test]
fn without_points_every_test_must_pass() {
    let folder = Folder::new();
    package(&folder, "", "<tests><test/><test/><test/></tests>", NAMED);
    assert_eq!([score(&folder, "p", &[]), score(&folder, "p", &[3])], [100.0, 0.0]);
    folder.judge("run echo").exits(0).says("limits: 2 s, 256 MiB");
    package(&folder, r#"run-count="2""#, "", NAMED);
    folder.judge("run p").exits(2).says("problem.xml:3: judge does not support Polygon's run-twice problems");
    folder.write("p/problem.xml", "<problem>\n<judging>").judge("run p").exits(2).says("not valid XML");
}

#[test]
fn groups_follow_their_policy_and_dependencies() {
    let folder = Folder::new();
    let tests = r#"<tests><test group="a" points="10"/><test group="a" points="20"/><test group="b" points="70"/></tests>
        <groups><group name="a" points-policy="each-test"/>
        <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group></groups>"#;
    package(&folder, "", tests, NAMED);
    assert_eq!([&[][..], &[1], &[3]].map(|wrong| score(&folder, "p", wrong)), [100.0, 20.0, 30.0]);
    package(&folder, "", &tests.replace("complete-group", "complete_group"), NAMED);
    folder.judge("run p").exits(2).says("the points policy `complete_group`");
    package(&folder, "", "<tests><test/><test/></tests>", NAMED);
    folder.judge("run p").exits(2).says("<test-count> is 3, but 2 are listed");
}

#[test]
fn a_checkers_points_are_absolute_unless_marked_as_percent() {
    let folder = Folder::new();
    let tests = r#"<tests><test points="10"/><test points="10"/><test points="20"/></tests>"#;
    let checker = r#"<checker><source path="files/check.py" type="python.3"/></checker>"#;
    folder.write("p/files/check.py", "import sys\nprint('points 5 some', file=sys.stderr)\nsys.exit(7)\n");
    package(&folder, "", tests, checker);
    assert_eq!(score(&folder, "p", &[]), 15.0);
    package(&folder, r#"treat-points-from-checker-as-percent="true""#, tests, checker);
    assert_eq!(score(&folder, "p", &[]), 2.0);
}

#[test]
fn absent_tests_are_generated_outside_the_package() {
    let folder = Folder::new();
    package(&folder, "", r#"<tests><test/><test/><test method="generated" cmd="gen -n 9"/></tests>"#, NAMED);
    for name in ["02.a", "03", "03.a"] {
        std::fs::remove_file(folder.path("p/tests").join(name)).unwrap();
    }
    assert_eq!([&[3][..], &[9], &[2]].map(|wrong| score(&folder, "p", wrong)), [100.0, 0.0, 0.0]);
    assert_eq!(std::fs::read_dir(folder.path("p/tests")).unwrap().count(), 3);
}

#[test]
fn check_holds_solutions_to_their_tags() {
    let folder = Folder::new();
    package(&folder, "", "<tests><test/><test/><test/></tests>", NAMED);
    let tagged = r#"<solution tag="wrong-answer"><source path="solutions/wa.c"/></solution></solutions>"#;
    folder.write("p/problem.xml", folder.read("p/problem.xml").replace("</solutions>", tagged));
    folder.write("p/solutions/wa.c", echo_but(&[2])).judge("check p").exits(0);
    folder.write("p/solutions/wa.c", echo_but(&[])).judge("check p").exits(1).says("expected WA, got AC");
}

#[test]
fn a_program_is_built_in_the_standard_that_its_type_names() {
    let folder = Folder::new();
    let checker = r#"<checker><source path="files/check.cpp" type="cpp.gcc13-64-winlibs-g++20"/></checker>"#;
    package(&folder, "", "<tests><test/><test/><test/></tests>", checker);
    let xml = folder.read("p/problem.xml");
    folder.write("p/files/check.cpp", "consteval int ok() { return 0; }\nint main() { return ok(); }\n");
    for (kind, holds) in [("cpp.g++11", "== 201103"), ("cpp.gcc14-64-msys2-g++23", "> 202002")] {
        folder
            .write(
                "p/problem.xml",
                xml.replace(r#"main.c" type="c.gcc"#, &format!(r#"main.cpp" type="{kind}"#)),
            )
            .write("p/solutions/main.cpp", format!("int main() {{ return !(__cplusplus {holds}); }}\n"));
        folder.judge("run p").exits(0);
        folder.judge("run p p/solutions/main.cpp").exits(0);
    }
}

#[test]
fn tests_that_are_not_judged_are_named() {
    let folder = Folder::new();
    package(&folder, "", r#"</testset><testset name="pretests">"#, NAMED);
    folder
        .write("p/tests/04", "4\n")
        .judge("run p")
        .exits(0)
        .says("counts only 3")
        .says("`pretests` is not judged");
}

#[test]
fn a_delphi_solution_counts_and_a_pascal_checkers_crash_rejects_nothing() {
    if !have("fpc") {
        return;
    }
    let folder = Folder::new();
    package(&folder, "", "", NAMED);
    let xml = folder.read("p/problem.xml").replace(r#"main.c" type="c.gcc"#, r#"main.dpr" type="pas.dpr"#);
    let echo = "function Next: integer; begin readln(Result) end;\nbegin writeln(Next) end.\n";
    folder.write("p/problem.xml", &xml).write("p/solutions/main.dpr", echo).judge("run p").exits(0);
    // This exits with 2, which is one of testlib's rejections.
    folder.write("p/files/check.pas", "var f: text; begin assign(f, 'absent'); reset(f) end.\n");
    folder
        .write("p/problem.xml", xml.replace(r#"check.cpp" type="cpp.g++17"#, r#"check.pas" type="pas.fpc"#));
    folder.judge("run p").exits(3).says("JE on 01");
}
