//! The standard headers that a source includes before anything else, and what they cost to compile.

use crate::syntax::{Grammar, Parsed};

/// It includes all the others.
pub const EVERYTHING: &str = "bits/stdc++.h";
/// The includes are looked for in this much of a source.
const MOST_BYTES: usize = 16 << 10;

/// The only headers that are precompiled, so that no student's words reach a compile which others share.
/// Each may be included twice. The numbers are roughly hundredths of a second, and only steer the choice.
const HEADERS: [(u32, &str); 5] = [
    (140, EVERYTHING),
    (25, "complex fstream iomanip ios iostream istream iterator locale ostream random regex sstream"),
    (15, "bitset functional memory stdexcept string"),
    (
        5,
        "algorithm array chrono cmath deque forward_list list map math.h numeric optional queue set stack \
         string_view tuple unordered_map unordered_set vector",
    ),
    (
        0,
        "assert.h cassert cctype cfloat cinttypes climits cstddef cstdint cstdio cstdlib cstring ctime ctype.h \
         exception float.h inttypes.h limits limits.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h \
         time.h utility",
    ),
];

/// Headers share most of their text, so each but the dearest adds no more than this.
const MOST_ADDED: u32 = 5;

fn known(header: &str) -> Option<(&'static str, u32)> {
    HEADERS.iter().find_map(|(cost, names)| Some((names.split(' ').find(|name| *name == header)?, *cost)))
}

pub fn cost(headers: &[String]) -> u32 {
    let costs = headers.iter().filter_map(|header| known(header)).map(|(_, cost)| cost);
    let dearest = costs.clone().max().unwrap_or_default();
    dearest.saturating_sub(MOST_ADDED) + costs.map(|cost| cost.min(MOST_ADDED)).sum::<u32>()
}

/// It ends at the first line that is anything else, since a macro or a pragma could change what a header means.
pub fn opening(text: &str) -> Vec<String> {
    let text = with_plain_lines(&text[..text.floor_char_boundary(MOST_BYTES)]);
    let parsed = Grammar::named("cpp").and_then(|grammar| Parsed::new(grammar, text));
    let mut headers: Vec<String> = Vec::new();
    for [directive, path] in parsed.map(|parsed| parsed.tokens()).unwrap_or_default().as_chunks().0 {
        let is_include = directive.text.strip_prefix('#').is_some_and(|word| word.trim() == "include");
        let header = path.text.strip_prefix('<').and_then(|name| known(name.strip_suffix('>')?));
        // The compiler ignores whatever else stands on the line, another include too.
        let rest = text[path.start + path.text.len()..].lines().next().unwrap_or_default().trim();
        let is_alone = rest.is_empty() || rest.starts_with("//");
        let Some((header, _)) = header.filter(|_| is_include && directive.line == path.line) else { break };
        if !headers.iter().any(|earlier| earlier == header) {
            headers.push(header.to_owned());
        }
        if header == EVERYTHING || !is_alone {
            break;
        }
    }
    headers
}

/// Up to the first line that the compiler might end elsewhere than the parser does.
fn with_plain_lines(text: &str) -> &str {
    let is_plain = |line: &&str| {
        let line = line.trim_end();
        !line.contains('\r') && !line.ends_with('\\') && !line.ends_with("??/")
    };
    &text[..text.split_inclusive('\n').take_while(is_plain).map(str::len).sum()]
}
