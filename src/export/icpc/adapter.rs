//! `build` and `run` scripts that let a testlib program serve as an ICPC validator.

use crate::base::error::Result;
use crate::compare::Mode;
use crate::engine::Engine;
use crate::export::programs::Bundle;
use crate::export::{Contents, Target::Icpc};
use crate::problem::{Checking, Protocol, Tool};

const START: &str = "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\n";

const OUTPUT_START: &str = r#"input=$(realpath "$1") answer=$(realpath "$2")
cd "$3" || exit 1

# Returns if a testlib program that exited with $1 has accepted.
settle() {
    grep -q -e '^FAIL' -e '^Traceback' judgemessage.txt && exit 1
    # A message may quote the submission's output, so words accept only with their own exit code.
    case $1 in
        7) grep -m 1 '^points ' judgemessage.txt | grep -q -E '^points 1(\.0*)?( |$)' && return ;;
        100 | 150) grep -q '^partially correct (100)' judgemessage.txt && return ;;
    esac
    grep -q '^partially correct' judgemessage.txt && exit 43
    case $1 in 0) ;; 1 | 2 | 4 | 7 | 8) exit 43 ;; *) exit 1 ;; esac
}

"#;

const COUNT_PASS: &str = "echo >> passes\nexport JUDGE_PASS=$(wc -l < passes)\n";

pub fn output_validator(
    engine: &Engine,
    checking: &Checking,
    folder: &str,
    contents: &mut Contents,
) -> Result<()> {
    let bundle = |tool: &Tool| match tool.protocol {
        Protocol::Testlib => Bundle::of(engine, &tool.source),
        _ => Err(Icpc
            .refuses(
                "a program in this protocol",
                "rewrite it in testlib's, or make it the only one and use ICPC's",
            )
            .path(&tool.source.main)),
    };
    let checker =
        |checking: &Checking| match checking {
            Checking::Checker(tool) => bundle(tool),
            Checking::Compare(Mode::Float(tolerance)) => Ok(Bundle::for_reals(*tolerance)),
            _ => Err(Icpc
                .refuses("a comparison after an interactor", "have the interactor give the verdict alone")),
        };
    let (interactor, checker) = match checking {
        Checking::Checker(tool) | Checking::Interactive { interactor: tool, then: None }
            if tool.protocol == Protocol::Icpc =>
        {
            add_sources(Bundle::of(engine, &tool.source)?, folder, contents);
            return Ok(());
        }
        Checking::Interactive { interactor, then } => {
            (Some(bundle(interactor)?), then.as_deref().map(checker).transpose()?)
        }
        _ => (None, Some(checker(checking)?)),
    };
    let mut scripts = Scripts::new(folder, OUTPUT_START, contents);
    if checking.tools().iter().any(|tool| tool.passes > 1) {
        scripts.run += COUNT_PASS;
    }
    const ARGUMENTS: &str = "\"$input\" output \"$answer\" 2> judgemessage.txt\nsettle $?\n";
    match interactor {
        Some(interactor) => scripts.call(
            "interactor",
            interactor,
            &format!("{ARGUMENTS}[ -e nextpass.in ] && exit 42\n: >> output\n"),
        )?,
        None => scripts.run += "cat > output\n",
    }
    if let Some(checker) = checker {
        scripts.call("checker", checker, ARGUMENTS)?;
    }
    scripts.finish();
    Ok(())
}

pub fn input_validator(engine: &Engine, validator: &Tool, contents: &mut Contents) -> Result<()> {
    let mut scripts = Scripts::new("input_validators/validator", "", contents);
    scripts.call("validator", Bundle::of(engine, &validator.source)?, "|| exit 43\n")?;
    scripts.finish();
    Ok(())
}

struct Scripts<'a> {
    folder: &'a str,
    contents: &'a mut Contents,
    build: String,
    run: String,
}

impl<'a> Scripts<'a> {
    fn new(folder: &'a str, start: &str, contents: &'a mut Contents) -> Self {
        Self { folder, contents, build: format!("{START}set -e\n"), run: format!("{START}{start}") }
    }

    /// Builds a program in a folder named after its role, and runs it with `rest` after its name.
    fn call(&mut self, role: &str, bundle: Bundle, rest: &str) -> Result<()> {
        let main = format!("main.{}", bundle.extension);
        let compile = match bundle.language.as_str() {
            "c" => "gcc -std=gnu17 -O2 -I. -o program *.c -lm".to_owned(),
            "cpp" => format!("g++ -std=gnu++17 -O2 -I. -o program *.{}", bundle.extension),
            "rust" => "rustc --edition 2021 -O -A warnings -o program main.rs".to_owned(),
            "python" | "pypy" => String::new(),
            language => {
                return Err(Icpc.refuses(
                    &format!("a {role} in the language `{language}`"),
                    "rewrite it in C, C++, Rust or Python",
                ));
            }
        };
        if compile.is_empty() {
            self.run += &format!("python3 \"$here/{role}/{main}\" {rest}");
        } else {
            self.build += &format!("cd \"$here/{role}\"\n{compile}\n");
            self.run += &format!("\"$here/{role}/program\" {rest}");
        }
        add_sources(bundle, &format!("{}/{role}", self.folder), self.contents);
        Ok(())
    }

    fn finish(self) {
        self.contents.add(format!("{}/build", self.folder), self.build);
        self.contents.add(format!("{}/run", self.folder), self.run + "exit 42\n");
    }
}

fn add_sources(bundle: Bundle, folder: &str, contents: &mut Contents) {
    let main = bundle.class_file.unwrap_or_else(|| format!("main.{}", bundle.extension));
    for (name, bytes) in bundle.helpers.into_iter().chain([(main, bundle.text.into_bytes())]) {
        contents.add(format!("{folder}/{name}"), bytes);
    }
}
