//! What a problem offers for making and checking its tests.

use globset::GlobSet;

use super::checking::Tool;
use super::solutions::Solution;
use crate::source::Source;
use crate::spec::Spec;

#[derive(Clone, Debug, Default)]
pub struct Authoring {
    pub reference: Option<Source>,
    pub solutions: Vec<Solution>,
    pub validators: Vec<Tool>,
    pub generator: Option<Source>,
    /// Findings that `check` lets pass: a code, or `code: text` for those that mention the text.
    pub allow: Vec<String>,
    /// What a valid input is.
    pub input: Option<Spec>,
    /// The line of `problem.toml` on which the description starts.
    pub input_line: Option<usize>,
    /// The generator program's listed arguments, with `{seed}` still to be filled in.
    pub generator_args: Vec<Vec<String>>,
    /// One for each group that `problem.toml` declares, in order.
    pub groups: Vec<GroupRules>,
}

/// Which tests a group takes, and what it asks of their inputs.
#[derive(Clone, Debug)]
pub struct GroupRules {
    pub name: String,
    pub patterns: Vec<String>,
    pub matcher: GlobSet,
    /// The group's own `input` key.
    pub bounds: Option<String>,
    /// The problem's description under those bounds.
    pub input: Option<Spec>,
    pub line: usize,
}

impl Authoring {
    /// The groups that hold a test of this name.
    pub fn groups_of<'a>(&'a self, test: &'a str) -> impl Iterator<Item = &'a GroupRules> {
        self.groups.iter().filter(move |group| group.matcher.is_match(test))
    }
}
