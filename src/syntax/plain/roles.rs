//! What each kind of node and each field means, in all the grammars. They name most things alike.

use std::sync::OnceLock;

use crate::syntax::Grammar;
use crate::syntax::grammars::GRAMMARS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A keyword or a sign.
    Sign,
    Name,
    String,
    Number,
    /// `true`, `null` and the like.
    Constant,
    Comment,
    /// It changes nothing that the program does: an import, a modifier, a list of parameters.
    Trimming,
    /// Brackets or the like round one node.
    Wrapper,
    /// An expression that stands as a statement.
    Statement,
    Block,
    Declaration,
    /// `[100]` after a name that is declared.
    ArraySize,
    Assignment,
    /// `i++`.
    Step,
    Unary,
    Binary,
    Call,
    Arguments,
    Function,
    Lambda,
    Class,
    Loop,
    /// The part of a Go loop that stands before its body.
    LoopHead,
    Range,
    If,
    /// `#if`.
    Directive,
    Jump,
    /// Where a jump may land.
    Label,
    /// It does something, though it is no call.
    Effect,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// What is named or assigned to, or the left operand.
    Target,
    Value,
    Type,
    /// The name after a dot.
    Member,
    /// The classes or traits that a class follows.
    Parent,
    Start,
    Condition,
    Update,
    Body,
    Otherwise,
    None,
}

fn role(kind: &str) -> Role {
    match kind {
        "comment" | "line_comment" | "block_comment" => Role::Comment,
        "number_literal" | "integer" | "float" | "number" | "int_literal" | "float_literal" => Role::Number,
        _ if kind.ends_with("integer_literal") || kind.ends_with("point_literal") => Role::Number,
        "true" | "false" | "null" | "none" | "nil" | "null_literal" | "boolean_literal" => Role::Constant,
        "preproc_include"
        | "preproc_call"
        | "preproc_params"
        | "using_declaration"
        | "alias_declaration"
        | "type_definition"
        | "import_declaration"
        | "import_statement"
        | "import_from_statement"
        | "package_declaration"
        | "package_clause"
        | "use_declaration"
        | "attribute_item"
        | "inner_attribute_item"
        | "type_item"
        | "type_declaration"
        | "struct_item"
        | "modifiers"
        | "visibility_modifier"
        | "mutable_specifier"
        | "type_qualifier"
        | "storage_class_specifier"
        | "access_specifier"
        | "throws"
        | "parameters"
        | "parameter_list"
        | "formal_parameters"
        | "type_parameters"
        | "type_arguments"
        | "template_parameter_list"
        | "template_argument_list"
        | "function_declarator"
        | "pass_statement"
        | "empty_statement"
        | "global_statement"
        | "line_continuation"
        | "string_start"
        | "string_end"
        | "this"
        | "hash_bang_line" => Role::Trimming,
        "parenthesized_expression" | "condition_clause" | "expression_list" | "else_clause" => Role::Wrapper,
        "expression_statement" => Role::Statement,
        "compound_statement" | "block" | "statement_block" | "statement_list" | "constructor_body" => {
            Role::Block
        }
        "declaration"
        | "field_declaration"
        | "local_variable_declaration"
        | "lexical_declaration"
        | "variable_declaration"
        | "var_declaration"
        | "const_declaration"
        | "var_spec_list" => Role::Declaration,
        "array_declarator" => Role::ArraySize,
        "assignment"
        | "assignment_expression"
        | "assignment_statement"
        | "augmented_assignment"
        | "augmented_assignment_expression"
        | "compound_assignment_expr"
        | "init_declarator"
        | "variable_declarator"
        | "short_var_declaration"
        | "var_spec"
        | "const_spec"
        | "let_declaration"
        | "const_item"
        | "static_item"
        | "preproc_def" => Role::Assignment,
        "update_expression" | "inc_statement" | "dec_statement" => Role::Step,
        "unary_expression" | "unary_operator" | "not_operator" => Role::Unary,
        "binary_expression" | "binary_operator" | "comparison_operator" | "boolean_operator" => Role::Binary,
        "argument_list" | "arguments" => Role::Arguments,
        "function_definition"
        | "function_declaration"
        | "function_item"
        | "method_declaration"
        | "method_definition"
        | "constructor_declaration"
        | "generator_function_declaration"
        | "preproc_function_def"
        | "macro_definition" => Role::Function,
        "lambda"
        | "lambda_expression"
        | "arrow_function"
        | "function_expression"
        | "closure_expression"
        | "func_literal" => Role::Lambda,
        "class_declaration"
        | "class_definition"
        | "class_specifier"
        | "struct_specifier"
        | "impl_item"
        | "interface_declaration"
        | "record_declaration" => Role::Class,
        "for_statement"
        | "for_expression"
        | "for_in_statement"
        | "for_range_loop"
        | "enhanced_for_statement"
        | "while_statement"
        | "while_expression"
        | "loop_expression"
        | "do_statement" => Role::Loop,
        "for_clause" | "range_clause" => Role::LoopHead,
        "range_expression" => Role::Range,
        "if_statement" | "if_expression" | "elif_clause" => Role::If,
        "preproc_if" => Role::Directive,
        "return_statement"
        | "break_statement"
        | "continue_statement"
        | "goto_statement"
        | "throw_statement"
        | "raise_statement"
        | "return_expression"
        | "break_expression"
        | "continue_expression" => Role::Jump,
        "labeled_statement" | "case_statement" => Role::Label,
        "yield" | "yield_expression" | "await" | "await_expression" | "print_statement"
        | "assert_statement" | "delete_statement" | "send_statement" | "try_expression"
        | "named_expression" => Role::Effect,
        _ if kind.ends_with("identifier")
            && !kind.starts_with("scoped")
            && !kind.starts_with("qualified") =>
        {
            Role::Name
        }
        "shorthand_property_identifier_pattern" => Role::Name,
        _ => Role::Other,
    }
}

