//! Scoring by the legacy format's default grader.
//!
//! The format grades a tree, and our groups are a flat list. A folder that adds up its children
//! becomes their groups; any other becomes one group. A tree that has no flat equal is refused.

use super::ProblemType;
use super::data::{self, DataEntry, DataFolder};
use crate::base::error::{Error, Result};
use crate::message::{Message, msg};
use crate::problem::formats::package;
use crate::problem::formats::yaml::Node;
use crate::problem::{Group, Problem, Rule, Scale};

/// The keys that give this way of scoring away.
pub const KEYS: [&str; 4] = ["grader_flags", "accept_score", "range", "grading"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Aggregate {
    #[default]
    Sum,
    Average,
    Min,
    Max,
}

#[derive(Default)]
struct Grader {
    aggregate: Aggregate,
    always_accepts: bool,
    accepts_any: bool,
    ignores_sample: bool,
    /// Nothing is judged after the first child that fails.
    breaks: bool,
}

impl Grader {
    fn of(folder: &DataFolder) -> Result<Self> {
        let choose = |key, choices: &[_], default| {
            folder.inherited(key).map_or(Ok(default), |node| node.choice(choices))
        };
        if choose("grading", &[("default", false), ("custom", true)], false)? {
            return Err(refuse(folder, "grading", msg!(unsupported_icpc_custom_grader)));
        }
        let mut grader = Self {
            breaks: choose("on_reject", &[("break", true), ("continue", false)], true)?,
            ..Self::default()
        };
        let Some(flags) = folder.inherited("grader_flags") else { return Ok(grader) };
        for flag in flags.words()? {
            match flag.as_str() {
                "sum" => grader.aggregate = Aggregate::Sum,
                "avg" => grader.aggregate = Aggregate::Average,
                "min" => grader.aggregate = Aggregate::Min,
                "max" => grader.aggregate = Aggregate::Max,
                "worst_error" | "first_error" | "no_errors" => grader.always_accepts = false,
                "always_accept" => grader.always_accepts = true,
                "accept_if_any_accepted" => grader.accepts_any = true,
                "ignore_sample" => grader.ignores_sample = folder.name.is_empty(),
                _ => {
                    let known = [
                        "sum",
                        "avg",
                        "min",
                        "max",
                        "worst_error",
                        "first_error",
                        "always_accept",
                        "accept_if_any_accepted",
                        "ignore_sample",
                    ];
                    return Err(flags.unknown(&flag, known));
                }
            }
        }
        Ok(grader)
    }

    fn counts(&self, item: &DataEntry) -> bool {
        !(self.ignores_sample && matches!(item, DataEntry::Folder(child) if child.name == "sample"))
    }

    /// Whether the folder can be accepted although one of its children is not.
    fn forgives(&self) -> bool {
        self.always_accepts || self.accepts_any
    }
}

fn refuse(folder: &DataFolder, key: &str, message: Message) -> Error {
    folder.inherited(key).unwrap_or(folder.own()).unsupported(message)
}

/// All or nothing, in every version of the format.
pub fn pass_fail(problem: &mut Problem, root: &DataFolder) -> Result<()> {
    for folder in root.tree() {
        if Grader::of(folder)?.forgives() {
            return Err(refuse(folder, "grader_flags", msg!(unsupported_icpc_forgiving_flags)));
        }
    }
    let ignores_sample = Grader::of(root)?.ignores_sample;
    let counted = root.tests().into_iter().filter(|&index| !(ignores_sample && problem.tests[index].sample));
    problem.scoring.groups = vec![Group::new("", counted, problem.scoring.points, Rule::All)];
    Ok(())
}

pub fn scoring(problem: &mut Problem, root: &DataFolder, problem_type: &ProblemType) -> Result<()> {
    let scale = match problem_type {
        ProblemType { custom_score: true, .. } => Scale::RequiredPoints,
        ProblemType { legacy: true, .. } => Scale::PassFail,
        _ => Scale::Points,
    };
    Flattening { problem, scale }.folder(root, 1.0, &[])?;
    problem.scoring.points = problem.scoring.points_of_groups();
    // Scores pass up through a rejected folder, but a rejected submission has none.
    let vital = vital_tests(root)?;
    if !vital.is_empty() {
        let gate = problem.scoring.groups.len();
        problem.scoring.groups.iter_mut().for_each(|group| group.needs.push(gate));
        problem.scoring.groups.push(Group::new("must pass", vital, 0.0, Rule::All));
    }
    Ok(())
}

/// The tests whose failure alone rejects a folder.
fn vital_tests(folder: &DataFolder) -> Result<Vec<usize>> {
    let grader = Grader::of(folder)?;
    let mut tests = Vec::new();
    for item in folder.items.iter().filter(|item| !grader.forgives() && grader.counts(item)) {
        match item {
            DataEntry::Test(index) => tests.push(*index),
            DataEntry::Folder(child) => tests.extend(vital_tests(child)?),
        }
    }
    Ok(tests)
}

struct Flattening<'a> {
    problem: &'a mut Problem,
    scale: Scale,
}

