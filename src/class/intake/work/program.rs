//! A file as a program to judge, with the student's other files that it may need.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::aim::{Aim, Fit, Sign};
use super::file::{File, Role};
use super::project;
use crate::base::files;
use crate::class::intake::facts::Series;
use crate::class::intake::item::{self, FileKind};
use crate::class::intake::request::{Request, SourceSettings};
use crate::source::language::Layout;
use crate::source::{Helpers, Source, SourceFile, is_build_file};
use crate::syntax::{self, Entry};
use crate::toolchain;

/// What a program's first file is called, where its helper has the problem's name.
const ENTRY_NAMES: [&str; 3] = ["main", "__main__", "index"];

/// A program may include a text file. Of a folder full of data, only the nearest are offered to it.
const MOST_PAPERS: usize = 200;

/// Which copy of a helper goes with a program, where the student sent several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HelperCopy {
    SameAttempt,
    Latest,
}

pub struct Program {
    pub source: Source,
    /// The other files that are built with it, by their places among the student's.
    pub used: Vec<usize>,
}

impl Program {
    /// `language` is for a file whose extension does not tell.
    pub fn new(
        main: &File,
        language: Option<String>,
        copies: HelperCopy,
        all: &[File],
        settings: SourceSettings,
    ) -> Self {
        let project_for = main.problems().iter().copied().find(|&problem| settings.takes_project(problem));
        let source = Source {
            place: Some(main.place.join("/")),
            encoding: settings.encoding,
            include: settings.include.to_vec(),
            private: settings.private.to_vec(),
            language,
            helpers: Helpers::Among(offered(main, project_for, copies, all)),
            ..Source::new(&main.item.path)
        };
        let language = settings.languages.of(&source).ok().filter(|_| all.len() > 1);
        // A project's build may use any of its files.
        let harness = project_for.map(|problem| settings.harnesses[problem].clone()).unwrap_or_default();
        let built = Source { harness, ..source.clone() };
        let used = language.map(|language| toolchain::used_files(&built, &language)).unwrap_or_default();

        let mut seen = HashSet::new();
        let used =
            used.iter().filter_map(|file| all.iter().position(|own| own.item.path.as_os_str() == file.path));
        Self { source, used: used.filter(|&at| seen.insert(at)).collect() }
    }

    pub fn of(main: &File, all: &[File], request: &Request) -> Self {
        Self::new(main, main.language.clone(), HelperCopy::SameAttempt, all, request.sources)
    }

    /// What two copies of one program share.
    pub fn content(&self, all: &[File]) -> Option<Vec<String>> {
        let helpers = self.used.iter().map(|&at| &all[at].item.path);
        [&self.source.main].into_iter().chain(helpers).map(|path| files::quick_hash_of(path)).collect()
    }
}

/// The files that `main` may need. Where two have one name, the likelier comes first.
fn offered(main: &File, project_for: Option<usize>, copies: HelperCopy, all: &[File]) -> Vec<SourceFile> {
    // An attempt with a build file of its own is whole, and what it lacks has been removed.
    let is_whole = |file: &File| file.order == main.order && is_build_file(file.true_name());
    let is_recorded = main.order.as_ref().is_some_and(|order| order.series == Series::Recorded);
    let stands_alone = is_recorded && all.iter().any(is_whole);
    let is_left_behind = |file: &File| stands_alone && main.is_later_than(file);
    let is_free = |file: &&File| {
        // A script may import the student's solution to another problem, but two C programs must not be linked.
        let is_foreign = match &main.project {
            Some(own) => !project::lies_in(file, &own.root) || is_left_behind(file),
            None if file
                .project
                .as_ref()
                .zip(project_for)
                .is_some_and(|(other, own)| other.problem != own) =>
            {
                true
            }
            None => file.kind == FileKind::Source(Layout::C) && file.is_for_another_than(main),
        };
        matches!(file.kind, FileKind::Source(_) | FileKind::Other)
            && file.place != main.place
            && file.role != Role::Ignored
            && !(is_foreign || file.facts.is_receipt)
    };
    let mut free: Vec<&File> = all.iter().filter(is_free).collect();
    free.sort_by_cached_key(|file| {
        let is_other_attempt = copies == HelperCopy::SameAttempt && file.order != main.order;
        let nearness = (copies == HelperCopy::SameAttempt)
            .then(|| item::shared_parts(&file.item.parts, &main.item.parts));
        (is_other_attempt, Reverse(nearness), Reverse(file.order.as_ref().map(|order| order.rank)))
    });
    let mut papers = 0;
    free.retain(|file| {
        let is_paper = !file.is_source() && !syntax::is_header(file.true_name());
        papers += usize::from(is_paper);
        !is_paper || papers <= MOST_PAPERS || main.project.is_some()
    });
    let offer = |name: String, file: &File| SourceFile { name, path: file.item.path.clone() };
    let mut offers: Vec<SourceFile> = free.iter().map(|file| offer(file.place.join("/"), file)).collect();
    for file in &free {
        // The `-1` that was taken for Canvas's may be the student's.
        offers.extend(file.facts.first_name.is_some().then(|| offer(file.facts.within.join("/"), file)));
        // In a flat folder, `20260101_util.h` is `util.h`.
        if let [name] = &file.place[..]
            && file.item.parts.last() == Some(name)
            && main.item.parts.last() == main.place.first()
        {
            offers.extend(
                name.match_indices(['_', '-', '+', ' '])
                    .map(|(at, _)| offer(name[at + 1..].to_owned(), file)),
            );
        }
    }
    let mut taken = HashSet::new();
    offers.retain(|offer| taken.insert(offer.name.clone()));
    offers
}

