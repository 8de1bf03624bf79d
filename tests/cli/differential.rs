//! A program must print under `judge` what it prints when its language's plain tools build and run it.
//!
//! The corpus is `tests/fixtures/idioms/KIND/LANGUAGE/`. Each entry there is a program: a file, or a
//! folder whose main file is named `main`. Those of the kind `streams` use standard input and output,
//! and those of the kind `files` use `task.in` and `task.out`.

mod java;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::languages::short_cuts::{LISTS_FILES, can_link_cpp_statically};
use crate::support::*;

const INPUT: &str = "1 2\n你好 wörld\n";

/// The ways to run a program that must all agree: a variable's name and value.
/// The oldest Landlock goes first, so that the compiler runs under it as well.
const WAYS: [(&str, &str); 2] = [("JUDGE_LANDLOCK_ABI", "1"), ("JUDGE_LANDLOCK_ABI", "99")];

/// Shell commands as a student types them; `$0` is the main file, and `$1` its stem.
struct Plain {
    language: &'static str,
    corpus: &'static str,
    build: &'static str,
    run: &'static str,
}

struct Idiom {
    path: PathBuf,
    uses_files: bool,
}

impl Idiom {
    fn all(corpus: &str) -> Vec<Self> {
        let of_kind = |kind: &'static str| {
            let folder = Path::new(REPOSITORY).join("tests/fixtures/idioms").join(kind).join(corpus);
            let entries = fs::read_dir(folder).into_iter().flatten();
            entries.map(move |entry| Self { path: entry.unwrap().path(), uses_files: kind == "files" })
        };
        of_kind("streams").chain(of_kind("files")).collect()
    }

    /// Copies the program into a folder, and gives the name of its main file.
    fn copy_to(&self, folder: &Folder, to: &str) -> String {
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        if self.path.is_file() {
            folder.write(format!("{to}/{}", name(&self.path)), fs::read(&self.path).unwrap());
            return name(&self.path);
        }
        folder.copy(self.path.to_str().unwrap(), to);
        let mut names = folder.files_in(&self.path).into_iter().map(|file| name(&file));
        names.find(|name| name.to_lowercase().starts_with("main.")).unwrap()
    }

    fn output_by(&self, plain: &Plain) -> String {
        let folder = Folder::new();
        let main = self.copy_to(&folder, ".");
        let input = folder.write("task.in", INPUT).path("task.in");
        let script = format!("{} >&2 && {} >printed", plain.build, plain.run);
        let mut shell = folder.program("sh");
        shell.args(["-c", &script, &main, main.split('.').next().unwrap()]);
        let said = Said::by(shell.env("LC_ALL", "C.UTF-8").stdin(File::open(input).unwrap()));
        assert_eq!(said.code, 0, "{} fails with the plain tools: {}", self.path.display(), said.stderr);
        folder.read(if self.uses_files { "task.out" } else { "printed" })
    }
}

/// Judges every idiom of a language in `folder`, whose cache they share.
fn agrees_in(folder: &Folder, plain: &Plain) {
    agrees_by(folder, plain, &WAYS);
}

fn agrees_by(folder: &Folder, plain: &Plain, ways: &[(&str, &str)]) {
    let idioms = Idiom::all(plain.corpus);
    assert!(!idioms.is_empty());
    let mut differences = Vec::new();
    for (number, idiom) in idioms.iter().enumerate() {
        let expected = idiom.output_by(plain);
        assert!(!expected.trim().is_empty(), "{} prints nothing", idiom.path.display());
        let files = if idiom.uses_files { "files = { input = 'task.in', output = 'task.out' }" } else { "" };
        folder
            .write(
                format!("{number}/problem.toml"),
                format!("compare = 'exact'\n{files}\n[limits]\ntime = '10s'"),
            )
            .write(format!("{number}/tests/1.in"), INPUT)
            .write(format!("{number}/tests/1.ans"), expected);
        let main = idiom.copy_to(folder, &format!("work-{number}"));
        let args = format!(
            "run {number} work-{number}/{main} --language {} --no-cache --format json",
            plain.language
        );
        for (name, value) in ways {
            let report =
                Said::by(folder.command(&args).env("JUDGE_FAST_PATHS", "eager").env(name, value)).json();
            if report["results"][0]["verdict"] != "AC" {
                differences.push(format!("{} with {name}={value}: {report:#}", idiom.path.display()));
                break;
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn agrees(language: &'static str, tool: &str, build: &'static str, run: &'static str) {
    if have(tool) {
        agrees_in(&Folder::new(), &Plain { language, corpus: language, build, run });
    }
}

/// Gives the text of each program that was built, with the lists of the files that its build read.
fn agrees_natively(language: &'static str, build: &'static str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("judge.toml", format!("[languages.{language}]\nflags = '{LISTS_FILES}'"));
    agrees_in(&folder, &Plain { language, corpus: language, build, run: "./a.out" });
    let stored = folder.files_in(&folder.cache()).into_iter().map(|path| fs::read(path).unwrap());
    let small = stored.filter(|bytes| bytes.len() < 10 << 20);
    let texts = small.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    texts.filter(|text| text.contains("judge_program: ")).collect()
}

#[test]
fn c() {
    // GCC 14 wants `-fpermissive` for old C, and earlier ones ignore it.
    let built = agrees_natively("c", "gcc -std=gnu17 -fpermissive $(find . -name '*.c') -lm");
    assert!(built.iter().filter(|lists| lists.contains("judge_runtime.o")).count() >= 4);
}

#[test]
fn cpp() {
    if !have("g++") {
        return;
    }
    let built = agrees_natively("cpp", "g++ -pthread *.cpp");
    // Both counts take in the static builds.
    if !can_link_cpp_statically() {
        return;
    }
    assert!(built.iter().filter(|lists| lists.contains("judge_runtime.o")).count() >= 4);
    // Every header of the library includes this one.
    assert!(built.iter().filter(|lists| !lists.contains("bits/os_defines.h")).count() >= 3);
}

#[test]
fn rust() {
    agrees("rust", "rustc", "rustc --edition 2021 $0 -o program", "./program");
}

#[test]
fn python() {
    agrees("python", "python3", "true", "python3 $0");
}

/// Each path is tried with the other one blocked: a Python whose script is on that path ends as it starts.
#[test]
fn python_on_each_path() {
    if !have("python3") {
        return;
    }
    let plain = Plain { language: "python", corpus: "python", build: "true", run: "python3 $0" };
    for (way, blocked) in [("eager", "not in"), ("off", "in")] {
        let folder = Folder::new();
        crate::forked::customise(&folder, &format!("if '/judge_' {blocked} sys.argv[0]: os._exit(9)"), "");
        agrees_by(&folder, &plain, &[("JUDGE_FAST_PATHS", way)]);
    }
}

#[test]
fn pypy() {
    if have("pypy3") {
        agrees_in(
            &Folder::new(),
            &Plain { language: "pypy", corpus: "python", build: "true", run: "pypy3 $0" },
        );
    }
}

#[test]
fn javascript() {
    agrees("javascript", "node", "true", "node $0");
}

#[test]
fn go() {
    agrees("go", "go", "go build -o program *.go", "./program");
}

#[test]
fn pascal() {
    agrees("pascal", "fpc", "fpc -oprogram $0", "./program");
}
