//! Text that a program prints whatever its input, held against the text that the answers share.

use std::collections::HashSet;

use super::Fault;
use super::difference::{PieceKind, pieces};
use super::output::Outputs;

pub fn fault(outputs: &Outputs) -> Option<Fault> {
    let answers: Vec<HashSet<String>> = outputs.answers.iter().map(|answer| words(answer)).collect();
    let literals = outputs.literals.to_lowercase();
    // For each wrong output: the program's own words that no answer has, and the answer's words
    // that the program has nowhere, although several answers do.
    let (mut stray, mut lacking) = (Vec::new(), Vec::new());
    for wrong in &outputs.wrong {
        let (printed, wanted) = (words(&wrong.output), words(&wrong.answer));
        let (flat_output, flat_answers) = (flat(&wrong.output), flat(&outputs.answers.concat()));
        let is_stray = |word: &&String| literals.contains(*word) && !flat_answers.contains(*word);
        let is_lacking = |word: &&String| {
            let is_fixed = answers.iter().filter(|answer| answer.contains(*word)).count() > 1;
            is_fixed
                && !literals.contains(*word)
                && !flat_output.contains(*word)
                && !flat(&wrong.input).contains(*word)
        };
        stray.push(printed.iter().filter(is_stray).cloned().collect::<HashSet<_>>());
        lacking.push(wanted.iter().filter(is_lacking).cloned().collect::<HashSet<_>>());
    }
    if stray.iter().zip(&lacking).any(|(stray, lacking)| !stray.is_empty() && !lacking.is_empty()) {
        return Some(Fault::Wording);
    }
    // With one answer alone, a wrong verdict such as `impossible` looks like fixed text.
    let differ = outputs.wrong.iter().any(|wrong| wrong.output != outputs.wrong[0].output);
    if outputs.passes_some || !differ {
        return None;
    }
    let in_all = |sets: &[HashSet<String>], word: &String| sets.iter().all(|set| set.contains(word));
    if stray[0].iter().any(|word| in_all(&stray, word)) {
        let shares_words = !words(&outputs.wrong[0].output).is_disjoint(&words(&outputs.wrong[0].answer));
        return Some(if shares_words { Fault::Wording } else { Fault::StrayText });
    }
    lacking[0].iter().any(|word| in_all(&answers, word)).then_some(Fault::LacksFixedText)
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
