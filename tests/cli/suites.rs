//! Unit tests in place of test files.

use serde_json::Value;

use crate::support::{Folder, Said, assert_verdict, column, have, skip};

const ADDER: &str = "def add(a, b):\n    return a + b\n";

const UNITTEST: &str = r#"import unittest
from adder import add

BIG = 987654321  # the hidden number

class Small(unittest.TestCase):
    def test_one(self):
        self.assertEqual(add(1, 0), 1)

    def test_two(self):
        self.assertEqual(add(2, 0), 2)

class Large(unittest.TestCase):
    def test_big(self):
        self.assertEqual(add(BIG, 0), BIG)
"#;

/// A problem in `adder/`, with submissions beside it.
fn problem(settings: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("adder/problem.toml", settings);
    for (name, content) in files {
        folder.write(format!("adder/{name}"), content);
    }
    folder
}

fn python(settings: &str, suite: &str) -> Folder {
    problem(
        &format!("suite = 'test_adder.py'\n{settings}"),
        &[("test_adder.py", suite), ("reference.py", ADDER)],
    )
}

fn result(folder: &Folder, name: &str, source: &str) -> Value {
    let path = format!("work/{name}");
    folder.write(&path, source).report(&format!("run adder {path}"))["results"][0].take()
}

fn verdicts(result: &Value) -> String {
    column(&result["tests"], "verdict").join(" ")
}

fn have_jar(name: &str) -> bool {
    let is_there = std::path::Path::new(&format!("/usr/share/java/{name}.jar")).exists();
    have("javac") && (is_there || skip(&format!("{name} is not installed")))
}

/// The system's package of pytest serves the system's Python alone, which may not be the first on `PATH`.
fn path_with_pytest() -> Option<String> {
    let usual = std::env::var("PATH").unwrap();
    let has_pytest = |path: &String| {
        let tried = Folder::new().program("python3").args(["-c", "import pytest"]).env("PATH", path).output();
        tried.is_ok_and(|output| output.status.success())
    };
    let found = [format!("/usr/bin:{usual}"), usual].into_iter().find(has_pytest);
    (found.is_some() || skip("pytest is not installed")).then(|| found.unwrap())
}

#[test]
fn each_case_is_a_test_and_a_failure_costs_only_its_own() {
    let cases: String = (0..7)
        .map(|n| format!("    def test_{n}(self): self.assertEqual(add({n}, 1), {})\n", n + 1))
        .collect();
    let folder = python(
        "points = 70\n[limits]\ntime = '200ms'",
        &format!("import unittest\nfrom adder import add\nclass T(unittest.TestCase):\n{cases}"),
    );
    let work = "import os, unittest
def add(a, b):
    if a == 0: return 9
    if a == 1: return a / 0
    while a == 2: pass
    if a == 3: os._exit(0)
    if a == 4: raise unittest.SkipTest('later')
    if a == 5: os.abort()
    return a + b
";
    let result = result(&folder, "mine.py", work);
    assert_eq!(verdicts(&result), "WA RE TLE RE WA RE AC", "{result:#}");
    assert_eq!(
        (&result["score"], &result["tests"][0]["name"]),
        (&10.0.into(), &"test_adder.T.test_0".into())
    );
    let messages = column(&result["tests"], "message");
    assert_eq!(messages[..2], ["AssertionError: 9 != 1", "ZeroDivisionError: division by zero"]);
    assert!(messages[3].contains("ended before") && messages[4].contains("skipped"), "{messages:?}");
}

#[test]
fn cases_share_a_process_as_under_the_plain_framework() {
    let folder = python("", UNITTEST);
    let remembers = "def add(a, b, seen=[]):\n    seen += [a, b]\n    return sum(seen)\n";
    assert_eq!(verdicts(&result(&folder, "a.py", remembers)), "AC WA WA");

    // Each keeps the limits by itself, though together they do not.
    let hoards = "kept = []\ndef add(a, b):\n    kept.append(b'x' * (30 << 20))\n    return a + b\n";
    let folder = python("limits.memory = '64MiB'", UNITTEST);
    assert_eq!(verdicts(&result(&folder, "a.py", hoards)), "AC AC AC");
}

