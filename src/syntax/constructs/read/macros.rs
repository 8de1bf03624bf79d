//! Macros, of which the tree has only tokens.

use super::{Binder, Context, FileReader};
use crate::syntax::constructs::naming::Role;
use crate::syntax::constructs::outline::{Call, WordClass};
use crate::syntax::{Node, Token, TokenKind};

impl<'t> FileReader<'t> {
    /// A name among the arguments of a Rust macro, where the tree has only tokens.
    pub(super) fn read_loose_name(&mut self, name: &str, context: Context<'t>) {
        let rest = self.source.text[context.node.end_byte()..].trim_start();
        let is_of_macro = rest.starts_with('!') && !rest.starts_with("!=");
        let is_call = is_of_macro || rest.starts_with('(') || rest.starts_with("::<");
        if is_call {
            self.calls.insert(context.node.start_byte(), Call { is_of_macro, ..Call::default() });
        }

        let before = self.outline.text_at(self.outline.words.len().wrapping_sub(1));
        let ends_pattern =
            rest.starts_with(['|', '=', ':']) && !rest.starts_with("::") && !rest.starts_with("==");
        let is_given = !is_call
            && !self.outline.follows_accessor(self.outline.words.len())
            && (ends_pattern || ["let", "mut", "for", "|"].contains(&before));
        let binder = Binder {
            role: Role::Variable,
            node: context.node,
            scope: context.scope,
            written_type: None,
            value: None,
            takes_a_part: false,
        };
        let is_given = is_given && self.bind(name, binder, context);
        self.add_word(name, if is_given { WordClass::Other } else { WordClass::Use }, context);
    }

    pub(super) fn read_directive(&mut self, directive: Node) {
        if self.source.field(directive, "directive").ends_with("undef") {
            let name = self.source.field(directive, "argument").split_whitespace().next();
            self.outline.undefined.extend(name.map(str::to_owned));
        }
    }

    pub(super) fn read_macro_body(&mut self, context: Context<'t>) {
        let span = context.node.byte_range();
        let all = self.tokens.get_or_insert_with(|| self.source.tokens());
        let first = all.partition_point(|token| token.start < span.start);
        let tokens: Vec<Token> =
            all[first..].iter().take_while(|token| token.start < span.end).copied().collect();

        let body = self.source.text_of(context.node);
        // Before `__VA_ARGS__`, `##` only drops a comma.
        let joins =
            |sign| body.split(sign).skip(1).any(|after| !after.trim_start().starts_with("__VA_ARGS__"));
        if joins("##") || joins("%:%:") {
            self.add_word("##", WordClass::Token, context);
        }

        for (place, token) in tokens.iter().enumerate() {
            let class = match token.kind {
                TokenKind::Name => WordClass::Use,
                TokenKind::Other if [".", "->", "::"].contains(&token.text) => WordClass::Accessor,
                TokenKind::Other if !is_once_only(&tokens, token.text) => WordClass::Token,
                _ => WordClass::Other,
            };
            self.add_word(token.text.trim_start_matches("__builtin_"), class, context);
            if let Some(word) = self.outline.words.last_mut() {
                word.site.line = token.line;
                word.call = tokens.get(place + 1).filter(|next| next.text == "(").map(|_| Call::default());
            }
        }
        self.add_word("", WordClass::Other, context);
    }
}

/// `do { ... } while (0)` makes a macro one statement, and is no loop.
fn is_once_only(body: &[Token], keyword: &str) -> bool {
    let texts = || body.iter().map(|token| token.text).filter(|text| *text != ";");
    ["do", "while"].contains(&keyword)
        && texts().rev().take(4).eq([")", "0", "(", "while"])
        && texts().filter(|text| *text == "while").count() == 1
}
