//! Python.

use crate::syntax::parsed::{arguments, children, fields, walk};
use crate::syntax::{Definition, Entry, Grammar, Import, Node, Parsed};

pub const GRAMMAR: Grammar = Grammar {
    languages: &["python", "pypy", "python2"],
    extensions: &["py", "py3", "pyw"],
    tree_sitter: || tree_sitter_python::LANGUAGE.into(),
    has_layout: true,
    strings: &["string", "string_content"],
    calls: &[("call", "function")],
    bindings: &[
        ("assignment", "left"),
        ("for_statement", "left"),
        ("for_in_clause", "left"),
        ("named_expression", "name"),
        ("function_definition", "name"),
        ("class_definition", "name"),
        ("default_parameter", "name"),
        ("typed_default_parameter", "name"),
        ("aliased_import", "alias"),
        ("parameters", ""),
        ("lambda_parameters", ""),
        ("typed_parameter", ""),
        ("pattern_list", ""),
        ("tuple_pattern", ""),
        ("list_pattern", ""),
        ("list_splat_pattern", ""),
        ("as_pattern_target", ""),
    ],
    entry,
    imports,
    definitions,
};

fn entry(source: &Parsed) -> Entry {
    let is_guard = |node: &Node| {
        let condition = source.field(*node, "condition");
        node.kind() == "if_statement" && condition.contains("__name__") && condition.contains("__main__")
    };
    let runs_now = |node: Node| !["function_definition", "class_definition", "lambda"].contains(&node.kind());
    let top_level: Vec<Node> = walk(source.root(), runs_now).map(|(node, _)| node).collect();
    let is_work = |node: &Node| match node.kind() {
        // A call whose value is dropped, as opposed to `TABLE = make_table()`.
        "expression_statement" => node.child(0).is_some_and(|only| {
            let is_setting = ["sys.setrecursionlimit", "sys.path."]
                .iter()
                .any(|call| source.text_of(only).starts_with(call));
            !is_setting && (only.kind() == "call" || only.kind().ends_with("comprehension"))
        }),
        "call" => source.call(*node).is_some_and(|call| ["input", "print"].contains(&call.name)),
        kind => kind == "print_statement",
    };
    if top_level.iter().any(is_guard) {
        return Entry::Main;
    }
    if top_level.iter().any(is_work) { Entry::TopLevel } else { Entry::Absent }
}

fn imports(source: &Parsed) -> Vec<Import> {
    let mut imports = Vec::new();
    let imported = |statement| {
        let without_alias = |name: Node<'_>| source.dotted(name.child_by_field_name("name").unwrap_or(name));
        fields(statement, "name").into_iter().map(without_alias)
    };
    for node in source.nodes() {
        match node.kind() {
            "import_statement" => imports.extend(imported(node).map(Import::Module)),
            "import_from_statement" => {
                let module: String = source.field(node, "module_name").split_whitespace().collect();
                let dot = if module.ends_with('.') { "" } else { "." };
                imports.push(Import::Module(module.clone()));
                let takes_all = children(node).iter().any(|child| child.kind() == "wildcard_import");
                imports.extend(takes_all.then(|| Import::Module(format!("{module}{dot}*"))));
                imports.extend(imported(node).map(|name| Import::Module(format!("{module}{dot}{name}"))));
            }
            "call" => imports.extend(import_by_call(source, node)),
            _ => {}
        }
    }
    imports
}

fn import_by_call(source: &Parsed, call: Node) -> Option<Import> {
    match source.call(call)?.name {
        "import_module" | "__import__" | "run_module" => Some(match arguments(call)[..] {
            [only] => source.string(only).map_or(Import::Computed, |name| Import::Module(name.to_owned())),
            _ => Import::Computed,
        }),
        "exec" | "run_path" | "spec_from_file_location" | "SourceFileLoader" | "iter_modules" => {
            Some(Import::Computed)
        }
        _ => None,
    }
}

fn definitions(source: &Parsed) -> Vec<Definition> {
    let name = |node: Node| {
        let node = node.child_by_field_name("definition").unwrap_or(node);
        let assigned =
            || node.child(0)?.child_by_field_name("left").filter(|left| left.kind() == "identifier");
        let name =
            if node.kind().ends_with("_definition") { node.child_by_field_name("name") } else { assigned() };
        Some(Definition::named(source.text_of(name?)))
    };
    children(source.root()).into_iter().filter_map(name).collect()
}
