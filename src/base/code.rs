//! A rough reading of source code in the C family: enough to find names, not to parse.

/// Whether a file is a C or C++ header, by its name.
pub fn is_header(name: &str) -> bool {
    let extension = super::files::extension(name.as_ref());
    ["h", "hh", "hpp", "hxx", "inc", "inl", "tpp", "tcc"].contains(&extension.as_str())
}

/// The text with comments, strings and character literals blanked out; lines stay where they are.
pub fn without_comments_and_strings(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let through =
            |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let skipped = match c {
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => through("*/", 2),
            '"' if rest.starts_with("\"\"\"") => through("\"\"\"", 3),
            // After a digit, an apostrophe separates thousands.
            '\'' if code.ends_with(|before: char| before.is_ascii_digit()) => 0,
            '"' | '\'' => literal_length(rest, c),
            _ => 0,
        };
        if skipped == 0 {
            code.push(c);
        } else {
            code.push(' ');
            code.extend(rest[..skipped].matches('\n'));
        }
        rest = &rest[skipped.max(c.len_utf8())..];
    }
    code
}

fn literal_length(text: &str, quote: char) -> usize {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '\n' => return at,
            _ if c == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

pub fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Names and numbers whole, and every other visible character alone.
pub fn tokens(code: &str) -> impl Iterator<Item = &str> {
    let mut rest = code;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let length =
            if is_name(first) { rest.find(|c| !is_name(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        let (token, after) = rest.split_at(length);
        rest = after;
        Some(token)
    })
}

/// Whether these tokens stand side by side somewhere in the code.
pub fn has_sequence(code: &str, sequence: &[&str]) -> bool {
    code.contains(sequence[0])
        && tokens(code).collect::<Vec<_>>().windows(sequence.len()).any(|window| window == sequence)
}
