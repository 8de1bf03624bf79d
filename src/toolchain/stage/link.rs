//! Choosing the sources that are compiled with the main file, where nothing in it names them: in C, C++ and Go.
//!
//! The first choice is what the program evidently needs. Wider ones follow as further attempts, so
//! that a definition which the parser misses costs time and no marks.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::draft::{Draft, File};
use super::neighbours::{Neighbour, Neighbours, parse};
use super::paths;
use crate::base::error::Result;
use crate::base::files;
use crate::syntax::{Definition, Entry};

/// How many linked files are doubted because another defines the same functions.
const MOST_CONTESTED: usize = 3;

/// What shows that a source belongs to a program, the strongest sign first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// It has the name of one of the program's headers.
    Implements,
    /// It includes one of them, or is in the same Go package.
    SharesHeader,
    None,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    /// Related sources, and those that define what the program declares.
    Evident,
    /// Only those that define what the program declares.
    Declared,
    /// Those that define any name that it has.
    Mentioned,
    All,
}

/// A source without a `main`.
pub struct Unit<'a> {
    neighbour: &'a Neighbour,
    file: File,
    definitions: Vec<Definition>,
    has_errors: bool,
}

impl<'a> Unit<'a> {
    /// `None` for a whole program.
    pub fn new(neighbour: &'a Neighbour, file: File) -> Option<Self> {
        let (definitions, has_errors) = match parse(&neighbour.name, &file) {
            Some(source) if source.entry() == Entry::Main => return None,
            Some(source) => (source.definitions(), source.has_errors()),
            None => (Vec::new(), false),
        };
        Some(Self { neighbour, file, definitions, has_errors })
    }

    /// What no other file of the program may define as well.
    fn functions(&self) -> impl Iterator<Item = &str> {
        let is_unique = |own: &&Definition| own.is_function && !["main", "init"].contains(&own.name.as_str());
        self.definitions.iter().filter(is_unique).map(|own| own.signature.as_str())
    }
}

#[derive(Default)]
struct Facts {
    definitions: Vec<Definition>,
    declarations: Vec<Definition>,
    names: HashSet<String>,
}

type Follow = fn(&mut Draft, &Neighbours) -> Result<()>;
type Relate = fn(&Draft, &Neighbours, &Neighbour, &File) -> Relation;

pub struct Linker<'a> {
    neighbours: &'a Neighbours<'a>,
    /// Takes what a newly linked source imports.
    follow: Follow,
    relation: Relate,
    facts: RefCell<HashMap<String, Rc<Facts>>>,
}

/// Whether a file is as large as only a library such as `testlib.h` is, and too slow to parse on every run.
pub fn is_library(file: &File) -> bool {
    file.content.len() > 128 << 10
}

impl<'a> Linker<'a> {
    pub fn new(neighbours: &'a Neighbours<'a>, follow: Follow, relation: Relate) -> Self {
        Self { neighbours, follow, relation, facts: RefCell::default() }
    }

    pub fn link(&self, draft: &mut Draft, mut units: Vec<Unit>) -> Result<()> {
        if units.is_empty() {
            return Ok(());
        }
        units.sort_by_key(|unit| unit.has_errors);
        let (start, all) = (draft.clone(), units.iter().collect::<Vec<_>>());
        *draft = self.choose(&start, &all, Choice::Evident)?;
        let mut attempts =
            vec![self.choose(&start, &all, Choice::Declared)?, self.choose(&start, &all, Choice::Mentioned)?];
        let is_linked = |unit: &Unit| draft.has_taken(&unit.neighbour.file);
        let has_rival = |unit: &&Unit| {
            let clashes =
                |other: &Unit| other.functions().any(|theirs| unit.functions().any(|own| own == theirs));
            is_linked(unit)
                && units.iter().any(|other| {
                    !is_linked(other) && other.file.content != unit.file.content && clashes(other)
                })
        };
        let contested: Vec<&Unit> = units.iter().filter(has_rival).take(MOST_CONTESTED).collect();
        // If the source that goes with a header is broken, it is for the teacher to let an old copy count.
        for unit in contested.iter().filter(|unit| self.relation_of(draft, unit) != Relation::Implements) {
            let rest: Vec<&Unit> =
                units.iter().filter(|other| other.neighbour.name != unit.neighbour.name).collect();
            attempts.push(self.choose(&start, &rest, Choice::Mentioned)?);
        }
        if contested.is_empty() {
            attempts.push(self.choose(&start, &all, Choice::All)?);
        }
        draft.contested = contested.iter().map(|unit| unit.neighbour.file.path.clone()).collect();
        attempts.into_iter().for_each(|attempt| draft.add_attempt(attempt));
        Ok(())
    }

