//! A parsed source, and what can be asked of it in any language. Nothing here recurses.

use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::Duration;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::{Call, Definition, Entry, Grammar, Import, Token, TokenKind};
use crate::base::text;
use crate::base::time_budget::TimeBudget;

/// A tree takes up to a hundred times the memory of its text.
const MAX_BYTES: usize = 2 << 20;
const MAX_DEPTH: usize = 10_000;
/// A program takes milliseconds; recovering from errors in what is none can take far longer.
const MAX_TIME: Duration = Duration::from_secs(5);
/// The C grammars leave the body of a macro as one piece of text.
pub(super) const MACRO_BODY: &str = "preproc_arg";

pub struct Parsed<'a> {
    pub grammar: &'static Grammar,
    pub text: &'a str,
    tree: Tree,
    /// The body of each macro, parsed by itself, under the byte at which it starts.
    macros: HashMap<usize, Tree>,
}

impl<'a> Parsed<'a> {
    /// `None` if the source is too large, too deeply nested or too slow to parse.
    pub fn new(grammar: &'static Grammar, text: &'a str) -> Option<Self> {
        Self::within(MAX_TIME, grammar, text)
    }

    /// All of it or nothing: a macro that was left unread could hold what a rule requires.
    pub(super) fn within(time: Duration, grammar: &'static Grammar, text: &'a str) -> Option<Self> {
        if text.len() > MAX_BYTES {
            return None;
        }
        let (budget, mut parser) = (TimeBudget::of(time), parser(grammar)?);
        let tree = parse(&mut parser, text, &budget)?;
        let root = tree.root_node();
        let is_too_deep =
            root.descendant_count() > MAX_DEPTH && walk(root, |_| true).any(|(_, depth)| depth > MAX_DEPTH);
        if is_too_deep {
            return None;
        }
        let macros = parse_macros(&mut parser, &tree, text, &budget)?;
        Some(Self { grammar, text, tree, macros })
    }

    /// In the language that the file's name shows.
    pub fn of_file(name: impl AsRef<Path>, text: &'a str) -> Option<Self> {
        Self::new(Grammar::of_file(name)?, text)
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// Every node in the order of the text, those in the bodies of macros too.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes_where(|_| true)
    }

    pub fn text_of(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// Whether the grammar stumbled. A compiler may still accept the source, and the other way round.
    pub fn has_errors(&self) -> bool {
        self.root().has_error()
    }

    pub fn entry(&self) -> Entry {
        (self.grammar.entry)(self)
    }

    pub fn imports(&self) -> Vec<Import> {
        (self.grammar.imports)(self)
    }

    pub fn definitions(&self) -> Vec<Definition> {
        (self.grammar.definitions)(self)
    }

    /// Every name that stands in the code.
    pub fn names(&self) -> HashSet<&'a str> {
        self.nodes().filter(|node| is_name(*node)).map(|node| self.text_of(node)).collect()
    }

