//! Putting a message into words. Only code that shows or writes something for a person does this.

use fluent_bundle::{FluentArgs, FluentValue};

use super::{Argument, Content, Joint, Locale, Message, msg};

const ADVICE: &str = "advice";

/// A message in words, in its two parts.
pub struct Parts {
    pub statement: String,
    pub advice: Option<String>,
}

impl Message {
    /// The statement and its advice, in the chosen language.
    pub fn worded(&self) -> String {
        self.worded_in(Locale::chosen())
    }

    pub fn worded_in(&self, locale: Locale) -> String {
        let Parts { statement, advice } = self.parts_in(locale);
        match advice {
            Some(advice) => msg!(statement_with_advice, statement, advice).worded_in(locale),
            None => statement,
        }
    }

    pub fn parts(&self) -> Parts {
        self.parts_in(Locale::chosen())
    }

    fn parts_in(&self, locale: Locale) -> Parts {
        self.put_into_words(locale, &|inner| inner.worded_in(locale))
    }

    /// With no advice, not even that of a message within it, since advice is for the teacher.
    pub fn worded_for_student(&self) -> String {
        self.put_into_words(Locale::chosen(), &Self::worded_for_student).statement
    }

    fn put_into_words(&self, locale: Locale, word_inner: &dyn Fn(&Self) -> String) -> Parts {
        let plain = |statement| Parts { statement, advice: None };
        match &*self.0 {
            Content::Verbatim(text) => plain(text.clone()),
            Content::List(joint, items) => {
                plain(items.iter().map(word_inner).collect::<Vec<_>>().join(&joint.worded_in(locale)))
            }
            Content::Advised { statement, advice } => {
                Parts { advice: Some(word_inner(advice)), ..statement.put_into_words(locale, word_inner) }
            }
            Content::StatementOf(whole) => plain(whole.put_into_words(locale, word_inner).statement),
            Content::AdviceOf(whole) => {
                plain(whole.put_into_words(locale, word_inner).advice.unwrap_or_default())
            }
            Content::Known { id, arguments } => {
                let value = |argument: &Argument| match argument {
                    Argument::Number(number) => FluentValue::from(*number),
                    Argument::Words(message) => FluentValue::from(word_inner(message)),
                };
                let values = arguments.iter().map(|(name, argument)| (name.as_ref(), value(argument)));
                look_up(locale, id, &values.collect()).unwrap_or_else(|| plain(id.to_string()))
            }
        }
    }
}

fn look_up(locale: Locale, id: &str, arguments: &FluentArgs) -> Option<Parts> {
    let bundle = locale.bundle();
    let entry = bundle.get_message(id)?;
    let format = |pattern| bundle.format_pattern(pattern, Some(arguments), &mut Vec::new()).into_owned();
    Some(Parts {
        statement: format(entry.value()?),
        advice: entry.get_attribute(ADVICE).map(|advice| format(advice.value())),
    })
}

impl Joint {
    fn worded_in(self, locale: Locale) -> String {
        let between = match self {
            Self::Comma => msg!(joint_comma),
            Self::And => msg!(joint_and),
            Self::Or => msg!(joint_or),
            Self::Semicolon => msg!(joint_semicolon),
            Self::Lines => return "\n".to_owned(),
        };
        between.worded_in(locale)
    }
}
