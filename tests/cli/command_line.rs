//! Command-line programs: arguments, files and exit codes beside a test.

use serde_json::Value;

use crate::support::{Folder, assert_verdict, column, have, with_code};

const COPY: &str = "import sys\nopen(sys.argv[2], 'w').write(open(sys.argv[1]).read().upper())\n";

/// One hidden test, in which `a.txt` is to be copied to `out/b.txt` in capitals.
fn shouting() -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", "").write("tests/1.in", "").write("tests/1.ans", "");
    folder.write(
        "tests/1.toml",
        "args = ['a.txt', 'out/b.txt']\ntitle = 'One <line>'\nhint = 'Use capitals.'\n",
    );
    folder.write("tests/1.files/a.txt", "hello\n").write("tests/1.files/out/.gitkeep", "");
    folder.write("tests/1.expected/out/b.txt", "HELLO\n");
    folder
}

fn findings(folder: &Folder, code: &str) -> Value {
    with_code(&folder.report("check"), code).into_iter().cloned().collect()
}

#[test]
fn an_expected_file_is_compared_and_named() {
    if !have("python3") {
        return;
    }
    let folder = shouting();
    let right = folder.result("a.py", COPY);
    assert_verdict(&right, "AC");
    assert_eq!(
        (&right["tests"][0]["title"], &right["tests"][0]["hint"]),
        (&"One <line>".into(), &Value::Null)
    );

    let wrong = folder.result("a.py", COPY.replace("upper", "title"));
    assert_eq!(wrong["message"], "file `out/b.txt`: line 1: expected HELLO, got Hello");
    assert_eq!(wrong["tests"][0]["hint"], "Use capitals.");
    assert_eq!(wrong["tests"][0]["evidence"]["command"], "a.txt out/b.txt");
    assert_eq!(folder.result("a.py", "pass")["message"], "file `out/b.txt`: the program left no such file");
    assert_verdict(&folder.result("a.py", format!("{COPY}print('done')")), "WA");

    folder.write("problem.toml", "compare = { ignore = ['case'] }");
    assert_verdict(&folder.result("a.py", COPY.replace("upper", "title")), "AC");
}

#[test]
fn a_link_does_not_pass_for_an_expected_file() {
    if !have("python3") {
        return;
    }
    let folder = shouting();
    let expected = folder.path("tests/1.expected/out");
    for link in [
        format!("os.rmdir('out'); os.symlink({expected:?}, 'out')"),
        format!("os.symlink({:?}, 'out/b.txt')", expected.join("b.txt")),
    ] {
        folder.write("a.py", format!("import os\n{link}\n"));
        // Without the sandbox, since that would refuse to make the link.
        assert_verdict(&folder.report("run a.py --sandbox off")["results"][0], "WA");
    }
}

#[test]
fn each_run_has_its_own_copies_and_may_make_scratch_files() {
    if !have("python3") {
        return;
    }
    let folder = Folder::new();
    for test in ["1", "2"] {
        folder.write(format!("tests/{test}.in"), "").write(format!("tests/{test}.ans"), ".rc 1.in x.bak\n");
        for name in [".rc", "1.in", "x.bak", ".DS_Store"] {
            folder.write(format!("tests/{test}.files/{name}"), test);
        }
    }
    let source = "import os\nprint(*sorted(os.listdir()))\nos.mkdir('tmp')\nos.rename('1.in', 'tmp/1')\nos.remove('.rc')\nopen('x.bak', 'a').write('!')\n";
    let result = folder.result("a.py", source);
    assert_eq!(column(&result["tests"], "verdict"), ["AC", "AC"], "{result:#}");
    assert_eq!(folder.read("tests/1.files/x.bak"), "1");
}

#[test]
fn text_is_cleaned_and_other_files_keep_every_byte() {
    if !have("python3") {
        return;
    }
    let folder = shouting();
    folder.write("problem.toml", "compare = 'exact'").write("tests/1.files/a.txt", "\u{feff}hello\r\n");
    folder.write("tests/1.expected/out/b.txt", "HELLO\r\n");
    let in_bytes = "import sys\nopen(sys.argv[2], 'wb').write(open(sys.argv[1], 'rb').read().upper())\n";
    assert_verdict(&folder.result("a.py", in_bytes), "AC");

    folder.write("problem.toml", "").write("tests/1.files/a.txt", "a\0\r\n");
    folder.write("tests/1.expected/out/b.txt", "A\0\r\n");
    assert_verdict(&folder.result("a.py", in_bytes), "AC");
    assert_verdict(&folder.result("a.py", COPY), "WA");
}

