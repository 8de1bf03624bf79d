//! A file for each language, which says where its tree-sitter grammar keeps what we ask for.

use super::Grammar;

/// Declares and lists modules that each have a `GRAMMAR`.
macro_rules! grammars {
    ($($module:ident,)*) => {
        $(pub mod $module;)*
        pub const GRAMMARS: &[&Grammar] = &[$(&$module::GRAMMAR),*];
    };
}

// Of two that read a text equally well, the earlier counts.
grammars! {
    c,
    cpp,
    python,
    java,
    rust,
    go,
    javascript,
}
