//! Files that are saved in odd ways, damaged, or large: each gives the clean file's result, or names the cause.

use base64::Engine;

use crate::support::{Folder, assert_verdict, column};

const PRINTS_WORDS: &str = "#include <stdio.h>\nint main(void) { FILE *words = fopen(\"words.txt\", \"rb\"); \
    for (int byte; (byte = fgetc(words)) != EOF;) printf(\"%02x\", byte); }\n";

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat()
}

#[test]
fn provided_text_is_cleaned_as_an_input_is() {
    let folder = Folder::new();
    folder.write("tests/sample/1.in", "");
    let gives = |settings: &str, saved: &[u8], read: &[u8]| {
        folder.write("problem.toml", settings).write("provided/words.txt", saved);
        assert_verdict(&folder.write("tests/sample/1.ans", hex(read)).result("a.c", PRINTS_WORDS), "AC");
    };
    let (clean, gbk, windows) = ("迷 7\n".as_bytes(), b"\xc3\xd4 7\r\n", "\u{feff}迷 7\r\n");
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    gives("", &utf16, clean);
    gives("encoding = 'gbk'", gbk, clean);
    gives("raw = true", windows.as_bytes(), windows.as_bytes());
    gives("", b"\x01\r\n", b"\x01\r\n");
    assert!(!folder.judge("run a.c").stdout.contains("not UTF-8"));
    gives("", gbk, gbk);
    folder.judge("run a.c").says("`words.txt` is not UTF-8");

    // A run with a folder of its own gets copies, and so does a student with a kit.
    folder.write("tests/sample/1.toml", "args = ['a']");
    gives("", windows.as_bytes(), clean);
    folder.write("reference.c", format!("{PRINTS_WORDS}// The teacher's.\n"));
    folder.judge("kit --out ../kit").exits(0);
    folder.judge(&format!("-C ../kit run {}", folder.path("a.c").display())).exits(0);

    folder.write("provided/.cargo-checksum.json", "{}");
    gives("", windows.as_bytes(), windows.as_bytes());
}

#[test]
fn binary_data_keeps_its_bytes_however_much_it_looks_like_text() {
    // The scores 85, 90 and 80 of two bytes each, and a cipher text without a zero.
    for data in [&b"U\0Z\0P\0"[..], b"\x11\r\n\x05"] {
        for place in ["provided", "tests/1.files"] {
            let folder = Folder::new();
            folder.write("tests/1.in", "").write("tests/1.ans", hex(data));
            assert_verdict(
                &folder.write(format!("{place}/words.txt"), data).result("a.c", PRINTS_WORDS),
                "AC",
            );
        }

        let folder = Folder::new();
        folder.write("tests/1.in", "").write("tests/1.ans", "").write("tests/1.expected/made.dat", data);
        for (written, verdict) in [(data.to_vec(), "AC"), ([data, b" "].concat(), "WA")] {
            let (size, bytes) = (written.len(), format!("{written:?}").replace('[', "{").replace(']', "}"));
            let source = format!(
                "#include <stdio.h>\nchar all[] = {bytes};\nint main(void) {{ fwrite(all, 1, {size}, fopen(\"made.dat\", \"wb\")); }}\n"
            );
            assert_verdict(&folder.result("a.c", source), verdict);
        }
    }
}

#[test]
fn provided_data_may_be_larger_than_any_source() {
    let folder = Folder::new();
    let table = b"\x00\xff\r\n".repeat(5 << 20);
    let counts = "#include <stdio.h>\nint main(void) { FILE *table = fopen(\"table.bin\", \"rb\"); \
        fseek(table, 0, SEEK_END); printf(\"%ld\", ftell(table)); }\n";
    // The second test runs in a folder of its own.
    folder.write("problem.toml", "").write("tests/2.toml", "args = ['a']");
    for test in ["1", "2"] {
        folder.write(format!("tests/{test}.in"), "");
        folder.write(format!("tests/{test}.ans"), table.len().to_string());
    }
    folder.write("provided/table.bin", &table);
    assert_verdict(&folder.result("a.c", counts), "AC");
}

