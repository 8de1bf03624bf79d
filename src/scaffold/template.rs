//! Filling in the files under `templates/`.
//!
//! `{{name}}` stands for a value. `{{starter_ID}}` stands for that entry of the catalogue, each line
//! of which starts as the placeholder's own line does, such as with a comment's `# `.

use std::path::PathBuf;

use crate::message::Message;

/// A file's path and content.
pub type File = (PathBuf, String);

const ENTRY: &str = "{{starter_";

pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let worded: String = template.split_inclusive('\n').map(with_words).collect();
    values.iter().fold(worded, |text, (name, value)| text.replace(&["{{", name, "}}"].concat(), value))
}

fn with_words(line: &str) -> String {
    let Some((before, rest)) = line.split_once(ENTRY) else { return line.to_owned() };
    let Some((id, after)) = rest.split_once("}}") else { return line.to_owned() };
    let words = Message::looked_up(format!("starter_{id}").into(), Vec::new()).worded();
    format!("{before}{}{after}", words.replace('\n', &format!("\n{before}")))
}