#[test]
fn the_exit_code_must_be_the_one_that_is_due_and_chosen() {
    if !have("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("problem.toml", "ignore_exit_code = true").write("tests/1.toml", "exit = 1");
    folder.write("tests/1.in", "").write("tests/1.ans", "");
    assert_verdict(&folder.result("a.py", "raise SystemExit('no such file')"), "AC");
    assert_verdict(&folder.result("a.py", "open('absent')"), "RE");
    let wrong = folder.result("a.py", "pass");
    assert_eq!(wrong["message"], "exited with code 0, expected 1");
    assert!(wrong["explanation"].is_null() && wrong["hints"].is_null(), "{wrong:#}");

    folder.write("tests/1.toml", "exit = 0");
    assert_verdict(&folder.result("a.py", "raise SystemExit(3)"), "RE");
}

#[test]
fn the_cache_follows_all_that_lies_beside_a_test() {
    if !have("python3") {
        return;
    }
    let folder = shouting();
    assert_verdict(&folder.result("a.py", COPY), "AC");
    let settings = folder.read("tests/1.toml");
    for (file, content) in [
        ("tests/1.files/a.txt", "bye\n".to_owned()),
        ("tests/1.expected/out/b.txt", "BYE\n".to_owned()),
        ("tests/1.toml", settings.replace("b.txt", "c.txt")),
        ("tests/1.toml", format!("{settings}exit = 2")),
    ] {
        let before = folder.read(file);
        assert_verdict(&folder.write(file, content).result("a.py", COPY), "WA");
        folder.write(file, before);
    }
    let retitled = folder.write("tests/1.toml", settings.replace("One", "A")).result("a.py", COPY);
    assert_eq!(
        (&retitled["tests"][0]["cached"], &retitled["tests"][0]["title"]),
        (&true.into(), &"A <line>".into())
    );
}

#[test]
fn a_file_that_would_be_ignored_is_named() {
    let folder = shouting();
    folder.write("tests/1.args", "-n").write("tests/1.png", "").write("tests/7.files/a.txt", "");
    folder.write("tests/README.md", "");
    let found = findings(&folder, "passed-over");
    assert_eq!(column(&found, "path"), ["tests/7.files", "tests/1.args", "tests/1.png"]);
    assert_eq!(column(&found, "severity"), ["warning", "warning", "note"]);
    if have("python3") {
        folder
            .write("a.py", COPY)
            .judge("run a.py")
            .exits(0)
            .says("a `.args` file beside a test is not read");
    }
}

#[test]
fn wrong_settings_are_refused_with_their_line() {
    for (settings, words) in [
        ("arg = ['-n']", "did you mean `args`?"),
        ("args = [3]", "list"),
        ("args = [\"\\u0000\"]", "zero character"),
        ("exit = 256", "from 0 to 255"),
    ] {
        shouting()
            .write("tests/1.toml", format!("\r\n{settings}"))
            .judge("check")
            .says("1.toml:2")
            .says(words);
    }
}

#[test]
fn gen_and_add_take_the_references_files() {
    if !have("python3") {
        return;
    }
    let folder = shouting();
    folder.write("reference.py", COPY);
    std::fs::remove_dir_all(folder.path("tests/1.expected/out")).unwrap();
    folder.judge("check").says("no file is compared");
    folder.judge("gen").exits(0);
    assert_eq!(
        folder.files_in(&folder.path("tests/1.expected")),
        [folder.path("tests/1.expected/out/b.txt")]
    );

    folder.write("new/bye.in", "").write("new/bye.toml", "args = 'a.txt c.txt'\nhint = 'Again.'");
    folder.write("new/bye.files/a.txt", "bye\n").write("new/bye.expected/c.txt", "bye\n");
    folder.judge("add new/bye.in").exits(1).says("file `c.txt`");
    std::fs::remove_file(folder.path("new/bye.expected/c.txt")).unwrap();
    folder.judge("add new/bye.in").exits(0);
    assert_eq!(folder.read("tests/bye.expected/c.txt"), "BYE\n");
    folder.judge("add new").says("duplicate-test");
    assert_eq!(column(&folder.result("a.py", "pass")["tests"], "hint"), ["Use capitals.", "Again."]);

    folder.write("tests/bye.expected/c.txt", "bye\n");
    assert_eq!(column(&findings(&folder, "answer-mismatch"), "path"), ["tests/bye.expected/c.txt"]);
}

/// The number that is typed, times the argument, goes into a file; a negative one is refused.
fn multiplying() -> (Folder, &'static str) {
    let source = "import sys\nn = int(input())\nif n < 0: sys.exit(2)\nopen('out', 'w').write(str(n * int(sys.argv[1])))\n";
    let folder = Folder::new();
    folder.write("problem.toml", "input = 'n: -1..9'").write("reference.py", source);
    for (test, input, settings) in [
        ("sample/1", "1\n", "args = '2'"),
        ("2", "1\n", "args = '7777'"),
        ("3", "-1\n", "args = '2'\nexit = 2"),
    ] {
        folder.write(format!("tests/{test}.in"), input).write(format!("tests/{test}.ans"), "");
        folder.write(format!("tests/{test}.toml"), settings);
    }
    folder.write("tests/sample/1.expected/out", "2").write("tests/2.expected/out", "7777");
    (folder, source)
}

#[test]
fn stress_tries_each_command_and_saves_a_whole_test() {
    if !have("python3") {
        return;
    }
    let (folder, right) = multiplying();
    for factor in ["2", "7777"] {
        folder.write(
            "a.py",
            right.replace("str(n *", &format!("str((n > 4 and sys.argv[1] == '{factor}') + n *")),
        );
        assert_verdict(&folder.report("run a.py")["results"][0], "AC");
        let found =
            folder.report("stress a.py --seed 1 --time 120 --save")["stress"]["counterexample"].take();
        assert_eq!((&found["command"], &found["input"]), (&factor.into(), &"5\n".into()), "{found:#}");
        assert_verdict(&folder.report("run a.py")["results"][0], "WA");
    }
    assert_verdict(&folder.report("run reference.py")["results"][0], "AC");
}

#[test]
fn a_student_sees_the_title_and_the_hint_but_no_hidden_argument() {
    if !have("python3") {
        return;
    }
    let (folder, right) = multiplying();
    folder.write("tests/2.toml", "args = '7777'\ntitle = 'A <large> factor'\nhint = 'Mind the digits.'");
    folder.write("class/ann/work.py", right.replace("argv[1]", "argv[1][:1]"));
    folder.judge("grade class --explain --out results").exits(0);
    let page = folder.read("results/feedback/ann.html");
    assert!(page.contains("A &lt;large&gt; factor") && page.contains("Mind the digits."), "{page}");
    assert!(!page.contains("7777"), "{page}");
}

#[test]
fn a_generated_test_takes_its_arguments_and_is_locked_with_them() {
    if !have("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("problem.toml", "input = 'n: 1..9'\n[[generate]]\nname = 'big'\nstyle = 'largest'\n");
    folder.write("reference.py", "import sys\nprint(int(input()) * int(sys.argv[1]))\n");
    folder.write("tests/big.toml", "args = '2'").judge("gen").exits(0);
    assert_verdict(&folder.result("a.py", "print(18)"), "AC");
    folder.write("tests/big.toml", "args = '3'").judge("check").exits(1).says("stale-test");
}

#[test]
fn export_carries_captions_and_refuses_the_rest_by_name() {
    for target in ["icpc", "hydro", "luogu"] {
        shouting().judge(&format!("export --to {target}")).exits(2).says("test `1` has `args`");
    }
    let folder = Folder::new();
    folder
        .write("p/tests/1.in", "1\n")
        .write("p/tests/1.ans", "1\n")
        .write("p/tests/1.toml", "hint = 'Echo.'");
    folder.judge("export p --to hydro --out hydro").says("titles and hints are left out");
    folder.judge("export p --to icpc --out icpc");
    assert_eq!(folder.read("icpc/p/data/secret/1-1.hint"), "Echo.\n");
}

#[test]
fn feedback_as_text_has_a_counterexamples_arguments() {
    if !have("python3") {
        return;
    }
    let (folder, _) = multiplying();
    folder.write("in/leeann_71_5001_a.py", "open('out', 'w').write('0')\n");
    folder.judge("grade in --explain --out out --return canvas");
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(folder.path("out/return-canvas.zip")).unwrap()).unwrap();
    let text = std::io::read_to_string(zip.by_index(0).unwrap()).unwrap().replace('\r', "");
    let (example, _) = text.split_once("Tests:").unwrap();
    assert!(example.contains("Arguments:\n    2\n") && !text.contains("7777"), "{text}");
}
