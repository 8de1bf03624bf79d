//! The cache saves time and never changes a result.

use std::fs;

use crate::support::*;

fn first_test(folder: &Folder, args: &str) -> (String, bool) {
    let test = folder.report(args)["results"][0]["tests"][0].clone();
    (test["verdict"].as_str().unwrap_or("CE").to_owned(), test["cached"] == true)
}

#[test]
fn whatever_a_result_depends_on_makes_it_stale() {
    let folder = Folder::sum();
    let source = "#include <stdio.h>\n#include \"extra.h\"\n#ifndef FLAG\n#define FLAG 0\n#endif\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d  \\n\", a + b + EXTRA + FLAG); }";
    folder.write("a.c", source).write("extra.h", "#define EXTRA 0");
    let changes = [
        ("1.in", "1 2\n", "AC"),
        ("extra.h", "#define EXTRA 1", "WA"),
        ("1.ans", "4\n", "AC"),
        ("judge.toml", "[languages.c]\nflags = '-DFLAG=1'", "WA"),
        ("1.in", "1 1\n", "AC"),
        ("problem.toml", "compare = 'exact'", "WA"),
        ("problem.toml", "[limits]\noutput = '2B'", "OLE"),
        ("problem.toml", "", "AC"),
        ("checker.c", "int main(void) { return 1; }", "WA"),
        ("checker.c", "int main(void) { return 0; }", "AC"),
    ];
    for (file, content, verdict) in changes {
        folder.write(file, content);
        assert_eq!(first_test(&folder, "run a.c").0, verdict, "after {file}");
        assert_eq!(first_test(&folder, "run a.c"), (verdict.to_owned(), true), "after {file}");
        assert_eq!(first_test(&folder, "run a.c --no-cache"), (verdict.to_owned(), false));
    }
    for flags in ["--time-factor 2", "--sandbox off"] {
        assert!(!first_test(&folder, &format!("run a.c {flags}")).1, "{flags}");
    }
    assert!(first_test(folder.write("renamed.c", source), "run renamed.c").1);
}

#[test]
fn a_large_answer_that_changes_in_place_is_read_again() {
    let folder = Folder::sum();
    let answer = |digit| folder.write("1.ans", format!("{digit}{}", " ".repeat(2 << 20)));
    answer(3).write("a.c", SUM_C);
    // Only the hash of a file that has been left alone for a while is remembered.
    std::thread::sleep(std::time::Duration::from_millis(3100));
    assert_eq!([first_test(&folder, "run a.c").1, first_test(&folder, "run a.c").1], [false, true]);
    let written = fs::metadata(folder.path("1.ans")).unwrap().modified().unwrap();
    fs::File::open(answer(4).path("1.ans")).unwrap().set_modified(written).unwrap();
    assert_eq!(first_test(&folder, "run a.c"), ("WA".to_owned(), false));
}

#[test]
fn a_header_that_is_installed_or_edited_makes_results_stale() {
    let (folder, system) = (Folder::sum(), Folder::new());
    let headers = system.path("");
    folder.write("judge.toml", format!("[languages.c]\nflags = ['-I', {headers:?}]\nread = [{headers:?}]"));
    folder.write("a.c", "#include <stdio.h>\n#include <course.h>\nint main(void) { puts(ANSWER); }");
    assert_eq!(first_test(&folder, "run a.c").0, "CE");
    for (answer, verdict) in [("3", "AC"), ("44", "WA")] {
        system.write("course.h", format!("#define ANSWER \"{answer}\""));
        assert_eq!(first_test(&folder, "run a.c").0, verdict);
    }
}

#[test]
fn no_cache_stores_no_result_and_a_je_is_never_stored() {
    let folder = Folder::sum();
    first_test(folder.write("a.c", SUM_C), "run a.c --no-cache");
    assert!(!first_test(&folder, "run a.c").1);
    first_test(folder.write("checker.c", "int main(void) { return 3; }"), "run a.c");
    assert_eq!(first_test(&folder, "run a.c"), ("JE".to_owned(), false));
}

#[test]
fn the_cache_keeps_to_its_size_and_clean_empties_it() {
    let folder = Folder::sum();
    let size = || -> u64 {
        folder.files_in(&folder.cache()).iter().map(|file| file.metadata().unwrap().len()).sum()
    };
    folder.write("judge.toml", "cache_size = '2MiB'");
    for number in 0..6 {
        assert_verdict(&folder.result("a.c", format!("{SUM_C}// {number}")), "AC");
        assert!((1..=2 << 20).contains(&size()));
    }
    fs::write(folder.cache().join("mine.txt"), "1").unwrap();
    folder.judge("clean").exits(0).says("removed");
    assert_eq!(size(), 1, "only the user's own file is left");
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_time() {
    let folder = Folder::sum();
    fs::write(folder.cache(), "a file in the way").unwrap();
    folder.write("a.c", SUM_C).judge("run a.c").exits(0).says("warning[cache-unwritable]");
}
