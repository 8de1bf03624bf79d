//! Catching a rule that would match nothing because it is misspelt, or is no name at all.

use super::construct::{Construct, module_path};
use super::matching::C_HEADERS;
use super::naming::Naming;
use crate::syntax::Grammar;

/// Among shorter words, too many are one slip apart.
const FEWEST_LETTERS: usize = 4;

impl Construct {
    /// A word of it that none of these languages is known to have, with a known one that is one slip away.
    pub fn likely_slip(&self, grammars: &[&'static Grammar]) -> Option<(String, String)> {
        let written = match self {
            Self::Name { path, .. } => path.clone(),
            Self::Import(target) => module_path(target.trim_end_matches(".h")),
            Self::AnyImport | Self::Loop | Self::Recursion => return None,
        };
        let of_languages: Vec<String> = grammars.iter().flat_map(|grammar| known_words(grammar)).collect();
        let mut known = vec!["loops", "algorithm", "iostream", "numeric"];
        known.extend(C_HEADERS.split_whitespace());
        known.extend(of_languages.iter().map(String::as_str));

        let is_known = |word: &str| {
            known.contains(&word)
                || word
                    .strip_prefix('c')
                    .is_some_and(|stem| C_HEADERS.split_whitespace().any(|header| header == stem))
        };
        written.into_iter().filter(|word| !is_known(word)).find_map(|word| {
            let (lower, most) = (word.to_lowercase(), usize::from(word.chars().count() >= FEWEST_LETTERS));
            let distances =
                known.iter().map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), *known));
            let (_, nearest) =
                distances.filter(|(distance, _)| *distance <= most).min_by_key(|(distance, _)| *distance)?;
            Some((word, nearest.to_owned()))
        })
    }

    /// Its word, if that is all there is to it and none of these languages is known to have it. The
    /// teacher may mean an idea by it, such as `STL`, or a header.
    pub fn unknown_word(&self, grammars: &[&'static Grammar]) -> Option<&String> {
        let Self::Name { path, is_plain: true, .. } = self else { return None };
        path.first().filter(|word| !grammars.iter().any(|grammar| known_words(grammar).contains(word)))
    }
}

impl Grammar {
    pub fn has_keyword(&self, word: &str) -> bool {
        keywords(self).iter().any(|own| own == word)
    }
}

fn keywords(grammar: &Grammar) -> Vec<String> {
    let language = (grammar.tree_sitter)();
    let kinds = (0..language.node_kind_count()).filter_map(|id| u16::try_from(id).ok());
    let tokens = kinds.filter(|&id| language.node_kind_is_visible(id) && !language.node_kind_is_named(id));
    tokens.filter_map(|id| language.node_kind_for_id(id)).map(str::to_owned).collect()
}

/// The library's names, the keywords, and the words for forms.
fn known_words(grammar: &'static Grammar) -> Vec<String> {
    let names = Naming::of(grammar)
        .map_or("", |naming| naming.library)
        .split(|c: char| c == '.' || c.is_whitespace());
    let forms = Naming::of(grammar).into_iter().flat_map(|naming| naming.forms).map(|form| form.word);
    let words = names.chain(forms).map(str::to_owned).chain(keywords(grammar));
    words.filter(|word| word.starts_with(char::is_alphabetic)).collect()
}
