//! `judge add`.

use crate::authoring::*;
use crate::support::*;

fn typed(folder: &Folder, args: &str, input: &str) -> Said {
    std::fs::write(folder.tmp().join("typed"), input).unwrap();
    Said::by(folder.command(args).stdin(std::fs::File::open(folder.tmp().join("typed")).unwrap()))
}

fn stored(folder: &Folder, name: &str) -> [String; 2] {
    ["in", "ans"].map(|extension| folder.read(format!("problems/sum/tests/{name}.{extension}")))
}

#[test]
fn a_new_test_is_cleaned_answered_and_weighed() {
    let folder = sound_set();
    folder.write(CONFIG, "input = 'a: 0..100  b: 1..100'").write("零 zero.txt", "\u{feff}0   7 \r\n\r\n");
    put(&folder, "solutions/wa/no-zero.c", printing("a ? a + b : 0"));
    put(&folder, "solutions/wa/absolute.c", printing("a < 0 ? b - a : a + b"));
    folder
        .judge("add sum '零 zero.txt'")
        .exits(0)
        .says("its answer is 7")
        .says("catches 2 of 3 wrong solutions: wa/no-zero.c (WA, which no other test catches), wa/product.c (WA)")
        .says("is the first to reach a = 0")
        .says("each of 3 tests is worth 33.33 points, down from 50");
    assert_eq!(stored(&folder, "零 zero"), ["0 7\n", "7\n"]);
}

#[test]
fn standard_input_takes_the_next_number_and_a_sample_its_folder() {
    let folder = sound_set();
    typed(&folder, "add sum", "5 6").exits(0);
    typed(&folder, "-C problems/sum add - --sample", "7 8").exits(0).says("carries no points");
    typed(&folder, "add sum --name nines", "9 9").exits(0);
    assert_eq!([stored(&folder, "3"), stored(&folder, "sample/2")], [["5 6\n", "11\n"], ["7 8\n", "15\n"]]);
    assert_eq!(stored(&folder, "nines"), ["9 9\n", "18\n"]);
    typed(&folder, "add sum", "").exits(2).says("standard input is empty");
    folder.judge("check --strict").exits(0);
}

#[test]
fn a_folder_is_taken_test_by_test_and_no_file_is_replaced() {
    let folder = sound_set();
    folder
        .write("new/1.in", "3 4\n")
        .write("new/1.OUT", "7")
        .write("new/2.in", "3  4")
        .write("new/3.in", "3 0\n");
    folder.write("new/._1.in", "litter").write("new/old.in", "100 100\r\n");
    let report = folder.judge("add sum new --format json").exits(1).json();
    assert_eq!(codes(&report), ["duplicate-test", "invalid-input", "duplicate-test"]);
    assert_eq!([stored(&folder, "1"), stored(&folder, "3")], [["1 1\n", "2\n"], ["3 4\n", "7\n"]]);
    assert_eq!(std::fs::read_dir(folder.path("problems/sum/tests")).unwrap().count(), 7);
}

#[test]
fn a_refused_duplicate_or_dry_test_leaves_nothing_behind() {
    let folder = sound_set();
    put(&folder, "solutions/ac/not-13.c", printing("a == 13 ? 0 : a + b"));
    put(&folder, "reference.c", c_program("if (a == 66) return 1; printf(\"%ld\\n\", a + b);"));
    put(&folder, "validator.c", c_program("return a == 42;"));
    folder.write("wrong.in", "2 3\n").write("wrong.ans", "6\n").write("bad.in", "1 2\n3\n");
    let before = snapshot(&folder);
    folder
        .judge("add sum bad.in --sample")
        .exits(1)
        .says("bad.in:2:1: expected the end of the input, found `3`");
    folder
        .judge("add sum wrong.in wrong.ans")
        .exits(1)
        .says("the supplied answer differs")
        .says("expected 6, got 5");
    typed(&folder, "add sum", "13 1").exits(1).says("solutions/ac/not-13.c gets WA");
    typed(&folder, "add sum", "66 1").exits(1).says("the reference gets RE");
    typed(&folder, "add sum", "42 1").exits(1).says("standard input: validator.c refuses it");
    typed(&folder, "add sum", "1  1").exits(0).says("test `1` has the same input");
    typed(&folder, "add sum --dry-run", "8 1").exits(0).says("would be added").says("its answer is 9");
    folder.judge("add sum missing.in").exits(2);
    folder.judge("add sum wrong.ans").exits(2).says("belongs to none of the inputs");
    assert_eq!(snapshot(&folder), before);
}

#[test]
fn groups_place_a_test_by_name_or_by_their_bounds() {
    let folder = sound_set();
    let small = "[[groups]]\nname = 'small'\ntests = ['1', 'small/*']\npoints = 40\ninput = 'a: 1..9'\n";
    configure(
        &folder,
        &format!(
            "{small}[[groups]]\nname = 'large'\ntests = ['2', 'small/*', 'large-*']\npoints = 60\nscore = 'sum'"
        ),
    );
    typed(&folder, "add sum", "9 9")
        .exits(0)
        .says("group `small` keeps its 40 points")
        .says("a = 9 in group `small`");
    typed(&folder, "add sum", "10 9")
        .exits(0)
        .says("in group `large`, each of 3 tests is worth 20 points, down from 30");
    typed(&folder, "add sum --group large", "2 9").exits(0);
    typed(&folder, "add sum --group small", "11 9").exits(1).says("a = 11, above 9 (group `small`)");
    typed(&folder, "add sum --group smal", "3 9").exits(2).says("did you mean `small`?");
    assert_eq!(
        ["small/1", "large-1", "large-2"].map(|name| stored(&folder, name)[1].clone()),
        ["18\n", "19\n", "11\n"]
    );
    folder.judge("check --strict").exits(0);
}

