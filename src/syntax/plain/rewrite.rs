//! The one way in which each construct is written.
//!
//! `i++` and `i = i + 1` are `i += 1`; `a > b` is `b < a`; and a constant stands on the right of `==` or `*`.
//! `control` has the loops and branches. The result is for comparing, and need not mean quite the same.

use std::borrow::Cow;

use super::names::{OwnNames, stands_alone};
use super::roles::{Field, Role};
use super::tree::Tree;
use super::{Word, WordKind};

pub enum Step<'a> {
    Node(usize),
    Word(Word<'a>),
    /// What follows, up to its `Close`, is a piece of its own.
    Open(Opening),
    Close,
}

pub enum Opening {
    Function(usize),
    /// It could stand anywhere.
    Aside,
    Dead,
}

pub struct Rewriter<'t, 'a> {
    pub tree: &'t Tree<'a>,
    pub own: &'t OwnNames<'a>,
    pub is_idle: &'t [bool],
}

impl<'a> Rewriter<'_, 'a> {
    /// Adds the steps that stand for one node, in their order.
    pub fn expand(&self, at: usize, is_dead: bool, steps: &mut Vec<Step<'a>>) {
        let mut writer = Writer { tree: self.tree, own: self.own, line: self.tree[at].line, steps };
        match self.is_idle[at] && !is_dead {
            true => writer.apart(Opening::Dead, |writer| writer.node(at)),
            false => writer.write(at),
        }
    }
}

/// A sign or a keyword that says nothing of what a program does.
pub fn is_filler(sign: &str) -> bool {
    matches!(
        sign,
        "" | "("
            | ")"
            | "{"
            | "}"
            | "]"
            | ","
            | ";"
            | ":"
            | "."
            | "->"
            | "::"
            | "=>"
            | "`"
            | "${"
            | "let"
            | "var"
            | "const"
            | "static"
            | "export"
            | "template"
            | "function"
            | "func"
            | "as"
            | "#endif"
    )
}

pub struct Writer<'w, 'a> {
    pub tree: &'w Tree<'a>,
    own: &'w OwnNames<'a>,
    line: u32,
    steps: &'w mut Vec<Step<'a>>,
}

