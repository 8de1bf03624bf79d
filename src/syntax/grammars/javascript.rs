//! JavaScript.

use crate::syntax::parsed::{arguments, children, walk};
use crate::syntax::{Definition, Entry, Grammar, Import, Node, Parsed};

pub const GRAMMAR: Grammar = Grammar {
    languages: &["javascript"],
    extensions: &["js", "cjs", "mjs"],
    tree_sitter: || tree_sitter_javascript::LANGUAGE.into(),
    has_layout: false,
    strings: &["string", "template_string", "string_fragment", "regex"],
    calls: &[("call_expression", "function"), ("new_expression", "constructor")],
    bindings: &[
        ("variable_declarator", "name"),
        ("function_declaration", "name"),
        ("function_expression", "name"),
        ("class_declaration", "name"),
        ("method_definition", "name"),
        ("arrow_function", "parameter"),
        ("assignment_expression", "left"),
        ("assignment_pattern", "left"),
        ("for_in_statement", "left"),
        ("catch_clause", "parameter"),
        ("formal_parameters", ""),
        ("array_pattern", ""),
        ("rest_pattern", ""),
    ],
    entry,
    imports,
    definitions,
};

impl Parsed<'_> {
    /// Whether JavaScript uses what only an ES module may: `import`, `export` or `await` outside a function.
    pub fn is_es_module(&self) -> bool {
        top_level(self).any(|node| match node.kind() {
            "import_statement" | "export_statement" | "await" => true,
            kind => kind == "meta_property" && self.text_of(node).starts_with("import"),
        })
    }
}

fn top_level<'t>(source: &'t Parsed) -> impl Iterator<Item = Node<'t>> {
    let runs_now = |node: Node| {
        !node.kind().contains("function") && !["class_body", "method_definition"].contains(&node.kind())
    };
    walk(source.root(), runs_now).map(|(node, _)| node)
}

fn entry(source: &Parsed) -> Entry {
    let is_guard = |node: Node| {
        let condition = source.field(node, "condition");
        node.kind() == "if_statement"
            && ["require.main", "import.meta"].iter().any(|sign| condition.contains(sign))
    };
    let is_work = |node: Node| {
        let is_call = |only: Node| ["call_expression", "await_expression"].contains(&only.kind());
        node.kind() == "expression_statement" && node.child(0).is_some_and(is_call)
    };
    if top_level(source).any(is_guard) {
        return Entry::Main;
    }
    if top_level(source).any(is_work) { Entry::TopLevel } else { Entry::Absent }
}

fn imports(source: &Parsed) -> Vec<Import> {
    let import = |node: Node| {
        let named = match node.kind() {
            "import_statement" | "export_statement" => node.child_by_field_name("source")?,
            "call_expression" if ["require", "import"].contains(&source.field(node, "function")) => {
                *arguments(node).first()?
            }
            _ => return None,
        };
        Some(match source.string(named) {
            Some(path) if path.starts_with('.') => Import::File(path.to_owned()),
            Some(module) => Import::Module(module.to_owned()),
            None => Import::Computed,
        })
    };
    source.nodes().filter_map(import).collect()
}

fn definitions(source: &Parsed) -> Vec<Definition> {
    let exported = |node| Node::child_by_field_name(&node, "declaration").unwrap_or(node);
    let declarations =
        children(source.root()).into_iter().map(exported).filter(|node| node.kind().ends_with("declaration"));
    let named = declarations.flat_map(|node| {
        if node.child_by_field_name("name").is_some() { vec![node] } else { children(node) }
    });
    named.map(|node| Definition::named(source.field(node, "name"))).collect()
}
