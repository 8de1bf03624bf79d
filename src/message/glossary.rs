//! The field `messages` of a saved report: the value behind each of the messages that it holds in words.
//!
//! A value is found by its words, not by its place, so a report that a script has filtered or
//! sorted still reads right.

use serde::{Deserialize, Serialize, Serializer};

use super::storage::{MODE, Mode, in_mode, with_values};
use super::{Locale, Message};

/// Serialises as the document does, and then adds the glossary.
pub struct WithGlossary<'a, T>(pub &'a T);

#[derive(Serialize, Deserialize)]
struct Entry<V> {
    words: String,
    /// The words without any advice, where that is less.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    for_student: Option<String>,
    value: V,
}

impl<T: Serialize> Serialize for WithGlossary<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a, T> {
            #[serde(flatten)]
            document: &'a T,
            #[serde(serialize_with = "write_what_was_noted")]
            messages: (),
        }
        in_mode(Mode::Noting(Default::default()), || {
            Whole { document: self.0, messages: () }.serialize(serializer)
        })
    }
}

fn write_what_was_noted<S: Serializer>((): &(), serializer: S) -> Result<S::Ok, S::Error> {
    let Mode::Noting(values) = MODE.take() else { return serializer.serialize_none() };
    let entries = values.into_iter().map(|(words, value)| {
        let for_student = Some(value.worded_for_student()).filter(|less| *less != words);
        Entry { words, for_student, value }
    });
    with_values(|| serializer.collect_seq(entries))
}

/// Deserialises from a whole document, of which it takes only the glossary.
#[derive(Default, Deserialize)]
pub struct Glossary {
    #[serde(default)]
    messages: Vec<Entry<serde_json::Value>>,
}

impl Glossary {
    /// Within `read`, words that it knows become their values again.
    pub fn apply<R>(self, read: impl FnOnce() -> R) -> R {
        let values = self.messages.into_iter().map(|entry| (entry.words.clone(), entry.into_message()));
        in_mode(Mode::Recalling(values.collect()), read)
    }
}

impl Entry<serde_json::Value> {
    /// Another release may have other messages. One that this release would not word as it was
    /// saved stays in its words, with its advice still apart.
    fn into_message(self) -> Message {
        let says_the_same =
            |value: &Message| Locale::ALL.into_iter().any(|locale| value.worded_in(locale) == self.words);
        if let Some(value) = Message::deserialize(&self.value).ok().filter(says_the_same) {
            return value;
        }
        let Some(statement) = self.for_student else { return Message::verbatim(self.words) };
        let rest = self.words.strip_prefix(&statement).unwrap_or(&self.words);
        let advice = Message::verbatim(rest.trim_start_matches([';', '；', ' ']));
        Message::verbatim(statement).with_advice(advice)
    }
}
