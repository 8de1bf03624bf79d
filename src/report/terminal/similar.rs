//! Programs that are alike.

use std::collections::HashMap;

use colored::Colorize;

use super::{Detail, class, paragraph};
use crate::base::text;
use crate::message::{Message, msg};
use crate::results::{Author, Comparison, Pair, Report};

/// Without `-v`.
const MOST_PAIRS: usize = 30;
const MOST_EVIDENCE: usize = 3;

pub fn similar(report: &Report, detail: Detail) -> String {
    let pairs = report.pairs.as_deref().unwrap_or_default();
    let of_comparison = |comparison: &Comparison| {
        let pairs: Vec<&Pair> = pairs.iter().filter(|pair| comparison.has(pair)).collect();
        let heading =
            text::one_line(&comparison.summary(pairs.iter().filter(|pair| pair.flagged).count()).worded());
        format!("{}\n{}", heading.bold(), listed(comparison, &pairs, detail))
    };
    let comparisons = report.comparisons.iter().map(of_comparison).collect();
    let mut sections: Vec<String> = vec![comparisons, class::findings(&report.findings, detail)];
    let closing = match report.flagged_pairs().count() {
        _ if report.comparisons.is_empty() => Some(msg!(similar_nothing)),
        0 if report.comparisons.iter().all(|own| own.too_small || !own.widespread.is_empty()) => None,
        0 => Some(msg!(similar_none_flagged)),
        _ => Some(msg!(similar_caution)),
    };
    sections.extend(closing.map(|closing| closing.worded() + "\n"));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn listed(comparison: &Comparison, pairs: &[&Pair], detail: Detail) -> String {
    let authors: HashMap<_, _> =
        comparison.members().map(|member| (member.author.key(), &member.author)).collect();
    let label = |key @ (id, earlier): (&str, Option<&str>)| match authors.get(&key) {
        Some(author) => author.label(),
        None => Author { student: id.to_owned(), earlier: earlier.map(str::to_owned), ..Author::default() }
            .label(),
    };
    let (most_pairs, most_evidence) = match detail {
        Detail::Quiet => (MOST_PAIRS, 0),
        Detail::Normal if pairs.iter().all(|pair| pair.flagged) => (MOST_PAIRS, MOST_EVIDENCE),
        Detail::Normal => (usize::MAX, MOST_EVIDENCE),
        Detail::Verbose => (usize::MAX, usize::MAX),
    };
    let line = |indent, mark: &str, words: Message| {
        paragraph(indent, mark.normal(), &text::one_line(&words.worded()))
    };
    let mut text = String::new();
    for pair in pairs.iter().take(most_pairs) {
        let [a, b] = pair.authors().map(label);
        let both = if pair.flagged { msg!(similar_pair, a, b) } else { msg!(similar_pair_not_flagged, a, b) };
        text += &line(2, &format!("{:>3}%", pair.percent()), both);
        text.extend(pair.evidence.iter().take(most_evidence).map(|own| line(7, "-", own.in_words())));
    }
    if pairs.len() > most_pairs {
        text += &format!("  {}\n", msg!(similar_more_pairs, count = pairs.len() - most_pairs).worded());
    }
    text
}
