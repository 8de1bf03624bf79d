//! Choosing the sources that are compiled with the main file, where nothing in it names them: in C, C++ and Go.
//!
//! The first choice is what the program evidently needs. Others follow as further attempts, so that
//! a definition which the parser misses, or a scratch file which it takes, costs time and no marks.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::draft::{Draft, File};
use super::neighbours::{Neighbour, Neighbours, parse};
use super::places;
use crate::base::error::Result;
use crate::base::{paths, text};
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
    /// The related sources, and those that define what the program lacks.
    Evident,
    /// Only those that define what it lacks.
    Lacking,
    /// Only those that go with a header.
    Implementing,
    /// Those that define any name that stands in it.
    Mentioned,
    /// All that lie among its files.
    Near,
}

/// A source that might be linked. It is parsed only once something speaks for it.
pub struct Unit<'a> {
    pub neighbour: &'a Neighbour,
    /// The files that it includes, by their names in a [`Draft`].
    pub includes: Vec<String>,
    file: File,
    facts: OnceCell<Facts>,
}

impl<'a> Unit<'a> {
    pub fn new(neighbour: &'a Neighbour, file: File, includes: Vec<String>) -> Self {
        Self { neighbour, includes, file, facts: OnceCell::new() }
    }

    fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| Facts::of(&self.neighbour.name, &self.file))
    }

    /// What no other file of the program may define as well.
    fn functions(&self) -> impl Iterator<Item = &str> {
        let is_unique = |own: &&Definition| own.is_function && !["main", "init"].contains(&own.name.as_str());
        self.facts().definitions.iter().filter(is_unique).map(|own| own.signature.as_str())
    }

    fn is_near(&self, draft: &Draft) -> bool {
        draft.files.keys().any(|name| places::folder(name) == places::folder(&self.neighbour.name))
    }
}

#[derive(Default)]
struct Facts {
    has_main: bool,
    has_errors: bool,
    definitions: Vec<Definition>,
    declarations: Vec<Definition>,
    names: HashSet<String>,
}

impl Facts {
    fn of(name: &str, file: &File) -> Self {
        parse(name, file).map_or_else(Self::default, |source| Self {
            has_main: source.entry() == Entry::Main,
            has_errors: source.has_errors(),
            definitions: source.definitions(),
            declarations: source.declarations(),
            names: source.names().into_iter().map(str::to_owned).collect(),
        })
    }
}

/// The facts of all files of a program, taken together.
struct Program<'a> {
    files: &'a [Rc<Facts>],
    /// Signatures.
    defined: HashSet<&'a str>,
    /// The declarations of each name that is declared more often than it is defined.
    lacking: Vec<&'a Definition>,
}

impl<'a> Program<'a> {
    fn of(files: &'a [Rc<Facts>]) -> Self {
        let definitions = files.iter().flat_map(|file| &file.definitions);
        let declarations = files.iter().flat_map(|file| &file.declarations);
        let mut balance: HashMap<&str, isize> = HashMap::new();
        for (own, step) in
            declarations.clone().map(|own| (own, 1)).chain(definitions.clone().map(|own| (own, -1)))
        {
            *balance.entry(&own.name).or_default() += step;
        }
        Self {
            files,
            defined: definitions.map(|own| own.signature.as_str()).collect(),
            lacking: declarations.filter(|own| balance[own.name.as_str()] > 0).collect(),
        }
    }

    /// A source that shares no header with the program has to match in more than a name.
    fn lacks(&self, definition: &Definition, relation: Relation) -> bool {
        self.lacking.iter().any(|own| match relation {
            Relation::None => [&own.signature, &own.name].contains(&&definition.signature),
            _ => own.name == definition.name,
        })
    }

    fn mentions(&self, definition: &Definition) -> bool {
        self.lacking.iter().any(|own| own.name == definition.name)
            || self.files.iter().any(|file| file.names.contains(&definition.name))
    }
}

/// Whether a file is as large as only a library such as `testlib.h` is, and too slow to parse on every run.
pub fn is_library(file: &File) -> bool {
    file.content.len() > 128 << 10
}

pub struct Linker<'a> {
    neighbours: &'a Neighbours<'a>,
    /// Takes what a newly linked source imports.
    follow: fn(&mut Draft, &Neighbours) -> Result<()>,
    relation: fn(&Draft, &Neighbours, &Unit) -> Relation,
    facts: RefCell<HashMap<String, Rc<Facts>>>,
}

impl<'a> Linker<'a> {
    pub fn new(
        neighbours: &'a Neighbours<'a>,
        follow: fn(&mut Draft, &Neighbours) -> Result<()>,
        relation: fn(&Draft, &Neighbours, &Unit) -> Relation,
    ) -> Self {
        Self { neighbours, follow, relation, facts: RefCell::default() }
    }

    /// Whether a program defines all that it declares.
    pub fn is_whole(&self, draft: &Draft) -> bool {
        Program::of(&self.facts_of(draft)).lacking.is_empty()
    }

