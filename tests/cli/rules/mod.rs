//! `forbid`, `require`, `deduct` and `manual`.

mod class;
mod constructs;
mod memory;
mod warnings;

use serde_json::Value;

use crate::support::Folder;

/// Passes the test, has a warning on line 4 and a leak on line 5, and uses `goto` on line 7.
const UNTIDY_C: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  int unused;\n  \
    long *n = malloc(2 * sizeof *n);\n  scanf(\"%ld %ld\", n, n + 1);\n  goto end;\n\
    end:\n  printf(\"%ld\\n\", n[0] + n[1]);\n  return 0;\n}\n";

fn sum_with(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", settings).write("tests/1.in", "1 2\n").write("tests/1.ans", "3\n");
    folder
}

/// The score or the status, then each deduction with the lines of its reasons: `70 rules:30@7`.
fn outcome(result: &Value) -> String {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let deduction = |own: &Value| {
        let lines: String =
            list(&own["reasons"]).iter().map(|reason| format!("@{}", reason["line"])).collect();
        format!(" {}:{}{lines}", own["code"].as_str().unwrap(), own["points"].as_f64().unwrap())
    };
    let score = result["score"]
        .as_f64()
        .map_or(result["status"].as_str().unwrap().to_owned(), |score| score.to_string());
    score + &list(&result["deductions"]).iter().map(deduction).collect::<String>()
}

#[track_caller]
fn assert_outcome(folder: &Folder, name: &str, source: &str, expected: &str) -> Value {
    let result = folder.result(name, source);
    assert_eq!(outcome(&result), expected, "{source}\n{result:#}");
    result
}
