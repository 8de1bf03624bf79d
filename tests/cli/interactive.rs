//! Dialogues with an interactor, and tests of several passes.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, assert_verdict, column};

const GUESS: &str = "tests/fixtures/guess";

fn guess() -> Folder {
    let folder = Folder::new();
    folder.copy(GUESS, "");
    folder
}

fn in_c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(int argc, char **argv) {{ {body} }}\n"
    )
}

/// The different verdicts of 200 dialogues, many at once. The number is always 7.
fn verdicts_of_200(limit: &str, jobs: u32, body: &str) -> (Vec<String>, Value) {
    let folder = Folder::new();
    folder.copy(&format!("{GUESS}/interactor.c"), "interactor.c");
    for test in 0..200 {
        folder.write(format!("tests/{test}.in"), format!("7 {test}\n"));
    }
    folder
        .write("problem.toml", format!("[limits]\ntime = \"{limit}\"\nmemory = 32\noutput = 1\n"))
        .write("a.c", in_c(body));
    let result = folder.report(&format!("run a.c -j {jobs}"))["results"][0].take();
    let verdicts = column(&result["tests"], "verdict");
    assert_eq!(verdicts.len(), 200);
    (verdicts.into_iter().collect::<BTreeSet<_>>().into_iter().collect(), result)
}

#[test]
fn a_bad_guess_before_a_crash_is_wa_every_time() {
    let at_end_of_input = r#"puts("0"); fflush(stdout); while (getchar() != EOF); abort();"#;
    let at_once = r#"puts("0"); fflush(stdout); abort();"#;
    let then_endless = r#"puts("0"); fflush(stdout); for (;;) puts("0");"#;
    for body in [at_end_of_input, at_once, then_endless] {
        assert_eq!(verdicts_of_200("1s", 8, body).0, ["WA"], "{body}");
    }
}

#[test]
fn a_crash_that_comes_first_is_re_every_time() {
    let after_a_fair_guess = r#"puts("1"); fflush(stdout); abort();"#;
    let after_the_right_one = r#"puts("7"); fflush(stdout); getchar(); abort();"#;
    for body in ["abort();", after_a_fair_guess, after_the_right_one, "return 1;"] {
        assert_eq!(verdicts_of_200("1s", 8, body).0, ["RE"], "{body}");
    }
}

