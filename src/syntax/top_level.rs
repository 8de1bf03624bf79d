//! The statements that a Python or JavaScript file runs as it is loaded, and the names that tie them together.

use std::collections::HashSet;
use std::ops::Range;

use super::functions::is_function;
use super::parsed::{children, fields, walk};
use super::{Node, Parsed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// It defines or exports a function or a class, if only under a condition.
    Definition,
    Import,
    Assignment,
    /// A call, an assertion or the like.
    Expression,
    /// A loop, a condition or a `try`.
    Compound,
}

#[derive(Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind,
    pub text: &'a str,
    pub span: Range<usize>,
    /// From 1, and the byte in that line from 0.
    pub start: (usize, usize),
    /// The global names that it gives a value.
    pub binds: HashSet<&'a str>,
    /// Those whose value it may alter in place, as by `a[0] = 1` or `a.append(1)`.
    pub changes: HashSet<&'a str>,
    /// The names that it takes from outside itself, in the bodies of its functions too.
    pub uses: HashSet<&'a str>,
    /// The names that follow a dot.
    pub members: HashSet<&'a str>,
    /// The names that it calls, in the bodies of its functions too.
    pub called: HashSet<&'a str>,
    /// It calls something as it runs.
    pub calls: bool,
    pub holds_function: bool,
}

impl<'a> Parsed<'a> {
    /// Without those that run only if the file is the main program, and without lone strings.
    pub fn top_level_statements(&self) -> Vec<Statement<'a>> {
        let is_idle = |node: &Node| {
            let condition = self.field(*node, "condition");
            let is_guard = ["__main__", "require.main"].iter().any(|sign| condition.contains(sign))
                && node.child_by_field_name("alternative").is_none();
            let is_string =
                node.child_count() <= 2 && node.child(0).is_some_and(|only| only.kind() == "string");
            is_guard || is_string || ["future_import_statement", "hash_bang_line"].contains(&node.kind())
        };
        let statements = children(self.root()).into_iter().filter(|node| !is_idle(node));
        statements.map(|node| self.statement(node)).collect()
    }

    fn statement(&self, node: Node) -> Statement<'a> {
        let all: Vec<Node> = walk(node, |_| true).map(|(inner, _)| inner).collect();
        let is_scope = |inner: Node| {
            is_function(inner)
                || inner.kind().starts_with("class_")
                || inner.kind().ends_with("comprehension")
                || inner.kind() == "generator_expression"
        };
        let global: Vec<Node> = walk(node, |inner| !is_scope(inner)).map(|(inner, _)| inner).collect();
        let kind = self.kind_of(node, &global);

        let members: Vec<Node> = all.iter().filter_map(|inner| member(*inner)).collect();
        let is_variable = |inner: &&Node| {
            ["identifier", "shorthand_property_identifier"].contains(&inner.kind())
                && !members.contains(inner)
        };
        let names: HashSet<&str> = all.iter().filter(is_variable).map(|name| self.text_of(*name)).collect();
        let binds = if kind == StatementKind::Import { names.clone() } else { self.bound_in(&global) };
        let locals = self.locals_in(&all, &binds);

        let mut running = walk(node, |inner| !is_function(inner)).map(|(inner, _)| inner);
        Statement {
            kind,
            text: self.text_of(node),
            span: node.byte_range(),
            start: (node.start_position().row + 1, node.start_position().column),
            binds,
            changes: global.iter().filter_map(|inner| self.changed_by(*inner)).collect(),
            uses: &names - &locals,
            members: members.iter().map(|name| self.text_of(*name)).collect(),
            called: all.iter().filter_map(|inner| Some(self.call(*inner)?.name)).collect(),
            calls: running.any(|inner| self.call(inner).is_some()),
            holds_function: all.iter().any(|inner| is_function(*inner)),
        }
    }

    fn kind_of(&self, node: Node, global: &[Node]) -> StatementKind {
        let defines = |inner: &Node| {
            let is_export = ["module.exports", "exports."]
                .iter()
                .any(|start| self.field(*inner, "left").starts_with(start));
            is_export
                || inner.kind().ends_with("_definition")
                || [
                    "function_declaration",
                    "generator_function_declaration",
                    "class_declaration",
                    "export_statement",
                ]
                .contains(&inner.kind())
                || inner.kind().starts_with("import_")
        };
        let assigns = node.child(0).is_some_and(|first| first.kind().contains("assignment"));
        match node.kind() {
            "import_statement" | "import_from_statement" => StatementKind::Import,
            _ if global.iter().any(defines) => StatementKind::Definition,
            "lexical_declaration" | "variable_declaration" | "type_alias_statement" => {
                StatementKind::Assignment
            }
            "expression_statement" if assigns => StatementKind::Assignment,
            "expression_statement" | "assert_statement" => StatementKind::Expression,
            _ => StatementKind::Compound,
        }
    }

    fn bound_in(&self, nodes: &[Node]) -> HashSet<&'a str> {
        let mut names = Vec::new();
        for node in nodes {
            for (_, field) in self.grammar.bindings.iter().filter(|(kind, _)| *kind == node.kind()) {
                names.extend(if field.is_empty() { children(*node) } else { fields(*node, field) });
            }
            match node.kind() {
                "shorthand_property_identifier_pattern" => names.push(*node),
                "pair_pattern" => names.extend(node.child_by_field_name("value")),
                _ => {}
            }
        }
        let plain = names.into_iter().filter(|name| name.kind().contains("identifier"));
        plain.map(|name| self.text_of(name)).collect()
    }

    /// The names that the statement's functions keep to themselves.
    fn locals_in(&self, all: &[Node], globals: &HashSet<&'a str>) -> HashSet<&'a str> {
        // JavaScript assigns to a global without declaring it, where Python says `global`.
        let declaring: Vec<Node> =
            all.iter().copied().filter(|node| node.kind() != "assignment_expression").collect();
        let mut locals = &self.bound_in(&declaring) - globals;
        for statement in all.iter().filter(|node| node.kind() == "global_statement") {
            children(*statement).into_iter().for_each(|name| _ = locals.remove(self.text_of(name)));
        }
        locals
    }

    /// The variable at the root of what a node assigns to, or calls a method of.
    fn changed_by(&self, node: Node) -> Option<&'a str> {
        let method = node.child_by_field_name("function").filter(|called| member(*called).is_some());
        let is_change = node.kind().contains("assignment") || node.kind() == "update_expression";
        let target = method.or_else(|| node.named_child(0).filter(|_| is_change))?;
        let root = std::iter::successors(Some(target), |inner| inner.named_child(0)).last()?;
        Some(self.text_of(root))
    }
}

/// The name after the dot, if the node has one.
fn member(node: Node) -> Option<Node> {
    node.child_by_field_name("attribute").or_else(|| node.child_by_field_name("property"))
}
