//! Giving every file of a download its facts.
//!
//! Level by level, each entry is a student's (by the platform's naming, by the roster, or for want
//! of anything else) or a folder that only holds students: a wrapper, a section, a problem.

use std::collections::HashSet;

use super::facts::{Facts, LabelKind, Placed};
use super::item::{self, FileKind, Item};
use super::pattern::Pattern;
use super::request::Request;
use super::typed_name::{self, Shape};
use super::{answer_files, content, labels, litter, platforms};
use crate::base::error::Result;
use crate::base::parallel;
use crate::class::roster::StudentMention;
use crate::class::words::Words;

/// The platform, if the download is one's, and the facts of each item. The items are sorted by path.
pub fn place(items: Vec<Item>, request: &Request) -> Result<(Option<&'static str>, Vec<Placed>)> {
    if let Some(pattern) = request.pattern {
        return Ok((None, by_pattern(items, pattern, request)));
    }
    let (platform, reading) = platforms::recognise(&items)?.unzip();
    let facts = reading.into_iter().flatten().chain(std::iter::repeat(None));
    let files: Vec<Placed> = items
        .into_iter()
        .zip(facts)
        .map(|(item, facts)| Placed { item, facts: facts.unwrap_or_default() })
        .collect();
    let work = files.iter().filter(|file| file.item.kind.is_work()).count();
    let mut placer = Placer { request, work, placed: Vec::new() };
    placer.level(&files, 0, &Facts::default());

    Ok((platform, placer.placed))
}

fn by_pattern(items: Vec<Item>, pattern: &Pattern, request: &Request) -> Vec<Placed> {
    let is_submitted = |item: &&Item| item.kind.is_program() || item.kind == FileKind::Answer;
    let wrappers = item::shared_depth(items.iter().filter(is_submitted));
    let place = |item: Item| {
        let mut facts = pattern.facts(&item, wrappers, request.names).unwrap_or_default();
        facts.is_named_with_student = true;
        if matches!(item.kind, FileKind::Litter(_)) {
            facts.who.iter_mut().for_each(|who| who.form = LabelKind::Stray);
        }
        Placed { item, facts }
    };
    items.into_iter().map(place).collect()
}

/// The files below one name.
#[derive(Clone, Copy)]
struct Entry<'a> {
    name: &'a str,
    files: &'a [Placed],
    depth: usize,
}

fn entries(files: &[Placed], depth: usize) -> Vec<Entry<'_>> {
    let groups = files.chunk_by(|a, b| a.item.parts.get(depth) == b.item.parts.get(depth));
    groups.filter_map(|files| Some(Entry { name: files[0].item.parts.get(depth)?, files, depth })).collect()
}

impl<'a> Entry<'a> {
    fn items(&self) -> impl Iterator<Item = &'a Item> + use<'a> {
        self.files.iter().map(|file| &file.item)
    }

    fn is_folder(&self) -> bool {
        self.items().any(|item| item.is_folder_at(self.depth))
    }

    fn label(&self) -> &'a str {
        let name = if litter::is_copy(self.name) { litter::original_name(self.name) } else { self.name };
        if self.is_folder() { item::folder_name(name) } else { item::stem(name) }
    }

    fn shape(&self) -> Shape {
        match self.is_folder() {
            true if item::folder_name(self.name) == self.name => Shape::Folder,
            true => Shape::Archive,
            false => Shape::File,
        }
    }

    fn work(&self) -> usize {
        self.items().filter(|item| item.kind.is_work()).count()
    }

    /// Whether the entry itself is hidden, a backup, or a tool's.
    fn is_litter(&self) -> bool {
        let is_sign = |item: &Item| item.parts.get(self.depth + 1).is_none_or(|name| litter::is_mark(name));
        self.items().all(|item| matches!(item.kind, FileKind::Litter(_)))
            && (litter::is_copy(self.name) || self.items().any(is_sign))
    }

    fn is_platforms(&self) -> bool {
        self.files[0].facts.platform_depth == Some(self.depth)
    }

    fn holds_platforms(&self) -> bool {
        self.files.iter().any(|file| file.facts.platform_depth > Some(self.depth))
    }

    /// The entries inside it that hold work.
    fn children(&self) -> Vec<Entry<'a>> {
        entries(self.files, self.depth + 1).into_iter().filter(|child| child.work() > 0).collect()
    }
}

struct Placer<'a> {
    request: &'a Request<'a>,
    /// How many programs the whole download has.
    work: usize,
    placed: Vec<Placed>,
}