    /// The names that a program declares more often than it defines them.
    pub fn missing(&self, draft: &Draft) -> HashSet<String> {
        let facts = self.facts_of(draft);
        let mut balance: HashMap<&str, isize> = HashMap::new();
        for file in &facts {
            file.declarations.iter().for_each(|own| *balance.entry(&own.name).or_default() += 1);
            file.definitions.iter().for_each(|own| *balance.entry(&own.name).or_default() -= 1);
        }
        balance.into_iter().filter(|(_, count)| *count > 0).map(|(name, _)| name.to_owned()).collect()
    }

    /// Links one source after another, the likeliest first, until no other is wanted.
    fn choose(&self, start: &Draft, units: &[&Unit], choice: Choice) -> Result<Draft> {
        let mut draft = start.clone();
        let mut waiting = units.to_vec();
        loop {
            let (facts, missing) = (self.facts_of(&draft), self.missing(&draft));
            let defined: HashSet<&str> =
                facts.iter().flat_map(|file| &file.definitions).map(|own| own.signature.as_str()).collect();
            waiting.retain(|unit| {
                !draft.has_taken(&unit.neighbour.file)
                    && (choice == Choice::All || !unit.functions().any(|own| defined.contains(own)))
            });
            let is_wanted = |&(relation, at): &(Relation, usize)| {
                let mut names = waiting[at].definitions.iter().map(|own| &own.name);
                match choice {
                    Choice::Evident => relation != Relation::None || names.any(|name| missing.contains(name)),
                    Choice::Declared => names.any(|name| missing.contains(name)),
                    Choice::Mentioned => {
                        relation == Relation::Implements
                            || names.any(|name| {
                                missing.contains(name) || facts.iter().any(|file| file.names.contains(name))
                            })
                    }
                    Choice::All => true,
                }
            };
            let ranked = waiting.iter().enumerate().map(|(at, unit)| (self.relation_of(&draft, unit), at));
            let Some((_, at)) = ranked.filter(is_wanted).min() else { return Ok(draft) };
            let Unit { neighbour, file, .. } = waiting.remove(at);
            let plain =
                paths::plain_name(paths::stem(&neighbour.name), &files::extension(neighbour.name.as_ref()));
            let name = paths::beside(&neighbour.name, &plain);
            if draft.add(&name, file.clone())? {
                draft.sources.push(name);
                (self.follow)(&mut draft, self.neighbours)?;
            }
        }
    }

    fn relation_of(&self, draft: &Draft, unit: &Unit) -> Relation {
        (self.relation)(draft, self.neighbours, unit.neighbour, &unit.file)
    }

    fn facts_of(&self, draft: &Draft) -> Vec<Rc<Facts>> {
        let read = |name: &str, file: &File| {
            let source = parse(name, file)?;
            let names = source.names().into_iter().map(str::to_owned).collect();
            Some(Facts { definitions: source.definitions(), declarations: source.declarations(), names })
        };
        let mut known = self.facts.borrow_mut();
        let own = draft.files.iter().filter(|(name, file)| draft.sources.contains(name) || !is_library(file));
        own.map(|(name, file)| {
            Rc::clone(
                known.entry(name.clone()).or_insert_with(|| read(name, file).unwrap_or_default().into()),
            )
        })
        .collect()
    }
}
