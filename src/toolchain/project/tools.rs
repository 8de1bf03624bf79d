//! The build tools that `build` knows by name.

pub struct Tool {
    pub name: &'static str,
    /// What the bare name stands for.
    pub command: &'static str,
    /// The names of its build file, the usual one first.
    pub build_files: &'static [&'static str],
    pub install: &'static [&'static str],
    /// A command that prints its real folder, where `PATH` may yield a shim.
    pub locate: &'static [&'static str],
    /// A correct project, to tell a broken tool from a wrong submission.
    pub example: &'static [(&'static str, &'static str)],
}

const C_PROGRAM: (&str, &str) = ("main.c", "int main(void) { return 0; }\n");

pub const TOOLS: [Tool; 3] = [
    Tool {
        name: "make",
        command: "make",
        build_files: &["Makefile", "makefile", "GNUmakefile"],
        install: &["apt install make"],
        locate: &[],
        example: &[("Makefile", "example:\n\techo > example\n")],
    },
    Tool {
        name: "cmake",
        command: "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
                  --log-level=WARNING -Wno-dev && cmake --build build",
        build_files: &["CMakeLists.txt"],
        install: &["apt install cmake make"],
        locate: &[],
        example: &[
            (
                "CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.10)\nproject(example C)\nadd_executable(example main.c)\n",
            ),
            C_PROGRAM,
        ],
    },
    Tool {
        name: "cargo",
        command: "cargo build --release",
        build_files: &["Cargo.toml"],
        install: &["rustup", "apt install cargo"],
        locate: &["rustc", "--print", "sysroot"],
        example: &[
            ("Cargo.toml", "[package]\nname = \"example\"\nversion = \"0.1.0\"\n"),
            ("src/main.rs", "//! An example.\nfn main() {}\n"),
        ],
    },
];

/// These keep any command that uses the tools offline, on one core, and quiet but for its errors.
/// Make must not keep what a failed command began, since a build may be resumed.
/// A makefile's `clear` fails unless a terminal is named.
pub const VARIABLES: [&str; 8] = [
    "TERM=xterm",
    "MAKEFLAGS=-s --eval=.DELETE_ON_ERROR:",
    "CMAKE_POLICY_VERSION_MINIMUM=3.5",
    "CARGO_NET_OFFLINE=true",
    "CARGO_BUILD_JOBS=1",
    "CARGO_INCREMENTAL=0",
    "CARGO_TERM_QUIET=true",
    "CARGO_CACHE_AUTO_CLEAN_FREQUENCY=never",
];

pub fn named(name: &str) -> Option<&'static Tool> {
    TOOLS.iter().find(|tool| tool.name.eq_ignore_ascii_case(name))
}
