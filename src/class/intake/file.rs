//! One file in one student's work, and what became of it.

use std::cell::OnceCell;

use super::collect::{self, Item, Kind};
use super::entry_points::Code;
use super::labels;
use super::layout::{Claim, Order};
use super::matches::{Correction, Decision};
use super::problem_names::{Mention, ProblemNames};
use crate::class::words::Words;
use crate::results::Late;

/// How surely a file is meant for a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// There is only one problem.
    Default,
    Folder,
    Name,
    ByHand,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub problems: Vec<usize>,
    pub strength: Strength,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The main file for this problem.
    Counts(usize),
    Helper,
    Superseded,
    /// Another file with the same content counts.
    Duplicate,
    /// Built from a source that was handed in too.
    BuildProduct,
    /// Another file fits its problem better.
    PassedOver(String),
    /// Meant for a problem that is not being graded.
    OtherProblem,
    Ignored,
    NotAProgram,
    /// A finding's code, and the cause with its remedy.
    Doubt(&'static str, String),
}

pub struct File<'a> {
    pub item: &'a Item,
    pub claim: &'a Claim,
    pub correction: Option<&'a Correction>,
    pub kind: Kind,
    pub order: Option<Order>,
    pub target: Option<Target>,
    pub fate: Option<Fate>,
    pub late: Option<Late>,
    code: OnceCell<Code>,
}

impl<'a> File<'a> {
    /// `own` is the student's id and name.
    pub fn new(
        item: &'a Item,
        claim: &'a Claim,
        correction: Option<&'a Correction>,
        own: &Words,
        names: &ProblemNames,
    ) -> Self {
        let numbered =
            || claim.within.iter().rev().find_map(|part| labels::take_remarks(&mut Words::of(part)).attempt);
        let language = correction.and_then(|correction| correction.language.as_ref());
        let mut file = Self {
            item,
            claim,
            correction,
            kind: match language {
                Some((_, layout)) if matches!(item.kind, Kind::Other | Kind::Source(_)) => {
                    Kind::Source(*layout)
                }
                _ => item.kind.clone(),
            },
            order: claim.order.clone().or_else(|| numbered().map(Order::numbered)),
            target: None,
            fate: None,
            late: None,
            code: OnceCell::new(),
        };
        match correction.and_then(|correction| correction.problem) {
            Some(Decision::Ignore) => file.fate = Some(Fate::Ignored),
            Some(Decision::Problem(problem)) => {
                file.target = Some(Target { problems: vec![problem], strength: Strength::ByHand });
            }
            None => file.target = file.find_target(own, names),
        }
        let is_other = |target: &Target| {
            target.problems.iter().all(|&at| at >= names.graded) || file.is_from_another_week(own, names)
        };
        if file.target.as_ref().is_some_and(is_other) {
            file.fate = Some(Fate::OtherProblem);
        }
        file
    }

    /// Whether its name or a folder in the student's work says that it is late.
    pub fn says_late(&self, names: &ProblemNames) -> bool {
        let says = |name: &str| labels::take_remarks(&mut Words::of(name)).late;
        let is_problems_word =
            self.target.iter().flat_map(|target| &target.problems).any(|&at| says(&names.slugs[at]));
        !is_problems_word
            && self.claim.within.iter().any(|part| says(part) && names.exactly(collect::stem(part)).is_none())
    }

    /// Its own name, as the student gave it.
    pub fn name(&self) -> &str {
        self.claim.within.last().or(self.item.parts.last()).map_or("", String::as_str)
    }

    /// Its path in the student's work, under the name by which other files know it.
    pub fn place(&self) -> Vec<&str> {
        let mut place: Vec<&str> = self.claim.within.iter().map(String::as_str).collect();
        if let (Some(first), Some(name)) = (place.first_mut(), &self.claim.first_name) {
            *first = name;
        }
        if place.is_empty() { vec![self.name()] } else { place }
    }

    pub fn stem(&self) -> &str {
        collect::stem(self.place().pop().unwrap_or_default())
    }

    pub fn is_source(&self) -> bool {
        matches!(self.kind, Kind::Source(_))
    }

    pub fn strength(&self) -> Option<Strength> {
        self.target.as_ref().map(|target| target.strength)
    }

