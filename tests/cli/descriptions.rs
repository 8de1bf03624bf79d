//! What the `input` description does together with programs, the lock file and exports.

use crate::support::*;

const TREE: &str = "n: 2..500\nrepeat n-1\n  u: 1..n  v: 1..n\n  require tree(u, v)";
const FIRST: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n";
/// Divides, and says -1 where that leaves a remainder.
const DIVIDES: &str = "#include <stdio.h>\n\
    int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a % b ? -1 : a / b); }\n";

fn problem(description: &str, reference: &str, tables: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("judge.toml", "")
        .write("problems/p/problem.toml", format!("input = '''\n{description}\n'''\n{tables}"))
        .write("problems/p/reference.c", reference);
    folder
}

#[test]
fn a_locked_test_that_is_not_the_largest_keeps_its_bytes_until_its_line_goes() {
    let path = format!("{TREE}\n  require v == u+1");
    let folder = problem(&path, FIRST, "[[generate]]\nname = 'big'\nstyle = 'largest'\n");
    let [input, answer] =
        ["2\n1 2\n", "2\n"].map(|text| blake3::hash(text.as_bytes()).to_hex()[..32].to_owned());
    let lock = format!("version = 1\n[tests]\n\"big\" = {{ input = \"{input}\", answer = \"{answer}\" }}\n");
    folder.write("problems/p/tests.lock", &lock);
    for _ in ["made", "cached"] {
        folder.judge("gen --out made").exits(0).says("not the largest");
        assert_eq!(folder.read("made/p/big.in"), "2\n1 2\n");
    }
    assert_eq!(folder.read("problems/p/tests.lock"), lock);
    folder.judge("check -v").exits(0).says("note[not-largest]");

    folder.write("problems/p/tests.lock", "version = 1\n");
    assert!(!folder.judge("gen --out made").exits(0).stdout.contains("not the largest"));
    assert!(folder.read("made/p/big.in").starts_with("500\n1 2\n2 3\n"));
}

#[test]
fn shapes_are_made_or_refused() {
    let table = |shape: &str| format!("[[generate]]\nname = 't'\nstyle = 'largest'\nshape = '{shape}'\n");
    let folder = problem(TREE, FIRST, &table("star"));
    folder.judge("gen --out made").exits(0);
    assert_eq!(folder.read("made/p/t.in").split_whitespace().filter(|&end| end == "1").count(), 499);
    problem(TREE, FIRST, &table("dense")).judge("gen").exits(2).says("a tree cannot have the shape `dense`");
    let path = format!("{TREE}\n  require v == u+1\nrequire n > 9");
    problem(&path, FIRST, &table("star")).judge("gen").exits(2).says("found no input of the shape `star`");
}

#[test]
fn a_list_of_shapes_makes_tests_of_each() {
    let table = |keys: &str| format!("[[generate]]\nname = 't'\nstyle = 'largest'\n{keys}\n");
    let tables = table("shape = ['path', 'star']") + &table("shape = ['star']\ncount = 2");
    let folder = problem(TREE, FIRST, &tables);
    folder.judge("gen --out made").exits(0).says("4 generated tests");
    let edges_at_root = |name: &str| {
        folder.read(format!("made/p/{name}.in")).split_whitespace().filter(|&end| end == "1").count()
    };
    assert_eq!(["t-path", "t-star", "t-star-1", "t-star-2"].map(edges_at_root), [1, 499, 499, 499]);

    for (keys, words) in [("shape = []", "this empty list"), ("shape = ['path', 'starr']", "starr")] {
        problem(TREE, FIRST, &table(keys)).judge("gen").exits(2).says("problem.toml:10").says(words);
    }
}

