//! Whether something of a library's is what a rule names.

use super::construct::{module_path, plain_path};
use super::meaning::Library;
use super::naming::{Modules, Naming};

/// The headers of C, which C++ also has as `cstring` and so on.
pub const C_HEADERS: &str = "assert complex ctype errno fenv float inttypes limits locale math setjmp signal stdarg \
    stdbool stddef stdint stdio stdlib string time wchar wctype";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    No,
    /// The name is right, and it is not known what it is a member of.
    Perhaps,
    Yes,
}

/// How a file sees the library.
pub struct View<'a> {
    pub naming: &'static Naming,
    /// The modules of which it imports every name.
    pub open_modules: Vec<&'a [String]>,
}

pub fn has_run(path: &[String], run: &[String]) -> bool {
    !run.is_empty() && path.windows(run.len()).any(|window| window == run)
}

impl View<'_> {
    /// `name` is the word that means `library`.
    pub fn fit(&self, rule: &[String], name: &str, library: &Library) -> Fit {
        let Some((last, qualifiers)) = rule.split_last() else { return Fit::No };
        match library {
            Library::Path { steps, is_imported } => {
                let prelude = module_path(self.naming.prelude);
                let mut modules = self.open_modules.iter().copied().chain([&prelude[..]]);
                let is_below = |module: &[String]| {
                    plain_path(module.iter().chain(steps).map(String::as_str)).ends_with(rule)
                };
                if has_run(steps, rule)
                    || (!is_imported && steps.last() == Some(last) && modules.any(is_below))
                {
                    Fit::Yes
                } else {
                    Fit::No
                }
            }
            Library::Member { .. } if last != name => Fit::No,
            Library::Member { of } => match qualifiers.last() {
                None => Fit::Yes,
                Some(owner) if owner == self.naming.prelude => Fit::No,
                Some(owner) if of.as_ref() == Some(owner) || self.naming.owners_of(name) == [owner] => {
                    Fit::Yes
                }
                Some(_) => Fit::Perhaps,
            },
        }
    }

    /// Whether an import of `path` takes in the module or the header that a rule names.
    pub fn imports(&self, rule: &str, path: &[String]) -> bool {
        match (self.naming.modules, path) {
            (Modules::Headers, [header]) => self.includes(rule, header),
            (Modules::Headers, _) => false,
            (Modules::Scripts, _) => path.starts_with(&module_path(rule)),
            (Modules::Packages | Modules::Paths, _) => has_run(path, &module_path(rule)),
        }
    }

    /// Whether a use reaches into a module that no import of its file names in full.
    pub fn reaches(&self, rule: &str, library: &Library) -> bool {
        let Library::Path { steps, is_imported } = library else { return false };
        let is_below = |module: &&[String]| {
            self.imports(rule, &[module, &steps[..]].concat()) && !self.imports(rule, module)
        };
        match self.naming.modules {
            Modules::Headers => false,
            Modules::Scripts => *is_imported && self.imports(rule, steps),
            Modules::Packages | Modules::Paths => {
                (steps.len() > 1 && self.imports(rule, steps))
                    || (!is_imported && self.open_modules.iter().any(is_below))
            }
        }
    }

    fn includes(&self, rule: &str, header: &str) -> bool {
        let is_of_c = |stem: &str| C_HEADERS.split_whitespace().any(|known| known == stem);
        let plain = |name: &str| match name.strip_prefix('c') {
            Some(stem) if is_of_c(stem) => format!("{stem}.h"),
            _ => name.to_owned(),
        };
        let (rule, header) = (plain(rule), plain(header));
        // In C++, `string` is another header than `string.h`.
        let lacks_extension =
            header.strip_suffix(".h") == Some(&rule) && (rule != "string" || self.naming.prelude.is_empty());
        let is_standard = !rule.contains(['.', '/']) || rule.strip_suffix(".h").is_some_and(is_of_c);
        header == rule || lacks_extension || (header == "bits/stdc++.h" && is_standard)
    }
}