fn field(name: &str) -> Field {
    match name {
        "left" | "name" | "declarator" | "pattern" => Field::Target,
        "right" | "value" => Field::Value,
        "type" | "return_type" | "result" => Field::Type,
        "field" | "attribute" | "property" | "key" => Field::Member,
        "superclass" | "superclasses" | "interfaces" | "trait" => Field::Parent,
        "initializer" | "init" => Field::Start,
        "condition" => Field::Condition,
        "update" | "increment" => Field::Update,
        "body" | "consequence" => Field::Body,
        "alternative" => Field::Otherwise,
        _ => Field::None,
    }
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub role: Role,
    pub is_named: bool,
    /// The fields whose names it gives their meaning; `None` stands for all children.
    pub binds: Vec<Option<u16>>,
}

/// One grammar's kinds and fields by their numbers, since asking a node for its words is slow.
pub struct Roles {
    kinds: Vec<Kind>,
    unreadable: Kind,
    fields: Vec<Field>,
}

impl Roles {
    pub fn of(grammar: &Grammar) -> &'static Self {
        static ALL: [OnceLock<Roles>; GRAMMARS.len()] = [const { OnceLock::new() }; GRAMMARS.len()];
        let at = GRAMMARS.iter().position(|own| own.name() == grammar.name()).unwrap_or_default();
        ALL[at].get_or_init(|| Self::new(grammar))
    }

    fn new(grammar: &Grammar) -> Self {
        let language = (grammar.tree_sitter)();
        let kind = |id: u16| {
            let (name, is_named) =
                (language.node_kind_for_id(id).unwrap_or_default(), language.node_kind_is_named(id));
            let role = match role(name) {
                _ if !is_named => Role::Sign,
                _ if grammar.strings.contains(&name) => Role::String,
                Role::Other if grammar.calls.iter().any(|(call, _)| *call == name) => Role::Call,
                role => role,
            };
            let bindings = grammar.bindings.iter().filter(|(kind, _)| *kind == name);
            let binds = bindings.map(|(_, field)| language.field_id_for_name(field).map(u16::from)).collect();
            Kind { name: name.to_owned(), role, is_named, binds }
        };
        let field = |id: u16| language.field_name_for_id(id).map_or(Field::None, field);
        Self {
            kinds: (0..language.node_kind_count() as u16).map(kind).collect(),
            unreadable: Kind {
                name: "ERROR".to_owned(),
                role: Role::Effect,
                is_named: true,
                binds: Vec::new(),
            },
            fields: (0..=language.field_count() as u16).map(field).collect(),
        }
    }

    pub fn kind(&self, id: u16) -> &Kind {
        self.kinds.get(usize::from(id)).unwrap_or(&self.unreadable)
    }

    pub fn field(&self, id: u16) -> Field {
        self.fields.get(usize::from(id)).copied().unwrap_or(Field::None)
    }
}
