//! Whether the answers have a layout that the comparison ignores.

use super::stage::{Check, Stage};
use crate::engine::layout;
use crate::results::Code;

pub const CHECK: Check = Check {
    codes: &[Code::LayoutIgnored],
    stage: Stage::Files(|_, problem| Vec::from_iter(layout::note(problem))),
};
