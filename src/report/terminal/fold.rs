//! Folding text to the terminal's width: at blanks, and in Chinese between characters.

use colored::ColoredString;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::WIDTH;
use crate::base::text;
use crate::message::Locale;

const NEVER_STARTS_A_LINE: &str = "，。、；：？！）】》」』”’";
const NEVER_ENDS_A_LINE: &str = "（【《「『“‘";

/// A labelled paragraph of anyone's text, folded to the width; later lines hang under the first.
pub fn paragraph(indent: usize, label: ColoredString, body: &str) -> String {
    paragraph_in(Locale::chosen(), indent, label, body)
}

fn paragraph_in(locale: Locale, indent: usize, label: ColoredString, body: &str) -> String {
    let hanging = indent + 2;
    let new_line = format!("\n{:hanging$}", "");
    let mut out = format!("{:indent$}{label}", "");
    let mut column = indent + label.input.width();
    // A full-width colon brings its own blank.
    let mut wants_blank = !label.input.ends_with('：');

    for (number, line) in text::printable(body).lines().enumerate() {
        if number > 0 {
            out += &new_line;
            (column, wants_blank) = (hanging, false);
        }
        for word in if locale == Locale::Chinese { chinese_words(line) } else { line.split(' ').collect() } {
            // Among English words, Chinese is a name or a path, and better left whole where it fits.
            let is_kept_whole = locale == Locale::English && hanging + word.width() <= WIDTH;
            for piece in if is_kept_whole { vec![word] } else { unbreakable_pieces(word) } {
                let blank = if wants_blank && column > indent { " " } else { "" };
                if column + blank.len() + piece.width() > WIDTH && column > hanging {
                    out += &new_line;
                    column = hanging;
                } else {
                    out += blank;
                    column += blank.len();
                }
                out += piece;
                (column, wants_blank) = (column + piece.width(), false);
            }
            wants_blank = true;
        }
    }
    out + "\n"
}

/// What stands between the blanks at which a line may end. Chinese puts blanks round a number too,
/// as in `第 1 行`, and those are no place to end one. Nor is a blank in a short quoted command.
fn chinese_words(line: &str) -> Vec<&str> {
    let binds = |a: char, b: char| a.is_ascii_digit() && is_wide(b) && b.is_alphabetic();
    let mut words = Vec::new();
    let mut start = 0;
    for (at, _) in line.match_indices(' ') {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let neighbours = before.chars().next_back().zip(after.chars().next());
        let is_at_number = neighbours.is_some_and(|(left, right)| binds(left, right) || binds(right, left));
        if !is_at_number && !is_in_short_quote(&line[start..at], after) {
            words.push(&line[start..at]);
            start = at + 1;
        }
    }
    words.push(&line[start..]);
    words
}

fn is_in_short_quote(before: &str, after: &str) -> bool {
    let (Some((earlier, begun)), Some((rest, _))) = (before.rsplit_once('`'), after.split_once('`')) else {
        return false;
    };
    let is_opening = earlier.matches('`').count() % 2 == 0;
    is_opening && begun.len() + rest.len() < WIDTH / 2
}

fn is_wide(c: char) -> bool {
    c.width() == Some(2)
}

/// A word, cut wherever a line may end. One without wide characters, such as an address, stays whole.
fn unbreakable_pieces(word: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (before, (at, after)) in word.chars().zip(word.char_indices().skip(1)) {
        if may_break_between(before, after) {
            pieces.push(&word[start..at]);
            start = at;
        }
    }
    pieces.push(&word[start..]);
    pieces
}

fn may_break_between(before: char, after: char) -> bool {
    // A flag or a quoted name may follow a full-width comma, but `.cpp` belongs to the name before it.
    let ends_a_clause = is_wide(before) && NEVER_STARTS_A_LINE.contains(before);
    (is_wide(after) || ends_a_clause || (is_wide(before) && after.is_alphanumeric()))
        && !NEVER_STARTS_A_LINE.contains(after)
        && !NEVER_ENDS_A_LINE.contains(before)
        && before != ' '
        && after != ' '
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_fills_its_lines_and_keeps_its_punctuation_in_place() {
        for shift in 1..40 {
            let body = format!("{} {}", "x".repeat(shift), "答案错误（第一行），请检查。".repeat(12));
            let folded = paragraph_in(Locale::Chinese, 2, "提示：".into(), &body);
            let lines: Vec<&str> = folded.lines().collect();
            assert!(lines[0].starts_with("  提示：x"));
            assert_eq!(folded.replace([' ', '\n'], ""), format!("提示：{}", body.replace(' ', "")));
            for pair in lines.windows(2) {
                assert!((WIDTH - 5..=WIDTH).contains(&pair[0].width()), "{folded}");
                assert!(
                    !pair[0].ends_with('（') && !pair[1].trim().starts_with(['）', '，', '。']),
                    "{folded}"
                );
            }
        }
    }

    #[test]
    fn a_chinese_line_ends_neither_at_a_number_nor_in_a_command() {
        for shift in 20..40 {
            let body = format!("{}请看第 12 行，再运行 `judge check --fix` 试试", "字".repeat(shift));
            let folded = paragraph_in(Locale::Chinese, 0, "".into(), &body);
            assert!(folded.contains("第 12 行") && folded.contains("`judge check --fix`"), "{folded}");
            assert!(folded.lines().all(|line| line.width() <= WIDTH), "{folded}");
        }
    }

    #[test]
    fn a_chinese_path_among_english_words_stays_whole() {
        let folded =
            paragraph_in(Locale::English, 0, "note:".into(), &format!("{} 张三/迷宫.cpp", "x".repeat(68)));
        assert!(folded.ends_with("x\n  张三/迷宫.cpp\n"), "{folded}");
    }
}
