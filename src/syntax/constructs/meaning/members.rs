//! Names that follow a dot, whose meaning depends on what stands before it.

use super::{Library, Meaning, Resolver};
use crate::syntax::constructs::construct::plain_path;
use crate::syntax::constructs::naming::{Modules, Role};
use crate::syntax::constructs::outline::{Binding, Declared, WordClass};

/// What stands before the dot.
enum Receiver<'a> {
    /// A type of the program's own, or a value of one. `is_exact` if it cannot be of a subtype.
    Own {
        class: &'a str,
        is_exact: bool,
    },
    OwnModule,
    Super,
    Library(Library),
    Unknown,
}

impl<'a> Resolver<'a> {
    fn receiver(&self, index: usize) -> Receiver<'a> {
        let outline = self.outline;
        let Some(before) = outline.words.get(index.wrapping_sub(2)) else { return Receiver::Unknown };
        let is_path =
            outline.text_at(index - 1) == "::" && outline.naming_at(before.site).modules == Modules::Paths;
        let called = before.opener.and_then(|opener| opener.checked_sub(1));
        match (before.text.as_str(), called) {
            ("crate" | "self" | "super", _) if is_path => Receiver::OwnModule,
            ("self" | "Self" | "this" | "cls", _) if let Some(class) = outline.class_around(before.scope) => {
                Receiver::Own { class, is_exact: true }
            }
            ("super", _) => Receiver::Super,
            (_, Some(called)) if outline.text_at(called) == "super" => Receiver::Super,
            (_, Some(called)) if self.types.contains(outline.text_at(called)) => {
                Receiver::Own { class: outline.text_at(called), is_exact: true }
            }
            _ if before.class == WordClass::Use => self.named_receiver(&self.meanings.of_words[index - 2]),
            _ => Receiver::Unknown,
        }
    }

    fn named_receiver(&self, meaning: &Meaning) -> Receiver<'a> {
        let mut receivers = meaning.own.iter().map(|&binding| self.value_of(self.binding(binding)));
        match (receivers.next(), &meaning.library) {
            (None, None) => Receiver::OwnModule,
            (None, Some(path @ Library::Path { .. })) => Receiver::Library(path.clone()),
            (Some(first), None) if receivers.all(|other| first.is_like(&other)) => first,
            _ => Receiver::Unknown,
        }
    }

    /// What a binding's declaration shows of its value.
    fn value_of(&self, binding: &'a Binding) -> Receiver<'a> {
        let own_type = |words: &'a [String]| words.iter().find(|word| self.types.contains(word.as_str()));
        // `std::stack` is not the program's own `stack`.
        let is_own_root = |root: &str| {
            self.types.contains(root)
                || self.modules.contains(root)
                || ["crate", "self", "super"].contains(&root)
        };
        match &binding.declared {
            _ if binding.role == Role::Type => Receiver::Own { class: &binding.name, is_exact: true },
            Declared::As { name: class, root, .. } if self.types.contains(&**class) && is_own_root(root) => {
                Receiver::Own { class, is_exact: false }
            }
            // A library's type may pass a call on to what it holds, as `Box<Node>` does.
            Declared::As { name: class, words, .. } if own_type(words).is_none() => {
                Receiver::Library(Library::Member { of: Some(class.clone()) })
            }
            Declared::MadeBy(words)
                if let Some(class) = own_type(words)
                    .filter(|class| words.last().is_some_and(|last| last == *class || last == "new"))
                    && is_own_root(&words[0]) =>
            {
                Receiver::Own { class, is_exact: true }
            }
            Declared::Literal => Receiver::Library(Library::Member { of: None }),
            _ => Receiver::Unknown,
        }
    }

    /// The meaning of a word that follows a dot.
    pub(super) fn member(&self, index: usize) -> Meaning {
        let (outline, word) = (self.outline, &self.outline.words[index]);
        let some_member = Library::Member { of: None };
        let mut members = self.that_fit(outline.members_named(&word.text), word);
        let mut globals = outline.globals_named(&word.text).to_vec();
        globals.retain(|&binding| self.binding(binding).import.is_none());

        match self.receiver(index) {
            Receiver::Library(library) => return Meaning::library(extended(library, &word.text)),
            Receiver::Own { class, is_exact } => {
                let own = self.that_fit(&self.members_of(class, &word.text), word);
                if !own.is_empty() {
                    return Meaning { own, library: None, may_be_overridden: !is_exact };
                }
                // A namespace or a module has no members of its own, and a type may inherit some.
                members.extend(self.that_fit(&globals, word));
                if !members.is_empty()
                    && is_exact
                    && outline.members_named(&word.text).is_empty()
                    && outline.class_around(word.scope) != Some(class)
                {
                    return Meaning::own(members);
                }
            }
            Receiver::OwnModule if !globals.is_empty() || !members.is_empty() => {
                return Meaning::own([globals, members].concat());
            }
            Receiver::OwnModule if self.modules.contains(&*word.text) => return Meaning::default(),
            Receiver::Super => members
                .retain(|&member| self.binding(member).owner.as_deref() != outline.class_around(word.scope)),
            Receiver::OwnModule | Receiver::Unknown => {}
        }

        let are_fields = members.iter().all(|&member| self.binding(member).function.is_none());
        if !members.is_empty() && are_fields && word.call.is_none() {
            Meaning::own(members)
        } else {
            Meaning::either(members, some_member)
        }
    }
}

impl Receiver<'_> {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Own { class, .. }, Self::Own { class: other, .. }) => class == other,
            (Self::Library(_), Self::Library(_)) => true,
            _ => false,
        }
    }
}

fn extended(library: Library, name: &str) -> Library {
    /// No rule is longer, and a chain of any length must take no more than its length to read.
    const MOST_STEPS: usize = 12;
    match library {
        Library::Path { steps, is_imported } if steps.len() < MOST_STEPS => {
            Library::Path { steps: plain_path(steps.iter().map(String::as_str).chain([name])), is_imported }
        }
        Library::Path { .. } => Library::Member { of: None },
        member @ Library::Member { .. } => member,
    }
}
