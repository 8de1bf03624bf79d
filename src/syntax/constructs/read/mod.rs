//! From one file's tree to its part of the outline, in one pass.

mod bindings;
mod macros;

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::naming::{Form, Naming, Role, Timing};
use super::outline::{Call, Extent, File, FormUse, Function, Outline, Site, Word, WordClass};
use super::shapes;
use crate::base::text;
use crate::syntax::parsed::{MACRO_BODY, is_name, line};
use crate::syntax::{Node, Parsed, Token};

/// Every name is looked up through the scopes around it.
const MOST_NESTED_SCOPES: usize = 200;

type Place = (&'static str, &'static str);

/// A [`Naming`]'s lists, ready for looking up.
struct Tables {
    binders: HashMap<Place, Role>,
    patterns: HashSet<Place>,
    class_bodies: HashSet<Place>,
    functions: HashSet<&'static str>,
    blocks: HashSet<&'static str>,
    /// A kind of node with its operator, the form's word, and whether it is sure.
    forms: Vec<(Place, &'static str, bool)>,
}

fn places(list: &'static str) -> impl Iterator<Item = Place> {
    list.split_whitespace().map(|place| place.split_once('.').unwrap_or((place, "")))
}

impl Tables {
    fn of(naming: &Naming) -> Self {
        let with_role = |&(role, list): &(Role, &'static str)| places(list).map(move |place| (place, role));
        let of_form = |form: &'static Form| {
            let lists = [(form.sure, true), (form.unsure, false)].into_iter();
            lists.flat_map(move |(list, is_sure)| places(list).map(move |place| (place, form.word, is_sure)))
        };
        Self {
            forms: naming.forms.iter().flat_map(of_form).collect(),
            binders: naming.binders.iter().flat_map(with_role).collect(),
            patterns: places(naming.patterns).collect(),
            class_bodies: places(naming.class_bodies).collect(),
            functions: naming.functions.split_whitespace().collect(),
            blocks: naming.blocks.split_whitespace().collect(),
        }
    }
}

/// A node, with what holds for all that is in it.
#[derive(Clone, Copy)]
struct Context<'t> {
    node: Node<'t>,
    scope: usize,
    /// The scope around the node, where it is one itself.
    outer_scope: usize,
    function: Option<usize>,
    binder: Option<Binder<'t>>,
    is_conditional: bool,
    /// It is part of a statement that may not be run.
    is_in_branch: bool,
    /// It is part of a Python type hint, which names a type without using it.
    is_hint: bool,
}

/// A declaration, on the way down to the names that it gives.
#[derive(Clone, Copy)]
struct Binder<'t> {
    role: Role,
    node: Node<'t>,
    scope: usize,
    written_type: Option<Node<'t>>,
    value: Option<Node<'t>>,
    /// The name gets an item of the value, as in a loop, so the value does not show its type.
    takes_a_part: bool,
}

struct FileReader<'t> {
    source: &'t Parsed<'t>,
    naming: &'static Naming,
    tables: Tables,
    outline: &'t mut Outline,
    file: usize,
    /// The calls that were entered, by the byte at which the name starts.
    calls: HashMap<usize, Call>,
    /// The functions, by the ids of their nodes.
    functions: HashMap<usize, usize>,
    /// The tokens of the whole file, once a macro needs them.
    tokens: Option<Vec<Token<'t>>>,
    open_parentheses: Vec<usize>,
    first_unread_line: Option<usize>,
}

/// Adds a file to the outline. Gives the first line that could not be read.
pub fn add_file<'t>(
    outline: &'t mut Outline,
    name: &str,
    source: &'t Parsed<'t>,
    naming: &'static Naming,
) -> Option<usize> {
    let file = outline.files.len();
    let scope = outline.add_scope(None, Extent::File, None);
    outline.files.push(File { name: name.to_owned(), naming, scope });

    let mut reader = FileReader {
        source,
        naming,
        tables: Tables::of(naming),
        outline,
        file,
        calls: HashMap::new(),
        functions: HashMap::new(),
        tokens: None,
        open_parentheses: Vec::new(),
        first_unread_line: source.root().is_error().then_some(1),
    };
    reader.read_tree(scope);
    reader.first_unread_line
}

impl<'t> FileReader<'t> {
    fn read_tree(&mut self, scope: usize) {
        let node = self.source.root();
        let mut open = vec![Context {
            node,
            scope,
            outer_scope: scope,
            function: None,
            binder: None,
            is_conditional: false,
            is_in_branch: false,
            is_hint: false,
        }];
        let mut cursor = node.walk();
        let mut has_next = cursor.goto_first_child();

        while has_next && let Some(&parent) = open.last() {
            let entered = self.visit(cursor.node(), cursor.field_name().unwrap_or_default(), parent);
            if let Some(context) = entered.filter(|_| cursor.goto_first_child()) {
                open.push(context);
                continue;
            }
            while has_next && !cursor.goto_next_sibling() {
                has_next = cursor.goto_parent();
                open.pop();
            }
        }
    }

