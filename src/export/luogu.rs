//! Luogu's test data: a flat zip of numbered pairs, `config.yml`, and perhaps `checker.cpp`.

use std::fmt::Write;

use super::programs::{Bundle, TESTLIB};
use super::{Contents, Target::Luogu, subtasks};
use crate::base::error::Result;
use crate::base::units::{KIB, MIB};
use crate::compare::Mode;
use crate::engine::Engine;
use crate::problem::{Checking, Io, Problem, Protocol, Rule, Tool, whole_shares};

const MOST_BYTES: u64 = 100 * MIB;
const MOST_ZIPPED_MB: u64 = 50;

pub fn contents(engine: &Engine, problem: &Problem) -> Result<Contents> {
    if problem.io != Io::default() {
        return Err(Luogu.refuses(
            "a problem with file I/O",
            "remove `files` from problem.toml, and have the solutions use the standard streams",
        ));
    }
    let mut contents = Contents::default();
    add_checker(engine, problem, &mut contents)?;
    let groups = subtasks::independent(&subtasks::rounded(subtasks::with_samples(problem), 1.0), Luogu)?;
    let width = groups.iter().map(|group| group.tests.len()).sum::<usize>().to_string().len();
    let (time, memory) = (problem.limits.time.as_millis(), problem.limits.memory / KIB);
    let (mut rules, mut config, mut number) = (String::new(), String::new(), 0);
    for (id, group) in groups.iter().enumerate() {
        let (points, count) = (group.points, group.tests.len());
        let sums = group.rule == Rule::Sum;
        let scores = if sums { whole_shares(&vec![None; count], points) } else { vec![points; count] };
        let _ = writeln!(rules, "# subtask {id}: {}", if sums { "sum" } else { "min" });
        if !sums {
            contents.notes.push(format!(
                "on Luogu, set subtask {id} ({}) to score by its minimum (最小值)",
                group.name
            ));
        }
        for (&test, score) in group.tests.iter().zip(scores) {
            number += 1;
            let name = format!("{number:0width$}");
            contents.add_test(problem, &problem.tests[test], &name, "out");
            let _ = writeln!(
                config,
                "{name}.in:\n  timeLimit: {time}\n  memoryLimit: {memory}\n  score: {score}\n  subtaskId: {id}"
            );
        }
    }
    contents.add("config.yml", rules + &config);
    if contents.size() > MOST_BYTES {
        return Err(Luogu.refuses("more than 100 MiB of test data", "remove some of the largest tests"));
    }
    Ok(contents)
}

pub fn note_on_size(zipped_bytes: u64) -> Option<String> {
    let megabytes = zipped_bytes.div_ceil(1_000_000);
    (megabytes > MOST_ZIPPED_MB).then(|| {
        format!("this zip has {megabytes} MB, and Luogu takes at most {MOST_ZIPPED_MB} MB; remove some of the largest tests")
    })
}

fn add_checker(engine: &Engine, problem: &Problem, contents: &mut Contents) -> Result<()> {
    let own = |tool: &Tool, role: &str| {
        let bundle = Bundle::of(engine, &tool.source)?;
        let (what, advice) = match bundle.helpers.iter().find(|(name, _)| name != TESTLIB) {
            _ if bundle.language != "cpp" || tool.protocol != Protocol::Testlib => (
                format!("{}: it takes only a C++ checker.cpp in testlib's protocol", tool.source.name()),
                format!("rewrite the {role} as {role}.cpp, or export to Hydro or ICPC"),
            ),
            _ if tool.passes > 1 => {
                ("a problem with several passes".to_owned(), "export to Hydro or ICPC".to_owned())
            }
            Some((name, _)) => (
                format!("a {role} that includes {name}"),
                format!("paste that file into {}", tool.source.name()),
            ),
            None => return Ok(bundle),
        };
        Err(Luogu.refuses(&what, &advice).path(&tool.source.main))
    };
    let checker = match &problem.checking {
        Checking::Compare(Mode::Float(tolerance)) => Bundle::for_reals(*tolerance),
        Checking::Compare(_) => return Ok(()),
        Checking::Checker(checker) => own(checker, "checker")?,
        Checking::Interactive { interactor, then: None } => {
            contents.add("interactive_lib.cpp", "");
            contents.notes.push("on Luogu, give the problem the tag 交互题".to_owned());
            own(interactor, "interactor")?
        }
        Checking::Interactive { .. } => {
            return Err(
                Luogu.refuses("a checker beside an interactor", "have the interactor give the verdict alone")
            );
        }
        Checking::Standard(_) | Checking::Checkers(_) => {
            return Err(Luogu.refuses(
                "a checker by its name",
                "copy its source from testlib into the problem as checker.cpp",
            ));
        }
    };
    contents.add("checker.cpp", checker.text);
    contents.borrowed = checker.helpers;
    contents.notes.push("on Luogu, give the problem the tag Special Judge".to_owned());
    Ok(())
}