/// Sets aside the teacher's files that came back with an answer. One that came alone may hold the answer.
pub fn without_teachers(mut files: Vec<File>, request: &Request) -> Vec<File> {
    let is_open = |file: &File| file.is_source() && file.role == Role::Candidate;
    for (problem, harness) in request.sources.harnesses.iter().enumerate() {
        let is_teachers = |file: &File| harness.replaces(&file.place.join("/"));
        let has_answer = |own: &File| {
            let is_answer = |file: &File| is_open(file) && file.is_for(problem) && !is_teachers(file);
            files.iter().any(|file| is_answer(file) && !own.is_later_than(file))
        };
        let is_replaced = |&at: &usize| {
            let file = &files[at];
            is_open(file)
                && is_teachers(file)
                && (file.aim.is_none() || file.is_for(problem))
                && !file.is_corrected()
                && has_answer(file)
        };
        for at in (0..files.len()).filter(is_replaced).collect::<Vec<_>>() {
            files[at].role = Role::Replaced;
        }
    }
    files
}

/// Gives the role of a helper to each source that only serves another's program.
pub fn with_helpers(files: Vec<File>, request: &Request) -> Vec<File> {
    let users = users(&files, request);
    // `Maze.java` tells the problem of the `Main.java` that uses it.
    let mut told: HashMap<usize, Aim> = HashMap::new();
    for (helper, users) in files.iter().zip(&users).filter(|(helper, _)| helper.fit() == Some(Fit::Name)) {
        if let (&[user], Some(aim)) = (&users[..], &helper.aim) {
            told.entry(user).or_insert(Aim { sign: Sign::Helper, ..aim.clone() });
        }
    }
    let with_role = |(at, mut file): (usize, File)| {
        if !users[at].is_empty() {
            file.role = Role::Helper;
        } else if file.fit() <= Some(Fit::Default) && file.role == Role::Candidate {
            file.aim = told
                .remove(&at)
                .filter(|aim| aim.problems.iter().all(|&at| at < request.names.graded))
                .or(file.aim);
        }
        file
    };
    files.into_iter().enumerate().map(with_role).collect()
}

/// For each file, the programs that it serves.
fn users(files: &[File], request: &Request) -> Vec<Vec<usize>> {
    let mut users = vec![Vec::new(); files.len()];
    let is_open = |file: &File| file.is_source() && file.role == Role::Candidate;
    let named = files.iter().filter(|file| is_open(file) && file.fit() >= Some(Fit::Name));
    let sources = files.iter().filter(|file| is_open(file)).count();
    // With one source named for each problem there is nothing to tell apart, and nothing is parsed.
    if sources < 2 || named.map(File::problems).collect::<HashSet<_>>().len() == sources {
        return users;
    }
    let is_program = |file: &File| {
        file.is_source()
            && !matches!(file.role, Role::Ignored | Role::OneOfTooMany | Role::Replaced)
            && file.project.is_none()
            && (file.fit() >= Some(Fit::Name) || !file.is_library())
    };
    // The student's own program that tries an answer does not take its place.
    let is_called = |file: &File| {
        file.fit() >= Some(Fit::Name) && file.problems().iter().all(|&at| request.sources.takes_functions(at))
    };
    for (at, user) in files.iter().enumerate().filter(|(_, file)| is_program(file)) {
        let used = Program::of(user, files, request).used;
        // Another attempt's copy of a helper is a helper too.
        let places: HashSet<&[String]> = used.iter().map(|&used| &files[used].place[..]).collect();
        for (other, file) in files.iter().enumerate().filter(|(_, file)| places.contains(&file.place[..])) {
            if is_open(file) && file.project.is_none() && only_serves(file, user) && !is_called(file) {
                users[other].push(at);
            }
        }
    }
    // Of two scripts that import each other, neither is known to be the helper.
    let is_mutual = |at: usize| users[at].iter().any(|&user| users[user].contains(&at));
    (0..files.len()).map(|at| if is_mutual(at) { Vec::new() } else { users[at].clone() }).collect()
}

/// Whether a file that `user` is built with is no program of its own.
fn only_serves(file: &File, user: &File) -> bool {
    let is_named = file.fit() == Some(Fit::Name);
    let is_script = matches!(file.kind, FileKind::Source(Layout::Python | Layout::Node));
    match file.entry() {
        _ if file.is_corrected() || is_named && file.is_for_another_than(user) => false,
        _ if is_named && user.is_library() && user.stem().len() >= file.stem().len() => false,
        Some(Entry::Main | Entry::TopLevel) if user.is_library() && ENTRY_NAMES.contains(&file.stem()) => {
            false
        }
        Some(Entry::Absent | Entry::Optional) => true,
        // A compiled file that a program is built with has no `main` of its own.
        None if !is_script => true,
        _ if user.is_accessory && !file.is_accessory => false,
        Some(Entry::Main) if !is_script => false,
        // A script that is named for a problem is that problem's program, unless it clearly is not.
        _ if is_named => {
            ENTRY_NAMES.contains(&user.stem().to_lowercase().as_str())
                || user.fit() == Some(Fit::Name) && user.stem().len() < file.stem().len()
        }
        _ => true,
    }
}
