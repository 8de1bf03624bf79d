//! Why a source gave no program.

use crate::base::error::Error;

#[derive(Clone, Debug)]
pub enum BuildError {
    /// CE, with the start of what the compiler said.
    Rejected(String),
    /// CE too, but a slower or busier machine may be the reason, so it is never cached.
    TimedOut(String),
    /// It cannot run here and is not wrong for that, such as a Windows executable.
    Review(Error),
    /// The language's compiler or interpreter is not on this machine.
    NotInstalled(Error),
    /// The file is unreadable or in no known language, or the judge failed.
    Failed(Error),
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
