//! Whether an output could be its answer, under any reading of what is unclear in the two.
//!
//! The output's pieces are taken one by one, keeping every place in the answer that they can lead to.

use std::collections::BTreeSet;

use super::survey::Survey;
use super::transcript::{Line, Role, Transcript};
use crate::compare::loose::Loose;
use crate::compare::pieces::{Piece, PieceKind};

/// A search that takes more steps than this gives up, and leaves the question open.
const MOST_STEPS: usize = 5_000_000;

pub struct Sides<'a> {
    pub loose: &'a Loose,
    pub survey: &'a Survey,
    pub answer: &'a Transcript,
    pub expected: &'a [(Line<'a>, Role)],
    pub output: &'a Transcript,
    pub printed: &'a [(Line<'a>, Role)],
}

struct Wanted<'a> {
    piece: Piece<'a>,
    may_be_prompt: bool,
}

/// For each reading so far, how many pieces of the answer it has met.
type Places = BTreeSet<usize>;

impl<'a> Sides<'a> {
    pub fn may_agree(&self) -> bool {
        let wanted = self.wanted();
        if self.differ_in_blanks_alone(&wanted) {
            return false;
        }

        let mut search = Search { sides: self, wanted: &wanted, steps: 0 };
        let mut places = search.past_prompts([0].into());
        for (line, role) in self.printed.iter().filter(|(line, _)| !line.is_opening) {
            places = search.after_line(places, line, *role);
            if search.steps > MOST_STEPS {
                return true;
            }
        }
        places.contains(&wanted.len())
    }

    fn wanted(&self) -> Vec<Wanted<'a>> {
        let may_hide_prompts = self.survey.may_hide_prompts(self.answer);
        let mut wanted = Vec::new();
        for (line, role) in self.expected.iter().filter(|(_, role)| *role != Role::Prompt) {
            wanted.extend(self.counted(line).map(|piece| Wanted {
                piece,
                may_be_prompt: *role == Role::Unclear
                    || may_hide_prompts && self.survey.is_in_every_answer(&piece),
            }));
        }
        // No answer is nothing but prompts.
        if let Some(last) = wanted.len().checked_sub(1).filter(|_| wanted.iter().all(|it| it.may_be_prompt)) {
            wanted[last].may_be_prompt = false;
        }
        wanted
    }

    fn counted(&self, line: &Line<'a>) -> impl Iterator<Item = Piece<'a>> {
        let counts = |piece: &Piece| piece.kind != PieceKind::Mark || !self.loose.is_ignored(piece.text);
        line.pieces.iter().copied().filter(counts)
    }

    fn differ_in_blanks_alone(&self, wanted: &[Wanted]) -> bool {
        let kept = self.printed.iter().filter(|(_, role)| *role != Role::Prompt);
        let kept: Vec<Piece> = kept.flat_map(|(line, _)| self.counted(line)).collect();
        kept.len() == wanted.len()
            && wanted.iter().zip(&kept).all(|(wanted, got)| self.agree(&wanted.piece, got))
    }

    fn agree(&self, expected: &Piece, got: &Piece) -> bool {
        expected.text == got.text || self.loose.first_difference(expected.text, got.text).is_none()
    }
}

struct Search<'a> {
    sides: &'a Sides<'a>,
    wanted: &'a [Wanted<'a>],
    steps: usize,
}

impl Search<'_> {
    fn after_line(&mut self, places: Places, line: &Line, role: Role) -> Places {
        let pieces: Vec<Piece> = self.sides.counted(line).collect();
        if !self.sides.output.is_exact && !self.are_results(&pieces) {
            self.after_any_of(places, line, &pieces)
        } else if role == Role::Result {
            pieces.iter().fold(places, |places, piece| self.after_piece(&places, piece, false))
        } else {
            self.after_a_start_of(places, &pieces)
        }
    }

    /// A line before a read may be a prompt, a result, or a result that runs into a prompt.
    fn after_a_start_of(&mut self, places: Places, pieces: &[Piece]) -> Places {
        let last_foreign = pieces.iter().rposition(|piece| !self.sides.survey.occurs_in_results(piece));
        let (mut all, mut places) = (places.clone(), places);
        for (index, piece) in pieces.iter().enumerate() {
            places = self.after_piece(&places, piece, false);
            if index + 1 == pieces.len() || last_foreign.is_some_and(|foreign| foreign > index) {
                all.extend(&places);
            }
        }
        all
    }

    /// Where the reads were not seen, prompts may stand anywhere; but an output does not end in a stray value.
    fn after_any_of(&mut self, mut places: Places, line: &Line, pieces: &[Piece]) -> Places {
        let ends_output = line.is_last && line.typed.is_none() && !line.is_open();
        for (index, piece) in pieces.iter().enumerate() {
            let after = self.after_piece(&places, piece, true);
            let is_value = piece.kind != PieceKind::Mark && self.sides.survey.occurs_in_results(piece);
            if ends_output && index + 1 == pieces.len() && is_value {
                return after;
            }
            places.extend(after);
        }
        places
    }

    /// With `may_be_joined`, a prompt's last word may run into the piece.
    fn after_piece(&mut self, places: &Places, got: &Piece, may_be_joined: bool) -> Places {
        if self.steps > MOST_STEPS {
            return Places::new();
        }
        let meets = |wanted: &Wanted| {
            let is_joined =
                may_be_joined && got.kind == PieceKind::Word && got.text.ends_with(wanted.piece.text);
            is_joined || self.sides.agree(&wanted.piece, got)
        };
        let next = places.iter().filter(|&&place| self.wanted.get(place).is_some_and(meets));
        let next = next.map(|place| place + 1).collect();
        self.steps += places.len().saturating_sub(1);
        self.past_prompts(next)
    }

    /// Adds the places that lie beyond pieces of the answer that may be prompts.
    fn past_prompts(&mut self, mut places: Places) -> Places {
        for mut place in places.clone() {
            while self.wanted.get(place).is_some_and(|it| it.may_be_prompt) && places.insert(place + 1) {
                place += 1;
                self.steps += 1;
            }
        }
        places
    }

    fn are_results(&self, pieces: &[Piece]) -> bool {
        pieces.iter().all(|piece| self.sides.survey.occurs_in_results(piece))
    }
}
