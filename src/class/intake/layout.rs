//! Reading from a file's path whose it is.
//!
//! Level by level, each entry is either a student's (by a platform's naming, by the roster, or for
//! want of anything else) or a folder that only holds students: a wrapper, a section, a problem.

use std::collections::HashSet;
use std::ops::Range;

use super::collect::{self, Item, Kind};
use super::matching::Request;
use super::problem_names::Mention;
use super::{gradescope, labels, platforms};
use crate::base::deadline::Moment;
use crate::base::error::Result;
use crate::class::roster::Named;
use crate::class::words::Words;

/// Names that a student gives to a file or folder of their own, and that no student has.
const COMMON_NAMES: &[&str] =
    &["main", "src", "solution", "sol", "code", "index", "lib", "program", "answer"];

/// What a path says about a file.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// Several for a group's work; none if the path names nobody.
    pub who: Vec<Who>,
    /// The file's path within the student's work, as the student named it.
    pub within: Vec<String>,
    /// The first part of `within` without the `-1` that Canvas adds to a repeated name.
    pub first_name: Option<String>,
    /// Named beside the student, or by a folder above.
    pub problem: Option<Mention>,
    /// `problem` is the last word, even if it is `None`.
    pub problem_is_certain: bool,
    pub order: Option<Order>,
    pub late: bool,
    /// Written by the platform, not by the student.
    pub is_receipt: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Who {
    /// An id, a name or both.
    pub label: String,
    /// The label is an id, whatever it looks like.
    pub is_id: bool,
    /// The label may hold more than the student: it is a file's name that mentions no problem.
    pub is_loose: bool,
    /// Given apart from the label, the best first.
    pub ids: Vec<String>,
    pub platform_id: Option<String>,
}

/// Where a file stands among a student's attempts. Only those of one series can be compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub series: String,
    pub rank: i64,
    pub moment: Option<Moment>,
}

impl Who {
    pub fn called(label: &str) -> Self {
        Self { label: label.to_owned(), ..Self::default() }
    }
}

impl Order {
    pub fn at(moment: Moment) -> Self {
        let rank = match moment {
            Moment::Exact(time) => time.as_second(),
            Moment::Local(time) => time.duration_since(jiff::civil::DateTime::ZERO).as_secs(),
        };
        Self { series: "/time".to_owned(), rank, moment: Some(moment) }
    }

    pub fn numbered(rank: i64) -> Self {
        Self { series: "/number".to_owned(), rank, moment: None }
    }
}

/// The items, which are sorted by path, without those that are no part of anyone's work.
pub fn place(items: Vec<Item>, request: &Request) -> Result<Vec<(Item, Claim)>> {
    let mut reader = Reader { request, placed: Vec::new() };
    match request.pattern {
        Some(pattern) => {
            let programs: Vec<&Item> = items.iter().filter(|item| item.is_program()).collect();
            let shared = |depth: &usize| {
                programs.iter().all(|item| {
                    depth + 1 < item.parts.len() && item.parts[*depth] == programs[0].parts[*depth]
                })
            };
            let wrappers =
                (0..programs.first().map_or(0, |item| item.parts.len())).take_while(shared).count();
            for item in &items {
                reader
                    .placed
                    .push((item.clone(), pattern.claim(item, wrappers, request.names).unwrap_or_default()));
            }
        }
        None => reader.level(&items, 0, &Claim::default())?,
    }
    let claims = reader.placed.iter_mut().map(|(_, claim)| claim);
    let from_blackboard = |claim: &&mut Claim| claim.who.first().is_some_and(|who| who.is_id);
    platforms::drop_blackboard_titles(&mut claims.filter(from_blackboard).collect::<Vec<_>>());
    Ok(reader.placed)
}

struct Reader<'a> {
    request: &'a Request<'a>,
    placed: Vec<(Item, Claim)>,
}

/// The items below one name.
#[derive(Clone, Copy)]
struct Entry<'a> {
    name: &'a str,
    items: &'a [Item],
    depth: usize,
}

fn entries(items: &[Item], depth: usize) -> Vec<Entry<'_>> {
    let groups = items.chunk_by(|a, b| a.parts.get(depth) == b.parts.get(depth));
    groups.filter_map(|items| Some(Entry { name: items[0].parts.get(depth)?, items, depth })).collect()
}

impl<'a> Entry<'a> {
    fn is_folder(&self) -> bool {
        self.items.iter().any(|item| item.is_folder_at(self.depth))
    }

