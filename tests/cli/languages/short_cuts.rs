//! Precompiled headers and the prelinked runtime: they serve whom they should, and change no result.

use serde_json::Value;

use crate::support::*;

/// The compiler and the linker list the files that they read, beside the program.
pub const LISTS_FILES: &str = "-MD -MF compiled -Wl,--dependency-file=linked";

/// Goes after a program's includes. It says on standard error what served its build, and fails.
const TELLS: &str = r#"
#include <stdio.h>
#include <string.h>
static int lists(const char *list, const char *name) {
    static char text[1 << 20];
    text[fread(text, 1, sizeof text - 1, fopen(list, "r"))] = 0;
    return strstr(text, name) != 0;
}
int main(void) {
#ifdef __cplusplus
    if (!lists("compiled", "bits/os_defines.h")) fputs("header ", stderr);
#endif
    if (lists("linked", "judge_runtime.o")) fputs("runtime ", stderr);
    return fputs("told", stderr) < 0;
}
"#;

/// Some systems lack gold or the static libraries, and some compilers pass gold a flag that it refuses.
pub fn can_link_cpp_statically() -> bool {
    let folder = Folder::new();
    let mut compiler = folder.write("a.cpp", "int main() {}").program("g++");
    Said::by(compiler.args(["-static", "-fuse-ld=gold", "a.cpp"])).code == 0
        || skip("g++ cannot link statically with gold")
}

fn listing_files(more_flags: &str) -> Folder {
    let folder = Folder::sum();
    let table = |name| format!("[languages.{name}]\nflags = '{LISTS_FILES} {more_flags}'\n");
    folder.write("judge.toml", ["c", "cpp"].map(table).concat());
    folder
}

fn judged(folder: &Folder, fast_paths: &str, programs: &[(&str, String)]) -> Vec<Value> {
    for (name, source) in programs {
        folder.write(name, source);
    }
    let names: Vec<&str> = programs.iter().map(|(name, _)| *name).collect();
    let mut command = folder.command(&format!("run -j 1 --format json {}", names.join(" ")));
    Said::by(command.env("JUDGE_FAST_PATHS", fast_paths)).json()["results"].as_array().unwrap().clone()
}

fn told(results: &[Value]) -> Vec<&str> {
    results
        .iter()
        .map(|result| result["tests"][0]["evidence"]["stderr"].as_str().unwrap_or("nothing"))
        .collect()
}

#[test]
fn a_header_serves_the_programs_that_open_with_it_and_no_others() {
    if !have("g++") || !can_link_cpp_statically() {
        return;
    }
    let folder = listing_files("");
    let program = |name, opening: &str| (name, format!("{opening}{TELLS}"));
    let both = "#include <cstdio>\n#include <string>\n";
    let class = [
        program("first.cpp", &format!("{both}int first;")),
        program("second.cpp", &format!("{both}int second;")),
        program(
            "saved.cpp",
            "\u{feff}/* 姓名 */\r\n// C:\\work\r\n# include<cstdio> // io\r\n\r\n#include <string>\r\n",
        ),
        program("longer.cpp", &format!("{both}#include <cstdio>\n#include <list>\nstd::list<int> all;")),
        program("shorter.cpp", "#include <cstdio>\nnamespace std { int string; }"),
        program("macro.cpp", "#include <cstdio>\n#define NDEBUG\n#include <string>"),
        program(
            "joined.cpp",
            "#include <cstdio>\n// C:\\work\\ \n#include <string>\nnamespace std { int string; }",
        ),
        program("one_line.cpp", "#include <cstdio> /*\n*/ #include <string>\nnamespace std { int string; }"),
    ];
    let (fast, plain) = ("header runtime told", "runtime told");
    assert_eq!(told(&judged(&folder, "on", &class)), [plain, fast, fast, fast, plain, plain, plain, plain]);

    let later = [program("later.cpp", both)];
    assert_eq!(told(&judged(&folder, "on", &later)), [fast]);
    assert_eq!(told(&judged(&folder, "off", &later)), ["told"]);

    let pool = "inline void *operator new(size_t) { static char pool[64]; return pool; }";
    let pooled = [program("pooled.cpp", &format!("{both}{pool}"))];
    assert_eq!(told(&judged(&folder, "on", &pooled)), ["header told"]);
}

