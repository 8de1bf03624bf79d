//! A problem that was asked for, read or not.

use super::Problem;
use crate::base::error::Result;

pub struct Entry {
    pub slug: String,
    pub problem: Result<Problem>,
}

impl Entry {
    pub(super) fn is_called(&self, name: &str) -> bool {
        let fold = |name: &str| name.trim().to_lowercase().replace(['_', ' '], "-");
        let name = fold(name);
        fold(&self.slug) == name
            || self.problem.as_ref().is_ok_and(|problem| problem.names().any(|own| fold(own) == name))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        let dir = |entry: &Self| entry.problem.as_ref().ok().map(|problem| problem.origin.dir.clone());
        self.slug == other.slug && dir(self) == dir(other)
    }
}
