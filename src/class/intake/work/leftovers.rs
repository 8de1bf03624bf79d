//! The files that no selection accounts for, and the problems that each of them keeps open.

use super::aim::Fit;
use super::file::{File, Role};
use super::outcome::{Advantage, Doubt, Outcome};
use super::selection::Choice;
use crate::base::text;
use crate::class::intake::item::FileKind;
use crate::class::intake::labels;
use crate::class::intake::litter::Litter;
use crate::class::intake::problem_names::ProblemNames;
use crate::class::words::Words;

/// More sources than this are a library that came along, and comparing them all would take long.
pub const MOST_PROGRAMS: usize = 500;

/// An outcome, and the problems that must await review because of it.
type Ruling = (Outcome, Vec<usize>);

pub struct Leftovers<'a> {
    files: &'a [File],
    choices: Vec<&'a Choice>,
    names: &'a ProblemNames,
    has_source: bool,
    /// Where nothing counts at all: the file to ask about, and the question.
    last_resort: Option<(usize, Doubt)>,
}

impl<'a> Leftovers<'a> {
    pub fn new(files: &'a [File], choices: Vec<&'a Choice>, names: &'a ProblemNames) -> Self {
        let has_source = files.iter().any(|file| file.is_source() && file.role != Role::Ignored);
        let nothing_counts = choices.iter().all(|choice| matches!(choice, Choice::Missing));
        let last_resort = nothing_counts.then(|| last_resort(files, names)).flatten();
        Self { files, choices, names, has_source, last_resort }
    }

    pub fn look_at(&self, at: usize) -> Ruling {
        let file = &self.files[at];
        let settled = |outcome| (outcome, Vec::new());
        if let Some((_, doubt)) = self.last_resort.as_ref().filter(|(file, _)| *file == at) {
            return (Outcome::Doubt(doubt.clone()), (0..self.choices.len()).collect());
        }
        match (file.role, &file.kind) {
            (Role::Ignored, _) => settled(Outcome::Ignored),
            (Role::Replaced, _) => settled(Outcome::Replaced),
            (Role::Helper, _) => settled(Outcome::Helper),
            (Role::Litter(litter), _) => self.litter(file, litter),
            (Role::OtherProblem, _) => self.other_work(file, Outcome::OtherProblem),
            (Role::OtherWeek, _) => self.other_work(file, Outcome::OtherWeek),
            (Role::OneOfTooMany, _) => {
                (Outcome::Doubt(Doubt::TooManyPrograms(MOST_PROGRAMS)), self.open_to(file))
            }
            (_, FileKind::Unreadable(why)) => {
                (Outcome::Doubt(Doubt::Unreadable(why.clone())), self.open_to(file))
            }
            (_, FileKind::Other | FileKind::Empty) if file.facts.is_receipt => settled(Outcome::Receipt),
            (_, FileKind::Other | FileKind::Empty) => self.paper(file),
            (_, FileKind::Executable | FileKind::Foreign) if self.has_source => {
                settled(Outcome::BuildProduct)
            }
            _ if self.has_chosen_any() && file.holds_no_code() => settled(Outcome::NoCode),
            _ => self.unmatched(file),
        }
    }

    fn has_chosen_any(&self) -> bool {
        self.choices.iter().any(|choice| !matches!(choice, Choice::Missing))
    }

    fn counting(&self, problem: usize) -> Option<&File> {
        match self.choices.get(problem)? {
            Choice::Counts(main) => Some(&self.files[*main]),
            _ => None,
        }
    }

    /// The problems that a file may be for, and that have no file or only an earlier one.
    fn open_to(&self, file: &File) -> Vec<usize> {
        let is_open = |&problem: &usize| match self.counting(problem) {
            Some(main) => file.is_later_than(main) && !main.is_corrected(),
            None => matches!(self.choices[problem], Choice::Missing),
        };
        (0..self.choices.len())
            .filter(|&problem| file.aim.is_none() || file.is_for(problem))
            .filter(is_open)
            .collect()
    }

