//! What each name in a program means: something of its own, something of a library's, or perhaps either.
//!
//! There are no types here but those that a declaration spells out, so a method of the program's own and
//! a library's of the same name cannot always be told apart. Then both are kept, and the rule has a doubt.

mod members;

use std::collections::HashSet;

use super::naming::{Binds, Methods, Modules, Naming, Role, Timing};
use super::outline::{Binding, Extent, Outline, Scope, Word, WordClass};

/// With neither `own` nor `library`, it is a module of the program's own, or nothing that a rule can name.
#[derive(Clone, Default)]
pub struct Meaning {
    /// The bindings that it may stand for.
    pub own: Vec<usize>,
    pub library: Option<Library>,
    /// A subtype's method of the same name may be meant.
    pub may_be_overridden: bool,
}

#[derive(Clone)]
pub enum Library {
    /// From a name that was imported, or that nothing in the program gives.
    Path { steps: Vec<String>, is_imported: bool },
    /// A member of some value, with the value's type if that is declared.
    Member { of: Option<String> },
}

impl Meaning {
    fn own(own: Vec<usize>) -> Self {
        Self { own, ..Self::default() }
    }

    fn either(own: Vec<usize>, library: Library) -> Self {
        Self { own, library: Some(library), may_be_overridden: false }
    }

    fn library(library: Library) -> Self {
        Self::either(Vec::new(), library)
    }
}

pub struct Meanings {
    /// One for each word.
    pub of_words: Vec<Meaning>,
    /// For each import, whether it takes one of the program's own files.
    pub is_own_import: Vec<bool>,
}

struct Resolver<'a> {
    outline: &'a Outline,
    meanings: Meanings,
    /// The names of the program's files and folders, without extensions.
    modules: HashSet<&'a str>,
    types: HashSet<&'a str>,
    /// The files that take every name of one of the program's own.
    open_files: HashSet<usize>,
}

