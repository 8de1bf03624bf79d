//! A chosen file as a program to judge, with the student's other files that it may need.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::collect::Kind;
use super::file::{Fate, File};
use crate::base::language::Layout;
use crate::base::source::{Helpers, Source, SourceFile};
use crate::base::{code, files};
use crate::results::{Attempt, Late};

/// Python's own modules that a problem may be named like. Importing one never means that problem's solution.
const STANDARD_MODULES: [&str; 18] = [
    "array",
    "bisect",
    "calendar",
    "code",
    "collections",
    "copy",
    "decimal",
    "fractions",
    "heapq",
    "keyword",
    "math",
    "numbers",
    "operator",
    "queue",
    "random",
    "statistics",
    "string",
    "time",
];

#[derive(Clone)]
pub struct HandIn {
    /// The main file's path in the download.
    pub file: String,
    pub source: Source,
    /// The files that a reader of the program wants to see, the main file first.
    pub shown: Vec<(String, PathBuf)>,
    pub attempt: Option<Attempt>,
    pub late: Option<Late>,
}

impl HandIn {
    pub(super) fn new(main: &File, all: &[File], (number, of): (usize, usize)) -> Self {
        let others = others(main, all);
        let mut used: Vec<&(SourceFile, &File)> = Vec::new();
        let mut users = vec![main];
        while let Some(user) = users.pop() {
            for other in others.iter().filter(|(_, file)| file.fate == Some(Fate::Helper) || is_header(file))
            {
                let stem = files::stem(Path::new(&other.0.name));
                let is_used =
                    user.code().refers_to(&other.1.place(), &stem) || user.code().calls_into(other.1.code());
                if is_used && !used.iter().any(|known| known.0.path == other.0.path) {
                    used.push(other);
                    users.push(other.1);
                }
            }
        }
        // The toolchain finds a C source by its header; one that has none is linked in here.
        let has_header =
            |source: &File| others.iter().any(|(_, file)| is_header(file) && file.stem() == source.stem());
        let is_part =
            |file: &File| main.kind == Kind::Source(Layout::C) && file.kind == main.kind && !has_header(file);
        let time = main.order.as_ref().and_then(|order| order.moment).map(|moment| moment.to_string());
        let shown = used.iter().map(|(helper, _)| (helper.name.clone(), helper.path.clone()));
        Self {
            file: main.item.file(),
            shown: [(main.name().to_owned(), main.item.path.clone())].into_iter().chain(shown).collect(),
            source: Source {
                parts: used
                    .iter()
                    .filter(|(_, file)| is_part(file))
                    .map(|(helper, _)| helper.clone())
                    .collect(),
                language: main.correction.and_then(|correction| Some(correction.language.clone()?.0)),
                helpers: Helpers::Among(others.iter().map(|(helper, _)| helper.clone()).collect()),
                ..Source::new(&main.item.path)
            },
            attempt: (of > 1 || time.is_some()).then_some(Attempt { number, of, time }),
            late: main.late,
        }
    }
}

fn is_header(file: &File) -> bool {
    code::is_header(file.name())
}

/// The files that `main` may need, under each name by which `main` may know them.
/// Where two have one name, that of the same attempt comes first, then the latest, then the nearest.
fn others<'a>(main: &File, all: &'a [File<'a>]) -> Vec<(SourceFile, &'a File<'a>)> {
    let place = main.place();
    let folder = &place[..place.len() - 1];
    let is_free = |file: &&File| {
        let is_elsewhere =
            file.target.as_ref().zip(main.target.as_ref()).is_some_and(|(a, b)| a.problems != b.problems);
        let fits = match file.fate {
            Some(Fate::Helper | Fate::NotAProgram) => true,
            Some(Fate::PassedOver(_) | Fate::Doubt(..)) => !is_elsewhere,
            // A solution may import the student's own solution to another problem.
            None | Some(Fate::Counts(_) | Fate::OtherProblem) => {
                is_elsewhere
                    && file.kind == main.kind
                    && main.kind != Kind::Source(Layout::C)
                    && !STANDARD_MODULES.contains(&file.stem())
            }
            _ => false,
        };
        fits && matches!(file.kind, Kind::Source(_) | Kind::Other) && !file.claim.is_receipt
    };
    let mut free: Vec<&File> = all.iter().filter(is_free).collect();
    free.sort_by_key(|file| {
        (file.order != main.order, std::cmp::Reverse(file.order.as_ref().map(|order| order.rank)))
    });
    let (mut below, mut elsewhere) = (Vec::new(), Vec::new());
    for file in free {
        let place = file.place();
        let own_name = place[place.len() - 1];
        let offer = |name: String| (SourceFile { name, path: file.item.path.clone() }, file);
        below.extend(place.strip_prefix(folder).map(|rest| offer(rest.join("/"))));
        // Build settings that do not come along would find these: an include folder, a Java package.
        if is_header(file) || matches!(file.kind, Kind::Source(Layout::Java | Layout::C)) {
            elsewhere.push(offer(own_name.to_owned()));
        }
        // In a flat folder, `20260101_util.h` is `util.h`.
        if file.item.parts.last().is_some_and(|name| name == own_name) && place.len() == 1 {
            let tails = own_name.match_indices(['_', '-', '+', ' ']).map(|(at, _)| &own_name[at + 1..]);
            elsewhere.extend(tails.map(|tail| offer(tail.to_owned())));
        }
    }
    let mut taken = HashSet::new();
    below.into_iter().chain(elsewhere).filter(|(helper, _)| taken.insert(helper.name.clone())).collect()
}
