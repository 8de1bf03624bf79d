//! The samples that a Markdown statement shows: a fenced input, and the fenced output after it.

use std::collections::HashSet;
use std::ops::RangeInclusive;

/// The words of a heading that says "sample".
const SAMPLE: [&str; 4] = ["sample", "example", "样例", "示例"];

#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    /// Of the opening fence.
    pub line: usize,
    /// Of the line above it that only says what it is, such as `Sample Input 1`.
    pub caption_line: Option<usize>,
    pub content: String,
}

impl Block {
    /// Its lines, with both fences.
    pub fn lines(&self) -> RangeInclusive<usize> {
        self.line..=self.line + self.content.lines().count() + 1
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Sample {
    pub input: Block,
    pub output: Option<Block>,
}

pub fn in_markdown(markdown: &str) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    for (role, block) in blocks(markdown) {
        match (role.as_str(), samples.last_mut()) {
            ("input" | "输入", _) => samples.push(Sample { input: block, output: None }),
            ("output" | "输出", Some(sample)) if sample.output.is_none() => sample.output = Some(block),
            _ => {}
        }
    }
    samples
}

/// The samples of an interactive problem.
pub fn dialogues(markdown: &str) -> Vec<Block> {
    let found =
        blocks(markdown).into_iter().filter(|(role, _)| ["interaction", "交互"].contains(&role.as_str()));
    found.map(|(_, block)| block).collect()
}

/// The lines that are in no fenced block and no comment of whole lines, each with its number.
pub fn prose(markdown: &str) -> impl Iterator<Item = (&str, usize)> {
    let (blocks, mut others) = blocks_and_comments(markdown);
    others.extend(blocks.iter().flat_map(|(_, block)| block.lines()));
    markdown.lines().zip(1..).filter(move |(_, line)| !others.contains(line))
}

/// Blanks at the ends of lines cannot be seen in a statement.
pub fn visible(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Every fenced block, after what its mark or its caption calls it.
fn blocks(markdown: &str) -> Vec<(String, Block)> {
    blocks_and_comments(markdown).0
}

/// Also the lines of the comments that run over several. What is put in place of a sample there would end the comment.
fn blocks_and_comments(markdown: &str) -> (Vec<(String, Block)>, HashSet<usize>) {
    let (mut found, mut commented) = (Vec::new(), HashSet::new());
    let mut lines = markdown.lines().zip(1..);
    let (mut caption, mut caption_line) = (String::new(), 0);
    // The level of the heading that says "sample", while its section lasts.
    let mut section: Option<usize> = None;
    while let Some((text, line)) = lines.next() {
        if leaves_comment_open(text) && text.trim_start().starts_with("<!--") {
            commented.insert(line);
            for (text, line) in lines.by_ref() {
                commented.insert(line);
                if text.contains("-->") && !leaves_comment_open(text) {
                    break;
                }
            }
            continue;
        }
        if leaves_comment_open(text) {
            // A comment that opens within a paragraph must close there.
            let mut rest =
                lines.clone().take_while(|(text, _)| !text.trim().is_empty() && opening(text).is_none());
            let last = rest.find(|(text, _)| text.contains("-->") || text.contains("<!--"));
            if let Some((_, last)) = last.filter(|(text, _)| text.contains("-->")) {
                commented.extend(line + 1..last);
            }
        }
        let Some((indent, fence, info)) = opening(text) else {
            if !text.trim().is_empty() {
                (caption, caption_line) = (letters(text), line);
                let level = text.len() - text.trim_start_matches('#').len();
                if level > 0 && section.is_none_or(|own| level <= own) {
                    section = (says_sample(&caption) && (level, line) != (1, 1)).then_some(level);
                }
            }
            continue;
        };
        let closes =
            |text: &str| text.trim().starts_with(fence) && text.trim().chars().all(|c| fence.contains(c));
        let body = lines.by_ref().map(|(text, _)| text).take_while(|text| !closes(text));
        let content = body.map(|text| format!("{}\n", text.strip_prefix(indent).unwrap_or(text))).collect();
        let is_of_sample = section.is_some() || says_sample(&caption);
        let called = SAMPLE.iter().fold(std::mem::take(&mut caption), |rest, word| rest.replace(word, ""));
        // Hydro numbers its fences: `input1`, `output1`.
        let role = match letters(info.split_whitespace().next().unwrap_or_default()).as_str() {
            // Under a bare "Input", a block may just show the format.
            "" | "text" | "txt" | "plain" | "plaintext" if is_of_sample => called.clone(),
            mark => mark.to_owned(),
        };
        let caption_line = (is_of_sample && called == role).then_some(caption_line);
        found.push((role, Block { line, caption_line, content }));
    }
    (found, commented)
}

fn leaves_comment_open(text: &str) -> bool {
    text.rsplit_once("<!--").is_some_and(|(_, rest)| !rest.contains("-->"))
}

/// The indentation, the fence and the info string of a line that opens a block.
fn opening(text: &str) -> Option<(&str, &str, &str)> {
    let start = text.trim_start();
    let mark = start.chars().next().filter(|mark| ['`', '~'].contains(mark))?;
    let info = start.trim_start_matches(mark);
    let (indent, fence) = (&text[..text.len() - start.len()], &start[..start.len() - info.len()]);
    (fence.len() >= 3 && !info.contains('`')).then_some((indent, fence, info))
}

/// A heading without its markup and its number.
fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphabetic() || "一二三四五六七八九十".contains(c), "")
}

