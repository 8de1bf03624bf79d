//! Rules that would forbid nothing.

use std::collections::BTreeSet;

use super::Problem;
use super::rules::CodeRule;
use crate::message::{Joint, Message, msg};
use crate::results::{Code, Finding};
use crate::syntax::Grammar;

impl Problem {
    /// A warning for each forbidden name that may be none. It would forbid nothing, and no result would show it.
    pub fn idle_rules(&self) -> Vec<Finding> {
        let allowed = self.building.allowed.iter().flatten();
        let allowed: Vec<&Grammar> = allowed.filter_map(|name| Grammar::named(name)).collect();
        let grammars = if allowed.is_empty() { Grammar::all() } else { &allowed[..] };

        let finding = |rule: &CodeRule| {
            let message = match rule.construct.likely_slip(grammars) {
                Some((word, nearest)) => msg!(rules_misspelt, word, nearest),
                None => {
                    let word = rule.construct.unknown_word(grammars)?;
                    msg!(rules_unknown_word, word)
                }
            };
            self.warn_of(rule, message)
        };
        self.scoring.rules.forbidden.iter().filter_map(finding).collect()
    }

    /// Where the problem names no `languages`: a warning for each forbidden word that only other languages
    /// have than those of these programs.
    pub fn foreign_rules(&self, programs: impl Iterator<Item = &'static Grammar>) -> Vec<Finding> {
        let forbidden = &self.scoring.rules.forbidden;
        if forbidden.is_empty() || self.building.allowed.is_some() {
            return Vec::new();
        }
        let names: BTreeSet<&str> = programs.map(Grammar::name).collect();
        let used: Vec<&Grammar> = names.iter().filter_map(|name| Grammar::named(name)).collect();
        // A list such as `qsort` and `sorted` has a library's name for each language.
        let has_own = forbidden.iter().any(|rule| rule.construct.unknown_word(&used).is_none());

        let finding = |rule: &CodeRule| {
            let word = rule.construct.unknown_word(&used).filter(|_| !used.is_empty())?;
            let is_keyword = Grammar::all().iter().any(|grammar| grammar.has_keyword(word));
            let is_known = rule.construct.unknown_word(Grammar::all()).is_none();
            let languages = Message::list(Joint::Or, names.iter().copied().map(Message::verbatim));
            (is_known && (is_keyword || !has_own))
                .then(|| self.warn_of(rule, msg!(rules_foreign_word, word, languages)))?
        };
        forbidden.iter().filter_map(finding).collect()
    }

    fn warn_of(&self, rule: &CodeRule, message: Message) -> Option<Finding> {
        let finding = Finding::warning(Code::MisspeltRule, message).problem(&self.slug);
        Some(Finding { line: Some(rule.line), ..finding.path(self.origin.config.as_ref()?) })
    }
}
