//! `judge review`: the report in a browser, with editing on.
//!
//! `server` lets in only the teacher's own page, and `api` answers it from the `state`. An edit is saved
//! into a sheet and changes the marks within its request. Regrading and publishing take longer, so
//! `background` does them, and the page asks now and then what has changed.

mod api;
mod background;
mod doubts;
mod editor;
mod progress;
mod server;
mod state;
mod view;

use std::sync::Arc;
use std::thread;

use server::Server;
use state::Shared;

use crate::base::error::Result;
use crate::class::ReviewRequest;
use crate::message::Message;
use crate::os::interrupt;

pub struct Review {
    server: Server,
    shared: Arc<Shared>,
}

impl Review {
    /// `request` is asked again whenever it is needed, since `grade` may run meanwhile with other options.
    /// `warn` hears why nobody can be regraded, or why the results cannot be written.
    pub fn open(
        request: impl Fn() -> Result<ReviewRequest> + Send + Sync + 'static,
        warn: impl Fn(Message) + Send + Sync + 'static,
        port: u16,
    ) -> Result<Self> {
        let shared = Arc::new(Shared::open(Box::new(request), Box::new(warn))?);
        Ok(Self { server: Server::bind(port)?, shared })
    }

    /// It holds the token.
    pub fn address(&self) -> String {
        self.server.address()
    }

    /// Until the process is stopped.
    pub fn serve(&self) {
        let shared = Arc::clone(&self.shared);
        interrupt::before_stopping(move || background::finish(&shared));

        thread::scope(|scope| {
            scope.spawn(|| background::regrade(&self.shared));
            scope.spawn(|| background::publish(&self.shared));
            self.server.serve(&|call| api::answer(&self.shared, call));
        });
    }
}