#[test]
fn results_that_cannot_be_read_whole_await_review() {
    let folder = Folder::new();
    // A program's comment says what the suite quotes in its second case.
    let script = r#"{
        echo '<testsuite><testcase name="a"/>'
        printf '<testcase name="b"><system-out>'
        eval "$(sed -n 's|^//||p' *.c)"
        echo '</system-out></testcase><testcase name="c"/></testsuite>'
    } > out.xml"#;
    let printing = |command: &str| format!("int main(void) {{}}\n//{command}\n");
    folder.write("provided/test.sh", script).write("reference.c", printing("echo fine"));
    let suite = "[suite]\ncommand = 'sh test.sh'\nresults = 'out.xml'\n";
    for settings in [suite.to_owned(), format!("{suite}alone = 'sh test.sh'\n")] {
        folder.write("problem.toml", settings);
        assert_verdict(&folder.result("a.c", printing("echo '1 &lt; 2'")), "AC");
        for (command, cause) in
            [("echo '1 < 2 & 3'", "no valid XML at line"), ("yes | head -c 17000000", "larger than 16 MiB")]
        {
            let result = folder.result("a.c", printing(command));
            assert_eq!(result["status"], "review", "{result}");
            assert!(result.to_string().contains(cause), "{result}");
        }
    }
    folder.write("reference.c", printing("echo '1 < 2'"));
    folder.judge("run a.c").exits(3).says("no valid XML at line");
}

#[test]
fn a_statement_is_limited_by_its_text_and_not_by_its_pictures() {
    let folder = Folder::sum();
    let picture = |size: usize| {
        let bytes = [b"\x89PNG\r\n\x1a\n".to_vec(), vec![0; size]].concat();
        format!("![](data:image/png;base64,{})\n\n", base64::engine::general_purpose::STANDARD.encode(bytes))
    };
    folder.write("problem.toml", "").write("statement.md", [1_600_000, 20, 30, 20].map(picture).concat());
    folder.judge("statement --out pages").exits(0);
    assert_eq!(folder.read("pages/booklet.html").matches("<img ").count(), 4);

    folder.write("statement.md", "A word.\n".repeat(300_000));
    folder.judge("statement --out pages").exits(2).says("the statement has more than 2 MiB of text");
}

#[test]
fn a_word_that_a_counted_group_splits_in_many_ways_is_counted_exactly() {
    let folder = Folder::new();
    folder.write("problem.toml", "input = 's: ([a-z]{1..9}[,]?){6000}'");
    let with_commas = |count: usize| "ab,".repeat(count);
    for (name, word) in [("1", "a".repeat(30_000)), ("2", with_commas(6000)), ("3", with_commas(6001))] {
        folder.write(format!("tests/{name}.in"), word + "\n").write(format!("tests/{name}.ans"), "1\n");
    }
    let report = folder.report("check");
    let errors = report["findings"].as_array().unwrap().iter().filter(|own| own["severity"] == "error");
    let errors: Vec<String> = errors.map(ToString::to_string).collect();
    assert!(matches!(&errors[..], [only] if only.contains("3.in") && !only.contains("steps")), "{errors:?}");
}

#[test]
fn a_random_test_that_fell_to_a_tiny_size_is_named() {
    let folder = Folder::new();
    folder.write("reference.c", "int main(void) {}\n");
    let is_named = |rules: &str| {
        let input = format!("n: 2..2000\na[n]: 1..10^9\n{rules}");
        folder
            .write("problem.toml", format!("input = '''\n{input}'''\n[[generate]]\nname = 'r'\ncount = 4\n"));
        column(&folder.report("gen")["findings"], "code").contains(&"tiny-random".to_owned())
    };
    assert!(!is_named(""));
    let rules = "require sum(a) < 10^9 or n < 40\nrequire sum(a*a) % 1009 == 7\n";
    assert!(is_named(rules));
    assert!(is_named(rules), "from the cache");
}
