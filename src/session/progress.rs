//! How work tells whoever started it how far it is.

use std::sync::Arc;

use crate::message::Message;

/// Work goes through stages, one after another. Each counts steps of its own, such as tests or seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A stage with this name, such as "judging".
    Began(Message),
    /// This many more steps lie ahead.
    Planned(usize),
    /// This many more steps are done.
    Advanced(usize),
    /// What is being worked on now.
    At(String),
    Ended,
}

/// Hears of every event, on the thread where it happens.
#[derive(Clone)]
pub struct Listener(Arc<dyn Fn(Event) + Send + Sync>);

impl Listener {
    pub fn new(on_event: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(Arc::new(on_event))
    }

    pub fn stage(&self, name: Message) -> Stage<'_> {
        (self.0)(Event::Began(name));
        Stage(&*self.0)
    }
}

/// It ends when it is dropped.
pub struct Stage<'a>(&'a (dyn Fn(Event) + Send + Sync));

impl Stage<'_> {
    pub fn plan(&self, steps: usize) {
        (self.0)(Event::Planned(steps));
    }

    pub fn advance(&self, steps: usize) {
        (self.0)(Event::Advanced(steps));
    }

    pub fn at(&self, subject: &str) {
        (self.0)(Event::At(subject.to_owned()));
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        (self.0)(Event::Ended);
    }
}