impl Placer<'_> {
    /// `above` is what the folders above say of all that they hold.
    fn level(&mut self, files: &[Placed], depth: usize, above: &Facts) {
        // An entry that an archive refused may have the name of the folder that is being read.
        let namesakes = files.iter().filter(|file| file.item.parts.len() == depth);
        self.placed.extend(namesakes.map(|file| Placed { item: file.item.clone(), facts: Facts::default() }));

        let all = entries(files, depth);
        if all.iter().any(|entry| entry.name.to_lowercase().ends_with(".cdf"))
            && all.iter().any(|entry| entry.name.eq_ignore_ascii_case("source"))
        {
            return self.contest(&all, above);
        }

        let working: Vec<Entry> = all.iter().copied().filter(|entry| entry.work() > 0).collect();
        let folders: Vec<Entry> = working.iter().copied().filter(Entry::is_folder).collect();
        let is_alone = working.len() == 1
            && all.iter().filter(|entry| entry.is_folder() && !entry.is_litter()).count() == 1;
        let all_hold_students = folders.iter().all(|folder| self.is_section(*folder))
            || folders.iter().all(|folder| self.is_problem_folder(*folder));
        let nameless = working.iter().filter(|entry| self.is_file_without_id(**entry)).count();

        let only_holds = |entry: Entry| {
            entry.holds_platforms()
                || !entry.children().is_empty()
                    && (self.mentions(entry).is_empty() || self.is_numbered_section(entry))
                    && (all_hold_students
                        || self.holds_listed_students(entry)
                        || is_alone && self.is_wrapper(entry))
        };
        let readings = parallel::map(&all, self.request.threads, |&entry| {
            (!entry.is_platforms()).then(|| (self.read(entry), only_holds(entry)))
        });

        for (entry, reading) in all.into_iter().zip(readings) {
            let Some((mut facts, only_holds)) = reading else {
                let place = |file: &Placed| Placed {
                    item: file.item.clone(),
                    facts: under(above, file.facts.clone()),
                };
                self.placed.extend(entry.files.iter().map(place));
                continue;
            };
            if only_holds {
                facts.problem = self.request.names.exactly(entry.label()).or(facts.problem);
                // Late is a word for some of the class; on a folder with all of it, it means something else.
                facts.is_late = facts.is_late.filter(|_| entry.work() < self.work);
                self.level(entry.files, depth + 1, &under(above, facts));
                continue;
            }

            // Among folders, or names with ids, a lone `homework.c` is no student.
            let is_outnumbered = nameless * 2 < working.len() + usize::from(facts.problem.is_none());
            if entry.is_litter() || is_outnumbered && self.is_file_without_id(entry) {
                facts.who.iter_mut().for_each(|who| who.form = LabelKind::Stray);
            }
            self.give(entry, &under(above, facts));
        }
    }

    /// Of a LemonLime contest, only the folder `source` is the contestants'.
    fn contest(&mut self, all: &[Entry], above: &Facts) {
        for entry in all {
            match entry.name.eq_ignore_ascii_case("source") {
                true => self.level(entry.files, entry.depth + 1, above),
                false => self.give(*entry, &Facts { is_receipt: true, ..Facts::default() }),
            }
        }
    }

    fn give(&mut self, entry: Entry, facts: &Facts) {
        for item in entry.items() {
            let within = item.parts[entry.depth + usize::from(entry.is_folder())..].to_vec();
            self.placed.push(Placed { item: item.clone(), facts: Facts { within, ..facts.clone() } });
        }
    }

    fn read(&self, entry: Entry) -> Facts {
        let label = self.before_test(entry).unwrap_or(entry.label());
        let facts = typed_name::read(label, entry.shape(), self.request.names, self.request.roster);
        // The 1 of `01林晓舟.zip` is no problem's number if the archive holds both `a.c` and `b.c`.
        let problem = facts.problem.clone().filter(|own| !(own.weak && self.holds_several_problems(entry)));
        Facts { is_named_with_student: !entry.is_folder(), problem, ..facts }
    }

    fn holds_several_problems(&self, entry: Entry) -> bool {
        let named =
            entry.children().into_iter().filter_map(|child| self.request.names.exactly(child.label()));
        named.map(|mention| mention.problems).collect::<HashSet<_>>().len() > 1
    }

    /// For an answer file, its name without the test's.
    fn before_test<'e>(&self, entry: Entry<'e>) -> Option<&'e str> {
        let is_answer = !entry.is_folder() && entry.files[0].item.kind == FileKind::Answer;
        answer_files::before_test(entry.name, self.request.sources).filter(|_| is_answer)
    }

    /// Whether an entry is an answer file, or a folder of tests, under just the name that a problem asks for.
    fn is_named_for_tests(&self, entry: Entry) -> bool {
        let is_asked_for = |item: &Item| {
            let path = item.parts[entry.depth..].join("/");
            let mut all = self.request.sources.with_answer_names();
            all.any(|(_, names)| {
                let depth = |at: usize| names.name(at).matches('/').count();
                names.fit(&path).is_some_and(|(at, _)| depth(at) == path.matches('/').count())
            })
        };
        match entry.is_folder() {
            true => entry.items().any(|item| item.kind == FileKind::Answer && is_asked_for(item)),
            false => self.before_test(entry) == Some(""),
        }
    }

    /// The words of its name that may be the student's.
    fn student_words(&self, entry: Entry) -> Words {
        Words::of(self.read(entry).who.first().map_or("", |who| &who.label))
    }

    /// The students of the roster whom its name mentions.
    fn mentions(&self, entry: Entry) -> Vec<StudentMention> {
        self.request.roster.map(|roster| roster.mentions(&self.student_words(entry))).unwrap_or_default()
    }

    fn is_file_without_id(&self, entry: Entry) -> bool {
        // A link may stand for a folder.
        let is_link = matches!(entry.files[0].item.kind, FileKind::Unreadable(_));
        !(entry.is_folder() || is_link || entry.is_platforms())
            && labels::id_in(&Words::of(entry.label())).is_none()
    }

    /// Where ids are seat numbers, `1班` and `hw 3` seem to name a student, but hold several others.
    fn is_numbered_section(&self, folder: Entry) -> bool {
        let words = self.student_words(folder);
        let is_seat = |mention: &StudentMention| {
            words.typed(mention.words.clone()).parse::<u8>().is_ok() && mention.words != words.all()
        };
        let is_student = |child: &&Entry| {
            child.is_folder()
                && self.request.names.exactly(child.label()).is_none()
                && !self.mentions(**child).is_empty()
        };
        self.mentions(folder).iter().all(is_seat) && folder.children().iter().filter(is_student).count() > 1
    }

    fn holds_listed_students(&self, folder: Entry) -> bool {
        let Some(roster) = self.request.roster else { return false };
        let children = folder.children();
        // A group's own files may well be named after its members.
        let is_group = !roster.members(folder.label()).is_empty();
        let is_listed = |child: &Entry| {
            !self.is_own_work(*child)
                && (!self.mentions(*child).is_empty() || self.holds_listed_students(*child))
        };
        let fewest = if is_group || labels::id_in(&Words::of(folder.label())).is_some() { 2 } else { 1 };
        children.len() >= fewest && children.iter().any(is_listed)
    }

    /// Whether a folder holds a platform's entries, or work under several ids.
    fn is_section(&self, folder: Entry) -> bool {
        let id = |child: &Entry| {
            let words = self.student_words(*child);
            labels::id_in(&words).map(|range| words.key(range)).filter(|_| !self.is_own_work(*child))
        };
        let has_id = labels::id_in(&Words::of(folder.label())).is_some();
        !folder.is_platforms()
            && (folder.holds_platforms()
                || folder.children().iter().filter_map(id).collect::<HashSet<_>>().len()
                    > if has_id { 2 } else { 1 })
    }

    /// `<problem>/<student>...`, as against a student who happens to be called `1`.
    fn is_problem_folder(&self, folder: Entry) -> bool {
        self.request.names.exactly(folder.label()).is_some()
            && !folder.children().into_iter().any(|child| self.is_own_work(child))
            && !self.is_one_program(folder)
    }

    /// Whether the only folder with work in it holds the class, or is the only student.
    fn is_wrapper(&self, folder: Entry) -> bool {
        let children = folder.children();
        let has_students = |problem: &Entry| match problem.children()[..] {
            [only] => !self.is_file_without_id(only) || !self.mentions(only).is_empty(),
            _ => true,
        };
        let is_by_problem = children.iter().all(|child| child.is_folder() && self.is_problem_folder(*child))
            && children.iter().any(has_students);
        let has_id = labels::id_in(&Words::of(folder.label())).is_some();
        let is_one_file = matches!(children.as_slice(), [only] if !only.is_folder());
        let own = children.iter().filter(|child| self.is_own_work(**child)).count();
        !has_id && !is_one_file && (is_by_problem || own * 2 < children.len() && !self.is_one_program(folder))
    }

    fn is_one_program(&self, folder: Entry) -> bool {
        const MOST_PARTS: usize = 12;
        let children = folder.children();
        let is_part = |child: &Entry| self.is_file_without_id(*child) && self.mentions(*child).is_empty();
        let sources: Vec<&Item> = children.iter().map(|child| &child.files[0].item).collect();
        children.len() <= MOST_PARTS
            && children.iter().all(is_part)
            && content::is_one_program(&sources, self.request.sources.languages)
    }

    /// Whether an entry is named as a student names their own work.
    fn is_own_work(&self, entry: Entry) -> bool {
        typed_name::is_common(entry.label())
            || self.is_named_for_tests(entry)
            || self
                .request
                .names
                .exactly(entry.label())
                .is_some_and(|mention| !mention.weak || !entry.is_folder())
    }
}

/// An entry's own facts, and for the rest those of the folders above it.
fn under(above: &Facts, own: Facts) -> Facts {
    Facts {
        who: own.who.into_iter().map(|who| who.in_download_for(above.problem.as_ref())).collect(),
        problem: own.problem.or(above.problem.clone()),
        order: own.order.or(above.order.clone()),
        is_late: own.is_late.max(above.is_late),
        ..own
    }
}
