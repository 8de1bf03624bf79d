//! Names in Python.

use crate::syntax::constructs::construct::module_path;
use crate::syntax::constructs::naming::{Binds, Form, Imported, Methods, Modules, Naming, Role, Timing};
use crate::syntax::parsed::fields;
use crate::syntax::{Node, Parsed};

pub const NAMING: Naming = Naming {
    binders: &[
        (
            Role::Variable,
            "assignment.left for_statement.left for_in_clause.left named_expression.name parameters \
            lambda_parameters as_pattern_target",
        ),
        (Role::Function, "function_definition.name"),
        (Role::Type, "class_definition.name"),
        (Role::Global, "global_statement"),
        (Role::Label, "keyword_argument.name"),
    ],
    patterns: "pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern typed_parameter \
        default_parameter.name typed_default_parameter.name attribute.attribute",
    class_bodies: "class_definition.body",
    functions: "function_definition lambda",
    blocks: "list_comprehension set_comprehension dictionary_comprehension generator_expression",
    role: |_, _, _, role| Some(role),
    imports,
    modules: Modules::Scripts,
    timing: Timing::AsRun,
    methods: Methods::Explicit,
    prelude: "builtins",
    opaque: "eval exec getattr globals locals vars __import__ __builtins__ __dict__ __getattribute__ importlib \
        __annotations__ sys.modules operator.methodcaller",
    obscure: |_| None,
    forms: &[
        Form { word: "array", sure: "", unsure: "list list_comprehension subscript" },
        Form { word: "list", sure: "list list_comprehension", unsure: "" },
        Form { word: "dict", sure: "dictionary dictionary_comprehension", unsure: "" },
        Form { word: "set", sure: "set set_comprehension", unsure: "" },
        Form { word: "tuple", sure: "tuple", unsure: "expression_list" },
    ],
    library: "sorted reversed min max sum len abs pow round divmod map filter zip enumerate range set dict list \
        tuple str int float bin hex oct any all print input open eval exec list.sort list.reverse list.append \
        list.insert list.remove str.split str.join str.replace str.find str.upper str.lower count index pop \
        itertools functools collections heapq bisect math statistics random numpy permutations combinations \
        reduce Counter deque factorial sqrt gcd",
};

fn imports(source: &Parsed, node: Node) -> Option<Vec<Imported>> {
    let path_and_alias = |name: Node| match name.kind() {
        "aliased_import" => (module_path(source.field(name, "name")), source.field(name, "alias")),
        _ => (module_path(source.text_of(name)), ""),
    };
    let names = || fields(node, "name").into_iter().map(path_and_alias);

    match node.kind() {
        "import_statement" => Some(names().flat_map(|(path, alias)| whole_module(path, alias)).collect()),
        "import_from_statement" => {
            let module = source.field(node, "module_name");
            let from = |(name, alias)| Imported::named([module_path(module), name].concat(), alias);
            let mut all: Vec<Imported> = names().map(from).collect();
            all.extend(all.is_empty().then(|| Imported::new(module_path(module), Binds::All)));
            Some(
                all.into_iter().map(|own| Imported { is_relative: module.starts_with('.'), ..own }).collect(),
            )
        }
        _ => None,
    }
}

/// `import os.path` gives the name `os`.
fn whole_module(path: Vec<String>, alias: &str) -> Vec<Imported> {
    match &path[..] {
        [first, _, ..] if alias.is_empty() => {
            vec![Imported::named(vec![first.clone()], ""), Imported::new(path, Binds::Nothing)]
        }
        _ => vec![Imported::named(path, alias)],
    }
}
