//! Go.

use crate::syntax::parsed::{children, fields, walk};
use crate::syntax::{Definition, Entry, Grammar, Import, Node, Parsed};

pub const GRAMMAR: Grammar = Grammar {
    languages: &["go"],
    extensions: &["go"],
    tree_sitter: || tree_sitter_go::LANGUAGE.into(),
    has_layout: false,
    strings: &["interpreted_string_literal", "raw_string_literal", "rune_literal"],
    calls: &[("call_expression", "function")],
    bindings: &[
        ("function_declaration", "name"),
        ("method_declaration", "name"),
        ("parameter_declaration", "name"),
        ("field_declaration", "name"),
        ("var_spec", "name"),
        ("const_spec", "name"),
        ("type_spec", "name"),
        ("short_var_declaration", "left"),
        ("range_clause", "left"),
    ],
    entry,
    imports,
    definitions,
};

impl<'a> Parsed<'a> {
    /// The name in Go's `package` line.
    pub fn go_package(&self) -> Option<&'a str> {
        let clause = children(self.root()).into_iter().find(|node| node.kind() == "package_clause")?;
        Some(self.text_of(clause.named_child(0)?))
    }
}

fn entry(source: &Parsed) -> Entry {
    let has_main = source.tokens().windows(2).any(|pair| pair[0].text == "func" && pair[1].text == "main");
    if has_main { Entry::Main } else { Entry::Absent }
}

fn imports(source: &Parsed) -> Vec<Import> {
    let specs = source.nodes().filter(|node| node.kind() == "import_spec");
    let paths = specs.filter_map(|spec| source.string(spec.child_by_field_name("path")?));
    paths.map(|path| Import::Module(path.to_owned())).collect()
}

fn definitions(source: &Parsed) -> Vec<Definition> {
    let holds_names = |node: Node| {
        ["source_file", "var_declaration", "var_spec_list", "const_declaration", "type_declaration"]
            .contains(&node.kind())
    };
    let mut found = Vec::new();
    for (node, _) in walk(source.root(), holds_names) {
        let receiver = node.child_by_field_name("receiver").and_then(|list| list.named_child(0));
        let owner = receiver.map_or("", |receiver| source.field(receiver, "type").trim_start_matches('*'));
        let names = fields(node, "name").into_iter().filter(Node::is_named).map(|name| source.text_of(name));
        found.extend(names.map(|name| Definition {
            name: name.to_owned(),
            signature: format!("{owner}.{name}"),
            is_function: node.child_by_field_name("body").is_some(),
        }));
    }
    found
}
