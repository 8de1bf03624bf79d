//! What single nodes show of calls, functions and types, in any of the grammars.

use std::ops::RangeInclusive;

use super::outline::{Call, Declared};
use crate::base::text;
use crate::syntax::parsed::{children, is_name};
use crate::syntax::{Node, Parsed};

/// What a node calls, if it is a call: the name, or `None` for something computed.
pub fn callee<'t>(source: &Parsed, node: Node<'t>) -> Option<(Option<Node<'t>>, Call)> {
    const LAST_PARTS: [&str; 6] = ["field", "attribute", "property", "name", "function", "type"];
    let (_, field) = source.grammar.calls.iter().find(|(kind, _)| *kind == node.kind())?;
    let last_part = |called: &Node<'t>| match called.kind() {
        "generic_type" => called.named_child(0),
        _ => LAST_PARTS.iter().find_map(|part| called.child_by_field_name(part)),
    };
    let name = std::iter::successors(node.child_by_field_name(field), last_part).last();

    let arguments = node.child_by_field_name("arguments").map(children);
    let call = Call {
        arguments: arguments.as_ref().map(Vec::len),
        is_of_macro: node.kind() == "macro_invocation",
        passes_range: arguments.is_some_and(|arguments| is_range(source, &arguments)),
    };
    Some((name.filter(|name| is_name(*name)), call))
}

/// `v.begin(), v.end()` or `a, a + n`.
fn is_range(source: &Parsed, arguments: &[Node]) -> bool {
    let [first, second, ..] = arguments else { return false };
    let first_word = |argument: &Node| text::words(source.text_of(*argument)).next();
    first_word(first).is_some() && first_word(first) == first_word(second)
        || text::words(source.text_of(*first)).take(4).any(|word| word.ends_with("begin"))
}

fn parameters(function: Node) -> Option<Vec<Node>> {
    let inner = |layer: &Node<'_>| layer.kind() == "reference_declarator";
    let mut layer = function;
    loop {
        if let Some(list) = layer.child_by_field_name("parameters") {
            return Some(children(list));
        }
        layer = if inner(&layer) { layer.named_child(0) } else { layer.child_by_field_name("declarator") }?;
    }
}

/// How many arguments a function takes. `None` if it has no list of parameters.
pub fn argument_counts(source: &Parsed, function: Node) -> Option<RangeInclusive<usize>> {
    let mut parameters = parameters(function)?;
    let list = parameters.first().and_then(Node::parent);
    let is_open = list.is_some_and(|list| source.text_of(list).contains("..."));
    parameters.retain(|parameter| source.text_of(*parameter) != "void");

    let may_be_left_out = ["optional", "variadic", "spread"];
    let is_needed =
        |parameter: &&Node| !may_be_left_out.iter().any(|word| parameter.kind().starts_with(word));
    Some(parameters.iter().filter(is_needed).count()..=if is_open { usize::MAX } else { parameters.len() })
}

pub fn takes_range(source: &Parsed, function: Node) -> bool {
    let shape = |parameter: &Node| {
        (
            source.field(*parameter, "type"),
            parameter.child_by_field_name("declarator").map(|own| own.kind_id()),
        )
    };
    matches!(&parameters(function).unwrap_or_default()[..], [first, second, ..] if shape(first) == shape(second))
}

/// `char *argv[]` and `String[] args` are the language's choice, and not the author's.
pub fn is_in_mains_parameters(source: &Parsed, node: Node) -> bool {
    const MOST_LEVELS: usize = 5;
    let mut around = std::iter::successors(node.parent(), Node::parent).take(MOST_LEVELS);
    let list = around.find(|outer| ["parameter_list", "formal_parameters"].contains(&outer.kind()));
    let is_main =
        |function: Node| ["declarator", "name"].iter().any(|own| source.field(function, own) == "main");
    list.and_then(|list| list.parent()).is_some_and(is_main)
}

