//! Cutting a text into its numbers, words and signs, wherever its blanks stand.

/// A number, a word, or a single sign or Chinese character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub kind: PieceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceKind {
    Number,
    Word,
    Mark,
}

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let is_letter = |c: char| c.is_lowercase() || c.is_uppercase();
    let (mut pieces, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (kind, length) = match number_length(rest) {
            0 if is_letter(first) => (PieceKind::Word, rest.find(|c| !is_letter(c)).unwrap_or(rest.len())),
            0 if first.is_alphabetic() => (PieceKind::Word, first.len_utf8()),
            0 => (PieceKind::Mark, first.len_utf8()),
            length => (PieceKind::Number, length),
        };
        pieces.push(Piece { text: &rest[..length], kind });
        rest = rest[length..].trim_start();
    }
    pieces
}

/// The length of the number that a text starts with, such as `-1.5e+06`, or 0.
fn number_length(text: &str) -> usize {
    let mut end = 0;
    for openings in [&["-", ""][..], &["."], &["e+", "e-", "E+", "E-"]] {
        let part = openings.iter().find_map(|opening| {
            let digits = text[end..].strip_prefix(opening)?.bytes().take_while(u8::is_ascii_digit).count();
            (digits > 0).then_some(opening.len() + digits)
        });
        end += part.unwrap_or_default();
        if end == 0 {
            break;
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::fuzz::{config, damaged_text};

    proptest! {
        #![proptest_config(config(1000))]

        #[test]
        fn pieces_hold_all_of_a_text_but_its_blanks(
            text in damaged_text(&["min: -1.5e+06, 最大 3.\n"], &["-", ".", "e-", "é", "\u{a0}"]),
        ) {
            let joined: String = pieces(&text).iter().map(|piece| piece.text).collect();
            prop_assert_eq!(joined, text.split_whitespace().collect::<String>());
        }
    }
}
