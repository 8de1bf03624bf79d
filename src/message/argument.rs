//! The values that go into a message.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Message;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Argument {
    /// It can choose between a singular and a plural.
    Number(i32),
    Words(Message),
}

impl Argument {
    pub(super) fn into_message(self) -> Message {
        match self {
            Self::Number(number) => Message::verbatim(number.to_string()),
            Self::Words(message) => message,
        }
    }
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Words(self.clone())
    }
}

fn spelt(value: &dyn std::fmt::Display) -> Argument {
    Argument::Words(Message::verbatim(value.to_string()))
}

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                spelt(&self)
            }
        }
    )*};
}

// A `bool` picks between the variants `[true]` and `[false]`.
as_text!(str, String, Cow<'_, str>, char, bool, f64);

macro_rules! as_number {
    ($($type:ty),*) => {$(
        impl ToArgument for $type {
            // Fluent's numbers are floats, which would round a large one.
            fn to_argument(&self) -> Argument {
                i32::try_from(*self).map_or_else(|_| spelt(self), Argument::Number)
            }
        }
    )*};
}

as_number!(u8, u16, u32, u64, usize, i32, i64, i128);
