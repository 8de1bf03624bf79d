//! Text that a program prints whatever its input, held against the text that the answers share.

use std::collections::HashSet;

use super::Fault;
use super::excerpts::{Outputs, WrongOutput};
use crate::base::text;
use crate::compare::pieces::{PieceKind, pieces};

/// The words in which one wrong output and its answer differ, whatever the program computed.
struct WordChanges {
    /// The program's own words, which no answer has.
    stray: HashSet<String>,
    /// Words of several answers, which the program has nowhere.
    lacking: HashSet<String>,
    shares_words: bool,
    /// The output has every word of the answer.
    is_complete: bool,
    /// A stray word is nearly one that the output lacks.
    has_misspelling: bool,
}

pub fn fault(outputs: &Outputs) -> Option<Fault> {
    if prints_placeholder(outputs) {
        return Some(Fault::Placeholder);
    }
    let answers: Vec<HashSet<String>> = outputs.answers.iter().map(|answer| words(answer)).collect();
    let changes = word_changes(outputs, &answers);
    let first = changes.first()?;
    if changes.iter().any(|own| own.has_misspelling || (!own.stray.is_empty() && !own.lacking.is_empty())) {
        return Some(Fault::Wording);
    }

    // If all outputs are the same, a wrong verdict such as `impossible` looks like fixed text.
    let differ = outputs.wrong.iter().any(|wrong| wrong.output != outputs.wrong[0].output);
    let is_always = differ && !outputs.passes_some;
    if is_always && first.stray.iter().any(|word| changes.iter().all(|own| own.stray.contains(word))) {
        let is_reworded = first.shares_words && !changes.iter().any(|own| own.is_complete);
        return Some(if is_reworded { Fault::Wording } else { Fault::StrayText });
    }

    let lacks_label =
        is_always && first.lacking.iter().any(|word| answers.iter().all(|all| all.contains(word)));
    let lacks_sentence = changes.iter().all(|own| own.shares_words && own.lacking.len() > 1);
    (lacks_label || lacks_sentence).then_some(Fault::LacksFixedText)
}

/// `{total}`, straight from a string of the program's.
fn prints_placeholder(outputs: &Outputs) -> bool {
    let is_placeholder = |rest: &str| {
        let name = rest.split_once('}').map_or("", |(name, _)| name);
        name.starts_with(char::is_alphabetic) && outputs.literals.contains(&format!("{{{name}}}"))
    };
    !outputs.answers.iter().any(|answer| answer.contains('{'))
        && outputs.wrong.iter().any(|wrong| wrong.output.split('{').skip(1).any(is_placeholder))
}

fn word_changes(outputs: &Outputs, answers: &[HashSet<String>]) -> Vec<WordChanges> {
    let (literals, all_answers) = (outputs.literals.to_lowercase(), flat(&outputs.answers.concat()));
    let can_print = flat(&outputs.printed_answers) + &literals;
    let changes_in = |wrong: &WrongOutput| {
        let (mut stray, mut lacking) = (words(&wrong.output), words(&wrong.answer));
        let shares_words = !stray.is_disjoint(&lacking);
        let absent: Vec<String> = lacking.difference(&stray).cloned().collect();

        let at_hand = flat(&wrong.output) + &flat(&wrong.input);
        let is_fixed = |word: &String| answers.iter().filter(|answer| answer.contains(word)).count() > 1;
        stray.retain(|word| literals.contains(word) && !all_answers.contains(word));
        lacking.retain(|word| is_fixed(word) && !at_hand.contains(word) && !can_print.contains(word));

        // The word that was meant may be spelt rightly elsewhere in the output.
        let (printed, wanted) = (wrong.output.to_lowercase(), wrong.answer.to_lowercase());
        let is_scarce = |word: &String| printed.matches(word).count() < wanted.matches(word).count();
        let scarce: Vec<String> = words(&wrong.answer).into_iter().filter(is_scarce).collect();
        // `impossible` is no misspelling of `possible`.
        let is_misspelt = |word: &String| {
            let meant = text::nearest(word, absent.iter().chain(&scarce).map(String::as_str));
            shares_words
                && word.len() > 4
                && meant.is_some_and(|meant| !word.ends_with(meant) && !meant.ends_with(word))
        };
        let has_misspelling = stray.iter().any(is_misspelt);
        WordChanges { stray, lacking, shares_words, is_complete: absent.is_empty(), has_misspelling }
    };
    outputs.wrong.iter().map(changes_in).collect()
}

/// In lower case. A single Latin letter is more often a value than a word.
fn words(text: &str) -> HashSet<String> {
    let words =
        pieces(text).into_iter().filter(|piece| piece.kind == PieceKind::Word && piece.text.len() > 1);
    words.map(|piece| piece.text.to_lowercase()).collect()
}

fn flat(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}
