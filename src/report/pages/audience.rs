//! What a page's reader may see.
//!
//! Of a hidden test a student gets the verdict alone. Its name may give it away, and a program can
//! spell out its input through its output, its stderr, its exit code, its time or its memory.
//!
//! A message's advice is for the teacher. So no view of a submission holds a `Message`, which a
//! template would word in full: each goes through [`Audience::words`].

use crate::base::text;
use crate::message::Message;
use crate::results::{TestResult, Verdict};

/// The tests that a student sees in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reveal {
    #[default]
    Samples,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Teacher,
    Student(Reveal),
}

impl Audience {
    pub fn words(self, message: &Message) -> String {
        text::printable(&if self == Self::Teacher { message.worded() } else { message.worded_for_student() })
    }

    pub fn sees_hidden_tests(self) -> bool {
        self != Self::Student(Reveal::Samples)
    }

    /// What went wrong in a JE is the problem's own business.
    pub fn message_of(self, test: &TestResult) -> Option<String> {
        let message = test.message.as_ref().filter(|_| self == Self::Teacher || test.verdict != Verdict::Je);
        message.map(|message| self.words(message))
    }

    pub fn sees_in_full(self, test: &TestResult) -> bool {
        let has_content = test.sample || (self.sees_hidden_tests() && test.evidence.is_some());
        has_content && (self != Self::Teacher || test.verdict.is_failure())
    }
}
