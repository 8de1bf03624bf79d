//! What a teacher says about one student's work on one problem.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Comment {
    pub text: String,
    /// Added to the mark as an adjustment's `change` is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    /// `None` for a comment on the whole work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<CommentPlace>,
    /// The work has changed since it was written. Its points still count.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub outdated: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CommentPlace {
    /// As the grading's `sources` name it.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// What the line said then, without the blanks round it.
    pub code: String,
}
