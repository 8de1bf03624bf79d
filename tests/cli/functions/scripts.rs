//! Python and JavaScript: calls, and the tests that students leave in.

use super::{PYTHON_ADD, PYTHON_DRIVER, adder, assert_hint, assert_unmarked, driven_by, judged, result_of};
use crate::support::{Folder, assert_verdict, column, have};

/// Judges all the programs in one run, and asserts that each is accepted.
#[track_caller]
fn assert_all_pass(folder: &Folder, extension: &str, programs: &[String]) {
    let paths: Vec<String> = (0..programs.len()).map(|at| format!("s{at}/a.{extension}")).collect();
    for (path, program) in paths.iter().zip(programs) {
        folder.write(path, program);
    }
    let report = folder.report(&format!("run adder {}", paths.join(" ")));
    assert_eq!(column(&report["results"], "verdict"), vec!["AC"; programs.len()], "{report:#}");
}

#[test]
fn python_test_code_does_no_harm_and_set_up_still_works() {
    let table = "T = []\ndef add(a, b):\n    return T[a + b]\n";
    let stack =
        "S = []\ndef push(n):\n    S.append(n)\ndef add(a, b):\n    push(a); push(b)\n    return sum(S)\n";
    let programs = [
        format!("{PYTHON_ADD}print(add(5, 6)); a, b = map(int, input().split())\nprint(add(a, b))\nexit()\n"),
        format!("import os, no_such_module\nraise SystemExit\n{PYTHON_ADD}assert add(1, 1) == 3\n1 / 0\nos._exit(1)\n"),
        format!("{PYTHON_ADD}def main():\n    while True:\n        try: print(add(int(input()), 1))\n        except: pass\nmain()\n"),
        format!("{PYTHON_ADD}while True:\n    add(1, 2)\n"),
        format!("{table}for n in range(9):\n    T.append(n)\n    print(n)\n"),
        format!("{table}def fill():\n    print('filling')\n    T.extend(range(9))\nfill()\n"),
        format!("{stack}push(7)\n"),
        "'''Doc.'''\nfrom __future__ import annotations\nimport sys\nsys.setrecursionlimit(9000)\nwrite = sys.stdout.write\n\
         def deep(n: Unknown):\n    return n and deep(n - 1)\ndef add(a, b):\n    write('3')\n    return deep(5000) * ''\n".to_owned(),
    ];
    assert_all_pass(&driven_by("driver.py", PYTHON_DRIVER), "py", &programs);
}

#[test]
fn a_helper_is_disarmed_too_and_a_needed_import_still_fails() {
    let folder = driven_by("driver.py", PYTHON_DRIVER);
    folder.write("ann/steps.py", format!("{PYTHON_ADD}print(add(int(input()), 1))\n"));
    assert_verdict(&result_of(folder.write("ann/a.py", "from steps import add\n"), "ann/a.py"), "AC");

    let result = judged(
        &folder,
        "b.py",
        "import no_such_module\ndef add(a, b):\n    return no_such_module.add(a, b)\n",
    );
    assert_verdict(&result, "RE");
    assert!(result.to_string().contains("No module named 'no_such_module'"), "{result:#}");
}

#[test]
fn calls_print_as_the_prompt_does() {
    let folder = adder("driver = 'calls'\n");
    folder.write(
        "adder/tests/secret/1.in",
        "n = add(1, 2)\nn\nadd('a', 'b')\nNone\nfor i in [4]:\n    add(i, n)\n",
    );
    folder.write("adder/tests/secret/1.ans", "3\n'ab'\n7\n");
    assert_verdict(&judged(&folder, "a.py", &format!("{PYTHON_ADD}print(add(0, 0))")), "AC");
    assert_verdict(&judged(&folder, "prints.py", "def add(a, b):\n    print(a + b)\n"), "RE");

    let misnamed = PYTHON_ADD.replace("add", "ad");
    assert_hint(&judged(&folder, "b.py", &misnamed), "RE", "the tests expect `add`; line 1 calls it `ad`");
    let short = judged(&folder, "c.py", "def add(pair): pass");
    assert_hint(&short, "RE", "the tests call `add` with 2 arguments; line 1 has `def add(pair)`");
    folder.write("adder/reference.py", PYTHON_ADD);
    assert_hint(
        &judged(&folder, "d.py", "x = 1"),
        "RE",
        "the tests expect `def add(a, b)`, which the program does not define",
    );

    folder.write("adder/tests/secret/1.in", ">>> add(1, 2)\n");
    assert_unmarked(&judged(&folder, "a.py", PYTHON_ADD), "error", "1.in: this input is not Python");
}

#[test]
fn printing_is_not_returning_unless_the_reference_prints() {
    let folder = adder("driver = 'calls'\n");
    folder
        .write("adder/tests/secret/1.in", "None\nadd(1, 2)\nNone\n")
        .write("adder/reference.py", PYTHON_ADD);
    let prints = "def add(a, b):\n    print(a + b)\n";
    assert_verdict(&judged(&folder, "a.py", &format!("{PYTHON_ADD}print(1)")), "AC");
    assert_verdict(&judged(&folder, "b.py", prints), "WA");
    assert_verdict(&judged(folder.write("adder/reference.py", prints), "b.py", prints), "AC");
}

#[test]
fn javascript_test_code_does_no_harm_in_either_kind_of_module() {
    if !have("node") {
        return;
    }
    let add = "function add(a, b) { return a + b; }\n";
    let reads = "const text = require('fs').readFileSync(0, 'utf8')\nconst [a, b] = text.split(' ')\nconsole.log(add(a, b))\nprocess.exit(1)\n";
    let programs = [
        format!("'use strict';\n{add}{reads}module.exports = {{ add, text }};"),
        format!("{add}const rl = require('readline').createInterface({{ input: process.stdin }});\nrl.on('line', () => console.log(9));"),
        "const T = [];\nfor (let n = 0; n < 9; n++) { T.push(n); console.log(n); }\nconst add = (a, b) => T[a + b];\nsetTimeout(() => console.log(1));".to_owned(),
        format!("export {add}console.log(add(4, 4));"),
    ];
    let driver = "import { add } from './adder.js';\nimport fs from 'fs';\nconsole.log(add(...fs.readFileSync(0, 'utf8').split(' ').map(Number)));";
    assert_all_pass(&driven_by("driver.js", driver), "js", &programs);

    let folder = driven_by("driver.js", "const { add } = require('./adder');\nconsole.log(add(1, 2));");
    assert_all_pass(&folder, "js", &programs[..1]);
    assert_hint(
        &judged(&folder, "b.js", &add.replace("add", "adds")),
        "RE",
        "the tests expect `add`; line 1 calls it `adds`",
    );
}