    fn litter(&self, file: &File, litter: Litter) -> Ruling {
        // No editor uploads its copies one by one, and nobody hands in a copy alone.
        let is_meant = !self.has_source || matches!(file.item.kind, FileKind::Source(_));
        let may_be_work = match litter {
            Litter::Copy => file.aim.is_some() || is_meant,
            _ => file.aim.is_some() && !self.has_source,
        };
        let open = self.open_to(file);
        match open.first().filter(|_| may_be_work && file.looks_like_code()) {
            Some(_) if file.aim.is_none() => (Outcome::Doubt(Doubt::NoProblem(None)), open),
            Some(&problem) => (Outcome::Doubt(Doubt::OnlyACopy(self.names.slugs[problem].clone())), open),
            None => (Outcome::Litter(litter), Vec::new()),
        }
    }

    fn other_work(&self, file: &File, outcome: Outcome) -> Ruling {
        let may_be_for = |&problem: &usize| {
            matches!(self.choices[problem], Choice::Missing)
                && (file.is_for(problem) || shares_a_word(file.stem(), &self.names.slugs[problem]))
        };
        let open: Vec<usize> = (0..self.choices.len()).filter(may_be_for).collect();
        match open.first().filter(|_| file.is_source() && !file.is_corrected()) {
            Some(&problem) => (Outcome::Doubt(Doubt::LikeOtherWork(self.names.slugs[problem].clone())), open),
            None => (outcome, Vec::new()),
        }
    }

    fn paper(&self, file: &File) -> Ruling {
        let open = self.open_to(file);
        if !open.is_empty() && file.looks_like_code() {
            return (Outcome::Doubt(Doubt::LooksLikeCode), open);
        }
        let rival = file.problems().iter().find_map(|&problem| self.counting(problem));
        let rival = rival
            .filter(|main| file.fit() == Some(Fit::Name) && !main.is_corrected() && file.looks_like_code());
        (
            rival.map_or(Outcome::NotAProgram, |main| {
                Outcome::PassedOver(main.item.file(), Advantage::IsSource)
            }),
            Vec::new(),
        )
    }

    fn unmatched(&self, file: &File) -> Ruling {
        let (slugs, open) = (&self.names.slugs[..self.choices.len()], self.open_to(file));
        let nearest = text::nearest(file.stem(), slugs.iter().map(String::as_str));
        let near_file =
            slugs.iter().position(|slug| Some(slug.as_str()) == nearest).and_then(|at| self.counting(at));
        let later = (0..slugs.len()).filter_map(|at| self.counting(at)).find(|main| main.is_later_than(file));
        let may_replace = nearest.is_some() || labels::is_version(file.stem());
        let outcome = match (near_file.filter(|main| main.is_corrected()), later) {
            (Some(main), _) => {
                return (Outcome::PassedOver(main.item.file(), Advantage::Corrected), Vec::new());
            }
            (_, Some(main)) if open.is_empty() => Outcome::Superseded(main.item.file()),
            _ if open.is_empty() && (!may_replace || file.is_accessory || file.is_library()) => {
                Outcome::Spare
            }
            _ if file.has_unknown_position && nearest.is_none() => Outcome::Doubt(Doubt::UnknownPosition),
            _ => Outcome::Doubt(Doubt::NoProblem(nearest.map(str::to_owned))),
        };
        (outcome, open)
    }
}

/// Work that is all papers may be code pasted into a document, and an only source may be misnamed.
fn last_resort(files: &[File], names: &ProblemNames) -> Option<(usize, Doubt)> {
    let is_program = |&at: &usize| files[at].kind.is_work() || files[at].role == Role::Ignored;
    match (0..files.len()).filter(is_program).collect::<Vec<_>>()[..] {
        [] => {
            let papers = (0..files.len())
                .filter(|&at| files[at].kind == FileKind::Other && files[at].role == Role::Candidate);
            Some((papers.min_by_key(|&at| files[at].facts.is_receipt)?, Doubt::NoProgram))
        }
        [only] => {
            let file = &files[only];
            let is_other_work =
                matches!(file.role, Role::OtherProblem | Role::OtherWeek) && file.correction.is_none();
            (names.graded == 1 && file.is_source() && is_other_work)
                .then_some((only, Doubt::OnlySourceIsOtherWork))
        }
        _ => None,
    }
}

/// Whether a file's name shares a word with a problem's, as `sum.cpp` does with `range-sum`.
fn shares_a_word(name: &str, slug: &str) -> bool {
    let slug = Words::of(slug);
    Words::of(name).list.iter().any(|word| {
        word.text.len() > 2 && word.text.is_ascii() && slug.list.iter().any(|own| own.text == word.text)
    })
}
