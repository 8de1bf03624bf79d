//! Java, and what its tools must be told of a file: its package, its name and the class to start.

use crate::base::text;
use crate::syntax::parsed::{children, walk};
use crate::syntax::{Definition, Entry, Grammar, Import, Node, Parsed};

pub const GRAMMAR: Grammar = Grammar {
    languages: &["java"],
    extensions: &["java"],
    tree_sitter: || tree_sitter_java::LANGUAGE.into(),
    has_layout: false,
    strings: &["string_literal", "character_literal"],
    calls: &[("method_invocation", "name"), ("object_creation_expression", "type")],
    bindings: &[
        ("variable_declarator", "name"),
        ("formal_parameter", "name"),
        ("catch_formal_parameter", "name"),
        ("enhanced_for_statement", "name"),
        ("resource", "name"),
        ("lambda_expression", "parameters"),
        ("inferred_parameters", ""),
        ("type_parameter", ""),
        ("method_declaration", "name"),
        ("class_declaration", "name"),
        ("interface_declaration", "name"),
        ("record_declaration", "name"),
        ("enum_declaration", "name"),
        ("enum_constant", "name"),
    ],
    entry: |source| if Outline::of(source).mains.is_empty() { Entry::Absent } else { Entry::Main },
    imports,
    definitions: |source| Outline::of(source).types.iter().map(|name| Definition::named(name)).collect(),
};

const TYPES: [&str; 5] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];

#[derive(Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Outline {
    pub package: Option<String>,
    /// The top-level classes, interfaces and the like.
    pub types: Vec<String>,
    pub public_type: Option<String>,
    /// A method stands outside any class, so that the file itself is one, as Java 25 allows.
    pub is_compact: bool,
    /// The classes that can be started, such as `Main$Solver`; a compact file's own is the empty string.
    /// Those with the classic `static void main(String[])` come first.
    pub mains: Vec<String>,
}

impl Outline {
    pub fn of(source: &Parsed) -> Self {
        let mut outline = Self::default();
        let mut mains = Vec::new();
        // The types that surround the node, each with its depth.
        let mut open: Vec<(usize, &str)> = Vec::new();
        let holds_members = |node: Node| {
            node.is_error() || is_type(node) || node.kind() == "program" || node.kind().contains("_body")
        };
        for (node, depth) in walk(source.root(), holds_members) {
            while open.pop_if(|(outer, _)| *outer >= depth).is_some() {}
            let name = source.field(node, "name");
            match node.kind() {
                "package_declaration" => {
                    outline.package = children(node).pop().map(|name| source.dotted(name))
                }
                _ if is_type(node) => {
                    if open.is_empty() {
                        outline.types.push(name.to_owned());
                        if outline.public_type.is_none() && has_modifier(node, "public") {
                            outline.public_type = Some(name.to_owned());
                        }
                    }
                    open.push((depth, name));
                }
                "method_declaration" if name == "main" => {
                    let Some(is_classic) = is_classic_main(source, node) else { continue };
                    outline.is_compact |= open.is_empty();
                    mains.push((
                        !is_classic,
                        open.iter().map(|(_, name)| *name).collect::<Vec<_>>().join("$"),
                    ));
                }
                _ => {}
            }
        }
        mains.sort_by_key(|(is_new_form, _)| *is_new_form);
        outline.mains = mains.into_iter().map(|(_, class)| class).collect();
        outline
    }
}

/// Whether a node declares a class, an interface or the like.
pub fn is_type(node: Node) -> bool {
    TYPES.contains(&node.kind())
}

/// `None` if a method named `main` cannot start a program.
fn is_classic_main(source: &Parsed, method: Node) -> Option<bool> {
    let parameters = children(method.child_by_field_name("parameters")?);
    let takes_strings = match parameters[..] {
        [] => false,
        [only] => {
            let written = source.text_of(only);
            let is_array = written.contains('[') || written.contains("...");
            (is_array && text::has_word(written, "String")).then_some(true)?
        }
        _ => return None,
    };
    (source.field(method, "type") == "void").then(|| takes_strings && has_modifier(method, "static"))
}

fn has_modifier(node: Node, word: &str) -> bool {
    let modifiers = node.child(0).filter(|first| first.kind() == "modifiers");
    modifiers.is_some_and(|list| list.children(&mut list.walk()).any(|modifier| modifier.kind() == word))
}

/// `import a.b.*` gives `a.b`.
fn imports(source: &Parsed) -> Vec<Import> {
    let declarations = children(source.root()).into_iter().filter(|node| node.kind() == "import_declaration");
    declarations.filter_map(|node| Some(Import::Module(source.dotted(node.named_child(0)?)))).collect()
}
