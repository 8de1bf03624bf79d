//! A hash that programs share if they are the same apart from comments, spacing and names.
//!
//! Names are numbered in the order in which they appear. Keywords and the library's names stay,
//! so that two programs that differ in `min` against `max` are not called the same.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// Below this many tokens, equal programs say nothing about their authors.
const FEWEST_TOKENS: usize = 20;

/// After one of these comes a name that the program itself gives.
const DECLARING: &str = "auto bool boolean char class const def double enum float fn function int let long mut \
    short signed static struct unsigned var void";

/// Keywords, and the library's names that are used without a call or a qualifier.
const RESERVED: &str = "abs and as assert async await bool break byte case catch cerr cin continue cout crate \
    default define del delete deque dict do elif else endl EOF except extends f32 f64 false False final finally for \
    from global goto i8 i16 i32 i64 i128 if impl import in include Infinity INT_MAX INT_MIN is isize lambda len list \
    LLONG_MAX LLONG_MIN Long loop map match Math max min mod multimap multiset namespace new None nonlocal not null \
    NULL nullptr of or pair pass priority_queue private pub public queue raise return self set size_t sizeof Some \
    stack std stderr stdin stdout str string String switch this throw true True try tuple typedef u8 u16 u32 u64 u128 \
    unordered_map unordered_set use using usize Vec vector while with yield Integer Double int32_t int64_t uint32_t \
    uint64_t __int128 greater less sum sorted";

static KEPT: LazyLock<HashSet<&str>> =
    LazyLock::new(|| DECLARING.split_whitespace().chain(RESERVED.split_whitespace()).collect());

/// `texts` are the program's files; in Python, `#` starts a comment and indentation counts.
pub fn fingerprint(texts: &[&str], is_python: bool) -> Option<String> {
    let tokens: Vec<&str> = texts.iter().flat_map(|text| tokens(text, is_python)).collect();
    let at = |index: usize| tokens.get(index).copied().unwrap_or_default();
    let is_name = |token: &str| token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$');
    let is_type = |token: &str| {
        is_name(token) && (!KEPT.contains(token) || DECLARING.split_whitespace().any(|word| word == token))
    };
    let (mut own, mut outside) = (HashSet::new(), HashSet::new());
    for (index, &token) in tokens.iter().enumerate().filter(|(_, token)| is_name(token)) {
        let (before, after) = (at(index.wrapping_sub(1)), at(index + 1));
        let follows_type = if is_python { ["def", "class"].contains(&before) } else { is_type(before) };
        if follows_type || after == "=" && at(index + 2) != "=" && before != "." {
            own.insert(token);
        } else if before == "." || before == "::" || after == "::" || after == "(" && before != ">" {
            outside.insert(token);
        }
    }
    let mut numbers: HashMap<&str, usize> = HashMap::new();
    let mut hasher = blake3::Hasher::new();
    let mut plain = String::new();
    for &token in &tokens {
        if is_name(token) && !KEPT.contains(token) && (own.contains(token) || !outside.contains(token)) {
            let next = numbers.len();
            plain.push('\u{1}');
            plain.extend(char::from_u32(0x1_0000 + *numbers.entry(token).or_insert(next) as u32));
        } else {
            plain.push_str(token);
        }
        plain.push('\0');
    }
    hasher.update(plain.as_bytes());
    (tokens.len() >= FEWEST_TOKENS).then(|| hasher.finalize().to_hex()[..16].to_owned())
}

fn tokens(text: &str, is_python: bool) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut tokens = Vec::new();
    let (mut rest, mut indents, mut brackets) = (text, vec![0], 0usize);
    // The indentation of the line that has begun, until its first token.
    let mut indent = Some(0);
    while let Some(first) = rest.chars().next() {
        let through =
            |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let line_comment = if is_python { first == '#' } else { rest.starts_with("//") };
        let (length, counts) = match first {
            _ if line_comment => (rest.find('\n').unwrap_or(rest.len()), false),
            '/' if !is_python && rest.starts_with("/*") => (through("*/", 2), false),
            // On a line of its own, such a string is a comment.
            '"' | '\'' if is_python && (rest.starts_with("\"\"\"") || rest.starts_with("'''")) => {
                (through(&rest[..3], 3), indent.is_none())
            }
            '"' | '\'' => (literal_length(rest, first), true),
            ':' if rest.starts_with("::") && !is_python => (2, true),
            _ if is_word(first) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        match first {
            '(' | '[' | '{' => brackets += 1,
            ')' | ']' | '}' => brackets = brackets.saturating_sub(1),
            '\n' if brackets == 0 => indent = Some(0),
            ' ' | '\t' => indent = indent.map(|width| width + 1),
            _ => {}
        }
        if counts {
            if let Some(width) = indent.take().filter(|_| is_python) {
                while indents.pop_if(|outer| *outer > width).is_some() {
                    tokens.push("\u{2}");
                }
                let deeper = indents.last().is_none_or(|&outer| outer < width);
                indents.extend(deeper.then_some(width));
                tokens.push(if deeper { "\u{3}" } else { "\n" });
            }
            tokens.push(&rest[..length]);
        }
        rest = &rest[length..];
    }
    tokens
}

/// A quote that its line does not close, such as a Rust lifetime's, is a token of its own.
fn literal_length(text: &str, quote: char) -> usize {
    let mut chars = text.char_indices().skip(1).take_while(|&(_, c)| c != '\n');
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            _ if c == quote => return at + 1,
            _ => {}
        }
    }
    1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_spacing_and_names_may_differ() {
        let of = |text: &str| fingerprint(&[text], false).unwrap();
        let first = "int best(int a, int b) { return max(a, b); } int main() { puts(\"x y\"); return floor(best(1, 2)); }";
        let disguised = "// mine\nint  f(int x,int y){return max(x,y);/* ! */}\nint main(){puts(\"x y\");return floor(f(1,2));}";
        assert_eq!(of(first), of(disguised));
        for (old, new) in
            [("max", "min"), ("floor", "ceil"), ("(a, b)", "(a, a)"), ("x y", "xy"), ("1, 2", "1, 3")]
        {
            assert_ne!(of(first), of(&first.replace(old, new)), "{new}");
        }
    }

    #[test]
    fn indentation_counts_in_python_but_not_its_width() {
        let of = |text: &str| fingerprint(&[text], true).unwrap();
        let first = "s = 0\nfor x in input().split():\n    s += int(x) // 2\nprint(s)\n";
        assert_eq!(
            of(first),
            of("'''Sum.'''\ntotal=0 # start\n\nfor w in input().split():\n\ttotal+=int(w)//2\nprint(total)")
        );
        assert_ne!(of(first), of(&first.replace("print", "    print")));
        assert_ne!(of(first), of(&first.replace("// 2", "// 3")));
    }
}