    /// Reads a node, or gives the context in which its children are to be read.
    fn visit(&mut self, node: Node<'t>, field: &'t str, parent: Context<'t>) -> Option<Context<'t>> {
        let mut context = Context { node, outer_scope: parent.scope, ..parent };
        if parent.node.kind().starts_with("preproc_if") || parent.node.kind().starts_with("preproc_elif") {
            let is_compiled = self.is_branch_compiled(parent.node, field);
            if is_compiled == Some(false) {
                return None;
            }
            context.is_conditional |= is_compiled.is_none();
        }
        if node.is_error() || (node.is_missing() && !self.is_after_macro(node, parent.node)) {
            self.first_unread_line.get_or_insert(line(node));
        }
        if node.is_missing()
            || self.source.is_comment(node)
            || shapes::is_built_only_for_tests(self.source, node)
        {
            return None;
        }

        context.binder = self.binder_at(field, parent);
        if let Some(imports) = (self.naming.imports)(self.source, node) {
            imports.into_iter().for_each(|imported| self.add_import(imported, context));
            self.add_word("", WordClass::Other, context);
        } else if node.kind() == "preproc_call" {
            self.read_directive(node);
        } else if node.kind() == MACRO_BODY {
            self.read_macro_body(context);
        } else if node.child_count() == 0 || self.source.is_string(node) {
            self.read_leaf(field, parent.node, context);
        } else {
            return self.enter(field, parent.node, context);
        }
        None
    }

    fn is_branch_compiled(&self, directive: Node, field: &str) -> Option<bool> {
        match field {
            "condition" | "name" => Some(false),
            "alternative" => shapes::is_compiled(self.source, directive).map(|first| !first),
            _ => shapes::is_compiled(self.source, directive),
        }
    }

    fn is_after_macro(&self, gap: Node, parent: Node) -> bool {
        let called = parent.child(0).map_or("", |call| self.source.field(call, "function"));
        let is_macro = |&binding: &usize| self.outline.bindings[binding].role == Role::Macro;
        shapes::is_harmless_gap(gap, parent) && self.outline.globals_named(called).iter().any(is_macro)
    }

    fn binder_at(&self, field: &'t str, parent: Context<'t>) -> Option<Binder<'t>> {
        let place = (parent.node.kind(), field);
        let written_type = || parent.node.child_by_field_name("type");
        if let Some(binder) = parent.binder.filter(|_| self.tables.patterns.contains(&place)) {
            let (written_type, value) =
                (written_type().or(binder.written_type), shapes::value_of(parent.node));
            let takes_a_part =
                binder.takes_a_part || ["pattern", "binding"].iter().any(|word| place.0.contains(word));
            return Some(Binder { written_type, value: value.or(binder.value), takes_a_part, ..binder });
        }

        let role = *self.tables.binders.get(&place)?;
        let takes_a_part = place.0.starts_with("for_") || place.0 == "range_clause";
        let scope = if role == Role::Variable { parent.scope } else { parent.outer_scope };
        Some(Binder {
            role,
            node: parent.node,
            scope,
            written_type: written_type(),
            value: shapes::value_of(parent.node),
            takes_a_part,
        })
    }