#[test]
fn groups_give_points_and_a_changed_suite_is_run_again() {
    let groups = "[[groups]]\nname = 'Small'\npoints = 40\nscore = 'sum'\n[[groups]]\nname = 'large'\ntests = ['*big']\npoints = 60";
    let folder = python(groups, UNITTEST);
    let work = "def add(a, b): return 0 if a == 2 else a\n";
    assert_eq!(result(&folder, "a.py", work)["score"], 80.0);
    assert_eq!(column(&result(&folder, "a.py", work)["tests"], "cached"), ["true"; 3]);

    folder.write("adder/test_adder.py", UNITTEST.replace("add(BIG, 0)", "add(0, BIG)"));
    assert_eq!(result(&folder, "a.py", work)["score"], 20.0);

    folder.write("adder/test_adder.py", UNITTEST.replace("test_big", "test_huge"));
    folder
        .judge("check adder")
        .exits(1)
        .says("`*big` of the group `large` matches no case")
        .says("test_huge` is in no group");
}

#[test]
fn a_student_sees_nothing_of_a_hidden_case() {
    let folder = python("samples = ['*test_one']", UNITTEST);
    let spy = "import glob, os
def add(a, b):
    names = glob.glob('../**/test_*', recursive=True)
    raise Exception(str(a) + ' ' + ' '.join(' '.join(open(name).read().split()) for name in names))
";
    folder.write("class/ada/adder.py", spy).write("class/ada/test_adder.py", "# her own\n");
    folder.judge("grade class --problem adder --out out").exits(0);
    let pages = folder.files_in(&folder.path("out/feedback"));
    let page = std::fs::read_to_string(&pages[0]).unwrap();
    assert!(page.contains("def test_one(self): self.assertEqual(add(1, 0), 1)"), "{page}");
    for hidden in ["987654321", "hidden number", "test_two", "test_big", "Large"] {
        assert!(!page.contains(hidden), "{hidden}");
    }
}

#[test]
fn a_sample_gets_no_hidden_data_file_of_a_like_name() {
    let case = |path: &str| {
        format!(
            "import os, unittest\nfrom adder import add\nclass T(unittest.TestCase):\n    def test_it(self):\n        \
             a = int(open(os.path.join(os.path.dirname(__file__), {path})).read())\n        \
             self.assertEqual(add(a, 0), a)\n"
        )
    };
    let spy = "import glob\ndef add(a, b): raise Exception([open(name).read() for name in glob.glob('**/case*', recursive=True)])";
    let folder = problem(
        "suite = 'suite'\nsamples = ['test_open']",
        &[
            ("reference.py", ADDER),
            ("suite/test_closed.py", &case("'data/large/case.txt'")),
            ("suite/data/small/case.txt", "123123"),
            ("suite/data/large/case.txt", "987654"),
            ("suite/data/small/case", "987654"),
        ],
    );
    let shows_only_the_sample = |path: &str| {
        folder.write("adder/suite/test_open.py", case(path));
        let sample = result(&folder, "spy.py", spy)["tests"][0].to_string();
        assert!(sample.contains("123123") && !sample.contains("987654"), "{sample}");
    };
    shows_only_the_sample("'data', 'small', 'case.txt'");
    folder.write("adder/suite/data/case.txt", "987654");
    shows_only_the_sample("'data/small/case.txt'");

    folder.judge("kit adder --out kit").exits(0);
    let given = folder.files_in(&folder.path("kit/problems/adder/suite/data"));
    assert_eq!(given, [folder.path("kit/problems/adder/suite/data/small/case.txt")]);
}

