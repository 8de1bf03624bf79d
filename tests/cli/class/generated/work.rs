//! What one student hands in: the names that students give their files, and what else comes along.

use fastrand::Rng;

use super::course::{PROBLEMS, Problem, TESTS};
use super::people::Person;

/// A path and its content.
pub type File = (String, Vec<u8>);

/// `{n}` is the problem's number and `{L}` its letter. The first few are much the most common.
const NAMES: [&str; 24] = [
    "{slug}.py",
    "{snake}.py",
    "{Camel}.py",
    "{n}.py",
    "{L}.py",
    "{slug}/main.py",
    "{id}_{slug}.py",
    "{name}_{snake}.py",
    "{id}-{name}-{n}.py",
    "{snake}_{id}.py",
    "q{n}.py",
    "problem{n}.py",
    "Problem {L}.py",
    "task_{n}.py",
    "ex0{n}.py",
    "hw3_{n}.py",
    "hw3-q{n}.py",
    "第{ordinal}题.py",
    "{title}.py",
    "{id}{name}{title}.py",
    "{snake}_final.py",
    "{slug} (1).py",
    "{n}/solution.py",
    "hw3/{Camel}/src/{snake}.py",
];
const COMMON_NAMES: usize = 6;

const EXTRAS: [&[(&str, &str)]; 8] = [
    &[(".DS_Store", "\0\0\0\x01Bud1")],
    &[("report.pdf", "%PDF-1.7\n\0")],
    &[("README.md", "# Homework 3\nRun each file with python3.\n")],
    &[("input.txt", "7\n")],
    &[(".vscode/settings.json", "{}\n")],
    &[(".idea/misc.xml", "<project/>\n"), ("__pycache__/square.cpython-311.pyc", "\0\r\r\n")],
    &[("env/pyvenv.cfg", "home = /usr/bin\n"), ("env/bin/activate_this.py", "import os\nprint(os.sep)\n")],
    &[("tempCodeRunnerFile.py", "print(n\n")],
];

#[derive(Clone, Copy, Debug)]
enum Slip {
    Misspelt,
    Untitled,
    TextExtension,
    NoExtension,
    OnlyBackup,
    Hidden,
    OldVersionBeside,
    FinalVersionBeside,
    BackupBeside,
    LastWeekBeside,
    TestBeside,
    GeneratorBeside,
}

const SLIPS: [Slip; 12] = [
    Slip::Misspelt,
    Slip::Untitled,
    Slip::TextExtension,
    Slip::NoExtension,
    Slip::OnlyBackup,
    Slip::Hidden,
    Slip::OldVersionBeside,
    Slip::FinalVersionBeside,
    Slip::BackupBeside,
    Slip::LastWeekBeside,
    Slip::TestBeside,
    Slip::GeneratorBeside,
];

/// How a student works, which stays the same from one attempt to the next.
pub struct Habits {
    name: &'static str,
    uses_helpers: bool,
    /// For each problem: whether it is done at all.
    attempts: [bool; 3],
    /// Of a hundred programs, how many go wrong in their name or in what lies beside them.
    slips: u32,
}

#[derive(Clone)]
pub struct Work {
    pub files: Vec<File>,
    /// For each problem, the tests that the program meant for it passes.
    pub passed: [Option<u32>; 3],
}

impl Habits {
    pub fn new(slips: u32, rng: &mut Rng) -> Self {
        let known = if rng.bool() { COMMON_NAMES } else { NAMES.len() };
        Self {
            name: NAMES[rng.usize(..known)],
            uses_helpers: rng.u32(..10) == 0,
            attempts: [true, rng.u32(..20) > 0, rng.u32(..8) > 0],
            slips,
        }
    }

