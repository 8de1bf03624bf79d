//! The main file's name: kept, shown, and harmless.

use super::{assert_right, run};
use crate::support::*;

#[test]
fn a_program_sees_its_own_name_and_never_gets_the_result_of_another() {
    let folder = Folder::new();
    folder.write("1.in", "").write("1.ans", "one.c");
    let source = "#include <stdio.h>\nint main(void) { puts(__FILE__); }";
    assert_verdict(&folder.result("one.c", source), "AC");
    assert_verdict(&folder.result("two.c", source), "WA");
    for name in ["amy.c", "bob.c"] {
        let rejected = folder.result(name, "int main(void) { return nope; }");
        assert!(rejected["message"].as_str().unwrap().starts_with(name), "{rejected:#}");
        let failed = folder.result(name, "#include <assert.h>\nint main(void) { assert(0); }");
        assert!(failed["tests"][0].to_string().contains(&format!("{name}:2")), "{failed:#}");
    }
}

#[test]
fn no_name_means_anything_to_a_command() {
    for name in ["-o.c", "@options.c", "a b;c$(d).c", "a.b.C", "作业 (1).c"] {
        assert_right("gcc", &[&[(name, SUM_C), ("options.c", "--no-such-option")]], run);
        let result = run(&[(name, "nope")]);
        assert!(result["message"].as_str().unwrap().starts_with(&format!("{name}:1:")), "{result:#}");
    }
    assert_right("python3", &[&[("-c.py", "print(3)")]], run);
}

#[test]
fn a_program_that_needs_its_place_is_not_exported_broken() {
    let folder = Folder::new();
    folder.write("judge.toml", "").write("problems/shared.h", "#define VERDICT 0");
    folder.write("problems/sum/1.in", "1 2\n").write("problems/sum/1.ans", "3\n");
    folder.write("problems/sum/checker.c", "#include \"../shared.h\"\nint main(void) { return VERDICT; }");
    folder.judge("export sum --to hydro").exits(2).says("reach above its folder");
}