#[test]
fn verdicts_errors_and_warnings_are_those_of_the_plain_command() {
    if !have("g++") {
        return;
    }
    let folder = Folder::sum();
    let answer = folder.path("1.ans").display().to_string();
    let program = |name, rest: &str| (name, format!("#include <cstdio>\n#include <string>\n{rest}\n"));
    let main = "int main() { puts(\"3\"); }";
    let class = [
        program("right.cpp", main),
        program("lacks.cpp", &format!("std::vector<int> all; {main}")),
        program("clashes.cpp", &format!("using namespace std; int string; string *text; {main}")),
        program("undefined.cpp", "int f(); int main() { return f(); }"),
        program("warned.cpp", "int main() { int unused; puts(\"4\"); }"),
        program("in_library.cpp", "int main() { std::string s(\"abc\"); s.append(s.data(), -2); }"),
        program("own_new.cpp", &format!("void *operator new(size_t n) {{ return calloc(n, 1); }} {main}")),
        program(
            "throws.cpp",
            "int main() { try { std::stoi(\"x\"); } catch (std::exception &) { puts(\"3\"); } }",
        ),
        program(
            "includes_answer.cpp",
            &format!("int main() {{ printf(\"%d\",\n#include \"{answer}\"\n); }}"),
        ),
        program("embeds_answer.cpp", &format!("__asm__(\".incbin \\\"{answer}\\\"\"); {main}")),
    ];
    let seen = |fast_paths| -> Vec<[Value; 3]> {
        let fields =
            |result: &Value| ["verdict", "message", "compiler_warnings"].map(|name| result[name].clone());
        judged(&folder, fast_paths, &class).iter().map(fields).collect()
    };
    let (mut fast, mut plain) = (seen("eager"), seen("off"));
    let verdicts: Vec<&Value> = fast.iter().map(|[verdict, ..]| verdict).collect();
    assert_eq!(verdicts, ["AC", "CE", "CE", "CE", "WA", "RE", "AC", "AC", "CE", "CE"]);
    assert!(fast[4][2].to_string().contains("-Wunused-variable"), "{fast:#?}");
    // The linker names a temporary file.
    for [_, message, _] in [&mut fast[3], &mut plain[3]] {
        assert!(message.take().to_string().contains("undefined reference"));
    }
    assert_eq!(fast, plain);
}

#[test]
#[cfg(target_os = "linux")]
fn the_light_header_serves_only_programs_that_name_nothing_it_lacks() {
    if !have("g++") || !can_link_cpp_statically() {
        return;
    }
    // The files that a precompiled header was made from are listed too. No other standard is tried.
    let folder = listing_files("-fpch-deps -std=gnu++17");
    let tells = TELLS.replace("bits/os_defines.h", "bits/fs_path.h").replace("header ", "light ");
    let program =
        |name, rest: &str| (name, format!("#include <bits/stdc++.h>\nusing namespace std;\n{rest}\n{tells}"));
    let class = [
        program("members.cpp", "int path, join, wait; int sum = path + join + wait;"),
        program("uses.cpp", "mutex one;"),
        program("includes.cpp", "#include <shared_mutex>"),
        program("asks.cpp", "#ifndef __cpp_lib_filesystem\nint sum;\n#endif"),
        program("overloads.cpp", "int beta(int, int) { return 0; } double half = beta(1.0, 2.0);"),
        program("nested.cpp", "using namespace pmr; int pool_options;"),
        // The light header has this word too, as a member.
        program("clashes.cpp", "int lock; int copied = lock;"),
        program("pasted.cpp", "#define JOIN(a, b) a##b\nint JOIN(be, ta); int copied = JOIN(be, ta);"),
    ];
    let results = judged(&folder, "eager", &class);
    let (light, whole) = ("light runtime told", "runtime told");
    assert_eq!(told(&results[..6]), [light, whole, whole, whole, whole, whole]);
    for result in &results[6..] {
        assert_eq!(result["verdict"], "CE");
        assert!(result["message"].to_string().contains("is ambiguous"), "{result:#}");
    }
    // A few programs do not repay it.
    assert_eq!(told(&judged(&folder, "on", &[program("alone.cpp", "")])), [whole]);
}

#[test]
fn a_header_of_the_programs_own_is_not_passed_over() {
    if !have("g++") || !can_link_cpp_statically() {
        return;
    }
    let folder = listing_files("-I.");
    folder.write("float.h", "int own;\n#define own again\n");
    let opening = "#include <string>\n#include <float.h>\n#include \"float.h\"\n";
    let class =
        [("alone.cpp", format!("#include <string>\n{TELLS}")), ("own.cpp", format!("{opening}{TELLS}"))];
    assert_eq!(told(&judged(&folder, "eager", &class)), ["header runtime told", "runtime told"]);
}

#[test]
fn no_compile_can_write_to_what_compiles_share() {
    if !have("g++") {
        return;
    }
    // The teacher's command stands for a compiler that a source has taken over.
    let script = r#"for word; do case $word in */header-*) tried=1; echo '#error' > "$word/string";; esac; done
        g++ "$@" && if [ -n "$tried" ]; then echo tried >&2; fi"#;
    let folder = Folder::sum();
    let command =
        format!("['sh', '-c', '''{script}''', 'sh', '{{flags}}', '-o', '{{binary}}', '{{sources}}']");
    folder.write("judge.toml", format!("[languages.cpp]\ncompile = {command}"));
    let program = |name| (name, format!("#include <string>\n#include <string>\nint main() {{}} // {name}"));
    for result in judged(&folder, "eager", &["a.cpp", "b.cpp"].map(program)) {
        let said = result["compiler_warnings"].to_string();
        assert!(said.contains("Permission denied") && said.contains("tried"), "{result:#}");
    }
}

#[test]
fn the_runtime_serves_c_unless_the_program_shares_a_name_with_it() {
    let folder = listing_files("");
    // The library does not use the first name. It has the second as a strong symbol, and the third as a weak one.
    let class = [("a.c", "write"), ("b.c", "_exit"), ("c.c", "pthread_once")];
    let class = class.map(|(name, variable)| (name, format!("int {variable};{TELLS}")));
    assert_eq!(told(&judged(&folder, "on", &class)), ["runtime told", "told", "told"]);
    assert_eq!(told(&judged(&folder, "off", &class[..1])), ["told"]);
}
