//! Which of the platform's accounts may be sent a student's feedback.
//!
//! That a file counts for a student does not make its account theirs: the teacher may have given them
//! a file that a classmate uploaded.

use std::collections::BTreeMap;

use super::facts::{Placed, Who};
use super::ownership::StudentFiles;
use super::platforms;
use super::students::OwnerReason;
use crate::class::roster::Roster;
use crate::results::{Student, Upload};

/// One for each account, by its latest attempt that can take feedback.
pub fn of(share: &StudentFiles, platform: &str) -> Vec<Upload> {
    let mut latest: BTreeMap<&str, (bool, Option<i64>, Option<String>)> = BTreeMap::new();
    for (&(file, _), reason) in share.files.iter().zip(&share.reasons) {
        let Some((who, account)) = account_of(file) else { continue };
        let is_theirs = match reason {
            OwnerReason::Corrected => is_own(who, &share.student),
            // Members of whom nothing is known would read it.
            OwnerReason::UnknownGroup(_) => false,
            OwnerReason::Clues(_) | OwnerReason::Group(_) | OwnerReason::Path => true,
        };
        if is_theirs {
            let path = platforms::feedback_path(platform, file, who);
            let rank = (path.is_some(), file.facts.order.as_ref().map(|order| order.rank), path);
            let best = latest.entry(account).or_default();
            *best = rank.max(best.clone());
        }
    }
    latest
        .into_iter()
        .map(|(account, (.., feedback_path))| Upload { account: account.to_owned(), feedback_path })
        .collect()
}

fn account_of(file: &Placed) -> Option<(&Who, &str)> {
    let who = file.facts.who.first().filter(|_| file.entry().is_some())?;
    Some((who, who.number()?))
}

/// Whether the account itself says that it is this student's, as it does where namesakes were told apart.
fn is_own(who: &Who, student: &Student) -> bool {
    let alone = Roster::of(std::slice::from_ref(student));
    let mut names = who.ids.iter().chain([&who.label]);
    names.any(|name| alone.exactly(name).is_some())
}