pub fn resolve(outline: &Outline) -> Meanings {
    let steps = outline.files.iter().flat_map(|file| file.name.split('/'));
    let types = outline.bindings.iter().filter(|binding| binding.role == Role::Type);
    let mut resolver = Resolver {
        outline,
        meanings: Meanings { of_words: Vec::new(), is_own_import: Vec::new() },
        modules: steps.map(stem).collect(),
        types: types.map(|binding| binding.name.as_str()).collect(),
        open_files: HashSet::new(),
    };

    for (index, import) in outline.imports.iter().enumerate() {
        let is_own = resolver.is_own_import(index);
        resolver
            .open_files
            .extend((is_own && import.imported.binds == Binds::All).then_some(import.site.file));
        resolver.meanings.is_own_import.push(is_own);
    }
    for (index, word) in outline.words.iter().enumerate() {
        let meaning = if word.class == WordClass::Use { resolver.meaning(index) } else { Meaning::default() };
        resolver.meanings.of_words.push(meaning);
    }
    resolver.meanings
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

impl<'a> Resolver<'a> {
    fn binding(&self, index: usize) -> &'a Binding {
        &self.outline.bindings[index]
    }

    fn naming(&self, word: &Word) -> &'static Naming {
        self.outline.naming_at(word.site)
    }

    fn is_own_import(&self, index: usize) -> bool {
        let import = &self.outline.imports[index];
        let (path, files) = (&import.imported.path, &self.outline.files);
        let (Some(first), Some(last)) = (path.first(), path.last()) else { return false };
        let file = &files[import.site.file];
        let is_folder = |name: &str| {
            files.iter().any(|file| file.name.split('/').rev().skip(1).any(|folder| folder == name))
        };

        match file.naming.modules {
            Modules::Headers => {
                files.iter().any(|file| file.name.rsplit('/').next() == first.rsplit('/').next())
            }
            _ if import.imported.is_relative => true,
            // Maven keeps sources in a folder `java`.
            Modules::Packages if first == stem(file.naming.prelude) => false,
            Modules::Packages => {
                is_folder(first) || self.types.contains(&**first) || (path.len() > 1 && is_folder(last))
            }
            Modules::Paths => self.types.contains(&**first),
            Modules::Scripts => self.modules.contains(&**first) && first != stem(&file.name),
        }
    }

    fn meaning(&self, index: usize) -> Meaning {
        let outline = self.outline;
        let word = &outline.words[index];
        if !outline.follows_accessor(index) {
            return self.bare(index, word.scope);
        }
        let is_operand = |before: &Word| {
            before.class == WordClass::Use
                || [">", ")", "self", "super", "crate", "this"].contains(&&*before.text)
        };
        if outline.text_at(index - 1) == "::"
            && !outline.words.get(index.wrapping_sub(2)).is_some_and(is_operand)
        {
            return self.bare(index, outline.files[word.site.file].scope);
        }
        if self.naming(word).methods == Methods::None {
            return Meaning::own(outline.members_named(&word.text).to_vec());
        }
        self.member(index)
    }

    /// A name that stands alone, looked up from `scope` outwards.
    fn bare(&self, index: usize, scope: usize) -> Meaning {
        let (outline, word) = (self.outline, &self.outline.words[index]);
        let naming = self.naming(word);
        let mut is_deferred = false;
        for scope in outline.scopes_around(scope) {
            let mut found = Vec::new();
            if scope.extent != Extent::Class || !is_deferred || naming.methods.are_implicit() {
                found.extend(scope.bindings.get(&word.text).into_iter().flatten());
            }
            found.retain(|&binding| self.is_in_force(self.binding(binding), word, scope, is_deferred));
            if let Some(class) =
                scope.class.as_deref().filter(|class| naming.methods.are_implicit() && *class != word.text)
            {
                found.extend(
                    self.members_of(class, &word.text)
                        .into_iter()
                        .filter(|member| !found.contains(member))
                        .collect::<Vec<_>>(),
                );
            }
            found.retain(|&binding| self.can_mean(self.binding(binding), word));
            if !found.is_empty() {
                return self.among(found, word, scope.extent == Extent::File);
            }
            is_deferred |= scope.extent == Extent::Function;
        }

        let shares_names = matches!(naming.modules, Modules::Headers | Modules::Packages);
        let is_shared = |binding: &Binding| {
            binding.site.file != word.site.file && !binding.is_private && self.can_mean(binding, word)
        };
        let mut elsewhere = outline.globals_named(&word.text).to_vec();
        elsewhere.retain(|&binding| is_shared(self.binding(binding)));
        if !elsewhere.is_empty() && (shares_names || self.open_files.contains(&word.site.file)) {
            return self.among(elsewhere, word, true);
        }
        self.unbound(index)
    }

    /// Whether a binding of a scope has taken effect at a word. `is_deferred` if a function lies between them.
    fn is_in_force(&self, binding: &Binding, word: &Word, scope: &Scope, is_deferred: bool) -> bool {
        let (is_after_name, is_after_value) = (word.start > binding.start, word.start >= binding.value.end);
        let is_local = matches!(scope.extent, Extent::Function | Extent::Block);
        match (binding.role, self.naming(word).timing) {
            (Role::Macro, Timing::FromName) => is_after_name || self.outline.is_in_macro(word.site),
            (Role::Global, _) => true,
            (_, Timing::AsRun | Timing::Hoisted) if is_deferred => true,
            (_, Timing::AsRun) if !is_local => is_after_value,
            (_, Timing::AsRun | Timing::Hoisted) => !binding.value.contains(&word.start),
            (Role::Variable, Timing::FromName) if is_local => is_after_name,
            (Role::Variable, Timing::AfterValue) if is_local => is_after_value,
            _ => true,
        }
    }

    /// Whether the way in which a word is used fits the sort of thing that a binding is.
    fn can_mean(&self, binding: &Binding, word: &Word) -> bool {
        let naming = self.naming(word);
        let is_bang = word.call.is_some_and(|call| call.is_of_macro);
        let function = binding.function.map(|function| &self.outline.functions[function]);
        match binding.role {
            _ if binding.import.is_some() => true,
            Role::Macro if naming.modules == Modules::Paths => is_bang,
            // A macro is not expanded in its own body, nor without the arguments that it takes.
            Role::Macro => {
                let takes_arguments = function.is_some_and(|function| function.arguments.is_some());
                binding.function != word.site.function && (word.call.is_some() || !takes_arguments)
            }
            _ if is_bang => false,
            Role::Variable if naming.methods == Methods::ImplicitAndApart => word.call.is_none(),
            Role::Function if naming.methods == Methods::ImplicitAndApart => {
                word.call.is_some() || function.is_some_and(|own| own.is_assigned)
            }
            _ => true,
        }
    }

    /// Chooses among the bindings that a bare name finds in one scope.
    fn among(&self, found: Vec<usize>, word: &Word, is_top_level: bool) -> Meaning {
        if let Some(import) = found.iter().find_map(|&binding| self.binding(binding).import) {
            let mut meaning = self.imported(import);
            meaning.own.extend(found.into_iter().filter(|&binding| self.binding(binding).import.is_none()));
            return meaning;
        }

        let fitting = self.that_fit(&found, word);
        if fitting.is_empty() {
            // No function of its own takes these arguments, unless a prototype gives defaults.
            return Meaning::either(if self.is_library_name(word) { Vec::new() } else { found }, free(word));
        }

        let bindings = || fitting.iter().map(|&binding| self.binding(binding));
        let is_undefined =
            |binding: &Binding| binding.role == Role::Macro && self.outline.undefined.contains(&word.text);
        let may_be_absent = bindings().all(|binding| binding.site.is_conditional || is_undefined(binding));
        let is_plain = |binding: &Binding| binding.function.is_none() && binding.role != Role::Type;
        let may_be_unset = is_top_level
            && self.naming(word).timing == Timing::AsRun
            && word.call.is_some()
            && bindings().any(is_plain);
        let takes_range = |binding: &Binding| {
            binding.function.is_none_or(|function| {
                self.outline.functions[function].takes_range || binding.role == Role::Macro
            })
        };
        let may_be_overload = is_top_level
            && self.naming(word).methods == Methods::Implicit
            && word.call.is_some_and(|call| call.passes_range)
            && !bindings().any(takes_range);

        if may_be_absent || may_be_unset || may_be_overload {
            Meaning::either(fitting, free(word))
        } else {
            Meaning::own(fitting)
        }
    }

    /// Where functions may share a name, those that take as many arguments as a call gives.
    fn that_fit(&self, found: &[usize], word: &Word) -> Vec<usize> {
        let given =
            word.call.and_then(|call| call.arguments).filter(|_| self.naming(word).methods.are_implicit());
        let fits = |&binding: &usize| {
            let function = self.binding(binding).function.map(|function| &self.outline.functions[function]);
            let counts = function
                .filter(|function| !function.is_macro)
                .and_then(|function| function.arguments.as_ref());
            given.zip(counts).is_none_or(|(given, counts)| counts.contains(&given))
        };
        found.iter().copied().filter(fits).collect()
    }

    fn is_library_name(&self, word: &Word) -> bool {
        self.naming(word).library_names().any(|name| name == word.text)
    }

    fn imported(&self, import: usize) -> Meaning {
        let from_library = |import: usize| {
            let steps = self.outline.imports[import].imported.path.clone();
            Meaning::library(Library::Path { steps, is_imported: true })
        };
        let is_own = |import: usize| self.meanings.is_own_import[import];
        let Some(name) = self.outline.imports[import].imported.path.last().filter(|_| is_own(import)) else {
            return from_library(import);
        };

        let (passed_on, defined): (Vec<usize>, Vec<usize>) = self
            .outline
            .globals_named(name)
            .iter()
            .partition(|&&binding| self.binding(binding).import.is_some());
        let of_library = passed_on
            .iter()
            .filter_map(|&binding| self.binding(binding).import)
            .find(|&other| !is_own(other));
        let defined = [&defined[..], self.outline.members_named(name)].concat();
        match of_library {
            Some(other) => Meaning { own: defined, ..from_library(other) },
            None if defined.is_empty() && !self.modules.contains(&**name) => from_library(import),
            None => Meaning::own(defined),
        }
    }

    /// A bare name that no scope gives. It is the library's, unless it reaches one of the program's by a way
    /// that is not followed here: inheritance, the place at which a macro is used, or an earlier round of a loop.
    fn unbound(&self, index: usize) -> Meaning {
        let (outline, word) = (self.outline, &self.outline.words[index]);
        let naming = self.naming(word);
        let mut members = self.that_fit(outline.members_named(&word.text), word);
        members.retain(|&member| self.can_mean(self.binding(member), word));

        if word.call.is_none() {
            let is_field = !members.is_empty()
                && (outline.text_at(index + 1) == ":"
                    || (naming.methods.are_implicit() && outline.class_around(word.scope).is_some()));
            if is_field || (outline.is_in_macro(word.site) && outline.variables.contains(&word.text)) {
                return Meaning::own(members);
            }
            if naming.timing == Timing::AsRun {
                let file = &outline.scopes[outline.files[word.site.file].scope];
                let is_set_later = |&binding: &usize| {
                    self.binding(binding).start > word.start && self.binding(binding).function.is_none()
                };
                return Meaning::either(
                    file.bindings
                        .get(&word.text)
                        .into_iter()
                        .flatten()
                        .copied()
                        .filter(is_set_later)
                        .collect(),
                    free(word),
                );
            }
        }
        let may_be_inherited = naming.methods.are_implicit()
            && (outline.class_around(word.scope).is_some() || outline.is_in_macro(word.site));
        Meaning::either(if may_be_inherited { members } else { Vec::new() }, free(word))
    }

    fn members_of(&self, class: &str, name: &str) -> Vec<usize> {
        let is_in_class = |member: &usize| self.binding(*member).owner.as_deref() == Some(class);
        self.outline.members_named(name).iter().copied().filter(is_in_class).collect()
    }
}

fn free(word: &Word) -> Library {
    Library::Path { steps: vec![word.text.clone()], is_imported: false }
}
