//! The names that a file gives.

use super::{Binder, Context, FileReader};
use crate::syntax::constructs::naming::{Binds, Imported, Modules, Role, Timing};
use crate::syntax::constructs::outline::{Binding, Declared, Extent, Import, Site};
use crate::syntax::constructs::shapes;
use crate::syntax::{self, Node};

impl<'t> FileReader<'t> {
    /// Records that a name is given. False if it is a use after all.
    pub(super) fn bind(&mut self, name: &str, binder: Binder<'t>, context: Context<'t>) -> bool {
        let Some(mut role) = (self.naming.role)(self.source, context.node, binder.node, binder.role) else {
            return false;
        };
        let is_qualified = self.outline.follows_accessor(self.outline.words.len());
        let function = self.function_named_by(binder, role, context);
        let mut scope = binder.scope;
        match role {
            Role::Label => return true,
            Role::Assigned if self.naming.timing == Timing::Hoisted => {
                scope = self.outline.files[self.file].scope
            }
            Role::Assigned if function.is_none() => return false,
            Role::Global | Role::Macro if self.naming.modules != Modules::Paths => {
                scope = self.outline.files[self.file].scope
            }
            _ => {}
        }
        if role == Role::Assigned {
            role = if function.is_some() { Role::Function } else { Role::Variable };
        }

        let is_in_class = self.outline.scopes[scope].extent == Extent::Class;
        let is_apart = is_qualified || role == Role::Member;
        let owner = (is_apart || is_in_class).then(|| self.owner(binder, is_qualified, context)).flatten();
        if is_qualified && self.tables.functions.contains(binder.node.kind()) {
            self.outline.scopes[context.scope].class.clone_from(&owner);
        }
        // Inside its class, a constructor's name still means the type.
        let is_constructor = function.is_some() && owner.as_deref() == Some(name);

        let end = context.node.end_byte();
        let may_not_be_run = self.naming.timing == Timing::AsRun
            && context.is_in_branch
            && self.outline.scopes[scope].extent == Extent::File;
        let binding = Binding {
            name: name.to_owned(),
            role,
            site: Site {
                is_conditional: context.is_conditional || (may_not_be_run && function.is_some()),
                ..self.site(context)
            },
            start: context.node.start_byte(),
            value: binder.value.map_or(end..end, |value| value.byte_range()),
            declared: shapes::declared(
                self.source,
                binder.written_type,
                binder.value.filter(|_| !binder.takes_a_part),
            ),
            function,
            owner,
            import: None,
            is_private: self.source.text_of(binder.node).starts_with("static")
                && !syntax::is_header(&self.outline.files[self.file].name),
        };
        self.outline.add_binding(
            binding,
            Some(scope).filter(|_| !is_apart && !is_constructor),
            is_apart || is_in_class,
        );
        true
    }

    /// The function that a binder is, or that it sets its name to.
    fn function_named_by(&mut self, binder: Binder<'t>, role: Role, context: Context) -> Option<usize> {
        let is_function = |node: &Node| self.tables.functions.contains(node.kind());
        let itself =
            Some(binder.node).filter(|_| [Role::Function, Role::Member, Role::Macro].contains(&role));
        let node = itself.filter(is_function).or(binder.value.filter(is_function))?;

        let index = self.function_at(node, context.function);
        let function = &mut self.outline.functions[index];
        function.is_named = true;
        function.is_macro = role == Role::Macro;
        function.is_assigned = role == Role::Assigned;
        Some(index)
    }

    /// The type of a member that is being defined.
    fn owner(&self, binder: Binder, is_qualified: bool, context: Context) -> Option<String> {
        let around = self.outline.class_around(context.scope).map(str::to_owned);
        match self.outline.text_at(self.outline.words.len().wrapping_sub(2)) {
            "self" | "this" | "cls" => around,
            qualifier if is_qualified => Some(qualifier.to_owned()),
            _ if binder.role == Role::Member && binder.node.kind().ends_with("_declaration") => self
                .name_of_type(binder.node)
                .filter(|_| binder.node.child_by_field_name("body").is_some())
                .or(around),
            _ => around,
        }
    }

    pub(super) fn add_import(&mut self, imported: Imported, context: Context) {
        if let Binds::Name(name) = &imported.binds {
            let end = context.node.end_byte();
            let binding = Binding {
                name: name.clone(),
                role: Role::Function,
                site: self.site(context),
                start: context.node.start_byte(),
                value: end..end,
                declared: Declared::Nothing,
                function: None,
                owner: None,
                import: Some(self.outline.imports.len()),
                is_private: true,
            };
            self.outline.add_binding(binding, Some(context.scope), false);
        }
        self.outline.imports.push(Import { imported, site: self.site(context) });
    }
}
