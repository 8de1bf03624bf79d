//! Storing messages. In JSON a message is its words, as scripts expect; a binary format keeps the value.
//!
//! Words cannot be put into another language, nor their advice be left out. So JSON that the judge
//! reads back holds the values too: the cache in place of the words ([`with_values`]), and a saved
//! report in a [glossary](super::glossary) beside them. Serde passes no context down to a field,
//! so the thread holds it, and no field that holds a message can be forgotten.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Content, Message};

/// How messages go to and from JSON just now.
#[derive(Default)]
pub(super) enum Mode {
    #[default]
    Words,
    Values,
    /// Writes words, and notes the value behind each.
    Noting(BTreeMap<String, Message>),
    /// Reads these words as the values behind them.
    Recalling(HashMap<String, Message>),
}

thread_local! {
    pub(super) static MODE: RefCell<Mode> = RefCell::default();
}

pub(super) fn in_mode<R>(mode: Mode, work: impl FnOnce() -> R) -> R {
    let outer = MODE.replace(mode);
    let result = work();
    MODE.set(outer);
    result
}

/// Within `write`, JSON gets each message's value and not its words. Reading it back needs nothing special.
pub(crate) fn with_values<R>(write: impl FnOnce() -> R) -> R {
    in_mode(Mode::Values, write)
}

impl Message {
    /// What stands for it in JSON; `None` if that is its value.
    fn words_for_json(&self) -> Option<String> {
        if let Content::Verbatim(text) = &*self.0 {
            return Some(text.clone());
        }
        MODE.with_borrow_mut(|mode| match mode {
            Mode::Values => None,
            Mode::Noting(values) => {
                let words = self.worded();
                values.entry(words.clone()).or_insert_with(|| self.clone());
                Some(words)
            }
            Mode::Words | Mode::Recalling(_) => Some(self.worded()),
        })
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable().then(|| self.words_for_json()).flatten() {
            Some(words) => serializer.serialize_str(&words),
            None => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(WordsOrValue)
        } else {
            Deserialize::deserialize(deserializer).map(Self)
        }
    }
}

struct WordsOrValue;

impl<'de> Visitor<'de> for WordsOrValue {
    type Value = Message;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, words: &str) -> Result<Message, E> {
        let recalled = MODE.with_borrow(|mode| match mode {
            Mode::Recalling(values) => values.get(words).cloned(),
            _ => None,
        });
        Ok(recalled.unwrap_or_else(|| Message::verbatim(words)))
    }

    fn visit_map<A: MapAccess<'de>>(self, value: A) -> Result<Message, A::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(value)).map(Message)
    }
}
