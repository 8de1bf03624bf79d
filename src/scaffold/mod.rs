//! The files that `init` and `new` start an author off with. None of them replaces a file.

mod origin;
mod workflow;

use std::path::{Path, PathBuf};

pub use workflow::{Started, init, new_problem};

use crate::base::paths;

/// A file's path and content.
pub type File = (PathBuf, String);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "c++")]
    Cpp,
    C,
    #[value(alias = "py")]
    Python,
    #[value(alias = "rs")]
    Rust,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Ci {
    Github,
    Gitlab,
    PreCommit,
    None,
}

/// Which elements the example program adds up.
#[derive(Clone, Copy)]
enum Walk {
    Forwards,
    Backwards,
    AllButLast,
}

impl Language {
    /// In order of preference.
    pub const ALL: [Self; 4] = [Self::Cpp, Self::C, Self::Python, Self::Rust];

    pub fn example(self) -> File {
        self.program(Path::new("example"), Walk::Forwards)
    }

    fn program(self, stem: &Path, walk: Walk) -> File {
        let c_loops = ["int i = 0; i < n; i++", "int i = n - 1; i >= 0; i--", "int i = 0; i < n - 1; i++"];
        let (extension, template, loops) = match self {
            Self::Cpp => ("cpp", include_str!("templates/sum.cpp.in"), c_loops),
            Self::C => ("c", include_str!("templates/sum.c.in"), c_loops),
            Self::Python => (
                "py",
                include_str!("templates/sum.py.in"),
                ["range(n)", "reversed(range(n))", "range(n - 1)"],
            ),
            Self::Rust => {
                ("rs", include_str!("templates/sum.rs.in"), ["(0..n)", "(0..n).rev()", "(0..n - 1)"])
            }
        };
        (stem.with_extension(extension), template.replace("{{loop}}", loops[walk as usize]))
    }
}

impl Ci {
    /// `source` is what the job passes to `cargo install`; it may be empty.
    pub fn file(self, root: &Path, source: &str) -> Option<File> {
        let (path, template) = match self {
            Self::Github => (".github/workflows/judge.yml", include_str!("templates/github.yml")),
            Self::Gitlab => (".gitlab-ci.yml", include_str!("templates/gitlab.yml")),
            Self::PreCommit => (".githooks/pre-commit", include_str!("templates/pre-commit")),
            Self::None => return None,
        };
        Some((root.join(path), template.replace("{{source}}", source)))
    }
}

/// A small problem that passes `check --strict`, to be changed into the author's own.
pub fn problem(dir: &Path, language: Language) -> Vec<File> {
    const MOST: i64 = 1_000_000_000;
    let slug = paths::name(dir);
    let title = toml::Value::from(slug.as_str()).to_string();
    let mut made = vec![
        (dir.join("problem.toml"), include_str!("templates/problem.toml.in").replace("{{title}}", &title)),
        (dir.join("statement.md"), include_str!("templates/statement.md").replace("{{slug}}", &slug)),
        language.program(&dir.join("reference"), Walk::Forwards),
        language.program(&dir.join("solutions/ac/backwards"), Walk::Backwards),
        language.program(&dir.join("solutions/wa/misses-the-last"), Walk::AllButLast),
    ];
    let tests =
        [("sample/1", vec![1, 2, 3]), ("1", vec![-MOST]), ("2", vec![7, -7, 0]), ("3", vec![MOST; 100])];
    for (name, values) in tests {
        let line = values.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
        made.push((dir.join(format!("tests/{name}.in")), format!("{}\n{line}\n", values.len())));
        made.push((dir.join(format!("tests/{name}.ans")), format!("{}\n", values.iter().sum::<i64>())));
    }
    made
}

/// A set with one problem and one student's submission.
pub fn set(root: &Path, language: Language) -> Vec<File> {
    let own = [
        (root.join("judge.toml"), include_str!("templates/judge.toml.in").to_owned()),
        language.program(&root.join("submissions/example/sum"), Walk::Forwards),
    ];
    own.into_iter().chain(problem(&root.join("problems/sum"), language)).collect()
}