impl Flattening<'_> {
    /// Adds a folder's groups, of which `share` reaches the total, to be judged once `needs` are passed.
    fn folder(&mut self, folder: &DataFolder, share: f64, needs: &[usize]) -> Result<()> {
        let grader = Grader::of(folder)?;
        let reject_score = folder.inherited("reject_score").map(Node::text).transpose()?;
        if reject_score.is_some_and(|score| package::number(score) != Some(0.0)) {
            return Err(refuse(folder, "reject_score", msg!(unsupported_icpc_reject_score)));
        }
        let children = folder.items.iter().filter(|item| grader.counts(item)).count();
        let aggregate = if children == 1 { Aggregate::Sum } else { grader.aggregate };
        if grader.breaks && matches!(aggregate, Aggregate::Average | Aggregate::Max) {
            return Err(refuse(folder, "grader_flags", msg!(unsupported_icpc_break_with_average)));
        }
        if folder.folders().next().is_none() || matches!(aggregate, Aggregate::Min | Aggregate::Max) {
            return self.whole(folder, &grader, share, needs);
        }
        let share = if aggregate == Aggregate::Average { share / children as f64 } else { share };
        self.item_by_item(folder, &grader, share, needs.to_vec())
    }

    /// Adds a group for each of a folder's tests, and the groups of each folder in it.
    fn item_by_item(
        &mut self,
        folder: &DataFolder,
        grader: &Grader,
        share: f64,
        mut needs: Vec<usize>,
    ) -> Result<()> {
        for (position, item) in folder.items.iter().enumerate() {
            let first = self.problem.scoring.groups.len();
            let can_fail = match item {
                DataEntry::Test(index) => {
                    let worth = accept_score(folder)?;
                    data::set_worth(self.problem, &[*index], worth, self.scale);
                    let group =
                        Group::new(&self.problem.tests[*index].name, [*index], worth * share, Rule::Sum);
                    self.problem.scoring.groups.push(Group { needs: needs.clone(), ..group });
                    true
                }
                DataEntry::Folder(child) => {
                    self.folder(child, if grader.counts(item) { share } else { 0.0 }, &needs)?;
                    !Grader::of(child)?.always_accepts
                }
            };
            if !grader.breaks || !can_fail {
                continue;
            }

            let forgives = |below| Grader::of(below).is_ok_and(|grader| grader.forgives());
            let is_last = position + 1 == folder.items.len();
            if !is_last && matches!(item, DataEntry::Folder(child) if child.tree().into_iter().any(forgives))
            {
                return Err(refuse(folder, "on_reject", msg!(unsupported_icpc_break_above_forgiving)));
            }
            // These need the earlier ones in turn.
            needs = (first..self.problem.scoring.groups.len()).collect();
        }
        Ok(())
    }

    /// Adds a folder as one group.
    fn whole(&mut self, folder: &DataFolder, grader: &Grader, share: f64, needs: &[usize]) -> Result<()> {
        let tests = folder.tests();
        let count = tests.len() as f64;
        let tests_in_total = if grader.aggregate == Aggregate::Sum { count } else { 1.0 };
        let worth = self.worth(folder, tests_in_total, share)?;
        for below in folder.tree() {
            let alike = Grader::of(below)?.aggregate == grader.aggregate
                && self.worth(below, tests_in_total, share)? == worth;
            if !alike {
                return Err(refuse(folder, "grader_flags", msg!(unsupported_icpc_unlike_groups)));
            }
        }
        data::set_worth(self.problem, &tests, worth, self.scale);
        let rule = match grader.aggregate {
            Aggregate::Sum if grader.breaks => Rule::SumUntilFailure,
            Aggregate::Sum | Aggregate::Average => Rule::Sum,
            Aggregate::Min => Rule::Min,
            Aggregate::Max => Rule::Max,
        };
        let group = Group::new(&folder.name, tests, worth * tests_in_total * share, rule);
        self.problem.scoring.groups.push(Group { needs: needs.to_vec(), ..group });
        Ok(())
    }

    /// The most that one test scores. Where the validator gives scores, `range` tells it.
    fn worth(&self, folder: &DataFolder, tests_in_total: f64, share: f64) -> Result<f64> {
        if self.scale != Scale::RequiredPoints {
            return accept_score(folder);
        }
        let most = |range: Option<&Node>| {
            package::number(range?.words().ok()?.get(1)?).map(|most| most / tests_in_total)
        };
        match most(folder.own().get("range")) {
            _ if share == 0.0 => Ok(0.0),
            Some(worth) => Ok(worth),
            None if folder.inherited("accept_score").is_some() => accept_score(folder),
            None => most(folder.inherited("range").filter(|_| folder.name == "secret"))
                .ok_or_else(|| folder.own().unsupported(msg!(unsupported_icpc_unbounded_range))),
        }
    }
}

fn accept_score(folder: &DataFolder) -> Result<f64> {
    folder.inherited("accept_score").map_or(Ok(1.0), Node::number)
}