    fn enter(&mut self, field: &'t str, parent: Node<'t>, mut context: Context<'t>) -> Option<Context<'t>> {
        let node = context.node;
        match shapes::callee(self.source, node) {
            Some((Some(name), call)) => _ = self.calls.insert(name.start_byte(), call),
            Some((None, _)) => self.outline.computed_calls.push(self.site(context)),
            None => {}
        }
        context.is_in_branch |= node.kind() == "block";
        context.is_hint = match node.kind() {
            "type" => true,
            "call" | "named_expression" => false,
            _ => context.is_hint,
        };
        self.add_forms(context);

        let (extent, class) = if self.tables.class_bodies.contains(&(parent.kind(), field)) {
            (Extent::Class, Some(self.name_of_type(parent).unwrap_or_default()))
        } else if self.tables.functions.contains(node.kind()) {
            context.function = Some(self.function_at(node, context.function));
            (Extent::Function, None)
        } else if self.tables.blocks.contains(node.kind()) {
            (Extent::Block, None)
        } else {
            return Some(context);
        };
        if self.outline.scopes[context.scope].depth >= MOST_NESTED_SCOPES {
            self.first_unread_line.get_or_insert(line(node));
            return None;
        }
        context.scope = self.outline.add_scope(Some(context.scope), extent, class);
        Some(context)
    }

    fn add_forms(&mut self, context: Context<'t>) {
        let (node, site) = (context.node, self.site(context));
        for &((kind, operator), word, is_sure) in &self.tables.forms {
            if kind == node.kind()
                && (operator.is_empty() || operator == self.source.field(node, "operator"))
                && !context.is_hint
                && !shapes::is_in_mains_parameters(self.source, node)
                && !shapes::may_be_an_argument(node)
            {
                self.outline.forms.push(FormUse { word, site, is_sure });
            }
        }
    }

    /// The type that a declaration defines or extends.
    fn name_of_type(&self, declaration: Node) -> Option<String> {
        let receiver = declaration.child_by_field_name("receiver").and_then(|list| list.named_child(0));
        let named = match receiver {
            Some(receiver) => receiver.child_by_field_name("type"),
            None => declaration.child_by_field_name("name").or(declaration.child_by_field_name("type")),
        };
        shapes::type_name(self.source.text_of(named?)).map(str::to_owned)
    }

    fn function_at(&mut self, node: Node, parent: Option<usize>) -> usize {
        *self.functions.entry(node.id()).or_insert_with(|| {
            self.outline.functions.push(Function {
                parent,
                is_named: false,
                is_macro: false,
                is_assigned: false,
                arguments: shapes::argument_counts(self.source, node),
                takes_range: shapes::takes_range(self.source, node),
            });
            self.outline.functions.len() - 1
        })
    }

    fn read_leaf(&mut self, field: &str, parent: Node<'t>, context: Context<'t>) {
        let (node, text) = (context.node, self.source.text_of(context.node));
        // JavaScript also reaches a member by `a["sort"]` and by `const { sort } = a`.
        if let Some(contents) = self.source.string(node) {
            let is_key = field == "index" && parent.kind() == "subscript_expression";
            return if is_key {
                self.add_member_use(contents, context)
            } else {
                self.add_word("", WordClass::Other, context)
            };
        }
        match (node.kind(), parent.kind()) {
            ("property_identifier", "pair_pattern") => return self.add_member_use(text, context),
            ("shorthand_property_identifier_pattern", _) => self.add_member_use(text, context),
            ("shorthand_property_identifier", _) => self.add_word(text, WordClass::Use, context),
            ("statement_identifier" | "label_name", _) => return,
            _ => {}
        }

        if !is_name(node) {
            let class = token_class(text, parent, self.source);
            return self.add_word(text, class, context);
        }
        // Python takes the full-width `ｓorted` for `sorted`.
        let name: String =
            if self.naming.timing == Timing::AsRun { text.nfkc().collect() } else { text.to_owned() };
        let name = name.trim_start_matches("r#").trim_start_matches("__builtin_");
        if parent.kind().starts_with("token_") {
            return self.read_loose_name(name, context);
        }
        let is_given = context.binder.is_some_and(|binder| self.bind(name, binder, context));
        self.add_word(
            name,
            if is_given || context.is_hint { WordClass::Other } else { WordClass::Use },
            context,
        );
    }

    /// A use of a member of something that the words before it do not name.
    fn add_member_use(&mut self, name: &str, context: Context) {
        self.add_word("", WordClass::Other, context);
        self.add_word(".", WordClass::Accessor, context);
        self.add_word(name, WordClass::Use, context);
    }

    fn add_word(&mut self, text: &str, class: WordClass, context: Context) {
        let start = context.node.start_byte();
        let opener = if text == ")" { self.open_parentheses.pop() } else { None };
        self.open_parentheses.extend((text == "(").then_some(self.outline.words.len()));
        self.outline.words.push(Word {
            text: text.to_owned(),
            class,
            site: self.site(context),
            start,
            scope: context.scope,
            call: self.calls.remove(&start),
            opener,
        });
    }

    fn site(&self, context: Context) -> Site {
        let Context { node, function, is_conditional, .. } = context;
        Site { file: self.file, line: line(node), function, is_conditional }
    }
}

/// Some keywords are only part of another construct's wording, and some signs only look like accessors.
fn token_class(text: &str, parent: Node, source: &Parsed) -> WordClass {
    match (text, parent.kind()) {
        ("." | "::" | "?.", _) | ("->", "field_expression") => WordClass::Accessor,
        // As in `Collections.<T>sort(a)`.
        (">", "type_arguments")
            if parent.next_sibling().is_some_and(is_name)
                && parent.prev_sibling().is_some_and(|dot| dot.kind() == ".") =>
        {
            WordClass::Accessor
        }
        ("for", "impl_item" | "higher_ranked_trait_bound" | "for_lifetimes") => WordClass::Other,
        ("in", kind) if kind.starts_with("for_") => WordClass::Other,
        ("if", "if_statement")
            if text::words(source.field(parent, "condition")).eq(["__name__", "__main__"]) =>
        {
            WordClass::Other
        }
        ("do" | "while", "do_statement")
            if ["(0)", "(false)"].contains(&source.field(parent, "condition")) =>
        {
            WordClass::Other
        }
        _ => WordClass::Token,
    }
}