fn says_sample(letters: &str) -> bool {
    SAMPLE.iter().any(|word| letters.contains(word))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::fuzz::{config, damaged_text};

    const SPELLINGS: [&str; 7] = [
        "## For example\n## Input\n```\nA B\n```\n## Sample Input\n```\n1 2\n```\n## Sample Output\n```\n3\n```\n",
        "```input\n1 2\n```\n\nSo:\n\n~~~~ Output\n3\n~~~~~\n",
        "1. First:\n   ```input1\n   1 2\n   ```\n   ```output1\n   3\n   ```\n",
        "## Input\n```\nA B\n```\n### Sample Input 1\n\n```\n1 2\n```\n### Sample Output 1\n```text\n3\n```\n",
        "## 输入\n```\nA B\n```\n## 输入输出样例 #1\n\n### 输入 #1\n\n```\n1 2\n```\n\n### 输出 #1\n\n```\n3\n```\n",
        "【样例输入一】\n```\n1 2\n```\n**输出样例：**\n```\n3\n```\n样例输入的解释\n```\n1 + 2\n```\n",
        "# An example\nInput\n```\nA B\n```\n## Examples\nInput:\n```\n1 2\n```\nOutput:\n```\n3\n```\n```\n4\n```",
    ];

    #[test]
    fn every_usual_spelling_is_one_sample() {
        for markdown in SPELLINGS {
            let found = in_markdown(markdown).into_iter();
            let found: Vec<_> =
                found.map(|one| (one.input.content, one.output.map(|block| block.content))).collect();
            assert_eq!(found, [("1 2\n".to_owned(), Some("3\n".to_owned()))], "{markdown}");
        }
    }

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn blocks_come_in_order_and_quote_the_lines_after_their_fences(
            markdown in damaged_text(&SPELLINGS, &["```", "\n```input\n", "~~~", "output", "样例", "\n## "]),
        ) {
            let lines: Vec<&str> = markdown.lines().collect();
            let mut free = 1;
            for sample in in_markdown(&markdown) {
                for Block { line, content, .. } in [sample.input].into_iter().chain(sample.output) {
                    prop_assert!(line >= free && opening(lines[line - 1]).is_some());
                    for (offset, quoted) in content.split_terminator('\n').enumerate() {
                        prop_assert_eq!(lines[line + offset].trim_start(), quoted.trim_start());
                    }
                    free = line + content.lines().count() + 2;
                }
            }
        }
    }
}