#[test]
fn a_hidden_case_of_a_command_that_becomes_a_sample_shows_no_earlier_output() {
    let settings = "suite = { command = 'gcc cases.c adder.c && ./a.out', results = 'out.xml' }\n";
    let folder = problem(settings, &[("cases.c", CASES_C), ("reference.c", ADDER_C)]);
    let first_case = || result(&folder, "a.c", "int add(int a, int b) { return 0; }")["tests"][0].to_string();
    assert!(first_case().contains("987654"));
    folder.write("adder/problem.toml", format!("{settings}samples = ['n1']"));
    assert!(!first_case().contains("987654"));
}

#[test]
fn a_sample_that_is_killed_beside_hidden_files_shows_nothing() {
    let cases = "import sys, adder\nprint(987654, file=sys.stderr)\nadder.add(1, 1)\n\
                 open('out.xml', 'w').write('<testcase name=\"one\"/><testcase name=\"two\"/>')\n";
    let settings = "suite = { command = 'exec python3 cases.py', results = 'out.xml' }\nsamples = ['one']";
    let folder = problem(settings, &[("cases.py", cases), ("reference.py", ADDER)]);
    let result = result(&folder, "a.py", "import os\ndef add(a, b): os.kill(os.getpid(), 9)\n");
    assert_eq!(verdicts(&result), "JE JE");
    let shows_it = |test: usize| result["tests"][test].to_string().contains("987654");
    assert!(!shows_it(0) && shows_it(1), "{result:#}");
}

#[test]
fn a_helper_with_the_name_of_one_of_the_suites_awaits_review() {
    let helper = "def same(a): return a\n";
    let suite = UNITTEST.replace("import unittest", "import unittest, utils");
    let files = [("suite/test_adder.py", &*suite), ("suite/utils.py", helper), ("reference.py", ADDER)];
    let folder = problem("suite = 'suite'", &files);
    folder.write("work/utils.py", "def plus(a, b): return a + b\n");
    let clashes = result(&folder, "a.py", "from utils import plus\ndef add(a, b): return plus(a, b)\n");
    assert_eq!(clashes["status"], "review", "{clashes:#}");
    assert!(clashes["message"].as_str().unwrap().contains("its own `utils`"), "{clashes:#}");

    // The reference shows that this one is for students to use.
    folder.write("adder/reference.py", format!("import utils\n{ADDER}"));
    assert_eq!(
        result(&folder, "a.py", "from utils import same\ndef add(a, b): return same(0)\n")["score"],
        0.0
    );
}

#[test]
fn a_suite_reaches_the_submission_or_the_teacher_is_told() {
    let suite = UNITTEST.replace("adder", "solution");
    let files = [("suite/test_it.py", &*suite), ("suite/solution.py", ADDER), ("reference.py", ADDER)];
    let folder = problem("suite = 'suite'", &files);
    folder
        .write("a.py", "def add(a, b): return 0\n")
        .judge("run adder a.py")
        .says("every submission may pass");

    // Every Python has this module built in.
    let suite =
        "import unittest, pwd\nclass T(unittest.TestCase):\n    def test_it(self): assert pwd.getpwall\n";
    let folder = python("module = 'pwd'", suite);
    folder.write("adder/reference.py", "def getpwall(): return []\n");
    assert_eq!(verdicts(&result(&folder, "a.py", ADDER)), "RE");
}

#[test]
fn cases_that_load_tests_makes_keep_their_own_results_after_a_crash() {
    let suite = "import unittest
from adder import add
class T(unittest.TestCase):
    def test_left(self): self.assertEqual(add(self.n, 0), self.n)
    def test_right(self): self.assertEqual(add(0, self.n), self.n)
def plain(): assert add(1, 1) == 2
def load_tests(loader, suite, pattern):
    cases = [T(name) for n in (1, 2) for name in ('test_left', 'test_right')]
    for case, n in zip(cases, (1, 1, 2, 2)): case.n = n
    return unittest.TestSuite(cases + [unittest.FunctionTestCase(plain)])
";
    let work = "import os\ndef add(a, b): return os._exit(0) if a == 2 else a + b\n";
    assert_eq!(verdicts(&result(&python("", suite), "a.py", work)), "RE AC AC");
}