    /// The names that the source itself gives, in any scope: not those of the library.
    pub fn own_names(&self) -> HashSet<&'a str> {
        self.names_given_by(|_| true)
    }

    /// Those of [`Self::own_names`] that are no plain variables: of functions, types and fields.
    pub fn own_members(&self) -> HashSet<&'a str> {
        const KINDS: [&str; 6] = ["function", "method", "class", "struct_", "enum", "field"];
        self.names_given_by(|kind| KINDS.iter().any(|word| kind.starts_with(word)))
    }

    fn names_given_by(&self, is_wanted: impl Fn(&str) -> bool) -> HashSet<&'a str> {
        let mut names = HashSet::new();
        for node in self.nodes().filter(|node| is_wanted(node.kind())) {
            for (_, field) in self.grammar.bindings.iter().filter(|(kind, _)| *kind == node.kind()) {
                let bound = if field.is_empty() { children(node) } else { fields(node, field) };
                // Go wraps the names on the left of `:=` in a list.
                let listed =
                    |own| if Node::kind(&own) == "expression_list" { children(own) } else { vec![own] };
                let bound = bound.into_iter().flat_map(listed);
                names.extend(bound.filter(|name| is_name(*name)).map(|name| self.text_of(name)));
            }
        }
        names
    }

    pub fn calls(&self) -> Vec<Call<'a>> {
        self.nodes().filter_map(|node| self.call(node)).collect()
    }

    /// The tokens, without comments.
    pub fn tokens(&self) -> Vec<Token<'a>> {
        let has_layout = self.grammar.has_layout;
        let mut tokens = Vec::new();
        // The end of each block that is open.
        let mut blocks: Vec<usize> = Vec::new();
        for node in self.nodes_where(|node| !self.is_opaque(node)) {
            let mut push =
                |text, kind| tokens.push(Token { text, kind, line: line(node), start: node.start_byte() });
            while blocks.pop_if(|end| *end <= node.start_byte()).is_some() {
                push("", TokenKind::BlockEnd);
            }
            let text = self.text_of(node);
            match node.kind() {
                _ if self.is_comment(node) => {}
                _ if self.is_string(node) => push(text, TokenKind::String),
                _ if is_name(node) => push(text, TokenKind::Name),
                "block" if has_layout => blocks.push(node.end_byte()),
                kind if has_layout && kind.ends_with("_statement") => push("", TokenKind::StatementStart),
                "line_continuation" => {}
                _ if node.child_count() == 0 && !text.trim().is_empty() => {
                    push(text.trim(), TokenKind::Other)
                }
                _ => {}
            }
        }
        tokens
    }

    /// The bytes of each comment. Python's docstrings are comments too.
    pub fn comments(&self) -> Vec<Range<usize>> {
        self.spans(|node| self.is_comment(node))
    }

    /// The bytes of each string or character literal, with its quotes.
    pub fn strings(&self) -> Vec<Range<usize>> {
        self.spans(|node| self.is_string(node))
    }

    /// What stands between the quotes of each string literal.
    pub fn string_contents(&self) -> Vec<&'a str> {
        self.strings().into_iter().filter_map(|span| self.text.get(span)).map(unquoted).collect()
    }

    /// The text with each of these spans as one blank. Lines stay where they are.
    pub fn without(&self, spans: Vec<Range<usize>>) -> String {
        cut(self.text, spans, "")
    }

    /// The share of the text that the grammar could not place.
    pub(super) fn unread_share(&self) -> f64 {
        let nodes = walk(self.root(), |node| node.has_error() && !node.is_error()).map(|(node, _)| node);
        let unread: usize = nodes.filter(Node::is_error).map(|node| node.byte_range().len()).sum();
        unread as f64 / self.text.len().max(1) as f64
    }

    pub(super) fn call(&self, node: Node) -> Option<Call<'a>> {
        let (_, field) = self.grammar.calls.iter().find(|(kind, _)| *kind == node.kind())?;
        let mut called = node.child_by_field_name(field)?;
        while !is_name(called) && called.child_count() > 0 {
            let is_part = |child: &Node| !child.kind().contains("argument");
            called = children(called).into_iter().rfind(is_part)?;
        }
        let strings = arguments(node).into_iter().filter_map(|argument| self.string(argument)).collect();
        Some(Call { name: self.text_of(called), line: line(called), strings })
    }

    /// What stands between the quotes, if the node is a string literal.
    pub(super) fn string(&self, node: Node) -> Option<&'a str> {
        self.is_string(node).then(|| unquoted(self.text_of(node)))
    }

    /// The text of a node's field, or an empty string.
    pub(super) fn field(&self, node: Node, field: &str) -> &'a str {
        node.child_by_field_name(field).map_or("", |child| self.text_of(child))
    }

    /// The words of a node, joined: a dotted name without the blanks that may stand in it.
    pub(super) fn dotted(&self, node: Node) -> String {
        text::words(self.text_of(node)).collect::<Vec<_>>().join(".")
    }

    pub(super) fn is_comment(&self, node: Node) -> bool {
        let is_docstring = || {
            self.grammar.has_layout
                && node.child_count() == 1
                && node.child(0).is_some_and(|only| self.is_string(only))
        };
        node.kind().ends_with("comment") || (node.kind() == "expression_statement" && is_docstring())
    }

    /// A string with code in it, such as `f"{a}"`, is read as its parts.
    pub(super) fn is_string(&self, node: Node) -> bool {
        let holds_code = |part: &Node| ["interpolation", "template_substitution"].contains(&part.kind());
        node.is_named()
            && self.grammar.strings.contains(&node.kind())
            && !children(node).iter().any(holds_code)
    }

    fn is_opaque(&self, node: Node) -> bool {
        self.is_comment(node) || self.is_string(node)
    }

    fn spans(&self, is_wanted: impl Fn(Node) -> bool) -> Vec<Range<usize>> {
        let nodes = self.nodes_where(|node| !self.is_opaque(node));
        nodes.filter(|node| is_wanted(*node)).map(|node| node.byte_range()).collect()
    }

    /// As [`Self::nodes`], but inside only those nodes that `enters` accepts.
    fn nodes_where(&self, enters: impl Fn(Node) -> bool + Copy) -> impl Iterator<Item = Node<'_>> {
        walk(self.root(), enters).flat_map(move |(node, _)| {
            let body = (node.kind() == MACRO_BODY).then(|| self.macros.get(&node.start_byte())).flatten();
            let inside = body.into_iter().flat_map(move |body| walk(body.root_node(), enters));
            body.is_none().then_some(node).into_iter().chain(inside.map(|(node, _)| node))
        })
    }

    /// The tree of a macro's body, if a node of this kind is one.
    pub(super) fn macro_body(&self, node: Node, kind: &str) -> Option<Node<'_>> {
        (kind == MACRO_BODY).then(|| self.macros.get(&node.start_byte()))?.map(Tree::root_node)
    }
}

