//! `--explain`.

use serde_json::Value;

use crate::stress::{LIST, over_list};
use crate::support::{Folder, have};

/// A problem whose one test, a sample or not, gives 4000000000 for `2000000000 100`.
fn problem(test: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("problem.toml", "[limits]\nmemory = \"64MiB\"\n")
        .write(format!("tests/{test}.in"), "2000000000 100\n")
        .write(format!("tests/{test}.ans"), "4000000000\n");
    folder
}

fn explained(folder: &Folder, name: &str, source: &str) -> Value {
    folder.write(name, source).report(&format!("run {name} --explain"))["results"][0].take()
}

#[track_caller]
fn assert_cause(name: &str, source: &str, cause: &str) {
    let result = explained(&problem("sample/1"), name, source);
    let causes = result["explanation"]["causes"].as_array();
    assert!(
        causes.is_some_and(|causes| causes[0].as_str().unwrap().starts_with(cause)),
        "{cause}: {result:#}"
    );
}

fn in_c(body: &str) -> String {
    format!(
        "#include <stdio.h>\nint t[100];\nint main() {{ int a, i; scanf(\"%d %d\", &a, &i);\n{body}\n}}\n"
    )
}

#[test]
fn sanitizers_name_the_line_in_c() {
    if !have("gcc") {
        return;
    }
    assert_cause("a.c", &in_c("printf(\"%d\", a + a);"), "line 4: signed integer overflow");
    assert_cause("a.c", &in_c("printf(\"%d\", t[i]);"), "line 4: index 100 out of bounds");
    assert_cause("a.c", &in_c("printf(\"%d\", a / (i - 100));"), "line 4: division by zero");
    let endless =
        "int f(int n) { volatile int x = n; return f(x + 1) * x + f(x); }\nint main() { return f(0); }";
    assert_cause("a.c", endless, "stack overflow");
}

#[test]
fn containers_are_checked_in_cpp() {
    if have("g++") {
        let source = "#include <vector>\n".to_owned() + &in_c("std::vector<int> v(i); printf(\"%d\", v[i]);");
        assert_cause("a.cpp", &source, "line 5: index out of bounds");
    }
}

#[test]
fn overflow_checks_name_the_line_in_rust() {
    if have("rustc") {
        let source =
            "fn main() {\nlet a = std::hint::black_box(2_000_000_000_i32);\nprintln!(\"{}\", a + a);\n}";
        assert_cause("a.rs", source, "line 3: integer overflow");
    }
}

#[test]
fn exceptions_come_with_their_line() {
    if have("python3") {
        assert_cause("a.py", "def f():\n    return [][1]\nf()\n", "line 2: IndexError");
        assert_cause("a.py", "def f():\n    f()\nf()\n", "line 2: RecursionError: stack overflow");
    }
    if have("javac") {
        let source =
            "public class Main { public static void main(String[] a) {\nInteger.parseInt(\"x\");\n} }";
        assert_cause("Main.java", source, "line 2: NumberFormatException");
    }
    if have("node") {
        assert_cause("a.js", "let a;\na.b;\n", "line 2: TypeError");
    }
}

#[test]
fn faults_of_form_get_a_sentence() {
    if !have("python3") || !have("gcc") {
        return;
    }
    assert_cause("a.py", "input('Two numbers: ')\nprint(4000000000)", "the answer is right, but a prompt");
    assert_cause("a.py", "print(4e9)", "the output differs from the answer only in number format");
    let folder = problem("1");
    folder.write("a.c", in_c("fscanf(fopen(\"a.in\", \"r\"), \"%d\", &a);"));
    folder.judge("run a.c").exits(1).says("line 4 opens a file");
    folder.write("a.py", "# open('old.txt')\nprint(open('a.in').read())");
    folder.judge("run a.py").exits(1).says("line 2 opens a file");
    folder.write("a.c", in_c("freopen(\"a.out\", \"w\", stdout); puts(\"4000000000\");"));
    folder.judge("run a.c --explain").exits(1).says("remove freopen");
}

#[test]
fn nothing_is_quoted_from_a_hidden_test() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let forged = "fprintf(stderr, \"a.c:%d:1: runtime error: index %d out of bounds\\n\", i, a); return 1;";
    for (name, source, cause) in [
        ("a.c", in_c("printf(\"%d\", a + a);"), "signed integer overflow"),
        ("a.c", in_c(forged) + &"\n".repeat(200), "index out of bounds"),
        ("a.py", "raise type('E' + input(), (KeyError,), {})".to_owned(), "an exception is not caught"),
        ("a.py", "{}[input()]".to_owned(), "KeyError: a missing key"),
    ] {
        let folder = problem("1");
        folder.write(format!("submissions/amy/{name}"), &source);
        let explanation = folder.report("grade --explain")["results"][0]["explanation"].take();
        assert_eq!(explanation["causes"], serde_json::json!([cause]));
        assert_eq!(explanation["counterexample"], Value::Null);
        let for_the_author = explained(&folder, name, &source)["explanation"]["causes"][0].take();
        assert!(for_the_author.as_str().unwrap().starts_with("line "), "{for_the_author}");
    }
}

#[test]
fn the_example_is_small_and_fresh_and_the_mark_stays() {
    if !have("gcc") {
        return;
    }
    let folder = Folder::new();
    folder.write("problem.toml", LIST).write("reference.c", over_list("s += a[i];"));
    folder.write("tests/1.in", "1\n5\n").write("tests/1.ans", "5\n");
    // The smallest failing input is a hidden test, so the next smallest must stand in.
    folder.write("tests/2.in", "2\r\n1  1").write("tests/2.ans", "2\n");
    let result = explained(&folder, "a.c", &over_list("s = a[i];"));
    let example = &result["explanation"]["counterexample"];
    assert!(["2\n1 2\n", "2\n2 1\n"].contains(&example["input"].as_str().unwrap()), "{example}");
    assert_eq!(example["expected"], "3\n");
    assert_eq!(result["score"], 50.0);
    assert_eq!(folder.report("run a.c")["results"][0]["score"], 50.0);
    // The hidden test gives the cause no line, but the fresh input does.
    let causes =
        explained(&folder, "a.c", &over_list("s += a[i] / (2 - n);"))["explanation"]["causes"].take();
    assert_eq!(causes, serde_json::json!(["line 8: division by zero"]));
    assert_eq!(explained(&folder, "a.c", &over_list("s += a[i];"))["explanation"], Value::Null);
}

#[test]
fn it_says_why_it_sought_no_example() {
    let folder = Folder::sum();
    folder.write("a.c", "int main(void) {}");
    folder.judge("run a.c --explain").exits(1).says("warning[no-example]").says("describe the `input`");
    folder.write("problem.toml", "input = 'a: 1..9  b: 1..9'").write("reference.c", "broken");
    folder.judge("run a.c --explain").exits(1).says("reference.c: it does not compile");
}
