//! Rust.

use crate::syntax::parsed::{arguments, children, walk};
use crate::syntax::{Definition, Entry, Grammar, Import, Node, Parsed};

/// Deeper than any folder that is searched.
const DEEPEST_MODULE: usize = 64;

pub const GRAMMAR: Grammar = Grammar {
    languages: &["rust"],
    extensions: &["rs"],
    tree_sitter: || tree_sitter_rust::LANGUAGE.into(),
    has_layout: false,
    strings: &["string_literal", "raw_string_literal", "char_literal"],
    calls: &[("call_expression", "function"), ("macro_invocation", "macro")],
    bindings: &[
        ("let_declaration", "pattern"),
        ("parameter", "pattern"),
        ("for_expression", "pattern"),
        ("function_item", "name"),
        ("const_item", "name"),
        ("static_item", "name"),
        ("struct_item", "name"),
        ("enum_item", "name"),
        ("enum_variant", "name"),
        ("type_item", "name"),
        ("field_declaration", "name"),
        ("macro_definition", "name"),
        ("closure_parameters", ""),
        ("tuple_pattern", ""),
        ("slice_pattern", ""),
        ("mut_pattern", ""),
        ("reference_pattern", ""),
    ],
    entry,
    imports,
    definitions,
};

fn entry(source: &Parsed) -> Entry {
    let has_main = source.definitions().iter().any(|item| item.name == "main");
    // Where an error hides the function, its first words are still there.
    let starts_main =
        || source.tokens().windows(2).any(|pair| pair[0].text == "fn" && pair[1].text == "main");
    if has_main || (source.has_errors() && starts_main()) { Entry::Main } else { Entry::Absent }
}

fn imports(source: &Parsed) -> Vec<Import> {
    let mut imports = Vec::new();
    // The inline modules that surround the node, each with its depth.
    let mut open: Vec<(usize, &str)> = Vec::new();
    // The `#[path]` that the next item has.
    let mut path = None;
    for (node, depth) in walk(source.root(), |_| true) {
        while open.pop_if(|(outer, _)| *outer >= depth).is_some() {}
        let below =
            |name: &str| open.iter().map(|(_, outer)| *outer).chain([name]).collect::<Vec<_>>().join("/");
        match node.kind() {
            "attribute" if node.child(0).is_some_and(|name| source.text_of(name) == "path") => {
                path = node.child_by_field_name("value").and_then(|value| source.string(value));
            }
            // Spelling out each path would take quadratic time.
            "mod_item" if open.len() >= DEEPEST_MODULE => return vec![Import::Computed],
            "mod_item" => {
                let name = source.field(node, "name").trim_start_matches("r#");
                match (node.child_by_field_name("body"), path.take()) {
                    (Some(_), path) => open.push((depth, path.unwrap_or(name))),
                    (None, Some(path)) => imports.push(Import::File(below(path))),
                    (None, None) => imports.push(Import::Module(below(name))),
                }
            }
            "macro_invocation" if source.field(node, "macro").starts_with("include") => {
                let named = arguments(node).first().and_then(|first| source.string(*first));
                imports.push(named.map_or(Import::Computed, |path| Import::File(path.to_owned())));
            }
            // The grammar does not read what stands inside a macro.
            "token_tree" if hides_an_import(source, node) => imports.push(Import::Computed),
            _ => {}
        }
    }
    imports
}

fn hides_an_import(source: &Parsed, tokens: Node) -> bool {
    let is_import =
        |token: Node| ["mod", "include", "include_str", "include_bytes"].contains(&source.text_of(token));
    tokens.children(&mut tokens.walk()).any(is_import)
}

fn definitions(source: &Parsed) -> Vec<Definition> {
    let names = children(source.root()).into_iter().map(|item| source.field(item, "name"));
    names.filter(|name| !name.is_empty()).map(Definition::named).collect()
}
