//! The flags that say how a class is graded, which `grade` and `review` both take.

use std::path::PathBuf;

use crate::class::{GradeRequest, Pattern};
use crate::problem::deadline::{Due, Penalty};

#[derive(clap::Args)]
pub struct Rules {
    /// Grade only this problem; may be repeated
    #[arg(long = "problem", value_name = "NAME")]
    problems: Vec<String>,
    #[command(flatten)]
    matching: Matching,
    /// Name the cause of each failure, and find a small input that the student may see
    #[arg(long)]
    explain: bool,
    /// Marks decided by hand [default: adjustments.csv under --out]
    #[arg(long, value_name = "FILE")]
    adjustments: Option<PathBuf>,
    /// The deadline, such as 2026-10-08T23:59+08:00 [default: the assignment's]
    #[arg(long, value_name = "TIME")]
    due: Option<Due>,
    /// What late work loses, such as 20% or 10%/day [default: the assignment's]
    #[arg(long, value_name = "SHARE")]
    late_penalty: Option<Penalty>,
}

// Who handed in what, which `similar` asks too.
#[derive(clap::Args)]
pub struct Matching {
    /// The class list, as CSV, xlsx, xls or ods
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How paths are built, such as "{problem}/{student}-*.cpp"; also {name}, {attempt} and **
    #[arg(long)]
    pattern: Option<Pattern>,
    /// Corrections to the matching [default: matches.csv under --out]
    #[arg(long, value_name = "FILE")]
    matches: Option<PathBuf>,
}

impl Matching {
    pub fn request(self, download: Option<PathBuf>, problems: Vec<String>) -> GradeRequest {
        let Self { roster, pattern, matches } = self;
        GradeRequest { download, problems, roster, pattern, matches, ..GradeRequest::default() }
    }
}

impl Rules {
    pub fn request(self, download: Option<PathBuf>) -> GradeRequest {
        GradeRequest {
            adjustments: self.adjustments,
            due: self.due,
            late_penalty: self.late_penalty,
            explain: self.explain,
            ..self.matching.request(download, self.problems)
        }
    }
}
