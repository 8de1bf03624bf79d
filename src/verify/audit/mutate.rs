//! Small changes to a program, of the kinds that people make by mistake.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use tree_sitter::{Node, Parser};

use crate::base::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    C,
    Cpp,
    Rust,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Width,
    Size,
    Comparison,
    OffByOne,
    Dropped,
    Operator,
    Constant,
}

/// Bytes of the source, and what replaces them.
type Patch = (Range<usize>, String);

pub struct Mutation {
    /// In order, and apart. Only narrowing every integer at once takes more than one.
    patches: Vec<Patch>,
}

impl Syntax {
    pub fn of(language: &str) -> Option<Self> {
        match language {
            "c" => Some(Self::C),
            "cpp" => Some(Self::Cpp),
            "rust" => Some(Self::Rust),
            "python" | "pypy" => Some(Self::Python),
            _ => None,
        }
    }

    fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Rust => tree_sitter_rust::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
        }
    }
}

impl Mutation {
    pub fn apply(&self, source: &str) -> String {
        let mut changed = source.to_owned();
        for (range, new) in self.patches.iter().rev() {
            changed.replace_range(range.clone(), new);
        }
        changed
    }

    pub fn line(&self, source: &str) -> usize {
        1 + source[..self.patches[0].0.start].matches('\n').count()
    }

    /// Such as "with `i < n` in place of `i <= n`", quoting the whole line.
    pub fn in_words(&self, source: &str) -> String {
        let (range, new) = &self.patches[0];
        let start = source[..range.start].rfind('\n').map_or(0, |end| end + 1);
        let end = source[range.end..].find('\n').map_or(source.len(), |length| range.end + length);
        // Of a long line, the part round the change.
        let start = start.max(source.floor_char_boundary(range.start.saturating_sub(60)));
        let shown = |middle: &str| {
            let line = [&source[start..range.start], middle, &source[range.end..end]].concat();
            text::clip(&line.split_whitespace().collect::<Vec<_>>().join(" "), 120)
        };
        let (old, new) = (shown(&source[range.clone()]), shown(new));
        match new.as_str() {
            "" | ";" | "pass" => format!("without `{old}`"),
            _ if self.patches.len() > 1 => format!("with 32 bits for 64 throughout, starting at `{old}`"),
            _ => format!("with `{new}` in place of `{old}`"),
        }
    }
}

/// Every mutation, the kinds taking turns, so that any first few are a fair sample.
pub fn mutations(source: &str, syntax: Syntax) -> Vec<Mutation> {
    let mut parser = Parser::new();
    let tree = parser.set_language(&syntax.grammar()).ok().and_then(|()| parser.parse(source, None));
    let Some(tree) = tree else { return Vec::new() };
    let mut finder = Finder { source, syntax, found: BTreeMap::new(), narrowings: Vec::new() };
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        if finder.visit(node) {
            pending.extend(node.children(&mut node.walk()));
        }
    }
    let Finder { found, mut narrowings, .. } = finder;
    narrowings.sort_by_key(|(range, _)| range.start);
    let mut ranked = Vec::new();
    for (kind, mut patches) in found {
        // Shuffled, so that a short audit does not dwell on the start of the file.
        patches.sort_by_cached_key(|patch| *blake3::hash(format!("{patch:?}").as_bytes()).as_bytes());
        ranked.extend(patches.into_iter().enumerate().map(|(turn, patch)| (turn, kind, patch)));
    }
    ranked.sort_by_key(|&(turn, kind, _)| (turn, kind));
    let throughout = (narrowings.len() > 1).then_some(narrowings);
    let all = throughout.into_iter().chain(ranked.into_iter().map(|(_, _, patch)| vec![patch]));
    let mut known = HashSet::from([blake3::hash(source.as_bytes())]);
    let is_new = |mutation: &Mutation| known.insert(blake3::hash(mutation.apply(source).as_bytes()));
    all.map(|patches| Mutation { patches }).filter(is_new).collect()
}

struct Finder<'a> {
    source: &'a str,
    syntax: Syntax,
    found: BTreeMap<Kind, Vec<Patch>>,
    /// What must change together for the whole program to count in 32 bits.
    narrowings: Vec<Patch>,
}

