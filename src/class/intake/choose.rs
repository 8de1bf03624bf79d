//! Picking one student's program for each problem, and giving every other file its fate.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::collect::Kind;
use super::file::{Fate, File, Strength};
use super::problem_names::ProblemNames;
use crate::base::language::Layout;
use crate::base::{code, files, text};

pub const NAME_IT: &str = "write its problem into matches.csv, or `ignore`";

/// Files that a language itself looks for, so that no program names them.
const PACKAGE_FILES: [&str; 3] = ["__init__", "mod", "lib"];

#[derive(Clone)]
pub enum Choice {
    /// The main file, and which attempt of how many it is.
    File(usize, (usize, usize)),
    Review(String),
    Missing,
}

/// One choice for each graded problem.
pub fn choose(files: &mut [File], names: &ProblemNames) -> Vec<Choice> {
    set_helpers_aside(files);
    let mut choices: Vec<Choice> =
        (0..names.graded).map(|problem| choose_for(problem, files, names)).collect();
    let has_source = files.iter().any(|file| file.is_source() && file.fate != Some(Fate::Ignored));
    let by_hand = |choice: &Choice| match *choice {
        Choice::File(main, _) if files[main].strength() == Some(Strength::ByHand) => {
            Some(files[main].item.file())
        }
        _ => None,
    };
    let by_hand: Vec<Option<String>> = choices.iter().map(by_hand).collect();
    for file in files.iter_mut().filter(|file| file.fate.is_none()) {
        file.fate = Some(match &file.kind {
            Kind::Unreadable(why) => Fate::Doubt("unreadable-file", why.clone()),
            Kind::Other | Kind::Empty => Fate::NotAProgram,
            Kind::Executable | Kind::Foreign if has_source => Fate::BuildProduct,
            _ => unmatched(file, names, &by_hand),
        });
    }
    for choice in &mut choices {
        let is_doubt = |file: &&File| file.target.is_none() && matches!(file.fate, Some(Fate::Doubt(..)));
        // Canvas numbers each file on its own, so there only a repeated name is a later attempt.
        let doubt = files.iter().filter(is_doubt).find(|file| match *choice {
            Choice::File(main, _) => {
                file.is_later_than(&files[main]) && files[main].strength() != Some(Strength::ByHand)
            }
            Choice::Missing => true,
            Choice::Review(_) => false,
        });
        if let Some(file) = doubt {
            let which =
                if matches!(choice, Choice::Missing) { "meant for this problem" } else { "a later attempt" };
            *choice = Choice::Review(format!("{} may be {which}", file.name()));
        }
    }
    review_if_nothing_counts(files, &mut choices, names);
    super::leftovers::review(files, &mut choices, names);
    choices
}

/// `by_hand` has the file that the teacher chose for each problem, if any.
fn unmatched(file: &File, names: &ProblemNames, by_hand: &[Option<String>]) -> Fate {
    let slugs = &names.slugs[..names.graded];
    let nearest = text::nearest(file.stem(), slugs.iter().map(String::as_str));
    let hint = match slugs.iter().position(|slug| Some(slug.as_str()) == nearest) {
        Some(at) if let Some(winner) = &by_hand[at] => return Fate::PassedOver(winner.clone()),
        Some(at) => format!(" (is it {}?)", slugs[at]),
        None if names.lacks_position(file.stem()) => {
            " (letters and numbers count with --assignment)".to_owned()
        }
        None => String::new(),
    };
    Fate::Doubt("unmatched-file", format!("its name fits no problem{hint}; {NAME_IT}"))
}

/// Work that is all papers may be code pasted into a document, and an only source may be misnamed.
fn review_if_nothing_counts(files: &mut [File], choices: &mut [Choice], names: &ProblemNames) {
    if !choices.iter().all(|choice| matches!(choice, Choice::Missing)) {
        return;
    }
    let programs =
        files.iter().filter(|file| file.item.is_program() || file.fate == Some(Fate::Ignored)).count();
    let is_suspect = |file: &&mut File| match file.fate {
        Some(Fate::NotAProgram) => programs == 0 && file.kind != Kind::Empty,
        Some(Fate::OtherProblem) => {
            programs == 1 && names.graded == 1 && file.is_source() && file.correction.is_none()
        }
        _ => false,
    };
    let Some(file) = files.iter_mut().filter(is_suspect).min_by_key(|file| file.claim.is_receipt) else {
        return;
    };
    let (code, cause, remedy) = match programs {
        0 => (
            "no-program",
            "no file of this student is a program",
            "look inside, then set a mark in adjustments.csv",
        ),
        _ => ("unmatched-file", "this student's only source is named for another problem", NAME_IT),
    };
    file.fate = Some(Fate::Doubt(code, format!("{cause}; {remedy}")));
    choices.fill(Choice::Review(cause.to_owned()));
}

