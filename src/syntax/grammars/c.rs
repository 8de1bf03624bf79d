//! C, and what C++ shares with it.

use crate::base::text;
use crate::syntax::parsed::{children, fields, walk};
use crate::syntax::{Definition, Entry, Grammar, Import, Node, Parsed};

pub const HEADERS: [&str; 10] = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc"];

pub const GRAMMAR: Grammar = Grammar {
    languages: &["c"],
    extensions: &["c"],
    tree_sitter: || tree_sitter_c::LANGUAGE.into(),
    has_layout: false,
    strings: &["string_literal", "char_literal", "raw_string_literal"],
    calls: &[("call_expression", "function"), ("new_expression", "type")],
    bindings: &[
        ("declaration", "declarator"),
        ("init_declarator", "declarator"),
        ("array_declarator", "declarator"),
        ("pointer_declarator", "declarator"),
        ("function_declarator", "declarator"),
        ("reference_declarator", ""),
        ("structured_binding_declarator", ""),
        ("parameter_declaration", "declarator"),
        ("optional_parameter_declaration", "declarator"),
        ("type_parameter_declaration", ""),
        ("field_declaration", "declarator"),
        ("for_range_loop", "declarator"),
        ("type_definition", "declarator"),
        ("alias_declaration", "name"),
        ("struct_specifier", "name"),
        ("class_specifier", "name"),
        ("enum_specifier", "name"),
        ("enumerator", "name"),
        ("labeled_statement", "label"),
        ("preproc_def", "name"),
        ("preproc_function_def", "name"),
        ("preproc_params", ""),
    ],
    entry,
    imports,
    definitions,
};

impl Parsed<'_> {
    /// What a C or C++ source declares and leaves to be defined elsewhere, named as a [`Definition`] is.
    pub fn declarations(&self) -> Vec<Definition> {
        declarations(self)
    }
}

/// Goes by tokens, since the grammars misread a `main` without a type, or one among macros.
fn entry(source: &Parsed) -> Entry {
    let is_token = |node: &Node| node.child_count() == 0 && !node.is_missing() && node.kind() != "comment";
    let tokens: Vec<Node> = source.nodes().filter(is_token).collect();
    let text = |at: usize| tokens.get(at).map_or("", |token| source.text_of(*token));
    let is_defined_at = |at: &usize| {
        if text(*at) != "main" || text(at + 1) != "(" || [".", "->", "::"].contains(&text(at.wrapping_sub(1)))
        {
            return false;
        }
        let mut open = 0;
        let closes = |at: &usize| {
            open += i32::from(text(*at) == "(") - i32::from(text(*at) == ")");
            open == 0
        };
        // A body follows, or the old style's list of the parameters' types.
        let next = (at + 1..tokens.len().min(at + 100)).find(closes).map_or("", |end| text(end + 1));
        next == "->" || next.starts_with(|c: char| c == '{' || c.is_alphabetic())
    };
    let mains = (0..tokens.len()).filter(is_defined_at).take(100);
    let entries: Vec<Entry> = mains.map(|at| entry_at(source, tokens[at])).collect();
    [Entry::Main, Entry::Optional].into_iter().find(|entry| entries.contains(entry)).unwrap_or(Entry::Absent)
}

/// What a function named `main` is, by what surrounds it.
fn entry_at(source: &Parsed, name: Node) -> Entry {
    let holds = |node: Node| node.byte_range().contains(&name.start_byte());
    let mut entry = Entry::Main;
    for (node, _) in walk(source.root(), holds).filter(|(node, _)| holds(*node)) {
        let is_first_branch = !node.child_by_field_name("alternative").is_some_and(holds);
        let condition = source.field(node, "condition");
        match node.kind() {
            "namespace_definition" | "field_declaration_list" if !node.has_error() => return Entry::Absent,
            "preproc_if" if is_first_branch && condition == "0" => return Entry::Absent,
            "preproc_if" if is_first_branch && condition != "1" && !condition.starts_with('!') => {
                entry = Entry::Optional;
            }
            "preproc_ifdef"
                if is_first_branch == node.child(0).is_some_and(|word| word.kind() == "#ifdef") =>
            {
                entry = Entry::Optional;
            }
            _ => {}
        }
    }
    entry
}

/// Reads each directive's line, since an `#include` may stand where the grammars expect none.
fn imports(source: &Parsed) -> Vec<Import> {
    possible_includes(&source.without(source.comments()))
}

/// What a C or C++ text includes, with the directives in its block comments. It costs no parse.
pub fn possible_includes(text: &str) -> Vec<Import> {
    let import = |line: &str| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let named = directive.strip_prefix("include").or(directive.strip_prefix("embed"))?.trim_start();
        let between = |open, close| Some(named.strip_prefix(open)?.split(close).next()?.to_owned());
        let written = between('"', '"').map(Import::File).or(between('<', '>').map(Import::Module));
        Some(written.unwrap_or(Import::Computed))
    };
    text.lines().filter_map(import).collect()
}