    pub fn is_for(&self, problem: usize) -> bool {
        self.target.as_ref().is_some_and(|target| target.problems.contains(&problem))
    }

    pub fn is_later_than(&self, other: &Self) -> bool {
        let orders = self.order.as_ref().zip(other.order.as_ref());
        orders.is_some_and(|(own, other)| own.series == other.series && own.rank > other.rank)
    }

    pub fn code(&self) -> &Code {
        self.code.get_or_init(|| Code::read(&self.item.path, &self.kind))
    }

    fn find_target(&self, own: &Words, names: &ProblemNames) -> Option<Target> {
        let aimed = |mention: Mention, strength| Target { problems: mention.problems, strength };
        let is_flat = self.claim.within.len() == 1 && self.item.parts.last() == self.claim.within.first();
        let outer = self.claim.problem.clone();
        if self.claim.problem_is_certain && self.claim.within.len() == 1 && is_flat {
            return outer.map(|mention| aimed(mention, Strength::Name)).or_else(|| self.by_default(names));
        }
        let place = self.place();
        // `maze-1` may be a problem's very name; otherwise Canvas's `-1` is no part of it.
        let read = |index: usize, label: fn(&str) -> &str| {
            let typed = label(self.claim.within.get(index).map_or(place[index], String::as_str));
            let plain = || names.in_name(label(place[index]), own);
            names.exactly(typed).or_else(plain).or_else(|| names.in_name(typed, own))
        };
        let last = place.len() - 1;
        let mut by_name = read(last, collect::stem).or_else(|| names.exactly(collect::stem(self.stem())));
        // A compiler's own `a.out` is not problem A, and `1.in` is not an answer to problem 1.
        let is_data = self.kind == Kind::Other && is_data(self.name());
        if is_data || ["a.out", "a.exe"].contains(&self.name()) && names.graded > 1 {
            by_name = None;
        }
        let by_folder = (0..last).rev().find_map(|index| read(index, collect::folder_name));
        let both = |name: Mention, folder: Mention| Target {
            problems: [name.problems, folder.problems].concat(),
            strength: Strength::Folder,
        };
        // A folder `2` may as well be a section's or a week's, but `a.c` is anyone's name for any program.
        let target = match (by_name, by_folder) {
            (Some(name), Some(folder)) if name.problems == folder.problems => aimed(name, Strength::Name),
            (Some(name), Some(folder)) if name.weak && (!folder.weak || self.stem() == "a") => {
                aimed(folder, Strength::Folder)
            }
            (Some(name), Some(folder)) if name.weak == folder.weak => both(name, folder),
            (Some(name), _) => match outer.filter(|outer| name.weak && outer.problems != name.problems) {
                Some(outer) if outer.weak => both(name, outer),
                Some(outer) => aimed(outer, Strength::Folder),
                None => aimed(name, Strength::Name),
            },
            (None, Some(folder)) => aimed(folder, Strength::Folder),
            (None, None) => match outer {
                Some(outer) => {
                    aimed(outer, if is_flat && !is_data { Strength::Name } else { Strength::Folder })
                }
                None => return self.by_default(names),
            },
        };
        Some(target)
    }

    /// The `2` of `hw2/2.c` is not this week's second problem.
    fn is_from_another_week(&self, own: &Words, names: &ProblemNames) -> bool {
        let parts = || self.claim.within.iter().map(|part| collect::stem(part));
        let is_ordinal = |part: &str| part.contains('第') && part.contains('题');
        self.is_source()
            && matches!(self.strength(), Some(Strength::Folder | Strength::Name))
            && names.assignment.is_some_and(|this| parts().any(|part| this.is_contradicted_by(part)))
            && parts()
                .all(|part| is_ordinal(part) || names.in_name(part, own).is_none_or(|mention| mention.weak))
    }

    fn by_default(&self, names: &ProblemNames) -> Option<Target> {
        (names.graded == 1 && self.kind != Kind::Empty)
            .then(|| Target { problems: vec![0], strength: Strength::Default })
    }
}

/// What running or building a program leaves beside it.
fn is_data(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default();
    ["in", "out", "ans"].contains(&extension.as_str()) || crate::base::code::is_header(name)
}