impl<'a> Writer<'_, 'a> {
    fn write(&mut self, at: usize) {
        let tree = self.tree;
        let item = &tree[at];
        let is_made = tree[item.parent].role == Role::Call;
        match item.role {
            _ if item.field == Field::Type && !is_made => {}
            Role::Trimming | Role::Comment => {}
            Role::Name if self.own.has(tree, at) => self.push(item.text.into(), WordKind::OwnName),
            Role::Name if item.text == "std" => {}
            Role::String => self.push(string(item.text), WordKind::String),
            Role::Number => self.push(number(item.text), WordKind::Other),
            Role::Block => self.block(at),
            Role::Declaration => self.declaration(at),
            Role::Assignment => self.assignment(at),
            Role::Step => self.step(at),
            Role::Binary => self.binary(at),
            Role::Function => self.function(at, at),
            Role::Class => self.nodes(tree.fields(at, Field::Body)),
            Role::Loop => self.repetition(at),
            Role::If => self.branch(at),
            Role::Directive => self.directive(at),
            Role::Arguments => {
                self.word("(");
                self.nodes(tree.parts(at));
            }
            _ if item.end > at + 1 => self.nodes(tree.children(at)),
            _ if is_filler(item.text.trim()) || item.parent == at => {}
            _ => self.word(item.text.trim()),
        }
    }

    fn push(&mut self, text: Cow<'a, str>, kind: WordKind) {
        self.steps.push(Step::Word(Word { text, kind, line: self.line }));
    }

    pub(super) fn word(&mut self, text: &'a str) {
        self.push(text.into(), WordKind::Other);
    }

    pub(super) fn node(&mut self, at: usize) {
        self.steps.push(Step::Node(at));
    }

    pub(super) fn nodes(&mut self, nodes: impl IntoIterator<Item = usize>) {
        self.steps.extend(nodes.into_iter().map(Step::Node));
    }

    pub(super) fn apart(&mut self, opening: Opening, write: impl FnOnce(&mut Self)) {
        self.steps.push(Step::Open(opening));
        write(self);
        self.steps.push(Step::Close);
    }

    /// `named` is the function itself, or the assignment that names a lambda.
    fn function(&mut self, named: usize, at: usize) {
        let tree = self.tree;
        let is_code = |&part: &usize| {
            matches!(tree[part].field, Field::Body | Field::Value)
                || ["field_initializer_list", "macro_rule"].contains(&&*tree[part].kind.name)
        };
        self.apart(Opening::Function(named), |writer| writer.nodes(tree.parts(at).filter(is_code)));
    }

    /// What follows a jump is dead, up to a place that can be reached otherwise.
    fn block(&mut self, at: usize) {
        let mut has_left = false;
        for statement in self.tree.parts(at) {
            let role = self.tree[self.tree.bare(statement)].role;
            has_left &= !matches!(role, Role::Label | Role::Function);
            match has_left {
                true => self.apart(Opening::Dead, |writer| writer.node(statement)),
                false => self.node(statement),
            }
            has_left |= role == Role::Jump;
        }
    }

    /// Only the values count, and the sizes of arrays.
    fn declaration(&mut self, at: usize) {
        let tree = self.tree;
        for part in tree.parts(at) {
            match tree[part].role {
                Role::Assignment | Role::Declaration => self.node(part),
                Role::ArraySize => self.apart(Opening::Aside, |writer| writer.node(part)),
                Role::Class => self.nodes(tree.fields(part, Field::Body)),
                _ => {}
            }
        }
    }

    fn assignment(&mut self, at: usize) {
        let tree = self.tree;
        let (Some(target), Some(value)) = (tree.field(at, Field::Target), tree.field(at, Field::Value))
        else {
            return;
        };
        let signs = tree.children(at).filter(|&child| tree[child].role == Role::Sign);
        let operator = signs.filter_map(|sign| tree[sign].text.strip_suffix('=')).find(|own| *own != ":");
        let value = tree.bare(value);
        let (operator, value) = match operator.unwrap_or_default() {
            "" => self.change_of(target, value).unwrap_or(("", value)),
            operator => (operator, value),
        };
        let is_pointer = tree[target].kind.name == "pointer_declarator";
        let target = tree.name(target).filter(|_| is_pointer).unwrap_or(target);
        let is_variable = tree[tree.bare(target)].role == Role::Name || tree[target].role == Role::ArraySize;
        let write = |writer: &mut Self| writer.set(target, operator, |writer| writer.node(value));
        match tree[value].role {
            Role::Lambda if is_variable => self.function(at, value),
            _ if operator.is_empty() && is_variable && self.is_constant(value) && stands_alone(tree, at) => {
                self.apart(Opening::Aside, write)
            }
            _ => write(self),
        }
    }

    pub(super) fn set(&mut self, target: usize, operator: &'a str, value: impl FnOnce(&mut Self)) {
        self.node(target);
        self.push(
            if operator.is_empty() { "=".into() } else { format!("{operator}=").into() },
            WordKind::Other,
        );
        value(self);
    }

    /// The `+` and the `e` of `x = x + e`.
    fn change_of(&self, target: usize, value: usize) -> Option<(&'a str, usize)> {
        let (left, operator, right) = self.operands(value)?;
        match (self.tree.are_alike(target, left), self.tree.are_alike(target, right)) {
            (true, _) => Some((operator, right)),
            (_, true) if ["+", "*"].contains(&operator) => Some((operator, left)),
            _ => None,
        }
    }

    fn step(&mut self, at: usize) {
        let operator = if self.tree.sign(at) == "--" { "-" } else { "+" };
        if let Some(target) = self.tree.parts(at).next() {
            self.set(target, operator, |writer| writer.word("1"));
        }
    }

    /// Whether an expression names nothing.
    pub(super) fn is_constant(&self, at: usize) -> bool {
        !self.tree.span(at).any(|own| matches!(self.tree[own].role, Role::Name | Role::Call))
    }

    pub(super) fn operands(&self, at: usize) -> Option<(usize, &'a str, usize)> {
        let mut children = self.tree.children(at);
        let (left, sign, right) = (children.next()?, children.next()?, children.next()?);
        (self.tree[at].role == Role::Binary && children.next().is_none())
            .then(|| (left, self.tree[sign].text, right))
    }

    fn binary(&mut self, at: usize) {
        match self.operands(at) {
            Some((left, operator, right)) => self.operation(left, operator, right),
            None => self.nodes(self.tree.children(at)),
        }
    }

    pub(super) fn operation(&mut self, left: usize, operator: &'a str, right: usize) {
        let is_literal = |at| matches!(self.tree[self.tree.bare(at)].role, Role::Number | Role::Constant);
        let is_text = self.tree[left].role == Role::String && operator.ends_with('=');
        let (left, operator, right) = match operator {
            ">" => (right, "<", left),
            ">=" => (right, "<=", left),
            "==" | "!=" | "+" | "*" if (is_literal(left) || is_text) && !is_literal(right) => {
                (right, operator, left)
            }
            _ => (left, operator, right),
        };
        self.node(left);
        self.word(operator);
        self.node(right);
    }
}

/// Without its quotes, and without the names that Rust writes between braces.
fn string(literal: &str) -> Cow<'_, str> {
    let is_quoted = literal.ends_with(['"', '\'', '`', '#']);
    let text = if is_quoted { crate::syntax::parsed::unquoted(literal) } else { literal };
    let Some((start, rest)) = text.split_once('{') else { return text.into() };
    let unnamed =
        rest.split('{').map(|own| own.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_'));
    [start].into_iter().chain(unnamed).collect::<Vec<_>>().join("{").into()
}

/// `1000`, `1_000`, `1e3` and `1000.0f` are one number.
fn number(literal: &str) -> Cow<'_, str> {
    if literal.bytes().all(|byte| byte.is_ascii_digit()) {
        return literal.into();
    }
    let digits = literal.to_lowercase().replace(['_', '\''], "");
    let value = digits.split(['l', 'u', 'f', 'd', 'i', 'n']).next().and_then(|own| own.parse::<f64>().ok());
    value.map_or(digits, |value| value.to_string()).into()
}
