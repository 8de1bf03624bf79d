//! What counts as alike, and what does not.

use serde_json::json;

use super::{class, flagged};
use crate::support::*;

/// A Python function of about 150 words, another for each seed.
fn random_function(name: &str, seed: u64) -> String {
    let mut chance = fastrand::Rng::with_seed(seed);
    let mut line = |_| {
        let [x, y, z] = [(); 3].map(|()| chance.choice(["a", "b", "c"]).unwrap());
        let [first, second] = [(); 2].map(|()| chance.choice(["+", "-", "*", "%", "//", "^"]).unwrap());
        let call = chance.choice(["abs", "int", "round", "hash"]).unwrap();
        format!("    {x} = {call}({y} {first} {}) {second} {z}\n", chance.u8(..40))
    };
    format!(
        "def {name}(a, b, c):\n{}    return a, b, c\nprint({name}(1, 2, 3))\n",
        String::from_iter((0..16).map(&mut line))
    )
}

#[test]
fn a_copy_is_flagged_in_every_language_whatever_its_disguise() {
    let folder = Folder::new();
    let languages = ["c", "cpp", "java", "py", "rs", "go", "js"];
    for language in languages {
        for kind in ["original", "copy"] {
            let source = format!("tests/fixtures/disguises/{kind}.{language}");
            folder.copy(&source, &format!("hw/{kind}-{language}/main.{language}"));
        }
    }
    let report = folder.report("similar hw");
    let mut expected = languages.map(|language| format!("hw copy-{language} original-{language}"));
    expected.sort();
    assert_eq!(flagged(&report), expected);
    for pair in report["pairs"].as_array().unwrap() {
        assert!(pair["similarity"].as_f64().unwrap() > 0.85, "{pair:#}");
    }
}

#[test]
fn a_pair_comes_with_its_passages_and_its_evidence() {
    let folder = class();
    let report = folder.report("similar hw4");
    assert_eq!(flagged(&report), ["hw4 1001 1004"]);
    let (evidence, passages) = (&report["pairs"][0]["evidence"], &report["pairs"][0]["passages"]);
    assert_eq!(column(evidence, "kind"), ["unused-function", "misspelling", "comment"]);
    assert_eq!((&evidence[0]["a"], &evidence[0]["b"]), (&json!("show_all"), &json!("debug")));
    assert_eq!((&evidence[1]["text"], &evidence[1]["usual"]), (&json!("previus"), &json!("previous")));
    let reading =
        json!({ "a": { "file": 0, "first": 23, "last": 24 }, "b": { "file": 0, "first": 4, "last": 5 } });
    assert!(passages.as_array().unwrap().contains(&reading), "{passages:#}");

    let all = folder.report("similar hw4 --all");
    let similarities: Vec<f64> =
        column(&all["pairs"], "similarity").iter().map(|own| own.parse().unwrap()).collect();
    assert_eq!((similarities.len(), flagged(&all)), (15, flagged(&report)));
    assert!(similarities.is_sorted_by(|a, b| a >= b) && similarities[1] < 0.3, "{similarities:?}");
    folder.judge("similar hw4 --locale zh").exits(0).says("1001 与 1004").says("写作 `previus`");
}

#[test]
fn a_copy_may_be_spread_over_several_files() {
    let folder = class();
    let source = folder.read("hw4/1004/runs.py");
    let (functions, main) = source.split_at(source.find("ans =").unwrap());
    folder
        .write("hw4/1004/tools.py", functions)
        .write("hw4/1004/runs.py", format!("from tools import *\n{main}"));
    let report = folder.report("similar hw4");
    assert_eq!(flagged(&report), ["hw4 1001 1004"]);
    assert_eq!(report["pairs"][0]["evidence"][0]["lines"]["b"]["file"], 1);
}

#[test]
fn starter_code_does_not_count_nor_what_much_of_the_class_has() {
    let folder = class();
    let given = [1, 2, 3].map(|seed| random_function(&format!("given{seed}"), seed)).concat();
    folder.write("starter/runs.py", &given);
    let add_it = |student: &str| {
        let path = format!("hw4/{student}/runs.py");
        folder.write(&path, given.clone() + &folder.read(&path));
    };
    ["1002", "1003"].into_iter().for_each(add_it);
    assert_eq!(flagged(&folder.report("similar hw4")), ["hw4 1001 1004", "hw4 1002 1003"]);
    assert_eq!(flagged(&folder.report("similar hw4 --starter starter")), ["hw4 1001 1004"]);
    ["1001", "1005", "1006"].into_iter().for_each(add_it);
    assert_eq!(flagged(&folder.report("similar hw4")), ["hw4 1001 1004"]);

    folder.write("empty/notes.txt", "Good luck.");
    folder.judge("similar hw4 --starter empty").exits(2).says("no source code");
    folder.judge("similar hw4 --starter absent").exits(2).says("absent: cannot read it: no such file");
}

