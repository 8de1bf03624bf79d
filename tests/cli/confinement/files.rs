//! What a program may do with the writable folder of a problem that has `files`.

use super::ABIS;
use crate::support::*;

const HEAD: &str = "#include <fcntl.h>\n#include <stdio.h>\n#include <sys/stat.h>\n#include <unistd.h>\n\
                    char name[99], block[1 << 19];\n";

fn with_files() -> Folder {
    let folder = Folder::sum();
    folder
        .write("problem.toml", "files = { input = 'sum.in', output = 'sum.out' }\n[limits]\noutput = '1MiB'");
    folder
}

#[test]
fn a_run_changes_only_its_own_copies() {
    let folder = with_files();
    folder.write("2.in", "1 2\n").write("2.ans", "3\n");
    let body = "int a, b; FILE *in = fopen(\"sum.in\", \"r+\"); fscanf(in, \"%d %d\", &a, &b); rewind(in); fputs(\"9 9\", in);\n\
                fprintf(fopen(\"sum.out\", \"w\"), \"%d\", a + b + !fopen(\"left\", \"wx\"));";
    assert_verdict(&folder.result("a.c", format!("{HEAD}int main(void) {{ {body} }}")), "AC");
    assert_eq!(folder.read("1.in"), "1 2\n");
}

#[test]
fn the_answer_cannot_be_passed_off_as_the_output() {
    let folder = with_files();
    for call in ["symlink", "rename", "link"] {
        let source = format!("{HEAD}int main(void) {{ {call}({:?}, \"sum.out\"); }}", folder.path("1.ans"));
        folder.write("a.c", source);
        for abi in ABIS {
            let mut command = folder.command("run a.c --no-cache --format json");
            assert_verdict(&Said::by(command.env("JUDGE_LANDLOCK_ABI", abi)).json()["results"][0], "WA");
        }
    }
    folder.judge("run a.c --sandbox off").exits(0);
}

#[test]
fn the_number_and_size_of_files_are_bounded() {
    let fill = "int file = creat(name, 0600); write(file, block, sizeof block);";
    let attempts = [
        (400, "close(creat(name, 0600));".to_owned()),
        (4, format!("{fill} close(file);")),
        (4, format!("{fill} unlink(name);")),
        (1, "mkdir(name, 0300);".to_owned()),
    ];
    let folder = with_files();
    for (times, step) in attempts {
        let each = format!("for (int i = 0; i < {times}; i++) {{ sprintf(name, \"%d\", i); {step} }}");
        let result = folder.result("a.c", format!("{HEAD}int main(void) {{ {each} sleep(20); }}"));
        assert_eq!(result["message"], "wrote more than it may", "{step}");
    }
}

#[test]
fn a_large_input_is_no_output() {
    let folder = with_files();
    let body = "usleep(50000); write(open(\"sum.out\", O_WRONLY | O_CREAT, 0), \"3\", 1);";
    folder.write("1.in", "1\n".repeat(1 << 20));
    assert_verdict(&folder.result("a.c", format!("{HEAD}int main(void) {{ {body} }}")), "AC");
}