/// The parser takes `vector<int> grid(n * m);` for a prototype with a pointer to an `n`. Where it is one, the
/// function's definition has that parameter too.
pub fn may_be_an_argument(node: Node) -> bool {
    const MOST_LEVELS: usize = 16;
    let mut around = std::iter::successors(node.parent(), Node::parent).take(MOST_LEVELS);
    let parameter = around.find(|outer| !outer.kind().ends_with("declarator"));
    let written_type = parameter
        .filter(|parameter| parameter.kind() == "parameter_declaration")
        .and_then(|parameter| parameter.child_by_field_name("type"));
    let is_part =
        |outer: &Node| outer.kind().ends_with("declarator") || outer.kind().starts_with("parameter_");
    written_type.is_some_and(|own| own.kind().ends_with("identifier"))
        && around.find(|outer| !is_part(outer)).is_some_and(|whole| whole.kind() == "declaration")
}

/// What a declaration sets its name to.
pub fn value_of(declaration: Node) -> Option<Node> {
    let value = ["value", "right"].iter().find_map(|field| declaration.child_by_field_name(field))?;
    let is_wrapped = ["expression_list", "parenthesized_expression"].contains(&value.kind());
    if is_wrapped && value.named_child_count() == 1 { value.named_child(0) } else { Some(value) }
}

/// `vector` for `const std::vector<int> &`.
pub fn type_name(written: &str) -> Option<&str> {
    text::words(without_arguments(written)).last()
}

/// `std` for `const std::vector<int> &`, and the type's name where no path leads to it.
fn type_root(written: &str) -> Option<&str> {
    text::words(without_arguments(written).split(['.', ':']).next()?).last()
}

fn without_arguments(written: &str) -> &str {
    written.split(['<', '[', '{', '(']).next().unwrap_or_default()
}

pub fn declared(source: &Parsed, written_type: Option<Node>, value: Option<Node>) -> Declared {
    /// Enough of a type or a call to name it, however long the rest is.
    const MOST_WORDS: usize = 16;
    let words = |written: &str| text::words(written).take(MOST_WORDS).map(str::to_owned).collect();

    let written = written_type.map_or("", |node| source.text_of(node));
    if let Some(name) = type_name(written).filter(|name| !["auto", "var"].contains(name)) {
        let root = type_root(written).unwrap_or(name).to_owned();
        return Declared::As { name: name.to_owned(), root, words: words(written) };
    }
    let Some(value) = value else { return Declared::Nothing };
    let maker =
        ["function", "constructor", "type", "name"].iter().find_map(|field| value.child_by_field_name(field));
    match (maker, value.kind()) {
        (Some(maker), _) => Declared::MadeBy(words(source.text_of(maker))),
        (None, "list" | "list_comprehension" | "array" | "string" | "dictionary" | "set") => {
            Declared::Literal
        }
        (None, _) => Declared::Nothing,
    }
}

/// Whether the first branch of a directive is compiled, where that is known.
pub fn is_compiled(source: &Parsed, directive: Node) -> Option<bool> {
    let is_negated = directive.child(0).is_some_and(|word| word.kind().ends_with("ndef"));
    let defines_its_name = |next: &Node| {
        next.kind().ends_with("_def") && source.field(*next, "name") == source.field(directive, "name")
    };
    match source.field(directive, "condition") {
        "0" => Some(false),
        "1" => Some(true),
        // A header's guard, or a macro that is defined unless it is there already.
        _ => (is_negated && children(directive).get(1).is_some_and(defines_its_name)).then_some(true),
    }
}

/// Whether it is a Rust item under `#[test]` or `#[cfg(test)]`.
pub fn is_built_only_for_tests(source: &Parsed, node: Node) -> bool {
    let is_mark = |attribute: Node| {
        let words = || text::words(source.text_of(attribute));
        words().eq(["test"]) || words().eq(["cfg", "test"])
    };
    ["function_item", "mod_item", "impl_item", "use_declaration"].contains(&node.kind())
        && std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling)
            .filter(|before| !source.is_comment(*before))
            .take_while(|before| before.kind() == "attribute_item")
            .any(is_mark)
}

/// Whether the grammar stumbled over nothing but a macro that stands for the head of a loop, as in
/// `REP(i, n) { ... }`, where it supposes a semicolon and reads all the rest rightly.
pub fn is_harmless_gap(node: Node, parent: Node) -> bool {
    let is_after_call = parent.child(0).is_some_and(|first| first.kind() == "call_expression");
    node.kind() == ";" && parent.kind() == "expression_statement" && is_after_call
}
