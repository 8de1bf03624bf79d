//! The compiler's warnings about the author's own lines.

use super::{Found, Subject};
use crate::base::text;
use crate::message::msg;
use crate::results::Reason;
use crate::toolchain::{Located, Warnings};

pub(super) fn search(subject: Subject) -> Found {
    let Warnings { located, is_whole } = match subject.engine.toolchain.all_warnings(subject.plan) {
        Ok(warnings) => warnings,
        Err(error) => return Found::doubt(msg!(deduct_warnings_unknown, cause = error.in_brief())),
    };
    let own = |Located { file, line, text }| {
        let said = text::clip(&text::printable(&text), 200);
        subject.at_own_line(&file, line, msg!(deduct_warning, said))
    };

    let mut faults: Vec<Reason> = Vec::new();
    // A header's warning comes once for each file that includes it.
    for fault in located.into_iter().filter_map(own) {
        faults.extend((!faults.contains(&fault)).then_some(fault));
    }
    let doubts = Vec::from_iter((!is_whole).then(|| Reason::nowhere(msg!(deduct_warnings_crowded_out))));
    Found { faults, doubts }
}