#[test]
fn without_a_reference_a_supplied_answer_is_enough() {
    let folder = Folder::new();
    folder.write("sum/1.in", "1 2\n").write("sum/1.ans", "3\n").write("x.in", "2 2\n").write("four", "4");
    folder.judge("add sum x.in").exits(1).says("no reference");
    folder.judge("add sum x.in --answer four").exits(0);
    assert_eq!(folder.read("sum/x.ans"), "4\n");
}

#[test]
fn an_empty_list_keeps_its_line() {
    let folder = Folder::new();
    folder.write("problem.toml", "input = '''\nn: 0..5\na[n]: 1..9\n'''").write("reference.c", printing("0"));
    typed(&folder, "add", "0").exits(0);
    assert_eq!(folder.read("tests/1.in"), "0\n\n");
}

#[test]
fn a_statement_gives_its_samples() {
    let folder = sound_set();
    let sample =
        |input, output| format!("### 样例输入\n```\n{input}\n```\n### 样例输出\n```\n{output}\n```\n");
    put(&folder, "statement.md", [sample("1 2", 3), sample("4 5", 9), sample("6 7", 14)].concat());
    let report = folder.judge("check --format json").exits(1).json();
    assert_eq!(codes(&report), ["sample-mismatch"; 2]);
    folder.judge("check").says("`judge add sum problems/sum/statement.md` adds it");
    folder
        .judge("-C problems/sum add statement.md")
        .exits(1)
        .says("statement.md:18:")
        .says("expected 14, got 13");
    assert_eq!(stored(&folder, "sample/2"), ["4 5\n", "9\n"]);
    configure(&folder, "[[groups]]\nname = 'all'\ntests = ['1', '2']");
    folder.judge("-C problems/sum add statement.md --group all").exits(2).says("take no --group");
    folder.write("notes.md", "# Sum\n").judge("add sum notes.md").exits(2).says("shows no sample");
}

#[test]
fn a_folder_may_spell_its_tests_as_a_problem_may() {
    let folder = sound_set();
    folder.write("new/input7.txt", "3 4\n").write("new/output7.txt", "7\n");
    folder.write("bare/x.txt", "5 4\n").write("bare/x.ans", "9\n").write("bare/y.txt", "6 4\n");
    folder.judge("add sum new bare").exits(0);
    assert_eq!(["7", "x", "y"].map(|name| stored(&folder, name)[1].clone()), ["7\n", "9\n", "10\n"]);
    folder.judge("add sum new/input7.txt new/output7.txt").exits(2).says("name it with --answer");
    folder.write("new/output8.txt", "8\n").judge("add sum new").exits(2).says("this answer has no input");
}

#[test]
fn without_a_description_what_is_plainly_no_input_is_refused() {
    let folder = sound_set();
    folder.write(CONFIG, "").write("tests.zip", "PK");
    let before = snapshot(&folder);
    typed(&folder, "add sum", "1 2\n3\u{a0}4").exits(1).says("standard input:2").says("no-break space");
    typed(&folder, "add sum", "3\u{3000}4").exits(1).says("full-width space");
    typed(&folder, "add sum", "PK\x03\x04\x14\x01\x02\x03\0\0\0\0").exits(1).says("not a text file");
    typed(&folder, "add sum", " \n").exits(1).says("this file is empty");
    folder.judge("add sum tests.zip").exits(2).says("unpack it");
    assert_eq!(snapshot(&folder), before);
}

#[test]
fn a_name_and_a_sample_follow_the_problems_own_ways() {
    let folder = sound_set();
    std::fs::rename(folder.path("problems/sum/tests/sample"), folder.path("problems/sum/tests/Samples"))
        .unwrap();
    typed(&folder, "add sum --sample --name big.in", "9 9").exits(0);
    assert_eq!(stored(&folder, "Samples/big"), ["9 9\n", "18\n"]);
    put(&folder, "tests/3.in", "8 8\n");
    folder.judge("add sum problems/sum/tests/3.in").exits(0).says("`judge gen` writes its answer");
}

#[test]
fn a_folder_with_an_odd_text_file_among_its_pairs_is_not_half_taken() {
    let folder = sound_set();
    folder.write("more/c_in.txt", "4 5\n").write("more/c_out.txt", "9\n").write("more/big.txt", "6 7\n");
    folder.judge("add sum more --dry-run").exits(2).says("big.txt: this is not named like the tests");
}

#[test]
fn judges_that_add_at_once_lose_no_test() {
    let folder = Folder::new();
    folder.write("problems/sum/tests/1.in", "1 2\n").write("problems/sum/tests/1.ans", "3\n");
    // The last two are the same test.
    let numbers = [11, 12, 13, 13];
    for (at, number) in numbers.into_iter().enumerate() {
        folder
            .write(format!("{at}/new.in"), format!("{number} 0\n"))
            .write(format!("{at}/new.ans"), format!("{number}\n"));
    }
    std::thread::scope(|scope| {
        let folder = &folder;
        (0..numbers.len())
            .for_each(|at| _ = scope.spawn(move || folder.judge(&format!("add sum {at}/new.in")).exits(0)));
    });
    assert_eq!(folder.files_in(&folder.path("problems/sum/tests")).len(), 8);
    for name in ["new", "new-2", "new-3"] {
        let [input, answer] =
            ["in", "ans"].map(|end| folder.read(format!("problems/sum/tests/{name}.{end}")));
        assert_eq!(input.replace(" 0", ""), answer);
    }
}