impl<'a> Finder<'a> {
    fn text(&self, node: Node) -> &'a str {
        &self.source[node.byte_range()]
    }

    fn add(&mut self, kind: Kind, node: Node, new: impl Into<String>) {
        self.found.entry(kind).or_default().push((node.byte_range(), new.into()));
    }

    /// Notes the node's mutations, and says whether to look inside it.
    fn visit(&mut self, node: Node) -> bool {
        let (text, is_python) = (self.text(node), self.syntax == Syntax::Python);
        match node.kind() {
            "comment"
            | "line_comment"
            | "block_comment"
            | "attribute_item"
            | "use_declaration"
            | "preproc_include"
            | "assert_statement"
            | "static_assert_declaration" => return false,
            "string_literal" if text.contains("%ll") => {
                self.narrowings.push((node.byte_range(), text.replace("%ll", "%")));
            }
            "sized_type_specifier" | "primitive_type" | "type_identifier" => {
                self.narrow(node);
                return false;
            }
            // The body of a macro is not parsed.
            "preproc_arg" => {
                self.narrow(node);
                self.number(node);
            }
            "number_literal" | "integer_literal" | "integer" => self.number(node),
            "binary_expression"
            | "binary_operator"
            | "boolean_operator"
            | "comparison_operator"
            | "compound_assignment_expr"
            | "augmented_assignment"
            | "assignment_expression" => self.binary(node),
            "range_expression" => self.range(node),
            "call" if node.child(0).is_some_and(|name| self.text(name) == "range") => {
                let arguments = node.child_by_field_name("arguments");
                for bound in (0..2).filter_map(|index| arguments?.named_child(index)) {
                    self.shift(bound);
                }
            }
            "if_statement" | "if_expression" | "elif_clause" => {
                let never = match self.syntax {
                    Syntax::Python => "False",
                    Syntax::Rust => "false",
                    Syntax::C | Syntax::Cpp => "(0)",
                };
                if let Some(condition) = node.child_by_field_name("condition") {
                    self.add(Kind::Dropped, condition, never);
                }
            }
            "expression_statement" | "break_statement" | "continue_statement" if self.can_drop(node) => {
                self.add(Kind::Dropped, node, if is_python { "pass" } else { ";" });
            }
            // In a Rust macro, operators are loose tokens.
            _ if node.parent().is_some_and(|parent| parent.kind() == "token_tree") && !node.is_named() => {
                self.operator(node);
            }
            _ => {}
        }
        let twins =
            [("min", "max"), ("true", "false"), ("True", "False"), ("break", "continue"), ("any", "all")];
        for (one, other) in twins.into_iter().filter(|_| node.child_count() == 0) {
            if text == one || text == other {
                self.add(Kind::Operator, node, if text == one { other } else { one });
            }
        }
        true
    }

    /// Blocks are left to the mutations inside them, and a Python name must stay defined.
    fn can_drop(&self, statement: Node) -> bool {
        let inner = statement.named_child(0).map_or("", |inner| inner.kind());
        let is_block = self.text(statement).ends_with('}');
        let defines =
            inner == "assignment" && statement.parent().is_some_and(|parent| parent.kind() == "module");
        !is_block && !defines && inner != "string" && self.text(statement) != ";"
    }

    fn binary(&mut self, node: Node) {
        let (Some(left), Some(operator), Some(right)) = (node.child(0), node.child(1), node.child(2)) else {
            return;
        };
        self.operator(operator);
        match self.text(operator) {
            "&&" | "||" | "and" | "or" => {
                self.add(Kind::Dropped, node, self.text(left));
                self.add(Kind::Dropped, node, self.text(right));
            }
            "%" => self.add(Kind::Dropped, node, self.text(left)),
            "<" | "<=" | ">" | ">=" if !self.is_number(right) => {
                // The other direction is the change of the operator itself.
                let by = if matches!(self.text(operator), "<" | ">=") { "-" } else { "+" };
                self.add(Kind::OffByOne, right, format!("{} {by} 1", self.text(right)));
            }
            _ => {}
        }
    }

    fn operator(&mut self, operator: Node) {
        let (kind, others): (Kind, &[&str]) = match self.text(operator) {
            "<" => (Kind::Comparison, &["<="]),
            "<=" => (Kind::Comparison, &["<"]),
            ">" => (Kind::Comparison, &[">="]),
            ">=" => (Kind::Comparison, &[">"]),
            "==" => (Kind::Comparison, &["<=", ">="]),
            "!=" => (Kind::Comparison, &["<", ">"]),
            "+" => (Kind::Operator, &["-"]),
            "-" | "*" => (Kind::Operator, &["+"]),
            "/" | "//" => (Kind::Operator, &["*"]),
            "&&" => (Kind::Operator, &["||"]),
            "||" => (Kind::Operator, &["&&"]),
            "and" => (Kind::Operator, &["or"]),
            "or" => (Kind::Operator, &["and"]),
            "&" | "^" => (Kind::Operator, &["|"]),
            "|" => (Kind::Operator, &["^"]),
            "|=" => (Kind::Operator, &["^=", "="]),
            "+=" | "-=" | "*=" => (Kind::Operator, &["="]),
            _ => return,
        };
        for other in others {
            self.add(kind, operator, *other);
        }
    }

    fn range(&mut self, range: Node) {
        let children: Vec<Node> = range.children(&mut range.walk()).collect();
        for child in children {
            match self.text(child) {
                ".." if child.next_sibling().is_some() => self.add(Kind::OffByOne, child, "..="),
                "..=" => self.add(Kind::OffByOne, child, ".."),
                ".." => {}
                text if self.is_number(child) || child.next_sibling().is_some() => {
                    if !self.is_number(child) {
                        self.add(Kind::OffByOne, child, format!("{text} + 1"));
                    }
                }
                text => {
                    let is_inclusive = child.prev_sibling().is_some_and(|dots| self.text(dots) == "..=");
                    self.add(
                        Kind::OffByOne,
                        child,
                        format!("{text} {} 1", if is_inclusive { '+' } else { '-' }),
                    );
                }
            }
        }
    }

    fn is_number(&self, node: Node) -> bool {
        self.text(node).bytes().all(|byte| byte.is_ascii_digit())
    }

    /// A number is shifted as a constant.
    fn shift(&mut self, bound: Node) {
        for by in ["+", "-"] {
            if !self.is_number(bound) {
                self.add(Kind::OffByOne, bound, format!("{} {by} 1", self.text(bound)));
            }
        }
    }

    fn number(&mut self, node: Node) {
        let text = self.text(node).trim_end();
        let (digits, suffix) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len()));
        let Ok(value) = digits.replace('_', "").parse::<u128>() else { return };
        if suffix.eq_ignore_ascii_case("ll") {
            self.narrowings.push((node.byte_range(), digits.to_owned()));
            self.add(Kind::Width, node, digits);
        }
        // In `1e9` and `0x3f`, the rest is part of the number.
        let is_whole = suffix.is_empty() || suffix.starts_with(['l', 'L', 'u', 'U', 'i']);
        if value >= 16 && is_whole {
            // An array's size, or "infinity": cut its slack, then half of it, then most of it.
            let unit = 10_u128.pow(value.ilog10());
            for smaller in [value / unit * unit, value / 2, value / 10] {
                self.add(Kind::Size, node, format!("{smaller}{suffix}"));
            }
        }
        if let Some(Ok(exponent @ 2..)) = suffix.strip_prefix('e').map(str::parse::<u32>) {
            self.add(Kind::Size, node, format!("{digits}e{}", exponent - 1));
        }
        let neighbours =
            [value.checked_add(1).filter(|_| value < 16 || value % 10 != 5), value.checked_sub(1)];
        for other in neighbours.into_iter().flatten().filter(|_| is_whole) {
            self.add(Kind::Constant, node, format!("{other}{suffix}"));
        }
    }

    fn narrow(&mut self, node: Node) {
        let words: Vec<&str> = self.text(node).split_whitespace().collect();
        let narrow = match words.as_slice() {
            ["i64"] => "i32",
            ["u64"] => "u32",
            ["int64_t"] => "int32_t",
            ["uint64_t"] => "uint32_t",
            ["long", "long"] | ["long", "long", "int"] | ["long"] | ["long", "int"] => "int",
            ["unsigned", "long", ..] => "unsigned",
            ["double"] => return self.add(Kind::Width, node, "float"),
            ["f64"] => return self.add(Kind::Width, node, "f32"),
            ["i128"] => return self.add(Kind::Width, node, "i64"),
            ["__int128"] => return self.add(Kind::Width, node, "long long"),
            _ => return,
        };
        self.narrowings.push((node.byte_range(), narrow.to_owned()));
        self.add(Kind::Width, node, narrow);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_mutants(syntax: Syntax, source: &str, expected: &[&str]) {
        let mutants: Vec<String> = mutations(source, syntax).iter().map(|one| one.apply(source)).collect();
        for part in expected {
            assert!(!source.contains(part) && mutants.iter().any(|mutant| mutant.contains(part)), "{part}");
        }
        assert!(mutants.iter().all(|mutant| mutant.contains("注 1 < 2") && mutant.contains("3 + 4") == mutant.contains('"')));
    }

    #[test]
    fn each_language_gets_each_kind_and_keeps_its_comments_and_strings() {
        let c = "// 注 1 < 2\n#define N 1005\nint a[N];\nint main() { long long s = 0; for (int i = 0; i < n; i++) \
                 if (i && a[i]) s += 1LL * a[i] % m; printf(\"3 + 4 %lld\", s); }";
        let expected = [
            "N 1000",
            "N 502",
            "i <= n",
            "i < n - 1",
            "int i = 1",
            "if (a[i])",
            "s = 1LL",
            "a[i]) ;",
            "int s",
            "4 %d",
        ];
        assert_mutants(Syntax::C, c, &expected);
        assert_mutants(Syntax::Cpp, c, &expected);
        assert_mutants(
            Syntax::Rust,
            "// 注 1 < 2\nfn f(n: u64) { let a = [0; 100]; for i in 0..n { if i == 2 { g(i.min(n)); } } \
             println!(\"3 + 4 {}\", n - 1); }",
            &["u32", "[0; 50]", "0..=n", "0..n - 1", "i <= 2", "if false", "{ ; }", "i.max", "n + 1"],
        );
        assert_mutants(
            Syntax::Python,
            "# 注 1 < 2\nfor i in range(n):\n    if i > k or x:\n        s += i // 2\nprint(\"3 + 4\")\n",
            &["range(n - 1)", "i >= k", "k and x", "if x:", "pass", "i // 3", "i * 2"],
        );
    }
}
