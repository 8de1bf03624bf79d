//! All that a person reads is a [`Message`]: an id with arguments, worded only when it is shown.
//!
//! The words stand in `catalogues/LANGUAGE/*.ftl`, in [Fluent](https://projectfluent.org):
//!
//! ```text
//! roster_id_twice = the id { $id } is on { $rows } rows
//!     .advice = correct one of them
//! ```
//!
//! `msg!(roster_id_twice, id, rows = found.len())` makes the value, and compiles only with exactly
//! these arguments. `.advice` is the remedy, for the teacher or the author; a student never sees it.

mod argument;
mod glossary;
mod locale;
#[cfg(test)]
mod signature;
mod storage;
#[cfg(test)]
mod tests;
mod wording;

use std::borrow::Cow;

pub(crate) use argument::{Argument, ToArgument};
pub(crate) use glossary::{Glossary, WithGlossary};
pub use locale::Locale;
pub(crate) use storage::with_values;

/// A type for each message, with a field for each argument; `build.rs` writes them.
#[allow(non_camel_case_types)]
pub(crate) mod ids {
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

/// `msg!(id, name = value, ...)`; a bare `name` passes the variable of that name.
macro_rules! msg {
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = $crate::message::ids::$id { $($name: ()),* };
        $crate::message::Message::new(
            stringify!($id),
            [$((stringify!($name), $crate::message::msg!(@argument $name $($value)?))),*],
        )
    }};
    (@argument $name:ident) => { $crate::message::ToArgument::to_argument(&$name) };
    (@argument $name:ident $value:expr) => { $crate::message::ToArgument::to_argument(&$value) };
}
pub(crate) use msg;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message(Box<Content>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Known { id: Cow<'static, str>, arguments: Vec<(Cow<'static, str>, Argument)> },
    Verbatim(String),
    List(Joint, Vec<Message>),
    Advised { statement: Message, advice: Message },
    StatementOf(Message),
    AdviceOf(Message),
}

/// What stands between the items of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Joint {
    /// `a, b, c`
    Comma,
    /// `a and b`
    And,
    /// `a or b`
    Or,
    /// `one clause; another`
    Semicolon,
    /// One item on each line.
    Lines,
}

impl Message {
    /// Use `msg!`, which checks the id and the arguments.
    pub(crate) fn new<const N: usize>(id: &'static str, arguments: [(&'static str, Argument); N]) -> Self {
        Self::looked_up(id.into(), arguments.map(|(name, value)| (name.into(), value)).into())
    }

    /// For a template, which names its messages at run time.
    pub(crate) fn looked_up(id: Cow<'static, str>, arguments: Vec<(Cow<'static, str>, Argument)>) -> Self {
        Self(Box::new(Content::Known { id, arguments }))
    }

    /// Words that are not ours to translate: a compiler's, a checker's, a teacher's own.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self(Box::new(Content::Verbatim(text.into())))
    }

    pub(crate) fn list<T: ToArgument>(joint: Joint, items: impl IntoIterator<Item = T>) -> Self {
        let items = items.into_iter().map(|item| item.to_argument().into_message());
        Self(Box::new(Content::List(joint, items.collect())))
    }

    /// Gives it a remedy that is known only at run time, in place of the catalogue's.
    pub fn with_advice(self, advice: Self) -> Self {
        Self(Box::new(Content::Advised { statement: self, advice }))
    }

    /// Adds a remedy after the one that it has.
    pub fn with_further_advice(self, further: Self) -> Self {
        let advice = Self::list(Joint::Semicolon, self.advice().into_iter().chain([further]));
        self.with_advice(advice)
    }

    /// Puts the statement into a longer one, and keeps the advice.
    pub fn map_statement(self, longer: impl FnOnce(Self) -> Self) -> Self {
        let advice = self.advice();
        advice.into_iter().fold(longer(self.statement()), Self::with_advice)
    }

    /// The message without its advice.
    pub fn statement(self) -> Self {
        Self(Box::new(Content::StatementOf(self)))
    }

    /// Changes each piece of others' words that it holds, and none of ours.
    pub fn edit_verbatim(&mut self, edit: &dyn Fn(&mut String)) {
        match &mut *self.0 {
            Content::Verbatim(text) => edit(text),
            Content::Known { arguments, .. } => {
                for (_, argument) in arguments {
                    if let Argument::Words(words) = argument {
                        words.edit_verbatim(edit);
                    }
                }
            }
            Content::List(_, items) => items.iter_mut().for_each(|item| item.edit_verbatim(edit)),
            Content::Advised { statement, advice } => {
                statement.edit_verbatim(edit);
                advice.edit_verbatim(edit);
            }
            Content::StatementOf(whole) | Content::AdviceOf(whole) => whole.edit_verbatim(edit),
        }
    }

    pub fn advice(&self) -> Option<Self> {
        self.parts().advice.map(|_| Self(Box::new(Content::AdviceOf(self.clone()))))
    }
}

/// No words.
impl Default for Message {
    fn default() -> Self {
        Self::verbatim("")
    }
}