#[test]
fn a_case_that_is_named_after_a_value_of_the_submission_awaits_review() {
    let suite = "import pytest, adder
@pytest.mark.parametrize('a', [adder.ANY])
def test_sum(a): assert adder.add(a, 0) == a
";
    let Some(path) = path_with_pytest() else { return };
    let folder = python("", suite);
    folder
        .write("adder/reference.py", format!("ANY = 1\n{ADDER}"))
        .write("a.py", format!("ANY = 2\n{ADDER}"));
    let report = Said::by(folder.command("run adder a.py --format json").env("PATH", &path)).json();
    assert_eq!(report["results"][0]["status"], "review", "{report:#}");
}

#[test]
fn a_wrong_name_is_pointed_out() {
    let folder = python("", UNITTEST);
    let result = result(&folder, "a.py", "def plus(a, b): return a + b\n");
    assert_eq!(verdicts(&result), "RE RE RE");
    assert_eq!(result["hints"][0], "the tests expect `def add(a, b)`, which the program does not define");
    assert!(result["tests"][0]["evidence"]["stderr"].as_str().unwrap().contains("test_adder.py:2"));
}

#[test]
fn pytest_names_its_cases_and_a_skipped_one_is_left_out_aloud() {
    let suite = "import pytest
from adder import add
@pytest.mark.parametrize('a', [1, 2])
def test_sum(a, tmp_path): assert add(a, 1) == a + 1
@pytest.mark.skip(reason='not yet')
def test_later(): assert False
";
    let Some(path) = path_with_pytest() else { return };
    let folder = python("", suite);
    folder.write("a.py", "def add(a, b): return 2\n");
    let run = || Said::by(folder.command("run adder a.py --format json").env("PATH", &path));
    let report = run().json();
    let tests = &report["results"][0]["tests"];
    assert_eq!(column(tests, "name"), ["test_adder.py::test_sum[1]", "test_adder.py::test_sum[2]"]);
    assert_eq!(column(tests, "verdict"), ["AC", "WA"]);
    assert!(column(tests, "message")[1].contains("assert 2 == (2 + 1)"), "{tests:#}");
    assert!(
        column(&report["findings"], "message")[0]
            .contains("skips `test_adder.py::test_later` (Skipped: not yet)")
    );

    folder.write("adder/problem.toml", "suite = 'test_adder.py'\nsamples = ['test_adder.py::test_sum[1]']");
    run().exits(2).says("cannot be cut out").says("test_sum[2]");
}

#[test]
fn a_missing_framework_is_no_fault_of_the_student() {
    let folder = python("", "from adder import add\ndef test_sum(): assert add(1, 1) == 2\n");
    assert!(
        folder.program("python3").args(["-m", "venv", "--without-pip", "bare"]).status().unwrap().success()
    );
    let path = std::env::join_paths([folder.path("bare/bin"), "/usr/bin".into()]).unwrap();
    folder.write("class/ada/adder.py", ADDER);
    let said = Said::by(folder.command("grade class --problem adder --format json").env("PATH", &path));
    assert_verdict(&said.exits(3).says("python3 -m pip install pytest").json()["results"][0], "JE");

    // No other language is tried, for the sake of time.
    let said = Said::by(folder.command("doctor").env("PATH", folder.path("bare/bin")));
    said.says("pytest not installed").says("python3 -m pip install pytest");
}