    pub fn link(&self, draft: &mut Draft, units: &[Unit]) -> Result<()> {
        if units.is_empty() {
            return Ok(());
        }
        let (start, all) = (draft.clone(), units.iter().collect::<Vec<_>>());
        *draft = self.choose(&start, &all, Choice::Evident)?;
        let contested: Vec<&Unit> =
            units.iter().filter(|unit| self.has_rival(draft, unit, units)).take(MOST_CONTESTED).collect();
        draft.contested = contested.iter().map(|unit| unit.neighbour.file.path.clone()).collect();
        let mut attempts = Vec::new();
        for choice in [Choice::Lacking, Choice::Implementing, Choice::Mentioned] {
            attempts.push(self.choose(&start, &all, choice)?);
        }
        // If the source that goes with a header is broken, it is for the teacher to let an old copy count.
        for unit in contested.iter().filter(|unit| self.relation_of(draft, unit) != Relation::Implements) {
            let rest: Vec<&Unit> =
                units.iter().filter(|other| other.neighbour.name != unit.neighbour.name).collect();
            attempts.push(self.choose(&start, &rest, Choice::Mentioned)?);
        }
        attempts.push(self.choose(&start, &all, Choice::Near)?);
        attempts.into_iter().for_each(|attempt| draft.add_attempt(attempt));
        Ok(())
    }

    /// Whether a source is linked although another, no less likely by its place, defines one of its functions.
    fn has_rival(&self, draft: &Draft, unit: &Unit, units: &[Unit]) -> bool {
        let is_linked = |unit: &Unit| draft.has_taken(&unit.neighbour.file);
        let is_rival = |other: &Unit| {
            let is_likely = self.relation_of(draft, other) != Relation::None
                || self.distance(other) <= self.distance(unit);
            other.facts.get().is_some_and(|facts| !facts.has_main)
                && !is_linked(other)
                && is_likely
                && other.file.content != unit.file.content
                && other.functions().any(|theirs| unit.functions().any(|own| own == theirs))
        };
        is_linked(unit) && units.iter().any(is_rival)
    }

    /// Links one source after another, the likeliest first, until no other is wanted.
    fn choose(&self, start: &Draft, units: &[&Unit], choice: Choice) -> Result<Draft> {
        let mut draft = start.clone();
        let mut waiting = units.to_vec();
        loop {
            let files = self.facts_of(&draft);
            let program = Program::of(&files);
            let rank = |(at, unit): (usize, &&Unit)| {
                let relation = self.relation_of(&draft, unit);
                let is_wanted = self.is_worth_parsing(&draft, &program, unit, relation, choice)
                    && !draft.has_taken(&unit.neighbour.file)
                    && is_wanted(&program, unit, relation, choice);
                is_wanted.then(|| (relation, self.distance(unit), unit.facts().has_errors, at))
            };
            let Some((relation, .., at)) = waiting.iter().enumerate().filter_map(rank).min() else {
                return Ok(draft);
            };
            let unit @ Unit { neighbour, file, .. } = waiting.remove(at);
            // Were it left out for an error, the C library might stand in for the student's own `strlen`.
            let is_called = |own: &Definition| {
                program.lacks(own, relation)
                    && self
                        .facts
                        .borrow()
                        .get(draft.main())
                        .is_some_and(|main| main.names.contains(&own.name))
            };
            let is_required =
                relation == Relation::Implements && unit.facts().definitions.iter().any(is_called);
            let plain =
                places::plain_name(places::stem(&neighbour.name), &paths::extension(neighbour.name.as_ref()));
            let name = places::beside(&neighbour.name, &plain);
            if draft.add(&name, file.clone())? {
                draft.required.extend(is_required.then(|| name.clone()));
                draft.sources.push(name);
                (self.follow)(&mut draft, self.neighbours)?;
            }
        }
    }

    /// Hundreds of other programs may lie around, so only those are parsed that show a sign of belonging.
    fn is_worth_parsing(
        &self,
        draft: &Draft,
        program: &Program,
        unit: &Unit,
        relation: Relation,
        choice: Choice,
    ) -> bool {
        let are_own = self.neighbours.are_own();
        let has_lacking_name = || {
            let names: HashSet<&str> = program.lacking.iter().map(|own| own.name.as_str()).collect();
            !names.is_empty() && text::words(unit.file.text()).any(|word| names.contains(word))
        };
        match choice {
            Choice::Implementing => relation == Relation::Implements,
            _ if relation != Relation::None => true,
            Choice::Near => unit.is_near(draft) && (are_own || has_lacking_name()),
            Choice::Mentioned if are_own && (unit.is_near(draft) || self.distance(unit).0 == 0) => true,
            _ => (are_own || unit.is_near(draft)) && has_lacking_name(),
        }
    }

    fn distance(&self, unit: &Unit) -> (usize, usize) {
        places::distance(&self.neighbours.main, &unit.neighbour.name)
    }

    fn relation_of(&self, draft: &Draft, unit: &Unit) -> Relation {
        (self.relation)(draft, self.neighbours, unit)
    }

    fn facts_of(&self, draft: &Draft) -> Vec<Rc<Facts>> {
        let mut known = self.facts.borrow_mut();
        let own = draft.files.iter().filter(|(name, file)| draft.sources.contains(name) || !is_library(file));
        own.map(|(name, file)| {
            Rc::clone(known.entry(name.clone()).or_insert_with(|| Facts::of(name, file).into()))
        })
        .collect()
    }
}

fn is_wanted(program: &Program, unit: &Unit, relation: Relation, choice: Choice) -> bool {
    let Facts { has_main, definitions, .. } = unit.facts();
    if *has_main || unit.functions().any(|own| program.defined.contains(own)) {
        return false;
    }
    let is_lacking = || definitions.iter().any(|own| program.lacks(own, relation));
    // Without the header of a class, a source cannot define its members.
    let is_mentioned = |own: &Definition| {
        (relation != Relation::None || !own.signature.contains("::")) && program.mentions(own)
    };
    match choice {
        Choice::Evident => relation != Relation::None || is_lacking(),
        Choice::Lacking => is_lacking(),
        Choice::Mentioned => relation == Relation::Implements || definitions.iter().any(is_mentioned),
        Choice::Implementing | Choice::Near => true,
    }
}
