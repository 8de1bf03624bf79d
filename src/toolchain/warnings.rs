//! What a compiler has to say of a program that it accepts.

use super::compile::{Way, by_each_standard};
use super::{BuildError, Plan, Toolchain};
use crate::cache::Key;
use crate::source::language::Layout;

impl Toolchain {
    /// What a C or C++ compiler says with `-Wall`. It is a compile of its own, so it can change no verdict.
    pub fn warnings(&self, plan: &Plan) -> String {
        if plan.language.layout() != Layout::C {
            return String::new();
        }
        let key = Key::of("warnings").key(plan.key).finish();
        if let Some(known) = self.cache.get(key) {
            return String::from_utf8_lossy(&known).into_owned();
        }

        let way = Way { may_use_header: true, after: &["-Wall", "-Wno-error"], ..Way::default() };
        let said = match by_each_standard(plan, &|Way { standard, .. }| {
            self.compile_by(plan, Way { standard, ..way })
        }) {
            Ok(built) => built.said,
            Err(BuildError::Rejected(_)) => String::new(),
            Err(_) => return String::new(),
        };
        self.cache.put(key, said.as_bytes());
        said
    }
}