fn set_helpers_aside(files: &mut [File]) {
    let sources: Vec<usize> =
        (0..files.len()).filter(|&at| files[at].is_source() && files[at].fate.is_none()).collect();
    let named = sources
        .iter()
        .filter_map(|&at| files[at].target.as_ref())
        .filter(|target| target.strength >= Strength::Name);
    if sources.len() < 2
        || named.map(|target| &target.problems).collect::<HashSet<_>>().len() == sources.len()
    {
        return;
    }
    let is_helper = |&at: &usize| {
        let is_user = |user: usize| {
            user != at && files[user].fate != Some(Fate::Ignored) && serves(&files[at], &files[user])
        };
        files[at].strength() != Some(Strength::ByHand)
            && files[at].code().has_main != Some(true)
            && (0..files.len()).any(is_user)
    };
    let helpers: Vec<usize> = sources.iter().copied().filter(is_helper).collect();
    if helpers.len() == sources.len() {
        return;
    }
    for &helper in &helpers {
        // `Maze.java` tells the problem of the `Main.java` that uses it.
        let is_user = |at: &usize| !helpers.contains(at) && files[*at].code().mentions(files[helper].stem());
        if files[helper].strength() == Some(Strength::Name)
            && let [user] = sources.iter().copied().filter(is_user).collect::<Vec<_>>()[..]
            && files[user].target.is_none()
        {
            files[user].target = files[helper].target.clone();
        }
        files[helper].fate = Some(Fate::Helper);
    }
}

/// Whether `file` is a part of the program that `user` belongs to.
fn serves(file: &File, user: &File) -> bool {
    let (own, users, place) = (file.code(), user.code(), file.place());
    let is_named = file.strength() == Some(Strength::Name);
    // In C a problem's name is as likely a variable's.
    let by_name = !(is_named && file.kind == Kind::Source(Layout::C)) && users.refers_to(&place, file.stem());
    let by_package =
        PACKAGE_FILES.contains(&file.stem()) && (place.len() < 2 || users.mentions(place[place.len() - 2]));
    let same_problem =
        file.target.as_ref().is_some_and(|target| target.problems.iter().all(|&at| user.is_for(at)));
    // A file that is named for a problem is that problem's program, unless it clearly is not.
    let may_serve = !is_named
        || user.is_source()
            && match own.has_main {
                Some(_) => same_problem || user.strength() < Some(Strength::Name),
                None if same_problem && user.strength() == Some(Strength::Name) => {
                    user.stem().len() < file.stem().len()
                }
                None => {
                    (same_problem || user.strength() < Some(Strength::Folder))
                        && ["main", "__main__", "index"].contains(&user.stem().to_lowercase().as_str())
                }
            };
    may_serve && file.stem() != user.stem() && (by_name || by_package || users.calls_into(own))
}

fn choose_for(problem: usize, files: &mut [File], names: &ProblemNames) -> Choice {
    let is_candidate = |file: &File| {
        let fits =
            file.kind != Kind::Empty && (file.kind != Kind::Other || file.strength() >= Some(Strength::Name));
        file.is_for(problem) && fits && matches!(file.fate, None | Some(Fate::Doubt(..)))
    };
    let mut left: Vec<usize> = (0..files.len()).filter(|&at| is_candidate(&files[at])).collect();
    let all = left.clone();
    let mut narrow = |files: &mut [File],
                      loses: &dyn Fn(&File, &File) -> bool,
                      fate: &dyn Fn(&File, &File) -> Option<Fate>| {
        let contenders = left.clone();
        left.retain(|&at| {
            let Some(&winner) =
                contenders.iter().find(|&&other| other != at && loses(&files[at], &files[other]))
            else {
                return true;
            };
            // A file that fits several problems is still in the running for the others.
            if files[at].target.as_ref().is_some_and(|target| target.problems.len() > 1) {
                return false;
            }
            let is_program = !matches!(files[at].kind, Kind::Other | Kind::Unreadable(_));
            files[at].fate =
                fate(&files[at], &files[winner]).filter(|fate| is_program || *fate == Fate::Superseded);
            false
        });
    };
    let passed_over = |_: &File, winner: &File| Some(Fate::PassedOver(winner.item.file()));
    let by_hand = |file: &File| file.strength() == Some(Strength::ByHand);
    narrow(files, &|file, other| by_hand(other) && !by_hand(file), &passed_over);
    narrow(files, &|file, other| file.kind == Kind::Other && other.kind != Kind::Other, &|_, _| None);
    narrow(files, &|file, other| other.is_later_than(file), &|_, _| Some(Fate::Superseded));
    narrow(files, &|file, other| worth(other) > worth(file), &|_, _| Some(Fate::BuildProduct));
    narrow(files, &|file, other| other.strength() > file.strength(), &|file, winner| {
        passed_over(file, winner).filter(|_| file.strength() > Some(Strength::Default))
    });
    // Of equal copies, the one that came soonest counts.
    let lateness = |file: &File| file.late.map(|late| late.days.unwrap_or(1));
    let is_before = |a: &File, b: &File| (lateness(a), &a.item.parts) < (lateness(b), &b.item.parts);
    let contents: HashMap<&Path, _> = (all.iter().filter(|_| all.len() > 1))
        .filter_map(|&at| Some((files[at].item.path.as_path(), content(&files[at], files)?)))
        .collect();
    let is_same = |a: &File, b: &File| {
        let [own, other] = [a, b].map(|file| contents.get(file.item.path.as_path()));
        own.is_some() && own == other && a.kind == b.kind
    };
    narrow(files, &|file, other| is_before(other, file) && is_same(file, other), &|_, _| {
        Some(Fate::Duplicate)
    });

    let slug = &names.slugs[problem];
    let (code, cause, remedy) = match left[..] {
        [] => return Choice::Missing,
        [only] => match flaw(&files[only], names) {
            Some(flaw) => flaw,
            None => {
                files[only].fate = Some(Fate::Counts(problem));
                return Choice::File(only, attempt(&files[only], all.iter().map(|&at| &files[at])));
            }
        },
        _ => {
            let first = &files[left[0]].item.parts;
            let is_shared = |at: &usize| {
                left.iter().all(|&own| {
                    files[own].item.parts[..files[own].item.parts.len() - 1].get(*at) == Some(&first[*at])
                })
            };
            let shared = (0..first.len()).take_while(is_shared).count();
            let listed: Vec<String> =
                left.iter().take(4).map(|&at| files[at].item.parts[shared..].join("/")).collect();
            let cause = format!("{} files fit {slug} ({})", left.len(), listed.join(", "));
            ("ambiguous-file", cause, "in matches.csv, write the problem beside the one that counts")
        }
    };
    for &at in &left {
        let message = if remedy.is_empty() { cause.clone() } else { format!("{cause}; {remedy}") };
        files[at].fate = Some(Fate::Doubt(code, message));
    }
    Choice::Review(if left.len() == 1 { format!("{}: {cause}", files[left[0]].name()) } else { cause })
}