#[test]
fn a_task_so_small_that_honest_solutions_coincide_flags_nobody() {
    let folder = Folder::new();
    folder.write("hw/1001/sum.c", SUM_C).write("hw/1002/sum.c", SUM_C);
    for student in 1003..1008 {
        folder.write(format!("hw/{student}/sum.c"), SUM_C.replace("%ld", "%d").replace("long", "int"));
    }
    folder.judge("similar hw").exits(0).says("honest solutions coincide");
    let report = folder.report("similar hw");
    assert_eq!((&report["pairs"], &report["comparisons"][0]["too_small"]), (&json!([]), &json!(true)));
}

#[test]
fn short_programs_that_often_coincide_flag_nobody_either() {
    let folder = Folder::new();
    let flagged_among = |students: u64| {
        // Each way to solve it is found by two students.
        for student in 0..students {
            let whole = random_function("f", student / 2);
            let start: Vec<&str> = whole.lines().take(7).collect();
            folder.write(format!("hw/s{student}/main.py"), start.join("\n") + "\n    return a, b, c\n");
        }
        let report = folder.report("similar hw");
        (flagged(&report).len(), column(&report["findings"], "code"))
    };
    assert_eq!(flagged_among(4), (2, vec![]));
    assert_eq!(flagged_among(10), (0, vec!["too-small".to_owned()]));
}

#[test]
fn the_index_finds_the_copies_in_a_class_too_large_to_compare_in_full() {
    let folder = Folder::new();
    for student in 0..120 {
        // Fifteen pass one program round, and two another.
        let seed = if student % 8 == 0 {
            0
        } else if student == 111 {
            7
        } else {
            student
        };
        folder.write(format!("hw/s{student:03}/main.py"), random_function(&format!("f{student}"), seed));
    }
    let report = folder.report("similar hw");
    let clusters = report["comparisons"][0]["clusters"].as_array().unwrap();
    let members: Vec<Vec<String>> = clusters.iter().map(|own| column(&own["members"], "student")).collect();
    let ring: Vec<String> = (0..120).step_by(8).map(|student| format!("s{student:03}")).collect();
    assert_eq!(members, [ring, vec!["s007".to_owned(), "s111".to_owned()]]);
}

#[test]
fn a_language_without_a_grammar_is_compared_word_by_word() {
    let folder = Folder::new();
    for (student, seed) in [(1001, 1), (1002, 2), (1003, 3), (1004, 2)] {
        folder.write(format!("hw/{student}/main.pas"), random_function("f", seed));
    }
    assert_eq!(flagged(&folder.report("similar hw")), ["hw 1002 1004"]);
}

#[test]
fn code_that_is_shut_off_hides_no_copy() {
    let folder = Folder::new();
    folder.copy("tests/fixtures/disguises/original.c", "hw/1001/main.c");
    let original = folder.read("hw/1001/main.c");
    let (start, end) = original.split_at(original.rfind("return").unwrap());
    let shut_off =
        "\n#if 0\nputs(\"old\"); while (rand() % 17) putchar(97);\n#endif\nif (1 > 2) exit(time(0) / 60);\n";
    folder.write(
        "hw/1002/main.c",
        format!("#if 0\nint table[] = {{3, 5}};\n#else\n{start}{shut_off}{end}\n#endif\n"),
    );
    assert_eq!(folder.report("similar hw")["pairs"][0]["similarity"], 1.0);
}

#[test]
fn a_program_that_most_of_the_class_hands_in_is_mentioned() {
    let folder = Folder::new();
    for (student, seed) in (1001..).zip([1, 2, 2, 2, 2, 2, 3]) {
        // One has changed a line.
        let program = random_function(&format!("f{student}"), seed);
        let changed = if student == 1004 { "return c" } else { "return a, b, c" };
        folder.write(format!("hw/{student}/main.py"), program.replace("return a, b, c", changed));
    }
    let report = folder.report("similar hw --out results");
    assert_eq!(report["comparisons"][0]["widespread"], json!(["1002", "1003", "1004", "1005", "1006"]));
    assert_eq!(
        (flagged(&report), column(&report["findings"], "code")),
        (vec![], vec!["widespread".to_owned()])
    );
    let page = folder.read("results/similar.html");
    assert!(page.contains("5 of the 7 programs") && !page.contains("No pair stands out"));
    folder.judge("similar hw").exits(0).says("5 of the 7 programs");

    folder.write("given/main.py", random_function("f", 2));
    assert!(folder.report("similar hw --starter given")["comparisons"][0]["widespread"].is_null());
    assert!(class().report("similar hw4")["comparisons"][0]["widespread"].is_null());
}
