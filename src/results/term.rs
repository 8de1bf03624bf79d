//! What `term` adds to a report: each student's marks over several assignments.

use serde::{Deserialize, Serialize};

use super::{Mark, Status};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub drop_lowest: usize,
    pub assignments: Vec<TermAssignment>,
    pub students: Vec<TermStudent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermAssignment {
    pub name: String,
    pub weight: f64,
    pub max_score: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermStudent {
    pub id: String,
    pub name: Option<String>,
    /// The weighted percentage; `None` while a mark that counts is open.
    pub total: Option<f64>,
    pub status: Status,
    /// One for each assignment.
    pub marks: Vec<TermMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermMark {
    pub status: Status,
    /// These two are there if the status is `judged`.
    pub points: Option<f64>,
    pub percent: Option<f64>,
    pub dropped: bool,
}

impl Mark {
    pub fn status(self) -> Status {
        match self {
            Self::Points(_) => Status::Judged,
            Self::Missing => Status::Missing,
            Self::Review => Status::Review,
            Self::NotJudged => Status::Error,
        }
    }

    /// The number, or else the reason that the status gives for its absence.
    pub fn of(number: Option<f64>, status: Status) -> Self {
        match (number, status) {
            (Some(points), _) => Self::of_points(points),
            (None, Status::Missing) => Self::Missing,
            (None, Status::Review) => Self::Review,
            (None, _) => Self::NotJudged,
        }
    }
}
