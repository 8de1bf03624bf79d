//! `judge gen`, generated tests and their lock file.

use crate::authoring::*;
use crate::support::*;

const LOCK: &str = "problems/sum/tests.lock";
const GENERATOR: &str =
    "#include <stdio.h>\nint main(int n, char **v) { printf(\"%s %s\\n\", v[1], v[2]); return n != 3; }\n";

fn generating() -> Folder {
    let folder = sound_set();
    put(&folder, "generator.c", GENERATOR);
    configure(
        &folder,
        "[[generate]]\nname = 'random'\ncount = 2\n[[generate]]\nname = 'by/program'\nargs = '50 {seed}'\nseed = 7\n",
    );
    folder
}

#[test]
fn listed_tests_are_locked_and_then_made_on_demand() {
    let folder = generating();
    folder.judge("run sum").exits(2).says("judge gen");
    folder.judge("gen --out made").exits(0).says("3 generated tests: 3 new");
    assert_eq!(folder.read("made/sum/by/program.in") + &folder.read("made/sum/by/program.ans"), "50 7\n57\n");
    assert!(folder.read(LOCK).contains(&blake3::hash(b"50 7\n").to_hex()[..32]));
    assert!(!folder.path("problems/sum/tests/by").exists());

    std::fs::remove_dir_all(folder.cache()).unwrap();
    let before = snapshot(&folder);
    let report = folder.judge("run sum --format json").exits(0).json();
    assert_eq!(
        column(&report["results"][0]["tests"], "name"),
        ["sample/1", "1", "2", "by/program", "random-1", "random-2"]
    );
    folder.judge("check --strict --no-cache").exits(0);
    folder.judge("gen").exits(0).says("up to date");
    assert_eq!(snapshot(&folder), before);
}

#[test]
fn a_broken_reference_cannot_rewrite_its_answers() {
    let folder = generating();
    folder.judge("gen").exits(0);
    let lock = folder.read(LOCK);
    put(&folder, "reference.c", printing("a + b + (a == 50)"));
    folder.judge("run sum").exits(2).says("`by/program` now gets another answer");
    assert!(codes(&folder.report("check")).contains(&"stale-test"));
    folder.judge("gen").exits(1).says("solutions/ac/swapped.c gets WA");
    assert_eq!(folder.read(LOCK), lock);
    remove(&folder, "solutions/ac/swapped.c");
    folder.judge("gen").exits(0).says("same input but a new answer");
}

#[test]
fn a_changed_recipe_or_a_spoilt_lock_is_stale_until_gen() {
    let folder = generating();
    folder.judge("gen").exits(0);
    let spoilers = [
        ("has another input", CONFIG, "seed = 7", "seed = 8"),
        ("no longer listed", CONFIG, "count = 2", "count = 1"),
        ("write it anew", LOCK, "[tests]", "<<<<<<< HEAD"),
    ];
    for (words, file, old, new) in spoilers {
        folder.write(file, folder.read(file).replace(old, new));
        folder.judge("check").exits(1).says("stale-test").says(words);
        folder.judge("gen").exits(0);
        folder.judge("check --strict").exits(0);
    }
}

#[test]
fn styles_obey_the_bounds_of_their_group_and_their_own() {
    let folder = sound_set();
    let groups = "[[groups]]\nname = 'small'\ninput = 'a: 1..9'\n[[groups]]\nname = 'rest'\ntests = ['1', '2', 'edge-*']\n";
    let tables = "[[generate]]\nname = 'small/top'\nstyle = 'largest'\ninput = 'b: 1..20'\n[[generate]]\nname = 'edge'\nstyle = 'bounds'\n";
    configure(&folder, &format!("{groups}{tables}"));
    folder.judge("gen --out made").exits(0);
    assert_eq!(folder.read("made/sum/small/top.in"), "9 20\n");
    assert!(
        folder.read("made/sum/edge-2.in").starts_with("100 ")
            && folder.read("made/sum/edge-3.in").ends_with(" 1\n")
    );
}

#[test]
fn missing_answers_are_written_and_present_ones_never() {
    let folder = sound_set();
    put(&folder, "tests/3.in", "20 30\r\n");
    put(&folder, "tests/1.ans", "5\n");
    folder.judge("gen").exits(1).says("expected 5, got 2").says("nothing was written");
    assert_eq!(folder.read("problems/sum/tests/1.ans"), "5\n");
    put(&folder, "tests/1.ans", "2\n");
    folder.judge("gen").exits(0);
    assert_eq!(folder.read("problems/sum/tests/3.ans"), "50\n");
    assert!(!folder.path(LOCK).exists());
}

#[test]
fn faulty_recipes_are_explained_and_write_nothing() {
    let folder = generating();
    let faults = [
        ("name = 'x'\nargs = '500 1'", 1, "generated test `x`, line 1: a = 500, above 100"),
        ("name = 'x'\nargs = '1 2 3'", 3, "the generator exited with code 1"),
        ("name = 'x'\ninput = 'require a + b > 900'", 2, "found no input"),
        ("name = '1'", 2, "problem.toml:2: there is already a test `1`"),
        ("name = '../x'", 2, "no name for a test"),
        ("name = 'x'\nstyle = 'larges'", 2, "did you mean `largest`?"),
        ("name = 'x'\ncount = 2\nargs = '1 2'", 2, "{seed}"),
        ("name = 'x'\ninput = 'c: 1..2'", 2, "problem.toml:4: `input`, column 1: unknown name `c`"),
    ];
    for (table, code, words) in faults {
        configure(&folder, &format!("[[generate]]\n{table}\n"));
        folder.judge("gen").exits(code).says(words);
        assert!(!folder.path(LOCK).exists());
    }
}

#[test]
fn a_written_answer_belongs_to_its_input_however_that_is_spelt() {
    let folder = sound_set();
    put(&folder, "tests/input7.txt", "3 4\n");
    put(&folder, "tests/output7.txt", "7\n");
    put(&folder, "tests/input8.txt", "4 4\n");
    folder.judge("gen").exits(0);
    folder.judge("check --strict").exits(0).says("5 tests");
}

#[test]
fn a_program_that_disagrees_everywhere_is_one_finding() {
    let folder = generating();
    put(&folder, "solutions/ac/zero.c", printing("0"));
    assert_eq!(codes(&folder.judge("gen --format json").exits(1).json()), ["solutions-disagree"]);
    folder.judge("gen").says("and fails 5 more tests");
}

#[test]
fn a_broken_reference_is_one_finding_with_generated_tests_too() {
    let folder = Folder::new();
    folder
        .write("problem.toml", "input = 'n: 1..9'\n[[generate]]\nname = 'made'\n")
        .write("reference.c", "broken");
    let report =
        folder.write("1.in", "1\n").write("1.ans", "1\n").judge("check --format json").exits(1).json();
    assert_eq!(
        codes(&report).iter().filter(|code| ["reference-fails", "judge-error"].contains(code)).count(),
        1
    );
    folder
        .write("problem.toml", "[[groups]]\nname = 'a'\nscore = 30")
        .judge("check")
        .exits(2)
        .says("as `points`");
}
