//! Three problems, and programs whose score is known.

use crate::support::Folder;

pub struct Problem {
    pub slug: &'static str,
    pub title: &'static str,
    /// A Python expression of `n`, and the same in Rust.
    formula: &'static str,
    answer: fn(u32) -> u32,
}

/// No program for one of them passes a test of another.
pub const PROBLEMS: [Problem; 3] = [
    Problem { slug: "double-it", title: "加倍", formula: "2 * n", answer: |n| 2 * n },
    Problem { slug: "square", title: "平方", formula: "n * n", answer: |n| n * n },
    Problem { slug: "next-number", title: "后继", formula: "n + 1", answer: |n| n + 1 },
];
pub const TESTS: u32 = 2;
const FIRST_INPUT: u32 = 7;

pub fn folder() -> Folder {
    let folder = Folder::new();
    let settings = "[languages.python]\nflags = \"-S\"\n\
        [assignments.hw3]\nproblems = [\"double-it\", \"square\", \"next-number\"]\n\
        due = 2026-10-08T23:59:00+08:00\nlate_penalty = \"10%\"\n";
    folder.write("judge.toml", settings);
    for Problem { slug, title, answer, .. } in PROBLEMS {
        folder.write(format!("problems/{slug}/problem.toml"), format!("title = \"{title}\"\n"));
        for input in FIRST_INPUT..FIRST_INPUT + TESTS {
            folder.write(format!("problems/{slug}/tests/{input}.in"), format!("{input}\n"));
            folder.write(format!("problems/{slug}/tests/{input}.ans"), format!("{}\n", answer(input)));
        }
    }
    folder
}

pub fn mark(passed: u32, is_late: bool) -> f64 {
    f64::from(passed * if is_late { 90 } else { 100 } / TESTS)
}

impl Problem {
    /// A function `solve` that is right on this many tests.
    pub fn function(&self, passed: u32) -> String {
        format!("def solve(n):\n    return {} if n < {} else 0\n", self.formula, FIRST_INPUT + passed)
    }

    pub fn program(&self, passed: u32) -> String {
        format!("{}\nif __name__ == '__main__':\n    print(solve(int(input())))\n", self.function(passed))
    }
}
