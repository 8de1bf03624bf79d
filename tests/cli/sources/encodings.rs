//! A source's strings mean what their author saw, whatever was guessed.

use encoding_rs::{BIG5, GBK, WINDOWS_1251, WINDOWS_1252};

use crate::support::*;

/// A problem whose input is `word`, and whose answer is 1.
fn asking_for(word: &str) -> Folder {
    let folder = Folder::new();
    folder.write("1.in", word).write("1.ans", "1");
    folder
}

/// Prints 1 if the input is `word`.
fn comparing(word: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <string.h>\nint main(void) {{ char s[99]; scanf(\"%s\", s); printf(\"%d\", !strcmp(s, \"{word}\")); }}\n"
    )
}

#[test]
fn a_short_string_is_read_as_it_was_written() {
    // In GBK, 元 is also valid UTF-8, and 誠 ends in a backslash.
    let words =
        [(GBK, "是"), (GBK, "无解"), (GBK, "5元"), (GBK, "誠"), (WINDOWS_1252, "Größe"), (WINDOWS_1252, "é")];
    for (encoding, word) in words {
        assert_verdict(&asking_for(word).result("a.c", encoding.encode(&comparing(word)).0), "AC");
    }
    for word in ["是", "5元"].into_iter().filter(|_| have("python3")) {
        let source = format!("print(int(input() == '{word}'))");
        assert_verdict(&asking_for(word).result("a.py", GBK.encode(&source).0), "AC");
    }
    assert_verdict(&asking_for("是").result("a.c", GBK.encode(&comparing("否")).0), "WA");
}

#[test]
fn a_garbled_reading_earns_a_wrong_program_nothing() {
    let folder = asking_for("正确");
    let inverted = comparing("正确").replace("!strcmp", "!!strcmp");
    assert_verdict(&folder.result("a.c", &inverted), "WA");
    assert_verdict(&folder.result("a.c", GBK.encode(&inverted).0), "WA");
    assert_verdict(&asking_for("é").result("a.c", inverted.replace("正确", "é")), "WA");
    for source in ["x，y = 1, 2\nprint(1)", "x\u{a0}= 1\nprint(1)"].into_iter().filter(|_| have("python3")) {
        assert_verdict(&folder.result("a.py", source), "CE");
    }
}

#[test]
fn a_single_run_uses_the_reading_that_fits() {
    let folder = asking_for("5元");
    folder.write("a.c", GBK.encode(&comparing("5元")).0);
    assert_eq!(folder.judge("run a.c --input 1.in").exits(0).stdout, "1");
}

#[test]
fn a_checker_is_read_as_its_problem_says_or_shows() {
    let words = [(GBK, "否"), (GBK, "有"), (GBK, "无解"), (GBK, "5元"), (BIG5, "是")];
    for (encoding, word) in words {
        let folder = asking_for("");
        folder.write("1.ans", if word == "5元" { word } else { "" });
        folder.write("problem.toml", if encoding == BIG5 { "encoding = 'big5'" } else { "" });
        let checker = format!(
            "#include <stdio.h>\n#include <string.h>\nint main(int n, char **a) {{ char s[99]; \
             fscanf(fopen(a[2], \"r\"), \"%s\", s); return strcmp(s, \"{word}\") != 0; }}"
        );
        folder.write("checker.c", encoding.encode(&checker).0);
        assert_verdict(&folder.result("a.c", format!("int main(void) {{ puts(\"{word}\"); }}")), "AC");
    }
}

#[test]
fn a_comment_decides_nothing() {
    let folder = asking_for("完成");
    for comment in [&b"/* caf\xe9 */\n"[..], &GBK.encode("// 这是一段很长的注释，说明程序的用途\n").0]
    {
        folder.write("a.c", [comment, comparing("完成").as_bytes()].concat());
        let report = folder.report("run a.c");
        assert_verdict(&report["results"][0], "AC");
        assert!(!report.to_string().contains("guessed-encoding"), "{report:#}");
    }
    let ends_in_a_backslash = "#include <stdio.h>\nint main(void) { // 誠\nputs(\"1\");\n}";
    assert_verdict(&folder.result("a.c", GBK.encode(ends_in_a_backslash).0), "AC");
}

#[test]
fn a_program_may_count_on_the_bytes_of_its_strings() {
    let source = "#include <stdio.h>\nint main(void) { printf(\"%d\", sizeof \"是\" == 3); }";
    assert_verdict(&asking_for("").result("a.c", GBK.encode(source).0), "AC");
}

#[test]
fn a_guess_is_named_and_can_be_overruled() {
    let folder = asking_for("是");
    folder.write("a.c", BIG5.encode(&comparing("是")).0);
    folder.judge("run a.c").says("a.c: this file was read as").says("--encoding");
    let stated = folder.judge("run a.c --encoding big5").exits(0);
    assert!(!(stated.stdout + &stated.stderr).contains("guess"));
}

#[test]
fn a_coding_line_counts_unless_the_file_belies_it() {
    if have("python3") {
        let source =
            |label| format!("#!/usr/bin/python3\n# -*- coding: {label} -*-\nprint(int(input() == 'Да'))");
        let folder = asking_for("Да");
        assert_verdict(&folder.result("a.py", WINDOWS_1251.encode(&source("cp1251")).0), "AC");
        assert_verdict(&folder.result("a.py", source("cp1251")), "AC");
        assert_verdict(&folder.result("a.py", GBK.encode(&source("utf-8")).0), "AC");
    }
}