/// A source counts before what was built from it.
fn worth(file: &File) -> u8 {
    match file.kind {
        Kind::Source(_) => 3,
        Kind::Executable => 2,
        Kind::Unreadable(_) => 1,
        Kind::Foreign | Kind::Other | Kind::Empty => 0,
    }
}

/// What two copies of one program share: the source's hash, and those of the helpers in its folder.
fn content(file: &File, all: &[File]) -> Option<Vec<String>> {
    let folder = file.item.parts.split_last().filter(|_| file.is_source())?.1;
    let is_helper = |other: &&File| {
        (other.fate == Some(Fate::Helper) || code::is_header(other.name()))
            && other.item.parts.starts_with(folder)
    };
    [file].into_iter().chain(all.iter().filter(is_helper)).map(|own| files::hash_of(&own.item.path)).collect()
}

/// Why the one file that fits cannot simply be judged: a finding's code, the cause and the remedy.
fn flaw(file: &File, names: &ProblemNames) -> Option<(&'static str, String, &'static str)> {
    const BY_HAND: &str = "ask for the source, or set a mark in adjustments.csv";
    let problems = file.target.as_ref().map_or(&[][..], |target| &target.problems);
    Some(match &file.kind {
        Kind::Unreadable(why) => ("unreadable-file", why.clone(), ""),
        _ if problems.len() > 1 => {
            let slugs: Vec<&str> = problems.iter().map(|&at| names.slugs[at].as_str()).collect();
            ("ambiguous-file", format!("its path fits {}", slugs.join(" and ")), NAME_IT)
        }
        Kind::Foreign => ("cannot-run", "this executable is for another system".to_owned(), BY_HAND),
        Kind::Other => {
            let remedy =
                "if it is a program, write its language into matches.csv; if not, `ignore` as its problem";
            ("unknown-language", "it is in no known language".to_owned(), remedy)
        }
        _ if file.item.path.metadata().is_ok_and(|about| about.len() == 0) => {
            ("empty-file", "it is empty".to_owned(), BY_HAND)
        }
        Kind::Source(Layout::C) if file.place().len() > 1 && file.code().reaches_up => {
            let remedy = "put the program's files into one folder, or set a mark in adjustments.csv";
            ("cannot-build", "it includes a file from a folder above its own".to_owned(), remedy)
        }
        _ => return None,
    })
}

fn attempt<'a>(chosen: &File, candidates: impl Iterator<Item = &'a File<'a>>) -> (usize, usize) {
    let Some(own) = &chosen.order else { return (1, 1) };
    let orders = candidates.filter_map(|file| file.order.as_ref());
    let mut ranks: Vec<i64> =
        orders.filter(|order| order.series == own.series).map(|order| order.rank).collect();
    ranks.sort_unstable();
    ranks.dedup();
    (ranks.partition_point(|&rank| rank <= own.rank), ranks.len())
}
