//! The engine on the scripted back end: nothing is compiled, nothing runs, and no test waits on a clock.

mod limits;
mod scheduling;
mod scoring;

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::{Engine, Job, Settings};
use crate::cache::Cache;
use crate::problem::{Group, Limits, Problem, ProblemSet, Test};
use crate::results::{Judgement, TestResult};
use crate::sandbox::Sandbox;
use crate::sandbox::scripted::{Call, Reply, Scripted};
use crate::source::Source;

/// A language without tools: the script is told a program's text, and says what it does.
const LANGUAGE: &str =
    "[languages.played]\nextensions = 'played'\nrun = '{source}'\nout_of_memory = ['no memory']\n";

/// A problem set in a temporary folder, whose programs a script plays.
pub struct ScriptedSet {
    pub dir: TempDir,
    backend: Arc<Scripted>,
}

impl ScriptedSet {
    pub fn new(script: impl Fn(&Call) -> Reply + Send + Sync + 'static) -> Self {
        let dir = TempDir::new().unwrap();
        fs::write(dir.path().join("judge.toml"), LANGUAGE).unwrap();
        Self { dir, backend: Scripted::new(script) }
    }

    /// All engines of one set share its cache.
    pub fn engine(&self, jobs: usize) -> Engine {
        let config = ProblemSet::discover(self.dir.path()).unwrap().config;
        let settings = Settings { jobs, cache_results: true, sandbox: true, time_factor: 1.0 };
        let cache = Cache::in_folder(self.dir.path().join("cache"), config.cache_size);
        Engine::with(&config, settings, Sandbox::with(self.backend.clone()), cache).unwrap()
    }

    /// Its tests have equal shares. Each is named by its number, which is also its input and its answer.
    pub fn problem(&self, tests: usize) -> Problem {
        let test = |number: usize| {
            let path = self.dir.path().join(format!("{number}.txt"));
            fs::write(&path, format!("{number}\n")).unwrap();
            Test::new(number.to_string(), &path, Some(path.clone()))
        };
        let mut problem = Problem::new(self.dir.path(), Limits::default());
        problem.tests = (0..tests).map(test).collect();
        problem.scoring.groups = vec![Group::equal_shares(&problem.tests, 100.0)];
        problem
    }

    pub fn program(&self, name: &str, text: &str) -> Source {
        let path = self.dir.path().join(format!("{name}.played"));
        fs::write(&path, text).unwrap();
        Source::new(path)
    }

    /// Judges a program with this text on a new engine.
    pub fn judge(&self, problem: &Problem, text: &str, jobs: usize) -> Judgement {
        self.engine(jobs).judge(&[Job::new(problem, self.program("main", text))], &|_| {}).remove(0)
    }

    /// The inputs of the runs since this was last asked, in the order in which they began.
    pub fn inputs_run(&self) -> String {
        self.backend.take_calls().into_iter().map(|call| call.input).collect::<Vec<_>>().join(" ")
    }
}

/// A script under which a program has a letter for each test: `A` is right, `W` is wrong and `H` hangs.
pub fn by_letters(call: &Call) -> Reply {
    match call.program.as_bytes()[call.input.parse::<usize>().unwrap()] {
        b'A' => Reply::prints(&call.input),
        b'H' => Reply::hangs(),
        _ => Reply::prints("wrong"),
    }
}

fn verdicts(tests: &[TestResult]) -> String {
    tests.iter().map(|test| test.verdict.code()).collect::<Vec<_>>().join(" ")
}