    fn label(&self) -> &'a str {
        if self.is_folder() { collect::folder_name(self.name) } else { collect::stem(self.name) }
    }

    fn has_work(&self) -> bool {
        self.items.iter().any(|item| item.is_program() || matches!(item.kind, Kind::Unreadable(_)))
    }

    /// The entries inside it that hold work.
    fn children(&self) -> Vec<Entry<'a>> {
        entries(self.items, self.depth + 1).into_iter().filter(Entry::has_work).collect()
    }
}

impl Reader<'_> {
    /// `above` is what the folders above say of all that they hold.
    fn level(&mut self, items: &[Item], depth: usize, above: &Claim) -> Result<()> {
        let all = entries(items, depth);
        // An entry that an archive refused may have the name of the folder that is being read.
        let namesakes = items.iter().filter(|item| item.parts.len() == depth);
        self.placed.extend(namesakes.map(|item| (item.clone(), Claim::default())));
        let is_contest = all.iter().any(|entry| entry.name.to_lowercase().ends_with(".cdf"));
        if let Some(source) = all.iter().find(|entry| is_contest && entry.name.eq_ignore_ascii_case("source"))
        {
            return self.level(source.items, depth + 1, above);
        }
        let mut submissions = None;
        if let Some(metadata) =
            all.iter().find(|entry| entry.name == gradescope::METADATA && entry.items[0].kind == Kind::Other)
        {
            submissions = Some(gradescope::read(&metadata.items[0].path)?);
        }
        let working: Vec<Entry> = all.iter().copied().filter(Entry::has_work).collect();
        let canvas = platforms::is_canvas(working.iter().map(|entry| entry.name));
        let folders: Vec<Entry> = working.iter().copied().filter(Entry::is_folder).collect();
        let is_alone = working.len() == 1 && all.iter().filter(|entry| entry.is_folder()).count() == 1;
        let all_sections = folders.iter().all(|folder| self.holds_students(*folder));
        let all_problems = folders.iter().all(|folder| self.is_problem_folder(*folder));
        for entry in all.into_iter().filter(|entry| entry.name != gradescope::METADATA) {
            let by_gradescope = submissions.as_ref().and_then(|known| gradescope::claim(known, entry.name));
            let by_platform = by_gradescope.or_else(|| platforms::claim(entry.name, canvas));
            let is_platforms = by_platform.is_some();
            let claim = by_platform.unwrap_or_else(|| self.read_label(entry));
            let only_holds = !is_platforms
                && !entry.children().is_empty()
                && (!self.is_on_roster(&claim) || self.is_numbered_section(entry))
                && (self.holds_roster_students(entry)
                    || all_sections
                    || all_problems
                    || is_alone && self.is_wrapper(entry));
            let mut claim = Claim {
                problem: claim.problem.or(above.problem.clone()),
                order: claim.order.or(above.order.clone()),
                late: claim.late || above.late,
                ..claim
            };
            if only_holds {
                claim.problem = self.request.names.exactly(entry.label()).or(claim.problem);
                self.level(entry.items, depth + 1, &claim)?;
                continue;
            }
            for item in entry.items {
                let within = claim.within.iter().chain(&item.parts[depth + 1..]).cloned().collect();
                self.placed.push((item.clone(), Claim { within, ..claim.clone() }));
            }
        }
        Ok(())
    }

    /// Reads a name typed by hand: a student, and perhaps a problem and an attempt, in any order.
    fn read_label(&self, entry: Entry) -> Claim {
        let (names, label) = (self.request.names, entry.label());
        let is_plain_folder = entry.is_folder() && label == entry.name;
        let within = if entry.is_folder() { Vec::new() } else { vec![entry.name.to_owned()] };
        let on_roster = self.request.roster.is_some_and(|roster| roster.exactly(label).is_some());
        if on_roster && entry.is_folder() || is_plain_folder && names.exactly(label).is_some() {
            return Claim { who: vec![Who::called(label)], within, ..Claim::default() };
        }
        let mut words = Words::of(label);
        let count = words.list.len();
        if let Some(Named::One(_, spans)) = self.request.roster.map(|roster| roster.find(&words))
            && spans.iter().any(|span| words.typed(span.clone()).len() >= 5)
        {
            let mut spans: Vec<_> = spans.into_iter().map(|span| (span, ())).collect();
            spans.sort_by_key(|(span, _)| span.start);
            words.remove_all(&spans);
            let strong = names.take_strong(&mut words);
            let remarks = labels::take_remarks(&mut words);
            let problem = strong.or_else(|| names.weak_in(words).filter(|_| !is_plain_folder));
            let order = remarks.attempt.map(Order::numbered);
            return Claim {
                who: vec![Who::called(label)],
                within,
                problem,
                order,
                late: remarks.late,
                ..Claim::default()
            };
        }
        let mut problem = names.take_strong(&mut words);
        let remarks = labels::take_remarks(&mut words);
        if problem.is_none() && !is_plain_folder && (names.graded > 1 || labels::id_in(&words).is_some()) {
            problem = names.take_weak(&mut words);
        }
        let is_whole = words.list.len() == count || words.is_empty() && entry.is_folder();
        let is_no_name =
            names.exactly(label).is_some() || COMMON_NAMES.contains(&label.to_lowercase().as_str());
        let names_nobody = !entry.is_folder() && (words.is_empty() || !on_roster && is_no_name);
        let who = Who {
            is_loose: !entry.is_folder() && problem.is_none(),
            ..Who::called(&if is_whole { label.to_owned() } else { words.typed(words.all()) })
        };
        let who = if names_nobody { Vec::new() } else { vec![who] };
        Claim {
            who,
            within,
            problem,
            order: remarks.attempt.map(Order::numbered),
            late: remarks.late,
            ..Claim::default()
        }
    }

    fn is_on_roster(&self, claim: &Claim) -> bool {
        let known = |who: &Who| {
            self.request.roster.is_some_and(|roster| roster.find(&Words::of(&who.label)) != Named::Nobody)
        };
        claim.who.iter().any(known)
    }

    /// Where ids are seat numbers, `1班` and `hw 3` seem to name a student, but hold several others.
    fn is_numbered_section(&self, folder: Entry) -> bool {
        let (Some(roster), words) = (self.request.roster, Words::of(folder.label())) else { return false };
        let is_seat =
            |span: &Range<usize>| words.typed(span.clone()).parse::<u8>().is_ok() && *span != words.all();
        let is_student = |child: &Entry| {
            self.request.names.exactly(child.label()).is_none() && self.is_on_roster(&self.read_label(*child))
        };
        matches!(roster.find(&words), Named::One(_, spans) if spans.iter().all(is_seat))
            && folder.children().iter().filter(|child| child.is_folder() && is_student(child)).count() > 1
    }

    fn holds_roster_students(&self, folder: Entry) -> bool {
        self.request.roster.is_some()
            && labels::id_in(&Words::of(folder.label())).is_none_or(|_| folder.children().len() > 1)
            && folder.children().into_iter().any(|child| {
                !self.is_own_work(child)
                    && (self.is_on_roster(&self.read_label(child)) || self.holds_roster_students(child))
            })
    }

    /// Whether a folder is a section: it holds a platform's download, or work under several ids.
    fn holds_students(&self, folder: Entry) -> bool {
        let children = folder.children();
        let canvas = children.len() > 1 && platforms::is_canvas(children.iter().map(|child| child.name));
        let id = |child: &Entry| {
            let words = Words::of(&self.read_label(*child).who.first()?.label);
            labels::id_in(&words).map(|range| words.key(range)).filter(|_| !self.is_own_work(*child))
        };
        let has_id = labels::id_in(&Words::of(folder.label())).is_some();
        entries(folder.items, folder.depth + 1).iter().any(|child| child.name == gradescope::METADATA)
            || children.iter().any(|child| platforms::claim(child.name, canvas).is_some())
            || children.iter().filter_map(id).collect::<HashSet<_>>().len() > if has_id { 2 } else { 1 }
    }

    /// `<problem>/<student>...`, as against a student who happens to be called `1`.
    fn is_problem_folder(&self, folder: Entry) -> bool {
        self.request.names.exactly(folder.label()).is_some()
            && !folder.children().into_iter().any(|child| self.is_own_work(child))
    }

    /// Whether the only folder with work in it holds the class, or is the only student.
    fn is_wrapper(&self, folder: Entry) -> bool {
        let children = folder.children();
        let by_problem = children.iter().all(|child| child.is_folder() && self.is_problem_folder(*child));
        let has_id = labels::id_in(&Words::of(folder.label())).is_some();
        let is_one_file = matches!(children.as_slice(), [only] if !only.is_folder());
        let own = children.iter().filter(|child| self.is_own_work(**child)).count();
        !has_id && !is_one_file && (by_problem || own * 2 < children.len())
    }

    /// Whether an entry is named as a student names their own work.
    fn is_own_work(&self, entry: Entry) -> bool {
        COMMON_NAMES.contains(&entry.label().to_lowercase().as_str())
            || self
                .request
                .names
                .exactly(entry.label())
                .is_some_and(|mention| !mention.weak || !entry.is_folder())
    }
}
