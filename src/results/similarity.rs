//! Programs that are alike. These are facts for the teacher: no mark and no student's page depends on them.

use serde::{Deserialize, Serialize};

use super::SourceText;
use crate::message::{Joint, Message, msg};

/// The programs for one problem in one language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Comparison {
    pub problem: String,
    pub language: String,
    /// How many are this year's, and how many of earlier years.
    pub programs: usize,
    pub earlier: usize,
    /// Honest solutions coincide, so no pair is flagged.
    pub too_small: bool,
    /// The students whose programs are next to wholly what most of the class has, which flags no pair.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub widespread: Vec<String>,
    /// No pair below this similarity is flagged.
    pub threshold: f64,
    /// This year's programs by their highest similarity, in equal steps from 0 to 1.
    pub distribution: Vec<usize>,
    pub clusters: Vec<Cluster>,
}

impl Comparison {
    pub fn bin_of(similarity: f64, bins: usize) -> usize {
        ((similarity * bins as f64) as usize).min(bins.saturating_sub(1))
    }

    pub fn has(&self, pair: &Pair) -> bool {
        (&self.problem, &self.language) == (&pair.problem, &pair.language)
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.clusters.iter().flat_map(|cluster| &cluster.members)
    }

    /// `pairs` is how many of its pairs are flagged.
    pub fn summary(&self, pairs: usize) -> Message {
        let Self { problem, language, programs, earlier, .. } = self;
        msg!(similar_summary, problem, language, programs, earlier, pairs)
    }

    /// Why no pair can be flagged, if none can.
    pub fn obstacle(&self) -> Option<Message> {
        match self.programs + self.earlier {
            1 => Some(msg!(similar_alone)),
            _ => self.too_small.then(|| msg!(similar_too_small, language = self.language)),
        }
    }

    /// That one program is too common to be flagged, if so. It may have been taught, or passed round.
    pub fn about_widespread(&self) -> Option<Message> {
        let Self { problem, language, programs, widespread, .. } = self;
        let (student, count) = (widespread.first()?, widespread.len());
        Some(msg!(similar_widespread, problem, language, programs, count, student))
    }
}

/// Programs that flagged pairs link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cluster {
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Member {
    #[serde(flatten)]
    pub author: Author,
    pub sources: Vec<SourceText>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Author {
    /// For a group's work, its first member.
    pub student: String,
    pub name: Option<String>,
    /// For a group's work, the ids of all its members.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub group: Vec<String>,
    /// The download of an earlier year that it comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<String>,
}

impl Author {
    /// What tells it from all others: the id and the earlier download.
    pub fn key(&self) -> (&str, Option<&str>) {
        (&self.student, self.earlier.as_deref())
    }

    pub fn label(&self) -> Message {
        let who = match &self.name {
            _ if !self.group.is_empty() => Message::list(Joint::Comma, self.group.iter().map(String::as_str)),
            Some(name) if *name != self.student => Message::verbatim(format!("{} {name}", self.student)),
            _ => Message::verbatim(&self.student),
        };
        match &self.earlier {
            Some(source) => msg!(similar_of_earlier, who, source),
            None => who,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pair {
    pub problem: String,
    pub language: String,
    pub a: String,
    pub b: String,
    /// The download of an earlier year that `b` comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<String>,
    pub similarity: f64,
    /// Only such a pair has passages and evidence.
    pub flagged: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passages: Vec<Passage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<SharedTrace>,
}

impl Pair {
    /// The [`Author::key`] of each.
    pub fn authors(&self) -> [(&str, Option<&str>); 2] {
        [(&self.a, None), (&self.b, self.earlier.as_deref())]
    }

    pub fn percent(&self) -> u32 {
        (self.similarity * 100.0 + 1e-6) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub a: Lines,
    pub b: Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lines {
    /// Its place among the program's sources, from 0.
    pub file: usize,
    pub first: u32,
    pub last: u32,
}

impl Lines {
    pub fn one(file: usize, line: u32) -> Self {
        Self { file, first: line, last: line }
    }
}

/// Something beside the code that two programs have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedTrace {
    #[serde(flatten)]
    pub what: Likeness,
    /// How many other programs have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub others: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<Passage>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Likeness {
    Identical,
    /// With its name in each.
    UnusedFunction {
        a: String,
        b: String,
    },
    WrongOutput {
        test: String,
        text: String,
    },
    Misspelling {
        text: String,
        usual: String,
    },
    Comment {
        text: String,
    },
    Names {
        names: Vec<String>,
    },
}

impl SharedTrace {
    pub fn in_words(&self) -> Message {
        let what = match &self.what {
            Likeness::Identical => msg!(similar_identical),
            Likeness::UnusedFunction { a, b } if a == b => msg!(similar_unused_function, name = a),
            Likeness::UnusedFunction { a, b } => msg!(similar_unused_renamed, a, b),
            Likeness::WrongOutput { test, text } => msg!(similar_wrong_output, test, text),
            Likeness::Misspelling { text, usual } => msg!(similar_misspelling, text, usual),
            Likeness::Comment { text } => msg!(similar_comment, text),
            Likeness::Names { names } => {
                msg!(similar_names, names = Message::list(Joint::Comma, names.iter().map(String::as_str)))
            }
        };
        match self.others {
            Some(others) => msg!(similar_with_others, what, others),
            None => what,
        }
    }
}
