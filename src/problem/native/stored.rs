//! The tests that a native problem stores as files, and the folder that holds them.

use std::path::PathBuf;

use crate::base::error::Result;
use crate::base::paths;
use crate::message::msg;
use crate::problem::Problem;
use crate::problem::pairs::{self, Place};
use crate::results::Code;

pub struct Stored {
    /// Every file in the tests' folder.
    pub files: Vec<PathBuf>,
    is_in_usual_folder: bool,
    other_folders: Vec<Place>,
}

pub fn add_tests(problem: &mut Problem) -> Result<Stored> {
    let is_usual =
        |folder: &Place| !folder.is_shared && paths::name(&folder.dir).eq_ignore_ascii_case("tests");
    let is_configured = problem.origin.config.is_some();
    let mut folders = pairs::places(&problem.origin.dir)?;
    let chosen =
        folders.iter().position(|folder| (is_configured && is_usual(folder)) || folder.holds_tests());
    let folder = folders.remove(chosen.unwrap_or(0));

    let files = pairs::read_tests(problem, &folder)?;
    let is_in_usual_folder = is_usual(&folder);
    if chosen.is_some() || is_in_usual_folder {
        problem.origin.test_dir = folder.dir;
    }
    Ok(Stored { files, is_in_usual_folder, other_folders: folders })
}

impl Stored {
    /// A few inputs in another place are someone's scratch files, but more than were read are the real tests.
    pub fn flag_tests_elsewhere(&self, problem: &mut Problem) {
        for other in &self.other_folders {
            // Beside `tests/`, inputs without answers are waiting for `judge add`.
            let may_be_waiting = self.is_in_usual_folder && other.is_shared;
            let count = if may_be_waiting { other.count_answered() } else { other.count_tests() };
            if count > problem.tests.len() {
                let (tests, folder) = (msg!(count_tests, count), paths::shown(&problem.origin.test_dir));
                problem.add_flaw(
                    Code::AmbiguousTest,
                    &other.dir,
                    msg!(native_tests_elsewhere, tests, folder),
                );
            }
        }
    }
}
