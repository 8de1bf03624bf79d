//! What a problem offers for making and checking its tests.

use globset::GlobSet;

use crate::results::Finding;
use crate::spec::Spec;

#[derive(Clone, Debug, Default)]
pub struct Authoring {
    /// Findings that `check` lets pass: a code, or `code: text` for those that mention the text.
    pub allow: Vec<String>,
    /// What a valid input is.
    pub input: Option<Spec>,
    /// The line of `problem.toml` on which the description starts.
    pub input_line: Option<usize>,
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

/// Whether an entry of an `allow` list covers a finding.
pub fn allows(entry: &str, finding: &Finding) -> bool {
    let (code, text) = entry.split_once(':').unwrap_or((entry, ""));
    let mentions = |within: &str| {
        // `n = 1` must not cover `n = 100`, nor `1.in` cover `11.in`.
        within.match_indices(text.trim()).any(|(start, found)| {
            !within[..start].ends_with(char::is_alphanumeric)
                && !within[start + found.len()..]
                    .starts_with(|c: char| c.is_alphanumeric() || "^*".contains(c))
        })
    };
    code.trim() == finding.code
        && (text.trim().is_empty()
            || mentions(&finding.message)
            || finding.path.as_deref().is_some_and(mentions))
}
