//! C++, as far as it is read differently from C.

use super::c;
use crate::syntax::Grammar;

pub const GRAMMAR: Grammar = Grammar {
    languages: &["cpp"],
    extensions: &["cpp", "cc", "cxx", "c++"],
    tree_sitter: || tree_sitter_cpp::LANGUAGE.into(),
    ..c::GRAMMAR
};