    pub fn work(&self, person: &Person, rng: &mut Rng) -> Work {
        let passed =
            self.attempts.map(|done| done.then(|| if rng.bool() { TESTS } else { rng.u32(..=TESTS) }));
        let mut paths: Vec<String> = (0..PROBLEMS.len()).map(|at| self.path(at, person)).collect();
        if !self.uses_helpers && self.attempts[1] && rng.u32(..400) < self.slips {
            paths.swap(0, 1);
        }
        let mut files = Vec::new();
        for (at, path) in paths.into_iter().enumerate() {
            files.extend(passed[at].into_iter().flat_map(|passed| self.solution(at, &path, passed, rng)));
        }
        for extra in EXTRAS.into_iter().filter(|_| rng.u32(..10) == 0) {
            files.extend(extra.iter().map(|(path, text)| (path.to_string(), text.to_string())));
        }
        Work { files: files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect(), passed }
    }

    fn path(&self, at: usize, person: &Person) -> String {
        let Problem { slug, title, .. } = PROBLEMS[at];
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        let fields = [
            ("{slug}", slug.to_owned()),
            ("{snake}", slug.replace('-', "_")),
            ("{Camel}", slug.split('-').map(capitalised).collect()),
            ("{title}", title.to_owned()),
            ("{n}", (at + 1).to_string()),
            ("{L}", ["A", "B", "C"][at].to_owned()),
            ("{ordinal}", ["一", "二", "三"][at].to_owned()),
            ("{id}", person.id.clone()),
            ("{name}", person.name.clone()),
        ];
        fields.iter().fold(self.name.to_owned(), |path, (field, value)| path.replace(field, value))
    }

    fn solution(&self, at: usize, path: &str, passed: u32, rng: &mut Rng) -> Vec<(String, String)> {
        let problem = &PROBLEMS[at];
        if rng.u32(..100) < self.slips {
            return with_slip(rng.choice(SLIPS).unwrap(), at, path, passed, rng.u32(..=TESTS));
        }
        if !self.uses_helpers {
            return vec![(path.to_owned(), problem.program(passed))];
        }
        let module = ["util", "helpers", "maths"][at];
        vec![
            (path.to_owned(), format!("from {module} import solve\nprint(solve(int(input())))\n")),
            (sibling(path, &format!("{module}.py")), problem.function(passed)),
        ]
    }
}

/// The program that is meant passes `passed` tests, and any other version of it `other_passed`.
fn with_slip(slip: Slip, at: usize, path: &str, passed: u32, other_passed: u32) -> Vec<(String, String)> {
    let problem = &PROBLEMS[at];
    let (stem, name) = (path.trim_end_matches(".py"), path.rsplit('/').next().unwrap());
    let other_version = problem.program(other_passed);
    let (own_path, beside) = match slip {
        Slip::Misspelt => (["dubleit.py", "sqaure.py", "nxt_num.py"][at].to_owned(), None),
        Slip::Untitled => (["Untitled.py", "main.py", "新建文本文档.py"][at].to_owned(), None),
        Slip::TextExtension => (format!("{path}.txt"), None),
        Slip::NoExtension => (stem.to_owned(), None),
        Slip::OnlyBackup => (format!("{path}.bak"), None),
        Slip::Hidden => (sibling(path, &format!(".{name}")), None),
        Slip::OldVersionBeside => (path.to_owned(), Some((format!("{stem}_old.py"), other_version))),
        Slip::FinalVersionBeside => (format!("{stem}_fixed.py"), Some((path.to_owned(), other_version))),
        Slip::BackupBeside => (path.to_owned(), Some((format!("{path}~"), other_version))),
        Slip::LastWeekBeside => {
            (path.to_owned(), Some((format!("hw2/{}.py", at + 1), "print(input()[::-1] * 3)\n".to_owned())))
        }
        Slip::TestBeside => {
            let module = name.trim_end_matches(".py");
            let test = format!("import importlib\nassert importlib.import_module({module:?}).solve(0) < 2\n");
            (path.to_owned(), Some((sibling(path, &format!("test_{name}")), test)))
        }
        Slip::GeneratorBeside => (
            path.to_owned(),
            Some((sibling(path, &format!("gen_{}.py", problem.slug)), "print(7)\n".to_owned())),
        ),
    };
    [(own_path, problem.program(passed))].into_iter().chain(beside).collect()
}

fn sibling(path: &str, name: &str) -> String {
    path.rsplit_once('/').map_or_else(|| name.to_owned(), |(folder, _)| format!("{folder}/{name}"))
}
