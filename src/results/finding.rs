use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Fault};
use crate::base::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// Something a person should know about a problem, a file or the machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub severity: Severity,
    /// Stable, in kebab case: scripts and `allow` lists name it.
    pub code: String,
    pub problem: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    pub path: Option<String>,
    pub line: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    pub message: String,
    /// The text of an input that proves the finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

impl Finding {
    /// The two codes for work that could not be done, which decide the exit code.
    pub const BAD_INPUT: &str = "bad-input";
    pub const JUDGE_ERROR: &str = "judge-error";

    pub fn new(severity: Severity, code: &str, message: impl Into<String>) -> Self {
        Self {
            severity,
            code: code.to_owned(),
            problem: None,
            student: None,
            path: None,
            line: None,
            column: None,
            message: message.into(),
            input: None,
        }
    }

    pub fn error(code: &str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: &str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// An error that need not stop the rest of the command.
    pub fn from_error(code: &str, error: &Error) -> Self {
        Self {
            path: error.path.as_deref().map(files::shown),
            line: error.line,
            ..Self::error(code, error.message())
        }
    }

    /// The finding for work that an error kept from being done.
    pub fn trouble(error: &Error) -> Self {
        Self::from_error(if error.fault == Fault::Judge { Self::JUDGE_ERROR } else { Self::BAD_INPUT }, error)
    }

    pub fn problem(mut self, slug: &str) -> Self {
        self.problem = Some(slug.to_owned());
        self
    }

    pub fn student(mut self, id: &str) -> Self {
        self.student = Some(id.to_owned());
        self
    }

    pub fn path(mut self, path: &Path) -> Self {
        self.path = Some(files::shown(path));
        self
    }
}
