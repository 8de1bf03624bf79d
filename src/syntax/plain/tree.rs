//! The syntax trees of a program's files in one list, each node before its children.

use std::ops::Range;

use super::roles::{Field, Kind, Role, Roles};
use crate::syntax::{Node, Parsed};

pub struct Item<'a> {
    pub kind: &'static Kind,
    pub role: Role,
    pub field: Field,
    /// Its parent gives it its meaning, as a declaration does.
    pub is_bound: bool,
    pub text: &'a str,
    pub line: u32,
    /// A file's root is its own parent.
    pub parent: usize,
    /// The place after its last descendant.
    pub end: usize,
}

pub struct Remark<'a> {
    pub file: usize,
    pub line: u32,
    pub text: &'a str,
}

#[derive(Default)]
pub struct Tree<'a> {
    pub items: Vec<Item<'a>>,
    /// Each file's number and its root.
    pub roots: Vec<(usize, usize)>,
    pub comments: Vec<Remark<'a>>,
}

impl<'a> std::ops::Index<usize> for Tree<'a> {
    type Output = Item<'a>;

    fn index(&self, at: usize) -> &Item<'a> {
        &self.items[at]
    }
}

impl<'a> Tree<'a> {
    pub fn add_file(&mut self, file: usize, source: &Parsed<'a>) {
        self.roots.push((file, self.items.len()));
        self.add(file, source, source.root(), None);
    }

    /// Calls itself only for the body of a macro, which `place` puts where its text stood.
    fn add(&mut self, file: usize, source: &Parsed<'a>, top: Node, place: Option<(usize, Field)>) {
        let roles = Roles::of(source.grammar);
        let mut cursor = top.walk();
        let mut open: Vec<usize> = Vec::new();
        loop {
            let (node, at) = (cursor.node(), self.items.len());
            let (kind, field_id) = (roles.kind(node.kind_id()), cursor.field_id().map(u16::from));
            let (parent, field) = match open.last() {
                Some(&parent) => (parent, field_id.map_or(Field::None, |id| roles.field(id))),
                None => place.unwrap_or((at, Field::None)),
            };
            let (text, line) = (source.text_of(node), node.start_position().row as u32 + 1);
            let is_docstring = kind.role == Role::Statement && source.is_comment(node);
            if kind.role == Role::Comment || is_docstring {
                self.comments.push(Remark { file, line, text });
            } else if let Some(body) = source.macro_body(node, &kind.name).filter(|_| place.is_none()) {
                self.add(file, source, body, Some((parent, field)));
            } else if !text.is_empty() || open.is_empty() {
                let is_bound = kind.is_named && parent != at && self.binds(parent, field_id);
                let role = if kind.role == Role::String && !source.is_string(node) {
                    Role::Other
                } else {
                    kind.role
                };
                self.items.push(Item { kind, role, field, is_bound, text, line, parent, end: at + 1 });
                if role != Role::String && cursor.goto_first_child() {
                    open.push(at);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(closed) = open.pop() else { return };
                self.items[closed].end = self.items.len();
                cursor.goto_parent();
            }
        }
    }

    fn binds(&self, parent: usize, field: Option<u16>) -> bool {
        let parent = &self[parent];
        // Go wraps the names on the left of `:=` in a list.
        (parent.is_bound && parent.role == Role::Wrapper)
            || (field.is_none() && parent.kind.name.ends_with("_pattern"))
            || parent.kind.binds.iter().any(|bound| bound.is_none() || *bound == field)
    }

    pub fn children(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        let within = move |child: usize| (child < self[at].end).then_some(child);
        std::iter::successors(within(at + 1), move |&child| within(self[child].end))
    }

    /// The children that are neither keywords nor signs.
    pub fn parts(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        self.children(at).filter(|&child| self[child].role != Role::Sign)
    }

    pub fn fields(&self, at: usize, field: Field) -> impl Iterator<Item = usize> + Clone {
        self.parts(at).filter(move |&child| self[child].field == field)
    }

    pub fn field(&self, at: usize, field: Field) -> Option<usize> {
        self.fields(at, field).next()
    }

    /// The first keyword or sign among the children.
    pub fn sign(&self, at: usize) -> &'a str {
        self.children(at).find(|&child| self[child].role == Role::Sign).map_or("", |child| self[child].text)
    }

    /// A node with all below it.
    pub fn span(&self, at: usize) -> Range<usize> {
        at..self[at].end
    }

    /// What is left without the brackets round it.
    pub fn bare(&self, mut at: usize) -> usize {
        while matches!(self[at].role, Role::Wrapper | Role::Statement) {
            let mut parts = self.parts(at);
            let (Some(only), None) = (parts.next(), parts.next()) else { break };
            at = only;
        }
        at
    }

    /// The name that a function or a declarator introduces.
    pub fn name(&self, at: usize) -> Option<usize> {
        let inner = |&at: &usize| {
            let is_layer = self[at].kind.name.ends_with("_declarator");
            self.field(at, Field::Target).or_else(|| self.parts(at).next().filter(|_| is_layer))
        };
        std::iter::successors(Some(at), inner).find(|&at| self[at].role == Role::Name)
    }

    /// Whether two expressions are written alike, but for blanks.
    pub fn are_alike(&self, a: usize, b: usize) -> bool {
        let leaves =
            |at| self.span(self.bare(at)).filter(|&own| self[own].end == own + 1).map(|own| self[own].text);
        leaves(a).eq(leaves(b))
    }
}
