//! What a program keeps from one case of its problem's suite to the next.

use std::collections::HashMap;
use std::sync::OnceLock;

use tempfile::TempDir;

use super::error::BuildError;
use crate::base::error::Result;
use crate::results::TestResult;
use crate::source::suite::Edition;

/// For the whole edition, and for the public one.
#[derive(Default)]
pub struct SuiteState([EditionState; 2]);

#[derive(Default)]
pub struct EditionState {
    pub(super) built: OnceLock<Result<BuiltSuite, BuildError>>,
    pub joint_run: OnceLock<Result<JointRun>>,
    /// A name of the program's by which the suite means something else.
    pub namesake: OnceLock<Option<String>>,
}

pub struct BuiltSuite {
    pub(super) dir: TempDir,
}

/// What one run of all cases has settled.
pub struct JointRun {
    /// By the cases' selectors.
    pub settled: HashMap<String, TestResult>,
    /// The result of any other case, if it cannot be run alone.
    pub unreached: Option<TestResult>,
}

impl SuiteState {
    pub fn of(&self, edition: &Edition) -> &EditionState {
        &self.0[usize::from(edition.is_public)]
    }
}
