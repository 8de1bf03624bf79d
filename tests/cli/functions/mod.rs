//! Drivers, provided files and calls.

mod blame;
mod classes;
mod compiled;
mod packages;
mod projects;
mod scripts;
mod searches;
mod values;

use serde_json::Value;

use crate::support::{Folder, assert_verdict};

const C_DRIVER: &str = "#include <stdio.h>\ntypedef long long big;\nbig add(big, big);\n\
    void show(big sum) { printf(\"%lld\\n\", sum); }\n\
    int main(void) { big a, b; if (scanf(\"%lld %lld\", &a, &b) == 2) show(add(a, b)); return 0; }\n";
const C_ADD: &str = "long long add(long long a, long long b) { return a + b; }\n";
const PYTHON_DRIVER: &str = "import adder\nprint(adder.add(*map(int, input().split())))\n";
const PYTHON_ADD: &str = "def add(a, b):\n    return a + b\n";

/// A folder with the problem `adder`, whose one test is hidden: `1 2` gives `3`.
fn adder(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("adder/problem.toml", settings);
    folder.write("adder/tests/secret/1.in", "1 2\n").write("adder/tests/secret/1.ans", "3\n");
    folder
}

fn driven_by(name: &str, driver: &str) -> Folder {
    let folder = adder(&format!("driver = '{name}'\n"));
    folder.write(format!("adder/{name}"), driver);
    folder
}

/// Saves a program in a folder of its own, and judges it.
fn judged(folder: &Folder, name: &str, source: &str) -> Value {
    let path = format!("work-{}/{name}", name.replace('.', "-"));
    folder.write(&path, source);
    result_of(folder, &path)
}

fn result_of(folder: &Folder, path: &str) -> Value {
    folder.report(&format!("run adder '{path}'"))["results"][0].take()
}

#[track_caller]
fn assert_hint(result: &Value, verdict: &str, hint: &str) {
    assert_verdict(result, verdict);
    assert_eq!(result["hints"][0], hint, "{result:#}");
}

/// Asserts that there is no mark, and why.
#[track_caller]
fn assert_unmarked(result: &Value, status: &str, words: &str) {
    assert!(result["status"] == status && result["score"].is_null(), "{result:#}");
    assert!(result["message"].as_str().unwrap().contains(words), "{result:#}");
}