fn parse_macros(
    parser: &mut Parser,
    tree: &Tree,
    text: &str,
    budget: &TimeBudget,
) -> Option<HashMap<usize, Tree>> {
    let kind = tree.language().id_for_node_kind(MACRO_BODY, true);
    // Most grammars have no such kind, and are spared the walk.
    if kind == 0 {
        return Some(HashMap::new());
    }
    let bodies = walk(tree.root_node(), |_| true).filter(|(node, _)| node.kind_id() == kind);
    let parse_body = |(body, _): (Node, usize)| {
        // A short parse never looks at the budget.
        parser.set_included_ranges(&[body.range()]).ok().filter(|()| !budget.is_spent())?;
        Some((body.start_byte(), parse(parser, text, budget)?))
    };
    bodies.map(parse_body).collect()
}

fn parser(grammar: &Grammar) -> Option<Parser> {
    let mut parser = Parser::new();
    parser.set_language(&(grammar.tree_sitter)()).ok()?;
    Some(parser)
}

fn parse(parser: &mut Parser, text: &str, budget: &TimeBudget) -> Option<Tree> {
    let mut in_time = |_: &ParseState| match budget.is_spent() {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let mut from = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    parser.parse_with_options(&mut from, None, Some(ParseOptions::new().progress_callback(&mut in_time)))
}

/// A node and those below it, each with its depth. Only those that `enters` accepts are opened.
pub(super) fn walk<'t>(
    top: Node<'t>,
    enters: impl Fn(Node<'t>) -> bool,
) -> impl Iterator<Item = (Node<'t>, usize)> {
    let mut cursor = top.walk();
    let mut next_depth = Some(0);
    std::iter::from_fn(move || {
        let (node, depth) = (cursor.node(), next_depth?);
        if enters(node) && cursor.goto_first_child() {
            next_depth = Some(depth + 1);
        } else {
            while next_depth.is_some() && !cursor.goto_next_sibling() {
                next_depth = next_depth.filter(|_| cursor.goto_parent()).map(|depth| depth - 1);
            }
        }
        Some((node, depth))
    })
}

/// The text with `filler`, a blank and the line breaks in place of each span. A span may lie within another.
pub(super) fn cut(code: &str, mut spans: Vec<Range<usize>>, filler: &str) -> String {
    spans.sort_by_key(|span| (span.start, usize::MAX - span.end));
    let (mut kept, mut from) = (String::with_capacity(code.len()), 0);
    for span in spans {
        if let (Some(before), Some(inside)) = (code.get(from..span.start), code.get(span.clone())) {
            kept.extend([before, filler, " "].into_iter().chain(inside.matches('\n')));
            from = span.end;
        }
    }
    kept + &code[from..]
}

/// The children that are neither punctuation, keywords nor comments.
pub(super) fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.kind().ends_with("comment")).collect()
}

pub(super) fn fields<'t>(node: Node<'t>, field: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(field, &mut node.walk()).collect()
}

/// The arguments of a call. Those of a Rust macro are its last child.
pub(super) fn arguments(call: Node) -> Vec<Node> {
    call.child_by_field_name("arguments").or_else(|| children(call).pop()).map(children).unwrap_or_default()
}

pub(super) fn is_name(node: Node) -> bool {
    node.child_count() == 0 && node.kind().contains("identifier") && !node.is_missing()
}

pub(super) fn line(node: Node) -> usize {
    node.start_position().row + 1
}

/// A literal without its prefix and quotes.
pub(super) fn unquoted(literal: &str) -> &str {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let quoted = literal.trim_start_matches(|c| !QUOTES.contains(&c)).trim_end_matches('#');
    quoted.chars().next().map_or(literal, |quote| quoted.trim_matches(quote))
}
