//! A build that reports its memory errors and its leaks, under the same sandbox as any other.

use std::fs;

use super::program::BINARY;
use super::{BuildError, Language, Plan, Profile, Program, Toolchain};
use crate::base::error::{Action, IoContext};

const LEAK_FINDER: &str = include_str!("leak_finder.c");
const LIBRARY: &str = "judge_leak_finder.so";
/// They overrule the set's own flags for C.
const LIBRARY_FLAGS: &str = "-shared -fPIC -std=gnu11 -w -fno-sanitize=all -Wl,--no-as-needed -ldl";

/// The sanitizer's own search for leaks needs `ptrace`, and its stand-in stacks would hide pointers from ours.
/// A request for too much memory gets a null pointer, as it does without the sanitizer.
const OPTIONS: &str = "detect_leaks=0:detect_stack_use_after_return=0:verify_asan_link_order=0:\
    allocator_may_return_null=1:quarantine_size_mb=64:print_legend=0:stack_trace_format='#%n %s:%l'";

/// How the calls that led to an allocation are recorded.
#[derive(Clone, Copy)]
pub enum Tracing {
    /// Quickly, but not through a library's functions, such as `getline`.
    Quick,
    Thorough,
}

impl Toolchain {
    /// The plan's C or C++ program with AddressSanitizer and `leak_finder.c`, which says what it prints.
    pub fn build_sanitized(&self, plan: &Plan, tracing: Tracing) -> Result<Program, BuildError> {
        let mut program = self.fetch_or_compile(&plan.variant(Profile::Sanitized, None))?;
        let (finder, library) = (self.leak_finder()?, program.folder().join(LIBRARY));
        fs::copy(finder.folder().join(BINARY), &library).cannot(Action::Write, &library)?;

        let is_quick = u8::from(matches!(tracing, Tracing::Quick));
        let preload = ["LD_PRELOAD=".as_ref(), library.as_os_str()].into_iter().collect();
        program.variables =
            vec![preload, format!("ASAN_OPTIONS={OPTIONS}:fast_unwind_on_malloc={is_quick}").into()];
        Ok(program)
    }

    fn leak_finder(&self) -> Result<&Program, BuildError> {
        let build = || {
            let flags: Vec<String> = LIBRARY_FLAGS.split(' ').map(str::to_owned).collect();
            let language = Language::with_flags(&self.languages.named("c")?, &flags)?.into();
            self.fetch_or_compile(&self.plan_text(LEAK_FINDER, &language)?.variant(Profile::Dynamic, None))
        };
        self.leak_finder.get_or_init(build).as_ref().map_err(Clone::clone)
    }
}