#[test]
fn the_reference_decides_whether_an_answer_exists() {
    let description = "a: 1..100  b: 2..9\nrequire answer != \"-1\"";
    let folder = problem(description, DIVIDES, "[[generate]]\nname = 'r'\ncount = 4\n");
    folder.judge("gen --out made").exits(0);
    assert!((1..=4).all(|test| folder.read(format!("made/p/r-{test}.ans")) != "-1\n"));
    folder.write("odd.in", "7 2\n").judge("add p odd.in").exits(1).says("must not have the line `-1`");

    // It differs from the reference on every input without an answer, and on few others.
    folder.write("wrong.c", DIVIDES.replace("a % b ? -1 : a / b", "a / b + (a >= 20)"));
    let said = folder.judge("stress p wrong.c --time 20s").exits(1).stdout;
    assert!(said.contains("20 2") || said.contains("21 3"), "{said}");

    let failing = DIVIDES.replace("printf", "if (a % b) return 1; printf");
    let folder = problem("a: 1..100  b: 2..9\nrequire answer exists", &failing, "[[generate]]\nname = 'r'\n");
    folder.judge("gen").exits(0);
    folder.write("odd.in", "7 2\n").judge("add p odd.in").exits(1).says("gives no answer");
    let never = "[[generate]]\nname = 'r'\ninput = 'require answer == \"0\"'\n";
    problem("a: 1..9  b: 2..9", DIVIDES, never).judge("gen").exits(2).says("none of 100 generated inputs");
}

#[test]
fn the_validator_program_can_have_the_last_word() {
    let folder = problem("n: 1..99\nrequire validator", FIRST, "[[generate]]\nname = 'r'\ncount = 3\n");
    folder.judge("gen").exits(2).says("needs a validator program");
    folder.write("problems/p/validator.c", FIRST.replace("printf(\"%d\\n\", n)", "return n % 5"));
    folder.judge("gen --out made").exits(0);
    assert!((1..=3).all(|test| folder.read(format!("made/p/r-{test}.in")).trim().ends_with(['0', '5'])));
}

#[test]
fn an_export_carries_the_description_with_its_groups() {
    if !have("python3") {
        return;
    }
    let groups = "[[groups]]\nname = 'small'\ninput = 'n: 2..3'\n[[groups]]\nname = 'large'\n";
    let tables = "[[generate]]\nname = 'small/1'\n[[generate]]\nname = 'large/1'\n";
    let folder = problem(TREE, FIRST, &format!("{groups}{tables}"));
    folder.judge("gen").exits(0);
    folder.judge("export --to icpc").exits(0);
    let validates = |input: &str, flag: &str, code: i32| {
        let input = std::fs::File::open(folder.write("tried.in", input).path("tried.in")).unwrap();
        let validator = ["export/icpc/p/input_validators/description.py", flag];
        Said::by(folder.program("python3").args(validator).stdin(input)).exits(code);
    };
    assert!(folder.read("export/icpc/p/data/secret/01-small/testdata.yaml").contains("'01-small'"));
    validates("4\n1 2\n2 3\n2 4\n", "02-large", 42);
    validates("4\n1 2\n2 3\n2 4\n", "01-small", 43);
    validates("3\n1 2\n2 1\n", "01-small", 43);
    validates("2\n1  2\n", "01-small", 43);

    folder.judge("export --to hydro").exits(0);
    folder.judge("check export/hydro/p.zip").exits(0);
    assert!(
        crate::export::zipped(&folder, "export/hydro/p.zip", "p/testdata/config.yaml")
            .contains("validator.py")
    );

    folder.write("problems/p/tests/large/2.in", "2\n1  2\n").write("problems/p/tests/large/2.ans", "2\n");
    folder.judge("export --to icpc --force").exits(0).says("lets extra blanks pass");
    validates("2\n1  2\n", "01-small", 42);
}

#[test]
fn a_long_counted_group_is_matched_or_refused_with_the_cause() {
    let added = |pattern: &str, length| {
        let folder = problem(&format!("s: {pattern}"), "int main(void) { return 0; }\n", "");
        folder.write("long.txt", "a".repeat(length) + "\n").judge("add p long.txt")
    };
    added("(a|aaa){10000}", 20_000).exits(0);
    added("(a|aaa){10000}", 20_001).says("does not fit");
    added("(a|aa|aaaaaaa){10000}", 40_000).says("too many ways");
}