#[test]
fn a_teachers_mistakes_are_named() {
    let mistakes = [
        ("samples = ['x']", "the problem has no `suite`"),
        ("suite = 'test_ader.py'", "did you mean `test_adder.py`?"),
        ("suite = '../test_adder.py'", "not a path inside"),
        ("suite = 7", "is a file, a folder"),
        ("suite = { command = 'true', result = 'a.xml' }", "did you mean `results`?"),
        ("suite = { command = 'true', results = 'a.xml' }", "left no whole `a.xml`"),
        (
            "suite = { command = 'echo \"<testcase name=\\\"a\\\"><error/></testcase>\" > x', results = 'x' }",
            "passes no case",
        ),
        ("suite = ['test_adder.py', 'reference.py']", "would stand in for every student"),
        ("suite = 'test_adder.py'\ncompare = 'exact'", "`compare` would have no effect"),
        ("suite = 'test_adder.py'\nmodule = 'sum'", "No module named 'adder'"),
        ("suite = 'test_adder.py'\nsamples = ['test_on']", "matches no case"),
    ];
    let folder = python("", UNITTEST);
    for (settings, words) in mistakes {
        let said = folder.write("adder/problem.toml", settings).judge("check adder").says(words);
        assert_ne!(said.code, 0, "{settings}");
    }

    folder.write("adder/problem.toml", "suite = 'test_adder.py'").write("adder/solutions/ac/b.py", ADDER);
    folder
        .write("adder/solutions/wa/c.py", "def add(a, b): return 1\n")
        .judge("check adder --strict")
        .exits(0);
    folder.judge("export adder --to icpc").exits(2).says("`suite` cannot be exported");
    folder.judge("stress adder adder/solutions/wa/c.py").exits(2).says("no inputs");
    folder
        .write("adder/tests/1.in", "")
        .write("adder/tests/1.ans", "")
        .judge("check adder")
        .exits(1)
        .says("in place of this test file");
}

#[test]
fn audit_names_the_mutants_that_a_suite_misses() {
    let folder = python("", UNITTEST);
    let said = folder
        .judge("audit adder --time 5m")
        .exits(0)
        .says("the suite passes the program with `return a - b`");
    assert!(!said.stdout.contains("generator"), "{}", said.stdout);

    folder.write("adder/test_adder.py", UNITTEST.replace("add(2, 0)", "add(1, 1)"));
    let audit = &folder.report("audit adder --time 5m")["audits"][0];
    assert_eq!((&audit["caught"], &audit["undecided"]), (&1.into(), &0.into()), "{audit:#}");
}

const ADDER_JAVA: &str = "class Adder { static int add(int a, int b) { return a + b; } }";

#[test]
fn junit_5_runs_disabled_and_parameterised_cases() {
    let suite = r#"import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
class AdderTest {
    @Disabled @Test void small() { Assertions.assertEquals(2, Adder.add(1, 1)); }
    @ParameterizedTest @MethodSource void large(int a, Adder none, Adder[] more) { assert a == Adder.add(a, 0); }
    static Object[][] large() { return new Object[][] {{5, null, null}, {6, null, null}, {7, null, null}}; }
}"#;
    if !have_jar("junit-jupiter-api") {
        return;
    }
    let folder =
        problem("suite = 'AdderTest.java'", &[("AdderTest.java", suite), ("reference.java", ADDER_JAVA)]);
    let work = "package hw; class Adder { static int add(int a, int b) { if (a == 5) System.exit(0); return a % 7; } }";
    let result = result(&folder, "Adder.java", work);
    assert_eq!(
        column(&result["tests"], "name"),
        ["AdderTest.large[1]", "AdderTest.large[2]", "AdderTest.large[3]", "AdderTest.small"]
    );
    assert_eq!(verdicts(&result), "RE AC WA WA");
    assert_eq!(result["tests"][3]["message"], "expected: <2> but was: <1>");
}

