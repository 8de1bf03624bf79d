//! What calls return, compared as Python values.

use super::{PYTHON_ADD, adder, assert_unmarked, driven_by, judged};
use crate::support::{Folder, assert_verdict};

fn calls(settings: &str, input: &str, answer: &str) -> Folder {
    let folder = adder(&format!("driver = 'calls'\n{settings}"));
    folder.write("adder/tests/secret/1.in", input).write("adder/tests/secret/1.ans", answer);
    folder
}

fn returning(folder: &Folder, value: &str) -> serde_json::Value {
    judged(folder, "a.py", &format!("from collections import *\ndef f():\n    return {value}\n"))
}

#[test]
fn a_sets_order_never_counts_and_a_dictionarys_is_for_the_teacher() {
    let folder = calls("", "f()\n", "[{0, 8}, [1, -2]]\n");
    assert_verdict(&returning(&folder, "[set([8, 0]), [1, -2]]"), "AC");
    assert_verdict(&returning(&folder, "[set([8, 0]), [-2, 1]]"), "WA");
    assert_verdict(&returning(&folder, "[set([8, 0]), (1, -2)]"), "WA");

    folder.write("adder/tests/secret/1.ans", "{'a': 2, 'b': 1}\n");
    for equal in ["dict(b=1, a=2)", "Counter('aab')", "defaultdict(int, a=2, b=1)"] {
        assert_unmarked(&returning(&folder, equal), "review", "the value equals the answer");
    }
    assert_verdict(&returning(&folder, "dict(b=2, a=1)"), "WA");
    assert_verdict(&returning(&folder, "eval('[' * 90 + ']' * 90)"), "WA");
}

#[test]
fn the_order_of_a_set_is_no_fault_beside_values_that_are_no_literals() {
    let folder = calls("", "f()\n", "[set(), frozenset({1, 9}), inf]\n");
    assert_verdict(&returning(&folder, "[set(), frozenset([9, 1]), 1e999]"), "AC");
    assert_verdict(&returning(&folder, "[set(), set([9, 1]), 1e999]"), "WA");

    folder.write("adder/tests/secret/1.ans", "{<class 'int'>: 1, <class 'str'>: 2}\n");
    assert_unmarked(&returning(&folder, "{str: 2, int: 1}"), "review", "the value equals the answer");
    assert_verdict(&returning(&folder, "{str: 1, int: 2}"), "WA");
}

#[test]
fn a_tolerance_reaches_into_lists_and_a_strings_blanks_count() {
    let folder = calls("compare = { float = 1e-6 }\n", "f()\n", "[0.3, 'a b']\n");
    assert_verdict(&returning(&folder, "[0.1 + 0.2, 'a b']"), "AC");
    assert_verdict(&returning(&folder, "[0.31, 'a b']"), "WA");
    assert_verdict(&returning(&folder, "[0.3, 'a  b']"), "WA");
}

#[test]
fn without_a_reference_a_printed_value_awaits_review() {
    let folder = calls("", "add(1, 2)\n", "3\n");
    let prints = "def add(a, b):\n    print(a + b)\n";
    assert_unmarked(&judged(&folder, "a.py", prints), "review", "prints the right value");
    assert_verdict(&judged(&folder, "b.py", &prints.replace('+', "-")), "WA");

    folder.write("adder/reference.py", format!("# Do not print.\n{PYTHON_ADD}print(add(1, 2))\n"));
    assert_verdict(&judged(&folder, "a.py", prints), "WA");

    let sentence = calls("", "add(1, 2)\n", "The sum is 3\n");
    assert_verdict(&judged(&sentence, "a.py", &prints.replace("print(", "print('The sum is', ")), "AC");
}

#[test]
fn a_left_in_variable_hides_no_built_in_function() {
    let folder = calls("", "add(*list(range(1, 3)))\n", "3\n");
    let own =
        "def add(a, b):\n    return sum([a, b])\nsum = 0\nfor i in range(3):\n    sum += i\nprint(sum)\n";
    assert_verdict(&judged(&folder, "a.py", own), "AC");
    assert_verdict(
        &judged(&folder, "b.py", &format!("{PYTHON_ADD}list = [1, 2]\nprint(add(*list))\n")),
        "AC",
    );

    let driven =
        driven_by("driver.py", "from adder import *\nprint(add(*list(map(int, input().split()))))\n");
    assert_verdict(&judged(&driven, "a.py", &format!("{PYTHON_ADD}list = [1, 2]\n")), "AC");
}

#[test]
fn python_itself_says_whether_an_input_is_python() {
    for input in ["return add(1, 2)\n", "print add(1, 2)\n"] {
        assert_unmarked(
            &judged(&calls("", input, "3\n"), "a.py", PYTHON_ADD),
            "error",
            "this input is not Python",
        );
    }
    let raises = "def add(a, b):\n    compile(' x', '<test>', 'exec')\n";
    assert_verdict(&judged(&calls("", "if 1:\n    add(1, 2)\n", "3\n"), "a.py", raises), "RE");
}