#[test]
fn a_solution_that_never_flushes_is_tle_every_time_with_a_hint() {
    let (verdicts, result) = verdicts_of_200("100ms", 40, r#"puts("7"); getchar();"#);
    assert_eq!(verdicts, ["TLE"]);
    assert!(result["message"].as_str().unwrap().contains("flush"), "{result:#}");
    assert!(result["hints"][0].as_str().unwrap().contains("flush"), "{result:#}");
}

#[test]
fn a_right_answer_counts_only_if_the_program_ends_well() {
    let folder = guess();
    folder.write("problem.toml", "[limits]\ntime = \"200ms\"\noutput = 1\n");
    let verdict = |after: &str| {
        folder.write("a.c", in_c(&format!(r#"puts("1"); fflush(stdout); {after}"#)));
        folder.report("run a.c --test 1")["results"][0]["verdict"].take()
    };
    assert_eq!(verdict("return 0;"), "AC");
    assert_eq!(verdict(r#"while (getchar() != EOF); puts("bye");"#), "AC");
    assert_eq!(verdict("for (volatile int i = 0;; i++);"), "TLE");
    assert_eq!(verdict(r#"for (;;) puts("more and more and more and more");"#), "OLE");
}

#[test]
fn verbose_shows_the_dialogue() {
    guess().judge("run -v").exits(0).says("> 500 | < lower | > 250 | < higher | > 375 | < correct");
    guess()
        .judge("run solutions/wa/count-up.py")
        .exits(1)
        .says("ten guesses were not enough")
        .says("> 10 | < higher");
}

#[test]
fn the_submission_cannot_read_the_secret() {
    let folder = guess();
    let path = folder.path("tests/2.in");
    let peek = format!(
        r#"int n = 0; FILE *f = fopen("{}", "r"); if (f) fscanf(f, "%d", &n); printf("%d\n", n);"#,
        path.display()
    );
    folder.write("a.c", in_c(&peek));
    assert_verdict(&folder.report("run a.c --test 2")["results"][0], "WA");
}

#[test]
fn a_broken_interactor_is_je_whatever_the_submission_does() {
    let folder = guess();
    for broken in ["abort();", "return 3;"] {
        folder.write("interactor.c", in_c(broken));
        folder.judge("run reference.c solutions/re/gives-up.c --test 1").exits(3).says("the interactor");
        assert_eq!(
            column(&folder.report("run reference.c solutions/re/gives-up.c")["results"], "verdict"),
            ["JE", "JE"]
        );
    }
}

#[test]
fn a_slow_interactor_is_not_the_submissions_fault() {
    let folder = Folder::new();
    folder.write("1.in", "").write("problem.toml", "[limits]\ntime = \"50ms\"\n");
    folder.write("interactor.c", "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < 1.3 * CLOCKS_PER_SEC); puts(\"go\"); }");
    assert_verdict(&folder.result("a.c", in_c("return getchar() != 'g';")), "AC");
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let folder = Folder::new();
    folder.write("1.in", "").write("1.ans", "42\n").write("problem.toml", "checker = \"ncmp\"\n");
    folder.write(
        "interactor.c",
        in_c(r#"int n; scanf("%d", &n); fprintf(fopen(argv[2], "w"), "%d\n", 2 * n);"#),
    );
    assert_verdict(&folder.result("a.c", in_c(r#"puts("21");"#)), "AC");
    assert_verdict(&folder.result("b.c", in_c(r#"puts("42");"#)), "WA");
}

/// The first pass hides a number in one word, and the second must get it back from that word alone.
pub const TWO_PASSES: &str = r#"
import os, sys
task, value = open(sys.argv[1]).read().split()
said = open(sys.argv[2]).read().strip()
if task == "hide" and not said.isdigit():
    open("nextpass.in", "w").write(f"show {said}\n")
    open("secret", "w").write(value)
elif task == "hide" or said != open("secret").read():
    sys.exit("wrong answer that is not it")
"#;

pub const HIDES: &str =
    "task, value = input().split()\nprint('x' * int(value) if task == 'hide' else len(value))\n";

#[test]
fn a_checker_may_ask_for_another_pass() {
    let folder = Folder::new();
    folder.write("1.in", "hide 5\n").write("checker.py", TWO_PASSES).write("problem.toml", "passes = 2\n");
    assert_verdict(&folder.result("a.py", HIDES), "AC");
    let forgets = folder.result("b.py", "print('x' if input().startswith('hide') else 1)");
    assert_eq!(forgets["message"], "pass 2: that is not it");
    assert_verdict(&folder.result("c.py", "assert input().startswith('hide')\nprint('x')"), "RE");

    folder.write("checker.py", "open('nextpass.in', 'w').write('hide 1')");
    folder.judge("run a.py").exits(3).says("asked for pass 3, beyond the problem's limit of 2");
}

#[test]
fn an_icpc_interactor_may_ask_for_another_pass() {
    let folder = Folder::new();
    folder.write(
        "problem.yaml",
        "problem_format_version: 2025-09\ntype: [interactive, multi-pass]\nlimits: {time_limit: 2}\n",
    );
    folder.write("data/secret/1.in", "hide 5\n").write("data/secret/1.ans", "5\n");
    let validator = r#"
import sys
task = open(sys.argv[1]).read().strip()
print(task, flush=True)
said = input()
if task.startswith("hide"):
    open(sys.argv[3] + "nextpass.in", "w").write("show " + said)
sys.exit(42 if task.startswith("hide") or said == open(sys.argv[2]).read().strip() else 43)
"#;
    folder.write("output_validator/validate.py", validator).write("a.py", HIDES);
    folder
        .judge("run a.py -v")
        .exits(0)
        .says("(pass 1) | < hide 5 | > xxxxx | (pass 2) | < show xxxxx | > 5");
    assert_verdict(&folder.result("b.py", "input()\nprint(4)"), "WA");
}

#[test]
fn the_example_problem_is_sound() {
    guess().judge("check").exits(0).says("0 errors");
}