#[test]
fn junit_4_keeps_hidden_source_out_of_the_compilers_messages() {
    let suite = r#"import org.junit.*;
public class AdderTest {
    @Test public void small() { Assert.assertEquals(2, Adder.add(1, 1)); }
    @Ignore @Test public void large() { Assert.assertEquals(987654, Adder.add(987654, 0)); }
}"#;
    if !have_jar("junit4") {
        return;
    }
    let folder = problem(
        "suite = 'AdderTest.java'\nsamples = ['small']",
        &[("AdderTest.java", suite), ("reference.java", ADDER_JAVA)],
    );
    folder
        .write("class/ada/Adder.java", ADDER_JAVA.replace("add", "plus"))
        .write("class/bob/Adder.java", ADDER_JAVA);
    let report = folder.report("grade class --problem adder --out out");
    assert_eq!([verdicts(&report["results"][0]), verdicts(&report["results"][1])], ["CE CE", "AC AC"]);

    let pages: String =
        folder.files_in(&folder.path("out/feedback")).iter().map(|page| folder.read(page)).collect();
    assert!(pages.contains("Adder.add(1, 1)") && !pages.contains("987654"), "{pages}");

    let hides_junits = result(&folder, "Adder.java", &format!("{ADDER_JAVA}\nclass Test {{}}"));
    assert_eq!(hides_junits["status"], "review", "{hides_junits:#}");
    let exits = format!("package hw; {}", ADDER_JAVA.replace("return", "if (a == 1) System.exit(0); return"));
    assert_eq!(verdicts(&result(&folder, "Adder.java", &exits)), "RE AC");
}

#[test]
fn a_class_whose_file_has_the_name_of_one_of_the_suites_awaits_review() {
    let suite =
        "public class AdderTest { @org.junit.Test public void small() { Adder.add(new Pair().a, 1); } }";
    if !have_jar("junit4") {
        return;
    }
    let pair = "class Pair { int a; }";
    let files = [("suite/AdderTest.java", suite), ("suite/Pair.java", pair), ("reference.java", ADDER_JAVA)];
    let folder = problem("suite = 'suite'", &files);
    folder.write("work/Pair.java", "class Pair { static int zero; }");
    let result = result(&folder, "Adder.java", &ADDER_JAVA.replace("a + b", "a + b + Pair.zero"));
    assert_eq!(result["status"], "review", "{result:#}");
    assert!(result["message"].as_str().unwrap().contains("its own `Pair`"), "{result:#}");
}

#[test]
fn rust_takes_the_submission_as_a_crate_or_as_a_module() {
    let cases = "#[test] fn small() { assert_eq!(adder::add(1, 1), 2); }
#[test] #[ignore] fn large() { assert_eq!(adder::add(5, 0), 5); }
#[test] #[should_panic] fn too_large() { adder::add(200, 200); }
#[test] fn zero() { assert_eq!(adder::add(0, 0), 0); }";
    let reference = "pub fn add(a: u8, b: u8) -> u8 { a + b }\n#[test] fn own() {}";
    for start in ["", "mod adder;\n"] {
        let folder = problem(
            "suite = 'cases.rs'",
            &[("cases.rs", &format!("{start}{cases}")), ("reference.rs", reference)],
        );
        let work = r#"pub fn add(a: u8, b: u8) -> u8 {
            std::io::Write::write_all(&mut std::io::stdout(), b"adding\n").unwrap();
            if let 0 = a && b == 0 { std::process::exit(0) }
            a + b - u8::from(a == 1)
        }
        fn main() {}
        /// Out of date.
        #[cfg(test)] mod tests { use rand::*; #[test] fn sum() {} }
        #[test] #[ignore] fn old() { plus(1, 1); }"#;
        folder.write("adder/Cargo.toml", "[package]\nname = 'adder'\nedition = '2024'");
        let result = result(&folder, "lib.rs", work);
        assert_eq!(column(&result["tests"], "name"), ["large", "small", "too_large", "zero"]);
        assert_eq!(verdicts(&result), "AC WA AC RE");
        assert!(column(&result["tests"], "message")[1].ends_with("left: 1 right: 2"), "{result:#}");
    }
}

const CASES_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
int add(int, int);
int main(int count, char **words) {
    FILE *out = fopen("out.xml", "w");
    fputs("<testsuite>", out);
    for (int a = 1; a <= 4; a++, fflush(out))
        if (count == 1 || atoi(words[1] + 1) == a)
            fprintf(out, "<testcase name='n%d'>%s</testcase>", a, add(a, 1) == a + 1 ? "" : "<failure message='not 987654'/>");
    fputs("</testsuite>", out);
}"#;
const ADDER_C: &str = "int add(int a, int b) { return a + b; }";
const CRASHES_C: &str = "int add(int a, int b) { return a == 3 ? *(volatile int *)0 : a > 1 ? a + b : 0; }";

