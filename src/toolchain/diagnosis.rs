//! How a correct program fared, in a form that a submission's failure can be compared with.

use crate::base::text;
use crate::message::{Locale, Message, msg};

/// Only as much of a crash is compared as a failed test keeps.
const COMPARED_LINES: usize = 10;
const SHOWN_LINES: usize = 3;

/// What trying correct programs showed.
#[derive(Clone)]
pub struct Health {
    pub links_statically: bool,
    /// Of the correct program that got furthest, if none worked.
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Build,
    Run,
}

#[derive(Clone)]
pub struct Failure {
    pub stage: Stage,
    pub said: String,
    /// How a run ended.
    ending: Option<Message>,
    telling_words: Vec<String>,
}

impl Failure {
    /// `own_names` are those of the program, which another would not share.
    pub fn of_build(said: String, own_names: &[String]) -> Self {
        Self { stage: Stage::Build, ending: None, telling_words: telling_words(&said, own_names), said }
    }

    pub fn of_run(ending: Message, stderr: &str, stdout: &str, own_names: &[String]) -> Self {
        let lines: Vec<&str> = stderr.trim().lines().collect();
        let end = lines[lines.len().saturating_sub(COMPARED_LINES)..].join("\n");
        Self {
            stage: Stage::Run,
            said: format!("{stderr}{}", stdout.trim_end()),
            telling_words: telling_words(&format!("{}\n{end}", ending.worded_in(Locale::English)), own_names),
            ending: Some(ending),
        }
    }

    pub fn is_like(&self, said: &str) -> bool {
        self.telling_words.iter().all(|word| said.contains(word))
    }

    /// The first few lines, as one.
    pub fn summary(&self) -> Message {
        let lines: Vec<&str> = self.said.lines().filter(|line| !line.is_empty()).take(SHOWN_LINES).collect();
        let said = lines.join(" ");
        match self.ending.as_ref().filter(|_| lines.len() < SHOWN_LINES) {
            Some(ending) if said.is_empty() => msg!(toolchain_ended, ending),
            Some(ending) => msg!(toolchain_said_and_ended, said, ending),
            None => Message::verbatim(said),
        }
    }
}

/// The words of a failure's error line that do not depend on the program's name or place.
fn telling_words(said: &str, own_names: &[String]) -> Vec<String> {
    // GCC's last line on any failed link tells nothing.
    let is_telling =
        |line: &&str| line.starts_with(|c: char| !c.is_whitespace()) && !line.starts_with("collect2:");
    let lines = || said.lines().filter(is_telling);
    let is_error = |line: &&str| line.to_lowercase().contains("error");
    let line = text::clip(lines().find(is_error).or_else(|| lines().next_back()).unwrap_or_default(), 150);

    let varies = |word: &str| {
        word.contains(|c: char| std::path::is_separator(c) || c.is_ascii_digit())
            || own_names.iter().any(|name| !name.is_empty() && word.contains(name))
    };
    let words = line.split_whitespace().filter(|word| !varies(word)).flat_map(text::words);
    words.map(str::to_owned).collect()
}
