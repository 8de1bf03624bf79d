//! Cells as they show, and what a teacher typed.

mod cells;
mod deadlines;
mod edits;
mod encodings;
mod lists;

use serde_json::Value;

use super::support::course;
use crate::support::{Folder, column};

/// A course whose students `ada` and `bo` handed in documents: marks by hand count, and nothing is compiled.
fn on_paper() -> Folder {
    let folder = course();
    folder.write("in/ada/sum.pdf", "?").write("in/bo/sum.pdf", "?");
    folder
}

fn totals(report: &Value) -> Vec<String> {
    assert!(report["class"].is_object(), "{report:#}");
    column(&report["class"]["students"], "total")
}

/// `id name` for each student.
fn students(report: &Value) -> Vec<String> {
    assert!(report["class"].is_object(), "{report:#}");
    let [ids, names] = ["id", "name"].map(|field| column(&report["class"]["students"], field));
    ids.into_iter().zip(names).map(|(id, name)| format!("{id} {name}")).collect()
}