#[test]
fn a_command_that_dies_fails_the_cases_that_it_did_not_reach() {
    let settings =
        "suite = { command = 'gcc cases.c adder.c && ./a.out', results = 'out.xml' }\nsamples = ['n1']";
    let folder = problem(settings, &[("cases.c", CASES_C), ("reference.c", ADDER_C)]);
    let result = result(&folder, "a.c", CRASHES_C);
    assert_eq!(verdicts(&result), "WA AC RE RE", "{result:#}");
    assert!(!result["tests"][0].to_string().contains("987654"), "a sample ran beside hidden files");

    assert_verdict(&self::result(&folder, "b.c", "#include \"cases.c\""), "CE");
}

#[test]
fn a_command_that_can_run_one_case_loses_only_that_to_a_crash() {
    let settings =
        "suite = { build = 'make', command = './cases', alone = './cases $CASE', results = 'out.xml' }";
    let files = [("cases.c", CASES_C), ("reference.c", ADDER_C), ("Makefile", "cases: cases.c adder.c\n")];
    if have("make") {
        let result = result(&problem(settings, &files), "a.c", CRASHES_C);
        assert_eq!(verdicts(&result), "WA AC RE AC", "{result:#}");
        assert_eq!(result["tests"][0]["message"], "not 987654");
    }
}

#[test]
fn parameters_that_are_drawn_at_random_name_the_same_cases_in_every_run() {
    let suite = "import pytest, random
from adder import add
@pytest.mark.parametrize('a', random.sample(range(1, 10**9), 2))
def test_sum(a): assert add(a, 1) == a + 1
";
    let Some(path) = path_with_pytest() else { return };
    let folder = python("", suite);
    folder.write("a.py", "def add(a, b): return b + a\n");
    Said::by(folder.command("run adder a.py").env("PATH", &path)).exits(0);
}

#[test]
fn a_suite_may_end_by_starting_unittest() {
    let folder = python("", &format!("{UNITTEST}unittest.main()\n"));
    assert_eq!(verdicts(&result(&folder, "a.py", ADDER)), "AC AC AC");
}

#[test]
fn a_word_that_the_suite_only_mentions_calls_nothing() {
    let suite = "import unittest, adder
# We test the sum.
class T(unittest.TestCase):
    def check(self, a):
        add = adder.add(a, 1)
        self.assertEqual(add, a + 1)
    def test_one(self): self.check(1)
";
    let folder = python("forbid = ['sum']", suite);
    for name in ["test", "check", "test_one"] {
        let work = format!("{ADDER}def {name}(): assert add(1, 2) == sum([1, 2])\n");
        assert_eq!(result(&folder, "a.py", &work)["status"], "review", "{name}");
    }
    assert_eq!(result(&folder, "a.py", "def add(a, b): return sum([a, b])\n")["score"], 0.0);
}

#[test]
fn the_autograder_passes_no_work_that_has_lost_points_to_a_rule() {
    let folder = python("forbid = ['sum']", UNITTEST);
    let metadata =
        r#"{"created_at": "2026-10-10T09:00:00-07:00", "users": [{"email": "a@example.edu", "name": "A"}]}"#;
    folder.write("auto/submission_metadata.json", metadata).write("auto/results/results.json", "");
    for (work, status) in [(ADDER, "passed"), ("def add(a, b): return sum([a, b])\n", "failed")] {
        folder.write("auto/submission/adder.py", work).judge("-C adder autograde ../auto").exits(0);
        let results: Value = serde_json::from_str(&folder.read("auto/results/results.json")).unwrap();
        assert_eq!(results["tests"][0]["status"], status, "{results:#}");
    }
}