/// The functions and variables that the linker sees.
fn definitions(source: &Parsed) -> Vec<Definition> {
    let mut found = Vec::new();
    for (node, _) in walk(source.root(), holds_top_level) {
        let is_private = ["static", "inline", "constexpr"].iter().any(|word| is_marked(source, node, word));
        match node.kind() {
            _ if is_private => {}
            "function_definition" | "declaration" => {
                let defined = declarators(source, node).filter(|(_, is_defined)| *is_defined);
                found.extend(defined.map(|(definition, _)| definition));
            }
            // An old-style function without a type is read as a call.
            "expression_statement" if node.has_error() => {
                let call = node.child(0).and_then(|call| source.call(call));
                found.extend(
                    call.map(|call| Definition { is_function: true, ..Definition::named(call.name) }),
                );
            }
            _ => {}
        }
    }
    found
}

fn declarations(source: &Parsed) -> Vec<Definition> {
    let mut body_end = 0;
    let is_declaration = |node: &Node| match node.kind() {
        "compound_statement" => {
            body_end = body_end.max(node.end_byte());
            false
        }
        // In a C++ function, `vector<int> a(n);` only looks like a prototype.
        "declaration" if node.start_byte() < body_end && source.grammar.name() == "cpp" => {
            is_marked(source, *node, "extern")
                || node
                    .child_by_field_name("type")
                    .is_some_and(|own| own.kind().starts_with("primitive") || own.kind().starts_with("sized"))
        }
        "declaration" => !is_marked(source, *node, "static"),
        kind => kind == "field_declaration",
    };
    let declared = source.nodes().filter(is_declaration).flat_map(|node| declarators(source, node));
    declared.filter(|(_, is_defined)| !is_defined).map(|(declaration, _)| declaration).collect()
}

fn holds_top_level(node: Node) -> bool {
    match node.kind() {
        "namespace_definition" => node.child_by_field_name("name").is_some(),
        "translation_unit" | "declaration_list" | "linkage_specification" | "template_declaration" => true,
        kind => node.is_error() || kind.starts_with("preproc_if") || kind.starts_with("preproc_el"),
    }
}

fn is_marked(source: &Parsed, node: Node, word: &str) -> bool {
    let is_mark = |child: &Node| ["storage_class_specifier", "type_qualifier"].contains(&child.kind());
    children(node).into_iter().filter(is_mark).any(|mark| source.text_of(mark) == word)
}

/// What a declaration names, and for each whether this is its definition.
fn declarators<'t>(source: &'t Parsed, node: Node<'t>) -> impl Iterator<Item = (Definition, bool)> + 't {
    let is_member = node.kind() == "field_declaration";
    let is_elsewhere = is_marked(source, node, if is_member { "static" } else { "extern" });
    fields(node, "declarator").into_iter().filter_map(move |outermost| {
        let layers: Vec<Node> =
            std::iter::successors(Some(outermost), |layer| inner_declarator(*layer)).collect();
        let name = source.text_of(*layers.last()?);
        // In `int (*f)(int)` the layer next to the name is a pointer: it is a variable.
        let function = layers.iter().rev().nth(1).filter(|layer| layer.kind() == "function_declarator");
        let is_defined = node.kind() == "function_definition"
            || outermost.kind() == "init_declarator"
            || (function.is_none() && !is_elsewhere);
        let word = text::words(name).find(|word| *word == "operator").or(text::words(name).last())?;
        let overload =
            function.filter(|_| source.grammar.name() == "cpp").map(|own| parameter_types(source, *own));
        let signature = name.split_whitespace().chain(overload.as_deref()).collect();
        Some((Definition { name: word.to_owned(), signature, is_function: function.is_some() }, is_defined))
    })
}

fn inner_declarator(layer: Node) -> Option<Node> {
    let inner = || layer.child_by_field_name("declarator").or_else(|| layer.named_child(0));
    layer.kind().ends_with("_declarator").then(inner).flatten()
}

/// What tells overloads apart: all that follows a function's name, but for the parameters' own names.
fn parameter_types(source: &Parsed, function: Node) -> String {
    let after_name = function.child_by_field_name("parameters").map_or(0, |list| list.start_byte());
    let leaves = walk(function, |_| true).map(|(node, _)| node).filter(|node| node.child_count() == 0);
    let counts =
        |leaf: &Node| leaf.start_byte() >= after_name && !["identifier", "comment"].contains(&leaf.kind());
    leaves.filter(counts).map(|leaf| source.text_of(leaf)).collect()
}
